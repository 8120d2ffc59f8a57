sources_in(sources .)
add_library(pack STATIC ${sources})
target_link_libraries(pack PUBLIC launcher schemas)

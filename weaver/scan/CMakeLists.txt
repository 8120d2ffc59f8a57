sources_in(sources .)
add_library(scan STATIC ${sources})
target_link_libraries(scan PUBLIC launcher PRIVATE m)

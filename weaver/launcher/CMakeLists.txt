sources_in(sources .)
add_library(launcher STATIC ${sources})
target_link_libraries(launcher PUBLIC language base)

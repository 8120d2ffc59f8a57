sources_in(sources .)
add_library(print STATIC ${sources})
target_link_libraries(print PUBLIC language PRIVATE m)

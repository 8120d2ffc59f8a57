sources_in(sources .)
add_library(spool STATIC ${sources})
target_link_libraries(spool PUBLIC schemas)

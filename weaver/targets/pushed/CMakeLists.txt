# Compiles pushed advice, in the server. It needs no source of the game's.
sources_in(sources .)
add_library(pushed STATIC ${sources})
target_link_libraries(pushed PUBLIC language PRIVATE lua_printer)

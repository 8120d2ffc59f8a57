# The scan reads Lua through this too.
add_library(lua_functions STATIC functions.c)
target_link_libraries(lua_functions PUBLIC script PRIVATE lua_grammar)

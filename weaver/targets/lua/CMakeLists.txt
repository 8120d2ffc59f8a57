# It needs only the lowered form, and no source, so the server can print pushed advice with it.
add_library(lua_printer STATIC advice.c code.c expression.c)
target_link_libraries(lua_printer PUBLIC language)

if(NOT GAMESPECT_WEAVER)
  return()
endif()

# The scan reads Lua through this too.
add_library(lua_functions STATIC functions.c syntax.c)
target_link_libraries(lua_functions PUBLIC script PRIVATE lua_grammar PkgConfig::LUA)

add_module(lua host.c hot.c join.c setup.c target.c usage.c)
target_link_libraries(lua_module PRIVATE lua_functions lua_printer)

file(GLOB runtime CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/runtime/*.lua)
embed_files(lua_module lua_runtime ${CMAKE_CURRENT_SOURCE_DIR}/runtime ${runtime})

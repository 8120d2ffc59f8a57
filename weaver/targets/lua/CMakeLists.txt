# It needs only the lowered form, and no source, so the server can print pushed advice with it.
add_library(lua_printer STATIC advice.c code.c expression.c)
target_link_libraries(lua_printer PUBLIC print)

if(NOT GAMESPECT_WEAVER)
  return()
endif()

add_grammar(lua @tree-sitter-grammars/tree-sitter-lua)
add_module(lua functions.c host.c join.c mentions.c numbers.c place_join.c places.c setup.c store.c
  syntax.c target.c tuning.c usage.c)
target_link_libraries(lua_module PRIVATE script lua_printer lua_grammar PkgConfig::LUA)

file(GLOB runtime CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/runtime/*.lua)
embed_files(lua_module lua_runtime ${CMAKE_CURRENT_SOURCE_DIR}/runtime ${runtime})

add_grammar(csharp tree-sitter-c-sharp)
sources_in(sources .)
add_module(csharp ${sources})
target_link_libraries(csharp_module PRIVATE script print csharp_grammar m)

file(GLOB runtime CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/runtime/*.cs)
embed_files(csharp_module csharp_runtime ${CMAKE_CURRENT_SOURCE_DIR}/runtime ${runtime})

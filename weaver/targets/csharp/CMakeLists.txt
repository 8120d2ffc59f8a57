# The scan reads C# through this too.
add_library(csharp_functions STATIC file.c program.c types.c functions.c)
target_link_libraries(csharp_functions PUBLIC script PRIVATE csharp_grammar)

add_module(csharp advice.c expression.c host.c join.c obstacle.c runtime.c target.c unit.c)
target_link_libraries(csharp_module PRIVATE csharp_functions print m)

file(GLOB runtime CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/runtime/*.cs)
embed_files(csharp_module csharp_runtime ${CMAKE_CURRENT_SOURCE_DIR}/runtime ${runtime})

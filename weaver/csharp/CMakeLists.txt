# The scan reads C# through this too.
add_library(csharp_functions STATIC file.c program.c types.c functions.c)
target_link_libraries(csharp_functions PUBLIC script PRIVATE csharp_grammar)

# C# is laid out as C is, so it is written with the same tool.
add_module(csharp advice.c expression.c host.c join.c obstacle.c runtime.c target.c unit.c ../c/code.c)
target_link_libraries(csharp_module PRIVATE csharp_functions m)

file(GLOB runtime CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/agent/csharp/*.cs)
embed_files(csharp_module csharp_runtime ${PROJECT_SOURCE_DIR}/agent/csharp ${runtime})

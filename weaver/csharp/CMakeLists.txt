# The scan reads C# through this too.
add_library(csharp_functions STATIC file.c program.c types.c functions.c)
target_link_libraries(csharp_functions PUBLIC script PRIVATE csharp_grammar)

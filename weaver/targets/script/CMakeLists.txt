# What the languages that tree-sitter parses have in common. Only modules link this.
pkg_check_modules(TREE_SITTER REQUIRED IMPORTED_TARGET GLOBAL tree-sitter)

sources_in(sources .)
add_library(script STATIC ${sources})
target_link_libraries(script PUBLIC target PkgConfig::TREE_SITTER)

# Builds the grammar in an npm package as the library NAME_grammar. It is another project's
# generated tables, so it is spared our warnings, sanitizers and debugging information.
function(add_grammar name package)
  set(folder ${NODE_MODULES}/${package}/src)
  add_library(${name}_grammar STATIC ${folder}/parser.c ${folder}/scanner.c)
  target_include_directories(${name}_grammar PRIVATE ${folder})
  set_target_properties(${name}_grammar PROPERTIES
    COMPILE_OPTIONS "-w;-g0;-O0" EXPORT_COMPILE_COMMANDS OFF)
endfunction()

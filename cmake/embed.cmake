# Builds files into a target as `const Embedded SYMBOL[]`: see base/embedded.h. Each is named by
# its path below `folder`, and may be the output of a custom command.
function(embed_files target symbol folder)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c)
  set(bytes "")
  set(rows "")
  foreach(path IN LISTS ARGN)
    file(RELATIVE_PATH name ${folder} ${path})
    string(MAKE_C_IDENTIFIER "${symbol}_${name}" label)
    string(APPEND bytes "EMBED(${label}, \"${path}\");\n")
    string(APPEND rows "    {\"${name}\", ${label}, ${label}_end},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT
       "#include \"base/embedded.h\"\n\n${bytes}\nconst Embedded ${symbol}[] = {\n${rows}    {0},\n};\n")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
  target_sources(${target} PRIVATE ${source})
endfunction()

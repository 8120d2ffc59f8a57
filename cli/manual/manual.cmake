# Writes the man page to OUTPUT. Its commands are what PROGRAM itself says of them.
execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE overview COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n  [a-z]+" names "${overview}")

foreach(name IN LISTS names)
  string(STRIP ${name} name)
  execute_process(COMMAND ${PROGRAM} ${name} --help OUTPUT_VARIABLE help RESULT_VARIABLE left_out
                  ERROR_QUIET)
  if(left_out)
    continue()
  endif()
  string(REPLACE "\\" "\\e" help "${help}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" help "${help}")
  string(REGEX REPLACE "^Usage: (gamespect ${name})" "\\\\fB\\1\\\\fR" help "${help}")
  string(REGEX REPLACE "\n  +(-[a-zA-Z], --[a-z-]+|--[a-z-]+)( [^ ]*) +"
         "\n.TP\n\\\\fB\\1\\\\fI\\2\\\\fR\n" help "${help}")
  string(REPLACE "\n\n.TP" "\n.TP" help "${help}")
  string(REPLACE "\n\n" "\n.PP\n" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(APPEND COMMANDS ".SS ${name}\n${help}")
endforeach()
string(STRIP "${COMMANDS}" COMMANDS)

configure_file(${CMAKE_CURRENT_LIST_DIR}/gamespect.1.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})

# The commands that weave are part of the program. Those that scan need tree-sitter, and the rest
# the server's libraries, so each of those groups is a module.
set(own main.c cc.c check.c pack.c weave.c weaving.c)
list(TRANSFORM own PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
file(GLOB data CONFIGURE_DEPENDS *.c)
set(scanning ${CMAKE_CURRENT_SOURCE_DIR}/scan.c ${CMAKE_CURRENT_SOURCE_DIR}/init.c)
list(REMOVE_ITEM data ${own} ${scanning} ${CMAKE_CURRENT_SOURCE_DIR}/args.c)

add_library(cli STATIC args.c)
target_link_libraries(cli PUBLIC base)

add_executable(gamespect ${own})
set_target_properties(gamespect PROPERTIES
  ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(gamespect PRIVATE cli launcher pack language)
install(TARGETS gamespect DESTINATION bin)

if(GAMESPECT_WEAVER)
  add_module(scan ${scanning})
  target_link_libraries(scan_module PRIVATE cli scan)
  list(APPEND modules scan_module)
endif()

if(GAMESPECT_SERVER)
  add_module(server ${data})
  target_link_libraries(server_module PRIVATE cli client launcher)
  list(APPEND modules server_module)
endif()

set(manual ${PROJECT_BINARY_DIR}/share/man/man1/gamespect.1)
add_custom_command(
  OUTPUT ${manual}
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:gamespect> -DVERSION=${PROJECT_VERSION}
          -DOUTPUT=${manual} -P ${CMAKE_CURRENT_SOURCE_DIR}/manual/manual.cmake
  DEPENDS gamespect ${modules} manual/manual.cmake manual/gamespect.1.in
  COMMENT "Writing the man page"
  VERBATIM)
add_custom_target(manual ALL DEPENDS ${manual})
install(FILES ${manual} DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME gamespect)

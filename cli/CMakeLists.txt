# The commands that weave are part of the program. Every other file here needs the server's
# libraries, and goes into its module.
set(own main.c commands.c cc.c check.c weave.c weaving.c)
list(TRANSFORM own PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
file(GLOB data CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM data ${own} ${CMAKE_CURRENT_SOURCE_DIR}/args.c)

add_library(cli STATIC args.c)
target_link_libraries(cli PUBLIC base)

add_executable(gamespect ${own})
set_target_properties(gamespect PROPERTIES
  ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(gamespect PRIVATE cli launcher language)

add_module(server ${data})
target_link_libraries(server_module PRIVATE cli server)

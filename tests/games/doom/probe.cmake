# Given as CMAKE_PROJECT_INCLUDE, this links the probes into Doom with no edit to its tree. They are
# compiled without the launcher, so they see the game as it is and are never woven themselves.
function(add_probes folder)
  add_library(probes OBJECT ${folder}/hash.c ${folder}/script.c)
  set_target_properties(probes PROPERTIES C_COMPILER_LAUNCHER "")
  target_include_directories(probes PRIVATE src src/doom ${CMAKE_BINARY_DIR})
  target_link_libraries(probes PRIVATE SDL2::SDL2)
  target_sources(chocolate-doom PRIVATE $<TARGET_OBJECTS:probes>)
  target_link_options(chocolate-doom PRIVATE LINKER:--wrap=P_Ticker LINKER:--wrap=I_StartTic)
endfunction()

set(probe_folder ${CMAKE_CURRENT_LIST_DIR})
cmake_language(DEFER CALL add_probes ${probe_folder})

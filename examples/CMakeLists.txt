# examples/rocks/rocks is the plain game, as its own folder builds it.
add_subdirectory(rocks)

pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

# Builds examples/TARGET from the C files in a folder, with `gamespect cc` and the other
# arguments in front of the compiler. That adds the aspects to the compiler's dependency files, so
# editing them rebuilds it.
function(add_example target folder)
  sources_in(sources ${folder})
  add_executable(${target} ${sources})
  target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:rocks,COMPILE_OPTIONS>)
  target_link_libraries(${target} PRIVATE PkgConfig::SDL2 m)
  set(launcher ${PROJECT_BINARY_DIR}/bin/gamespect cc ${ARGN})
  set_target_properties(${target} PROPERTIES
    C_COMPILER_LAUNCHER "${launcher}" C_LINKER_LAUNCHER "${launcher}" EXPORT_COMPILE_COMMANDS OFF)

  # A changed weaver weaves it again.
  add_dependencies(${target} gamespect clang_module agent_shared)
  set_source_files_properties(${sources} PROPERTIES OBJECT_DEPENDS
    "${PROJECT_BINARY_DIR}/bin/gamespect;${PROJECT_BINARY_DIR}/lib/gamespect/clang.so")
endfunction()

set(rocks -a ${here}/rocks/rocks.gs --root ${here}/rocks)
add_example(rocks-woven rocks/src ${rocks})
add_example(rocks-directed rocks/src ${rocks} -s ${here}/rocks/director.cspect
            -a ${PROJECT_SOURCE_DIR}/specs/aspects/director.gs)

add_library(cabinet STATIC cabinet/cabinet.c cabinet/screen.c rocks/src/pen.c)
target_link_libraries(cabinet PUBLIC PkgConfig::SDL2 m)
foreach(game maze pong)
  add_example(${game} ${game} -a ${here}/${game} --root ${here}/${game})
  target_link_libraries(${game} PRIVATE cabinet)
  target_compile_options(${game} PRIVATE -Wno-missing-prototypes)
endforeach()

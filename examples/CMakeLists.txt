# examples/rocks/rocks is the plain game, as its own folder builds it.
add_subdirectory(rocks)

# examples/rocks-woven is the same target again, with `gamespect cc` in front of the compiler. That
# adds the aspect and its table to the compiler's dependency files, so editing them rebuilds it.
sources_in(sources rocks/src)
add_executable(rocks-woven ${sources})
target_compile_options(rocks-woven PRIVATE $<TARGET_PROPERTY:rocks,COMPILE_OPTIONS>)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
target_link_libraries(rocks-woven PRIVATE PkgConfig::SDL2 m)

set(launcher ${PROJECT_BINARY_DIR}/bin/gamespect cc -a ${CMAKE_CURRENT_SOURCE_DIR}/rocks/rocks.gs
             --root ${CMAKE_CURRENT_SOURCE_DIR}/rocks)
set_target_properties(rocks-woven PROPERTIES
  C_COMPILER_LAUNCHER "${launcher}" C_LINKER_LAUNCHER "${launcher}" EXPORT_COMPILE_COMMANDS OFF)

# A changed weaver weaves it again.
add_dependencies(rocks-woven gamespect clang_module agent_shared)
set_source_files_properties(${sources} PROPERTIES OBJECT_DEPENDS
  "${PROJECT_BINARY_DIR}/bin/gamespect;${PROJECT_BINARY_DIR}/lib/gamespect/clang.so")

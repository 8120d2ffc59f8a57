# Each file in unit/PART/ is one program, linked to the library named PART, and one test in ctest,
# labelled PART. Files in unit/PART/support/ are linked into each of that part's programs.
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET GLOBAL check)

add_library(unit STATIC support/unit.c)
target_link_libraries(unit PUBLIC base PkgConfig::CHECK)
target_compile_definitions(unit PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(part IN LISTS parts)
  sources_in(sources unit/${part})
  sources_in(support unit/${part}/support)
  add_custom_target(unit_${part})
  foreach(source IN LISTS sources)
    get_filename_component(module ${source} NAME_WE)
    set(program unit_${part}_${module})
    add_executable(${program} ${source} ${support})
    target_link_libraries(${program} PRIVATE unit ${part})
    add_dependencies(unit_${part} ${program})
    add_test(NAME ${part}/${module} COMMAND ${program})
    set_tests_properties(${part}/${module} PROPERTIES LABELS ${part} TIMEOUT 300)
  endforeach()
endforeach()

add_subdirectory(fuzz)

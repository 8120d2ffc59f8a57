# Under FetchContent or add_subdirectory, gamespect is built as a project of its own. A game's flags,
# launchers and target names then cannot reach it, and it is optimised in a debug build too.
include(ExternalProject)
include(${CMAKE_CURRENT_LIST_DIR}/config/targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/config/weave.cmake)

set(prefix ${PROJECT_BINARY_DIR}/build)
set(products ${prefix}/lib/libgamespect.so ${prefix}/lib/libgamespect.a)
if(GAMESPECT_WEAVER OR GAMESPECT_SERVER)
  list(APPEND products ${prefix}/bin/gamespect)
endif()
set(GAMESPECT_BUILD_TYPE Release CACHE STRING "The build type of gamespect itself")
string(REPLACE " Multi-Config" "" generator ${CMAKE_GENERATOR})

ExternalProject_Add(gamespect_build
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${prefix}
  CMAKE_GENERATOR ${generator}
  CMAKE_ARGS -DGAMESPECT_WEAVER=${GAMESPECT_WEAVER} -DGAMESPECT_SERVER=${GAMESPECT_SERVER}
             -DCMAKE_BUILD_TYPE=${GAMESPECT_BUILD_TYPE} -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
             -DCMAKE_C_FLAGS= -DCMAKE_C_COMPILER_LAUNCHER=
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${products}
  USES_TERMINAL_BUILD ON
  INSTALL_COMMAND "")

file(MAKE_DIRECTORY ${prefix}/include)
_gamespect_import(${prefix} ${PROJECT_SOURCE_DIR}/specs)
foreach(target cli agent static)
  add_dependencies(gamespect::${target} gamespect_build)
endforeach()

# What find_package(gamespect) reads.
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(gamespect_FOUND FALSE)
  set(gamespect_NOT_FOUND_MESSAGE "gamespect needs CMake 3.21 or later")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/weave.cmake)
cmake_policy(POP)

get_filename_component(_gamespect_prefix ${CMAKE_CURRENT_LIST_DIR}/../../.. REALPATH)
_gamespect_import(${_gamespect_prefix} ${_gamespect_prefix}/share/gamespect/specs)
unset(_gamespect_prefix)

cmake_minimum_required(VERSION 3.21)
project(gamespect VERSION 0.1.0 DESCRIPTION "Live tuning for games" LANGUAGES C)

set(GAMESPECT_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
option(GAMESPECT_WERROR "Treat warnings as errors" OFF)
option(GAMESPECT_TESTS "Build the tests" OFF)

include(cmake/settings.cmake)
include(cmake/embed.cmake)

foreach(part base schemas agent weaver web server cli examples)
  add_subdirectory(${part})
endforeach()

if(GAMESPECT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

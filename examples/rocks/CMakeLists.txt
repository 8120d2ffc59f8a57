cmake_minimum_required(VERSION 3.21)
project(rocks LANGUAGES C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_executable(rocks ${sources})
# Fused multiplication would round differently, and a seed would no longer name one game.
target_compile_options(rocks PRIVATE -O2 -ffp-contract=off -fno-math-errno)
target_link_libraries(rocks PRIVATE PkgConfig::SDL2 m)

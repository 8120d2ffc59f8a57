# Each file here is one libFuzzer program, fuzz_NAME. They are linked only in a build by clang with
# `fuzzer-no-link` among its sanitizers; any other just lists their sources for the linter.
sources_in(targets .)
sources_in(support support)
add_compile_definitions(SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

if(NOT GAMESPECT_SANITIZE MATCHES fuzzer)
  add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${targets} ${support})
  target_link_libraries(fuzz_sources PRIVATE schemas)
  return()
endif()

add_library(fuzz_support STATIC ${support} ../unit/language/support/game.c)
target_link_libraries(fuzz_support PUBLIC server agent PkgConfig::ZSTD PkgConfig::CHECK)
add_custom_target(fuzzers)
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()

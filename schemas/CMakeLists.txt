pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)

sources_in(sources .)
add_library(schemas STATIC ${sources})
target_link_libraries(schemas PUBLIC base PRIVATE PkgConfig::ZSTD)

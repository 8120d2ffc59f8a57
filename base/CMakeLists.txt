pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)

sources_in(sources . stats)
add_library(base STATIC ${sources})
target_link_libraries(base PUBLIC PkgConfig::CJSON m ${CMAKE_DL_LIBS})

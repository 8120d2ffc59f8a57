pkg_check_modules(WEBSOCKETS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets libcrypto)

sources_in(sources . send)
add_library(spool STATIC ${sources})
target_link_libraries(spool PUBLIC schemas PkgConfig::WEBSOCKETS)

pkg_check_modules(SERVER_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL
                  sqlite3 libwebsockets openssl)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(server STATIC ${sources})
target_link_libraries(server PUBLIC schemas language web Threads::Threads m PkgConfig::SERVER_LIBRARIES)

file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/sql/*.sql)
embed_files(server store_migrations ${PROJECT_SOURCE_DIR}/schemas/sql ${migrations})

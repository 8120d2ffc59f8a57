pkg_check_modules(SERVER_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL
                  sqlite3 libwebsockets openssl)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /store/postgres/[^/]*$)
add_library(server STATIC ${sources})
target_link_libraries(server PUBLIC spool pushed web m PkgConfig::SERVER_LIBRARIES)

pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq>=14)
sources_in(sources store/postgres)
add_module(postgres ${sources} store/rows.c)
target_link_libraries(postgres_module PRIVATE base PkgConfig::LIBPQ)
add_dependencies(server postgres_module)

file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/sql/*.sql)
embed_files(server store_migrations ${PROJECT_SOURCE_DIR}/schemas/sql ${migrations})
embed_files(server report_styles ${CMAKE_CURRENT_SOURCE_DIR}/routes/report ${CMAKE_CURRENT_SOURCE_DIR}/routes/report/page.css)

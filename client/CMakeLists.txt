file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /api/http.c$)
add_library(client STATIC ${sources})
target_link_libraries(client PUBLIC server)

pkg_check_modules(LIBCURL REQUIRED IMPORTED_TARGET libcurl>=7.61)
add_module(http api/http.c)
target_link_libraries(http_module PRIVATE os PkgConfig::LIBCURL)
add_dependencies(client http_module)

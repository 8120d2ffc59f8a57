file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(client STATIC ${sources})
target_link_libraries(client PUBLIC server)

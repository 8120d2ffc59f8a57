pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)

sources_in(sources . stats)
add_library(base STATIC ${sources} os/file.c)
target_link_libraries(base PUBLIC PkgConfig::CJSON m ${CMAKE_DL_LIBS})

# The rest of os/ is for the tools alone, so that no game comes to need libuv.
if(GAMESPECT_WEAVER OR GAMESPECT_SERVER)
  pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET GLOBAL libuv>=1.44)
  sources_in(sources os)
  list(FILTER sources EXCLUDE REGEX /file.c$)
  add_library(os STATIC ${sources})
  target_link_libraries(os PUBLIC base PRIVATE PkgConfig::LIBUV)
endif()

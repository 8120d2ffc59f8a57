# Declares the targets of the gamespect that is, or is going to be, at `prefix`.
function(_gamespect_import prefix specs)
  set(GAMESPECT_SPECS ${specs} CACHE INTERNAL "The specs and aspects that come with gamespect")
  if(TARGET gamespect::agent)
    return()
  endif()

  add_executable(gamespect::cli IMPORTED GLOBAL)
  set_target_properties(gamespect::cli PROPERTIES IMPORTED_LOCATION ${prefix}/bin/gamespect)

  add_library(gamespect::agent SHARED IMPORTED GLOBAL)
  set_target_properties(gamespect::agent PROPERTIES
    IMPORTED_LOCATION ${prefix}/lib/libgamespect.so
    IMPORTED_SONAME libgamespect.so
    INTERFACE_INCLUDE_DIRECTORIES ${prefix}/include
    INTERFACE_LINK_LIBRARIES m)

  add_library(gamespect::static STATIC IMPORTED GLOBAL)
  set_target_properties(gamespect::static PROPERTIES
    IMPORTED_LOCATION ${prefix}/lib/libgamespect.a
    INTERFACE_INCLUDE_DIRECTORIES ${prefix}/include
    INTERFACE_LINK_OPTIONS LINKER:--undefined=gs_register
    INTERFACE_LINK_LIBRARIES "websockets;crypto;cjson;zstd;m;-pthread")
endfunction()

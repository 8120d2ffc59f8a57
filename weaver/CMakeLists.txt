add_subdirectory(language)
add_subdirectory(print)
add_subdirectory(targets)

sources_in(sources cc driver unit origins survey compiler project)
add_library(launcher STATIC ${sources})
target_link_libraries(launcher PUBLIC target print)

add_subdirectory(pack)
if(GAMESPECT_WEAVER)
  add_subdirectory(scan)
endif()

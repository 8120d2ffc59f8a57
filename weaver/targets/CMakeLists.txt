add_library(target STATIC target.c)
target_link_libraries(target PUBLIC language)

# The server needs only these two, for pushed advice.
set(folders lua pushed)
if(GAMESPECT_WEAVER)
  # Every folder here is built. Others use the functions that script/ defines.
  file(GLOB found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  list(TRANSFORM found REPLACE /CMakeLists.txt "")
  set(folders script ${found})
  list(REMOVE_DUPLICATES folders)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

pkg_check_modules(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4)

# It loads Lua itself, and only for a game that takes pushed advice.
sources_in(sources api sandbox send values record core os)
add_library(agent_objects OBJECT ${sources})
target_include_directories(agent_objects SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(agent_objects PUBLIC spool Threads::Threads m)

# For the unit tests.
add_library(agent STATIC)
target_link_libraries(agent PUBLIC agent_objects)

# For games. It is never unloaded, since its threads outlive any plugin. Its symbols are bound at
# once, since it may run while the game holds the loader's lock.
add_library(agent_shared SHARED)
target_link_libraries(agent_shared PRIVATE agent_objects)
target_link_options(agent_shared PRIVATE
  LINKER:-z,nodelete LINKER:-z,now LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(agent_shared PROPERTIES
  OUTPUT_NAME gamespect LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
install(TARGETS agent_shared DESTINATION lib)

# For a game that is one program. It is one object, so that no name but gs_ can meet the game's.
set(archive ${PROJECT_BINARY_DIR}/lib/libgamespect.a)
add_custom_command(
  OUTPUT ${archive}
  COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o gamespect.o
          $<TARGET_OBJECTS:agent_objects> $<TARGET_FILE:spool> $<TARGET_FILE:schemas> $<TARGET_FILE:base>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=gs_* gamespect.o
  COMMAND ${CMAKE_AR} rcs ${archive} gamespect.o
  DEPENDS agent_objects $<TARGET_OBJECTS:agent_objects> spool schemas base
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(agent_static ALL DEPENDS ${archive})
install(FILES ${archive} DESTINATION lib)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(header include/gamespect.h ../schemas/gamespect_abi.h)
  configure_file(${header} ${PROJECT_BINARY_DIR}/include/ COPYONLY)
  install(FILES ${header} DESTINATION include)
endforeach()

# For games on Lua 5.4. The Lua that it calls is the game's own.
add_library(agent_lua MODULE lua/module.c)
target_include_directories(agent_lua SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_compile_options(agent_lua PRIVATE -fno-plt)
target_link_libraries(agent_lua PRIVATE agent_shared)
set_target_properties(agent_lua PROPERTIES
  OUTPUT_NAME gamespect-lua54 BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH $ORIGIN)
install(TARGETS agent_lua DESTINATION lib)

# gamespect_weave(TARGET... ASPECTS PATH... [SPECS PATH...] [ROOT FOLDER] [HOT | BAKE])
#
# Compiles the targets, and the project's own libraries that they link, through `gamespect cc`.
function(gamespect_weave)
  cmake_parse_arguments(PARSE_ARGV 0 given "HOT;BAKE" "ROOT" "ASPECTS;SPECS")
  if(NOT given_UNPARSED_ARGUMENTS OR NOT given_ASPECTS OR (given_HOT AND given_BAKE))
    message(FATAL_ERROR "Usage: gamespect_weave(TARGET... ASPECTS PATH... [SPECS PATH...] "
                        "[ROOT FOLDER] [HOT | BAKE])")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "gamespect_weave needs a Ninja or Makefile generator, not ${CMAKE_GENERATOR}")
  endif()
  if(NOT given_ROOT)
    set(given_ROOT ${CMAKE_SOURCE_DIR})
  endif()

  get_target_property(program gamespect::cli IMPORTED_LOCATION)
  set(launcher ${program} cc)
  foreach(keyword ASPECTS SPECS ROOT)
    string(TOLOWER --${keyword} option)
    foreach(path IN LISTS given_${keyword})
      get_filename_component(path ${path} ABSOLUTE)
      get_source_file_property(generated ${path} GENERATED)
      if(NOT EXISTS ${path} AND NOT generated)
        message(FATAL_ERROR "gamespect_weave: ${keyword} names ${path}, which does not exist")
      endif()
      list(APPEND launcher ${option} ${path})
    endforeach()
  endforeach()
  if(given_HOT)
    list(APPEND launcher --hot)
  elseif(given_BAKE)
    list(APPEND launcher --bake)
  endif()

  foreach(target IN LISTS given_UNPARSED_ARGUMENTS)
    if(NOT TARGET ${target})
      message(FATAL_ERROR "gamespect_weave: there is no target '${target}'")
    endif()
    # What a target links is known only when the whole project has been read.
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
                              CALL _gamespect_weave [[${target}]] [[${launcher}]] TRUE)")
  endforeach()
endfunction()

# A library that the project fetched, or keeps outside its own folder, is woven only when `named`.
function(_gamespect_weave target launcher named)
  get_property(original TARGET ${target} PROPERTY ALIASED_TARGET)
  if(original)
    set(target ${original})
  endif()
  foreach(property IMPORTED SOURCE_DIR TYPE GAMESPECT_LAUNCHER LINK_LIBRARIES
                   INTERFACE_LINK_LIBRARIES SOURCES)
    get_property(its_${property} TARGET ${target} PROPERTY ${property})
  endforeach()
  cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${its_SOURCE_DIR}" is_inside)
  if(its_IMPORTED OR its_GAMESPECT_LAUNCHER STREQUAL launcher OR
     (NOT named AND (NOT is_inside OR its_SOURCE_DIR MATCHES "/_deps/")))
    return()
  endif()
  if(its_GAMESPECT_LAUNCHER AND NOT its_TYPE STREQUAL INTERFACE_LIBRARY)
    message(FATAL_ERROR "gamespect_weave: '${target}' is built once, so it cannot be woven in two "
                        "ways. Give all that links it the same aspects and options.")
  endif()
  set_property(TARGET ${target} PROPERTY GAMESPECT_LAUNCHER ${launcher})
  if(NOT its_TYPE STREQUAL INTERFACE_LIBRARY)
    _gamespect_launch(${target} ${its_TYPE} "${launcher}")
  endif()

  # This also finds a target's name inside a generator expression.
  list(FILTER its_SOURCES INCLUDE REGEX "TARGET_OBJECTS:")
  string(REGEX MATCHALL "[A-Za-z0-9_.+-]+(::[A-Za-z0-9_.+-]+)*" words
         "${its_LINK_LIBRARIES};${its_INTERFACE_LINK_LIBRARIES};${its_SOURCES}")
  foreach(word IN LISTS words)
    if(TARGET ${word})
      _gamespect_weave(${word} "${launcher}" FALSE)
    endif()
  endforeach()
endfunction()

function(_gamespect_launch target type launcher)
  foreach(property C_COMPILER CXX_COMPILER C_LINKER CXX_LINKER)
    get_property(before TARGET ${target} PROPERTY ${property}_LAUNCHER)
    set_property(TARGET ${target} PROPERTY ${property}_LAUNCHER ${launcher} ${before})
  endforeach()
  set_property(TARGET ${target} PROPERTY GAMESPECT_WOVEN TRUE)
  add_dependencies(${target} gamespect::cli)

  # Make does not see that a launcher has changed, but does see a definition.
  string(MD5 digest "${launcher}")
  set_property(TARGET ${target} APPEND PROPERTY COMPILE_DEFINITIONS GAMESPECT_WEAVE=${digest})

  # Installing swaps the build's run path for this one. An empty one would leave an empty entry
  # ahead of the agent's, which the loader takes for the working folder.
  if(NOT --bake IN_LIST launcher)
    list(GET launcher 0 program)
    get_filename_component(folder ${program}/../../lib ABSOLUTE)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${folder})
  endif()

  # The project's other programs, such as its tests, may link a library that is now woven.
  if(type MATCHES "STATIC|OBJECT")
    set(needs gamespect::agent)
    if(--bake IN_LIST launcher)
      set(needs m)
    endif()
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
                 $<BUILD_INTERFACE:$<$<NOT:$<BOOL:$<TARGET_PROPERTY:GAMESPECT_WOVEN>>>:${needs}>>)
  endif()
endfunction()

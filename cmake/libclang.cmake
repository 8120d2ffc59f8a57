# Finds the newest libclang, from 16 up. Nothing is cached, so a build folder follows the system.
set(GAMESPECT_LLVM "" CACHE PATH "The prefix of the libclang to use, if not the newest")

# Systems that keep several versions give each a prefix. The others put their one in the usual place.
file(GLOB prefixes /usr/lib/llvm-[0-9]* /usr/lib/llvm[0-9]* /usr/lib/llvm/[0-9]* /usr/lib64/llvm[0-9]*)
list(SORT prefixes COMPARE NATURAL ORDER DESCENDING)
list(PREPEND prefixes ${CMAKE_SYSTEM_PREFIX_PATH})
if(GAMESPECT_LLVM)
  set(prefixes ${GAMESPECT_LLVM})
endif()

set(libclang_version 15)
foreach(prefix IN LISTS prefixes)
  # libclang cannot work without its own headers, whose folder is named after its version.
  file(GLOB own_headers ${prefix}/lib/clang/*/include/stddef.h ${prefix}/lib64/clang/*/include/stddef.h)
  unset(library)
  find_library(library clang PATHS ${prefix}/lib ${prefix}/lib64 NO_DEFAULT_PATH NO_CACHE)
  if(NOT library OR NOT EXISTS ${prefix}/include/clang-c/Index.h)
    continue()
  endif()
  foreach(header IN LISTS own_headers)
    if(header MATCHES "/clang/([0-9]+)[.0-9]*/include/" AND CMAKE_MATCH_1 GREATER libclang_version)
      set(libclang_version ${CMAKE_MATCH_1})
      set(libclang_library ${library})
      set(libclang_include ${prefix}/include)
    endif()
  endforeach()
endforeach()

if(NOT libclang_library)
  message(FATAL_ERROR "The weaver needs libclang 16 or newer, such as Debian's libclang-19-dev. "
                      "Install it, or give its prefix with -DGAMESPECT_LLVM=FOLDER.")
endif()

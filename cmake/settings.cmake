# How every part is compiled, and where it lands. The build folder has the shape of an
# installation: bin/, lib/, lib/gamespect/ and include/.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE GAMESPECT_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
                    -Wvla $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
                    -ffunction-sections -fdata-sections
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.
                    -ffile-prefix-map=${PROJECT_BINARY_DIR}=build)
add_link_options(LINKER:--as-needed LINKER:--gc-sections)
if(GAMESPECT_WERROR)
  add_compile_options(-Werror)
endif()
if(GAMESPECT_SANITIZE)
  add_compile_options(-fsanitize=${GAMESPECT_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GAMESPECT_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Sets `variable` to the C files in the given folders, so that a new file needs no listing.
function(sources_in variable)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Builds lib/gamespect/NAME.so, for install_load, as the target NAME_module.
function(add_module name)
  add_library(${name}_module MODULE ${ARGN})
  set_target_properties(${name}_module PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gamespect)
  # Clang leaves a sanitizer's runtime to the program.
  if(NOT GAMESPECT_SANITIZE OR NOT CMAKE_C_COMPILER_ID MATCHES Clang)
    target_link_options(${name}_module PRIVATE LINKER:--no-undefined)
  endif()
  install(TARGETS ${name}_module DESTINATION lib/gamespect)
endfunction()

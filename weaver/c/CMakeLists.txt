set(llvm /usr/lib/llvm-14)
find_path(LIBCLANG_INCLUDE clang-c/Index.h HINTS ${llvm}/include REQUIRED)
find_library(LIBCLANG clang HINTS ${llvm}/lib REQUIRED)

sources_in(sources . cpp)
add_module(clang ${sources})
target_include_directories(clang_module SYSTEM PRIVATE ${LIBCLANG_INCLUDE})
target_link_libraries(clang_module PRIVATE language ${LIBCLANG} m)

file(GLOB runtime CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/agent/c/*.h)
embed_files(clang_module c_runtime ${PROJECT_SOURCE_DIR}
            ${PROJECT_SOURCE_DIR}/agent/include/gamespect_abi.h ${runtime})

sources_in(sources . clang host print join numbers)
add_module(clang ${sources})
target_include_directories(clang_module SYSTEM PRIVATE ${libclang_include})
target_link_libraries(clang_module PRIVATE target print ${libclang_library} m)

file(GLOB runtime CONFIGURE_DEPENDS runtime/*.h ${PROJECT_SOURCE_DIR}/agent/runtime/*.h)
embed_files(clang_module c_runtime ${PROJECT_SOURCE_DIR}
            ${PROJECT_SOURCE_DIR}/schemas/gamespect_abi.h ${runtime})

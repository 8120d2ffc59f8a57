# Every compile of a game starts the program that holds this, so libcsv is linked in, not loaded.
find_library(CSV_LIBRARY libcsv.a REQUIRED)

sources_in(sources manifest load lower match parse model sheets)
add_library(language STATIC ${sources})
target_link_libraries(language PUBLIC schemas os PRIVATE ${CSV_LIBRARY})
embed_files(language baked_rules ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/load/baked.gs)

cmake_minimum_required(VERSION 3.21)
project(ladder C)
add_executable(ladder main.c)

# gamespect

# It is linked only afterwards, and has the name of one of gamespect's own targets.
add_subdirectory(rules)
target_link_libraries(ladder PRIVATE ladder::rules)

add_executable(rules_test main.c)
target_link_libraries(rules_test PRIVATE base)

# Rocks as its own folder builds it: examples/rocks/rocks.
add_subdirectory(rocks)

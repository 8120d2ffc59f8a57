add_library(base fall.c)
add_library(ladder::rules ALIAS base)

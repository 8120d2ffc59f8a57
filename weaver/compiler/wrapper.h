/* A wrapper is a program that stands in front of the compiler and runs it, as ccache and env do. */
#pragma once

#include "base/arena.h"

bool wrapper_is_known(const char *program);
/* How many words of a command start the compiler: its wrappers, their options, and its name. */
size_t wrapper_count_words(Strings words);

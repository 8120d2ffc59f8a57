#ifndef ROCKS_WINDOW_H
#define ROCKS_WINDOW_H

#include "options.h"

// Plays until the window is closed. False, after a message, if it could not be opened.
bool window_play(const Options *options);

#endif

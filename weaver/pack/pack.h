/* Makes a folder in which a woven game runs where gamespect is not installed. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *output;
    Strings paths; /* The game, whose contents are taken if it is a folder, then what it needs. */
    const char *server, *key, *build, *authorities; /* Settings, or NULL. */
} PackRequest;

/* Leaves no folder when it fails. `needs` gets the libraries left to the tester's machine. */
bool pack_game(Arena *arena, const PackRequest *request, Strings *needs, Error *error);

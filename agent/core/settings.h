/* The GAMESPECT_ variables, and the gamespect.conf that they override. */
#pragma once

#include <stdint.h>

#include "base/endpoint.h"
#include "schemas/audience.h"
#include "schemas/value.h"

typedef enum { MODE_LIVE, MODE_LOCKSTEP, MODE_OFF } Mode;

/* A string that was not set is NULL. Paths are absolute, since the game may change folder. */
typedef struct {
    char game[VALUE_MAX_STRING + 1];
    Mode mode;
    Audience audience;
    bool no_tuner;
    bool has_server; /* False when there is no usable address. */
    Endpoint server;
    const char *player, *difficulty, *set, *key, *build, *trial;
    const char *spool, *saved, *authorities;
    const char *state; /* gamespect's part of the user's state folder. */
    uint64_t seed;
    uint64_t spool_limit; /* In bytes. */
} Settings;

/* Only settings_load writes this, once, as the session starts. */
extern Settings settings;

/* Names each mistake on standard error and passes over it. Needs the agent's lock. */
void settings_load(const char *game, const char *game_folder);

/* Cuts white space off both ends, in place. */
char *settings_trim(char *text);

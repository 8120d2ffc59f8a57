#ifndef ROCKS_OPTIONS_H
#define ROCKS_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool bot, watch;
    float skill;
    uint64_t seed;
    int rounds;   // 0 plays until stopped
    int level;    // 0 takes them in turn
    double speed; // game seconds in a real one; 0 is as fast as it goes
} Options;

// Exits after --help, or with status 2 after saying what is wrong.
Options options_parse(int argc, char **argv);

#endif

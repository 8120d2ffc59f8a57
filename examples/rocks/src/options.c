#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "world.h"

static const char usage[] =
    "usage: rocks [--bot SKILL] [OPTION...]\n"
    "Plays in a window: arrows or WASD to fly, space to fire, P to pause, Escape to quit.\n\n"
    "  --bot SKILL  a bot plays, with no window; SKILL is from 0 to 1\n"
    "  --rounds N   how many levels the bot attempts (default 1; 0 plays until stopped)\n"
    "  --speed X    pace the bot at X times real time (default: as fast as it goes)\n"
    "  --watch      show the bot in the window\n"
    "  --level N    the level to start on; a bot stays on it\n"
    "  --seed N     the same seed gives the same game (default for a bot: 1)\n";

static double number(const char *option, double low, double high, bool whole) {
    char *end;
    double value = strtod(optarg, &end);
    bool fits = value >= low && value <= high && (!whole || value == floor(value));
    if (end > optarg && *end == '\0' && fits) return value;
    fprintf(stderr, "rocks: --%s takes a %snumber from %.10g to %.10g, not '%s'\n", option,
            whole ? "whole " : "", low, high, optarg);
    exit(2);
}

Options options_parse(int argc, char **argv) {
    static const struct option known[] = {
        {"bot", required_argument, NULL, 'b'},   {"rounds", required_argument, NULL, 'r'},
        {"speed", required_argument, NULL, 'x'}, {"watch", no_argument, NULL, 'w'},
        {"level", required_argument, NULL, 'l'}, {"seed", required_argument, NULL, 's'},
        {"help", no_argument, NULL, 'h'},        {0},
    };
    Options options = {.rounds = 1, .seed = 1};
    bool seeded = false;
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        switch (option) {
        case 'b': options.skill = (float)number("bot", 0, 1, false); break;
        case 'r': options.rounds = (int)number("rounds", 0, 1e9, true); break;
        case 'x': options.speed = number("speed", 0.1, 1000, false); break;
        case 'w': options.watch = true; break;
        case 'l': options.level = (int)number("level", 1, LEVELS, true); break;
        case 's': options.seed = (uint64_t)number("seed", 0, UINT32_MAX, true); break;
        case 'h': fputs(usage, stdout); exit(0);
        default: fputs(usage, stderr); exit(2);
        }
        options.bot |= option == 'b';
        seeded |= option == 's';
    }
    if (optind < argc) {
        fprintf(stderr, "rocks: unexpected argument '%s'\n%s", argv[optind], usage);
        exit(2);
    }
    if (!options.bot && !seeded) options.seed = (uint64_t)time(NULL);
    return options;
}

#include "cabinet.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "../rocks/src/dice.h"
#include "screen.h"

enum { LONGEST_ROUND = 600, SECONDS_BETWEEN_ROUNDS = 2 };

bool bot_plays;
float bot_skill;

static enum { OPEN, WON, LOST } outcome;
static Dice dice = {1};
static uint64_t hash = 0xcbf29ce484222325;

void game_over(bool won) { outcome = won ? WON : LOST; }

float roll(void) { return dice_between(&dice, 0, 1); }

void witness(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
}

static void start(const Cartridge *cartridge) {
    outcome = OPEN;
    cartridge->start();
}

static void play_headless(const Cartridge *cartridge, long rounds) {
    long won = 0;
    for (long i = 0; i < rounds; i++) {
        start(cartridge);
        for (int ticks = 0; outcome == OPEN && ticks < LONGEST_ROUND / TICK; ticks++)
            cartridge->tick((Stick){0});
        won += outcome == WON;
    }
    printf("rounds=%ld won=%ld hash=%016" PRIx64 "\n", rounds, won, hash);
}

static bool play_in_window(const Cartridge *cartridge) {
    if (!screen_open(cartridge->name)) return false;
    start(cartridge);
    float owed = 0;
    for (Stick stick; screen_read(&stick); owed += screen_show()) {
        while (outcome == OPEN && owed >= TICK) {
            cartridge->tick(stick);
            owed -= TICK;
        }
        cartridge->draw();
        if (outcome == OPEN) continue;
        draw_text(SCREEN_WIDTH / 2.0f, 280, 64, WHITE, outcome == WON ? "You win" : "You lose");
        if (owed < SECONDS_BETWEEN_ROUNDS) continue;
        owed = 0;
        start(cartridge);
    }
    screen_close();
    return true;
}

static _Noreturn void usage(const char *name) {
    fprintf(stderr,
            "usage: %s [--bot SKILL [--rounds N] [--watch]] [--seed N]\n"
            "Plays in a window, with the arrow keys. A bot's SKILL is from 0 to 1.\n",
            name);
    exit(2);
}

static double number(const char *name, double most) {
    char *end;
    double value = strtod(optarg, &end);
    if (end == optarg || *end || !(value >= 0 && value <= most)) usage(name);
    return value;
}

int cabinet_run(const Cartridge *cartridge, int argc, char **argv) {
    static const struct option known[] = {{"bot", required_argument, NULL, 'b'},
                                          {"rounds", required_argument, NULL, 'r'},
                                          {"seed", required_argument, NULL, 's'},
                                          {"watch", no_argument, NULL, 'w'},
                                          {0}};
    const char *name = cartridge->name;
    long rounds = 1;
    bool watch = false;
    for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        switch (option) {
        case 'b': bot_skill = (float)number(name, 1); break;
        case 'r': rounds = (long)number(name, 1e9); break;
        case 's': dice.state = (uint64_t)number(name, UINT32_MAX); break;
        case 'w': watch = true; break;
        default: usage(name);
        }
        bot_plays |= option == 'b';
    }
    if (optind < argc) usage(name);
    if (!bot_plays || watch) return play_in_window(cartridge) ? 0 : 1;
    play_headless(cartridge, rounds);
    return 0;
}

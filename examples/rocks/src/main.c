#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

#include "bot.h"
#include "options.h"
#include "window.h"

static volatile sig_atomic_t stopping;

static void stop(int signal_number) { stopping = signal_number; }

static void wait_for_tick(double speed) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 / TICKS_PER_SECOND / speed)}, NULL);
}

// A bot takes the levels in turn whether it wins or not, so that each gets as many attempts.
static void play_headless(const Options *options) {
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    World world = {.dice = {options->seed}};
    Bot bot = bot_new(options->skill, options->seed);
    int64_t played = 0, won = 0;
    for (; !stopping && (options->rounds == 0 || played < options->rounds); played++) {
        level_start(&world, options->level ? options->level : (int)(played % LEVELS) + 1);
        while (world.outcome == OUTCOME_OPEN && !stopping) {
            world_step(&world, bot_play(&bot, &world));
            if (options->speed > 0) wait_for_tick(options->speed);
        }
        if (world.outcome == OUTCOME_OPEN) break;
        won += level_finish(&world);
    }
    printf("rounds=%" PRId64 " won=%" PRId64 " score=%" PRId64 " hash=%016" PRIx64 "\n", played,
           won, world.score, world.hash);
}

int main(int argc, char **argv) {
    Options options = options_parse(argc, argv);
    if (!options.bot || options.watch) return window_play(&options) ? 0 : 1;
    play_headless(&options);
    return 0;
}

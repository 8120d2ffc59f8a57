/* Simulated players, whose true chance of a win is known.
 *
 *     players KIND COUNT STEP
 *
 * prints how far that chance is from the target, on average, over rounds 11 to 30. Woven, the tuner
 * chooses the damage. Unwoven, a weighted staircase does, with steps of STEP doublings. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 30, SETTLING_ROUNDS = 10 };
static const double TARGET = 0.6;

static double step, stair;

double round_start(int player) { return (void)player, exp2(stair); }

void round_end(bool won) { stair = fmin(fmax(stair + step * (won - TARGET), -3), 3); }

void round_end_by(bool won, double margin) { (void)margin, round_end(won); }

static double logistic(double lead) { return 1 / (1 + exp(-lead)); }
/* Sure to win when far ahead, and slow to run out of hope. */
static double lopsided(double lead) { return 1 - exp(-exp(0.7 * lead)); }
/* A tenth of the rounds are won, and a tenth lost, whatever the damage. */
static double lucky(double lead) { return 0.1 + 0.8 * logistic(lead); }
static double ramp(double lead) { return fmin(fmax(0.5 + lead / 5, 0), 1); }

static const struct Kind {
    const char *name;
    double (*chance)(double lead);
    double gain_each_round, gain_in_the_end;
    bool has_margin;
} kinds[] = {
    {"steady", logistic},
    {"margin", logistic, .has_margin = true},
    {"improving", logistic, .gain_each_round = 0.05},
    {"plateauing", logistic, .gain_in_the_end = 1.5},
    {"lopsided", lopsided},
    {"lucky", lucky},
    {"ramp", ramp},
};

static double play(const struct Kind *kind, int player) {
    double skill = 3 * drand48() - 1.5, slope = 1.5 + 2.5 * drand48(), error = 0;
    stair = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double gain =
            kind->gain_each_round * round + kind->gain_in_the_end * (1 - exp(-round / 10.0));
        double lead = slope * (skill + gain - log2(round_start(player)));
        double chance = kind->chance(lead), luck = drand48();
        if (round >= SETTLING_ROUNDS) error += fabs(chance - TARGET);
        if (kind->has_margin)
            round_end_by(luck < chance, tanh((lead - log(luck / (1 - luck))) / 2));
        else
            round_end(luck < chance);
    }
    return error / (ROUNDS - SETTLING_ROUNDS);
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 4 && i < sizeof kinds / sizeof *kinds; i++) {
        if (strcmp(argv[1], kinds[i].name) != 0) continue;
        long count = strtol(argv[2], NULL, 10);
        double error = 0;
        step = strtod(argv[3], NULL);
        srand48(1);
        for (int player = 0; player < count; player++) error += play(&kinds[i], player);
        printf("%.4f\n", error / (double)count);
        return 0;
    }
    fputs("usage: players KIND COUNT STEP\n", stderr);
    return 2;
}

#include "server/tuner/form.h"

#include <math.h>
#include <string.h>

_Static_assert(TRAIT_COUNT == 14 && CURVE_TRAITS == 8 && MARGINS_KEPT == 63 && GUESSES == 30 &&
                   GOAL_MAX_LEVERS == 8,
               "form 1 has these counts; others need a form 2, and a way to read form 1 into it");

/* One walk over a structure's fields either writes them or reads them, so the two cannot differ.
 * Numbers are little-endian, and floating ones are IEEE 754. */
typedef struct {
    Text *out; /* NULL when reading. */
    Formed left;
    bool damaged;
} FormWalk;

static uint64_t walk_bits(FormWalk *walk, uint64_t bits, size_t size) {
    if (walk->out) {
        char bytes[sizeof bits];
        for (size_t i = 0; i < size; i++) bytes[i] = (char)(bits >> 8 * i);
        text_add_bytes(walk->out, bytes, size);
        return bits;
    }
    if ((walk->damaged |= walk->left.length < size)) return 0;
    bits = 0;
    for (size_t i = 0; i < size; i++) bits |= (uint64_t)*walk->left.bytes++ << 8 * i;
    walk->left.length -= size;
    return bits;
}

static void walk_gap(FormWalk *walk, size_t size) { walk_bits(walk, 0, size); }
static void walk_flag(FormWalk *walk, bool *flag) { *flag = walk_bits(walk, *flag, 1); }

static void walk_count(FormWalk *walk, int64_t *count) {
    *count = (int64_t)walk_bits(walk, (uint64_t)*count, 8);
    walk->damaged |= *count < 0;
}

static void walk_double(FormWalk *walk, double *number) {
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    bits = walk_bits(walk, bits, sizeof bits);
    memcpy(number, &bits, sizeof bits);
    walk->damaged |= isnan(*number);
}

static void walk_float(FormWalk *walk, float *number) {
    uint32_t bits;
    memcpy(&bits, number, sizeof bits);
    bits = (uint32_t)walk_bits(walk, bits, sizeof bits);
    memcpy(number, &bits, sizeof bits);
    walk->damaged |= isnan(*number);
}

static void walk_margins(FormWalk *walk, Margins *margins) {
    for (int i = 0; i < MARGINS_KEPT; i++) walk_float(walk, &margins->latest[i]);
    walk_gap(walk, 4);
    walk_count(walk, &margins->count);
    walk_double(walk, &margins->lead);
    walk_double(walk, &margins->lead_square);
}

static void walk_population(FormWalk *walk, Population *population) {
    for (int i = 0; i < TRAIT_COUNT; i++) walk_double(walk, &population->traits[i]);
    for (int i = 0; i < TRAIT_COUNT; i++)
        for (int j = 0; j < TRAIT_COUNT; j++) walk_double(walk, &population->covariance[i][j]);
    walk_count(walk, &population->members);
    walk_count(walk, &population->rounds);
    walk_flag(walk, &population->binary);
    walk_flag(walk, &population->improves);
    walk_gap(walk, 6);
    walk_margins(walk, &population->margins[0]);
    walk_margins(walk, &population->margins[1]);
    walk_double(walk, &population->origin);
    walk_double(walk, &population->unit);
    walk_double(walk, &population->noise);
    walk_double(walk, &population->last_miss);
}

static void walk_belief(FormWalk *walk, Belief *belief) {
    for (int i = 0; i < GUESSES; i++) {
        walk_float(walk, &belief->guesses[i].skill);
        walk_float(walk, &belief->guesses[i].variance);
        walk_float(walk, &belief->guesses[i].evidence);
    }
    for (int i = 0; i < CURVE_TRAITS; i++) walk_float(walk, &belief->reliance[i]);
    walk_float(walk, &belief->pull);
    walk_float(walk, &belief->spread);
    walk_count(walk, &belief->rounds);
}

static void walk_place(FormWalk *walk, Place *place) {
    for (int i = 0; i < GOAL_MAX_LEVERS; i++) walk_double(walk, &place->shares[i]);
}

void form_write_population(const Population *population, Text *out) {
    Population copy = *population;
    walk_population(&(FormWalk){.out = out}, &copy);
}

void form_write_belief(const Belief *belief, Text *out) {
    Belief copy = *belief;
    walk_belief(&(FormWalk){.out = out}, &copy);
}

void form_write_place(const Place *place, Text *out) {
    Place copy = *place;
    walk_place(&(FormWalk){.out = out}, &copy);
}

static bool was_whole(const FormWalk *walk) {
    return walk->left.form == TUNER_FORM && !walk->damaged && !walk->left.length;
}

bool form_read_population(Formed stored, Population *out) {
    FormWalk walk = {.left = stored};
    memset(out, 0, sizeof *out);
    walk_population(&walk, out);
    return was_whole(&walk);
}

bool form_read_belief(Formed stored, Belief *out) {
    FormWalk walk = {.left = stored};
    memset(out, 0, sizeof *out);
    walk_belief(&walk, out);
    return was_whole(&walk);
}

bool form_read_place(Formed stored, Place *out) {
    FormWalk walk = {.left = stored};
    memset(out, 0, sizeof *out);
    walk_place(&walk, out);
    return was_whole(&walk);
}

#include "server/tuner/decision.h"

#include <math.h>

#include "base/number.h"

/* Until this many have played, they say too little about the next one to overrule the designer. */
enum { MEMBERS_TO_LEARN_FROM = 5 };

const char *tuner_status_name(TunerStatus status) {
    static const char *const names[] = {"adjusting", "on_target", "unreachable"};
    return names[status];
}

/* The path goes through the designer's values, except that held levers are where they were. */
static Place aim(const Decision *decision, const Belief *belief, const Population *population) {
    const LeverPath *path = &decision->tuning->path;
    Place home = decision->home;
    for (size_t i = 0; i < path->count; i++)
        if (!path->levers[i].free) home.shares[i] = decision->ran.shares[i];
    return levers_place(path, &home, belief_aim(belief, population, decision->target));
}

/* A goal is out of reach when a round ran at the best values that there are, and those are surely
 * not good enough. */
static TunerStatus judge(const Decision *decision, const Population *population,
                         const Place *best) {
    Estimate estimate = decision->estimate;
    double near = population->binary ? 0.01 : population->unit / 25;
    double narrow = population->binary ? 0.3 : population->unit * 1.5;
    if (decision->target >= estimate.low - near && decision->target <= estimate.high + near)
        return estimate.high - estimate.low <= narrow ? STATUS_ON_TARGET : STATUS_ADJUSTING;
    bool stuck = levers_same(&decision->tuning->path, &decision->ran, best);
    return stuck ? STATUS_UNREACHABLE : STATUS_ADJUSTING;
}

static void place_newcomers(const Decision *decision, TunerState *state) {
    if (state->population.members < MEMBERS_TO_LEARN_FROM) return;
    Belief newcomer;
    belief_start(&newcomer, &state->population);
    Standing *standing = &state->newcomers;
    Place best = aim(decision, &newcomer, &state->population);
    *standing = (Standing){true,
                           levers_step(&decision->tuning->path,
                                       standing->chosen ? &standing->place : &decision->home, &best,
                                       decision->tuning->goal.step),
                           decision->target};
}

void decision_review(Decision *decision, const Belief *belief, const Population *population) {
    double position = levers_position(&decision->tuning->path, &decision->ran);
    decision->estimate = belief_estimate(belief, population, position);
    decision->chosen = aim(decision, belief, population);
    decision->status = judge(decision, population, &decision->chosen);
}

static bool is_designers(const Tuning *tuning, const Lever *lever) {
    return !lever->taken && !tuning_sets(tuning, lever);
}

void decision_basis(const Decision *decision, char out[HASH_TEXT_SIZE]) {
    const LeverPath *path = &decision->tuning->path;
    uint64_t hash = hash_bytes(HASH_START, &decision->target, sizeof decision->target);
    for (size_t i = 0; i < path->count; i++) {
        const Lever *lever = &path->levers[i];
        double facts[] = {lever->free,
                          is_designers(decision->tuning, lever) ? decision->home.shares[i] : -1};
        hash = hash_bytes(hash, facts, sizeof facts);
    }
    hash_format(hash, out);
}

/* A round may have begun before a pin or a change of mode, and its status is then out of date. */
static void note_basis(Decision *decision) {
    const LeverPath *path = &decision->tuning->path;
    decision_basis(decision, decision->basis);
    for (size_t i = 0; i < path->count; i++)
        if (is_designers(decision->tuning, &path->levers[i]) &&
            fabs(decision->ran.shares[i] - decision->home.shares[i]) > 1e-9)
            decision->basis[0] = '\0';
}

void decision_make(Decision *decision, TunerState *state) {
    const Tuning *tuning = decision->tuning;
    const LeverPath *path = &tuning->path;
    double position = levers_position(path, &decision->ran);
    belief_update(&state->belief, &state->population,
                  (Observation){position, decision->observed, decision->margin});
    decision_review(decision, &state->belief, &state->population);
    note_basis(decision);
    Place best = decision->chosen;

    Standing before = state->member;
    const Place *from = before.chosen ? &before.place : &decision->ran;
    switch (tuning->mode) {
    case TUNER_ON:
        decision->chosen = levers_step(path, from, &best, tuning->goal.step);
        decision->limited = !levers_same(path, &decision->chosen, &best);
        decision->changed = !before.chosen || !levers_same(path, from, &decision->chosen);
        state->member = (Standing){true, decision->chosen, decision->target};
        place_newcomers(decision, state);
        break;
    case TUNER_SUGGEST:
        /* Players are back on the designer's values, so that is where a later step must start. */
        state->member.chosen = state->newcomers.chosen = false;
        break;
    case TUNER_PAUSED: decision->chosen = *from; break;
    }
}

static void add_amount(Text *out, const Goal *goal, double amount) {
    char digits[NUMBER_TEXT_SIZE];
    if (goal->kind == GOAL_WIN_RATE) {
        text_printf(out, "%.0f%%", amount * 100);
        return;
    }
    double size = fmax(fabs(amount), 1e-6), scale = pow(10, fmax(2 - floor(log10(size)), 0));
    text_add(out,
             number_format(size < 1e15 ? round(amount * scale) / scale + 0.0 : amount, digits));
    if (goal->kind == GOAL_SECONDS) text_add(out, " s");
}

static void add_values(Text *out, const LeverPath *path, const Place *place, bool held_too) {
    const char *separator = "";
    for (size_t i = 0; i < path->count; i++) {
        const Lever *lever = &path->levers[i];
        char digits[NUMBER_TEXT_SIZE];
        if (!lever->free && !held_too) continue;
        text_printf(out, "%s%s = %s", separator, lever->param->name,
                    number_format(lever_value(lever, place->shares[i]), digits));
        separator = ", ";
    }
}

static void explain_round(const Decision *decision, Text *out) {
    const Goal *goal = &decision->tuning->goal;
    if (goal->kind == GOAL_WIN_RATE) {
        text_add(out, decision->observed > 0 ? "Won" : "Lost");
    } else {
        text_printf(out, "%s ", goal->kind == GOAL_SECONDS ? "Took" : "Recorded");
        add_amount(out, goal, decision->observed);
    }
    text_add(out, " at ");
    add_values(out, &decision->tuning->path, &decision->ran, true);
    text_printf(out, ", where %s is about ", goal->subject);
    add_amount(out, goal, decision->estimate.mean);
    text_add(out, " (");
    add_amount(out, goal, decision->estimate.low);
    text_add(out, " to ");
    add_amount(out, goal, decision->estimate.high);
    text_add(out, ") against a target of ");
    add_amount(out, goal, decision->target);
    text_add(out, ". ");
}

static const char *obstacle(const Decision *decision) {
    const Tuning *tuning = decision->tuning;
    if (!tuning_moves(tuning)) return "it has no parameter left to move";
    if (levers_at_end(&tuning->path, &decision->ran))
        return "its parameters are at the ends of their ranges";
    return "no whole number comes closer";
}

void decision_explain(const Decision *decision, Text *out) {
    const Tuning *tuning = decision->tuning;
    explain_round(decision, out);
    if (decision->status == STATUS_UNREACHABLE) {
        text_printf(out, "The goal cannot be reached: %s.", obstacle(decision));
    } else if (tuning->mode == TUNER_PAUSED) {
        text_add(out, "The goal is paused.");
    } else if (!tuning_moves(tuning)) {
        text_add(out, "The goal has no parameter left to move.");
    } else if (levers_same(&tuning->path, &decision->ran, &decision->chosen)) {
        text_add(out, "The values stay.");
    } else {
        text_add(out, tuning->mode == TUNER_SUGGEST ? "Suggested: " : "Next: ");
        add_values(out, &tuning->path, &decision->chosen, false);
        text_add(out, decision->limited ? ", held to the largest step." : ".");
    }
}

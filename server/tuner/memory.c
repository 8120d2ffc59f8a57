#include "server/tuner/memory.h"

#include <string.h>

#include "server/tuner/form.h"

TunerKey memory_key(const MemberKey *key) {
    return (TunerKey){key->game_id,  key->tuning->goal.name, key->tuning->models[key->audience],
                      key->audience, key->difficulty,        key->member};
}

static bool read_standing(const Learned *row, Standing *out) {
    *out = (Standing){row->has_place, .target = row->aim};
    return !out->chosen ||
           form_read_place((Formed){row->form, row->place.data, row->place.length}, &out->place);
}

void memory_read_row(void *state, const Learned *row) {
    TunerState *out = state;
    if (out->damaged) return;
    Formed bytes = {row->form, row->state.data, row->state.length};
    bool is_whole = row->member ? form_read_belief(bytes, &out->belief)
                                : form_read_population(bytes, &out->population);
    out->damaged = !is_whole || !read_standing(row, row->member ? &out->member : &out->newcomers);
}

bool memory_read(Store *store, const MemberKey *key, TunerState *out, Error *error) {
    memset(out, 0, sizeof *out);
    return store_learned(store, memory_key(key), memory_read_row, out, error);
}

/* The bytes of a row are its state's and then its place's, in one text. */
static Learned write_row(Text *bytes, const Standing *standing) {
    size_t length = bytes->length;
    if (standing->chosen) form_write_place(&standing->place, bytes);
    const char *start = text_string(bytes);
    return (Learned){TUNER_FORM,
                     standing->chosen,
                     {start + length, bytes->length - length},
                     {start, length},
                     .aim = standing->target};
}

bool memory_move(Store *store, const MemberKey *key, const Standing *standing, Error *error) {
    Text bytes = {0};
    Learned row = write_row(&bytes, standing);
    bool ok =
        bytes.failed ? error_no_memory(error) : store_move(store, memory_key(key), &row, error);
    text_free(&bytes);
    return ok;
}

bool memory_add_decision(Store *store, const MemberKey *key, const RoundResult *round,
                         const Decision *decision, const TunerState *state, Error *error) {
    const Tuning *tuning = key->tuning;
    Arena arena = {0};
    Text *population = arena_text(&arena), *belief = arena_text(&arena),
         *reason = arena_text(&arena);
    form_write_population(&state->population, population);
    form_write_belief(&state->belief, belief);
    decision_explain(decision, reason);
    NewDecision row = {
        .round_id = round->id,
        .number = state->belief.rounds,
        .mode = tuner_mode_name(tuning->mode),
        .status = tuner_status_name(decision->status),
        .basis = decision->basis,
        .reason = text_string(reason),
        .observed = decision->observed,
        .target = decision->target,
        .estimate = decision->estimate.mean,
        .low = decision->estimate.low,
        .high = decision->estimate.high,
        .ran = json_keep(&arena, levers_values(&tuning->path, &decision->ran)),
        .chosen = json_keep(&arena, levers_values(&tuning->path, &decision->chosen)),
        .population = write_row(population, &state->newcomers),
        .member = write_row(belief, &state->member),
        .changed = decision->changed,
        .player = tuning->goal.scope == GOAL_PER_PLAYER ? round->player : NULL,
    };
    bool ok = population->failed || belief->failed
                  ? error_no_memory(error)
                  : store_add_decision(store, memory_key(key), &row, error);
    arena_free(&arena);
    return ok;
}

typedef struct {
    Arena *arena;
    Placements *list;
} Placing;

static void add_placement(void *context, const Learned *row) {
    Placing *placing = context;
    Arena *arena = placing->arena;
    Standing standing;
    if (!read_standing(row, &standing) || !standing.chosen) return;
    const char *member = row->member ? arena_strdup(arena, row->member) : NULL;
    LIST_PUSH(arena, placing->list,
              (Placement){arena_strdup(arena, row->difficulty), member, standing.place});
}

bool memory_placements(Store *store, Arena *arena, const MemberKey *key, int64_t limit,
                       Placements *out, Error *error) {
    return store_each_place(store, memory_key(key), limit, add_placement, &(Placing){arena, out},
                            error);
}

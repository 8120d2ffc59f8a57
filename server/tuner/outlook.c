#include "server/tuner/outlook.h"

#include <string.h>

#include "server/tuner/cohorts.h"

static const cJSON *designers_values(Arena *arena, const Balance *balance, const Layer *layer,
                                     const LeverPath *path) {
    cJSON *values = json_keep(arena, cJSON_CreateObject());
    for (size_t i = 0; i < path->count; i++) {
        const Knob *knob = balance_knob(balance, path->levers[i].param->name, NULL);
        if (!path->levers[i].taken)
            json_put(values, knob->param.name,
                     param_to_json(&knob->param, balance_value(balance, layer, knob->first)));
    }
    return values;
}

bool outlook_open(Store *store, Arena *arena, const Goals *goals, MemberKey key, Outlook *out,
                  Error *error) {
    const Balance *balance = goals->balance;
    const Layer *layer = balance_layer(balance, key.difficulty, error);
    if (!layer) return false;
    const Tuning *tuning = key.tuning;
    key.difficulty = layer->difficulty;
    key.member = NULL;
    *out = (Outlook){store, arena, key,
                     .start = {tuning, goal_target(&tuning->goal, key.difficulty),
                               .home = tuning_home(tuning, balance, layer)},
                     .designers = designers_values(arena, balance, layer, &tuning->path)};
    decision_basis(&out->start, out->start.basis);
    return memory_read(store, &key, &out->shared, error) &&
           (tuning->goal.scope != GOAL_PER_PLAYER ||
            cohorts_in_force(store, arena, balance, &out->split, error));
}

/* Lays `stronger` over those of its members that `values` has. */
static void override(cJSON *values, const cJSON *stronger) {
    const cJSON *value;
    cJSON_ArrayForEach(value, stronger) {
        if (json_get(values, value->string))
            json_put(values, value->string, cJSON_Duplicate(value, true));
    }
}

/* The caller owns the object. It leaves out what another goal moves. */
static cJSON *next_values(const Outlook *outlook, const char *member, const TunerState *state) {
    const Tuning *tuning = outlook->key.tuning;
    cJSON *values = cJSON_Duplicate(outlook->designers, true);
    if (member) override(values, json_get(cohorts_assign(&outlook->split, member), "values"));
    const Standing *standing = state->member.chosen ? &state->member : &state->newcomers;
    if (standing->chosen && tuning_sends(tuning)) {
        cJSON *chosen = levers_values(&tuning->path, &standing->place);
        override(values, chosen);
        cJSON_Delete(chosen);
    }
    return values;
}

static Decision review(const Outlook *outlook, const char *member, const TunerState *state) {
    Decision decision = outlook->start;
    /* What another goal moves is taken to be where this member last had it. */
    decision.ran = state->member.chosen ? state->member.place : decision.home;
    cJSON *next = next_values(outlook, member, state);
    levers_read(&decision.tuning->path, next, &decision.ran);
    cJSON_Delete(next);
    decision_review(&decision, &state->belief, &state->population);
    return decision;
}

static cJSON *describe(const Outlook *outlook, const cJSON *latest, const char *member,
                       const TunerState *state) {
    static const char *const verdict[] = {"status", "estimate", "low", "high"};
    const Tuning *tuning = outlook->key.tuning;
    cJSON *now = cJSON_CreateObject();
    json_put(now, "next", next_values(outlook, member, state));
    for (size_t i = 0; i < COUNT_OF(verdict); i++)
        json_put(now, verdict[i], cJSON_Duplicate(json_get(latest, verdict[i]), true));
    if (state->damaged) return now;

    Decision decision = review(outlook, member, state);
    if (tuning->mode == TUNER_SUGGEST)
        json_put(now, "suggested", levers_values(&tuning->path, &decision.chosen));
    if (!strcmp(json_get_string(latest, "basis", ""), outlook->start.basis)) return now;
    json_put(now, "status", json_string(tuner_status_name(decision.status)));
    json_put(now, "estimate", json_float(decision.estimate.mean));
    json_put(now, "low", json_float(decision.estimate.low));
    json_put(now, "high", json_float(decision.estimate.high));
    return now;
}

bool outlook_describe(const Outlook *outlook, cJSON *members, Error *error) {
    MemberKey key = outlook->key;
    cJSON *latest;
    cJSON_ArrayForEach(latest, members) {
        TunerState state;
        key.member = json_get_string(latest, "member", "");
        if (!memory_read(outlook->store, &key, &state, error)) return false;
        json_put(latest, "now", describe(outlook, latest, key.member, &state));
        cJSON_DeleteItemFromObjectCaseSensitive(latest, "basis");
    }
    return true;
}

typedef struct {
    const Outlook *outlook;
    int64_t gained[STATUS_COUNT];
    bool damaged;
} Recount;

static void recount(void *context, const Learned *row) {
    Recount *counts = context;
    TunerState state = counts->outlook->shared;
    memory_read_row(&state, row);
    counts->damaged |= state.damaged;
    if (state.damaged) return;
    counts->gained[review(counts->outlook, row->member, &state).status]++;
    for (TunerStatus each = 0; each < STATUS_COUNT; each++)
        counts->gained[each] -= !strcmp(row->status, tuner_status_name(each));
}

bool outlook_count(const Outlook *outlook, cJSON *progress, bool *damaged, Error *error) {
    Recount counts = {outlook, .damaged = outlook->shared.damaged};
    if (!store_each_member(outlook->store, memory_key(&outlook->key), outlook->start.basis, recount,
                           &counts, error))
        return false;
    for (TunerStatus each = STATUS_ON_TARGET; each < STATUS_COUNT; each++) {
        const char *name = tuner_status_name(each);
        json_put(progress, name, json_int(json_get_int(progress, name, 0) + counts.gained[each]));
    }
    *damaged |= counts.damaged;
    return true;
}

typedef struct {
    const char *member; /* NULL for the newcomers. */
    Standing standing;
} Move;

typedef struct {
    const Outlook *outlook;
    LIST(Move) list;
} Moves;

static void plan_move(Moves *moves, const char *member, const TunerState *state) {
    const Outlook *outlook = moves->outlook;
    const Tuning *tuning = outlook->key.tuning;
    const Standing *from = &state->member;
    if (state->damaged || !from->chosen || from->target == outlook->start.target) return;
    Place best = review(outlook, member, state).chosen;
    Standing to = {true, levers_step(&tuning->path, &from->place, &best, tuning->goal.step),
                   outlook->start.target};
    LIST_PUSH(outlook->arena, &moves->list,
              (Move){member ? arena_strdup(outlook->arena, member) : NULL, to});
}

static void plan_member(void *context, const Learned *row) {
    Moves *moves = context;
    TunerState state = moves->outlook->shared;
    memory_read_row(&state, row);
    plan_move(moves, row->member, &state);
}

static bool follow_target(const Outlook *outlook, Error *error) {
    Moves moves = {.outlook = outlook};
    TunerState newcomer = outlook->shared;
    newcomer.member = newcomer.newcomers;
    belief_start(&newcomer.belief, &newcomer.population);
    plan_move(&moves, NULL, &newcomer);
    MemberKey key = outlook->key;
    bool ok = store_each_member(outlook->store, memory_key(&key), NULL, plan_member, &moves, error);
    for (size_t i = 0; ok && i < moves.list.count; i++) {
        key.member = moves.list.items[i].member;
        ok = memory_move(outlook->store, &key, &moves.list.items[i].standing, error);
    }
    return ok;
}

bool outlook_follow_targets(Store *store, Arena *arena, const Goals *goals, const Tuning *tuning,
                            Error *error) {
    const Balance *balance = goals->balance;
    if (tuning->mode != TUNER_ON || !tuning_moves(tuning)) return true;
    for (Audience audience = 0; audience < AUDIENCE_COUNT; audience++) {
        for (size_t i = 1; i < balance->layers.count; i++) {
            MemberKey key = {balance->game_id, tuning, audience,
                             .difficulty = balance->layers.items[i].difficulty};
            Outlook outlook;
            if (!outlook_open(store, arena, goals, key, &outlook, error) ||
                !follow_target(&outlook, error))
                return false;
        }
    }
    return true;
}

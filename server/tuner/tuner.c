#include "server/tuner/tuner.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "server/tuner/cohorts.h"

/* Past this many levels, those that were played longest ago get a newcomer's values. */
enum { MAX_LABEL_LAYERS = 1000 };

/* The goal's subject in a round, or NaN if the round does not say. */
static double subject_in(const Goal *goal, const RoundResult *round) {
    if (goal->kind == GOAL_WIN_RATE) return round->won;
    if (goal->kind == GOAL_SECONDS) return round->seconds;
    const cJSON *metric = json_get(round->metrics, goal->subject);
    if (cJSON_IsBool(metric)) return cJSON_IsTrue(metric);
    return json_get_float(round->metrics, goal->subject, NAN);
}

/* A `live` parameter may change in a round, and then each value counts for as long as it held. */
static bool place_in(const LeverPath *path, const RoundResult *round, Place *out) {
    Place now = {0};
    if (levers_read(path, round->params, &now) < path->count) return false;
    *out = now;
    double length = fmax((double)round->end_time - (double)round->begin_time, 1), left = 1;
    for (size_t i = 0; i < round->changes.count; i++) {
        const ValuesChange *change = &round->changes.items[i];
        Place before = now;
        levers_read(path, change->params, &now);
        left = fmin(fmax(((double)round->end_time - (double)change->time) / length, 0), left);
        for (size_t j = 0; j < path->count; j++)
            out->shares[j] += left * (now.shares[j] - before.shares[j]);
    }
    return true;
}

static const char *member_in(const Goal *goal, const RoundResult *round) {
    if (goal->scope == GOAL_PER_PLAYER) return round->player;
    return goal->scope == GOAL_PER_LABEL && round->label ? round->label : "";
}

static bool decide(Store *store, const Balance *balance, const Tuning *tuning, const Layer *layer,
                   const RoundResult *round, char *notice, Error *error) {
    const Goal *goal = &tuning->goal;
    Decision decision = {.tuning = tuning,
                         .target = goal_target(goal, layer->difficulty),
                         .home = tuning_home(tuning, balance, layer),
                         .observed = subject_in(goal, round),
                         .margin = round->margin};
    if (!tuning->path.count || !isfinite(decision.observed) ||
        !place_in(&tuning->path, round, &decision.ran))
        return true;

    MemberKey key = {balance->game_id, tuning, round->audience, layer->difficulty,
                     member_in(goal, round)};
    TunerState state;
    if (!memory_read(store, &key, &state, error)) return false;
    /* The round is kept, and so are the bytes, which a backup or a newer version may mend. */
    if (state.damaged) {
        snprintf(notice, TUNER_NOTICE_SIZE, "the goal '%s' cannot learn: " TUNER_DAMAGE,
                 goal->name);
        return store_outdate_member(store, memory_key(&key), error);
    }
    if (!state.population.rounds)
        population_start(&state.population, goal->kind == GOAL_WIN_RATE,
                         goal->scope == GOAL_PER_PLAYER,
                         levers_position(&tuning->path, &decision.home), decision.target);
    if (!state.belief.rounds) belief_start(&state.belief, &state.population);
    decision_make(&decision, &state);
    if (decision.status == STATUS_UNREACHABLE && tuning_moves(tuning))
        snprintf(notice, TUNER_NOTICE_SIZE,
                 "the goal '%s' cannot be reached on %.80s%s; the dashboard's Goals view says why",
                 goal->name, layer->difficulty, goal->scope ? " in at least one case" : "");
    return memory_add_decision(store, &key, round, &decision, &state, error);
}

bool tuner_decide(Store *store, const Balance *balance, int64_t round_id,
                  char notice[TUNER_NOTICE_SIZE], Error *error) {
    Arena arena = {0};
    Goals goals;
    RoundResult round = {0};
    bool ok = goals_load(store, &arena, balance, &goals, error) &&
              (!goals.list.count || store_round_result(store, &arena, round_id, &round, error));
    const Layer *layer = round.id ? balance_layer(balance, round.difficulty, NULL) : NULL;
    for (size_t i = 0; ok && layer && i < goals.list.count; i++)
        ok = decide(store, balance, &goals.list.items[i], layer, &round, notice, error);
    arena_free(&arena);
    return ok;
}

bool tuner_placements(Store *store, Arena *arena, MemberKey key, const char *player,
                      Placements *out, Error *error) {
    *out = (Placements){0};
    key.member = key.tuning->goal.scope == GOAL_PER_PLAYER ? player : NULL;
    return !tuning_sends(key.tuning) ||
           memory_placements(store, arena, &key, MAX_LABEL_LAYERS, out, error);
}

bool tuner_placement_holds(const Placement *placement, const Goal *goal, const char *difficulty,
                           const char *label) {
    bool other_level = goal->scope == GOAL_PER_LABEL && placement->member &&
                       (!label || strcmp(placement->member, label) != 0);
    return !other_level && text_equal_folded(placement->difficulty, difficulty);
}

static bool add_goal_layers(Store *store, Arena *arena, MemberKey key, const char *player,
                            cJSON *layers, Error *error) {
    const Tuning *tuning = key.tuning;
    GoalScope scope = tuning->goal.scope;
    Placements placements;
    if (!tuner_placements(store, arena, key, player, &placements, error)) return false;
    for (size_t i = 0; i < placements.count; i++) {
        const Placement *placement = &placements.items[i];
        cJSON *layer = cJSON_CreateObject();
        json_put(layer, "source", json_string("tuner"));
        json_put(layer, "difficulty", json_string(placement->difficulty));
        if (scope == GOAL_PER_LABEL && placement->member)
            json_put(layer, "label", json_string(placement->member));
        if (scope != GOAL_PER_PLAYER) json_put(layer, "everyone", cJSON_CreateTrue());
        json_put(layer, "values", levers_values(&tuning->path, &placement->place));
        if (!json_push(layers, layer)) return error_no_memory(error);
    }
    return true;
}

bool tuner_add_layers(Store *store, const Balance *balance, const Session *session,
                      const char *player, cJSON *message, Error *error) {
    if (session->audience == AUDIENCE_TRIALS) return true;
    Arena arena = {0};
    Goals goals = {0};
    bool ok = cohorts_add_layer(store, &arena, balance, player, message, error) &&
              (session->no_tuner || goals_load(store, &arena, balance, &goals, error));
    for (size_t i = 0; ok && i < goals.list.count; i++)
        ok = add_goal_layers(
            store, &arena,
            (MemberKey){balance->game_id, &goals.list.items[i], .audience = session->audience},
            player, json_get(message, "layers"), error);
    arena_free(&arena);
    return ok;
}

static bool is_changed(const cJSON *changes, const char *param) {
    const cJSON *change;
    cJSON_ArrayForEach(change, changes) {
        if (!strcmp(json_get_string(change, "key", ""), param)) return true;
    }
    return false;
}

bool tuner_warn(Store *store, const Balance *balance, const cJSON *changes, cJSON *warnings,
                Error *error) {
    Arena arena = {0};
    Goals goals;
    bool ok = cohorts_warn(store, &arena, balance, changes, warnings, error) &&
              goals_load(store, &arena, balance, &goals, error);
    for (size_t i = 0; ok && i < goals.list.count; i++) {
        const Tuning *tuning = &goals.list.items[i];
        for (size_t j = 0; j < tuning->path.count; j++) {
            const Lever *lever = &tuning->path.levers[j];
            if (tuning_sets(tuning, lever) && is_changed(changes, lever->param->name))
                json_push(warnings,
                          json_string(tuning_warning(&arena, tuning, lever, "this edit")));
        }
    }
    arena_free(&arena);
    return ok;
}

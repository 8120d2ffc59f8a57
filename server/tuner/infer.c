#include "server/tuner/infer.h"

#include <math.h>
#include <string.h>

#include "server/tuner/cohorts.h"
#include "server/tuner/tuner.h"

/* Whether the round has each of the cohort's single values. Tables are taken on trust. */
static bool ran_with(const RoundBegin *round, const cJSON *cohort) {
    const cJSON *value;
    cJSON_ArrayForEach(value, json_get(cohort, "values")) {
        const cJSON *ran = json_get(round->params, value->string);
        double a, b;
        if (!ran || cJSON_IsArray(ran)) continue;
        if (json_as_float(value, &a) && json_as_float(ran, &b) ? a != b
                                                               : !cJSON_Compare(value, ran, true))
            return false;
    }
    return true;
}

/* Of the splits that put this player in a cohort of this name, the newest that fits best. */
bool infer_split(Store *store, Arena *arena, const Session *session, RoundBegin *round,
                 Error *error) {
    Splits splits;
    if (!store_latest_splits(store, arena, session->game_id, &splits, error)) return false;
    int best = -1;
    for (size_t i = 0; i < splits.count; i++) {
        const Split *split = &splits.items[i];
        const cJSON *cohort = cohorts_assign(split, round->player);
        if (strcmp(json_get_string(cohort, "name", ""), round->cohort) != 0) continue;
        int fit = 2 * ran_with(round, cohort) + (split->created <= session->started + round->time);
        if (fit <= best) continue;
        best = fit;
        round->split = split->created;
    }
    return true;
}

static bool has_chosen(const Placements *placements, const Goal *goal, const RoundBegin *round) {
    const char *label = round->label ? round->label : "";
    for (size_t i = 0; i < placements->count; i++)
        if (tuner_placement_holds(&placements->items[i], goal, round->difficulty, label))
            return true;
    return false;
}

/* A value is the tuner's if it has chosen one for this round, and this is not the designer's. */
bool infer_tuned(Store *store, Arena *arena, const Balance *balance, const Session *session,
                 RoundBegin *round, Error *error) {
    const Layer *layer = balance_layer(balance, round->difficulty, NULL);
    Goals goals;
    if (!layer || session->no_tuner) return true;
    if (!goals_load(store, arena, balance, &goals, error)) return false;
    cJSON *names = json_keep(arena, cJSON_CreateArray());
    round->tuned = names;
    for (size_t i = 0; i < goals.list.count; i++) {
        const Tuning *tuning = &goals.list.items[i];
        Placements placements;
        MemberKey key = {balance->game_id, tuning, .audience = session->audience};
        if (!tuner_placements(store, arena, key, round->player, &placements, error)) return false;
        if (!has_chosen(&placements, &tuning->goal, round)) continue;
        Place home = tuning_home(tuning, balance, layer), ran = home;
        levers_read(&tuning->path, round->params, &ran);
        for (size_t j = 0; j < tuning->path.count; j++)
            if (tuning->path.levers[j].free && fabs(ran.shares[j] - home.shares[j]) > 1e-9)
                json_push(names, json_string(tuning->path.levers[j].param->name));
    }
    return true;
}

/* What a pattern's instances did, and where they are now, from the hits of its transitions. */
#include "server/routes/views/views.h"

#include <string.h>

#include "base/hash.h"

/* The values of such a hit. A start is from the state "", and an end is to it. */
enum { INSTANCE, FROM, TO, SECONDS, VALUE_COUNT };
/* More than one pattern can have, since states may have been renamed over time. */
enum { MOST_STATES = 128 };

typedef struct {
    Arena *arena;
    NameSet states;
    int64_t moves[MOST_STATES][MOST_STATES], left[MOST_STATES], now[MOST_STATES];
    double seconds[MOST_STATES];
} Census;

static size_t state_number(Census *census, const char *name) {
    if (census->states.all.count == MOST_STATES && !names_have(&census->states, name)) return 0;
    return names_number(census->arena, &census->states, name);
}

static void count_move(void *context, const Hit *hit) {
    Census *census = context;
    size_t from = state_number(census, hit->values[FROM].s);
    census->moves[from][state_number(census, hit->values[TO].s)]++;
    census->left[from]++;
    census->seconds[from] += hit->values[SECONDS].f;
}

static void follow_move(void *context, const Hit *hit) {
    Census *census = context;
    census->now[state_number(census, hit->values[FROM].s)]--;
    census->now[state_number(census, hit->values[TO].s)]++;
}

static bool is_transitions(const Site *site) {
    static const uint8_t types[VALUE_COUNT] = {VALUE_INT, VALUE_STRING, VALUE_STRING, VALUE_FLOAT};
    return !strcmp(site->phase, "report") && site->layout.count == VALUE_COUNT &&
           !memcmp(site->layout.types, types, sizeof types);
}

/* Leaves `*key` NULL when the pattern has never reported. */
static bool find_site(const Request *request, int64_t game_id, const char **key, Site *site,
                      Error *error) {
    const char *name = query_needs(request, "pattern", error);
    if (!name) return false;
    const cJSON *aspects = request_keep(request, cJSON_CreateStringArray(&name, 1)), *one;
    const cJSON *keys =
        request_keep(request, store_keys_of_aspects(request->store, game_id, aspects, error));
    cJSON_ArrayForEach(one, keys) {
        uint64_t number;
        if (!hash_parse(one->valuestring, &number)) continue;
        if (!store_site(request->store, request->arena, game_id, number, site, error)) return false;
        if (is_transitions(site)) return *key = one->valuestring, true;
    }
    return keys != NULL;
}

/* The counts are true only if every transition of every connected session was stored and read. */
static bool count_now(const Request *request, const RoundFilter *filter, const char *key,
                      Sampler sampler, bool *known, Error *error) {
    Store *store = request->store;
    const cJSON *live =
        request_keep(request, store_live_players(store, filter->game_id, filter->player, error));
    if (!live || !store_site_is_whole(store, filter, key, known, error)) return false;
    const cJSON *players = json_get(live, "players"), *player;
    *known &= json_get_int(live, "playing", 0) == cJSON_GetArraySize(players);
    Ids all = {0}, own;
    cJSON_ArrayForEach(player, players) {
        if (strcmp(json_get_string(player, "audience", ""), filter->audience) != 0) continue;
        int64_t session;
        const char *name = json_get_string(player, "session", "");
        if (!store_find_session(store, filter->game_id, name, &session, error) ||
            !store_blocks_of_session(store, request->arena, session, -1, key, &own, error))
            return false;
        for (size_t i = 0; i < own.count; i++) LIST_PUSH(request->arena, &all, own.items[i]);
        *known &= json_get_int(player, "dropped", 0) == 0;
    }
    sampler.visit = follow_move;
    if (!sampler_read(request, &sampler, all, error)) return false;
    *known &= sampler.coverage == 1;
    const Census *census = sampler.context;
    for (size_t i = 1; i < census->states.all.count; i++) *known &= census->now[i] >= 0;
    return true;
}

static cJSON *census_json(const Census *census, bool knows_now) {
    const Strings *names = &census->states.all;
    cJSON *answer = cJSON_CreateObject(), *states = cJSON_AddArrayToObject(answer, "states");
    cJSON *moves = cJSON_AddArrayToObject(answer, "transitions");
    for (size_t from = 1; from < names->count; from++) {
        json_push(states,
                  JSON_OBJECT({"name", json_string(names->items[from])},
                              {"now", knows_now ? json_int(census->now[from]) : cJSON_CreateNull()},
                              {"stays", json_int(census->left[from])},
                              {"seconds", json_float(census->seconds[from])}));
        for (size_t to = 1; to < names->count; to++) {
            if (!census->moves[from][to]) continue;
            json_push(moves, JSON_OBJECT({"from", json_string(names->items[from])},
                                         {"to", json_string(names->items[to])},
                                         {"count", json_int(census->moves[from][to])}));
        }
    }
    json_put(answer, "started", json_int(census->left[0]));
    return answer;
}

cJSON *view_pattern(Request *request, Error *error) {
    RoundFilter filter;
    const char *key = NULL;
    Site site = {0};
    if (!query_round_filter(request, &filter, error) ||
        !find_site(request, filter.game_id, &key, &site, error))
        return NULL;

    Census *census = ARENA_NEW(request->arena, Census);
    census->arena = request->arena;
    state_number(census, "");
    Sampler sampler = {site.layout.key, count_move, census, .enough = SIZE_MAX, .coverage = 1};
    Ids blocks;
    bool knows_now = true;
    if (key &&
        !(count_now(request, &filter, key, sampler, &knows_now, error) &&
          store_blocks_of_rounds(request->store, request->arena, &filter, key, &blocks, error) &&
          sampler_read(request, &sampler, blocks, error)))
        return NULL;
    cJSON *notices = key ? query_notices(request, &filter, key, error) : cJSON_CreateArray();
    if (!notices) return NULL;
    cJSON *answer = census_json(census, knows_now);
    json_put(answer, "notices", notices);
    json_put(answer, "coverage", json_float(sampler.coverage));
    return answer;
}

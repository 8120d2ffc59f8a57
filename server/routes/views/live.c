/* What is happening now: who is playing, what arrived each second, and the latest events. */
#include "server/routes/views/views.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/stats/estimate.h"

enum { SECONDS_KEPT = 300, MOST_BLOCKS = 50000, MOST_CHARTS = 4, BUSIEST = 8, READING_MS = 150 };

typedef struct {
    uint64_t key;
    int64_t hits;
} SiteHits;

/* A value that is charted, over the second being read. */
typedef struct {
    const char *name; /* KEY.NAME */
    uint64_t key;
    int position;
    Tally tally;
    double min, max;
} Chart;

typedef struct {
    Arena *arena;
    NameSet keys; /* The sites that pass the filter. */
    bool filtered;
    Chart charts[MOST_CHARTS];
    size_t chart_count;
    int64_t second;
    LIST(SiteHits) sites; /* An entry for each site of each block in that second. */
    LIST(cJSON *) closed; /* The seconds that have been read, newest first. */
} Traffic;

static cJSON *aspects_in_category(const cJSON *parts, const char *category) {
    cJSON *names = cJSON_CreateArray();
    const cJSON *part, *aspect, *own;
    cJSON_ArrayForEach(part, parts) {
        cJSON_ArrayForEach(aspect, json_get(part, "aspects")) {
            cJSON_ArrayForEach(own, json_get(aspect, "categories")) {
                if (cJSON_IsString(own) && strcmp(own->valuestring, category) == 0)
                    json_push(names, json_string(json_get_string(aspect, "name", "")));
            }
        }
    }
    return names;
}

/* The keys of the sites that `site` or `category` lets pass, or NULL when all do. */
static bool find_keys(const Request *request, int64_t game_id, const cJSON **out, Error *error) {
    const char *site = request_text(request, "site", NULL);
    const char *category = request_text(request, "category", NULL);
    *out = site ? request_keep(request, cJSON_CreateStringArray(&site, 1)) : NULL;
    if (site || !category) return true;

    Balance balance;
    if (!balance_load(request->store, request->arena, game_id, 0, REVISION_LATEST, &balance, error))
        return false;
    cJSON *aspects = request_keep(request, aspects_in_category(balance.parts, category));
    *out = request_keep(request, store_keys_of_aspects(request->store, game_id, aspects, error));
    return *out != NULL;
}

/* A value that its site does not have is left out, since an address may outlive a build. */
static void find_charts(const Request *request, int64_t game_id, Traffic *traffic) {
    char *rest = arena_strdup(request->arena, request_text(request, "values", ""));
    for (char *name; traffic->chart_count < MOST_CHARTS && (name = strsep(&rest, ","));) {
        Chart chart = {.name = name};
        Site site;
        size_t length = strcspn(name, ".");
        if (name[length] && hash_parse(arena_copy(request->arena, name, length), &chart.key) &&
            store_site(request->store, request->arena, game_id, chart.key, &site, NULL) &&
            query_site_value(&site, name + length + 1, &chart.position, NULL))
            traffic->charts[traffic->chart_count++] = chart;
    }
}

static void chart_hits(Traffic *traffic, BlockReader *reader, size_t index, uint64_t key) {
    bool wanted = false;
    for (size_t i = 0; i < traffic->chart_count; i++) wanted |= traffic->charts[i].key == key;
    for (Hit hit; wanted && block_next_of(reader, index, &hit);) {
        for (Chart *chart = traffic->charts; chart < traffic->charts + traffic->chart_count;
             chart++) {
            int at = chart->position;
            if (chart->key != key || hit.absent >> at & 1) continue;
            double value = value_as_double(hit.layout->types[at], hit.values[at]);
            if (!isfinite(value)) continue;
            if (chart->tally.n == 0 || value < chart->min) chart->min = value;
            if (chart->tally.n == 0 || value > chart->max) chart->max = value;
            tally_add(&chart->tally, value);
        }
    }
}

static void count_block(Traffic *traffic, BlockReader *reader) {
    for (size_t i = 0; i < block_layout_count(reader); i++) {
        uint32_t hits;
        uint64_t key = block_layout(reader, i, &hits)->key;
        char text[HASH_TEXT_SIZE];
        if (!traffic->filtered || names_have(&traffic->keys, hash_format(key, text)))
            LIST_PUSH(traffic->arena, &traffic->sites, (SiteHits){key, hits});
        chart_hits(traffic, reader, i, key);
    }
}

static int by_key(const void *a, const void *b) {
    uint64_t first = ((const SiteHits *)a)->key, second = ((const SiteHits *)b)->key;
    return (first > second) - (first < second);
}

static int by_hits(const void *a, const void *b) {
    int64_t first = ((const SiteHits *)a)->hits, second = ((const SiteHits *)b)->hits;
    return first == second ? by_key(a, b) : first < second ? 1 : -1;
}

static void put_sites(cJSON *json, SiteHits *sites, size_t count) {
    size_t distinct = 0;
    int64_t total = 0;
    if (count) qsort(sites, count, sizeof *sites, by_key);
    for (size_t i = 0; i < count; i++) {
        total += sites[i].hits;
        if (distinct && sites[distinct - 1].key == sites[i].key)
            sites[distinct - 1].hits += sites[i].hits;
        else
            sites[distinct++] = sites[i];
    }
    if (count) qsort(sites, distinct, sizeof *sites, by_hits);
    cJSON *busiest = cJSON_CreateObject();
    char key[HASH_TEXT_SIZE];
    for (size_t i = 0; i < distinct && i < BUSIEST; i++)
        json_put(busiest, hash_format(sites[i].key, key), json_int(sites[i].hits));
    json_put(json, "sites", busiest);
    json_put(json, "hits", json_int(total));
}

/* Sums up the second that was being read, and empties it. */
static void close_second(Traffic *traffic) {
    cJSON *json = cJSON_CreateObject(), *values = cJSON_CreateObject();
    json_put(json, "second", json_int(traffic->second));
    put_sites(json, traffic->sites.items, traffic->sites.count);
    traffic->sites.count = 0;
    for (Chart *chart = traffic->charts; chart < traffic->charts + traffic->chart_count; chart++) {
        if (chart->tally.n == 0) continue;
        json_put(values, chart->name,
                 JSON_OBJECT({"mean", json_float(chart->tally.mean)},
                             {"min", json_float(chart->min)}, {"max", json_float(chart->max)}));
        chart->tally = (Tally){0};
    }
    json_put(json, "values", values);
    LIST_PUSH(traffic->arena, &traffic->closed, json);
}

/* Reads back from the newest block, and stops at the end of a second when time is up. */
static bool read_seconds(const Request *request, Traffic *traffic, const Ids *blocks,
                         Error *error) {
    BlockReader *reader = request_block_reader(request);
    int64_t deadline = store_now() + READING_MS;
    for (size_t i = 0; i < blocks->count; i++) {
        BlockInfo info;
        if (!store_open_block(request->store, blocks->items[i], reader, &info, error)) return false;
        if (i > 0 && info.received / 1000 < traffic->second) {
            close_second(traffic);
            if (traffic->closed.count >= 2 && store_now() > deadline) return true;
        }
        if (i == 0 || info.received / 1000 < traffic->second)
            traffic->second = info.received / 1000;
        count_block(traffic, reader);
    }
    if (blocks->count > 0 && blocks->count < MOST_BLOCKS) close_second(traffic);
    return true;
}

cJSON *view_live(Request *request, Error *error) {
    const char *player = request_text(request, "player", NULL);
    int64_t now = store_now(), since = 0, oldest = now / 1000 - SECONDS_KEPT;
    const cJSON *keys, *key;
    Game game;
    Ids blocks;
    if (!request_game(request, &game, error) || !find_keys(request, game.id, &keys, error) ||
        !request_int(request, "since", 0, INT64_MAX / 1000, &since, error) ||
        !store_blocks_since(request->store, request->arena, game.id, player,
                            1000 * (since > oldest ? since : oldest), MOST_BLOCKS, &blocks, error))
        return NULL;

    Traffic traffic = {request->arena, .filtered = keys != NULL};
    cJSON_ArrayForEach(key, keys) {
        names_number(request->arena, &traffic.keys, key->valuestring);
    }
    find_charts(request, game.id, &traffic);
    bool ok = read_seconds(request, &traffic, &blocks, error);
    cJSON *seconds = cJSON_CreateArray();
    for (size_t i = traffic.closed.count; i > 0; i--)
        json_push(seconds, traffic.closed.items[i - 1]);
    cJSON *stopped = ok ? store_stopped_short(request->store, game.id, player, error) : NULL;
    cJSON *answer = stopped ? store_live_players(request->store, game.id, player, error) : NULL;
    json_put(answer, "stopped", stopped);
    json_put(answer, "now", json_int(now));
    json_put(answer, "seconds", seconds);
    return answer;
}

cJSON *view_events(Request *request, Error *error) {
    Game game;
    EventFilter filter = {.player = request_text(request, "player", NULL)};
    if (!request_game(request, &game, error) || !find_keys(request, game.id, &filter.keys, error))
        return NULL;
    filter.game_id = game.id;
    return api_wrap("rows", store_events(request->store, &filter, error));
}

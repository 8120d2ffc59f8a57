/* The arguments that several views take. */
#include "server/views/views.h"

#include <string.h>

#include "base/hash.h"

const char *query_needs(const Request *request, const char *name, Error *error) {
    const char *value = request_text(request, name, NULL);
    if (!value) error_set(error, ERROR_INVALID, "the query needs '%s'", name);
    return value;
}

bool query_paging(const Request *request, Paging *out, Error *error) {
    const char *sort = request_text(request, "sort", NULL);
    bool falling = sort && sort[0] == '-';
    *out = (Paging){.limit = 50, .sort = falling ? sort + 1 : sort, .falling = falling};
    return request_int(request, "offset", 0, INT32_MAX, &out->offset, error) &&
           request_int(request, "limit", 1, 200, &out->limit, error);
}

bool query_round_filter(const Request *request, RoundFilter *out, Error *error) {
    Game game;
    if (!request_game(request, &game, error)) return false;
    *out = (RoundFilter){.game_id = game.id,
                         .revision = REVISION_ANY,
                         .player = request_text(request, "player", NULL),
                         .label = request_text(request, "label", NULL),
                         .difficulty = request_text(request, "difficulty", NULL)};
    return request_int(request, "revision", 0, INT64_MAX, &out->revision, error) &&
           request_build(request, &game, &out->build_id, error);
}

bool query_site(const Request *request, int64_t game_id, const char *name, Site *out,
                Error *error) {
    const char *text = query_needs(request, name, error);
    uint64_t key;
    if (!text) return false;
    if (!hash_parse(text, &key))
        return error_set(error, ERROR_INVALID, "'%.80s' is not a site's key", text);
    return store_site(request->store, request->arena, game_id, key, out, error);
}

bool query_site_value(const Site *site, const char *name, int *out, Error *error) {
    for (*out = 0; *out < site->layout.count; ++*out)
        if (strcmp(site->names[*out], name) == 0 && site->layout.types[*out] != VALUE_STRING)
            return true;
    return error_set(error, ERROR_INVALID, "%s reports no number named '%.80s'", site->pointcut,
                     name);
}

const double *query_outcome(const Request *request, int64_t game_id, const RoundSet *set,
                            const char *outcome, Error *error) {
    static const char metric[] = "metric.";
    if (strncmp(outcome, metric, strlen(metric)) == 0)
        return store_metric(request->store, request->arena, game_id, set, outcome + strlen(metric),
                            error);
    bool won = strcmp(outcome, "win_rate") == 0;
    if (!won && strcmp(outcome, "seconds") != 0) {
        error_set(error, ERROR_INVALID, "'%.80s' is not win_rate, seconds or metric.NAME", outcome);
        return NULL;
    }
    double *values = arena_alloc(request->arena, set->rows.count, sizeof *values);
    for (size_t i = 0; i < set->rows.count; i++)
        values[i] = won ? set->rows.items[i].won : set->rows.items[i].seconds;
    return values;
}

static void release_reader(void *reader) { block_reader_free(reader); }

BlockReader *request_block_reader(const Request *request) {
    return arena_defer(request->arena, release_reader, block_reader_new());
}

cJSON *request_keep(const Request *request, cJSON *json) {
    return arena_defer(request->arena, json_release, json);
}

/* The arguments that several views take. */
#include "server/routes/views/views.h"

#include <string.h>

#include "base/hash.h"
#include "server/api/audience.h"
#include "server/query/notices.h"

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
    Audience audience;
    if (!request_game(request, &game, error) ||
        !request_audience(request, game.id, &audience, error))
        return false;
    *out = (RoundFilter){.game_id = game.id,
                         .audience = audience_name(audience),
                         .revision = REVISION_ANY,
                         .player = request_text(request, "player", NULL),
                         .label = request_text(request, "label", NULL),
                         .difficulty = request_text(request, "difficulty", NULL)};
    return request_int(request, "revision", 0, INT64_MAX, &out->revision, error) &&
           request_build(request, &game, &out->build_id, error);
}

bool query_rounds(const Request *request, RoundFilter *filter, Rounds *out, Error *error) {
    return query_round_filter(request, filter, error) &&
           rounds_load(request->store, request->arena, filter, out, error);
}

cJSON *query_notices(const Request *request, const RoundFilter *filter, const char *key,
                     Error *error) {
    Scope scope = {filter->game_id, filter->build_id, .player = filter->player,
                   .revision = filter->revision == REVISION_ANY ? NULL : &filter->revision,
                   .audience = filter->audience};
    return notices_of_scope(request, &scope, key, error);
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

static void release_reader(void *reader) { block_reader_free(reader); }

BlockReader *request_block_reader(const Request *request) {
    return arena_defer(request->arena, release_reader, block_reader_new());
}

cJSON *request_keep(const Request *request, cJSON *json) {
    return arena_defer(request->arena, json_release, json);
}

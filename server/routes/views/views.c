/* What the views share, and their table of routes. */
#include "server/routes/views/views.h"

#include <string.h>

#include "base/hash.h"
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

/* A step that visits all `count` places, and spreads any first few evenly: near the golden ratio
 * of the count, and sharing no factor with it. */
static size_t spreading_step(size_t count) {
    for (size_t step = (size_t)((double)count * 0.618) + 1;; step++) {
        size_t a = count, b = step;
        while (b) {
            size_t rest = a % b;
            a = b;
            b = rest;
        }
        if (a == 1) return step;
    }
}

static void read_block(Sampler *sampler, BlockReader *reader) {
    for (size_t i = 0; i < block_layout_count(reader); i++) {
        if (block_layout(reader, i, NULL)->key != sampler->key) continue;
        for (Hit hit; block_next_of(reader, i, &hit); sampler->count++)
            sampler->visit(sampler->context, &hit);
    }
}

bool sampler_read(const Request *request, Sampler *sampler, Ids blocks, Error *error) {
    BlockReader *reader = request_block_reader(request);
    int64_t deadline = store_now() + VIEW_READING_MS;
    size_t step = spreading_step(blocks.count), read = 0;
    while (read < blocks.count && sampler->count < sampler->enough &&
           (read == 0 || store_now() < deadline)) {
        BlockInfo info;
        int64_t block = blocks.items[read++ * step % blocks.count];
        if (!store_open_block(request->store, block, reader, &info, error)) return false;
        read_block(sampler, reader);
    }
    sampler->coverage = read < blocks.count ? (double)read / (double)blocks.count : 1;
    return true;
}

#define VIEW(name)                                                                                 \
    { "GET", "/api/views/" #name, ROLE_VIEW, .answer = view_##name }

const Route view_routes[] = {
    VIEW(facets),
    VIEW(live),
    VIEW(events),
    VIEW(attention),
    VIEW(groups),
    VIEW(timeline),
    VIEW(compare),
    VIEW(response),
    VIEW(departures),
    VIEW(sessions),
    VIEW(session),
    VIEW(rounds),
    VIEW(round),
    VIEW(hits),
    VIEW(histogram),
    VIEW(heatmap),
    VIEW(pattern),
    VIEW(pointcuts),
    VIEW(sites),
    VIEW(site),
    {"POST", "/api/views/table", ROLE_EDIT, .answer = view_read_table},
    {"GET", "/api/views/table.csv", ROLE_VIEW, .stream = view_write_table},
    {0},
};

/* Sessions, down through their rounds to single hits. */
#include "server/routes/views/views.h"

#include <inttypes.h>

#include "base/hash.h"
#include "server/query/notices.h"

/* A cursor is a block's id and the place of a hit in it, as one number. */
#define CURSOR(block, hit) ((block)*BLOCK_MAX_HITS + (hit))

static bool find_session(const Request *request, Game *game, int64_t *out, Error *error) {
    const char *uid = query_needs(request, "session", error);
    return uid && request_game(request, game, error) &&
           store_find_session(request->store, game->id, uid, out, error);
}

cJSON *view_sessions(Request *request, Error *error) {
    RoundFilter filter;
    Paging paging;
    if (!query_round_filter(request, &filter, error) || !query_paging(request, &paging, error))
        return NULL;
    return store_session_page(request->store, &filter, request_text(request, "status", NULL),
                              paging, error);
}

cJSON *view_session(Request *request, Error *error) {
    Game game;
    EventFilter filter = {.only_trouble = true};
    if (!find_session(request, &game, &filter.session_id, error)) return NULL;
    filter.game_id = game.id;
    Scope scope = {game.id, .session = request_text(request, "session", NULL)};
    cJSON *notices = notices_of_scope(request, &scope, NULL, error);
    cJSON *events = notices ? store_events(request->store, &filter, error) : NULL;
    cJSON *detail = events ? store_session_detail(request->store, filter.session_id, error) : NULL;
    json_put(detail, "events", events);
    json_put(detail, "notices", notices);
    return detail;
}

cJSON *view_rounds(Request *request, Error *error) {
    Game game;
    int64_t session, around = 0;
    Paging paging;
    if (!find_session(request, &game, &session, error) || !query_paging(request, &paging, error) ||
        !request_int(request, "around", 0, INT64_MAX, &around, error))
        return NULL;
    return store_round_page(request->store, session, around, paging, error);
}

cJSON *view_round(Request *request, Error *error) {
    Game game;
    int64_t session, number = 0;
    if (!find_session(request, &game, &session, error) || !query_needs(request, "round", error) ||
        !request_int(request, "round", 1, INT64_MAX, &number, error))
        return NULL;
    return store_round_detail(request->store, session, number, error);
}

typedef struct {
    const Request *request;
    Game game;
    Site site;     /* That of the last hit shown. */
    bool one_site; /* Whether only its hits are wanted. */
    int64_t cursor, room;
    cJSON *rows;
} HitPage;

static cJSON *hit_json(const Site *site, const Hit *hit, uint32_t thread, int64_t round) {
    char key[HASH_TEXT_SIZE];
    cJSON *values = cJSON_CreateObject();
    for (int i = 0; i < hit->layout->count && i < site->layout.count; i++)
        if (!(hit->absent >> i & 1))
            json_put(values, site->names[i], value_to_json(hit->layout->types[i], hit->values[i]));
    return JSON_OBJECT(
        {"time", json_uint(hit->time)}, {"round", round ? json_int(round) : cJSON_CreateNull()},
        {"thread", json_int(thread)}, {"key", json_string(hash_format(hit->layout->key, key))},
        {"aspect", json_string(site->aspect)}, {"function", json_string(site->function)},
        {"phase", json_string(site->phase)}, {"values", values});
}

/* Adds a block's hits from the cursor on. When the page fills, `room` goes below zero and the
 * cursor is left at the hit that did not fit. */
static bool add_hits(HitPage *page, BlockReader *reader, int64_t block, Error *error) {
    const Request *request = page->request;
    BlockInfo info;
    if (!store_open_block(request->store, block, reader, &info, error)) return false;
    Hit hit;
    for (int64_t at = CURSOR(block, 0); block_next(reader, &hit); at++) {
        bool same_site = hit.layout->key == page->site.layout.key;
        if (at < page->cursor || (page->one_site && !same_site)) continue;
        page->cursor = at;
        if (--page->room < 0) return true;
        if (!same_site && !store_site(request->store, request->arena, page->game.id,
                                      hit.layout->key, &page->site, error))
            return false;
        json_push(page->rows,
                  hit_json(&page->site, &hit, block_header(reader)->thread, info.round));
    }
    page->cursor = CURSOR(block + 1, 0);
    return true;
}

/* Finds the cursor that lies `wanted` hits before the page's, or as near as there are hits, or -1
 * when there are none. `blocks` are those up to the cursor's own. */
static bool find_previous(const HitPage *page, BlockReader *reader, Ids blocks, size_t wanted,
                          int64_t *out, Error *error) {
    const Request *request = page->request;
    LIST(int64_t) places = {0};
    *out = -1;
    while (blocks.count > 0 && wanted > 0) {
        int64_t block = blocks.items[--blocks.count];
        if (!store_open_block(request->store, block, reader, &(BlockInfo){0}, error)) return false;
        Hit hit;
        places.count = 0;
        for (int64_t at = CURSOR(block, 0); at < page->cursor && block_next(reader, &hit); at++)
            if (!page->one_site || hit.layout->key == page->site.layout.key)
                LIST_PUSH(request->arena, &places, at);
        for (; places.count > 0 && wanted > 0; wanted--) *out = places.items[--places.count];
    }
    return true;
}

static cJSON *cursor_json(Arena *arena, int64_t cursor) {
    return json_string(cursor < 0 ? NULL : arena_printf(arena, "%" PRId64, cursor));
}

cJSON *view_hits(Request *request, Error *error) {
    const char *key = request_text(request, "site", NULL);
    HitPage page = {.request = request, .one_site = key != NULL};
    int64_t session, round = -1, deadline = store_now() + VIEW_READING_MS;
    Paging paging;
    Ids blocks;
    if (!find_session(request, &page.game, &session, error) ||
        !query_paging(request, &paging, error) ||
        !request_int(request, "round", 0, INT64_MAX, &round, error) ||
        !request_int(request, "cursor", 0, INT64_MAX, &page.cursor, error) ||
        (key && !query_site(request, page.game.id, "site", &page.site, error)) ||
        !store_blocks_of_session(request->store, request->arena, session, round, key, &blocks,
                                 error))
        return NULL;

    BlockReader *reader = request_block_reader(request);
    size_t first = 0;
    while (first < blocks.count && blocks.items[first] < page.cursor / BLOCK_MAX_HITS) first++;
    Ids earlier = {.items = blocks.items, .count = first + (first < blocks.count)};
    int64_t previous = -1;
    if (page.cursor &&
        !find_previous(&page, reader, earlier, (size_t)paging.limit, &previous, error))
        return NULL;

    cJSON *answer = cJSON_CreateObject();
    json_put(answer, "rows", page.rows = cJSON_CreateArray());
    page.room = paging.limit;
    size_t read = first;
    bool ok = true;
    while (ok && read < blocks.count && page.room >= 0 && (read == first || store_now() < deadline))
        ok = add_hits(&page, reader, blocks.items[read++], error);
    bool more = page.room < 0 || read < blocks.count;
    json_put(answer, "previous", cursor_json(request->arena, previous));
    json_put(answer, "next", cursor_json(request->arena, more ? page.cursor : -1));
    return json_if(ok, answer);
}

#include "server/query/source.h"

#include <string.h>

#include "base/hash.h"
#include "base/suggest.h"
#include "server/store/views/views.h"
#include "server/values/balance.h"

static bool check_pointcut(const HitSource *source, Error *error) {
    Suggestion suggestion = {.typed = source->pointcut};
    for (size_t i = 0; i < source->sites.count; i++) {
        if (strcmp(source->sites.items[i]->pointcut, source->pointcut) == 0) return true;
        suggest_consider(&suggestion, source->sites.items[i]->pointcut);
    }
    return balance_not_found("pointcut", &suggestion, error);
}

HitSource *source_open(Store *store, Arena *arena, const Scope *scope, const char *pointcut,
                       Error *error) {
    HitSource *source = ARENA_NEW(arena, HitSource);
    *source = (HitSource){.store = store, .arena = arena, .scope = *scope, .pointcut = pointcut};
    Sites sites;
    if (!store_scan_sessions(store, arena, scope, &source->sessions, error) ||
        !store_scan_sites(store, arena, scope->game_id, &sites, error))
        return NULL;
    for (size_t i = 0; i < source->sessions.count; i++)
        names_number(arena, &source->uids, source->sessions.items[i].uid);
    /* Two games can have the same site. */
    for (size_t i = 0; i < sites.count; i++) {
        char key[HASH_TEXT_SIZE];
        hash_format(sites.items[i]->layout.key, key);
        if (names_number(arena, &source->keys, key) == source->sites.count)
            LIST_PUSH(arena, &source->sites, sites.items[i]);
    }
    return !pointcut || check_pointcut(source, error) ? source : NULL;
}

bool source_find_site(HitSource *source, uint64_t key, size_t *out) {
    char text[HASH_TEXT_SIZE];
    *out = names_number(source->arena, &source->keys, hash_format(key, text));
    return *out < source->sites.count;
}

static void release_walk(void *object) {
    HitWalk *walk = object;
    block_reader_free(walk->reader);
    arena_free(&walk->arena);
}

HitWalk *walk_new(Arena *arena, HitSource *source) {
    HitWalk *walk = arena_defer(arena, release_walk, ARENA_NEW(arena, HitWalk));
    walk->source = source;
    walk->reader = block_reader_new();
    return walk;
}

void walk_start(HitWalk *walk, const char *session, const HitFilter *filter) {
    HitSource *source = walk->source;
    walk->asked = *filter;
    if (!filter->pointcut) walk->asked.pointcut = source->pointcut;
    walk->next_session = walk->next_block = walk->blocks.count = 0;
    walk->end_session = session ? 0 : source->sessions.count;
    if (session && names_have(&source->uids, session)) {
        walk->next_session = names_number(source->arena, &source->uids, session);
        walk->end_session = walk->next_session + 1;
    }
}

bool walk_enter_session(HitWalk *walk) {
    if (walk->next_session == walk->end_session) return false;
    const HitSource *source = walk->source;
    const Scope *scope = &source->scope;
    HitFilter *filter = &walk->filter;
    walk->session = &source->sessions.items[walk->next_session++];
    int64_t since = scope->since - walk->session->started;
    int64_t until = scope->until ? scope->until - walk->session->started : INT64_MAX;
    *filter = walk->asked;
    if (filter->first_time < since) filter->first_time = since;
    if (filter->last_time >= until) filter->last_time = until - 1;
    arena_free(&walk->arena);
    walk->next_block = walk->blocks.count = 0;
    return true;
}

bool walk_list_blocks(HitWalk *walk, Error *error) {
    return store_scan_blocks(walk->source->store, &walk->arena, walk->session->id,
                             walk->source->scope.player, &walk->filter, &walk->blocks, error);
}

static bool find_sites(HitWalk *walk, Error *error) {
    const char *pointcut = walk->filter.pointcut;
    walk->wanted = 0;
    for (size_t i = 0; i < block_layout_count(walk->reader); i++) {
        size_t site;
        if (!source_find_site(walk->source, block_layout(walk->reader, i, NULL)->key, &site))
            return error_set(error, ERROR_SYSTEM, "a block holds a site that no manifest has");
        bool wanted = !pointcut || strcmp(walk->source->sites.items[site]->pointcut, pointcut) == 0;
        walk->sites[i] = wanted ? (uint32_t)site : WALK_SKIPPED;
        if (wanted && walk->wanted++ == 0) walk->first_wanted = i;
    }
    return true;
}

bool walk_open_block(HitWalk *walk, Error *error) {
    if (!walk->reader) return error_no_memory(error);
    const BlockRef *block = &walk->blocks.items[walk->next_block++];
    if (!store_open_block(walk->source->store, block->id, walk->reader, &(BlockInfo){0}, error) ||
        !find_sites(walk, error))
        return error_prefix(error, "session %s", walk->session->uid);
    const BlockHeader *header = block_header(walk->reader);
    walk->round = block->round;
    walk->next_hit = header->first;
    walk->whole = (int64_t)header->start >= walk->filter.first_time &&
                  (int64_t)header->end <= walk->filter.last_time;
    return true;
}

WalkStep walk_next_block(HitWalk *walk, Error *error) {
    while (!walk_has_block(walk)) {
        if (!walk_enter_session(walk)) return WALK_DONE;
        if (!walk_list_blocks(walk, error)) return WALK_FAILED;
    }
    return walk_open_block(walk, error) ? WALK_MORE : WALK_FAILED;
}

bool walk_next_hit(HitWalk *walk, WalkedHit *out) {
    while (block_next(walk->reader, &out->hit) &&
           (int64_t)out->hit.time <= walk->filter.last_time) {
        out->number = walk->next_hit++;
        out->site = walk->sites[block_index_of(walk->reader, out->hit.layout)];
        if (out->site != WALK_SKIPPED && (int64_t)out->hit.time >= walk->filter.first_time)
            return true;
    }
    return false;
}

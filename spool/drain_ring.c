/* Turns a ring's records into blocks. A game with a wild pointer may have written anything here,
 * so every record is checked. */
#include "spool/drain.h"

#include <stdlib.h>

typedef struct {
    const uint64_t *words;
    uint64_t count; /* That a record may take. */
} RingSpan;

/* Returns the record's size in words, or 0 if it is damaged. */
static uint64_t read_hit(RingSpan span, Hit *hit, Value *values) {
    const Layout *layout = hit->layout;
    uint64_t first = layout->count > SHORT_ABSENT_BITS ? 2 : 1, size = first + layout->count;
    if (size > span.count || layout->count > LAYOUT_MAX_VALUES) return 0;
    hit->absent = first == 2 ? span.words[1] : span.words[0] >> 32;
    for (size_t i = 0; i < layout->count; i++) {
        uint64_t word = values[i].u = span.words[first + i];
        if (layout->types[i] < VALUE_STRING) continue;
        if (layout->types[i] > VALUE_STRING || word > VALUE_MAX_STRING) return 0;
        values[i].s = (const char *)(span.words + size);
        size += record_string_words(word);
        if (size > span.count || values[i].s[word]) return 0;
    }
    return size;
}

/* Returns false at a change of thread or round, which the block so far cannot hold. */
static bool read_context(const uint64_t *words, RingPlace *place, uint32_t hits) {
    uint32_t round = (uint32_t)(words[0] >> 32), thread = (uint32_t)words[2];
    if (hits && (round != place->round || thread != place->thread)) return false;
    if (thread != place->thread) place->number = 0;
    place->thread = thread;
    place->round = round;
    place->time = words[1];
    return true;
}

/* Moves `place` on by one block's worth, and returns the number of hits. */
static uint32_t fill_block(Drain *drain, Ring *ring, RingPlace *place, uint64_t head) {
    uint64_t mask = ring->writer.mask;
    Value values[LAYOUT_MAX_VALUES];
    uint32_t hits = 0;
    while (place->at < head && hits < DRAIN_BLOCK_HITS) {
        uint64_t to_end = mask + 1 - (place->at & mask), left = head - place->at, size = 0;
        RingSpan span = {ring_words(ring) + (place->at & mask), left < to_end ? left : to_end};
        uint32_t id = (uint32_t)span.words[0];
        const SiteRecord *site = mapped_site(drain->mapped, id);
        if (site && place->thread) {
            Hit hit = {.layout = &site->layout, .time = place->time, .values = values};
            size = read_hit(span, &hit, values);
            if (size) {
                if (!hits) block_start(drain->writer, place->thread, place->round, place->number);
                if (!block_add(drain->writer, &hit)) break;
                drain->block_sites[hits++] = id;
                place->number++;
            }
        } else if (id == RECORD_CONTEXT && span.count >= CONTEXT_WORDS) {
            if (!read_context(span.words, place, hits)) break;
            size = CONTEXT_WORDS;
        } else if (id == RECORD_WRAP) {
            size = span.count;
        }
        /* Past damage, no record can be told from the next. */
        place->at += size ? size : left;
    }
    return hits;
}

bool drain_ring(Drain *drain, Ring *ring, uint64_t head) {
    if (!drain->writer) drain->writer = block_writer_new();
    if (!drain->block_sites) drain->block_sites = calloc(DRAIN_BLOCK_HITS, sizeof(uint32_t));
    if (!drain->writer || !drain->block_sites) return false;

    RingPlace place = ring->places[ring->current & 1];
    if (head - place.at > ring->writer.mask + 1) place.at = head;
    uint32_t hits = fill_block(drain, ring, &place, head);
    if (hits &&
        !(block_finish(drain->writer, drain_begin(drain), NULL) && drain_put(drain, STREAM_HITS)))
        return false;

    ring->places[~ring->current & 1] = place;
    PUBLISH(ring->current, ring->current + 1);
    for (uint32_t i = 0; i < hits; i++) mapped_site(drain->mapped, drain->block_sites[i])->stored++;
    bool moved = place.at != ring->tail;
    STORE(ring->tail, place.at);
    return moved;
}

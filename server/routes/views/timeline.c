/* One outcome over the rounds, in the order in which they began. */
#include "server/routes/views/views.h"

#include <math.h>

enum { MOST_SLICES = 100, MOST_MARKS = 40, SHORTEST_SLICE = 10 };

/* A revision is marked at the first round that began with it, unless a later one came before.
 * Puts the newest marks in the answer, and sets `marked` for their rounds. */
static void add_marks(cJSON *answer, const Rounds *rounds, const Group *all, bool *marked) {
    LIST(size_t) firsts = {0};
    int64_t newest = -1;
    for (size_t i = 0; i < all->members.count; i++) {
        if (rounds_member(rounds, all, i)->revision <= newest) continue;
        newest = rounds_member(rounds, all, i)->revision;
        LIST_PUSH(rounds->arena, &firsts, i);
    }
    cJSON *marks = cJSON_CreateArray();
    size_t unmarked = firsts.count > MOST_MARKS ? firsts.count - MOST_MARKS : 0;
    for (size_t i = unmarked; i < firsts.count; i++) {
        size_t at = firsts.items[i];
        json_push(marks,
                  JSON_OBJECT({"revision", json_int(rounds_member(rounds, all, at)->revision)},
                              {"round", json_uint(at + 1)}));
        marked[at] = true;
    }
    json_put(answer, "marks", marks);
    json_put(answer, "unmarked", json_uint(unmarked));
}

static cJSON *slice_json(const Rounds *rounds, const Group *all, const Outcome *outcome,
                         size_t first, size_t end) {
    Group slice = {.members = {all->members.items + first, .count = end - first}};
    Pool pool = rounds_pool(rounds, &slice, outcome);
    return JSON_OBJECT({"first", json_uint(first + 1)}, {"last", json_uint(end)},
                       {"from", json_int(rounds_member(rounds, all, first)->started)},
                       {"to", json_int(rounds_member(rounds, all, end - 1)->started)},
                       {"estimate", pool_json(&pool, outcome->kind)});
}

cJSON *view_timeline(Request *request, Error *error) {
    RoundFilter filter;
    Rounds rounds;
    Outcome outcome;
    const char *name = query_needs(request, "outcome", error);
    if (!name || !query_rounds(request, &filter, &rounds, error) ||
        !rounds_outcome(&rounds, name, &outcome, error))
        return NULL;
    Group all = rounds_of(&rounds, 0, REVISION_ANY);
    rounds_order(&rounds, &all);

    size_t count = all.members.count;
    bool *marked = arena_alloc(request->arena, count + 1, sizeof *marked);
    cJSON *answer = cJSON_CreateObject(), *slices = cJSON_CreateArray();
    add_marks(answer, &rounds, &all, marked);
    marked[count] = true;

    /* Each stretch between marks is cut evenly. A slice grows as the root of the rounds, so that
     * more rounds give both more slices and tighter intervals. */
    size_t length = count / (MOST_SLICES - MOST_MARKS - 1) + 1;
    length = (size_t)fmax((double)length, 1.5 * sqrt((double)count));
    if (length < SHORTEST_SLICE) length = SHORTEST_SLICE;
    for (size_t start = 0, stop = 1; start < count; start = stop++) {
        while (!marked[stop]) stop++;
        size_t span = stop - start, parts = span > length ? span / length : 1;
        for (size_t part = 0; part < parts; part++)
            json_push(slices, slice_json(&rounds, &all, &outcome, start + span * part / parts,
                                         start + span * (part + 1) / parts));
    }
    json_put(answer, "slices", slices);
    return answer;
}

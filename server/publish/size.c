/* Keeps a revision small enough to reach games, and for them to report its values back. */
#include "server/publish/draft.h"
#include "server/publish/message.h"
#include "server/push/advice.h"

enum {
    /* An agent takes a message of 4 MiB. The rest is for sampling, cohorts and the tuner. */
    MAX_SENT = 3 << 20,
    /* Each `round_begin` has every value, and a game's message may have 16 MiB. */
    MAX_REPORTED = 15 << 20,
    /* A revision that is stored in less than this needs no closer look. */
    SURELY_SMALL = 256 << 10,
};

static size_t size_of(const cJSON *json) {
    Text text = {0};
    if (json) json_print(&text, json);
    size_t size = text.length;
    text_free(&text);
    return size;
}

static size_t take_size(cJSON *json) {
    size_t size = size_of(json);
    cJSON_Delete(json);
    return size;
}

static bool check_build(const Balance *balance, size_t advice, size_t most, Error *error) {
    size_t sent = take_size(values_layers(balance)) + advice;
    if (sent > most)
        return error_set(error, ERROR_LIMIT,
                         "the overrides%s would take %.1f MiB, and games can be sent %d; move "
                         "some into the aspect files with gamespect pull, rebuild, and unset them",
                         advice ? " and the pushed advice" : "", (double)sent / (1 << 20),
                         MAX_SENT >> 20);
    for (size_t i = 0; i < balance->layers.count; i++)
        if (take_size(balance_values(balance, &balance->layers.items[i])) > MAX_REPORTED)
            return error_set(error, ERROR_LIMIT,
                             "the values would take more than the %d MiB that a round can report",
                             MAX_REPORTED >> 20);
    return true;
}

bool draft_check_size(Draft *draft, Error *error) {
    const Balance *after = &draft->after;
    if (size_of(draft->overrides) + size_of(after->push.set) < SURELY_SMALL) return true;
    const Compiled *advice = advice_of_revision(draft->store, after, after->revision, error);
    if (!advice) return false;
    /* Where they are too large already, they must be free to shrink step by step. */
    size_t most = take_size(values_layers(&draft->before));
    if (!check_build(after, size_of(advice->program), most > MAX_SENT ? most : MAX_SENT, error))
        return false;

    const Balance *other;
    bool ok = true;
    for (size_t i = 0; ok && after->aside.count && (other = others_get(&draft->others, i)); i++) {
        Arena arena = {0};
        Balance balance = {0};
        ok = balance_read_parts(&arena, other->parts, &balance, error);
        if (ok) balance_read_overrides(&balance, draft->overrides, (Lapses){0});
        ok = ok && check_build(&balance, 0, most > MAX_SENT ? most : MAX_SENT, error);
        arena_free(&arena);
    }
    return ok;
}

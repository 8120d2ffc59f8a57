/* The messages that say what a game is made of: `manifest` and `code`. */
#include <string.h>

#include "base/hash.h"
#include "server/ingest/reading.h"
#include "server/publish/publish.h"
#include "server/store/play/builds.h"

/* Loading the build's balance checks the new set, alone and beside those that it has. */
static bool take_aspects(Reading *reading) {
    const Session *session = reading->session;
    Store *store = reading->store;
    Balance balance;
    return balance_load(store, reading->arena, session->game_id, session->build_id, REVISION_LATEST,
                        &balance, reading->error) &&
           publish_lapses(store, reading->arena, session->game_id, session->build_id,
                          reading->error);
}

bool reading_manifest(Reading *reading) {
    static const char *const lists[] = {"sites", "params", "difficulties"};
    const cJSON *part = reading->json = reading_object(reading, "part");
    bool is_aspects = strcmp(reading_word(reading, "kind", "aspects, fragment"), "aspects") == 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (reading_has(reading, lists[i])) reading_array(reading, lists[i]);
    reading_at_most(reading, "sites", MESSAGE_MAX_SITES);
    reading_at_most(reading, "params", MESSAGE_MAX_PARAMS);
    if (reading->failed) return false;

    const Session *session = reading->session;
    Store *store = reading->store;
    bool added;
    store_begin(store, STORE_WRITE);
    bool ok =
        store_add_part(store, session->game_id, session->build_id, part, &added, reading->error) &&
        (!added || !is_aspects || take_aspects(reading));
    reading->added_part = ok && added;
    return store_end(store, ok, reading->error);
}

bool reading_code(Reading *reading) {
    LateCode code = {.file = reading_optional_text(reading, "file"),
                     .woven = reading_count_or(reading, "woven", 0)};
    if (code.file) code.hash = reading_hex(reading, "hash", HASH_TEXT_SIZE - 1);
    Session *session = reading->session;
    Store *store = reading->store;
    bool changed;
    return !reading->failed && store_add_code(store, session, &code, &changed, reading->error) &&
           (!changed || publish_lapses(store, reading->arena, session->game_id, session->build_id,
                                       reading->error));
}

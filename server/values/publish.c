#include "server/values/publish.h"

#include <inttypes.h>
#include <string.h>

#include "server/push/files.h"
#include "server/tuner/tuner.h"
#include "server/values/edit.h"

enum { MAX_NOTE = 4096 };

/* The balance as it stands, and as it will. They have the same knobs and layers. */
typedef struct {
    Store *store;
    const Publication *publication;
    Balance before, after;
    cJSON *overrides, *changes, *warnings;
    bool pushes; /* It changes the aspects. Then `before` has the new ones too. */
} Draft;

static cJSON *new_list(Arena *arena) {
    return arena_defer(arena, json_release, cJSON_CreateArray());
}

/* Someone who edits a default expects to see it in the game. */
static void warn_of_defaults(Draft *draft, const Balance *latest) {
    const Balance *after = &draft->after;
    const Layer *base = after->layers.items;
    for (const Knob *knob = after->knobs.items; knob < after->knobs.items + after->knobs.count;
         knob++) {
        const Knob *old = balance_knob(latest, knob->param.name, NULL);
        bool is_hidden = false;
        for (size_t i = 0;
             old && param_same_shape(&old->param, &knob->param) && i < knob->param.cell_count; i++)
            is_hidden |= base->overrides[knob->first + i].set &&
                         !balance_is_default(knob, base, knob->first + i) &&
                         !param_equal(&knob->param, base->file[knob->first + i].value,
                                      latest->layers.items->file[old->first + i].value);
        if (is_hidden)
            json_push(draft->warnings,
                      json_string(arena_printf(after->arena,
                                               "%s is overridden, which hides its new default",
                                               knob->param.name)));
    }
}

static const cJSON *files_of(const Balance *balance) {
    return json_get(balance_takes(balance, balance->push.set) ? balance->push.set : balance->built,
                    "files");
}

/* The draft starts with the overrides of `revision`, including any that have lapsed since, and with
 * its aspects unless `push` gives others. */
static bool begin_draft(Draft *draft, Arena *arena, int64_t revision, const StoredPush *push,
                        Error *error) {
    const Publication *publication = draft->publication;
    Store *store = draft->store;
    int64_t game_id = publication->game_id;
    Balance latest, *after = &draft->after;
    if (strlen(publication->author) > VALUE_MAX_STRING || strlen(publication->note) > MAX_NOTE)
        return error_set(error, ERROR_LIMIT, "an author can have up to %d bytes, and a note %d",
                         VALUE_MAX_STRING, MAX_NOTE);
    if (!balance_load(store, arena, game_id, 0, REVISION_LATEST, &latest, error)) return false;
    if (publication->based_on != REVISION_LATEST && publication->based_on != latest.revision)
        return error_set(error, ERROR_CONFLICT,
                         "this change is based on revision %" PRId64 ", but the latest is %" PRId64
                         "; look at what changed, and try again",
                         publication->based_on, latest.revision);

    draft->before = latest;
    if (!balance_load_pushed(store, arena, game_id, revision, push, revision != REVISION_LATEST,
                             after, error))
        return false;
    draft->pushes = after->push.id != latest.push.id;
    if (draft->pushes && !balance_load_pushed(store, arena, game_id, REVISION_LATEST, &after->push,
                                              false, &draft->before, error))
        return false;
    draft->overrides = new_list(arena);
    draft->changes = new_list(arena);
    draft->warnings = new_list(arena);
    if (draft->pushes) files_compare(arena, files_of(&latest), files_of(after), draft->changes);
    if (draft->pushes) warn_of_defaults(draft, &latest);
    return true;
}

static cJSON *add_entry(cJSON *list, const char *difficulty, const char *key) {
    cJSON *entry = cJSON_CreateObject();
    json_put(entry, "difficulty", json_string(difficulty));
    json_put(entry, "key", json_string(key));
    return json_push(list, entry) ? entry : NULL;
}

/* Lists a cell's override, and how it changed. One that only repeats the files is dropped. */
static void settle_cell(Draft *draft, size_t layer_index, const Knob *knob, size_t index) {
    const Layer *old = &draft->before.layers.items[layer_index];
    const Layer *layer = &draft->after.layers.items[layer_index];
    const Param *param = &knob->param;
    size_t cell = knob->first + index;
    if (balance_is_default(knob, layer, cell)) layer->overrides[cell].set = false;
    Cell was = old->overrides[cell], is = layer->overrides[cell];
    if (!was.set && !is.set) return;

    const char *key = balance_key(draft->after.arena, knob, index);
    if (is.set)
        json_put(add_entry(draft->overrides, layer->difficulty, key), "value",
                 param_to_json(param, is.value));
    if (was.set && is.set && param_equal(param, was.value, is.value)) return;
    cJSON *change = add_entry(draft->changes, layer->difficulty, key);
    json_put(change, "from", param_to_json(param, balance_value(&draft->before, old, cell)));
    json_put(change, "to", param_to_json(param, balance_value(&draft->after, layer, cell)));
    if (!is.set) json_put(change, "unset", cJSON_CreateTrue());
}

static bool has_aside(const Balance *balance, const SetAside *aside) {
    for (size_t i = 0; i < balance->aside.count; i++)
        if (strcmp(balance->aside.items[i].notice, aside->notice) == 0) return true;
    return false;
}

/* Lists as changes what `balance` has set aside and `other` has not. */
static void list_aside(Draft *draft, const Balance *balance, const Balance *other) {
    bool removed = balance == &draft->before;
    for (size_t i = 0; i < balance->aside.count; i++) {
        if (has_aside(other, &balance->aside.items[i])) continue;
        const cJSON *override = balance->aside.items[i].override;
        cJSON *change = add_entry(draft->changes, json_get_string(override, "difficulty", NULL),
                                  json_get_string(override, "key", ""));
        json_put(change, removed ? "from" : "to", cJSON_Duplicate(json_get(override, "value"), 1));
        json_put(change, removed ? "to" : "from", cJSON_CreateNull());
        if (removed) json_put(change, "unset", cJSON_CreateTrue());
    }
}

static cJSON *finish_draft(Draft *draft, Error *error) {
    const Balance *after = &draft->after;
    list_aside(draft, &draft->before, after);
    list_aside(draft, after, &draft->before);
    for (size_t i = 0; i < after->aside.count; i++)
        json_push(draft->overrides, cJSON_Duplicate(after->aside.items[i].override, true));
    for (size_t layer = 0; layer < after->layers.count; layer++)
        for (size_t i = 0; i < after->knobs.count; i++)
            for (size_t cell = 0; cell < after->knobs.items[i].param.cell_count; cell++)
                settle_cell(draft, layer, &after->knobs.items[i], cell);
    if (!tuner_warn(draft->store, &draft->before, draft->changes, draft->warnings, error))
        return NULL;

    const Publication *publication = draft->publication;
    bool changed = draft->pushes || cJSON_GetArraySize(draft->changes) > 0;
    NewRevision revision = {draft->before.revision, publication->author, publication->note,
                            draft->changes,         draft->overrides,    after->push.id};
    if (changed && !store_add_revision(draft->store, publication->game_id, &revision, error))
        return NULL;
    cJSON *answer = cJSON_CreateObject();
    json_put(answer, "revision", json_int(revision.number));
    json_put(answer, "published", cJSON_CreateBool(changed));
    json_put(answer, "changes", cJSON_Duplicate(draft->changes, true));
    json_put(answer, "warnings", cJSON_Duplicate(draft->warnings, true));
    json_put(answer, "notices", balance_notices(after));
    return answer;
}

static bool hides(const Layer *layer, const Knob *knob, const bool *touched) {
    for (size_t cell = knob->first; cell < knob->first + knob->param.cell_count; cell++)
        if (touched[cell] && (layer->file[cell].set || layer->overrides[cell].set)) return true;
    return false;
}

/* Warns of each stronger layer that hides an edit to the base. */
static void warn_hidden(Draft *draft, const bool *touched) {
    const Balance *balance = &draft->after;
    for (size_t i = 0; i < balance->knobs.count; i++) {
        const Knob *knob = &balance->knobs.items[i];
        for (size_t j = 1; j < balance->layers.count; j++) {
            const Layer *layer = &balance->layers.items[j];
            if (!hides(layer, knob, touched)) continue;
            json_push(draft->warnings,
                      json_string(arena_printf(balance->arena,
                                               "%s sets its own %s, which hides this edit there",
                                               layer->difficulty, knob->param.name)));
        }
    }
}

static bool apply_edits(Draft *draft, const cJSON *edits, Error *error) {
    if (!cJSON_IsArray(edits)) return error_set(error, ERROR_INVALID, "edits must be a list");
    bool *touched = arena_alloc(draft->after.arena, draft->after.cell_count, sizeof *touched);
    const cJSON *edit;
    cJSON_ArrayForEach(edit, edits) {
        if (!edit_apply(&draft->after, edit, touched, error)) return false;
    }
    warn_hidden(draft, touched);
    return true;
}

cJSON *publish_edits(Store *store, Arena *arena, const Publication *publication, const cJSON *edits,
                     Error *error) {
    Draft draft = {.store = store, .publication = publication};
    store_begin(store, STORE_WRITE);
    bool ok = begin_draft(&draft, arena, REVISION_LATEST, NULL, error) &&
              apply_edits(&draft, edits, error);
    return store_end_json(store, ok ? finish_draft(&draft, error) : NULL, error);
}

cJSON *publish_revert(Store *store, Arena *arena, const Publication *publication, int64_t revision,
                      Error *error) {
    Draft draft = {.store = store, .publication = publication};
    store_begin(store, STORE_WRITE);
    bool ok = begin_draft(&draft, arena, revision, NULL, error);
    return store_end_json(store, ok ? finish_draft(&draft, error) : NULL, error);
}

cJSON *publish_push(Store *store, Arena *arena, const Publication *publication, const cJSON *set,
                    Error *error) {
    Draft draft = {.store = store, .publication = publication};
    StoredPush push = {.set = set};
    store_begin(store, STORE_WRITE);
    bool ok = (!set || store_add_push(store, publication->game_id, &push, error)) &&
              begin_draft(&draft, arena, REVISION_LATEST, &push, error);
    return store_end_json(store, ok ? finish_draft(&draft, error) : NULL, error);
}

static bool lapse_knob(Store *store, const Balance *balance, const Knob *knob, Error *error) {
    for (size_t i = 0; i < balance->layers.count; i++) {
        const Layer *layer = &balance->layers.items[i];
        for (size_t cell = 0; cell < knob->param.cell_count; cell++)
            if (balance_is_default(knob, layer, knob->first + cell) &&
                !store_add_lapse(store, balance->game_id, balance->revision, layer->difficulty,
                                 balance_key(balance->arena, knob, cell), balance->build.built,
                                 error))
                return false;
    }
    return true;
}

bool publish_lapses(Store *store, Arena *arena, int64_t game_id, int64_t build_id, Error *error) {
    Balance balance;
    store_begin(store, STORE_WRITE);
    bool ok = balance_load(store, arena, game_id, 0, REVISION_LATEST, &balance, error);
    for (size_t i = 0; ok && balance.build.id == build_id && i < balance.knobs.count; i++)
        ok = lapse_knob(store, &balance, &balance.knobs.items[i], error);
    return store_end(store, ok, error);
}

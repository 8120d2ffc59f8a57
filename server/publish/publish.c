#include "server/publish/publish.h"

#include <inttypes.h>
#include <string.h>

#include "server/publish/draft.h"
#include "server/publish/edit.h"
#include "server/publish/others.h"
#include "server/push/files.h"
#include "server/tuner/tuner.h"

enum { MAX_NOTE = 4096 };

/* Someone who edits a default expects to see it in the game. */
static void warn_of_defaults(Draft *draft, const Balance *latest) {
    const Balance *after = &draft->after;
    const Layer *base = after->layers.items;
    for (const Knob *knob = after->knobs.items; knob < LIST_END(&after->knobs); knob++) {
        const Knob *old = balance_knob(latest, knob->param.name, NULL);
        bool is_hidden = false;
        for (size_t i = 0;
             old && param_same_shape(&old->param, &knob->param) && i < knob->param.cell_count; i++)
            is_hidden |= base->overrides[knob->first + i].set &&
                         !balance_is_default(knob, base, knob->first + i) &&
                         !param_equal(&knob->param, base->file[knob->first + i].value,
                                      latest->layers.items->file[old->first + i].value);
        if (is_hidden)
            notices_add(draft->warnings, "%s is overridden, which hides its new default",
                        knob->param.name);
    }
}

static const cJSON *files_of(const Balance *balance) {
    return json_get(balance_aspects(balance), "files");
}

/* The draft starts with the overrides of `revision`, including any that have lapsed since, and with
 * its aspects unless `push` gives others. */
static bool begin_draft(Draft *draft, Arena *arena, const Publication *publication,
                        int64_t revision, const StoredPush *push, Error *error) {
    Store *store = draft->store;
    int64_t game_id = publication->game_id, build_id = publication->build_id;
    Balance latest, *after = &draft->after;
    if (strlen(publication->author) > VALUE_MAX_STRING || strlen(publication->note) > MAX_NOTE)
        return error_set(error, ERROR_LIMIT, "an author can have up to %d bytes, and a note %d",
                         VALUE_MAX_STRING, MAX_NOTE);
    if (!balance_load(store, arena, game_id, build_id, REVISION_LATEST, &latest, error) ||
        !store_next_revision(store, game_id, &draft->number, error))
        return false;
    if (publication->based_on != REVISION_LATEST && publication->based_on != latest.revision)
        return error_set(error, ERROR_CONFLICT,
                         "this change is based on revision %" PRId64 ", but the latest is %" PRId64
                         "; look at what changed, and try again",
                         publication->based_on, latest.revision);

    draft->before = latest;
    if (!balance_load_pushed(store, arena, game_id, build_id, revision, push,
                             revision != REVISION_LATEST, after, error))
        return false;
    draft->pushes = after->push.id != latest.push.id;
    if (draft->pushes && !balance_load_pushed(store, arena, game_id, build_id, REVISION_LATEST,
                                              &after->push, false, &draft->before, error))
        return false;
    draft->others = (Others){store, arena, .game_id = game_id};
    draft->overrides = json_keep(arena, cJSON_CreateArray());
    draft->changes = json_keep(arena, cJSON_CreateArray());
    draft->warnings = json_keep(arena, cJSON_CreateArray());
    if (draft->pushes) files_compare(arena, files_of(&latest), files_of(after), draft->changes);
    if (draft->pushes) warn_of_defaults(draft, &latest);
    return true;
}

static cJSON *finish_draft(Draft *draft, const Publication *publication, Error *error) {
    const Balance *after = &draft->after;
    draft_settle(draft);
    if (!tuner_warn(draft->store, &draft->before, draft->changes, draft->warnings, error))
        return NULL;

    bool changed = draft->pushes || cJSON_GetArraySize(draft->changes) > 0;
    NewRevision revision = {draft->number,  publication->author, publication->note,
                            draft->changes, draft->overrides,    after->push.id};
    Balance result;
    if ((changed && !draft_check_size(draft, error)) || !others_end(&draft->others, error) ||
        (changed && !store_add_revision(draft->store, after->game_id, &revision, error)) ||
        !publish_lapses(draft->store, after->arena, after->game_id, after->build.id, error) ||
        !balance_load(draft->store, after->arena, after->game_id, after->build.id, REVISION_LATEST,
                      &result, error))
        return NULL;
    return JSON_OBJECT({"revision", json_int(result.revision)},
                       {"published", cJSON_CreateBool(changed)},
                       {"changes", cJSON_Duplicate(draft->changes, true)},
                       {"warnings", cJSON_Duplicate(draft->warnings, true)},
                       {"notices", balance_notices(&result, SIZE_MAX)});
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
            notices_add(draft->warnings, "%s sets its own %s, which hides this edit there",
                        layer->difficulty, knob->param.name);
        }
    }
}

static bool apply_edits(Draft *draft, const cJSON *edits, Error *error) {
    if (!cJSON_IsArray(edits)) return error_set(error, ERROR_INVALID, "edits must be a list");
    bool *touched = arena_alloc(draft->after.arena, draft->after.cell_count, sizeof *touched);
    const cJSON *edit;
    cJSON_ArrayForEach(edit, edits) {
        if (!edit_apply(&draft->after, &draft->others, edit, touched, error)) return false;
    }
    warn_hidden(draft, touched);
    return true;
}

cJSON *publish_edits(Store *store, Arena *arena, const Publication *publication, const cJSON *edits,
                     Error *error) {
    Draft draft = {.store = store};
    store_begin(store, STORE_WRITE);
    bool ok = begin_draft(&draft, arena, publication, REVISION_LATEST, NULL, error) &&
              apply_edits(&draft, edits, error);
    return store_end_json(store, ok ? finish_draft(&draft, publication, error) : NULL, error);
}

cJSON *publish_revert(Store *store, Arena *arena, const Publication *publication, int64_t revision,
                      Error *error) {
    Draft draft = {.store = store};
    store_begin(store, STORE_WRITE);
    bool ok = begin_draft(&draft, arena, publication, revision, NULL, error);
    return store_end_json(store, ok ? finish_draft(&draft, publication, error) : NULL, error);
}

cJSON *publish_push(Store *store, Arena *arena, const Publication *publication, const cJSON *set,
                    Error *error) {
    Draft draft = {.store = store};
    StoredPush push = {.set = set};
    store_begin(store, STORE_WRITE);
    bool ok = (!set || store_add_push(store, publication->game_id, &push, error)) &&
              begin_draft(&draft, arena, publication, REVISION_LATEST, &push, error);
    return store_end_json(store, ok ? finish_draft(&draft, publication, error) : NULL, error);
}

/* An override lapses when the current build has its value as the default, as after `pull`. It is
 * then no longer sent to that build, nor to a later one that edits the default again. Every other
 * build still gets it: see standing_of in overrides.c. */
static bool add_lapses(Store *store, const Balance *balance, Error *error) {
    Others others = {store, balance->arena, .game_id = balance->game_id};
    for (size_t i = 0; i < balance->held.count; i++) {
        const Override *override = balance->held.items[i];
        CellPlace place = override->place;
        if (!balance_is_default(place.knob, place.layer, place.cell)) continue;
        cJSON *defaults =
            others_defaults(&others, override->difficulty, override->key, override->value);
        Lapse lapse = {balance->revision, override->difficulty, override->key, balance->build.built,
                       json_keep(balance->arena, defaults)};
        if (!store_add_lapse(store, balance->game_id, balance->build.id, &lapse, override->value,
                             error))
            return false;
    }
    return others_end(&others, error);
}

bool publish_lapses(Store *store, Arena *arena, int64_t game_id, int64_t build_id, Error *error) {
    Balance balance;
    store_begin(store, STORE_WRITE);
    bool ok = balance_load(store, arena, game_id, 0, REVISION_LATEST, &balance, error) &&
              (balance.build.id != build_id || add_lapses(store, &balance, error));
    return store_end(store, ok, error);
}

/* An override lapses when the current build has its value as the default, as after `pull`. It is
 * then no longer sent to that build, nor to a later one that edits the default again. Every other
 * build still gets it: see standing_of in overrides.c. */
#include "server/publish/others.h"
#include "server/publish/publish.h"

static bool add_lapses(Store *store, const Balance *balance, Error *error) {
    Others others = {store, balance->arena, .game_id = balance->game_id};
    for (size_t i = 0; i < balance->held.count; i++) {
        const Override *override = balance->held.items[i];
        CellPlace place = override->place;
        if (!balance_is_default(place.knob, place.layer, place.cell)) continue;
        cJSON *defaults =
            others_defaults(&others, override->difficulty, override->key, override->value);
        Lapse lapse = {balance->revision, override->difficulty, override->key, balance->build.built,
                       arena_defer(balance->arena, json_release, defaults)};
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

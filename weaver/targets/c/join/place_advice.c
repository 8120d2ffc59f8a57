#include "weaver/targets/c/join/place_advice.h"

#include "weaver/targets/c/join/cpp_audit.h"

CJoinPlaces c_places_match(Weave *weave, CHost *host) {
    CDefinitions holders = host->macros.definitions, all = {0};
    CJoinPlaces advised = {0};
    for (size_t i = 0; i < holders.count; i++) {
        LIST_PUSH(weave->arena, &all, holders.items[i]);
        CJoinPlaces places = c_places_find(host->unit, holders, holders.items[i]);
        for (size_t j = 0; j < places.count; j++) {
            CJoinPlace *place = places.items[j];
            CDefinition *definition = &place->definition;
            definition->matches =
                weave_place(weave, &definition->host, place->obstacle, place->any_owner);
            if (!definition->matches.count) continue;
            LIST_PUSH(weave->arena, &all, definition);
            LIST_PUSH(weave->arena, &advised, place);
        }
    }
    host->macros.definitions = all;
    return advised;
}

static const Lowered *lower(Weave *weave, CHost *host, const Match *match) {
    host->excuse = NULL;
    const Lowered *lowered =
        lower_match(weave->arena, weave->aspects, match, &host->host, weave->diagnostics);
    if (!lowered && host->excuse) diagnose_note(weave->diagnostics, "%s", host->excuse);
    const char *obstacle =
        lowered && host->unit->cpp_year ? cpp_audit(weave->arena, lowered).obstacle : NULL;
    if (host->from->never_returns && match->advice->phase == PHASE_DURING)
        obstacle = "it must never return, and DURING advice may; use BEFORE";
    if (obstacle) weave_refuse(weave, match, obstacle);
    return obstacle ? NULL : lowered;
}

Lowerings c_place_lower(Weave *weave, CHost *host, const CJoinPlace *place) {
    Lowerings advice = {0};
    host->from = &place->definition;
    host->looks_ahead = false;
    for (size_t i = 0; i < place->definition.matches.count; i++) {
        const Match *match = &place->definition.matches.items[i];
        const Lowered *lowered = lower(weave, host, match);
        LIST_PUSH(weave->arena, &weave->matches, (WovenMatch){*match, lowered != NULL});
        if (lowered) LIST_PUSH(weave->arena, &advice, lowered);
    }
    return advice;
}

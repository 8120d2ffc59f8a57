/* Takes files through all that every target shares: loading, checking, matching, lowering, baking
 * and the manifest. They must be refused with an error, or give a manifest that a server takes. */
#include <string.h>

#include "server/values/balance.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/unit/language/support/game.h"
#include "weaver/language/load/load.h"
#include "weaver/language/lower/dispatch.h"

enum { MAX_RENAMED = 4 };

Arena unit_arena;

/* As in a Lua game, where any name may exist. */
static const HostSymbol *find(Host *host, const HostFunction *from, const char *name) {
    const HostSymbol *known = game_host.find(host, from, name);
    if (known || from->language != LANGUAGE_LUA) return known;
    HostSymbol *symbol = ARENA_NEW(&unit_arena, HostSymbol);
    *symbol = (HostSymbol){.name = name, .type = &host_dynamic};
    return symbol;
}

static void weave(const AspectSet *set, const HostFunction *function) {
    Host host = game_host;
    host.find = find;
    Matches matches = match_function(&unit_arena, set, function);
    Lowerings advice = {0};
    for (size_t i = 0; i < matches.count; i++) {
        ManifestSite site = {
            .lowered = lower_match(&unit_arena, set, &matches.items[i], &host, game_diagnostics())};
        if (!site.lowered) continue;
        const char *fragment =
            manifest_fragment(&unit_arena, set, function->language, "a", &site, 1);
        expect_json(fragment, strlen(fragment));
        if (!site.lowered->match.script || !dispatch_obstacle(&unit_arena, set, site.lowered))
            LIST_PUSH(&unit_arena, &advice, site.lowered);
    }
    dispatch_gather(&unit_arena, set, advice, &host, game_diagnostics());
}

/* Lends the game's functions a name that the files ask for, so that their advice is checked. */
static void weave_as(const AspectSet *set, const char *name, size_t parameters) {
    for (const HostFunction *const *function = game_functions; *function; function++) {
        HostFunction *renamed = ARENA_NEW(&unit_arena, HostFunction);
        *renamed = **function;
        renamed->name = name;
        if (parameters < renamed->parameters.count) renamed->parameters.count = parameters;
        weave(set, renamed);
    }
}

static void weave_all(const AspectSet *set) {
    for (const HostFunction *const *function = game_functions; *function; function++)
        weave(set, *function);
    for (size_t i = 0; i < set->advice.count && i < MAX_RENAMED; i++) {
        const Advice *advice = set->advice.items[i];
        weave_as(set, advice->names.items[0].text, advice->signature.formals.count);
    }
    for (size_t i = 0; i < set->specs.count && i < MAX_RENAMED; i++) {
        const SpecEntry *entry = set->specs.items[i];
        weave_as(set, entry->function.text, entry->signature.formals.count);
    }
}

static void expect_server_takes(const char *manifest) {
    Error error;
    cJSON *parts = arena_defer(&unit_arena, json_release, cJSON_CreateArray());
    EXPECT(json_push(parts, json_parse(manifest, strlen(manifest), &error)), error.message);
    EXPECT(balance_read_parts(&unit_arena, parts, &(Balance){0}, &error), error.message);
}

void fuzz_language(SourceKind kind, const uint8_t *data, size_t size) {
    static const char *const paths[] = {"a.gs", "a.cspect", "tables.csv"};
    Pieces pieces = pieces_split(&unit_arena, data, size);
    Source sources[COUNT_OF(paths)];
    size_t count = 0;
    for (; count < pieces.count && count < COUNT_OF(paths); count++) {
        SourceKind its = count == 0 ? kind : count == 1 ? !kind : SOURCE_TABLE;
        Piece piece = pieces.items[count];
        sources[count] = (Source){its, paths[its], paths[its], piece.bytes, piece.length};
    }

    *game_diagnostics() = (Diagnostics){.arena = &unit_arena};
    const AspectSet *set = aspects_parse(sources, count, game_diagnostics());
    if (set) {
        aspects_check_alone(set, game_diagnostics());
        aspects_warn_of_goals(set, game_diagnostics());
        expect_server_takes(manifest_aspects(&unit_arena, set));
        weave_all(size % 4 ? set : aspects_bake(&unit_arena, set));
    }
    const char *messages = game_messages();
    EXPECT(set || game_diagnostics()->errors, messages);
    EXPECT(utf8_valid_length(messages, strlen(messages)) == strlen(messages), messages);
    arena_free(&unit_arena);
}

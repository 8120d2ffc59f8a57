#include "weaver/cc/audit.h"

#include <elf.h>
#include <string.h>

#include "base/json.h"
#include "base/os/path.h"
#include "weaver/cc/rebuild.h"
#include "weaver/language/match/route.h"
#include "weaver/project/binary.h"

#define FRAGMENT_START "{\"kind\":\"fragment\""

enum { MAX_UNITS_NAMED = 5 };

typedef struct {
    Arena *arena;
    const Linking *linking;
    Strings visited;
    LIST(const cJSON *) fragments;
} Audit;

static void read_binary(Audit *audit, const char *path);

static Strings library_folders(const Audit *audit, Binary binary, const char *path) {
    Arena *arena = audit->arena;
    Strings folders = {0}, own = binary_run_paths(arena, binary);
    strings_append(arena, &folders, audit->linking->folders);
    for (size_t i = 0; i < own.count; i++) {
        const char *below = path_below("$ORIGIN", own.items[i]);
        LIST_PUSH(arena, &folders,
                  below ? path_join(arena, path_folder(arena, path), below) : own.items[i]);
    }
    return folders;
}

static void read_libraries(Audit *audit, Binary binary, const char *path) {
    Strings needed = binary_dynamic(audit->arena, binary, DT_NEEDED);
    Strings folders = library_folders(audit, binary, path);
    for (size_t i = 0; i < needed.count; i++) {
        if (strcmp(needed.items[i], AGENT_LIBRARY) == 0) continue;
        const char *found = path_is_file(needed.items[i]) ? needed.items[i] : NULL;
        for (size_t j = 0; !found && j < folders.count; j++) {
            const char *candidate = path_join(audit->arena, folders.items[j], needed.items[i]);
            if (path_is_file(candidate)) found = candidate;
        }
        if (found) read_binary(audit, found);
    }
}

static void read_binary(Audit *audit, const char *path) {
    Arena *arena = audit->arena;
    const char *real = path_real(arena, path);
    if (!real || path_below("/usr/lib", real) || strings_have(&audit->visited, real)) return;
    LIST_PUSH(arena, &audit->visited, real);

    Binary binary = binary_open(arena, real);
    Strings texts = binary_strings(arena, binary, FRAGMENT_START);
    for (size_t i = 0; i < texts.count; i++) {
        cJSON *fragment = json_parse(texts.items[i], strlen(texts.items[i]), NULL);
        if (json_get_string(fragment, "aspects", NULL))
            LIST_PUSH(arena, &audit->fragments, fragment);
        arena_defer(arena, json_release, fragment);
    }
    read_libraries(audit, binary, real);
}

/* Returns whether there are any. */
static bool report_stale_units(Weaver *weaver, const Audit *audit) {
    Strings stale = {0};
    /* With no numbers of the game's to go by, the units must at least agree. */
    const char *hash = aspects_are_resolved(weaver->aspects)
                           ? weaver->aspects->hash
                           : json_get_string(audit->fragments.items[0], "aspects", "");
    for (size_t i = 0; i < audit->fragments.count; i++) {
        const cJSON *fragment = audit->fragments.items[i];
        if (strcmp(json_get_string(fragment, "aspects", ""), hash) != 0)
            strings_include(audit->arena, &stale, json_get_string(fragment, "file", "?"));
    }
    if (!stale.count) return false;

    Text *names = arena_text(audit->arena);
    for (size_t i = 0; i < stale.count && i < MAX_UNITS_NAMED; i++)
        text_printf(names, "%s%s", i ? ", " : "", stale.items[i]);
    if (stale.count > MAX_UNITS_NAMED)
        text_printf(names, " and %zu more", stale.count - MAX_UNITS_NAMED);
    diagnose_warning(&weaver->diagnostics, (Span){0},
                     "%s holds code woven from a different aspect set: %s", audit->linking->output,
                     text_string(names));
    diagnose_note(&weaver->diagnostics, "rebuild it; with -MD, a build does that by itself");
    return true;
}

/* A site knows its advice but not which of the advice's names led to it. Its function tells. */
static bool has_site(const Audit *audit, const Advice *advice, const char *pattern) {
    for (size_t i = 0; i < audit->fragments.count; i++) {
        const cJSON *site, *sites = json_get(audit->fragments.items[i], "sites");
        cJSON_ArrayForEach(site, sites) {
            if (json_get_int(site, "advice", -1) == (int64_t)advice->index &&
                route_names(pattern, json_get_string(site, "function", "")))
                return true;
        }
    }
    return false;
}

static bool is_matched(const Audit *audit, PointcutRoute route) {
    while (route_next(&route))
        if (has_site(audit, route.advice,
                     route_is_dispatcher(&route) || route.advice->joins ? "*" : route.pattern))
            return true;
    return false;
}

static void report_unmatched(Weaver *weaver, const Audit *audit) {
    size_t before = weaver->diagnostics.warnings;
    for (size_t i = 0; i < weaver->aspects->advice.count; i++) {
        const Advice *advice = weaver->aspects->advice.items[i];
        for (size_t j = 0; j < advice->names.count; j++) {
            const Name *pointcut = &advice->names.items[j];
            if (!is_matched(audit, route_start(weaver->aspects, advice, pointcut, LANGUAGE_C)) &&
                !is_matched(audit, route_start(weaver->aspects, advice, pointcut, LANGUAGE_CPP)))
                diagnose_warning(&weaver->diagnostics, pointcut->span,
                                 "pointcut '%s' matches nothing in %s", pointcut->text,
                                 audit->linking->output);
        }
    }
    if (weaver->diagnostics.warnings > before)
        diagnose_note(&weaver->diagnostics,
                      "gamespect check, given the sources, names the nearest functions");
}

/* C++ gives a symbol each part of a name with its length in front: "Ship::hit" is in
 * "_ZN4Ship3hitEi". */
static bool defines(Arena *arena, const Strings *symbols, const char *name) {
    Text *parts = arena_text(arena);
    for (const char *at = name; *(at += strspn(at, ":")); at += strcspn(at, ":"))
        text_printf(parts, "%zu%.*s", strcspn(at, ":"), (int)strcspn(at, ":"), at);
    for (size_t i = 0; i < symbols->count; i++) {
        const char *symbol = symbols->items[i];
        if (strcmp(symbol, name) == 0) return true;
        if (strncmp(symbol, "_Z", 2) != 0) continue;
        symbol += 2 + strspn(symbol + 2, "LNK");
        if (strncmp(symbol, text_string(parts), parts->length) == 0) return true;
    }
    return false;
}

/* Output with no woven code is most often a tool of the build's. But one that has a function which
 * a pointcut names is the game, and its objects did not come through us. */
static void report_unwoven(Weaver *weaver, const char *output) {
    Arena *arena = weaver->arena;
    Strings symbols = binary_functions(arena, binary_open(arena, output));
    if (!symbols.count || !rebuild_load(weaver, NULL)) return;
    size_t before = weaver->diagnostics.warnings;
    for (size_t i = 0; i < weaver->aspects->advice.count; i++) {
        const Advice *advice = weaver->aspects->advice.items[i];
        for (size_t j = 0; j < advice->names.count; j++) {
            const Name *pointcut = &advice->names.items[j];
            if (!advice->joins && strcmp(pointcut->text, "main") != 0 &&
                defines(arena, &symbols, pointcut->text))
                diagnose_warning(&weaver->diagnostics, pointcut->span,
                                 "%s defines '%s', but holds no advice", output, pointcut->text);
        }
    }
    if (weaver->diagnostics.warnings > before)
        diagnose_note(&weaver->diagnostics,
                      "its object may be from a plain build, or the function in a system header; "
                      "gamespect check lists what matches");
}

void audit_output(Weaver *weaver, const Linking *linking, bool is_library) {
    Audit audit = {.arena = weaver->arena, .linking = linking};
    read_binary(&audit, linking->output);
    if (!audit.fragments.count) report_unwoven(weaver, linking->output);
    if (!audit.fragments.count || !rebuild_load(weaver, NULL)) return;
    if (!report_stale_units(weaver, &audit) && !is_library) report_unmatched(weaver, &audit);
}

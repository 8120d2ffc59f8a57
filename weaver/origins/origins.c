#include "weaver/origins/origins.h"

#include <string.h>

#include "weaver/origins/cache.h"
#include "weaver/origins/search.h"

/* The numbers that parameters have taken so far, as "PATH:END", and who took each. */
typedef struct {
    NameSet places;
    Variables owners;
} Claims;

static bool claim(Search *search, Claims *claims) {
    const Origins *origins = &search->from->origins;
    for (const Origin *origin = origins->items; origin < LIST_END(origins); origin++) {
        const char *place = arena_printf(search->arena, "%s:%u", origin->path,
                                         origin->number.offset + origin->number.length);
        size_t number = names_number(search->arena, &claims->places, place);
        if (number < claims->owners.count)
            return diagnose_error(search->diagnostics, search->from->span,
                                  "'%s' already stands for the %s at %s:%u",
                                  claims->owners.items[number]->name.text, origin->number.spelling,
                                  origin->file, origin->number.line);
        LIST_PUSH(search->arena, &claims->owners, search->variable);
        strings_include(search->arena, &search->set->game_files, origin->path);
    }
    return true;
}

static bool find(Search *search) {
    const From *from = search->from;
    if (from->file.text) return search_data(search);
    if (from->pattern.text && !strchr(from->pattern.text, '$'))
        return diagnose_error(search->diagnostics, from->pattern.span,
                              "a pattern has a $ where the number is");
    return search_code(search);
}

/* Returns how many parameters it could not resolve. */
static size_t resolve_in(Catalog *catalog, AspectSet *set, Diagnostics *diagnostics) {
    Claims claims = {0};
    size_t failed = 0;
    for (size_t i = 0; i < set->params.count; i++) {
        Variable *variable = set->params.items[i];
        if (!variable->from) continue;
        Search search = {.arena = catalog->arena,
                         .catalog = catalog,
                         .diagnostics = diagnostics,
                         .set = set,
                         .variable = variable,
                         .from = variable->from};
        if (find(&search) && search_shape(&search) && claim(&search, &claims)) continue;
        variable->from->origins = (Origins){0};
        failed++;
    }
    return failed;
}

/* Puts the parameters back as they were declared. */
static void unresolve(AspectSet *set, const Param *declared) {
    set->game_files.count = 0;
    for (size_t i = 0; i < set->params.count; i++) {
        set->params.items[i]->param = declared[i];
        if (set->params.items[i]->from) set->params.items[i]->from->origins = (Origins){0};
    }
}

void origins_resolve(Strings roots, AspectSet *set, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    Param *declared = arena_alloc(arena, set->params.count, sizeof *declared);
    for (size_t i = 0; i < set->params.count; i++) declared[i] = set->params.items[i]->param;

    Catalog nearest = {0};
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < roots.count; i++) {
        uint64_t key = cache_key(arena, roots.items[i], set);
        if (cache_recall(arena, key, set)) return;
        Catalog catalog = catalog_open(arena, roots.items[i]);
        size_t failed = resolve_in(&catalog, set, &(Diagnostics){.arena = arena});
        if (!failed) {
            cache_keep(&catalog, key, set);
            return;
        }
        if (failed < fewest) nearest = catalog, fewest = failed;
        unresolve(set, declared);
    }
    if (nearest.root) resolve_in(&nearest, set, diagnostics);
}

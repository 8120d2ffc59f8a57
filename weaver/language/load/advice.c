/* Checks advice with no game, on a function made up from its own pointcut. What fails here would
 * fail on every function, so it is an error even under a wildcard. */
#include "weaver/language/load/load.h"
#include "weaver/language/load/loader.h"
#include "weaver/language/lower/dispatch.h"
#include "weaver/language/lower/lowering.h"

static const HostType *stand_in(TypeName type) {
    static const HostType types[] = {
        [TYPE_BOOL] = {HOST_BOOL, .spelling = "bool"},
        [TYPE_INT] = {HOST_INT, "int", .bits = 64, .is_signed = true},
        [TYPE_FLOAT] = {HOST_FLOAT, "float", .bits = 64},
        [TYPE_STRING] = {HOST_STRING, .spelling = "string"},
    };
    Type ours = type_named(type);
    return ours ? &types[ours] : &host_unknown;
}

static Lowering dry_run(const AspectSet *set, const Advice *advice, bool alone,
                        Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    HostFunction *function = ARENA_NEW(arena, HostFunction);
    *function = (HostFunction){LANGUAGE_C, .result = &host_unknown, .self = &host_unknown};
    Argument *arguments = arena_alloc(arena, advice->signature.formals.count, sizeof *arguments);
    for (size_t i = 0; i < advice->signature.formals.count; i++) {
        const Formal *formal = &advice->signature.formals.items[i];
        if (!formal->name.text) continue;
        arguments[function->parameters.count] = (Argument){formal->name.text, formal};
        LIST_PUSH(arena, &function->parameters,
                  (HostParameter){formal->name.text, stand_in(formal->type)});
    }
    Lowering lowering = {arena,           diagnostics,   set,
                         advice,          function,      .out = ARENA_NEW(arena, Lowered),
                         .dry_run = true, .alone = alone};
    lowering.out->match = (Match){advice, advice->names.items, function, .arguments = arguments};
    lower_run(&lowering);
    return lowering;
}

/* Returns the names of the game's that hooks use. */
static Strings check_hooks(Loader *loader) {
    Strings names = {0};
    const AspectSet *bare = dispatch_bare_set(loader->arena, loader->set);
    for (size_t i = 0; i < loader->set->hooks.count; i++) {
        Lowering lowering =
            dry_run(bare, &loader->set->hooks.items[i]->advice, false, loader->diagnostics);
        strings_append(loader->arena, &names, lowering.game_names);
    }
    return names;
}

static void add_edge(Loader *loader, PatternEdge found) {
    Pattern *pattern = loader->set->behaviour->patterns.items[found.pattern->index];
    for (size_t i = 0; i < pattern->edges.count; i++) {
        const Edge *edge = &pattern->edges.items[i];
        if (edge->to == found.edge.to && edge->cause.offset == found.edge.cause.offset) return;
    }
    LIST_PUSH(loader->arena, &pattern->edges, found.edge);
}

void loader_check_advice(Loader *loader) {
    AspectSet *set = loader->set;
    Strings in_hooks = check_hooks(loader);
    for (size_t i = 0; i < set->advice.count; i++) {
        Advice *advice = set->advice.items[i];
        Lowering lowering = dry_run(set, advice, false, loader->diagnostics);
        advice->params = lowering.out->params;
        advice->game_names = lowering.game_names;
        strings_append(loader->arena, &advice->game_names, in_hooks);
        set->has_rounds |= lowering.out->begins_round;
        set->sets_difficulty |= lowering.out->sets_difficulty;
        strings_append(loader->arena, &set->metrics, lowering.metrics);
        for (size_t j = 0; j < lowering.edges.count; j++) add_edge(loader, lowering.edges.items[j]);
    }
}

bool aspects_check_alone(const AspectSet *set, Diagnostics *diagnostics) {
    bool ok = true;
    for (size_t i = 0; i < set->advice.count; i++)
        ok &= !dry_run(set, set->advice.items[i], true, diagnostics).failed;
    return ok;
}

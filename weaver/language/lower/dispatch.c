#include "weaver/language/lower/dispatch.h"

#include "weaver/language/model/pattern.h"

/* The first below the entry in its own file, or else the first of its language anywhere. */
static const SpecHook *find_hook(const AspectSet *set, const SpecEntry *entry, HookKind kind,
                                 Type type) {
    const SpecHook *found = NULL;
    for (size_t i = 0; i < set->hooks.count; i++) {
        const SpecHook *hook = set->hooks.items[i];
        if (hook->kind != kind || !(hook->languages & entry->languages) ||
            (kind >= HOOK_READ && type_named(hook->type) != type))
            continue;
        Span own = hook->advice.span, above = entry->function.span;
        if (own.source == above.source && own.offset > above.offset) return hook;
        if (!found) found = hook;
    }
    return found;
}

const char *dispatch_obstacle(Arena *arena, const AspectSet *set, const Lowered *lowered) {
    const Script *script = lowered->match.script;
    for (size_t i = 0; i < script->arguments.count; i++) {
        Type type = script->arguments.items[i].type;
        const char *name = lowered->match.arguments[i].name;
        if (!type)
            return arena_printf(arena, "a script's '%s' must be a bool, int, float or string",
                                name);
        const char *missing = !find_hook(set, script->entry, HOOK_READ, type) ? "READ" : NULL;
        if (!missing && lowered->assigns[i] && !find_hook(set, script->entry, HOOK_WRITE, type))
            missing = "WRITE";
        if (missing)
            return arena_printf(arena, "'%s' needs a spec with '%s %s' for the dispatcher '%s'",
                                name, missing, type_word(type), script->dispatcher->name);
    }
    return NULL;
}

const AspectSet *dispatch_bare_set(Arena *arena, const AspectSet *set) {
    AspectSet *bare = ARENA_NEW(arena, AspectSet);
    bare->baked = set->baked;
    bare->behaviour = ARENA_NEW(arena, Behaviour);
    return bare;
}

typedef struct {
    Arena *arena;
    const AspectSet *set;
    Host *host;
    Diagnostics *diagnostics;
    const Match *first;
    Dispatch *out;
    bool failed;
} DispatchBuilder;

/* With no NAME hook, it is as if there were `NAME { value = PARAMETER; }`. */
static const Advice *plain_name_hook(Arena *arena, const Script *script) {
    size_t index = script->entry->dispatch - 1;
    Span span = script->entry->signature.formals.items[index].type.span;
    Statement *body = ARENA_NEW(arena, Statement);
    *body = (Statement){STATEMENT_ASSIGN, span,
                        .target = script_name_expression(arena, "gs_name", span),
                        .value = script_name_expression(arena, script->named[index].name, span)};
    Advice *advice = ARENA_NEW(arena, Advice);
    *advice = (Advice){.quiet = true, .body = body, .span = span};
    return advice;
}

static void lower_hook(DispatchBuilder *gathering, HookKind kind, Type type) {
    Arena *arena = gathering->arena;
    const Script *script = gathering->first->script;
    const SpecHook *hook = find_hook(gathering->set, script->entry, kind, type);
    if (gathering->out->hooks[kind][type] || gathering->failed || (!hook && kind != HOOK_NAME))
        return;
    Advice *advice = ARENA_NEW(arena, Advice);
    *advice = hook ? hook->advice : *plain_name_hook(arena, script);
    advice->aspect = gathering->first->advice->aspect;

    const HostParameter own[HOOK_PARAMETERS] = {{"value", &script_carriers[type]},
                                                {"found", &script_carriers[TYPE_BOOL]},
                                                {"position", &script_carriers[TYPE_INT]},
                                                {"argument", &script_text}};
    HostFunction *function = ARENA_NEW(arena, HostFunction);
    *function = *script->dispatcher;
    function->parameters.count = function->parameters.capacity = 0;
    size_t count = HOOK_PARAMETERS + script->dispatcher->parameters.count;
    Argument *arguments = arena_alloc(arena, count, sizeof *arguments);
    for (size_t i = 0; i < count; i++) {
        bool is_own = i < HOOK_PARAMETERS;
        LIST_PUSH(arena, &function->parameters,
                  is_own ? own[i] : script->dispatcher->parameters.items[i - HOOK_PARAMETERS]);
        arguments[i].name = !is_own ? script->named[i - HOOK_PARAMETERS].name
                            : hook  ? own[i].name
                                    : "gs_name";
    }
    Match match = {advice, &script->entry->function, function, .arguments = arguments};
    const Lowered *lowered = lower_match(arena, dispatch_bare_set(arena, gathering->set), &match,
                                         gathering->host, gathering->diagnostics);
    if (!lowered && !hook)
        diagnose_note(gathering->diagnostics,
                      "say how to get the script's name, as in NAME { value = function.name; }");
    gathering->failed = !lowered;
    gathering->out->hooks[kind][type] = lowered;
}

static void add_advice(DispatchBuilder *gathering, const Lowered *lowered) {
    const Script *script = lowered->match.script;
    if (!gathering->first) gathering->first = &lowered->match;
    LIST_PUSH(gathering->arena, &gathering->out->advice, lowered);
    lower_hook(gathering, HOOK_NAME, TYPE_STRING);
    if (lowered->match.advice->phase == PHASE_DURING) lower_hook(gathering, HOOK_SKIP, TYPE_BOOL);
    for (size_t i = 0; i < script->arguments.count; i++) {
        lower_hook(gathering, HOOK_READ, script->arguments.items[i].type);
        if (lowered->assigns[i]) lower_hook(gathering, HOOK_WRITE, script->arguments.items[i].type);
    }
}

Lowerings dispatch_gather(Arena *arena, const AspectSet *set, Lowerings advice, Host *host,
                          Diagnostics *diagnostics) {
    /* An engine uses its arguments up, so AFTER advice must read them on the way in. */
    static const Phase nesting[] = {PHASE_BEFORE, PHASE_AFTER, PHASE_DURING};
    DispatchBuilder gathering = {arena, set, host, diagnostics, .out = ARENA_NEW(arena, Dispatch)};
    Lowerings own = {0};
    for (size_t i = 0; i < advice.count; i++)
        if (!advice.items[i]->match.script) LIST_PUSH(arena, &own, advice.items[i]);
    for (size_t phase = 0; phase < COUNT_OF(nesting); phase++)
        for (size_t i = 0; i < advice.count; i++)
            if (advice.items[i]->match.script &&
                advice.items[i]->match.advice->phase == nesting[phase])
                add_advice(&gathering, advice.items[i]);
    if (!gathering.first || gathering.failed) return own;

    Advice *whole = ARENA_NEW(arena, Advice);
    *whole = *gathering.out->hooks[HOOK_NAME][TYPE_STRING]->match.advice;
    whole->phase = PHASE_DURING;
    whole->index = set->advice.count;
    Lowered *lowered = ARENA_NEW(arena, Lowered);
    *lowered =
        (Lowered){.match = {whole, &gathering.first->script->entry->function,
                            .function = gathering.first->script->dispatcher},
                  .assigns = arena_alloc(
                      arena, gathering.first->script->dispatcher->parameters.count, sizeof(bool)),
                  .dispatch = gathering.out};
    LIST_PUSH(arena, &own, lowered);
    return own;
}

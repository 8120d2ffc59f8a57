#include "weaver/language/dispatch.h"

#include <string.h>

#include "weaver/language/lowering.h"
#include "weaver/language/pattern.h"
#include "weaver/language/route.h"

static const HostType nothing = {HOST_VOID, .spelling = "void"};
static const HostType character = {HOST_INT, "char", .bits = 8, .is_signed = true, .is_char = true};
static const HostType text = {HOST_POINTER, "const char *", .is_const = true, .target = &character};

/* How a script's argument is held between the hooks and the advice. */
static const HostType carriers[] = {
    [TYPE_VOID] = {HOST_DYNAMIC, .spelling = "void"},
    [TYPE_BOOL] = {HOST_BOOL, .spelling = "int"},
    [TYPE_INT] = {HOST_INT, "gs_int", .bits = 64, .is_signed = true},
    [TYPE_FLOAT] = {HOST_FLOAT, "double", .bits = 64},
    [TYPE_STRING] = {HOST_ARRAY, "string", .target = &character, .length = VALUE_MAX_STRING + 1},
};

static const char *const type_words[] = {"", "bool", "int", "float", "string"};

static const Expression *name_expression(Arena *arena, const char *name, Span span) {
    Expression *expression = ARENA_NEW(arena, Expression);
    *expression = (Expression){EXPRESSION_NAME, span, .name = {name, span}};
    return expression;
}

/* Under a wildcard only the hit can tell which script ran. */
static const Advice *reporting_script(Arena *arena, const Advice *advice, const char *name) {
    Statement *report = ARENA_NEW(arena, Statement), *body = ARENA_NEW(arena, Statement);
    *report = (Statement){STATEMENT_REPORT, advice->span, .name = {name, advice->span},
                          .value = name_expression(arena, name, advice->span)};
    body->span = advice->span;
    LIST_PUSH(arena, &body->statements, report);
    if (advice->body) LIST_PUSH(arena, &body->statements, advice->body);
    Advice *copy = ARENA_NEW(arena, Advice);
    *copy = *advice;
    copy->body = body;
    return copy;
}

/* Through a spec's entry, arguments are found by name. Position 0 is none. */
static ScriptArgument find_argument(const Route *route, size_t index) {
    const Formal *wanted = &route->advice->signature.formals.items[index];
    Type type = lower_type_named(wanted->type);
    if (!route->spec) return (ScriptArgument){index + 1, type};
    for (size_t i = 0; i < route->spec->signature.formals.count; i++) {
        const Formal *given = &route->spec->signature.formals.items[i];
        if (!given->name.text || strcmp(given->name.text, wanted->name.text) != 0) continue;
        Type own = lower_type_named(given->type);
        return (ScriptArgument){i + 1, own ? own : type};
    }
    return (ScriptArgument){0};
}

static void add_match(Arena *arena, const Route *route, const Name *pointcut, Script through,
                      Matches *out) {
    const Advice *advice = route->advice;
    bool guessed = !through.entry->pointcuts.count && !route->spec, readable = true;
    Script *script = ARENA_NEW(arena, Script);
    *script = through;
    HostFunction *function = ARENA_NEW(arena, HostFunction);
    *function = *through.dispatcher;
    function->name = route->pattern;
    if (!host_is_number(function->result) || function->result->is_reference)
        function->result = &nothing;
    function->signature = arena_printf(arena, "through %s", through.dispatcher->name);
    function->parameters.count = function->parameters.capacity = 0;

    Argument *arguments =
        arena_alloc(arena, advice->signature.formals.count + 1, sizeof *arguments);
    const char *own_name = aspects_variable(route->set, "script") ? "gs_script" : "script";
    for (size_t i = 0; i < advice->signature.formals.count; i++) {
        const Formal *formal = &advice->signature.formals.items[i];
        ScriptArgument argument = formal->name.text ? find_argument(route, i) : (ScriptArgument){0};
        if (!argument.position) continue;
        readable &= argument.type != TYPE_VOID;
        if (!strcmp(formal->name.text, own_name)) own_name = "gs_script";
        arguments[script->arguments.count] = (Argument){formal->name.text, formal};
        LIST_PUSH(arena, &script->arguments, argument);
        LIST_PUSH(arena, &function->parameters,
                  (HostParameter){formal->name.text, &carriers[argument.type]});
    }
    /* A pointcut that takes the game's own objects was not meant for a script. */
    if (guessed && !readable) return;
    arguments[script->arguments.count].name = own_name;
    LIST_PUSH(arena, &function->parameters, (HostParameter){own_name, &text});
    if (strchr(route->pattern, '*') && !advice->quiet &&
        (advice->body || advice->phase != PHASE_DURING))
        advice = reporting_script(arena, advice, own_name);
    LIST_PUSH(arena, out,
              (Match){advice, pointcut, function, route->spec,
                      guessed || strchr(pointcut->text, '*'), arguments, script});
}

static void add_matches(Arena *arena, Route route, const Name *pointcut, Script through,
                        Matches *out) {
    while (route_next(&route)) add_match(arena, &route, pointcut, through, out);
}

void dispatch_match(Arena *arena, const AspectSet *set, const Advice *advice, const Name *pointcut,
                    Script through, Matches *out) {
    /* An entry in C's name does not say what language its scripts are in. */
    Language language = through.entry->languages & ~(unsigned)(LANGUAGE_C | LANGUAGE_CPP);
    const Names *limits = &through.entry->pointcuts;
    bool whole = !limits->count;
    for (size_t i = 0; i < limits->count; i++)
        whole |= route_names(limits->items[i].text, pointcut->text);
    if (whole)
        add_matches(arena, route_start(set, advice, pointcut, language), pointcut, through, out);
    for (size_t i = 0; !whole && i < limits->count; i++)
        if (route_names(pointcut->text, limits->items[i].text))
            add_matches(arena, route_start(set, advice, &limits->items[i], language), pointcut,
                        through, out);
}

/* The first below the entry in its own file, or else the first of its language anywhere. */
static const SpecHook *find_hook(const AspectSet *set, const SpecEntry *entry, HookKind kind,
                                 Type type) {
    const SpecHook *found = NULL;
    for (size_t i = 0; i < set->hooks.count; i++) {
        const SpecHook *hook = set->hooks.items[i];
        if (hook->kind != kind || !(hook->languages & entry->languages) ||
            (kind >= HOOK_READ && lower_type_named(hook->type) != type))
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
                                name, missing, type_words[type], script->dispatcher->name);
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
} Gathering;

/* With no NAME hook, it is as if there were `NAME { value = PARAMETER; }`. */
static const Advice *plain_name_hook(Arena *arena, const Script *script) {
    size_t index = script->entry->dispatch - 1;
    Span span = script->entry->signature.formals.items[index].type.span;
    Statement *body = ARENA_NEW(arena, Statement);
    *body = (Statement){STATEMENT_ASSIGN, span, .target = name_expression(arena, "gs_name", span),
                        .value = name_expression(arena, script->named[index].name, span)};
    Advice *advice = ARENA_NEW(arena, Advice);
    *advice = (Advice){.quiet = true, .body = body, .span = span};
    return advice;
}

static void lower_hook(Gathering *gathering, HookKind kind, Type type) {
    Arena *arena = gathering->arena;
    const Script *script = gathering->first->script;
    const SpecHook *hook = find_hook(gathering->set, script->entry, kind, type);
    if (gathering->out->hooks[kind][type] || gathering->failed || (!hook && kind != HOOK_NAME))
        return;
    Advice *advice = ARENA_NEW(arena, Advice);
    *advice = hook ? hook->advice : *plain_name_hook(arena, script);
    advice->aspect = gathering->first->advice->aspect;

    const HostParameter own[HOOK_PARAMETERS] = {{"value", &carriers[type]},
                                                {"found", &carriers[TYPE_BOOL]},
                                                {"position", &carriers[TYPE_INT]},
                                                {"argument", &text}};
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

static void add_advice(Gathering *gathering, const Lowered *lowered) {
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
    Gathering gathering = {arena, set, host, diagnostics, .out = ARENA_NEW(arena, Dispatch)};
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

/* Matching the script functions that a dispatcher calls. */
#include <string.h>

#include "weaver/language/match/match.h"
#include "weaver/language/match/route.h"
#include "weaver/language/model/syntax.h"

static const HostType character = {HOST_INT, "char", .bits = 8, .is_signed = true, .is_char = true};
const HostType script_text = {HOST_POINTER, "const char *", .is_const = true, .target = &character};

const HostType script_carriers[] = {
    [TYPE_VOID] = {HOST_DYNAMIC, .spelling = "void"},
    [TYPE_BOOL] = {HOST_BOOL, .spelling = "int"},
    [TYPE_INT] = {HOST_INT, "gs_int", .bits = 64, .is_signed = true},
    [TYPE_FLOAT] = {HOST_FLOAT, "double", .bits = 64},
    [TYPE_STRING] = {HOST_ARRAY, "string", .target = &character, .length = VALUE_MAX_STRING + 1},
};

const Expression *script_name_expression(Arena *arena, const char *name, Span span) {
    Expression *expression = ARENA_NEW(arena, Expression);
    *expression = (Expression){EXPRESSION_NAME, span, .name = {name, span}};
    return expression;
}

/* Under a wildcard only the hit can tell which script ran. */
static const Advice *reporting_script(Arena *arena, const Advice *advice, const char *name) {
    Statement *report = ARENA_NEW(arena, Statement), *body = ARENA_NEW(arena, Statement);
    *report = (Statement){STATEMENT_REPORT, advice->span, .name = {name, advice->span},
                          .value = script_name_expression(arena, name, advice->span)};
    body->span = advice->span;
    LIST_PUSH(arena, &body->statements, report);
    if (advice->body) LIST_PUSH(arena, &body->statements, advice->body);
    Advice *copy = ARENA_NEW(arena, Advice);
    *copy = *advice;
    copy->body = body;
    return copy;
}

/* Through a spec's entry, arguments are found by name. Position 0 is none. */
static ScriptArgument find_argument(const PointcutRoute *route, size_t index) {
    const Formal *wanted = &route->advice->signature.formals.items[index];
    Type type = type_named(wanted->type);
    if (!route->spec) return (ScriptArgument){index + 1, type};
    for (size_t i = 0; i < route->spec->signature.formals.count; i++) {
        const Formal *given = &route->spec->signature.formals.items[i];
        if (!given->name.text || strcmp(given->name.text, wanted->name.text) != 0) continue;
        Type own = type_named(given->type);
        return (ScriptArgument){i + 1, own ? own : type};
    }
    return (ScriptArgument){0};
}

static void add_match(Arena *arena, const PointcutRoute *route, const Name *pointcut,
                      Script through, Matches *out) {
    const Advice *advice = route->advice;
    bool guessed = !through.entry->pointcuts.count && !route->spec, readable = true;
    Script *script = ARENA_NEW(arena, Script);
    *script = through;
    HostFunction *function = ARENA_NEW(arena, HostFunction);
    *function = *through.dispatcher;
    function->name = route->pattern;
    if (!host_is_number(function->result) || function->result->is_reference)
        function->result = &host_void;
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
                  (HostParameter){formal->name.text, &script_carriers[argument.type]});
    }
    /* A pointcut that takes the game's own objects was not meant for a script. */
    if (guessed && !readable) return;
    arguments[script->arguments.count].name = own_name;
    LIST_PUSH(arena, &function->parameters, (HostParameter){own_name, &script_text});
    if (strchr(route->pattern, '*') && !advice->quiet &&
        (advice->body || advice->phase != PHASE_DURING))
        advice = reporting_script(arena, advice, own_name);
    LIST_PUSH(arena, out,
              (Match){advice, pointcut, function, route->spec,
                      guessed || strchr(pointcut->text, '*'), arguments, script});
}

static void add_matches(Arena *arena, PointcutRoute route, const Name *pointcut, Script through,
                        Matches *out) {
    while (route_next(&route)) add_match(arena, &route, pointcut, through, out);
}

void script_match(Arena *arena, const AspectSet *set, const Advice *advice, const Name *pointcut,
                  Script through, Matches *out) {
    /* An entry in C's name does not say what language its scripts are in. */
    Language language = through.entry->languages & ~(unsigned)LANGUAGES_NATIVE;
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

#include "weaver/language/match/match.h"

#include <fnmatch.h>
#include <string.h>

#include "weaver/language/match/route.h"

static bool fits_exactly(const char *name, const HostType *type) {
    if (!strcmp(name, "int") && type->kind == HOST_INT) return true;
    if (!strcmp(name, "float") && type->kind == HOST_FLOAT) return true;
    if (!strcmp(name, "string") && host_is_text(type)) return true;
    if (!strcmp(name, "void") && type->kind == HOST_VOID) return true;
    if (!strcmp(name, "bool")) {
        /* Older C has its own: boolean, qboolean, SDL_bool, BOOL. */
        for (size_t i = 0; type->kind == HOST_INT && i < type->names.count; i++)
            if (strcasestr(type->names.items[i], "bool")) return true;
        return type->kind == HOST_BOOL;
    }
    return host_is_named(type, name);
}

bool match_type(TypeName wanted, const HostType *type) {
    if (!wanted.name || type->kind == HOST_DYNAMIC) return true;
    if (type->kind == HOST_STRING && wanted.pointers == 1) return !strcmp(wanted.name, "char");
    for (int i = 0; i < wanted.pointers; i++) {
        if (type->kind != HOST_POINTER && type->kind != HOST_ARRAY) return false;
        type = type->target;
        if (type->kind == HOST_ARRAY && type->is_counted) type = type->target;
    }
    if (fits_exactly(wanted.name, type)) return true;
    return !wanted.pointers && type->kind == HOST_POINTER &&
           (type->target->kind == HOST_RECORD || type->target->kind == HOST_OPAQUE) &&
           host_is_named(type->target, wanted.name);
}

/* The type of a parameter that only a spec declares. It is known by its spelling, which is what a
 * stored manifest keeps of it. */
static const HostType implied = {HOST_DYNAMIC, .spelling = "whatever the engine passes"};

static bool is_implied(const HostParameter *parameter) {
    return parameter->type->kind == HOST_DYNAMIC &&
           !strcmp(parameter->type->spelling, implied.spelling);
}

/* The first position, from 1, where the two differ, or 0. */
static size_t first_misfit(const Signature *signature, const HostFunction *function) {
    size_t listed = signature->formals.count, count = function->parameters.count;
    for (size_t i = 0; i < listed; i++)
        if (i == count ||
            !match_type(signature->formals.items[i].type, function->parameters.items[i].type))
            return i + 1;
    bool rest = listed < count && !is_implied(&function->parameters.items[listed]);
    return rest && !signature->open ? listed + 1 : 0;
}

static bool in_files(Names globs, const char *path) {
    for (size_t i = 0; path && i < globs.count; i++) {
        const char *glob = globs.items[i].text;
        if (!strncmp(glob, "./", 2)) glob += 2;
        for (const char *tail = path; *tail; tail++)
            if ((tail == path || tail[-1] == '/') && !fnmatch(glob, tail, 0)) return true;
    }
    return !path || !globs.count;
}

bool match_covers(const Advice *advice, const char *path) {
    return in_files(advice->aspect->globs, path) && in_files(advice->globs, path);
}

bool match_covers_use(const Variable *param, const char *path) {
    return in_files(param->aspect->globs, path) && in_files(param->from->globs, path);
}

static const char *path_of(const HostFunction *function) {
    return function->path ? function->path : function->file;
}

size_t match_imply_parameters(Arena *arena, const AspectSet *set, HostFunction *function) {
    size_t declared = function->parameters.count;
    for (size_t i = 0; i < set->advice.count; i++) {
        const Advice *advice = set->advice.items[i];
        for (size_t j = 0; j < advice->names.count; j++)
            for (PointcutRoute route =
                     route_start(set, advice, &advice->names.items[j], function->language);
                 route_next(&route);) {
                if (!route.spec || route_is_dispatcher(&route) || advice->joins ||
                    !route_names(route.pattern, function->name))
                    continue;
                const Signature *signature = route_signature(&route);
                for (size_t at = function->parameters.count; at < signature->formals.count; at++) {
                    const char *name = signature->formals.items[at].name.text;
                    LIST_PUSH(arena, &function->parameters,
                              (HostParameter){name ? name : "", &implied});
                }
            }
    }
    return function->parameters.count - declared;
}

static bool is_named(const Argument *arguments, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (arguments[i].name && !strcmp(arguments[i].name, name)) return true;
    return false;
}

/* Through a spec, the pointcut's parameters find their arguments by name and not by position. */
static void bind_by_name(const Signature *signature, Argument *arguments, size_t count) {
    for (size_t i = 0; i < signature->formals.count; i++) {
        const Formal *formal = &signature->formals.items[i];
        for (size_t j = 0; formal->name.text && j < count; j++)
            if (!strcmp(arguments[j].name, formal->name.text)) arguments[j].formal = formal;
    }
}

static Argument *name_arguments(Arena *arena, const PointcutRoute *route,
                                const HostFunction *function) {
    size_t count = function->parameters.count;
    Argument *arguments = arena_alloc(arena, count, sizeof *arguments);
    const Signature *signature = route_signature(route);
    for (size_t i = 0; i < signature->formals.count; i++) {
        const Formal *formal = &signature->formals.items[i];
        arguments[i] = (Argument){formal->name.text, route->spec ? NULL : formal};
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = function->parameters.items[i].name;
        if (arguments[i].name) continue;
        if (!name || !*name) name = arena_printf(arena, "arg%zu", i + 1);
        while (is_named(arguments, count, name)) name = arena_printf(arena, "arg_%s", name);
        arguments[i].name = name;
    }
    if (route->spec && !route->spec->dispatch)
        bind_by_name(&route->advice->signature, arguments, count);
    return arguments;
}

static bool goes_by(const HostFunction *function, const char *pattern) {
    for (size_t i = 0; i < function->aliases.count; i++)
        if (route_names(pattern, function->aliases.items[i])) return true;
    return route_names(pattern, function->name);
}

static bool is_called_from(const Advice *advice, const char *holder) {
    for (size_t i = 0; i < advice->callers.count; i++)
        if (route_names(advice->callers.items[i].text, holder)) return true;
    return !advice->callers.count;
}

bool match_wants_place(const AspectSet *set, const HostFunction *place) {
    for (size_t i = 0; i < set->advice.count; i++) {
        const Advice *advice = set->advice.items[i];
        if (advice->joins != place->kind || !is_called_from(advice, place->holder)) continue;
        for (size_t j = 0; j < advice->names.count; j++)
            for (PointcutRoute route =
                     route_start(set, advice, &advice->names.items[j], place->language);
                 route_next(&route);)
                if (goes_by(place, route.pattern)) return true;
    }
    return false;
}

bool match_seeks(const AspectSet *set, JoinKind kind) {
    for (size_t i = 0; i < set->advice.count; i++)
        if (set->advice.items[i]->joins == kind) return true;
    return false;
}

static bool leads_to(const PointcutRoute *route, const HostFunction *function) {
    return route->advice->joins == function->kind && goes_by(function, route->pattern) &&
           is_called_from(route->advice, function->holder) &&
           !first_misfit(route_signature(route), function);
}

static void match_scripts(Arena *arena, const AspectSet *set, const Advice *advice,
                          const HostFunction *function, Matches *out) {
    for (size_t i = 0; i < advice->names.count; i++)
        for (PointcutRoute route =
                 route_start(set, advice, &advice->names.items[i], function->language);
             route_next(&route);)
            if (route_is_dispatcher(&route) && leads_to(&route, function) &&
                match_covers(advice, path_of(function)))
                script_match(arena, set, advice, route.pointcut,
                             (Script){function, route.spec,
                                      .named = name_arguments(arena, &route, function)},
                             out);
}

/* A name in full is preferred to a wildcard, since failing to weave it must be an error. */
static bool find_route(const AspectSet *set, const Advice *advice, const HostFunction *function,
                       PointcutRoute *out) {
    bool found = false;
    for (size_t i = 0; i < advice->names.count; i++) {
        for (PointcutRoute route =
                 route_start(set, advice, &advice->names.items[i], function->language);
             route_next(&route);) {
            if (route_is_dispatcher(&route) || !leads_to(&route, function)) continue;
            if (!found || (route_is_wild(out) && !route_is_wild(&route))) *out = route;
            found = true;
        }
    }
    return found && match_covers(advice, path_of(function));
}

Matches match_function(Arena *arena, const AspectSet *set, const HostFunction *function) {
    Matches matches = {0};
    for (size_t i = 0; i < set->advice.count; i++) {
        match_scripts(arena, set, set->advice.items[i], function, &matches);
        PointcutRoute route;
        if (!find_route(set, set->advice.items[i], function, &route)) continue;
        LIST_PUSH(arena, &matches,
                  (Match){route.advice, route.pointcut, function, route.spec, route_is_wild(&route),
                          .arguments = name_arguments(arena, &route, function)});
    }
    return matches;
}

static const char *explain(Arena *arena, const PointcutRoute *route, const HostFunction *function) {
    if (!match_covers(route->advice, path_of(function)))
        return "its file is not among those after 'in'";
    if (!is_called_from(route->advice, function->holder))
        return "that function is not among those after 'called from'";
    const Signature *signature = route_signature(route);
    size_t position = first_misfit(signature, function);
    size_t listed = signature->formals.count, count = function->parameters.count;
    if (!position) return NULL;
    if (position > listed || position > count)
        return arena_printf(arena, "it has %zu parameter%s, and the %s lists %zu%s", count,
                            count == 1 ? "" : "s", route->spec ? "spec" : "pointcut", listed,
                            count > listed ? "; end the list with * to take the rest" : "");
    return arena_printf(arena, "its parameter %zu is '%s', not '%s'%s", position,
                        function->parameters.items[position - 1].type->spelling,
                        span_text(arena, signature->formals.items[position - 1].type.span),
                        route->spec ? " as in the spec" : "");
}

const char *match_why_not(Arena *arena, const AspectSet *set, const Advice *advice,
                          const Name *pointcut, const HostFunction *function) {
    const char *why = route_names(pointcut->text, function->name)
                          ? "a spec gives this name to another function"
                          : NULL;
    for (PointcutRoute route = route_start(set, advice, pointcut, function->language);
         route_next(&route);) {
        if (!goes_by(function, route.pattern)) continue;
        why = explain(arena, &route, function);
        if (!why) break;
    }
    return why;
}

static bool is_word(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z');
}

/* Looks for the pattern's last run of letters, with a word's edge wherever it has no wildcard. */
bool match_could_name(const char *bytes, size_t length, const char *pattern) {
    const char *end = pattern + strlen(pattern);
    while (end > pattern && !is_word(end[-1])) end--;
    const char *start = end;
    while (start > pattern && is_word(start[-1])) start--;
    size_t size = (size_t)(end - start);
    bool open_left = start > pattern && start[-1] == '*', open_right = *end == '*';
    if (!size) return true;

    const char *last = bytes + length;
    for (const char *at = bytes; (at = memmem(at, (size_t)(last - at), start, size)); at++)
        if ((open_left || at == bytes || !is_word(at[-1])) &&
            (open_right || at + size == last || !is_word(at[size])))
            return true;
    return false;
}

bool match_could(const AspectSet *set, Language language, const char *path, const char *bytes,
                 size_t length) {
    for (size_t i = 0; length && i < set->advice.count; i++) {
        const Advice *advice = set->advice.items[i];
        if (!match_covers(advice, path)) continue;
        for (size_t j = 0; j < advice->names.count; j++)
            for (PointcutRoute route = route_start(set, advice, &advice->names.items[j], language);
                 route_next(&route);)
                if (match_could_name(bytes, length, route.pattern)) return true;
    }
    return false;
}

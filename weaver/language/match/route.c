#include "weaver/language/match/route.h"

#include <ctype.h>
#include <string.h>

const char *route_operator(const char *pattern) {
    for (const char *at = pattern; (at = strstr(at, "operator")); at++) {
        char next = at[strlen("operator")];
        if ((at == pattern || at[-1] == ':') && next && next != '_' &&
            !isalnum((unsigned char)next))
            return at;
    }
    return pattern + strlen(pattern);
}

static bool has_wildcard(const char *pattern) {
    return memchr(pattern, '*', (size_t)(route_operator(pattern) - pattern));
}

/* A star is a wildcard only before `end`. A mismatch goes back to the last one, which takes more.
 */
static bool fits(const char *pattern, const char *end, const char *name) {
    const char *star = NULL, *taken = NULL;
    while (*name) {
        if (*pattern == '*' && pattern < end) {
            star = ++pattern;
            taken = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (star) {
            pattern = star;
            name = ++taken;
        } else {
            return false;
        }
    }
    while (*pattern == '*' && pattern < end) pattern++;
    return !*pattern;
}

bool route_names(const char *pattern, const char *name) {
    bool rooted = !strncmp(pattern, "::", 2);
    if (rooted) pattern += 2;
    for (const char *end = route_operator(pattern); !fits(pattern, end, name);) {
        name = strstr(name, "::");
        if (rooted || !name) return false;
        name += 2;
    }
    return true;
}

PointcutRoute route_start(const AspectSet *set, const Advice *advice, const Name *pointcut,
                          Language language) {
    return (PointcutRoute){set, advice, pointcut, .language = language};
}

/* Whatever its scripts are written in, a dispatcher itself is C or C++. */
static bool passes_through(const SpecEntry *entry, const PointcutRoute *route) {
    bool admitted = !entry->pointcuts.count;
    for (size_t i = 0; i < entry->pointcuts.count; i++)
        admitted |= route_names(entry->pointcuts.items[i].text, route->pointcut->text) ||
                    route_names(route->pointcut->text, entry->pointcuts.items[i].text);
    return admitted && route->language & LANGUAGES_NATIVE;
}

/* An entry with no names after it stands for the function's own. */
static bool stands_for(const SpecEntry *entry, const PointcutRoute *route) {
    if (entry->has_phase && entry->phase != route->advice->phase) return false;
    if (route->advice->joins == JOIN_WRITE || (route->advice->joins && entry->dispatch))
        return false;
    if (entry->dispatch) return passes_through(entry, route);
    if (!(entry->languages & route->language)) return false;
    for (size_t i = 0; i < entry->pointcuts.count; i++)
        if (route_names(route->pointcut->text, entry->pointcuts.items[i].text)) return true;
    return !entry->pointcuts.count && !strcmp(route->pointcut->text, entry->function.text);
}

bool route_next(PointcutRoute *route) {
    bool wild = has_wildcard(route->pointcut->text);
    while (route->next < route->set->specs.count) {
        route->spec = route->set->specs.items[route->next++];
        if (!stands_for(route->spec, route)) continue;
        route->pattern = route->spec->function.text;
        route->moved |= !wild && !route->spec->dispatch;
        return true;
    }
    route->spec = NULL;
    route->pattern = route->pointcut->text;
    return !route->moved && route->next++ == route->set->specs.count;
}

const Signature *route_signature(const PointcutRoute *route) {
    return route->spec ? &route->spec->signature : &route->advice->signature;
}

bool route_is_dispatcher(const PointcutRoute *route) {
    return route->spec && route->spec->dispatch;
}

bool route_is_wild(const PointcutRoute *route) {
    for (size_t i = 0; i < route->advice->callers.count; i++)
        if (has_wildcard(route->advice->callers.items[i].text)) return true;
    return has_wildcard(route->pointcut->text) || has_wildcard(route->pattern);
}

#include "weaver/language/route.h"

#include <fnmatch.h>
#include <string.h>

bool route_names(const char *pattern, const char *name) {
    bool rooted = !strncmp(pattern, "::", 2), wild = strchr(pattern, '*');
    if (rooted) pattern += 2;
    while (wild ? fnmatch(pattern, name, 0) != 0 : strcmp(pattern, name) != 0) {
        name = strstr(name, "::");
        if (rooted || !name) return false;
        name += 2;
    }
    return true;
}

Route route_start(const AspectSet *set, const Advice *advice, const Name *pointcut,
                  Language language) {
    return (Route){set, advice, pointcut, .language = language};
}

/* An entry with no names after it stands for the function's own. */
static bool stands_for(const SpecEntry *entry, const Route *route) {
    if (entry->dispatch || !(entry->languages & route->language) ||
        (entry->has_phase && entry->phase != route->advice->phase))
        return false;
    for (size_t i = 0; i < entry->pointcuts.count; i++)
        if (route_names(route->pointcut->text, entry->pointcuts.items[i].text)) return true;
    return !entry->pointcuts.count && !strcmp(route->pointcut->text, entry->function.text);
}

bool route_next(Route *route) {
    bool wild = strchr(route->pointcut->text, '*');
    while (route->next < route->set->specs.count) {
        route->spec = route->set->specs.items[route->next++];
        if (!stands_for(route->spec, route)) continue;
        route->pattern = route->spec->function.text;
        route->moved = !wild;
        return true;
    }
    route->spec = NULL;
    route->pattern = route->pointcut->text;
    return !route->moved && route->next++ == route->set->specs.count;
}

const Signature *route_signature(const Route *route) {
    return route->spec ? &route->spec->signature : &route->advice->signature;
}

bool route_is_wild(const Route *route) {
    return strchr(route->pointcut->text, '*') || strchr(route->pattern, '*');
}

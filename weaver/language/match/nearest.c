/* The functions that a pointcut with no match may have meant. */
#include <string.h>

#include "weaver/language/match/match.h"
#include "weaver/language/match/route.h"

/* As many of the name's last parts as the pattern has. */
static const char *same_depth(const char *pattern, const char *name) {
    size_t parts = 1;
    for (const char *at = pattern; (at = strstr(at, "::")); at += 2) parts++;
    for (const char *at = name + strlen(name); at - name >= 2; at--)
        if (at[-1] == ':' && at[-2] == ':' && !--parts) return at;
    return name;
}

/* A wildcard at either end is free to stand for that end of the name. */
static size_t distance_to(const char *pattern, const char *name) {
    char letters[VALUE_MAX_STRING + 1], part[VALUE_MAX_STRING + 1];
    size_t count = 0;
    for (const char *at = pattern; *at && count < VALUE_MAX_STRING; at++)
        if (*at != '*') letters[count++] = *at;
    letters[count] = '\0';

    name = same_depth(pattern, name);
    size_t length = strlen(name), spare = length > count ? length - count : 0;
    bool open_left = *pattern == '*', open_right = pattern[strlen(pattern) - 1] == '*';
    size_t best = suggest_distance(letters, name);
    for (size_t from = 0; from <= spare; from++) {
        if ((from > 0 && !open_left) || (from < spare && !open_right)) continue;
        snprintf(part, sizeof part, "%.*s", (int)count, name + from);
        size_t distance = suggest_distance(letters, part);
        if (distance < best) best = distance;
    }
    /* A name that holds the other, as P_DamageMobj holds DamageMobj, is near however long it is. */
    return best > 2 && count > 2 && strcasestr(name, letters) ? 2 : best;
}

void nearest_consider(Arena *arena, const AspectSet *set, Nearest *nearest,
                      const HostFunction *function) {
    if (function->kind != nearest->advice->joins) return;
    const char *why = match_why_not(arena, set, nearest->advice, nearest->pointcut, function);
    size_t distance = why ? 0 : SIZE_MAX;
    for (PointcutRoute route =
             route_start(set, nearest->advice, nearest->pointcut, function->language);
         !why && route_next(&route);) {
        size_t own = distance_to(route.pattern, function->name) + 1;
        if (own < distance) distance = own;
    }
    size_t place = nearest->count;
    while (place && distance < nearest->best[place - 1].distance) place--;
    if (place == NEAREST_COUNT) return;

    const char *text =
        arena_printf(arena, "%s, %s%s, at %s:%u%s%s", function->name, function->kind ? "in " : "",
                     function->kind ? function->holder : function->signature, function->file,
                     function->line, why ? ": " : "", why ? why : "");
    /* A function in a header comes once for each unit that includes it. */
    for (size_t i = 0; i < nearest->count; i++)
        if (!strcmp(nearest->best[i].text, text)) return;
    if (nearest->count < NEAREST_COUNT) nearest->count++;
    for (size_t i = nearest->count - 1; i > place; i--) nearest->best[i] = nearest->best[i - 1];
    nearest->best[place].distance = distance;
    nearest->best[place].text = text;
}

const char *match_noun(JoinKind kind) {
    static const char *const nouns[] = {
        [JOIN_BODY] = "function", [JOIN_CALL] = "call", [JOIN_WRITE] = "write"};
    return nouns[kind];
}

void nearest_report(const Nearest *nearest, Diagnostics *diagnostics) {
    diagnose_error(diagnostics, nearest->pointcut->span, "the pointcut '%s' matches no %s",
                   nearest->pointcut->text, match_noun(nearest->advice->joins));
    /* Beside a function of the very name, others are noise. */
    for (size_t i = 0; i < nearest->count; i++)
        if (nearest->best[0].distance || !nearest->best[i].distance)
            diagnose_note(diagnostics, "nearest: %s", nearest->best[i].text);
}

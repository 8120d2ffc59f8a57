#include "weaver/targets/target.h"

#include <string.h>

#include "base/os/library.h"
#include "weaver/language/model/words.h"

const Target *target_load(const char *module, Error *error) {
    return install_load(module, "target", error);
}

void weave_refuse(Weave *weave, const Match *match, const char *obstacle) {
    Diagnostics *diagnostics = weave->diagnostics;
    const HostFunction *function = match->function;
    bool lenient = diagnostics->lenient;
    diagnostics->lenient |= match->wildcard;
    diagnose_error(diagnostics, match->pointcut->span, "cannot weave '%s' (%s:%u): %s",
                   function->name, function->file, function->line, obstacle);
    diagnostics->lenient = lenient;
}

/* A site is known by its signature and not by its line, so that it outlasts edits to its file. */
static void sign(const Weave *weave, HostFunction *place) {
    size_t number = 1;
    for (size_t i = 0; i < weave->functions.count; i++) {
        const HostFunction *other = weave->functions.items[i];
        number += other->kind == place->kind && !strcmp(other->name, place->name) &&
                  !strcmp(other->holder, place->holder) && !strcmp(other->file, place->file);
    }
    place->signature = arena_printf(weave->arena, "%s %zu of %s(%s)", match_noun(place->kind),
                                    number, place->name, place->signature);
}

/* The place as it would be if its object had each of the types that pointcuts name. */
static const HostFunction *with_any_owner(const Weave *weave, const HostFunction *place) {
    HostFunction *guess = ARENA_NEW(weave->arena, HostFunction);
    *guess = *place;
    guess->aliases = (Strings){0};
    for (size_t i = 0; i < weave->aspects->advice.count; i++) {
        const Advice *advice = weave->aspects->advice.items[i];
        for (size_t j = 0; advice->joins == place->kind && j < advice->names.count; j++) {
            const char *name = advice->names.items[j].text, *last = words_last_part(name);
            if (last > name + strlen("::") && !strcmp(last, words_last_part(place->name)))
                LIST_PUSH(weave->arena, &guess->aliases, name + strspn(name, ":"));
        }
    }
    return guess;
}

static void pass_over(Weave *weave, Match match, const char *obstacle) {
    const HostFunction *place = match.function;
    diagnose_warning(weave->diagnostics, match.pointcut->span,
                     "this advice does not reach '%s' in '%s' (%s:%u): %s", place->name,
                     place->holder, place->file, place->line, obstacle);
    LIST_PUSH(weave->arena, &weave->matches, (WovenMatch){match, false});
}

static void pass_over_guesses(Weave *weave, const HostFunction *place, Matches sure) {
    Matches guessed = match_function(weave->arena, weave->aspects, with_any_owner(weave, place));
    for (size_t i = 0; i < guessed.count; i++) {
        bool is_sure = false;
        for (size_t j = 0; j < sure.count; j++)
            is_sure |= sure.items[j].advice == guessed.items[i].advice;
        if (!is_sure)
            pass_over(weave, guessed.items[i],
                      arena_printf(weave->arena,
                                   "its object's type is not known; '%s' alone matches any",
                                   words_last_part(place->name)));
    }
}

Matches weave_place(Weave *weave, HostFunction *place, const char *obstacle, bool any_owner) {
    Matches matches = match_function(weave->arena, weave->aspects, place);
    if (matches.count) sign(weave, place);
    LIST_PUSH(weave->arena, &weave->functions, place);
    if (any_owner) pass_over_guesses(weave, place, matches);
    for (size_t i = 0; obstacle && i < matches.count; i++)
        pass_over(weave, matches.items[i], obstacle);
    return obstacle ? (Matches){0} : matches;
}

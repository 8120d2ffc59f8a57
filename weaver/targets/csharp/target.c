/* Weaves a folder of C#: reads every file, and then matches, checks and joins each member. */
#include <string.h>

#include "base/os/library.h"
#include "weaver/targets/csharp/host.h"
#include "weaver/targets/csharp/join.h"
#include "weaver/targets/csharp/numbers.h"
#include "weaver/targets/csharp/obstacle.h"
#include "weaver/targets/csharp/places.h"
#include "weaver/targets/csharp/tuning.h"

typedef struct {
    Arena *arena;
    Weave *weave;
    CsHost host;
    Strings name_takers;
    CsUnit unit;
} CsWeaving;

static void take_match(Arena *arena, Matches *matches, Match match) {
    size_t at = 0;
    while (at < matches->count && matches->items[at].advice->index < match.advice->index) at++;
    if (at < matches->count && matches->items[at].advice == match.advice) {
        if (!match.wildcard) matches->items[at] = match;
        return;
    }
    LIST_PUSH(arena, matches, match);
    memmove(matches->items + at + 1, matches->items + at, (matches->count - 1 - at) * sizeof match);
    matches->items[at] = match;
}

/* A wildcard sees only an accessor's own name, and passes over an automatic one, which is data. */
static Matches find_matches(const CsWeaving *weaving, const CsFunction *function) {
    Matches matches = {0};
    for (size_t i = 0; i <= function->aliases.count; i++) {
        HostFunction named = function->host;
        if (i) named.name = function->aliases.items[i - 1];
        Matches found = match_function(weaving->arena, weaving->weave->aspects, &named);
        for (size_t j = 0; j < found.count; j++) {
            found.items[j].function = &function->host;
            if (!found.items[j].wildcard || (!i && !function->is_automatic))
                take_match(weaving->arena, &matches, found.items[j]);
        }
    }
    return matches;
}

static const Lowered *lower(CsWeaving *weaving, const CsFunction *function, Match match) {
    Phase phase = match.advice->phase;
    const char *obstacle = cs_obstacle(function, phase, weaving->name_takers);
    if (obstacle) {
        weave_refuse(weaving->weave, &match, obstacle);
        return NULL;
    }
    /* A struct has no `this` until its constructor has set every field. */
    if (phase == PHASE_BEFORE && function->member->place.scope->kind == SCOPE_STRUCT &&
        tree_is(function->node, "constructor_declaration")) {
        HostFunction *selfless = ARENA_NEW(weaving->arena, HostFunction);
        *selfless = function->host;
        selfless->self = NULL;
        match.function = selfless;
    }
    weaving->host.function = function;
    weaving->host.excuse = NULL;
    const Lowered *lowered = lower_match(weaving->arena, weaving->weave->aspects, &match,
                                         &weaving->host.host, weaving->weave->diagnostics);
    if (!lowered && weaving->host.excuse)
        diagnose_note(weaving->weave->diagnostics, "%s", weaving->host.excuse);
    obstacle = lowered ? cs_join_obstacle(&weaving->unit, function, lowered) : NULL;
    if (obstacle) weave_refuse(weaving->weave, &match, obstacle);
    return obstacle ? NULL : lowered;
}

static void weave_member(CsWeaving *weaving, const CsMember *member) {
    Arena *arena = weaving->arena;
    CsFunctions functions = cs_functions_of(member);
    Lowerings *advice = arena_alloc(arena, functions.count, sizeof *advice);
    bool is_advised = false;
    const char *classes = "";
    for (size_t i = 0; i < functions.count; i++) {
        classes = arena_printf(
            arena, "%s%s", classes,
            cs_places_join(weaving->weave, &weaving->unit, &weaving->host, functions.items[i]));
        LIST_PUSH(arena, &weaving->weave->functions, &functions.items[i]->host);
        Matches matches = find_matches(weaving, functions.items[i]);
        for (size_t j = 0; j < matches.count; j++) {
            const Lowered *lowered = lower(weaving, functions.items[i], matches.items[j]);
            LIST_PUSH(arena, &weaving->weave->matches,
                      (WovenMatch){matches.items[j], lowered != NULL});
            if (lowered) LIST_PUSH(arena, &advice[i], lowered);
            is_advised |= lowered != NULL;
        }
    }
    if (is_advised) cs_join(&weaving->unit, functions, advice);
    if (*classes) cs_unit_add_after(&weaving->unit, member->place.node, classes);
}

static bool has_matched(const Weave *weave, const Advice *advice) {
    for (size_t i = 0; i < weave->matches.count; i++)
        if (weave->matches.items[i].match.advice == advice) return true;
    return false;
}

static void refuse_lookalikes(CsWeaving *weaving, const CsMember *member) {
    CsFunctions lookalikes = cs_lookalikes_of(member);
    for (size_t i = 0; i < lookalikes.count; i++) {
        Matches matches = find_matches(weaving, lookalikes.items[i]);
        for (size_t j = 0; j < matches.count; j++) {
            const Match *match = &matches.items[j];
            if (match->wildcard || has_matched(weaving->weave, match->advice)) continue;
            weave_refuse(weaving->weave, match,
                         tree_is(lookalikes.items[i]->node, "method_declaration")
                             ? "it has no body; name a method that implements it or calls it"
                             : "it is a local function; name the method that holds it");
            LIST_PUSH(weaving->arena, &weaving->weave->matches, (WovenMatch){*match, false});
        }
    }
}

/* Only then is it worth looking inside every body. */
static bool has_unmatched(const CsWeaving *weaving) {
    for (size_t i = 0; i < weaving->weave->aspects->advice.count; i++)
        if (!has_matched(weaving->weave, weaving->weave->aspects->advice.items[i])) return true;
    return false;
}

static bool could_match(const CsWeaving *weaving, const WeaveSource *file, Span span) {
    const AspectSet *set = weaving->weave->aspects;
    const char *bytes = file->source.text + span.offset;
    return match_could(set, LANGUAGE_CSHARP, file->path, bytes, span.length) ||
           cs_could_tune(set, file->path, bytes, span.length);
}

/* A file that no pointcut can reach need not parse, since it is only copied. */
static CsFile *read_file(CsWeaving *weaving, const WeaveSource *given) {
    Diagnostics *diagnostics = weaving->weave->diagnostics;
    const Source *source = &given->source;
    bool matters = given->named || strlen(source->text) < source->length ||
                   could_match(weaving, given, (Span){.length = (uint32_t)source->length});
    bool lenient = diagnostics->lenient;
    diagnostics->lenient |= !matters;
    CsFile *file = cs_file_parse(source, given->path, diagnostics);
    diagnostics->lenient = lenient;
    weaving->weave->incomplete |= !file && matters;
    for (size_t i = 0; file && i < file->unread.count; i++)
        if (could_match(weaving, given, file->unread.items[i]))
            diagnose_warning(diagnostics, file->unread.items[i],
                             "no function in this branch is woven, since the file parses only "
                             "with the first branch of each #if");
    return file;
}

static bool weave_folder(Weave *weave, Error *error) {
    (void)error;
    Arena *arena = weave->arena;
    CsProgram *program = cs_program_new(arena);
    CsWeaving weaving = {arena, weave, .host = cs_host_new(program)};
    CsFile **files = arena_alloc(arena, weave->sources.count, sizeof(CsFile *));
    for (size_t i = 0; i < weave->sources.count; i++)
        if ((files[i] = read_file(&weaving, &weave->sources.items[i])))
            cs_program_add(program, files[i]);
    weaving.name_takers = cs_find_name_takers(program);

    CsUnit *units = arena_alloc(arena, weave->sources.count, sizeof *units);
    for (size_t i = 0; i < weave->sources.count; i++)
        if (files[i]) units[i] = cs_unit_new(arena, weave, files[i]);
    cs_tune(weave, program, units);

    CsMembers members = program->members;
    for (size_t i = 0, next = 0; i < weave->sources.count; i++) {
        if (!files[i]) continue;
        weaving.unit = units[i];
        while (next < members.count && members.items[next]->place.file == files[i])
            weave_member(&weaving, members.items[next++]);
        if (!weaving.unit.edits.count) continue;
        const char *text = cs_unit_finish(&weaving.unit);
        LIST_PUSH(arena, &weave->files,
                  (WovenFile){weave->sources.items[i].path, text, .length = strlen(text)});
    }
    if (has_unmatched(&weaving))
        for (size_t i = 0; i < members.count; i++) refuse_lookalikes(&weaving, members.items[i]);
    return true;
}

/* Any type from another file is taken as an outside one. */
static bool list(const Source *source, Diagnostics *diagnostics, FunctionBodies *out) {
    CsFile *file = cs_file_parse(source, source->path, diagnostics);
    if (!file) return false;
    CsProgram *program = cs_program_new(diagnostics->arena);
    cs_program_add(program, file);
    for (size_t i = 0; i < program->members.count; i++) {
        CsFunctions own = cs_functions_of(program->members.items[i]);
        for (size_t j = 0; j < own.count; j++) {
            const CsFunction *function = own.items[j];
            FunctionBody body = {&function->host, function->body_start, function->body_end};
            if (!function->is_automatic) LIST_PUSH(diagnostics->arena, out, body);
        }
    }
    return true;
}

/* @"text", in which a backslash is itself. */
static const char *past_verbatim(const char *at, const char *end) {
    if (at[0] != '@' || at[1] != '"') return NULL;
    const char *quote = strchr(at + 2, '"');
    return quote ? quote + 1 : end;
}

MODULE_EXPORT const Target target = {
    weave_folder, "Compile", list, {.past_string = past_verbatim}, cs_numbers};

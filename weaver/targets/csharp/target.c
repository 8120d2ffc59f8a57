/* Weaves a folder of C#: reads every file, and then matches, checks and joins each member. */
#include <string.h>

#include "base/install.h"
#include "weaver/targets/csharp/host.h"
#include "weaver/targets/csharp/join.h"
#include "weaver/targets/csharp/obstacle.h"

typedef struct {
    Arena *arena;
    const AspectSet *aspects;
    Diagnostics *diagnostics;
    ScriptWeave *out;
    CsHost host;
    Strings tellers;
    CsUnit unit;
} Weaving;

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
static Matches find_matches(const Weaving *weaving, const CsFunction *function) {
    Matches matches = {0};
    for (size_t i = 0; i <= function->aliases.count; i++) {
        HostFunction named = function->host;
        if (i) named.name = function->aliases.items[i - 1];
        Matches found = match_function(weaving->arena, weaving->aspects, &named);
        for (size_t j = 0; j < found.count; j++) {
            found.items[j].function = &function->host;
            if (!found.items[j].wildcard || (!i && !function->is_automatic))
                take_match(weaving->arena, &matches, found.items[j]);
        }
    }
    return matches;
}

static const Lowered *refuse(Diagnostics *diagnostics, const Match *match, const char *obstacle) {
    const HostFunction *function = match->function;
    bool lenient = diagnostics->lenient;
    diagnostics->lenient |= match->wildcard;
    diagnose_error(diagnostics, match->pointcut->span, "cannot weave '%s' (%s:%u): %s",
                   function->name, function->file, function->line, obstacle);
    diagnostics->lenient = lenient;
    return NULL;
}

static const Lowered *lower(Weaving *weaving, const CsFunction *function, Match match) {
    Phase phase = match.advice->phase;
    const char *obstacle = cs_obstacle(function, phase, weaving->tellers);
    if (obstacle) return refuse(weaving->diagnostics, &match, obstacle);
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
    const Lowered *lowered = lower_match(weaving->arena, weaving->aspects, &match,
                                         &weaving->host.host, weaving->diagnostics);
    if (!lowered && weaving->host.excuse)
        diagnose_note(weaving->diagnostics, "%s", weaving->host.excuse);
    obstacle = lowered ? cs_join_obstacle(&weaving->unit, function, lowered) : NULL;
    return obstacle ? refuse(weaving->diagnostics, &match, obstacle) : lowered;
}

static void weave_member(Weaving *weaving, const CsMember *member) {
    Arena *arena = weaving->arena;
    CsFunctions functions = cs_functions_of(member);
    CsLowerings *advice = arena_alloc(arena, functions.count, sizeof *advice);
    bool is_advised = false;
    for (size_t i = 0; i < functions.count; i++) {
        LIST_PUSH(arena, &weaving->out->functions, &functions.items[i]->host);
        Matches matches = find_matches(weaving, functions.items[i]);
        for (size_t j = 0; j < matches.count; j++) {
            const Lowered *lowered = lower(weaving, functions.items[i], matches.items[j]);
            LIST_PUSH(arena, &weaving->out->matches,
                      (ScriptMatch){matches.items[j], lowered != NULL});
            if (lowered) LIST_PUSH(arena, &advice[i], lowered);
            is_advised |= lowered != NULL;
        }
    }
    if (is_advised) cs_join(&weaving->unit, functions, advice);
}

static bool has_matched(const ScriptWeave *weave, const Advice *advice) {
    for (size_t i = 0; i < weave->matches.count; i++)
        if (weave->matches.items[i].match.advice == advice) return true;
    return false;
}

static void refuse_lookalikes(Weaving *weaving, const CsMember *member) {
    CsFunctions lookalikes = cs_lookalikes_of(member);
    for (size_t i = 0; i < lookalikes.count; i++) {
        Matches matches = find_matches(weaving, lookalikes.items[i]);
        for (size_t j = 0; j < matches.count; j++) {
            const Match *match = &matches.items[j];
            if (match->wildcard || has_matched(weaving->out, match->advice)) continue;
            refuse(weaving->diagnostics, match,
                   tree_is(lookalikes.items[i]->node, "method_declaration")
                       ? "it has no body; name a method that implements it or calls it"
                       : "it is a local function; name the method that holds it");
            LIST_PUSH(weaving->arena, &weaving->out->matches, (ScriptMatch){*match, false});
        }
    }
}

/* Only then is it worth looking inside every body. */
static bool has_unmatched(const Weaving *weaving) {
    for (size_t i = 0; i < weaving->aspects->advice.count; i++)
        if (!has_matched(weaving->out, weaving->aspects->advice.items[i])) return true;
    return false;
}

static bool could_match(const Weaving *weaving, const ScriptFile *file, Span span) {
    return match_could(weaving->aspects, LANGUAGE_CSHARP, file->path,
                       file->source.text + span.offset, span.length);
}

/* A file that no pointcut can reach need not parse, since it is only copied. */
static CsFile *read_file(Weaving *weaving, const ScriptFile *given) {
    Diagnostics *diagnostics = weaving->diagnostics;
    const Source *source = &given->source;
    bool matters = given->named || strlen(source->text) < source->length ||
                   could_match(weaving, given, (Span){.length = (uint32_t)source->length});
    bool lenient = diagnostics->lenient;
    diagnostics->lenient |= !matters;
    CsFile *file = cs_file_parse(source, given->path, diagnostics);
    diagnostics->lenient = lenient;
    weaving->out->incomplete |= !file && matters;
    for (size_t i = 0; file && i < file->unread.count; i++)
        if (could_match(weaving, given, file->unread.items[i]))
            diagnose_warning(diagnostics, file->unread.items[i],
                             "no function in this branch is woven, since the file parses only "
                             "with the first branch of each #if");
    return file;
}

static void weave(Arena *arena, ScriptRequest *request, Diagnostics *diagnostics,
                  ScriptWeave *out) {
    CsProgram *program = cs_program_new(arena);
    Weaving weaving = {arena, request->aspects, diagnostics, out, .host = cs_host_new(program)};
    CsFile **files = arena_alloc(arena, request->files.count, sizeof(CsFile *));
    for (size_t i = 0; i < request->files.count; i++)
        if ((files[i] = read_file(&weaving, &request->files.items[i])))
            cs_program_add(program, files[i]);
    weaving.tellers = cs_find_tellers(program);

    CsMembers members = program->members;
    for (size_t i = 0, next = 0; i < request->files.count; i++) {
        if (!files[i]) continue;
        weaving.unit = cs_unit_new(arena, request, files[i]);
        while (next < members.count && members.items[next]->place.file == files[i])
            weave_member(&weaving, members.items[next++]);
        if (!weaving.unit.sites.count) continue;
        ScriptFile *file = &request->files.items[i];
        file->woven = cs_unit_finish(&weaving.unit);
        file->woven_length = strlen(file->woven);
    }
    if (!has_unmatched(&weaving)) return;
    for (size_t i = 0; i < members.count; i++) refuse_lookalikes(&weaving, members.items[i]);
}

MODULE_EXPORT const ScriptTarget script_target = {.weave = weave};

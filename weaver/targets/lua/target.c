/* Reads every file, since a name that advice uses may be made in any of them, and then weaves. */
#include <string.h>

#include "base/install.h"
#include "weaver/targets/lua/host.h"
#include "weaver/targets/lua/setup.h"
#include "weaver/targets/lua/syntax.h"

typedef struct {
    Arena *arena;
    const ScriptRequest *request;
    Diagnostics *diagnostics;
    ScriptWeave *out;
    Host *host;
    const LuaUsage *usage;
} Weave;

/* A file that can hold no match may be a template or another dialect, and is copied as it is. */
static bool read_file(const Weave *weave, const ScriptFile *file, LuaFile *out) {
    const Source *source = &file->source;
    Diagnostics *diagnostics = weave->diagnostics;
    bool matters = file->named || match_could(weave->request->aspects, LANGUAGE_LUA, file->path,
                                              source->text, source->length);
    diagnostics->lenient = !matters;
    const char *mark = strstr(source->text, "local gs_run ");
    bool ok = mark && mark == source->text + lua_syntax_start(source->text, source->length)
                  ? diagnose_error(diagnostics, (Span){0},
                                   "%s is woven already; weave the original", source->path)
                  : lua_file_read(source, file->path, diagnostics, out);
    diagnostics->lenient = false;
    if (!ok && !matters)
        diagnose_note(diagnostics, "no pointcut names anything in it, so it is left as it is");
    weave->out->incomplete |= !ok && matters;
    return ok;
}

/* Baking leaves nothing of advice that only reports. */
static bool does_nothing(const Weave *weave, const Lowered *lowered) {
    return weave->request->aspects->baked && lowered->match.advice->phase != PHASE_DURING &&
           !lowered->body.count && !lowered->finish.count;
}

static LuaAdviceList lower_function(const Weave *weave, LuaFunction *function) {
    Arena *arena = weave->arena;
    const AspectSet *set = weave->request->aspects;
    function->implied = match_imply_parameters(arena, set, &function->host);
    LIST_PUSH(arena, &weave->out->functions, &function->host);
    Matches matches = match_function(arena, set, &function->host);
    LuaAdviceList advice = {0};
    for (size_t i = 0; i < matches.count; i++) {
        const Lowered *lowered =
            lower_match(arena, set, &matches.items[i], weave->host, weave->diagnostics);
        LIST_PUSH(arena, &weave->out->matches, (ScriptMatch){matches.items[i], lowered != NULL});
        if (lowered && !does_nothing(weave, lowered)) LIST_PUSH(arena, &advice, lowered);
    }
    return advice;
}

static LuaJoin join_file(const Weave *weave, const LuaFile *parsed, const LuaAdviceList *advice) {
    LuaJoin join = {weave->arena,   weave->request->aspects,
                    parsed->source, weave->host,
                    weave->usage,   .readable = {.arena = weave->arena}};
    for (size_t i = 0; i < parsed->functions.count; i++)
        if (advice[i].count) lua_join_function(&join, parsed->functions.items[i], advice[i]);
    lua_join_finish(&join, lua_setup(weave->request, &join));
    return join;
}

/* Has the function on this line take its advice in a wrapper, unless it does already. */
static bool make_room(const LuaFile *parsed, unsigned line) {
    bool made = false;
    for (size_t i = 0; i < parsed->functions.count; i++) {
        LuaFunction *function = parsed->functions.items[i];
        if (function->is_crowded || function->host.line != line) continue;
        made = function->is_crowded = true;
    }
    return made;
}

/* Advice takes locals and upvalues, of which each Lua allows only so many. A file that is past
 * LuaJIT's limit as it stands is for Lua 5.4 alone. */
static void weave_file(const Weave *weave, ScriptFile *file, const LuaFile *parsed,
                       const LuaAdviceList *advice) {
    Arena *arena = weave->arena;
    const Source *source = &file->source;
    const char *plain = lua_syntax_plain(arena, source->text, source->length), *why;
    bool fits_luajit = !lua_syntax_crowded(plain, source->length);
    LuaJoin join;
    unsigned line;
    do {
        join = join_file(weave, parsed, advice);
        Text woven = {0};
        lua_join_apply(&join, plain, &woven);
        why = lua_syntax_error(arena, woven.data, woven.length, &line);
        if (!why && fits_luajit && (line = lua_syntax_crowded(woven.data, woven.length)))
            why = "LuaJIT allows a function 60 upvalues";
        text_free(&woven);
    } while (why && make_room(parsed, line));
    if (why && join.sites.count)
        diagnose_error(weave->diagnostics, lua_line_span(source, line),
                       "this cannot be woven, since Lua would refuse it with its advice: %s", why);
    if (why) return;
    Text *woven = arena_text(arena);
    lua_join_apply(&join, source->text, woven);
    file->woven = woven->data;
    file->woven_length = woven->length;
}

/* A file with no advice is woven too if it endangers Lua's library, so as to take that first. */
static void weave_files(const Weave *weave, const LuaFile *parsed) {
    size_t count = weave->request->files.count;
    LuaAdviceList **advice = arena_alloc(weave->arena, count, sizeof *advice);
    bool *advised = arena_alloc(weave->arena, count, sizeof *advised), any = false;
    for (size_t i = 0; i < count; i++) {
        advice[i] = arena_alloc(weave->arena, parsed[i].functions.count, sizeof **advice);
        for (size_t j = 0; j < parsed[i].functions.count; j++) {
            advice[i][j] = lower_function(weave, parsed[i].functions.items[j]);
            any |= advised[i] |= advice[i][j].count > 0;
        }
    }
    for (size_t i = 0; any && i < count; i++)
        if (advised[i] || parsed[i].endangers_library)
            weave_file(weave, &weave->request->files.items[i], &parsed[i], advice[i]);
}

static void weave_all(Arena *arena, ScriptRequest *request, Diagnostics *diagnostics,
                      ScriptWeave *out) {
    LuaUsage usage = {.arena = arena};
    Weave weave = {arena, request, diagnostics, out, lua_host_new(&usage), &usage};
    LuaFile *parsed = arena_alloc(arena, request->files.count, sizeof *parsed);
    for (size_t i = 0; i < request->files.count; i++)
        if (read_file(&weave, &request->files.items[i], &parsed[i]))
            lua_usage_add(&usage, &parsed[i]);
    if (!out->incomplete) weave_files(&weave, parsed);
    lua_usage_free(&usage);
}

MODULE_EXPORT const ScriptTarget script_target = {weave_all};

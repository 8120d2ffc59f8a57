/* Reads every file, since a name that advice uses may be made in any of them, and then weaves. */
#include <string.h>

#include "base/install.h"
#include "weaver/lua/host.h"
#include "weaver/lua/setup.h"
#include "weaver/lua/syntax.h"

typedef struct {
    Arena *arena;
    const ScriptRequest *request;
    Diagnostics *diagnostics;
    ScriptWeave *out;
    Host *host;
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

static void weave_function(const Weave *weave, LuaJoin *join, const LuaFunction *function) {
    Arena *arena = weave->arena;
    LIST_PUSH(arena, &weave->out->functions, &function->host);
    Matches matches = match_function(arena, join->aspects, &function->host);
    LuaAdviceList advice = {0};
    for (size_t i = 0; i < matches.count; i++) {
        const Lowered *lowered =
            lower_match(arena, join->aspects, &matches.items[i], weave->host, weave->diagnostics);
        LIST_PUSH(arena, &weave->out->matches, (ScriptMatch){matches.items[i], lowered != NULL});
        if (lowered && !does_nothing(weave, lowered)) LIST_PUSH(arena, &advice, lowered);
    }
    if (advice.count) lua_join_function(join, function, advice);
}

/* Advice takes locals and upvalues, of which Lua allows only so many. */
static bool check_woven(const Weave *weave, const LuaJoin *join) {
    const Source *source = join->source;
    Text plain = {0};
    lua_join_apply(join, lua_syntax_plain(weave->arena, source->text, source->length), &plain);
    unsigned line;
    const char *why = lua_syntax_error(weave->arena, plain.data, plain.length, &line);
    text_free(&plain);
    return !why || diagnose_error(
                       weave->diagnostics, lua_line_span(source, line),
                       "this cannot be woven, since Lua would refuse it with its advice: %s", why);
}

static void weave_file(const Weave *weave, ScriptFile *file, const LuaFile *parsed) {
    Arena *arena = weave->arena;
    LuaJoin join = {arena, weave->request->aspects, &file->source, weave->host,
                    .readable = {.arena = arena}};
    for (size_t i = 0; i < parsed->functions.count; i++)
        weave_function(weave, &join, parsed->functions.items[i]);
    if (!join.sites.count) return;
    lua_join_finish(&join, lua_setup(weave->request, &join));
    if (!check_woven(weave, &join)) return;
    Text woven = {0};
    lua_join_apply(&join, file->source.text, &woven);
    file->woven = arena_copy(arena, woven.data, woven.length);
    file->woven_length = woven.length;
    text_free(&woven);
}

static void weave_all(Arena *arena, ScriptRequest *request, Diagnostics *diagnostics,
                      ScriptWeave *out) {
    LuaUsage usage = {.arena = arena};
    Weave weave = {arena, request, diagnostics, out, lua_host_new(&usage)};
    LuaFile *parsed = arena_alloc(arena, request->files.count, sizeof *parsed);
    for (size_t i = 0; i < request->files.count; i++)
        if (read_file(&weave, &request->files.items[i], &parsed[i]))
            lua_usage_add(&usage, &parsed[i]);
    for (size_t i = 0; i < request->files.count && !out->incomplete; i++)
        weave_file(&weave, &request->files.items[i], &parsed[i]);
    lua_usage_free(&usage);
}

MODULE_EXPORT const ScriptTarget script_target = {weave_all};

/* Reads every file, since a name that advice uses may be made in any of them, and then weaves. */
#include <string.h>

#include "base/os/library.h"
#include "weaver/targets/lua/host.h"
#include "weaver/targets/lua/numbers.h"
#include "weaver/targets/lua/places.h"
#include "weaver/targets/lua/setup.h"
#include "weaver/targets/lua/syntax.h"
#include "weaver/targets/lua/tuning.h"

/* A file that can hold no match may be a template or another dialect, and is copied as it is. */
static bool read_file(Weave *weave, const WeaveSource *file, LuaFile *out) {
    const Source *source = &file->source;
    Diagnostics *diagnostics = weave->diagnostics;
    bool matters = file->named || match_could(weave->aspects, LANGUAGE_LUA, file->path,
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
    weave->incomplete |= !ok && matters;
    return ok;
}

/* Baking leaves nothing of advice that only reports. */
static bool does_nothing(const Weave *weave, const Lowered *lowered) {
    return weave->aspects->baked && lowered->match.advice->phase != PHASE_DURING &&
           !lowered->body.count && !lowered->finish.count;
}

static Lowerings lower_matches(Weave *weave, Host *host, Matches matches) {
    Arena *arena = weave->arena;
    const AspectSet *set = weave->aspects;
    Lowerings advice = {0};
    for (size_t i = 0; i < matches.count; i++) {
        const Lowered *lowered =
            lower_match(arena, set, &matches.items[i], host, weave->diagnostics);
        LIST_PUSH(arena, &weave->matches, (WovenMatch){matches.items[i], lowered != NULL});
        if (lowered && !does_nothing(weave, lowered)) LIST_PUSH(arena, &advice, lowered);
    }
    return advice;
}

static Lowerings lower_function(Weave *weave, Host *host, LuaFunction *function) {
    function->implied = match_imply_parameters(weave->arena, weave->aspects, &function->host);
    LIST_PUSH(weave->arena, &weave->functions, &function->host);
    return lower_matches(weave, host,
                         match_function(weave->arena, weave->aspects, &function->host));
}

static LuaJoin join_file(const Weave *weave, LuaJoin join, const LuaFile *parsed,
                         const Lowerings *advice) {
    lua_join_start(&join);
    for (size_t i = 0; i < parsed->functions.count; i++)
        if (advice[i].count) lua_join_function(&join, parsed->functions.items[i], advice[i]);
    lua_places_join(&join, parsed);
    lua_join_finish(&join, lua_setup(weave, &join));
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
static void weave_file(Weave *weave, LuaJoin empty, const char *path, const LuaFile *parsed,
                       const Lowerings *advice) {
    Arena *arena = weave->arena;
    const Source *source = empty.source = parsed->source;
    const char *plain = lua_syntax_plain(arena, source->text, source->length), *why;
    bool fits_luajit = !lua_syntax_crowded(plain, source->length);
    LuaJoin join;
    unsigned line;
    do {
        join = join_file(weave, empty, parsed, advice);
        Text woven = {0};
        lua_join_apply(&join, plain, &woven);
        why = lua_syntax_error(arena, woven.data, woven.length, &line);
        if (!why && fits_luajit && (line = lua_syntax_crowded(woven.data, woven.length)))
            why = "LuaJIT allows a function 60 upvalues";
        text_free(&woven);
    } while (why && make_room(parsed, line));
    if (why && (join.sites.count || join.tuned.count))
        diagnose_error(weave->diagnostics, lua_line_span(source, line),
                       "this cannot be woven, since Lua would refuse it with its advice: %s", why);
    if (why) return;
    Text *woven = arena_text(arena);
    lua_join_apply(&join, source->text, woven);
    LIST_PUSH(arena, &weave->files, (WovenFile){path, woven->data, .length = woven->length});
}

/* A file with no advice is woven too if it endangers Lua's library, so as to take that first. */
static void weave_files(Weave *weave, LuaUsage *usage, LuaFile *parsed) {
    LuaJoin empty = {weave->arena, weave->aspects, .host = lua_host_new(usage), .usage = usage,
                     .readable = {.arena = weave->arena}};
    size_t count = weave->sources.count;
    Lowerings **advice = arena_alloc(weave->arena, count, sizeof *advice);
    bool *advised = arena_alloc(weave->arena, count, sizeof *advised), any = false;
    SourceEdits *tuned = lua_tune(weave, parsed);
    for (size_t i = 0; i < count; i++) {
        any |= advised[i] = tuned[i].count > 0;
        advice[i] = arena_alloc(weave->arena, parsed[i].functions.count, sizeof **advice);
        for (size_t j = 0; j < parsed[i].functions.count; j++) {
            advice[i][j] = lower_function(weave, empty.host, parsed[i].functions.items[j]);
            any |= advised[i] |= advice[i][j].count > 0;
        }
        lua_places_find(weave, usage, empty.host, &parsed[i], lower_matches);
        any |= advised[i] |= parsed[i].places.count > 0;
    }
    for (size_t i = 0; any && i < count; i++) {
        empty.tuned = tuned[i];
        if (advised[i] || parsed[i].endangers_library)
            weave_file(weave, empty, weave->sources.items[i].path, &parsed[i], advice[i]);
    }
}

static bool weave_folder(Weave *weave, Error *error) {
    (void)error;
    LuaUsage usage = {.arena = weave->arena};
    LuaFile *parsed = arena_alloc(weave->arena, weave->sources.count, sizeof *parsed);
    for (size_t i = 0; i < weave->sources.count; i++)
        if (read_file(weave, &weave->sources.items[i], &parsed[i]))
            lua_usage_add(&usage, &parsed[i]);
    if (!weave->incomplete) weave_files(weave, &usage, parsed);
    lua_usage_free(&usage);
    return true;
}

static bool list(const Source *source, Diagnostics *diagnostics, FunctionBodies *out) {
    LuaFile file = {0};
    if (!lua_file_read(source, source->path, diagnostics, &file)) return false;
    for (size_t i = 0; i < file.functions.count; i++) {
        const LuaFunction *function = file.functions.items[i];
        uint32_t start = ts_node_end_byte(tree_field(function->node, "parameters"));
        LIST_PUSH(diagnostics->arena, out,
                  (FunctionBody){&function->host, start, ts_node_end_byte(function->node)});
    }
    return true;
}

/* [==[ text ]==], with any number of equals signs. */
static const char *past_long_bracket(const char *at, const char *end) {
    if (*at != '[') return NULL;
    size_t level = strspn(at + 1, "=");
    if (at[level + 1] != '[') return NULL;
    while ((at = strchr(at + 1, ']')))
        if (strspn(at + 1, "=") == level && at[level + 1] == ']') return at + level + 2;
    return end;
}

static const char *past_comment(const char *at, const char *end) {
    if (at[0] != '-' || at[1] != '-') return NULL;
    const char *past = past_long_bracket(at + 2, end);
    return past ? past : at + strcspn(at, "\n");
}

MODULE_EXPORT const Target target = {
    weave_folder, "Run", list, {past_comment, past_long_bracket}, lua_numbers};

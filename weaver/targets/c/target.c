/* The target for C and C++: parses one compile, and lowers and joins the advice on each function.
 */
#include <clang-c/CXCompilationDatabase.h>
#include <string.h>

#include "base/os/fs.h"
#include "base/os/library.h"
#include "weaver/targets/c/host/cpp_function.h"
#include "weaver/targets/c/host/host.h"
#include "weaver/targets/c/join/cpp_audit.h"
#include "weaver/targets/c/join/cpp_join.h"
#include "weaver/targets/c/join/join.h"
#include "weaver/targets/c/join/place_advice.h"
#include "weaver/targets/c/join/place_join.h"
#include "weaver/targets/c/numbers/numbers.h"
#include "weaver/targets/c/print/prelude.h"

typedef struct {
    Weave *weave;
    CUnit unit;
    CHost host;
    CSplices splices;
} CWeaving;

static const Lowered *lower(CWeaving *weaving, const CDefinition *definition, const Match *match) {
    const CUnit *unit = &weaving->unit;
    const char *obstacle = c_join_obstacle(unit, definition, match);
    if (obstacle) {
        weave_refuse(weaving->weave, match, obstacle);
        return NULL;
    }
    weaving->host.excuse = NULL;
    const Lowered *lowered = lower_match(unit->arena, unit->request->aspects, match,
                                         &weaving->host.host, weaving->weave->diagnostics);
    if (!lowered && weaving->host.excuse)
        diagnose_note(weaving->weave->diagnostics, "%s", weaving->host.excuse);
    if (lowered && definition->never_returns && match->advice->phase == PHASE_AFTER &&
        !match->wildcard)
        diagnose_warning(weaving->weave->diagnostics, match->pointcut->span,
                         "'%s' never returns, so this advice never runs", definition->host.name);
    return lowered;
}

/* In C++, what a function can take depends on what the advice does, and on the advice before it. */
static bool add_advice(CWeaving *weaving, const CDefinition *definition, Lowerings *advice,
                       const Lowered *lowered) {
    const CUnit *unit = &weaving->unit;
    LIST_PUSH(unit->arena, advice, lowered);
    const char *obstacle = !unit->cpp_year         ? NULL
                           : lowered->match.script ? cpp_audit(unit->arena, lowered).obstacle
                                                   : cpp_join_obstacle(unit, definition, *advice);
    if (!obstacle) return true;
    weave_refuse(weaving->weave, &lowered->match, obstacle);
    advice->count--;
    return false;
}

static void weave_function(CWeaving *weaving, const CDefinition *definition) {
    Arena *arena = weaving->unit.arena;
    LIST_PUSH(arena, &weaving->weave->functions, &definition->host);
    Lowerings advice = {0};
    weaving->host.from = definition;
    weaving->host.looks_ahead = false;
    weaving->host.excuse = NULL;
    for (size_t i = 0; i < definition->matches.count; i++) {
        const Match *match = &definition->matches.items[i];
        const Lowered *lowered = lower(weaving, definition, match);
        bool woven = lowered && add_advice(weaving, definition, &advice, lowered);
        LIST_PUSH(arena, &weaving->weave->matches, (WovenMatch){*match, woven});
    }
    advice = dispatch_gather(arena, weaving->unit.request->aspects, advice, &weaving->host.host,
                             weaving->weave->diagnostics);
    const Lowered *scripts = advice.count ? advice.items[advice.count - 1] : NULL;
    if (scripts && scripts->dispatch) {
        advice.count--;
        add_advice(weaving, definition, &advice, scripts);
    }
    if (advice.count && weaving->unit.cpp_year)
        cpp_join(c_splice_of(&weaving->splices, definition->file), definition, advice);
    else if (advice.count)
        c_join(c_splice_of(&weaving->splices, definition->file), definition, advice);
}

static void weave_place_advice(CWeaving *weaving, const CJoinPlace *place) {
    Lowerings advice = c_place_lower(weaving->weave, &weaving->host, place);
    if (advice.count)
        c_place_join(c_splice_of(&weaving->splices, place->definition.file), place, advice);
}

static bool weave_compile(Weave *weave, Error *error) {
    Arena *arena = weave->arena;
    CRequest *request = weave->compile;
    CWeaving weaving = {.weave = weave};
    CUnit *unit = &weaving.unit;
    if (!c_unit_parse(arena, request, unit, error)) return false;
    request->ignored_error = unit->ignored_error;
    request->coverage = c_unit_coverage(unit);
    CDefinitions definitions =
        c_definitions_find(unit, unit->cpp_year ? cpp_function_describe : c_definition_describe);
    weaving.host = (CHost){unit->cpp_year ? cpp_host : c_host, unit,
                           .macros = {.unit = unit, .definitions = definitions}};
    weaving.splices = (CSplices){unit, .host = &weaving.host};

    CJoinPlaces places = c_places_match(weave, &weaving.host);
    for (size_t i = 0; i < definitions.count; i++) weave_function(&weaving, definitions.items[i]);
    for (size_t i = 0; i < places.count; i++) weave_place_advice(&weaving, places.items[i]);
    c_numbers_weave(&weaving.splices, weave);
    for (size_t i = 0; i < weaving.splices.all.count; i++) {
        CSplice *splice = weaving.splices.all.items[i];
        LIST_PUSH(arena, &weave->files, c_splice_finish(splice, c_prelude_print(splice)));
    }
    for (size_t i = 0; i < unit->files.count; i++) {
        const CFile *file = unit->files.items[i];
        if (file->name && !file->is_source) LIST_PUSH(arena, &request->includes, file->path);
    }
    return true;
}

static CCompile read_compile(Arena *arena, CXCompileCommand command) {
    CCompile compile = {.source = c_string(arena, clang_CompileCommand_getFilename(command)),
                        .folder = c_string(arena, clang_CompileCommand_getDirectory(command))};
    for (unsigned i = 0; i < clang_CompileCommand_getNumArgs(command); i++) {
        const char *word = c_string(arena, clang_CompileCommand_getArg(command, i));
        if (i == 0)
            LIST_PUSH(arena, &compile.compiler, word);
        else if (strcmp(word, compile.source) != 0)
            LIST_PUSH(arena, &compile.flags, word);
    }
    return compile;
}

static bool read_compiles(Arena *arena, const char *folder, CCompiles *out, Error *error) {
    const char *path = arena_printf(arena, "%s/compile_commands.json", folder);
    if (!fs_may_read(path)) return error_from_errno(error, "cannot read %s", path);
    CXCompilationDatabase_Error status;
    CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory(folder, &status);
    if (status != CXCompilationDatabase_NoError)
        return error_set(error, ERROR_INVALID, "%s is not a list of compile commands", path);
    CXCompileCommands commands = clang_CompilationDatabase_getAllCompileCommands(database);
    for (unsigned i = 0; i < clang_CompileCommands_getSize(commands); i++)
        LIST_PUSH(arena, out, read_compile(arena, clang_CompileCommands_getCommand(commands, i)));
    clang_CompileCommands_dispose(commands);
    clang_CompilationDatabase_dispose(database);
    return true;
}

MODULE_EXPORT const Target target = {.weave = weave_compile};
MODULE_EXPORT const CCompileCommands compile_commands = {read_compiles};

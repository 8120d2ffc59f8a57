#include "weaver/targets/c/clang/unit.h"

#include <string.h>

#include "base/os/fs.h"
#include "base/os/path.h"
#include "weaver/targets/c/clang/flags.h"
#include <limits.h>

static CFile *file_of(const CUnit *unit, CXFile handle) {
    for (size_t i = 0; handle && i < unit->files.count; i++)
        if (clang_File_isEqual(unit->files.items[i]->handle, handle)) return unit->files.items[i];
    return NULL;
}

CPlace c_unit_place(const CUnit *unit, CXSourceLocation location) {
    CXFile handle;
    unsigned line, offset;
    clang_getExpansionLocation(location, &handle, &line, NULL, &offset);
    return (CPlace){file_of(unit, handle), offset, line};
}

/* Before version 19, libclang's own spelling location stops at the macro's use. */
CPlace c_unit_spelled(const CUnit *unit, CXSourceLocation location) {
    CXTranslationUnit parsed = unit->parsed;
    CXToken *tokens;
    unsigned count;
    clang_tokenize(parsed, clang_getRange(location, location), &tokens, &count);
    CPlace place =
        count ? c_unit_place(unit, clang_getTokenLocation(parsed, *tokens)) : (CPlace){0};
    clang_disposeTokens(parsed, tokens, count);
    return place;
}

CPlace c_unit_start(const CUnit *unit, CXCursor cursor) {
    CPlace start = c_unit_place(unit, clang_getRangeStart(clang_getCursorExtent(cursor)));
    /* libclang knows no start for a function that `auto` parameters make a template. */
    return start.file ? start : c_unit_place(unit, clang_getCursorLocation(cursor));
}

CPlace c_unit_end(const CUnit *unit, CXCursor cursor) {
    return c_unit_place(unit, clang_getRangeEnd(clang_getCursorExtent(cursor)));
}

const CMacro *c_unit_macro(const CUnit *unit, const char *name) {
    for (size_t i = unit->macros.count; i-- > 0;)
        if (strcmp(unit->macros.items[i].name, name) == 0) return &unit->macros.items[i];
    return NULL;
}

static void release_unit(void *parsed) { clang_disposeTranslationUnit(parsed); }

/* libclang's own -working-directory moves the whole process and does not move it back. */
static CXTranslationUnit parse(CUnit *unit, struct CXUnsavedFile *files, size_t count,
                               unsigned options) {
    const CCompile *compile = &unit->request->compile;
    LIST(struct CXUnsavedFile) all = {0};
    CStandIns stand_ins = c_flags_stand_ins(unit->arena, compile);
    for (size_t i = 0; i < stand_ins.count; i++) {
        const CStandIn *file = &stand_ins.items[i];
        LIST_PUSH(unit->arena, &all,
                  (struct CXUnsavedFile){file->path, file->text, strlen(file->text)});
    }
    for (size_t i = 0; i < count; i++) LIST_PUSH(unit->arena, &all, files[i]);

    CXTranslationUnit parsed = NULL;
    const char *home = path_real(unit->arena, ".");
    if (!home) return NULL;
    if (fs_enter(compile->folder))
        clang_parseTranslationUnit2(unit->index, compile->source, unit->flags.items,
                                    (int)unit->flags.count, all.items, (unsigned)all.count, options,
                                    &parsed);
    bool returned = fs_enter(home);
    if (parsed) arena_defer(unit->arena, release_unit, parsed);
    return returned ? parsed : NULL;
}

CXTranslationUnit c_unit_parse_with(CUnit *unit, struct CXUnsavedFile *files, size_t count) {
    return parse(unit, files, count, unit->cpp_year ? 0 : CXTranslationUnit_SkipFunctionBodies);
}

static void add_file(CXFile handle, CXSourceLocation *stack, unsigned depth, CXClientData data) {
    (void)stack;
    CUnit *unit = data;
    CFile *file = file_of(unit, handle);
    if (file) {
        file->inclusions++;
        return;
    }
    file = ARENA_NEW(unit->arena, CFile);
    file->inclusions = 1;
    file->handle = handle;
    file->is_source = depth == 0;
    file->spelled = c_string(unit->arena, clang_getFileName(handle));
    const char *whole = path_join(unit->arena, unit->request->compile.folder, file->spelled);
    const char *real = path_real(unit->arena, whole);
    file->path = real ? real : whole;
    file->name = unit->request->project_name(unit->request->context, file->path);
    if (file->name) file->text = clang_getFileContents(unit->parsed, handle, &file->length);
    LIST_PUSH(unit->arena, &unit->files, file);
}

static void list_functions(CUnit *unit, CXCursor cursor) {
    bool is_function = c_is_function(cursor);
    if (!is_function && !c_is_class(cursor) && cursor.kind != CXCursor_FriendDecl) return;
    CPlace place = c_unit_place(unit, clang_getCursorLocation(cursor));
    if (!place.file || !place.file->name) return;
    if (!is_function) {
        CCursors inside = unit->cpp_year ? c_children(unit->arena, cursor) : (CCursors){0};
        for (size_t i = 0; i < inside.count; i++) list_functions(unit, inside.items[i]);
    } else if ((clang_isCursorDefinition(cursor) || clang_CXXMethod_isDefaulted(cursor)) &&
               !c_is_deleted(cursor)) {
        LIST_PUSH(unit->arena, &unit->functions, (CDefined){cursor, unit->declarations.count - 1});
    }
}

static void list_declarations(CUnit *unit, CXCursor scope) {
    CCursors all = c_children(unit->arena, scope);
    for (size_t i = 0; i < all.count; i++) {
        CXCursor cursor = all.items[i];
        if (clang_isDeclaration(cursor.kind)) LIST_PUSH(unit->arena, &unit->declarations, cursor);
        list_functions(unit, cursor);
        if (cursor.kind == CXCursor_Namespace || c_is_linkage(cursor))
            list_declarations(unit, cursor);
        if (cursor.kind != CXCursor_MacroDefinition) continue;
        CMacro macro = {c_string(unit->arena, clang_getCursorSpelling(cursor)),
                        clang_Cursor_isMacroFunctionLike(cursor)};
        LIST_PUSH(unit->arena, &unit->macros, macro);
    }
}

static bool is_in_function(const CUnit *unit, CPlace place) {
    for (size_t i = unit->functions.count; i-- > 0;) {
        CXCursor cursor = unit->functions.items[i].cursor;
        if (clang_isInvalidDeclaration(cursor)) continue;
        CPlace start = c_unit_start(unit, cursor);
        if (start.file == place.file && start.offset <= place.offset)
            return place.offset < c_unit_end(unit, cursor).offset;
    }
    return false;
}

/* gcc takes some things that libclang does not. Outside the project, or inside a body, they change
 * nothing that weaving needs, and the compiler is left to judge. A body whose braces were
 * misunderstood leaves further errors outside it. */
static bool spoils_weaving(const CUnit *unit, CXDiagnostic diagnostic) {
    enum CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic);
    if (severity != CXDiagnostic_Error) return severity == CXDiagnostic_Fatal;
    CPlace place = c_unit_place(unit, clang_getDiagnosticLocation(diagnostic));
    return place.file && place.file->name && !is_in_function(unit, place);
}

static const char *describe(const CUnit *unit, CXDiagnostic diagnostic) {
    const char *message = c_string(unit->arena, clang_getDiagnosticSpelling(diagnostic));
    CPlace place = c_unit_place(unit, clang_getDiagnosticLocation(diagnostic));
    if (!place.file)
        return arena_printf(unit->arena, "%s: %s", unit->request->compile.source, message);
    return arena_printf(unit->arena, "%s:%u: %s", place.file->spelled, place.line, message);
}

static bool check_parse(CUnit *unit, Error *error) {
    bool sound = true;
    for (unsigned i = 0; sound && i < clang_getNumDiagnostics(unit->parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit->parsed, i);
        if (spoils_weaving(unit, diagnostic))
            sound = error_set(error, ERROR_INVALID, "%s", describe(unit, diagnostic));
        else if (!unit->ignored_error &&
                 clang_getDiagnosticSeverity(diagnostic) == CXDiagnostic_Error)
            unit->ignored_error = describe(unit, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    return sound;
}

static bool read_unit(CUnit *unit, Error *error) {
    Arena *arena = unit->arena;
    const char *source = unit->request->compile.source;
    unit->index = arena_defer(arena, clang_disposeIndex, clang_createIndex(false, false));
    unit->parsed = parse(unit, NULL, 0, CXTranslationUnit_DetailedPreprocessingRecord);
    if (!unit->parsed)
        return error_set(error, ERROR_INVALID, "libclang cannot parse %s with its flags", source);
    clang_getInclusions(unit->parsed, add_file, unit);
    list_declarations(unit, clang_getTranslationUnitCursor(unit->parsed));
    return check_parse(unit, error);
}

bool c_unit_parse(Arena *arena, const CRequest *request, CUnit *unit, Error *error) {
    CUnit start = {.arena = arena, .request = request};
    const char *source = request->compile.source;
    if (!fs_may_read(path_join(arena, request->compile.folder, source)))
        return error_from_errno(error, "cannot read %s", source);
    start.flags = c_flags_for_libclang(arena, &request->compile, &start.cpp_year);

    Error cause = {0};
    *unit = start;
    if (read_unit(unit, &cause)) return true;
    *unit = start;
    if (c_flags_allow_old_c(arena, &request->compile, &unit->flags) && read_unit(unit, NULL))
        return true;
    return error_set(error, cause.kind, "%s", cause.message);
}

typedef LIST(CPlace) CPlaces;

/* A file that is included again skips what it read before, so a stretch counts as skipped only if
 * as many ranges hold its start as there were inclusions. Each range is two places in a row. */
static bool is_always_skipped(const CPlaces *ranges, CPlace start) {
    unsigned times = 0;
    for (size_t i = 0; start.file->inclusions > 1 && i < ranges->count; i += 2)
        times += ranges->items[i].file == start.file && ranges->items[i].offset <= start.offset &&
                 start.offset < ranges->items[i + 1].offset;
    return start.file->inclusions == 1 || times >= start.file->inclusions;
}

static void add_skipped(const CUnit *unit, CCoverage *out) {
    CXSourceRangeList *all = clang_getAllSkippedRanges(unit->parsed);
    CPlaces ranges = {0};
    for (unsigned i = 0; i < all->count; i++) {
        if (clang_Location_isInSystemHeader(clang_getRangeStart(all->ranges[i]))) continue;
        CPlace start = c_unit_place(unit, clang_getRangeStart(all->ranges[i]));
        if (!start.file || !start.file->name) continue;
        LIST_PUSH(unit->arena, &ranges, start);
        LIST_PUSH(unit->arena, &ranges, c_unit_place(unit, clang_getRangeEnd(all->ranges[i])));
    }
    clang_disposeSourceRangeList(all);
    for (size_t i = 0; i < ranges.count; i += 2) {
        CPlace start = ranges.items[i];
        if (is_always_skipped(&ranges, start))
            LIST_PUSH(unit->arena, &out->skipped,
                      (CStretch){start.file->path, start.line, ranges.items[i + 1].line});
    }
}

CCoverage c_unit_coverage(const CUnit *unit) {
    CCoverage coverage = {0};
    for (size_t i = 0; i < unit->files.count; i++)
        if (unit->files.items[i]->name)
            LIST_PUSH(unit->arena, &coverage.files,
                      (CStretch){unit->files.items[i]->path, 1, UINT_MAX});
    add_skipped(unit, &coverage);
    for (size_t i = 0; i < unit->functions.count; i++) {
        CXCursor cursor = unit->functions.items[i].cursor;
        CPlace start = c_unit_start(unit, cursor), end = c_unit_end(unit, cursor);
        if (start.file)
            LIST_PUSH(unit->arena, &coverage.functions,
                      (CStretch){start.file->path, start.line,
                                 end.file == start.file ? end.line : start.line});
    }
    return coverage;
}

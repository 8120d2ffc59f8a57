#include "weaver/targets/c/host/places.h"

#include <string.h>

#include "weaver/language/model/words.h"

typedef struct {
    const CUnit *unit;
    Arena *arena;
    CDefinitions all;
    CDefinition *holder;
    bool seeks_calls, seeks_writes;
    const char *obstacle; /* Why nothing in this part of the function can be woven, or NULL. */
    CJoinPlaces places;
} PlaceSearch;

CXCursor c_place_bare(Arena *arena, CXCursor expression) {
    if (expression.kind != CXCursor_UnexposedExpr && expression.kind != CXCursor_ParenExpr)
        return expression;
    CCursors inside = c_children(arena, expression);
    return inside.count == 1 ? c_place_bare(arena, inside.items[0]) : expression;
}

static bool is_mention(CXCursor expression) {
    return expression.kind == CXCursor_DeclRefExpr || expression.kind == CXCursor_MemberRefExpr;
}

/* In a template, a name may mean nothing until the template is used. */
static bool is_unresolved(CXCursor named) { return !clang_isDeclaration(named.kind); }

/* These work only in the frame that calls them, or only with constants. */
static bool is_pinned(const char *name) {
    static const char *const names[] = {"alloca",  "getcontext",  "setjmp", "sigsetjmp",
                                        "_setjmp", "__sigsetjmp", "vfork",  NULL};
    return words_have(names, words_last_part(name)) ||
           words_start((const char *[]){"__builtin_", "__atomic_", "__sync_", "_mm", NULL}, name);
}

static bool is_constant_call(Arena *arena, const CJoinPlace *place) {
    if (!strstr(c_declaration_text(arena, place->named), "constexpr ")) return false;
    CXEvalResult value = clang_Cursor_Evaluate(place->expression);
    if (value) clang_EvalResult_dispose(value);
    return value;
}

static const char *obstacle_to(const PlaceSearch *search, CJoinPlace *place) {
    const CDefinition *holder = search->holder;
    const HostFunction *host = &place->definition.host;
    bool is_call = host->kind == JOIN_CALL;
    if (holder->obstacle)
        return arena_printf(search->arena, "the function cannot be woven, since %s",
                            holder->obstacle);
    if (search->obstacle) return search->obstacle;
    if (is_unresolved(place->named)) return "it depends on a template's parameters";
    if (is_call && is_pinned(host->name)) return "it works only where it is written";
    if (!c_place_locate(search->unit, place)) return "a macro hides it";
    if (place->start <= holder->open || place->end > holder->close)
        return "it stands outside the function's braces";
    const char *head = c_declaration_text(search->arena, holder->cursor);
    if (strstr(head, "constexpr ") || strstr(head, "consteval ") ||
        (is_call && is_constant_call(search->arena, place)))
        return "the compiler may work it out before the game runs";
    return NULL;
}

/* A macro may use one argument twice. */
static bool is_known(const PlaceSearch *search, const HostFunction *host) {
    for (size_t i = 0; i < search->places.count; i++) {
        const HostFunction *other = &search->places.items[i]->definition.host;
        if (other->offset == host->offset && !strcmp(other->name, host->name)) return true;
    }
    return false;
}

static void add_place(PlaceSearch *search, JoinKind kind, CJoinPlace found) {
    const CUnit *unit = search->unit;
    CDefinition *holder = search->holder;
    CJoinPlace *place = memcpy(ARENA_NEW(search->arena, CJoinPlace), &found, sizeof found);
    HostFunction *host = &place->definition.host;
    unsigned line, offset;
    clang_getFileLocation(clang_getCursorLocation(found.mention), NULL, &line, NULL, &offset);
    *host = (HostFunction){.language = holder->host.language,
                           .file = holder->host.file,
                           .path = holder->host.path,
                           .line = line,
                           .signature = "",
                           .result = &host_void,
                           .handle = &place->definition,
                           .kind = kind,
                           .holder = holder->host.name,
                           .offset = offset};
    place->named = clang_getCursorReferenced(found.mention);
    c_place_name(unit, holder, place);
    if (!*host->name || is_known(search, host)) return;
    LIST_PUSH(search->arena, &search->places, place);
    if (!place->any_owner && !match_wants_place(unit->request->aspects, host)) return;

    c_definition_inspect(unit, search->all, holder);
    HostFunction own = *host;
    place->definition = *holder;
    *host = own;
    place->definition.never_returns = kind == JOIN_CALL && !is_unresolved(place->named) &&
                                      c_never_returns(search->arena, place->named);
    if (!place->obstacle) place->obstacle = obstacle_to(search, place);
    c_place_describe(unit, holder, place);
}

/* An operator's first child is its operand, and a call through a pointer names no function. */
static void see_call(PlaceSearch *search, CXCursor call, CXCursor first) {
    CXCursor mention = c_place_bare(search->arena, first);
    CXCursor named = clang_getCursorReferenced(mention);
    bool is_plain = named.kind == CXCursor_FunctionDecl || named.kind == CXCursor_CXXMethod;
    if (!is_mention(mention) || (!is_plain && !is_unresolved(named))) return;
    if (is_plain && !clang_equalCursors(named, clang_getCursorReferenced(call))) return;
    add_place(search, JOIN_CALL, (CJoinPlace){.expression = call, .mention = mention});
}

/* The field or global that an expression is, and has not been read from, or the null cursor. */
static CXCursor variable_in(Arena *arena, CXCursor expression) {
    while (expression.kind == CXCursor_ParenExpr)
        expression = c_children(arena, expression).items[0];
    if (!is_mention(expression)) return clang_getNullCursor();
    CXCursor named = clang_getCursorReferenced(expression);
    bool is_global =
        named.kind == CXCursor_VarDecl && clang_getCursorLinkage(named) != CXLinkage_NoLinkage;
    bool is_field = named.kind == CXCursor_FieldDecl ||
                    (expression.kind == CXCursor_MemberRefExpr && is_unresolved(named));
    return is_global || is_field ? expression : clang_getNullCursor();
}

/* The field or global array that an expression is an element of, or the null cursor. */
static CXCursor array_around(Arena *arena, CXCursor expression) {
    while (expression.kind == CXCursor_ParenExpr)
        expression = c_children(arena, expression).items[0];
    if (expression.kind != CXCursor_ArraySubscriptExpr) return clang_getNullCursor();
    CXCursor array = c_place_bare(arena, c_children(arena, expression).items[0]);
    if (!clang_getArrayElementType(clang_getCanonicalType(clang_getCursorType(array))).kind)
        return clang_getNullCursor();
    return is_mention(array) ? variable_in(arena, array) : array_around(arena, array);
}

static bool is_open_reference(CXType type) {
    type = clang_getCanonicalType(type);
    return type.kind == CXType_LValueReference &&
           !clang_isConstQualifiedType(clang_getPointeeType(type));
}

static bool takes_reference(CXCursor parent, CXCursor child) {
    if (parent.kind == CXCursor_VarDecl) return is_open_reference(clang_getCursorType(parent));
    if (parent.kind != CXCursor_CallExpr) return false;
    CXType callee = clang_getCursorType(clang_getCursorReferenced(parent));
    for (int i = 0; i < clang_Cursor_getNumArguments(parent); i++)
        if (clang_equalRanges(clang_getCursorExtent(clang_Cursor_getArgument(parent, (unsigned)i)),
                              clang_getCursorExtent(child)))
            return is_open_reference(clang_getArgType(callee, (unsigned)i));
    return false;
}

static void see_operand(PlaceSearch *search, CXCursor around, CXCursor parent, CXCursor operand,
                        bool is_first) {
    CJoinPlace found = {.expression = parent, .mention = variable_in(search->arena, operand)};
    bool is_element = clang_Cursor_isNull(found.mention);
    if (is_element) found.mention = array_around(search->arena, operand);
    if (clang_Cursor_isNull(found.mention)) return;
    if (is_first) found.writing = c_place_writing(search->unit, parent, operand);
    found.is_dropped = clang_isStatement(around.kind) && around.kind != CXCursor_ReturnStmt;
    if (found.writing == WRITING_ADDRESS)
        found.obstacle = "its address is taken, and what is written through that is not seen";
    else if (takes_reference(parent, operand))
        found.obstacle = "a reference to it is made, and what is written through that is not seen";
    else if (is_element && found.writing)
        found.obstacle = "it is an element of an array";
    if (found.obstacle || found.writing) add_place(search, JOIN_WRITE, found);
}

static void visit(PlaceSearch *search, CXCursor around, CXCursor cursor) {
    /* The operand of sizeof never runs. */
    if (cursor.kind == CXCursor_UnaryExpr) return;
    const char *obstacle = search->obstacle;
    if (c_is_class(cursor)) search->obstacle = "it stands in a class inside the function";
    if (!search->unit->cpp_year && cursor.kind == CXCursor_VarDecl &&
        clang_Cursor_getStorageClass(cursor) == CX_SC_Static)
        search->obstacle = "the compiler works it out before the game runs";
    CCursors children = c_children(search->arena, cursor);
    if (search->seeks_calls && cursor.kind == CXCursor_CallExpr && children.count)
        see_call(search, cursor, children.items[0]);
    for (size_t i = 0; i < children.count; i++) {
        if (search->seeks_writes) see_operand(search, around, cursor, children.items[i], i == 0);
        visit(search, cursor, children.items[i]);
    }
    search->obstacle = obstacle;
}

CJoinPlaces c_places_find(const CUnit *unit, CDefinitions all, CDefinition *holder) {
    const AspectSet *set = unit->request->aspects;
    PlaceSearch search = {unit,
                          unit->arena,
                          all,
                          holder,
                          match_seeks(set, JOIN_CALL),
                          .seeks_writes = match_seeks(set, JOIN_WRITE)};
    if (search.seeks_calls || search.seeks_writes) visit(&search, holder->cursor, holder->cursor);
    return search.places;
}

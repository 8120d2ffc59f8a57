/* Where a call or a write stands in its file's own text. It can be edited when a macro's argument
 * holds all of it, and not when a macro's replacement holds a part that must change. */
#include <ctype.h>
#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/targets/c/clang/cpp_scope.h"
#include "weaver/targets/c/host/places.h"

typedef struct {
    const CUnit *unit;
    const CFile *file;
    bool in_argument; /* Of a macro. */
} PlaceText;

static size_t written_at(CXSourceLocation location) {
    unsigned offset;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

static size_t start_of(const PlaceText *text, CXCursor cursor) {
    return text->in_argument ? written_at(clang_getRangeStart(clang_getCursorExtent(cursor)))
                             : c_unit_start(text->unit, cursor).offset;
}

/* An expression that ends in a macro's argument goes on to the end of that macro's use. */
static size_t end_of(const PlaceText *text, CXCursor cursor) {
    CXSourceLocation end = clang_getRangeEnd(clang_getCursorExtent(cursor));
    size_t used = c_unit_place(text->unit, end).offset;
    if (text->in_argument || used == written_at(end)) return written_at(end);
    CXTranslationUnit parsed = text->unit->parsed;
    CXCursor macro = clang_getCursor(
        parsed, clang_getLocationForOffset(parsed, text->file->handle, (unsigned)used));
    return macro.kind == CXCursor_MacroExpansion ? c_unit_end(text->unit, macro).offset : 0;
}

static size_t back_over_spaces(const char *bytes, size_t at) {
    while (at && isspace((unsigned char)bytes[at - 1])) at--;
    return at;
}

static bool ends_with(const char *bytes, size_t at, const char *mark) {
    return at >= strlen(mark) && !memcmp(bytes + at - strlen(mark), mark, strlen(mark));
}

/* Moves back from a name over its scopes, as in `Body::`, and the spaces before them. */
static size_t back_over_scopes(const char *bytes, size_t at) {
    at = back_over_spaces(bytes, at);
    if (!ends_with(bytes, at, "::")) return at;
    at = back_over_spaces(bytes, at - strlen("::"));
    while (at && (isalnum((unsigned char)bytes[at - 1]) || bytes[at - 1] == '_')) at--;
    return back_over_scopes(bytes, at);
}

/* Whether the bytes could be one argument of a macro, with no directive among them. */
static bool is_whole(const char *at, const char *end, bool in_argument) {
    int depth = 0;
    for (; at < end && depth >= 0; at++) {
        if (!strncmp(at, "/*", 2) || !strncmp(at, "//", 2)) {
            at = at[1] == '*' ? strstr(at + 2, "*/") + 1 : at + strcspn(at, "\n");
        } else if (*at == '"' || (*at == '\'' && !isdigit((unsigned char)at[-1]))) {
            for (char quote = *at++; at < end && *at != quote; at++) at += *at == '\\';
        } else if (*at == '#' || (*at == ',' && !depth && in_argument)) {
            return false;
        } else {
            depth += (*at == '(') - (*at == ')');
        }
    }
    return !depth;
}

/* The game would print our edit if the macro makes a string of its argument, as assert does. */
static bool is_quoted(const PlaceText *text, const CJoinPlace *place, const char *name) {
    Arena *arena = text->unit->arena;
    size_t used = c_unit_start(text->unit, place->mention).offset;
    CCursors strings = c_descendants(arena, place->definition.cursor, CXCursor_StringLiteral);
    for (size_t i = 0; i < strings.count; i++) {
        const char *string = c_string(arena, clang_getCursorSpelling(strings.items[i]));
        if (c_unit_start(text->unit, strings.items[i]).offset == used &&
            text->file->text[start_of(text, strings.items[i])] != '"' &&
            words_mention(string, strlen(string), name))
            return true;
    }
    return false;
}

static bool find_link(const PlaceText *text, CJoinPlace *place, size_t name) {
    const char *bytes = text->file->text;
    size_t before = back_over_scopes(bytes, name), first = place->object;
    if (place->mention.kind == CXCursor_DeclRefExpr || before <= place->object) {
        place->access = place->mention.kind == CXCursor_DeclRefExpr ? ACCESS_NONE : ACCESS_OWN;
        place->link = place->object;
    } else {
        place->access = ends_with(bytes, before, ".") ? ACCESS_DOT : ACCESS_ARROW;
        place->link = before - strlen(place->access == ACCESS_DOT ? "." : "->");
        if (place->access == ACCESS_ARROW && !ends_with(bytes, before, "->")) return false;
        first = before;
    }
    place->spelled = arena_copy(text->unit->arena, bytes + first, place->name_end - first);
    return is_whole(bytes + place->object, bytes + place->link, text->in_argument) &&
           (place->access != ACCESS_OWN || text->unit->cpp_year);
}

static bool is_step(const char *at) { return !strncmp(at, "++", 2) || !strncmp(at, "--", 2); }

static bool is_dependent(CXCursor expression) {
    enum CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(expression)).kind;
    return kind == CXType_Dependent || kind == CXType_Unexposed;
}

/* libclang 16 does not say which operator it is. So the text is asked, and where a macro has
 * the operator, the operand that is not read is taken to be written. */
CWriting c_place_writing(const CUnit *unit, CXCursor expression, CXCursor operand) {
    if (expression.kind == CXCursor_CompoundAssignOperator) return WRITING_COMPOUND;
    CPlace used = c_unit_start(unit, expression);
    if (!used.file || !used.file->text) return WRITING_NONE;
    CXSourceRange whole = clang_getCursorExtent(expression), own = clang_getCursorExtent(operand);
    size_t start = written_at(clang_getRangeStart(whole)), end = written_at(clang_getRangeEnd(own));
    if (start > used.file->length || end > used.file->length) return WRITING_NONE;
    const char *first = used.file->text + start, *next = used.file->text + end;
    next += strspn(next, " \t\r\n");
    bool in_macro =
        c_unit_end(unit, expression).offset == end || (used.offset != start && strchr(",)", *next));
    if (expression.kind == CXCursor_BinaryOperator) {
        bool assigns = in_macro ? !is_dependent(expression) : next[0] == '=' && next[1] != '=';
        return assigns ? WRITING_PLAIN : WRITING_NONE;
    }
    if (expression.kind != CXCursor_UnaryOperator) return WRITING_NONE;
    if (clang_equalLocations(clang_getRangeStart(whole), clang_getRangeStart(own)))
        return WRITING_SUFFIX;
    if (is_step(first)) return WRITING_PREFIX;
    if (*first == '&') return WRITING_ADDRESS;
    if (is_dependent(expression) || strchr("+-*!~", *first)) return WRITING_NONE;
    return clang_equalTypes(clang_getCanonicalType(clang_getCursorType(expression)),
                            clang_getCanonicalType(clang_getCursorType(operand)))
               ? WRITING_PREFIX
               : WRITING_ADDRESS;
}

static bool find_operator(const PlaceText *text, CJoinPlace *place) {
    const char *bytes = text->file->text;
    if (place->writing == WRITING_PREFIX) return is_step(bytes + place->start);
    size_t mark = place->name_end + strspn(bytes + place->name_end, ") \t\r\n");
    if (place->writing == WRITING_COMPOUND) mark += strspn(bytes + mark, "+-*/%&|^<>");
    if (place->writing != WRITING_SUFFIX)
        return mark < place->end && bytes[mark] == '=' && bytes[mark + 1] != '=';
    place->suffix = mark;
    return is_step(bytes + mark) && mark + 2 == place->end;
}

bool c_place_locate(const CUnit *unit, CJoinPlace *place) {
    const CFile *file = place->definition.file;
    const char *name = cpp_own_name(unit->arena, place->named);
    CPlace used = c_unit_place(unit, clang_getCursorLocation(place->mention));
    size_t at = place->definition.host.offset;
    PlaceText text = {unit, file, used.offset != at};
    if (used.file != file || strncmp(file->text + at, name, strlen(name)) != 0 ||
        c_unit_macro(unit, name) || (text.in_argument && is_quoted(&text, place, name)))
        return false;

    bool is_call = place->definition.host.kind == JOIN_CALL;
    place->object = start_of(&text, place->mention);
    place->name_end = end_of(&text, place->mention);
    place->start = is_call ? place->object : start_of(&text, place->expression);
    place->end = is_call ? place->name_end : end_of(&text, place->expression);
    if (place->start > place->object || place->object > at || place->name_end < at + strlen(name) ||
        place->end < place->name_end)
        return false;
    char next = file->text[at + strlen(name)];
    return !isalnum((unsigned char)next) && next != '_' && find_link(&text, place, at) &&
           (is_call ||
            (find_operator(&text, place) &&
             is_whole(file->text + place->start, file->text + place->end, text.in_argument)));
}

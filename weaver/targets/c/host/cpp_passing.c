#include "weaver/targets/c/host/cpp_passing.h"

#include <string.h>

#include "weaver/targets/c/clang/cpp_types.h"

static void gather_returns(Arena *arena, CXCursor parent, CCursors *returns) {
    CCursors children = c_children(arena, parent);
    for (size_t i = 0; i < children.count; i++) {
        CXCursor child = children.items[i];
        if (child.kind == CXCursor_ReturnStmt) LIST_PUSH(arena, returns, child);
        if (child.kind != CXCursor_LambdaExpr && !c_is_class(child))
            gather_returns(arena, child, returns);
    }
}

CCursors cpp_own_returns(Arena *arena, const CDefinition *definition) {
    CCursors returns = {0};
    gather_returns(arena, definition->body, &returns);
    return returns;
}

static bool names(CXCursor expression, CXCursor parameter) {
    return expression.kind == CXCursor_DeclRefExpr &&
           clang_equalCursors(clang_getCursorReferenced(expression), parameter);
}

/* Looks through parentheses, and through the conversions and constructors that are not written.
 * Those cover the same text as their operand, or else as the whole `return` statement. */
static CXCursor as_written(Arena *arena, CXCursor cursor, CXSourceRange statement) {
    CCursors inside = c_children(arena, cursor);
    CXSourceRange extent = clang_getCursorExtent(cursor);
    bool is_wrapper = inside.count == 1 &&
                      (cursor.kind == CXCursor_ParenExpr || clang_equalRanges(extent, statement) ||
                       clang_equalRanges(extent, clang_getCursorExtent(inside.items[0])));
    return is_wrapper ? as_written(arena, inside.items[0], statement) : cursor;
}

CCursors cpp_returns_of(Arena *arena, const CDefinition *definition, size_t index) {
    CCursors returns = cpp_own_returns(arena, definition), found = {0};
    for (size_t i = 0; i < returns.count; i++) {
        CXCursor given =
            as_written(arena, returns.items[i], clang_getCursorExtent(returns.items[i]));
        if (names(given, definition->parameters.items[index])) LIST_PUSH(arena, &found, given);
    }
    return found;
}

static CXType type_of(CXCursor cursor) {
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

/* Whether the expression is the parameter or a part of it, in a form that could be changed. */
static bool exposes(Arena *arena, CXCursor expression, CXCursor parameter) {
    if (names(expression, parameter)) return true;
    CCursors inside = c_children(arena, expression);
    CXType type = type_of(expression);
    bool is_part = expression.kind == CXCursor_ParenExpr ||
                   (expression.kind == CXCursor_UnexposedExpr && type.kind == CXType_Record) ||
                   (expression.kind == CXCursor_MemberRefExpr &&
                    clang_getCursorReferenced(expression).kind == CXCursor_FieldDecl);
    return is_part && inside.count == 1 && !clang_isConstQualifiedType(type) &&
           exposes(arena, inside.items[0], parameter);
}

/* A use is harmless when the compiler's next step is to read it, or to make it const. */
static bool may_change(Arena *arena, CXCursor parent, CXCursor parameter) {
    CCursors children = c_children(arena, parent);
    for (size_t i = 0; i < children.count; i++) {
        CXCursor child = children.items[i];
        if (!exposes(arena, child, parameter)) {
            if (may_change(arena, child, parameter)) return true;
            continue;
        }
        bool is_read =
            type_of(child).kind != CXType_Record && type_of(child).kind != CXType_ConstantArray;
        if (parent.kind != CXCursor_UnexposedExpr ||
            !(is_read || clang_isConstQualifiedType(type_of(parent))))
            return true;
    }
    return false;
}

bool cpp_is_deduced(CXType type) {
    for (; type.kind != CXType_Invalid; type = clang_getPointeeType(type))
        if (type.kind == CXType_Auto) return true;
    return false;
}

/* A cast does what `return` did only for the result's own type, and a macro leaves no room. */
static bool takes_cast(const CUnit *unit, const CDefinition *definition, size_t index,
                       CCursors uses) {
    const char *name = definition->host.parameters.items[index].name;
    CXType result = clang_getCursorResultType(definition->cursor);
    for (size_t i = 0; i < uses.count; i++) {
        CPlace start = c_unit_start(unit, uses.items[i]);
        if (start.file != definition->file ||
            c_unit_end(unit, uses.items[i]).offset != start.offset + strlen(name) ||
            memcmp(start.file->text + start.offset, name, strlen(name)) != 0)
            return false;
    }
    return !cpp_is_deduced(result) &&
           clang_equalTypes(clang_getUnqualifiedType(clang_getCanonicalType(result)),
                            type_of(definition->parameters.items[index]));
}

CppPassing cpp_passing_of(const CUnit *unit, const CDefinition *definition, size_t index,
                          bool is_needed_again) {
    Arena *arena = unit->arena;
    CXCursor parameter = definition->parameters.items[index];
    CXType type = type_of(parameter);
    if (type.kind == CXType_LValueReference || clang_isConstQualifiedType(type)) return CPP_SHARED;
    if (type.kind != CXType_RValueReference && is_needed_again &&
        may_change(arena, definition->body, parameter) && cpp_can_make(arena, type, CPP_COPY))
        return CPP_LENT;
    CCursors uses = cpp_returns_of(arena, definition, index);
    if (!uses.count || cpp_type_is_scalar(definition->host.result) ||
        !cpp_can_make(arena, type, CPP_MOVE))
        return CPP_SHARED;
    return unit->cpp_year >= 2011 && takes_cast(unit, definition, index, uses) ? CPP_RETURNED
                                                                               : CPP_MOVED;
}

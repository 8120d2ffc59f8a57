#include "weaver/targets/c/numbers/sightings.h"

typedef struct {
    CKnobs *knobs;
    SightingLists found;
} SightingWalk;

/* One child of a cursor, among its siblings. */
typedef struct {
    CXCursor parent, cursor;
    CCursors siblings;
    size_t index;
} Child;

static bool is_last(const Child *child) { return child->index + 1 == child->siblings.count; }

/* Whether the text from `from` to the child has opened a bracket and not closed it. */
static bool is_inside(CKnobs *knobs, CPlace from, const Child *child, char opener) {
    CPlace to = c_unit_start(knobs->unit, child->cursor);
    int depth = 0;
    for (CTokens tokens = knobs_tokens(knobs, from);
         tokens.at < tokens.end && tokens.at->offset < to.offset; tokens.at++)
        for (unsigned i = 0;
             tokens.at->length <= 2 && *tokens.at->text != '-' && i < tokens.at->length; i++)
            depth += (tokens.at->text[i] == opener) - (tokens.at->text[i] == opener + 2);
    return from.file == to.file && depth > 0;
}

static CPlace name_place(const CKnobs *knobs, CXCursor cursor) {
    return c_unit_place(knobs->unit, clang_getCursorLocation(cursor));
}

static bool is_template_argument(CKnobs *knobs, const Child *child) {
    if (child->parent.kind == CXCursor_DeclRefExpr) return true;
    if (child->parent.kind == CXCursor_MemberRefExpr &&
        is_inside(knobs, name_place(knobs, child->parent), child, '<'))
        return true;
    for (size_t i = 0; i < child->index; i++)
        if (child->siblings.items[i].kind == CXCursor_TemplateRef)
            return is_inside(knobs, name_place(knobs, child->siblings.items[i]), child, '<');
    return false;
}

static const CToken *first_token(CKnobs *knobs, CXCursor cursor) {
    return knobs_tokens(knobs, c_unit_start(knobs->unit, cursor)).at;
}

static bool asks_type(const CToken *token) {
    return token_is(token, "decltype") || token_is(token, "typeof") ||
           token_is(token, "__typeof__") || token_is(token, "__typeof");
}

static bool is_operand_of_typeof(CKnobs *knobs, const Child *child) {
    const CToken *before = first_token(knobs, child->cursor) - 1;
    return asks_type(before) || (token_is(before, "(") && asks_type(before - 1));
}

static bool is_initialiser(CKnobs *knobs, const Child *child) {
    CXCursor parent = child->parent;
    if (parent.kind == CXCursor_EnumConstantDecl) return true;
    if (parent.kind == CXCursor_VarDecl || parent.kind == CXCursor_ParmDecl)
        return is_last(child) && !clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(parent));
    if (parent.kind != CXCursor_FieldDecl || !is_last(child) || !knobs->unit->cpp_year)
        return false;
    const CToken *first = first_token(knobs, child->cursor);
    if (token_is(first, "{") || token_is(first - 1, "=")) return true;
    /* Where a macro declares the field, there is only its type to go by. */
    return name_place(knobs, parent).offset == first->offset && !clang_Cursor_isBitField(parent) &&
           knobs_is_number(clang_getCursorType(parent));
}

/* Whether an expression is a part of a type that its parent names, and no operand or value. */
static bool is_in_type(CKnobs *knobs, const Child *child) {
    switch (child->parent.kind) {
    case CXCursor_CStyleCastExpr:
    case CXCursor_CompoundLiteralExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr: return !is_last(child);
    case CXCursor_UnaryExpr: return true;
    case CXCursor_Constructor: return false;
    case CXCursor_FunctionTemplate:
        return clang_getTemplateCursorKind(child->parent) != CXCursor_Constructor;
    default: return clang_isDeclaration(child->parent.kind) && !is_initialiser(knobs, child);
    }
}

static void enter_type(CKnobs *knobs, const Child *child, Surroundings *around) {
    CXCursor parent = child->parent;
    enum CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(parent)).kind;
    CPlace start = c_unit_start(knobs->unit, parent);
    bool in_brackets = start.offset < c_unit_start(knobs->unit, child->cursor).offset
                           ? is_inside(knobs, start, child, '[')
                           : kind == CXType_ConstantArray;
    /* In sizeof a[N], the operand starts before the bracket. */
    if (is_operand_of_typeof(knobs, child) || (parent.kind == CXCursor_UnaryExpr && !in_brackets))
        around->is_unevaluated = true;
    else if (parent.kind == CXCursor_StaticAssert)
        around->fixed = "in a static assertion";
    else if (clang_Cursor_isBitField(parent))
        around->fixed = "a bit-field's width";
    else if (parent.kind == CXCursor_NonTypeTemplateParameter)
        around->fixed = "a template argument";
    else if (kind != CXType_VariableArray)
        around->fixed = in_brackets ? "an array's size" : "part of a declaration";
}

static bool is_reference(CXType type) {
    return clang_getCanonicalType(type).kind == CXType_LValueReference;
}

/* libclang shows `[3] = x` and `.hp = x` as an expression of no kind and no type. */
bool sightings_is_designated(CXCursor cursor) {
    return cursor.kind == CXCursor_UnexposedExpr && clang_getCursorType(cursor).kind == CXType_Void;
}

static void enter_expression(CKnobs *knobs, const Child *child, Surroundings *around) {
    CXCursor parent = child->parent;
    if (knobs->unit->cpp_year && is_template_argument(knobs, child) &&
        !is_operand_of_typeof(knobs, child)) {
        around->fixed = "a template argument";
    } else if (is_in_type(knobs, child)) {
        enter_type(knobs, child, around);
    } else if (clang_isDeclaration(parent.kind) && !c_is_function(parent)) {
        around->holder = parent;
        around->is_kept =
            parent.kind == CXCursor_VarDecl && is_reference(clang_getCursorType(parent));
    } else if (parent.kind == CXCursor_CaseStmt && !is_last(child)) {
        around->fixed = "a case's label";
    } else if (parent.kind == CXCursor_GCCAsmStmt) {
        around->fixed = "an operand of asm";
    } else if (parent.kind == CXCursor_IfStmt && child->index == 0 &&
               knobs->unit->cpp_year >= 2017) {
        const CToken *keyword = first_token(knobs, parent);
        if (token_is(keyword, "if") && token_is(keyword + 1, "constexpr"))
            around->fixed = "the condition of an if constexpr";
    } else if (parent.kind == CXCursor_ReturnStmt) {
        around->is_kept = is_reference(clang_getCursorResultType(around->function));
    } else if (sightings_is_designated(parent) && !is_last(child)) {
        around->fixed = "an index in an initialiser";
    }
}

/* Follows what the parent does with the child's value. */
static void follow_value(const Child *child, Surroundings *around) {
    enum CXCursorKind kind = child->parent.kind;
    CXType own = clang_getCursorType(child->cursor), outer = clang_getCursorType(child->parent);
    bool is_implicit =
        kind == CXCursor_ParenExpr || (kind == CXCursor_UnexposedExpr && outer.kind != CXType_Void);
    if (!is_implicit && kind != CXCursor_UnaryOperator) around->converted = own;
    bool leads_on = is_implicit || kind == CXCursor_MemberRefExpr ||
                    (kind == CXCursor_ArraySubscriptExpr && child->index == 0) ||
                    (kind == CXCursor_UnaryOperator && outer.kind == CXType_Pointer);
    if (!leads_on) around->reached = own;
    if (clang_isExpression(kind) && knobs_is_number(outer) &&
        !clang_isConstQualifiedType(clang_getCanonicalType(outer)))
        around->is_kept = false;
}

static void sight_literal(SightingWalk *walk, CXCursor cursor, const Surroundings *around) {
    CKnobs *knobs = walk->knobs;
    CPlace spelled = knobs_literal_place(knobs, cursor);
    CKnob *knob = knobs_at(knobs, spelled);
    if (!spelled.file) LIST_PUSH(knobs->arena, &walk->found.texts, cursor);
    if (!knob) return;
    knob->type = clang_getCursorType(cursor);
    LIST_PUSH(knobs->arena, &walk->found.uses, (Sighting){cursor, *around, knob});
}

static bool may_be_tuned(CXCursor named) {
    if (named.kind == CXCursor_EnumConstantDecl || clang_Cursor_isNull(named)) return true;
    return named.kind == CXCursor_VarDecl &&
           clang_isConstQualifiedType(clang_getCanonicalType(clang_getCursorType(named)));
}

static void sight(SightingWalk *walk, CXCursor cursor, const Surroundings *around) {
    Arena *arena = walk->knobs->arena;
    if (cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_FloatingLiteral)
        sight_literal(walk, cursor, around);
    else if (cursor.kind == CXCursor_StringLiteral)
        LIST_PUSH(arena, &walk->found.texts, cursor);
    else if (cursor.kind == CXCursor_VarDecl)
        LIST_PUSH(arena, &walk->found.variables, (Sighting){cursor, *around, NULL});
    else if ((cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr) &&
             may_be_tuned(clang_getCursorReferenced(cursor)))
        LIST_PUSH(arena, &walk->found.uses, (Sighting){cursor, *around, NULL});
}

static Surroundings outermost(const CFile *home) {
    CXCursor none = clang_getNullCursor();
    return (Surroundings){home, none, none, .holder = none};
}

static void walk_cursor(SightingWalk *walk, CXCursor cursor, Surroundings around) {
    sight(walk, cursor, &around);
    if (c_is_function(cursor) || cursor.kind == CXCursor_LambdaExpr) {
        around = outermost(around.home);
        *(c_is_function(cursor) ? &around.function : &around.lambda) = cursor;
    }
    Child child = {cursor, .siblings = c_children(walk->knobs->arena, cursor)};
    for (; child.index < child.siblings.count; child.index++) {
        Surroundings inner = around;
        child.cursor = child.siblings.items[child.index];
        if (clang_isExpression(child.cursor.kind)) {
            follow_value(&child, &inner);
            enter_expression(walk->knobs, &child, &inner);
        }
        walk_cursor(walk, child.cursor, inner);
    }
}

static enum CXChildVisitResult walk_outermost(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    SightingWalk *walk = data;
    if (clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)))
        return CXChildVisit_Continue;
    const CFile *home = c_unit_start(walk->knobs->unit, cursor).file;
    if (!home || !home->name) return CXChildVisit_Continue;
    if (clang_isPreprocessing(cursor.kind))
        LIST_PUSH(walk->knobs->arena, &walk->found.macros, cursor);
    else if (cursor.kind == CXCursor_LinkageSpec)
        return CXChildVisit_Recurse;
    else
        walk_cursor(walk, cursor, outermost(home));
    return CXChildVisit_Continue;
}

SightingLists sightings_find(CKnobs *knobs) {
    SightingWalk walk = {.knobs = knobs};
    clang_visitChildren(clang_getTranslationUnitCursor(knobs->unit->parsed), walk_outermost, &walk);
    return walk.found;
}

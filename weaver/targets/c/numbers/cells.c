#include "weaver/targets/c/numbers/cells.h"

#include "weaver/targets/c/numbers/sightings.h"

typedef struct {
    CKnobs *knobs;
    CKnobList wanted; /* One that has had its cell or its error is NULL. */
    WrittenCells cells;
} CellSearch;

/* What stands between one pair of braces. */
typedef struct {
    CXCursor list;
    CCursors items;
    size_t next;
    size_t designators_used; /* Of the next item's. */
} Braces;

/* A part of the variable. */
typedef struct {
    CXType type; /* Canonical. */
    long long bits;
    bool is_bit_field;
} Part;

static bool is_array(CXType type) {
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray;
}

static CXCursor last_child(Arena *arena, CXCursor cursor) {
    CCursors children = c_children(arena, cursor);
    return children.count ? children.items[children.count - 1] : clang_getNullCursor();
}

static bool is_plain_record(const CellSearch *search, CXType type) {
    if (type.kind != CXType_Record || !search->knobs->unit->cpp_year)
        return type.kind == CXType_Record;
    CXCursor record = clang_getTypeDeclaration(type);
    CCursors members = c_children(search->knobs->arena, record);
    if (!members.count)
        members = c_children(search->knobs->arena,
                             clang_getCursorDefinition(clang_getSpecializedCursorTemplate(record)));
    for (size_t i = 0; i < members.count; i++) {
        CXCursor member = members.items[i];
        if (member.kind == CXCursor_CXXBaseSpecifier ||
            (member.kind == CXCursor_Constructor && !clang_CXXMethod_isDefaulted(member)))
            return false;
    }
    return true;
}

typedef struct {
    Arena *arena;
    CCursors fields;
} FieldSearch;

static enum CXVisitorResult add_field(CXCursor field, CXClientData data) {
    FieldSearch *search = data;
    if (!clang_Cursor_isBitField(field) || *c_name(search->arena, field))
        LIST_PUSH(search->arena, &search->fields, field);
    return CXVisit_Continue;
}

static CKnob *knob_of_literal(const CellSearch *search, CXCursor cursor) {
    bool is_literal =
        cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_FloatingLiteral;
    return is_literal ? knobs_at(search->knobs, knobs_literal_place(search->knobs, cursor)) : NULL;
}

static void gather_knobs(const CellSearch *search, CXCursor cursor, CKnobList *out) {
    CKnob *knob = knob_of_literal(search, cursor);
    if (knob) LIST_PUSH(search->knobs->arena, out, knob);
    CCursors children = c_children(search->knobs->arena, cursor);
    for (size_t i = 0; i < children.count; i++) gather_knobs(search, children.items[i], out);
}

static bool is_whole(const CellSearch *search, CXCursor value, const CKnob *knob) {
    bool has_sign = *knob->origin->number.spelling == '-';
    for (;; value = last_child(search->knobs->arena, value)) {
        if (value.kind == CXCursor_UnaryOperator && has_sign)
            has_sign = false;
        else if (value.kind != CXCursor_ParenExpr && value.kind != CXCursor_UnexposedExpr)
            return knob_of_literal(search, value) == knob;
    }
}

/* A macro that makes more than this one item has no text that is the item's alone. */
static bool has_own_text(const CellSearch *search, const Braces *braces, CXCursor value) {
    const CUnit *unit = search->knobs->unit;
    size_t start = c_unit_start(unit, value).offset;
    return c_unit_start(unit, braces->list).offset != start &&
           (!braces->next ||
            c_unit_start(unit, braces->items.items[braces->next - 1]).offset != start) &&
           (braces->next + 1 == braces->items.count ||
            c_unit_start(unit, braces->items.items[braces->next + 1]).offset != start);
}

/* Fills in the formula, or says why the cell cannot be written. */
static const char *read_formula(CellSearch *search, const Braces *braces, CXCursor value,
                                WrittenCell *cell) {
    if (is_whole(search, value, cell->knob)) return NULL;
    CXEvalResult result = clang_Cursor_Evaluate(value);
    if (!result) return "the rest of that value is no constant";
    clang_EvalResult_dispose(result);
    bool is_read = has_own_text(search, braces, value) &&
                   knobs_formula(search->knobs, cell->knob,
                                 c_unit_start(search->knobs->unit, value), &cell->formula);
    return is_read ? NULL : "a macro works the stored value out from it";
}

static void add_cell(CellSearch *search, const Braces *braces, CXCursor value, Part part) {
    CKnobList held = {0};
    if (knobs_is_number(part.type)) gather_knobs(search, value, &held);
    for (size_t i = 0; i < held.count; i++) {
        WrittenCell cell = {held.items[i], part.type, .offset = part.bits / 8};
        if (!cell.knob->is_written || (i && cell.knob == held.items[0])) continue;
        const char *obstacle = part.is_bit_field ? "it is stored in a bit-field"
                               : i ? "another parameter is part of the same stored value"
                                   : read_formula(search, braces, value, &cell);
        if (obstacle)
            knobs_refuse(search->knobs, cell.knob, obstacle);
        else
            LIST_PUSH(search->knobs->arena, &search->cells, cell);
        for (size_t j = 0; j < search->wanted.count; j++)
            if (search->wanted.items[j] == cell.knob) search->wanted.items[j] = NULL;
    }
}

/* The braces that an item is, under any cast, as in `Monster{"imp", 60}`; or a null cursor. */
static CXCursor braces_in(Arena *arena, CXCursor item) {
    while (item.kind == CXCursor_UnexposedExpr || item.kind == CXCursor_ParenExpr ||
           item.kind == CXCursor_CompoundLiteralExpr || item.kind == CXCursor_CXXFunctionalCastExpr)
        item = last_child(arena, item);
    return item.kind == CXCursor_InitListExpr ? item : clang_getNullCursor();
}

static void fill_members(CellSearch *search, Part whole, Braces *braces, bool is_braced);

static bool is_same_record(CXType a, CXType b) {
    return clang_equalCursors(clang_getTypeDeclaration(a), clang_getTypeDeclaration(b));
}

/* Takes as many items as one part needs. */
static void fill(CellSearch *search, Part part, Braces *braces, CXCursor item) {
    Arena *arena = search->knobs->arena;
    CXCursor list = braces_in(arena, item);
    CXType given = clang_getCanonicalType(clang_getCursorType(item));
    bool has_members = is_array(part.type) || is_plain_record(search, part.type);
    bool is_one_item =
        is_array(part.type)
            ? is_array(given) && knobs_is_number(clang_getArrayElementType(part.type))
            : is_same_record(part.type, given);
    if (!clang_Cursor_isNull(list)) {
        Braces inner = {list, .items = c_children(arena, list)};
        if (has_members)
            fill_members(search, part, &inner, true);
        else if (inner.items.count && knobs_is_number(part.type))
            fill(search, part, &inner, inner.items.items[0]);
    } else if (has_members && !is_one_item) {
        size_t before = braces->next;
        fill_members(search, part, braces, false);
        if (braces->next > before) return;
    } else {
        add_cell(search, braces, item, part);
    }
    braces->next++;
    braces->designators_used = 0;
}

/* The index that a designator names, or -1. */
static long long designated_index(CXCursor designator, CCursors fields) {
    for (size_t i = 0; designator.kind == CXCursor_MemberRef && i < fields.count; i++)
        if (clang_equalCursors(fields.items[i], clang_getCursorReferenced(designator)))
            return (long long)i;
    CXEvalResult result =
        clang_isExpression(designator.kind) ? clang_Cursor_Evaluate(designator) : NULL;
    if (!result) return -1;
    long long index = clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return index;
}

/* As in `[1 ... 3] = 5`, which libclang shows as it does `[1][3] = 5`. */
static bool designates_range(CKnobs *knobs, CCursors parts) {
    size_t end = c_unit_start(knobs->unit, parts.items[parts.count - 1]).offset;
    CTokens tokens = knobs_tokens(knobs, c_unit_start(knobs->unit, parts.items[0]));
    for (; parts.count > 2 && tokens.at < tokens.end && tokens.at->offset < end; tokens.at++)
        if (token_is(tokens.at, "...")) return true;
    return false;
}

static Part member_of(Part whole, CCursors fields, long long index) {
    if (is_array(whole.type)) {
        CXType element = clang_getCanonicalType(clang_getArrayElementType(whole.type));
        return (Part){element, whole.bits + 8 * index * clang_Type_getSizeOf(element), false};
    }
    CXCursor field = fields.items[index];
    return (Part){clang_getCanonicalType(clang_getCursorType(field)),
                  whole.bits + clang_Cursor_getOffsetOfField(field),
                  clang_Cursor_isBitField(field)};
}

/* Without braces of its own, a part stops when it is full, or at a designator for another. */
static void fill_members(CellSearch *search, Part whole, Braces *braces, bool is_braced) {
    FieldSearch record = {.arena = search->knobs->arena};
    if (!is_array(whole.type)) clang_Type_visitFields(whole.type, add_field, &record);
    long long count =
        is_array(whole.type) ? clang_getArraySize(whole.type) : (long long)record.fields.count;
    bool is_union = clang_getTypeDeclaration(whole.type).kind == CXCursor_UnionDecl;
    for (long long index = 0; braces->next < braces->items.count;
         index = is_union ? count : index + 1) {
        CXCursor item = braces->items.items[braces->next];
        if (sightings_is_designated(item)) {
            CCursors parts = c_children(record.arena, item);
            if (!is_braced && !braces->designators_used) return;
            if (braces->designators_used + 1 < parts.count)
                index =
                    designates_range(search->knobs, parts)
                        ? -1
                        : designated_index(parts.items[braces->designators_used++], record.fields);
            item = braces->designators_used + 1 < parts.count ? clang_getNullCursor()
                                                              : parts.items[parts.count - 1];
        }
        /* Past something that is not understood, no item's place is known. */
        if (index < 0 || (index >= count && (is_braced || braces->designators_used)))
            braces->next = braces->items.count;
        if (index < 0 || index >= count) return;
        Part member = member_of(whole, record.fields, index);
        if (clang_Cursor_isNull(item))
            fill_members(search, member, braces, false);
        else
            fill(search, member, braces, item);
    }
}

WrittenCells cells_find(CKnobs *knobs, CXCursor variable, CKnobList wanted) {
    CellSearch search = {.knobs = knobs};
    for (size_t i = 0; i < wanted.count; i++)
        LIST_PUSH(knobs->arena, &search.wanted, wanted.items[i]);
    CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
    Part whole = {.type = clang_getCanonicalType(clang_getCursorType(variable))};
    fill(&search, whole, &(Braces){variable, .items = {&value, 1, 1}}, value);
    for (size_t i = 0; i < search.wanted.count; i++)
        if (search.wanted.items[i])
            knobs_refuse(
                knobs, search.wanted.items[i],
                arena_printf(knobs->arena,
                             "it is not stored as it stands in an array or a plain struct of '%s'",
                             c_name(knobs->arena, variable)));
    return search.cells;
}

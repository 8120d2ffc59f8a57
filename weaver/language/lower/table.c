/* Indexing a parameter or a var that is a table.
 *
 * A named row is reached by its name, or by its *number*: the value of the game's constant of that
 * name. Where the game has no such constants, the numbers are the rows' places, from 0. */
#include <ctype.h>
#include <string.h>

#include "weaver/language/lower/lowering.h"

/* A row, and the game's constant of its name if there is one. */
typedef struct {
    const char *name;
    Operand constant;
} NamedRow;

typedef struct {
    LIST(NamedRow) all;
    bool has_constants;
} NamedRows;

static bool is_word(const char *name) {
    return !name[param_name_length(name)] && !isdigit((unsigned char)*name);
}

void table_note_rows(Lowering *lowering, const Param *param) {
    for (int i = 0; i < param->axis_count; i++) {
        const cJSON *row;
        cJSON_ArrayForEach(row, param->axes[i].names) {
            if (is_word(row->valuestring)) lower_note_name(lowering, row->valuestring);
        }
    }
}

/* An untyped language has no constants, so there it is a variable that only ever holds numbers. */
static const HostSymbol *find_constant(Lowering *lowering, const char *name) {
    const HostSymbol *symbol = lowering->host->find(lowering->host, lowering->function, name);
    if (!symbol) return NULL;
    const HostType *type = symbol->type;
    bool fits = lowering->traits->is_untyped
                    ? type->likely == HOST_INT || type->likely == HOST_FLOAT
                    : type->kind == HOST_INT && (symbol->kind == SYMBOL_CONSTANT || type->is_const);
    if (fits && strchr(name, ':')) strings_include(lowering->arena, &lowering->out->found, name);
    return fits ? symbol : NULL;
}

/* An enumerator may need its enum in front: that of the index's `type`, or the axis's name. */
static const HostSymbol *find_enumerator(Lowering *lowering, const Axis *axis, const HostType *type,
                                         const char *row) {
    if (lowering->dry_run || !is_word(row)) return NULL;
    const HostSymbol *symbol = NULL;
    size_t count = type ? type->names.count : 0;
    for (size_t i = 0; !symbol && !lowering->traits->is_untyped && i <= count; i++) {
        const char *owner = i < count ? type->names.items[i] : axis->name;
        symbol = find_constant(lowering, arena_printf(lowering->arena, "%s::%s", owner, row));
    }
    return symbol ? symbol : find_constant(lowering, row);
}

static NamedRows names_of(Lowering *lowering, const Axis *axis) {
    NamedRows rows = {0};
    for (const cJSON *name = axis->names->child; name; name = name->next)
        LIST_PUSH(lowering->arena, &rows.all, (NamedRow){.name = name->valuestring});
    return rows;
}

static NamedRows rows_of(Lowering *lowering, const Axis *axis, const HostType *type, Span span) {
    NamedRows rows = names_of(lowering, axis);
    for (NamedRow *row = rows.all.items; row < LIST_END(&rows.all); row++) {
        const HostSymbol *symbol = find_enumerator(lowering, axis, type, row->name);
        if (symbol) row->constant = lower_symbol(lowering, OP_GLOBAL, symbol, NULL, span);
        rows.has_constants |= symbol != NULL;
    }
    return rows;
}

static int64_t place_of(const Axis *axis, const char *name) {
    int64_t place = 0;
    for (const cJSON *row = axis->names->child; row; row = row->next, place++)
        if (!strcmp(row->valuestring, name)) return place;
    return -1;
}

static const Node *equals(Lowering *lowering, const Node *a, const Node *b) {
    return emit_node(lowering, OP_EQUAL, TYPE_BOOL, a, b);
}

/* Whether `key` picks the row, or NULL if it never can. An untyped one may do so in either way. */
static const Node *test_row(Lowering *lowering, const Node *key, const NamedRow *row) {
    const Node *name = emit_text(lowering, row->name), *constant = row->constant.node;
    if (key->type == TYPE_STRING) return equals(lowering, key, name);
    if (key->type == TYPE_INT)
        return constant ? equals(lowering, key, as_count(lowering, row->constant)) : NULL;
    const Node *by_name = equals(lowering, key, emit_game(lowering, OP_TO_GAME, key->host, name));
    if (!constant) return by_name;
    const Node *is_given =
        emit_not(lowering, equals(lowering, key, emit_zero(lowering, TYPE_GAME, key->host)));
    const Node *by_number =
        emit_node(lowering, OP_AND, TYPE_BOOL, is_given, equals(lowering, key, constant));
    return emit_node(lowering, OP_OR, TYPE_BOOL, by_name, by_number);
}

static const Node *search_rows(Lowering *lowering, const Node *key, NamedRows rows) {
    key = emit_stable(lowering, key);
    const Node *place = emit_copy(lowering, emit_int(lowering, -1));
    for (size_t i = 0; i < rows.all.count; i++) {
        Block *outer = emit_when(lowering, emit_compare(lowering, OP_LESS, place, 0));
        const Node *test = test_row(lowering, key, &rows.all.items[i]);
        if (test) emit_when(lowering, test);
        if (test) emit_step(lowering, STEP_SET, place, emit_int(lowering, (int64_t)i));
        lowering->block = outer;
    }
    return place;
}

static const Node *place_of_text(Lowering *lowering, const Param *param, const Axis *axis,
                                 Operand index) {
    const Node *text = as_string(lowering, index);
    if (text->op != OP_CONSTANT) return search_rows(lowering, text, names_of(lowering, axis));
    int64_t place = place_of(axis, text->value.s);
    if (place < 0 && lowering->dry_run && !lowering->alone) {
        Suggestion suggestion = {.typed = text->value.s};
        for (const cJSON *row = axis->names->child; row; row = row->next)
            suggest_consider(&suggestion, row->valuestring);
        diagnose_warning(lowering->diagnostics, index.span, "%s has no %s '%s'%s", param->name,
                         axis->name, text->value.s,
                         diagnose_hint(lowering->diagnostics, suggestion.best));
    }
    return emit_int(lowering, place);
}

/* The place of the row that an index picks, which is outside the axis when it picks none. */
static const Node *place_by_name(Lowering *lowering, const Param *param, const Axis *axis,
                                 const Expression *written) {
    const char *word = written->kind == EXPRESSION_NAME ? written->name.text : "";
    if (place_of(axis, word) >= 0 && lower_is_builtin(lowering, written, word))
        return emit_int(lowering, place_of(axis, word));

    Operand index = lower_value(lowering, written);
    if (operand_is_unknown(index)) return emit_int(lowering, 0);
    if (index.rows == axis) return index.row;
    if (operand_is_text(index) || index.choices || index.rows)
        return place_of_text(lowering, param, axis, index);
    NamedRows rows = rows_of(lowering, axis, index.node->host, index.span);
    if (lowering->traits->is_untyped && operand_is(index, HOST_DYNAMIC) && !index.declared)
        return search_rows(lowering, emit_read(lowering, index.node, index.guards), rows);
    const Node *number = as_count(lowering, index);
    if (rows.has_constants) return search_rows(lowering, number, rows);
    /* What the game's number means would change, unseen, with the order of the rows. */
    if (index.node->type == TYPE_GAME && !lowering->dry_run)
        operand_fail(lowering, index.span,
                     "the rows of %s have names, and the game has no constants here such as '%s'; "
                     "name them after its enumerators, or index by a string",
                     param->name, rows.all.items[0].name);
    return emit_stable(lowering, number);
}

/* An index outside its axis takes the nearest cell. */
static const Node *place_by_number(Lowering *lowering, const Axis *axis, const Node *index) {
    if (index->op == OP_CONSTANT) {
        int64_t i = index->value.i;
        return emit_int(lowering, (i < axis->from ? axis->from
                                   : i > axis->to ? axis->to
                                                  : i) -
                                      axis->from);
    }
    index = emit_node(lowering, OP_MAX, TYPE_INT, index, emit_int(lowering, axis->from));
    index = emit_node(lowering, OP_MIN, TYPE_INT, index, emit_int(lowering, axis->to));
    return axis->from
               ? emit_node(lowering, OP_SUBTRACT, TYPE_INT, index, emit_int(lowering, axis->from))
               : index;
}

Operand table_step(Lowering *lowering, Operand table, const Node *place) {
    const Variable *variable = table.table;
    const Axis *axis = &variable->param.axes[table.indexed];
    if (table.indexed) {
        const Node *before = emit_node(lowering, OP_MULTIPLY, TYPE_INT, table.node->a,
                                       emit_int(lowering, axis->to - axis->from + 1));
        place = emit_node(lowering, OP_ADD, TYPE_INT, before, place);
    }
    /* A var's cell may be both read and written, and its index must count a fault only once. */
    if (variable->is_var) place = emit_stable(lowering, place);
    Node *node = emit_node(lowering, table.node->op, table.node->type, place, NULL);
    node->variable = variable;
    table.node = node;
    if (++table.indexed == variable->param.axis_count) table.table = NULL;
    return table;
}

Operand table_index(Lowering *lowering, Operand table, const Expression *expression) {
    const Param *param = &table.table->param;
    const Axis *axis = &param->axes[table.indexed];
    if (table.indexed && expression->b->has_call) {
        Node *held = memcpy(ARENA_NEW(lowering->arena, Node), table.node, sizeof *held);
        held->a = emit_stable(lowering, held->a);
        table.node = held;
    }
    table.span = expression->span;
    if (!axis->names) {
        const Node *index = as_count(lowering, lower_value(lowering, expression->b));
        return table_step(lowering, table, place_by_number(lowering, axis, index));
    }
    const Node *place = place_by_name(lowering, param, axis, expression->b);
    if (place->op == OP_CONSTANT && place->value.i >= 0 && place->value.i <= axis->to)
        return table_step(lowering, table, place);
    /* A compiler would warn of a constant outside the table, though it is never used. */
    if (place->op == OP_CONSTANT) place = emit_copy(lowering, place);
    const Node *is_found = emit_in_bounds(lowering, place, emit_int(lowering, axis->to + 1));
    table.guards = emit_guard(lowering, table.guards, is_found, FAULT_INDEX);
    return table_step(lowering, table, place);
}

Operand table_row(Lowering *lowering, const Axis *axis, const Node *place, Span span) {
    if (!axis->names)
        return operand_of(
            emit_node(lowering, OP_ADD, TYPE_INT, place, emit_int(lowering, axis->from)), span);
    NamedRows rows = rows_of(lowering, axis, NULL, span);
    const Node *number = rows.has_constants ? emit_copy(lowering, emit_int(lowering, -1)) : place;
    for (size_t i = 0; i < rows.all.count; i++) {
        if (!rows.all.items[i].constant.node) continue;
        Block *outer = emit_when(lowering, emit_compare(lowering, OP_EQUAL, place, (int64_t)i));
        const Node *value = as_count(lowering, rows.all.items[i].constant);
        emit_step(lowering, STEP_SET, number, value);
        lowering->block = outer;
    }
    Operand row = operand_of(number, span);
    row.rows = axis;
    row.row = place;
    return row;
}

const Node *table_row_name(Lowering *lowering, const Axis *axis, const Node *place) {
    const Node *name = emit_local(lowering, NULL, TYPE_STRING, NULL);
    int64_t at = 0;
    for (const cJSON *row = axis->names->child; row; row = row->next) {
        Block *outer = emit_when(lowering, emit_compare(lowering, OP_EQUAL, place, at++));
        emit_step(lowering, STEP_SET, name, emit_text(lowering, row->valuestring));
        lowering->block = outer;
    }
    return name;
}

/* `scale` and `carry`, which both keep a memo (schemas/services.def) from one run to the next.
 *
 * For a place that it scales, advice marks what it left there, and keeps what the game had stored.
 * While the place still holds the mark, the game has stored nothing since. */
#include <string.h>

#include "weaver/language/lower/lowering.h"
#include "weaver/language/model/words.h"

typedef struct {
    const Node *owner, *key;
} Memo;

static bool has_addresses(const Lowering *lowering) {
    return !lowering->traits->has_references && !lowering->traits->is_untyped;
}

static Memo ownerless(Lowering *lowering, const char *key) {
    if (!has_addresses(lowering))
        return (Memo){emit_zero(lowering, TYPE_GAME, &host_dynamic), emit_text(lowering, key)};
    return (Memo){emit_int(lowering, 0),
                  emit_int(lowering, (int64_t)(hash_string(HASH_START, key) >> 1))};
}

static const Node *recall(Lowering *lowering, Memo memo, const Node *mark) {
    const Node *kept = emit_local(lowering, NULL, TYPE_FLOAT, NULL);
    emit_services(lowering, SERVICE_RECALL, kept, (const Node *[]){memo.owner, memo.key, mark}, 3);
    return kept;
}

static void remember(Lowering *lowering, Memo memo, const Node *mark, const Node *kept) {
    emit_services(lowering, SERVICE_REMEMBER, NULL,
                  (const Node *[]){memo.owner, memo.key, mark, kept}, 4);
}

/* A bit-field has no address, so it is known by that of its record, and by its name. */
static Memo memo_by_address(Lowering *lowering, const Node *place) {
    bool is_bit_field = place->symbol && place->symbol->is_bit_field;
    const Node *whole = is_bit_field ? place->a : place;
    const Node *address = whole ? emit_game(lowering, OP_ADDRESS,
                                            host_pointer_to(lowering->arena, whole->host), whole)
                                : emit_game(lowering, OP_THIS, lowering->function->self, NULL);
    Memo memo = ownerless(lowering, is_bit_field ? words_last_part(place->symbol->name) : "");
    memo.owner = emit_copy(lowering, emit_node(lowering, OP_IDENTITY, TYPE_INT, address, NULL));
    return memo;
}

static Memo extend(Lowering *lowering, Memo memo, const Node *part) {
    const Node *texts[] = {emit_text(lowering, "."), part};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        memo.key = memo.key->op == OP_CONSTANT && texts[i]->op == OP_CONSTANT
                       ? emit_text(lowering, arena_printf(lowering->arena, "%s%s",
                                                          memo.key->value.s, texts[i]->value.s))
                       : emit_copy(lowering,
                                   emit_node(lowering, OP_JOIN, TYPE_STRING, memo.key, texts[i]));
    return memo;
}

/* The nearest object that holds the place, and the way from there. In a typed language, a dynamic
 * value on that way may be no object, so only one that starts the way is taken for one. */
static Memo memo_by_path(Lowering *lowering, const Node *place) {
    Memo memo = ownerless(lowering, "");
    if (place->op == OP_GLOBAL) {
        const HostSymbol *symbol = place->symbol;
        const char *dot = strrchr(symbol->name, '.');
        if (symbol->scope)
            memo = ownerless(lowering, symbol->scope);
        else if (lowering->function->self)
            memo.owner = emit_game(lowering, OP_THIS, lowering->function->self, NULL);
        return extend(lowering, memo, emit_text(lowering, dot ? dot + 1 : symbol->name));
    }
    if (place->op != OP_FIELD && place->op != OP_ELEMENT) {
        memo.owner = place->op == OP_DEREF ? place->a : place;
        return memo;
    }
    if (place->op == OP_FIELD && place->symbol->scope && *place->symbol->scope)
        memo = ownerless(lowering, place->symbol->scope);
    else if (lowering->traits->is_untyped || place->a->host->kind == HOST_POINTER)
        memo.owner = place->a;
    else
        memo = memo_by_path(lowering, place->a);
    return extend(lowering, memo,
                  place->op == OP_FIELD ? emit_text(lowering, place->symbol->name)
                                        : as_words(lowering, operand_of(place->b, (Span){0})));
}

/* The variable that a place is, or is a part of, with no pointer on the way. */
static const Node *root_of(const Node *place) {
    while ((place->op == OP_FIELD || place->op == OP_ELEMENT) && !place->host->is_reference &&
           (place->a->host->kind == HOST_RECORD || place->a->host->kind == HOST_ARRAY))
        place = place->a;
    return place;
}

static const Node *read_float(Lowering *lowering, Operand place) {
    return emit_copy(lowering, as_float(lowering, place));
}

static void scale_from(Lowering *lowering, Operand place, Memo memo, const Node *now,
                       const Node *factor) {
    Operand original = operand_of(recall(lowering, memo, now), place.span);
    emit_guarded(lowering, operand_guard_nan(lowering, &original), NULL);
    const Node *scaled =
        emit_copy(lowering, emit_node(lowering, OP_MULTIPLY, TYPE_FLOAT, original.node, factor));
    /* A large integer does not survive being a float, so what would not change is left alone. */
    Block *outer = emit_when(lowering, emit_node(lowering, OP_NOT_EQUAL, TYPE_BOOL, scaled, now));
    lower_store(lowering, place, operand_of(scaled, place.span));
    lowering->block = outer;
    remember(lowering, memo, read_float(lowering, place), original.node);
}

void lower_scale(Lowering *lowering, const Statement *statement) {
    const Node *factor =
        emit_stable(lowering, as_float(lowering, lower_value(lowering, statement->value)));
    Operand place = lower_target(lowering, statement->target);
    if (operand_is_unknown(place)) return;
    const Node *node = place.node;
    if (node->type != TYPE_GAME ||
        (!host_is_number(node->host) && node->host->kind != HOST_DYNAMIC)) {
        operand_fail(lowering, place.span,
                     "scale takes a number that the game stores, and '%s' is not one",
                     span_text(lowering->arena, place.span));
        return;
    }
    const Node *root = root_of(node);
    bool is_in_frame = root->op == OP_ARGUMENT || root->op == OP_RESULT || root->op == OP_LOCAL;
    if (is_in_frame && root->host->is_reference && !has_addresses(lowering)) {
        operand_fail(lowering, place.span,
                     "in %s, scale cannot tell what a reference refers to; name that place itself",
                     lowering->traits->title);
        return;
    }
    Block *outer = emit_guarded(lowering, place.guards, NULL);
    place.guards = NULL;
    const Node *now = read_float(lowering, place);
    /* The game stores such a place afresh for each call. */
    if (is_in_frame && !root->host->is_reference)
        lower_store(
            lowering, place,
            operand_of(emit_node(lowering, OP_MULTIPLY, TYPE_FLOAT, now, factor), place.span));
    else
        scale_from(lowering, place,
                   (has_addresses(lowering) ? memo_by_address : memo_by_path)(lowering, node), now,
                   factor);
    lowering->block = outer;
}

static bool reads_param(const Lowering *lowering, const Expression *expression) {
    if (!expression) return false;
    if (expression->kind == EXPRESSION_NAME) {
        const Variable *variable = aspects_variable(lowering->set, expression->name.text);
        return variable && !variable->is_var;
    }
    for (size_t i = 0; i < expression->arguments.count; i++)
        if (reads_param(lowering, expression->arguments.items[i])) return true;
    return reads_param(lowering, expression->a) || reads_param(lowering, expression->b) ||
           reads_param(lowering, expression->c);
}

/* A method names its own object's fields as it names globals. */
static bool is_global(Lowering *lowering, const HostSymbol *symbol) {
    const HostType *self = lowering->function->self;
    if (!self || !has_addresses(lowering)) return !self || symbol->scope;
    return !lowering->host->member(lowering->host, self->target, words_last_part(symbol->name));
}

void lower_warn_of_compounding(Lowering *lowering, const Statement *statement, const Node *place) {
    if (lowering->dry_run || !statement->mark || !strchr("*/", *statement->mark)) return;
    while (place->op == OP_FIELD || place->op == OP_ELEMENT || place->op == OP_DEREF)
        place = place->a;
    if (place->op != OP_GLOBAL || !place->symbol || !reads_param(lowering, statement->value) ||
        !is_global(lowering, place->symbol))
        return;
    const char *target = span_text(lowering->arena, statement->target->span);
    diagnose_warning(lowering->diagnostics, statement->target->span,
                     "this compounds each time it runs, unless the game resets '%s'", target);
    diagnose_note(lowering->diagnostics, "'scale %s by %s%s%s;' does not", target,
                  *statement->mark == '/' ? "1 / (" : "",
                  span_text(lowering->arena, statement->value->span),
                  *statement->mark == '/' ? ")" : "");
}

/* Halves round up, so that the remainder never moves a whole number, nor gives another sign. */
const Node *lower_carry(Lowering *lowering, const Node *number, Span call) {
    if (number->type == TYPE_INT) return number;
    Memo memo = ownerless(
        lowering, arena_printf(lowering->arena, "%u %.200s", call.offset, call.source->name));
    const Node *zero = emit_zero(lowering, TYPE_FLOAT, NULL);
    const Node *half = emit_constant(lowering, TYPE_FLOAT, (Value){.f = 0.5});
    const Node *total = emit_copy(lowering, number), *left = recall(lowering, memo, zero);
    Block *outer = emit_when(
        lowering, emit_not(lowering, emit_node(lowering, OP_IS_NAN, TYPE_BOOL, left, NULL)));
    emit_step(lowering, STEP_SET, total, emit_node(lowering, OP_ADD, TYPE_FLOAT, total, left));
    lowering->block = outer;

    const Node *whole = emit_node(lowering, OP_ADD, TYPE_FLOAT, total, half);
    whole = emit_copy(lowering, emit_node(lowering, OP_FLOOR, TYPE_FLOAT, whole, NULL));
    const Node *rest =
        emit_copy(lowering, emit_node(lowering, OP_SUBTRACT, TYPE_FLOAT, total, whole));
    /* A NaN or an infinity leaves the remainder as it was. */
    emit_when(lowering, emit_node(lowering, OP_LESS, TYPE_BOOL, rest, half));
    remember(lowering, memo, zero, rest);
    lowering->block = outer;
    return as_type(lowering, operand_of(whole, call), TYPE_INT);
}

/* The game's unsigned 64-bit numbers, and the ints that are worked out from them.
 *
 * Such an int is *wide*: it runs from -2^63 to 2^64 - 1, which takes its 64 bits and one more, its
 * node's `is_unsigned`. It is *large* from 2^63 up. So a seed plus 1 is still a seed, and a count
 * of 3 less 5 is still -2. All here is made of the operations on ordinary ints, so that no target
 * has to know of it. */
#include "weaver/language/lower/lowering.h"

static bool is_constant(const Node *node, bool value) {
    return node->op == OP_CONSTANT && node->value.i == value;
}

static const Node *truth(Lowering *lowering, bool value) {
    return emit_constant(lowering, TYPE_BOOL, (Value){.i = value});
}

/* These three leave out what is known already. */
static const Node *opposite(Lowering *lowering, const Node *a) {
    if (a->op == OP_CONSTANT) return truth(lowering, !a->value.i);
    return a->op == OP_NOT ? a->a : emit_not(lowering, a);
}

static const Node *both(Lowering *lowering, const Node *a, const Node *b) {
    if (is_constant(a, false) || is_constant(b, true)) return a;
    if (is_constant(b, false) || is_constant(a, true)) return b;
    return emit_node(lowering, OP_AND, TYPE_BOOL, a, b);
}

static const Node *either(Lowering *lowering, const Node *a, const Node *b) {
    if (is_constant(a, true) || is_constant(b, false)) return a;
    if (is_constant(b, true) || is_constant(a, false)) return b;
    return emit_node(lowering, OP_OR, TYPE_BOOL, a, b);
}

static const Node *ints(Lowering *lowering, Op op, const Node *a, const Node *b) {
    return emit_node(lowering, op, TYPE_INT, a, b);
}

static const Node *with_int(Lowering *lowering, Op op, const Node *a, int64_t b) {
    return ints(lowering, op, a, emit_int(lowering, b));
}

const Node *wide_marked(Lowering *lowering, const Node *bits, const Node *is_unsigned) {
    Node *node = ARENA_NEW(lowering->arena, Node);
    *node = *bits;
    node->is_unsigned = is_unsigned && !is_constant(is_unsigned, false) ? is_unsigned : NULL;
    return node;
}

const Node *wide_unsigned(Lowering *lowering, const Node *bits) {
    return wide_marked(lowering, bits, truth(lowering, true));
}

static bool is_never_negative(const Node *node) {
    if (node->is_unsigned) return is_constant(node->is_unsigned, true);
    switch (node->op) {
    case OP_CONSTANT: return node->value.i >= 0 || node->is_bits;
    case OP_PARAM: return node->variable->param.has_range && node->variable->param.min.i >= 0;
    case OP_FROM_GAME: return node->a->host->kind == HOST_INT && !node->a->host->is_signed;
    default: return node->op == OP_TO_INT || node->op == OP_LENGTH;
    }
}

/* An int that can be read many times, and what is known of it. */
typedef struct {
    const Node *bits, *is_unsigned, *is_negative, *is_large;
} Wide;

static Wide wide_of(Lowering *lowering, const Node *node) {
    if (node->is_bits) node = wide_unsigned(lowering, node);
    bool never_negative = is_never_negative(node);
    node = emit_stable(lowering, node);
    const Node *bits = wide_marked(lowering, node, NULL);
    const Node *is_unsigned = node->is_unsigned ? node->is_unsigned : truth(lowering, false);
    const Node *top = bits->op == OP_CONSTANT ? truth(lowering, bits->value.i < 0)
                                              : emit_compare(lowering, OP_LESS, bits, 0);
    return (Wide){bits, is_unsigned,
                  never_negative ? truth(lowering, false)
                                 : both(lowering, opposite(lowering, is_unsigned), top),
                  both(lowering, is_unsigned, top)};
}

static const Node *choose(Lowering *lowering, const Node *test, const Node *yes, const Node *no) {
    if (test->op == OP_CONSTANT) return test->value.i ? yes : no;
    return emit_choice(lowering, test, yes, no);
}

/* Two large numbers are in the order of their bits as ints, and so are two that are not. */
static const Node *is_less(Lowering *lowering, Wide a, Wide b) {
    const Node *as_ints = emit_node(lowering, OP_LESS, TYPE_BOOL, a.bits, b.bits);
    const Node *a_is_small = opposite(lowering, a.is_large);
    return either(lowering, both(lowering, a_is_small, b.is_large),
                  both(lowering, either(lowering, a_is_small, b.is_large), as_ints));
}

static const Node *signs_differ(Lowering *lowering, Wide a, Wide b) {
    return either(lowering, both(lowering, a.is_negative, opposite(lowering, b.is_negative)),
                  both(lowering, b.is_negative, opposite(lowering, a.is_negative)));
}

static const Node *negated_if(Lowering *lowering, const Node *test, const Node *bits) {
    return choose(lowering, test, ints(lowering, OP_NEGATE, bits, NULL), bits);
}

static const Node *halved(Lowering *lowering, const Node *bits) {
    return with_int(lowering, OP_BIT_AND, with_int(lowering, OP_SHIFT_RIGHT, bits, 1), INT64_MAX);
}

/* Of two magnitudes, the second not zero. Half of the first is an ordinary int, and twice its
 * quotient is at most 1 short. */
static const Node *unsigned_quotient(Lowering *lowering, const Node *a, const Node *b) {
    Wide divisor = wide_of(lowering, wide_unsigned(lowering, b));
    const Node *half = ints(lowering, OP_DIVIDE, halved(lowering, a), divisor.bits);
    const Node *near =
        emit_stable(lowering, choose(lowering, divisor.is_large, emit_int(lowering, 0),
                                     with_int(lowering, OP_MULTIPLY, half, 2)));
    const Node *rest =
        ints(lowering, OP_SUBTRACT, a, ints(lowering, OP_MULTIPLY, near, divisor.bits));
    Wide left = wide_of(lowering, wide_unsigned(lowering, rest));
    return choose(lowering, is_less(lowering, left, divisor), near,
                  with_int(lowering, OP_ADD, near, 1));
}

/* A quotient or remainder. The ordinary operation counts the fault of a divisor of zero. */
static const Node *divided(Lowering *lowering, Op op, Wide a, Wide b) {
    const Node *result = emit_local(lowering, NULL, TYPE_INT, NULL);
    const Node *divides = b.bits->op == OP_CONSTANT
                              ? truth(lowering, b.bits->value.i != 0)
                              : emit_compare(lowering, OP_NOT_EQUAL, b.bits, 0);
    Block *outer = lowering->block;
    Step *step = emit_step(lowering, STEP_IF, NULL,
                           both(lowering, either(lowering, a.is_large, b.is_large), divides));
    lowering->block = &step->otherwise;
    emit_step(lowering, STEP_SET, result, ints(lowering, op, a.bits, b.bits));

    lowering->block = &step->body;
    const Node *quotient = unsigned_quotient(
        lowering, emit_stable(lowering, negated_if(lowering, a.is_negative, a.bits)),
        negated_if(lowering, b.is_negative, b.bits));
    quotient = negated_if(lowering, signs_differ(lowering, a, b), quotient);
    emit_step(lowering, STEP_SET, result,
              op == OP_DIVIDE ? quotient
                              : ints(lowering, OP_SUBTRACT, a.bits,
                                     ints(lowering, OP_MULTIPLY, quotient, b.bits)));
    lowering->block = outer;
    return result;
}

/* An int's shift copies its top bit, so for a large number the copies are cleared. */
static const Node *shifted_right(Lowering *lowering, Wide a, Wide b) {
    const Node *bits = ints(lowering, OP_SHIFT_RIGHT, a.bits, b.bits);
    const Node *top = ints(lowering, OP_SHIFT_RIGHT, emit_int(lowering, INT64_MIN), b.bits);
    const Node *copies = with_int(lowering, OP_SHIFT_LEFT, top, 1);
    return choose(lowering, a.is_large, ints(lowering, OP_BIT_XOR, bits, copies), bits);
}

static const Node *bits_of(Lowering *lowering, Op op, Wide a, Wide b) {
    switch (op) {
    case OP_MIN: return choose(lowering, is_less(lowering, b, a), b.bits, a.bits);
    case OP_MAX: return choose(lowering, is_less(lowering, a, b), b.bits, a.bits);
    case OP_DIVIDE:
    case OP_REMAINDER: return divided(lowering, op, a, b);
    case OP_SHIFT_RIGHT: return shifted_right(lowering, a, b);
    default: return ints(lowering, op, a.bits, b.bits);
    }
}

/* A result that is not negative is unsigned, unless an ordinary int is sure to hold it. */
static const Node *gives_unsigned(Lowering *lowering, Op op, Wide a, Wide b) {
    const Node *a_is_natural = opposite(lowering, a.is_negative);
    const Node *b_is_natural = opposite(lowering, b.is_negative);
    switch (op) {
    case OP_ADD:
        return either(lowering, both(lowering, a_is_natural, b_is_natural),
                      either(lowering, a.is_large, b.is_large));
    case OP_SUBTRACT: return opposite(lowering, is_less(lowering, a, b));
    case OP_MULTIPLY:
    case OP_DIVIDE: return opposite(lowering, signs_differ(lowering, a, b));
    case OP_MIN:
    case OP_REMAINDER: return both(lowering, a.is_unsigned, b.is_unsigned);
    case OP_MAX: return either(lowering, a_is_natural, b_is_natural);
    case OP_SHIFT_LEFT: return a_is_natural;
    case OP_SHIFT_RIGHT: return a.is_unsigned;
    default: return either(lowering, a.is_unsigned, b.is_unsigned);
    }
}

const Node *wide_operation(Lowering *lowering, Op op, const Node *left, const Node *right) {
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        return emit_node(lowering, op, TYPE_BOOL, left, right);
    Wide a = wide_of(lowering, left), b = wide_of(lowering, right);
    switch (op) {
    case OP_LESS: return is_less(lowering, a, b);
    case OP_GREATER: return is_less(lowering, b, a);
    case OP_LESS_EQUAL: return opposite(lowering, is_less(lowering, b, a));
    case OP_GREATER_EQUAL: return opposite(lowering, is_less(lowering, a, b));
    default: {
        const Node *bits = emit_copy(lowering, bits_of(lowering, op, a, b));
        return wide_marked(lowering, bits,
                           emit_stable(lowering, gives_unsigned(lowering, op, a, b)));
    }
    }
}

const Node *wide_abs(Lowering *lowering, const Node *node) {
    Wide a = wide_of(lowering, node);
    return wide_unsigned(lowering, negated_if(lowering, a.is_negative, a.bits));
}

/* Halving keeps the lowest bit, which may decide how the float is rounded. */
const Node *wide_as_float(Lowering *lowering, const Node *node) {
    Wide a = wide_of(lowering, node);
    const Node *half = ints(lowering, OP_BIT_OR, halved(lowering, a.bits),
                            with_int(lowering, OP_BIT_AND, a.bits, 1));
    half = emit_node(lowering, OP_TO_FLOAT, TYPE_FLOAT, half, NULL);
    return choose(lowering, a.is_large, emit_node(lowering, OP_ADD, TYPE_FLOAT, half, half),
                  emit_node(lowering, OP_TO_FLOAT, TYPE_FLOAT, a.bits, NULL));
}

static const Node *digits_of(Lowering *lowering, const Node *bits) {
    return emit_node(lowering, OP_TO_STRING, TYPE_STRING, bits, NULL);
}

/* A large number is its tens, and then its last digit. */
const Node *wide_as_words(Lowering *lowering, const Node *node) {
    Wide a = wide_of(lowering, node);
    const Node *words = emit_copy(lowering, digits_of(lowering, a.bits));
    Block *outer = emit_when(lowering, a.is_large);
    const Node *tens =
        emit_copy(lowering, with_int(lowering, OP_DIVIDE, halved(lowering, a.bits), 5));
    const Node *ones =
        ints(lowering, OP_SUBTRACT, a.bits, with_int(lowering, OP_MULTIPLY, tens, 10));
    const Node *first = emit_copy(lowering, digits_of(lowering, tens));
    const Node *last = emit_copy(lowering, digits_of(lowering, ones));
    emit_step(lowering, STEP_SET, words, emit_node(lowering, OP_JOIN, TYPE_STRING, first, last));
    lowering->block = outer;
    return words;
}

const Node *wide_capped(Lowering *lowering, const Node *node) {
    if (!node->is_unsigned) return node;
    Wide a = wide_of(lowering, node);
    return choose(lowering, a.is_large, emit_int(lowering, INT64_MAX), a.bits);
}

/* `bits`, or where the test holds, `end` and a fault. */
static const Node *clamped_if(Lowering *lowering, const Node *test, const Node *bits, int64_t end) {
    if (is_constant(test, false)) return bits;
    const Node *result = emit_copy(lowering, bits);
    Block *outer = emit_when(lowering, test);
    emit_fault(lowering, FAULT_CLAMP);
    emit_step(lowering, STEP_SET, result, emit_int(lowering, end));
    lowering->block = outer;
    return result;
}

const Node *wide_fit_signed(Lowering *lowering, const Node *node) {
    if (!node->is_unsigned) return node;
    Wide a = wide_of(lowering, node);
    return clamped_if(lowering, a.is_large, a.bits, INT64_MAX);
}

/* A large float, less 2^64, is exactly the int that has its bits. */
static const Node *float_as_unsigned(Lowering *lowering, const Node *number) {
    number = emit_stable(lowering, number);
    const Node *half = emit_constant(lowering, TYPE_FLOAT, (Value){.f = 0x1p63});
    const Node *all = emit_constant(lowering, TYPE_FLOAT, (Value){.f = 0x1p64});
    Operand below = {.node = emit_node(lowering, OP_SUBTRACT, TYPE_FLOAT, number, all)};
    return choose(lowering, emit_node(lowering, OP_GREATER_EQUAL, TYPE_BOOL, number, half),
                  as_int(lowering, below, INT64_MIN, -1),
                  as_int(lowering, (Operand){.node = number}, 0, INT64_MAX));
}

const Node *wide_fit_unsigned(Lowering *lowering, const Node *number) {
    if (number->type == TYPE_FLOAT)
        return wide_unsigned(lowering, float_as_unsigned(lowering, number));
    Wide a = wide_of(lowering, number);
    return wide_unsigned(lowering, clamped_if(lowering, a.is_negative, a.bits, 0));
}

Width wide_width(const Lowering *lowering, Span name) {
    for (size_t i = lowering->widened.count; i--;) {
        Span known = lowering->widened.items[i].name;
        if (known.source == name.source && known.offset == name.offset)
            return lowering->widened.items[i].width;
    }
    return WIDTH_SIGNED;
}

void wide_note(Lowering *lowering, Span name, const Node *value) {
    Width had = wide_width(lowering, name), needs = had;
    if (had == WIDTH_SIGNED && value->is_unsigned) needs = WIDTH_UNSIGNED;
    if (needs == WIDTH_UNSIGNED && !is_never_negative(value)) needs = WIDTH_BOTH;
    if (needs != had) LIST_PUSH(lowering->arena, &lowering->widened, (Widened){name, needs});
}

const Node *wide_local(Lowering *lowering, Name name) {
    const Node *node = emit_local(lowering, name.text, TYPE_INT, NULL);
    Local *local = lowering->out->locals.items[node->local->index];
    Width width = wide_width(lowering, name.span);
    local->declared = name.span;
    if (width == WIDTH_UNSIGNED) local->is_unsigned = truth(lowering, true);
    if (width == WIDTH_BOTH) local->is_unsigned = emit_local(lowering, NULL, TYPE_BOOL, NULL);
    return wide_marked(lowering, node, local->is_unsigned);
}

const Node *wide_for_both(Lowering *lowering, const Node *place, const Node *a, const Node *b) {
    if (is_never_negative(a) && is_never_negative(b)) return wide_unsigned(lowering, place);
    return wide_marked(lowering, place, emit_local(lowering, NULL, TYPE_BOOL, NULL));
}

void wide_store(Lowering *lowering, const Node *place, const Node *value) {
    if (place->op != OP_LOCAL || place->type != TYPE_INT) return;
    if (place->local->declared.source) wide_note(lowering, place->local->declared, value);
    const Node *flag = place->is_unsigned;
    if (!flag || flag->op != OP_LOCAL || flag == value->is_unsigned) return;
    emit_step(lowering, STEP_SET, flag,
              value->is_unsigned ? value->is_unsigned : truth(lowering, value->is_bits));
}

/* The built-in functions, and `round` and `session`. */
#include <string.h>

#include "weaver/language/lower/lowering.h"

/* A built-in gives its value, or NULL when it has none. */
typedef struct {
    Lowering *lowering;
    Op op;
    const Operand *arguments;
    size_t count;
    const Expression *written;
} BuiltinCall;

static Operand plain(const Node *node) { return operand_of(node, (Span){0}); }

static const Node *call_extreme(BuiltinCall call) {
    Operand best = call.arguments[0];
    for (size_t i = 1; i < call.count; i++)
        best = plain(lower_arithmetic(call.lowering, call.op, best, call.arguments[i]));
    return best.node;
}

static const Node *call_clamp(BuiltinCall call) {
    const Node *raised =
        lower_arithmetic(call.lowering, OP_MAX, call.arguments[0], call.arguments[1]);
    return lower_arithmetic(call.lowering, OP_MIN, plain(raised), call.arguments[2]);
}

static const Node *call_abs(BuiltinCall call) {
    const Node *number = as_number(call.lowering, call.arguments[0]);
    if (number->is_unsigned) return wide_abs(call.lowering, number);
    return emit_node(call.lowering, OP_ABS, number->type, number, NULL);
}

static const Node *to_whole(Lowering *lowering, Op op, const Node *number) {
    if (number->type == TYPE_INT) return number;
    return as_type(lowering, plain(emit_node(lowering, op, TYPE_FLOAT, number, NULL)), TYPE_INT);
}

static const Node *call_floor(BuiltinCall call) {
    return to_whole(call.lowering, OP_FLOOR, as_number(call.lowering, call.arguments[0]));
}

static const Node *call_div(BuiltinCall call) {
    return to_whole(
        call.lowering, OP_TRUNCATE,
        lower_arithmetic(call.lowering, OP_DIVIDE, call.arguments[0], call.arguments[1]));
}

static const Node *call_float(BuiltinCall call) {
    const Node *a = as_float(call.lowering, call.arguments[0]);
    const Node *b = call.count > 1 ? as_float(call.lowering, call.arguments[1]) : NULL;
    return emit_node(call.lowering, call.op, TYPE_FLOAT, a, b);
}

static const Node *call_lerp(BuiltinCall call) {
    Lowering *lowering = call.lowering;
    const Node *from = emit_stable(lowering, as_float(lowering, call.arguments[0]));
    const Node *way =
        emit_node(lowering, OP_SUBTRACT, TYPE_FLOAT, as_float(lowering, call.arguments[1]), from);
    way = emit_node(lowering, OP_MULTIPLY, TYPE_FLOAT, way, as_float(lowering, call.arguments[2]));
    return emit_node(lowering, OP_ADD, TYPE_FLOAT, from, way);
}

static const Node *call_len(BuiltinCall call) {
    Lowering *lowering = call.lowering;
    Operand of = call.arguments[0];
    if (of.table) {
        Axis axis = of.table->param.axes[of.indexed];
        return emit_int(lowering, axis.to - axis.from + 1);
    }
    if (operand_is_text(of))
        return emit_node(lowering, OP_LENGTH, TYPE_INT, as_string(lowering, of), NULL);
    if (operand_is(of, HOST_ARRAY) && of.node->host->length)
        return emit_int(lowering, of.node->host->length);
    of = lower_counted(lowering, of);
    if (of.node->host && of.node->host->is_counted)
        return emit_read(lowering, emit_node(lowering, OP_LENGTH, TYPE_INT, of.node, NULL),
                         of.guards);
    const Node *length = object_length(lowering, of);
    if (length) return length;
    if (!operand_is(of, HOST_DYNAMIC))
        return operand_fail(lowering, of.span, "the length of %s is not known",
                            operand_describe(lowering, of))
            .node;
    const Guard *guards = emit_guard(
        lowering, of.guards, emit_node(lowering, OP_IS_SET, TYPE_BOOL, of.node, NULL), FAULT_NULL);
    return emit_read(lowering, emit_node(lowering, OP_LENGTH, TYPE_INT, of.node, NULL), guards);
}

static const Node *call_random(BuiltinCall call) {
    return emit_service(call.lowering, SERVICE_RANDOM, TYPE_FLOAT, NULL, NULL);
}

static const Node *call_alert(BuiltinCall call) {
    return emit_service(call.lowering, SERVICE_ALERT, TYPE_VOID,
                        as_words(call.lowering, call.arguments[0]), NULL);
}

static const Node *call_proceed(BuiltinCall call) {
    emit_step(call.lowering, STEP_PROCEED, NULL, NULL);
    emit_refresh(call.lowering);
    return call.lowering->function->result->kind == HOST_VOID
               ? NULL
               : lower_result(call.lowering, (Span){0}).node;
}

static const Node *call_begin(BuiltinCall call) {
    Lowering *lowering = call.lowering;
    const Node *label =
        call.count ? as_words(lowering, call.arguments[0]) : emit_zero(lowering, TYPE_STRING, NULL);
    emit_service(lowering, SERVICE_ROUND_BEGIN, TYPE_VOID, label, NULL);
    return emit_service(lowering, SERVICE_REFRESH, TYPE_VOID, NULL, NULL);
}

static const Node *call_record(BuiltinCall call) {
    const Literal *written = call.written->arguments.items[0]->literal;
    LIST_PUSH(call.lowering->arena, &call.lowering->metrics,
              written && written->kind == LITERAL_STRING ? written->value.s : NULL);
    const Node *name = as_string(call.lowering, call.arguments[0]);
    Operand value = call.arguments[1];
    bool is_untyped = operand_is(value, HOST_DYNAMIC) && !value.declared;
    const Node *node = is_untyped ? emit_read(call.lowering, value.node, value.guards)
                                  : operand_plain(call.lowering, value).node;
    emit_services(call.lowering, SERVICE_ROUND_RECORD, NULL,
                  (const Node *[]){name, node, node->is_unsigned}, node->is_unsigned ? 3 : 2);
    return NULL;
}

/* A test of whether a result is a fraction or NaN. It is NULL for a type that never is. */
static const Node *test_for_fraction(Lowering *lowering, Operand *result) {
    *result = operand_load(lowering, *result);
    bool is_float = result->node->type == TYPE_FLOAT;
    if (!is_float && !operand_is(*result, HOST_DYNAMIC)) return NULL;
    *result = operand_hold(lowering, *result);
    const Node *number = emit_stable(
        lowering,
        is_float
            ? result->node
            : emit_read(lowering, emit_node(lowering, OP_IF_FLOAT, TYPE_FLOAT, result->node, NULL),
                        result->guards));
    return emit_node(lowering, OP_NOT_EQUAL, TYPE_BOOL, number,
                     emit_node(lowering, OP_FLOOR, TYPE_FLOAT, number, NULL));
}

/* A fraction may be meant as a draw or a score. As a bool it would be a win, so it is no result. */
static const Node *call_end(BuiltinCall call) {
    Lowering *lowering = call.lowering;
    Operand result = call.arguments[0];
    const Node *is_fraction = test_for_fraction(lowering, &result);
    const Node *won = as_bool(lowering, result);
    const Node *margin = call.count > 1 ? as_float(lowering, call.arguments[1]) : NULL;
    Block *outer = lowering->block;
    if (is_fraction) {
        Step *step = emit_step(lowering, STEP_IF, NULL, is_fraction);
        lowering->block = &step->body;
        emit_fault(lowering, FAULT_TYPE);
        emit_service(lowering, SERVICE_ROUND_END, TYPE_VOID, NULL, NULL);
        lowering->block = &step->otherwise;
    }
    emit_service(lowering, SERVICE_ROUND_END, TYPE_VOID, won, margin);
    lowering->block = outer;
    return NULL;
}

static const Node *call_abandon(BuiltinCall call) {
    return emit_service(call.lowering, SERVICE_ROUND_END, TYPE_VOID, NULL, NULL);
}

static const Node *call_cancel(BuiltinCall call) {
    return emit_service(call.lowering, SERVICE_ROUND_CANCEL, TYPE_VOID, NULL, NULL);
}

typedef struct {
    const char *owner, *name;
    size_t least, most;
    const Node *(*lower)(BuiltinCall);
    Op op;
    bool like_arguments; /* Its type follows theirs, so it is unknown when one of them is. */
} Function;

static const Function functions[] = {
    {NULL, "min", 2, 16, call_extreme, OP_MIN, true},
    {NULL, "max", 2, 16, call_extreme, OP_MAX, true},
    {NULL, "clamp", 3, 3, call_clamp, .like_arguments = true},
    {NULL, "abs", 1, 1, call_abs, .like_arguments = true},
    {NULL, "floor", 1, 1, .lower = call_floor},
    {NULL, "div", 2, 2, .lower = call_div},
    {NULL, "sqrt", 1, 1, call_float, .op = OP_SQRT},
    {NULL, "pow", 2, 2, call_float, .op = OP_POW},
    {NULL, "lerp", 3, 3, .lower = call_lerp},
    {NULL, "len", 1, 1, .lower = call_len},
    {NULL, "random", 0, 0, .lower = call_random},
    {NULL, "alert", 1, 1, .lower = call_alert},
    {NULL, "proceed", 0, 0, .lower = call_proceed},
    {"round", "begin", 0, 1, .lower = call_begin},
    {"round", "record", 2, 2, .lower = call_record},
    {"round", "end", 1, 2, .lower = call_end},
    {"round", "abandon", 0, 0, .lower = call_abandon},
    {"round", "cancel", 0, 0, .lower = call_cancel},
};

typedef struct {
    const char *owner, *name;
    Type type;
    Service get, set; /* The same when it cannot be assigned. */
} Property;

static const Property properties[] = {
    {"round", "active", TYPE_BOOL, SERVICE_ROUND_ACTIVE, SERVICE_ROUND_ACTIVE},
    {"round", "number", TYPE_INT, SERVICE_ROUND_NUMBER, SERVICE_ROUND_NUMBER},
    {"round", "seconds", TYPE_FLOAT, SERVICE_ROUND_SECONDS, SERVICE_SET_ROUND_SECONDS},
    {"session", "player", TYPE_STRING, SERVICE_PLAYER, SERVICE_SET_PLAYER},
    {"session", "difficulty", TYPE_STRING, SERVICE_DIFFICULTY, SERVICE_SET_DIFFICULTY},
};

static bool is_named(Lowering *lowering, const Expression *expression, const char *owner,
                     const char *name) {
    if (!owner) return lower_is_builtin(lowering, expression, name);
    return expression->kind == EXPRESSION_MEMBER && !strcmp(expression->name.text, name) &&
           lower_is_builtin(lowering, expression->a, owner);
}

static const Function *find_function(Lowering *lowering, const Expression *callee) {
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (is_named(lowering, callee, functions[i].owner, functions[i].name)) return &functions[i];
    return NULL;
}

static const Property *find_property(Lowering *lowering, const Expression *member) {
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        if (is_named(lowering, member, properties[i].owner, properties[i].name))
            return &properties[i];
    return NULL;
}

void lower_suggest_builtins(Suggestion *suggestion) {
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        suggest_consider(suggestion, functions[i].owner ? functions[i].owner : functions[i].name);
    suggest_consider(suggestion, "session");
    suggest_consider(suggestion, "result");
}

bool lower_builtin_call(Lowering *lowering, const Expression *call, Operand *out) {
    const Function *function = find_function(lowering, call->a);
    if (!function) return false;
    *out = operand_unknown(lowering, call->span);
    if (function->lower == call_proceed &&
        (lowering->advice->phase != PHASE_DURING || lowering->frame.is_apart)) {
        operand_fail(lowering, call->span, "only DURING advice can proceed()");
        return true;
    }
    if (!lower_check_count(lowering, call, function->least, function->most)) return true;

    /* Only len takes a whole table. */
    Operand whole = *out;
    bool is_len = function->lower == call_len;
    if (is_len) whole = lower_operand(lowering, call->arguments.items[0]);
    BuiltinCall made = {lowering, function->op, is_len ? &whole : lower_arguments(lowering, call),
                        is_len ? 1 : call->arguments.count, call};
    for (size_t i = 0; function->like_arguments && i < made.count; i++)
        if (operand_is_unknown(made.arguments[i])) return true;
    const Node *value = function->lower(made);
    *out = operand_of(value ? value : emit_zero(lowering, TYPE_VOID, NULL), call->span);
    return true;
}

bool lower_builtin_member(Lowering *lowering, const Expression *member, Operand *out) {
    if (!lower_is_builtin(lowering, member->a, "round") &&
        !lower_is_builtin(lowering, member->a, "session"))
        return false;
    const char *owner = member->a->name.text, *name = member->name.text;
    const Property *property = find_property(lowering, member);
    if (property) {
        *out = operand_of(emit_service(lowering, property->get, property->type, NULL, NULL),
                          member->span);
    } else if (find_function(lowering, member)) {
        *out = operand_fail(lowering, member->span, "'%s.%s' must be called", owner, name);
    } else {
        Suggestion suggestion = {.typed = name};
        for (size_t i = 0; i < COUNT_OF(functions); i++)
            if (functions[i].owner && !strcmp(functions[i].owner, owner))
                suggest_consider(&suggestion, functions[i].name);
        for (size_t i = 0; i < COUNT_OF(properties); i++)
            if (!strcmp(properties[i].owner, owner))
                suggest_consider(&suggestion, properties[i].name);
        *out = operand_fail(lowering, member->name.span, "'%s' has no '%s'%s", owner, name,
                            diagnose_hint(lowering->diagnostics, suggestion.best));
        if (!suggestion.best) diagnose_note(lowering->diagnostics, "the game's own is ::%s", owner);
    }
    return true;
}

Operand lower_difficulty_name(Lowering *lowering, Operand name) {
    if (name.node->op != OP_CONSTANT || name.node->type != TYPE_STRING) return name;
    const AspectSet *set = lowering->set;
    const char *written = name.node->value.s, *declared = aspects_difficulty(set, written);
    if (declared) {
        name.node = emit_constant(lowering, TYPE_STRING, (Value){.s = declared});
    } else if (lowering->dry_run && !lowering->alone) {
        Suggestion suggestion = {.typed = written};
        suggest_consider(&suggestion, "Normal");
        for (size_t i = 0; i < set->difficulties.count; i++)
            suggest_consider(&suggestion, set->difficulties.items[i]->name.text);
        diagnose_warning(lowering->diagnostics, name.span,
                         "no aspect declares the difficulty '%s'%s", written,
                         diagnose_hint(lowering->diagnostics, suggestion.best));
    }
    return name;
}

static void set_difficulty(Lowering *lowering, Operand name) {
    const Node *text = as_string(lowering, lower_difficulty_name(lowering, name));
    const Node *known = emit_service(lowering, SERVICE_SET_DIFFICULTY, TYPE_BOOL, text, NULL);
    Block *outer =
        emit_guarded(lowering, emit_guard(lowering, NULL, known, FAULT_DIFFICULTY), NULL);
    emit_service(lowering, SERVICE_REFRESH, TYPE_VOID, NULL, NULL);
    lowering->block = outer;
}

bool lower_builtin_store(Lowering *lowering, const Expression *target, const char *mark,
                         Operand value) {
    const Property *property = find_property(lowering, target);
    if (!property || property->set == property->get) return false;
    Operand bound;
    if (lower_bound_name(lowering, target, &bound)) return lowering->dry_run;
    if (mark)
        value = lower_operator(lowering, mark, lower_value(lowering, target), value, value.span);
    if (property->set == SERVICE_SET_DIFFICULTY) {
        set_difficulty(lowering, value);
    } else if (property->set == SERVICE_SET_PLAYER) {
        emit_service(lowering, property->set, TYPE_VOID, as_words(lowering, value), NULL);
        emit_service(lowering, SERVICE_REFRESH, TYPE_VOID, NULL, NULL);
    } else {
        emit_service(lowering, property->set, TYPE_VOID, as_float(lowering, value), NULL);
    }
    return true;
}

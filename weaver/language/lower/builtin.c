/* The built-ins. Those that need code of their own are in `functions`, and the rest are services.
 */
#include <string.h>

#include "weaver/language/lower/lowering.h"

/* A built-in gives its value, or NULL when it has none. */
typedef struct {
    Lowering *lowering;
    Op op;
    Service service;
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
    if (!of.node->host || !of.node->host->is_counted) {
        const Node *length = object_length(lowering, of);
        if (length) return length;
        if (!operand_is(of, HOST_DYNAMIC))
            return operand_fail(lowering, of.span, "the length of %s is not known",
                                operand_describe(lowering, of))
                .node;
        of.guards = emit_guard_null(lowering, of);
    }
    return emit_read(lowering, emit_node(lowering, OP_LENGTH, TYPE_INT, of.node, NULL), of.guards);
}

static const Node *call_service(BuiltinCall call) {
    Lowering *lowering = call.lowering;
    const ServiceRow *row = &services[call.service];
    const Node *arguments[SERVICE_MAX_ARGUMENTS];
    for (size_t i = 0; i < call.count; i++)
        arguments[i] = row->arguments[i] == TYPE_STRING
                           ? as_words(lowering, call.arguments[i])
                           : as_type(lowering, call.arguments[i], row->arguments[i]);
    const Node *result = row->result ? emit_local(lowering, NULL, row->result, NULL) : NULL;
    emit_services(lowering, call.service, result, arguments, call.count);
    if (row->refreshes) emit_service(lowering, SERVICE_REFRESH, NULL, NULL);
    return result;
}

static const Node *call_alert(BuiltinCall call) {
    return emit_service(call.lowering, SERVICE_ALERT, as_words(call.lowering, call.arguments[0]),
                        NULL);
}

static const Node *call_proceed(BuiltinCall call) {
    emit_step(call.lowering, STEP_PROCEED, NULL, NULL);
    emit_refresh(call.lowering);
    return call.lowering->function->result->kind == HOST_VOID
               ? NULL
               : lower_result(call.lowering, (Span){0}).node;
}

static const Node *call_begin(BuiltinCall call) {
    Operand no_label = plain(emit_zero(call.lowering, TYPE_STRING, NULL));
    if (!call.count) call.arguments = &no_label;
    call.count = 1;
    return call_service(call);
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
        emit_service(lowering, SERVICE_ROUND_END, NULL, NULL);
        lowering->block = &step->otherwise;
    }
    emit_service(lowering, SERVICE_ROUND_END, won, margin);
    lowering->block = outer;
    return NULL;
}

typedef struct {
    const char *owner, *name;
    size_t least, most;
    const Node *(*lower)(BuiltinCall);
    Op op;
    bool like_arguments; /* Its type follows theirs, so it is unknown when one of them is. */
    Service service;
} Function;

static const Function functions[] = {
    {NULL, "min", 2, 16, call_extreme, OP_MIN, .like_arguments = true},
    {NULL, "max", 2, 16, call_extreme, OP_MAX, .like_arguments = true},
    {NULL, "clamp", 3, 3, call_clamp, .like_arguments = true},
    {NULL, "abs", 1, 1, call_abs, .like_arguments = true},
    {NULL, "floor", 1, 1, .lower = call_floor},
    {NULL, "div", 2, 2, .lower = call_div},
    {NULL, "sqrt", 1, 1, call_float, .op = OP_SQRT},
    {NULL, "pow", 2, 2, call_float, .op = OP_POW},
    {NULL, "lerp", 3, 3, .lower = call_lerp},
    {NULL, "len", 1, 1, .lower = call_len},
    {NULL, "alert", 1, 1, .lower = call_alert},
    {NULL, "proceed", 0, 0, .lower = call_proceed},
    {"round", "begin", 0, 1, call_begin, .service = SERVICE_ROUND_BEGIN},
    {"round", "record", 2, 2, .lower = call_record},
    {"round", "end", 1, 2, .lower = call_end},
    {"round", "abandon", 0, 0, call_service, .service = SERVICE_ROUND_END},
};

static bool is_named(Lowering *lowering, const Expression *expression, const char *owner,
                     const char *name) {
    if (!owner) return lower_is_builtin(lowering, expression, name);
    return expression->kind == EXPRESSION_MEMBER && !strcmp(expression->name.text, name) &&
           lower_is_builtin(lowering, expression->a, owner);
}

static bool find_service(Lowering *lowering, const Expression *expression, BuiltinUse use,
                         Service *out) {
    for (*out = 0; *out < SERVICE_TOTAL; ++*out) {
        Builtin builtin = services[*out].builtin;
        if (builtin.use == use && is_named(lowering, expression, builtin.owner, builtin.name))
            return true;
    }
    return false;
}

static bool find_function(Lowering *lowering, const Expression *callee, Function *out) {
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        *out = functions[i];
        if (is_named(lowering, callee, out->owner, out->name)) return true;
    }
    *out = (Function){.lower = call_service};
    if (!find_service(lowering, callee, BUILTIN_CALL, &out->service)) return false;
    while (services[out->service].arguments[out->most]) out->least = ++out->most;
    return true;
}

/* Offers an owner's members, or for NULL all that can start a built-in. Says whether it has any. */
static bool suggest_members(Suggestion *suggestion, const char *owner) {
    bool has_any = false;
    for (size_t i = 0; i < COUNT_OF(functions) + SERVICE_TOTAL; i++) {
        Builtin builtin = i < COUNT_OF(functions)
                              ? (Builtin){BUILTIN_CALL, functions[i].owner, functions[i].name}
                              : services[i - COUNT_OF(functions)].builtin;
        if (!builtin.use || (owner && (!builtin.owner || strcmp(builtin.owner, owner) != 0)))
            continue;
        suggest_consider(suggestion, !owner && builtin.owner ? builtin.owner : builtin.name);
        has_any = true;
    }
    return has_any;
}

void lower_suggest_builtins(Suggestion *suggestion) {
    suggest_members(suggestion, NULL);
    suggest_consider(suggestion, "result");
}

bool lower_builtin_call(Lowering *lowering, const Expression *call, Operand *out) {
    Function function;
    if (!find_function(lowering, call->a, &function)) return false;
    *out = operand_unknown(lowering, call->span);
    if (function.lower == call_proceed &&
        (lowering->advice->phase != PHASE_DURING || lowering->frame.is_apart)) {
        operand_fail(lowering, call->span, "only DURING advice can proceed()");
        return true;
    }
    if (!lower_check_count(lowering, call, function.least, function.most)) return true;

    /* Only len takes a whole table. */
    Operand whole = *out;
    bool is_len = function.lower == call_len;
    if (is_len) whole = lower_operand(lowering, call->arguments.items[0]);
    BuiltinCall made = {lowering,
                        function.op,
                        function.service,
                        is_len ? &whole : lower_arguments(lowering, call),
                        is_len ? 1 : call->arguments.count,
                        call};
    for (size_t i = 0; function.like_arguments && i < made.count; i++)
        if (operand_is_unknown(made.arguments[i])) return true;
    const Node *value = function.lower(made);
    *out = operand_of(value ? value : emit_zero(lowering, TYPE_VOID, NULL), call->span);
    return true;
}

bool lower_builtin_member(Lowering *lowering, const Expression *member, Operand *out) {
    const char *owner = member->a->name.text, *name = member->name.text;
    Suggestion suggestion = {.typed = name};
    if (member->a->kind != EXPRESSION_NAME || !suggest_members(&suggestion, owner) ||
        !lower_is_builtin(lowering, member->a, owner))
        return false;
    Service service;
    Function function;
    if (find_service(lowering, member, BUILTIN_READ, &service)) {
        *out = operand_of(emit_service(lowering, service, NULL, NULL), member->span);
    } else if (find_function(lowering, member, &function)) {
        *out = operand_fail(lowering, member->span, "'%s.%s' must be called", owner, name);
    } else {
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
        name.node = emit_text(lowering, declared);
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
    const Node *known = emit_service(lowering, SERVICE_SET_DIFFICULTY, text, NULL);
    Block *outer =
        emit_guarded(lowering, emit_guard(lowering, NULL, known, FAULT_DIFFICULTY), NULL);
    emit_service(lowering, SERVICE_REFRESH, NULL, NULL);
    lowering->block = outer;
}

bool lower_builtin_store(Lowering *lowering, const Expression *target, const char *mark,
                         Operand value) {
    Service service;
    if (!find_service(lowering, target, BUILTIN_ASSIGN, &service)) return false;
    Operand bound;
    if (lower_bound_name(lowering, target, &bound)) return lowering->dry_run;
    if (mark)
        value = lower_operator(lowering, mark, lower_value(lowering, target), value, value.span);
    if (service == SERVICE_SET_DIFFICULTY)
        set_difficulty(lowering, value);
    else
        call_service((BuiltinCall){lowering, .service = service, .arguments = &value, .count = 1});
    return true;
}

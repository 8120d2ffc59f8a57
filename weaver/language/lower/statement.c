/* Statements, and the locals that they declare. */
#include <string.h>

#include "weaver/language/lower/lowering.h"

static void bind(Lowering *lowering, Name name, const Node *local, const Node *limit) {
    bool taken = false;
    for (size_t i = 0; !lowering->frame.is_apart && i < lowering->function->parameters.count; i++)
        taken |= lowering->out->match.arguments[i].formal &&
                 !strcmp(lowering->out->match.arguments[i].name, name.text);
    for (size_t i = lowering->scope.count;
         i-- && lowering->scope.items[i].depth == lowering->depth;)
        taken |= !strcmp(lowering->scope.items[i].local->name, name.text);
    if (taken) operand_fail(lowering, name.span, "'%s' is already declared", name.text);
    if (lowering->scope.count == ASPECTS_MAX_DECLARATIONS)
        operand_fail(lowering, lowering->advice->span, "this advice has more than %d locals",
                     ASPECTS_MAX_DECLARATIONS);
    else
        LIST_PUSH(lowering->arena, &lowering->scope,
                  (NamedLocal){local->local, lowering->depth, limit != NULL, limit,
                               .declared = name.span});
}

NamedLocal *lower_bind_copy(Lowering *lowering, Name name, const Node *value) {
    const Node *local = emit_local(lowering, name.text, value->type, value->host);
    emit_step(lowering, STEP_SET, local, value);
    LIST_PUSH(lowering->arena, &lowering->scope,
              (NamedLocal){local->local, -1, .declared = name.span});
    return &lowering->scope.items[lowering->scope.count - 1];
}

/* C's own types, which no host has a declaration for. */
static const HostType *basic_type(const char *name) {
    static const HostType types[] = {
        {HOST_VOID, .spelling = "void"},
        {HOST_INT, "char", .bits = 8, .is_signed = true, .is_char = true},
        {HOST_INT, "short", .bits = 16, .is_signed = true},
        {HOST_INT, "int", .bits = 32, .is_signed = true},
        {HOST_INT, "unsigned int", .bits = 32},
        {HOST_INT, "long", .bits = 64, .is_signed = true},
        {HOST_FLOAT, "float", .bits = 32},
        {HOST_FLOAT, "double", .bits = 64},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (!strcmp(types[i].spelling, name)) return &types[i];
    return NULL;
}

const HostType *lower_find_type(Lowering *lowering, TypeName name) {
    if (lowering->dry_run) return &host_unknown;
    const HostType *type = lowering->host->type(lowering->host, lowering->function, name.name);
    if (!type) type = basic_type(name.name);
    if (!type || (type->kind == HOST_VOID && !name.pointers)) {
        Suggestion suggestion = {.typed = name.name};
        for (Type ours = TYPE_BOOL; ours < TYPE_GAME; ours++)
            suggest_consider(&suggestion, type_word(ours));
        operand_fail(lowering, name.span, "unknown type '%s'%s", name.name,
                     diagnose_hint(lowering->diagnostics, suggestion.best));
        return &host_unknown;
    }
    /* A reference is a pointer already. */
    name.pointers -= lowering->traits->has_references && type->kind == HOST_POINTER;
    for (int i = 0; i < name.pointers && type->kind != HOST_DYNAMIC; i++)
        type = host_pointer_to(lowering->arena, type);
    return type;
}

/* A value that already is what the local asks for gives it its own type, const and all. So as in a
 * pointcut, `Ship s` may be a pointer. */
static const Node *new_local(Lowering *lowering, TypeName type, Name name, Operand value) {
    Type ours = type_named(type);
    if (ours == TYPE_INT) return wide_local(lowering, name);
    if (ours) return emit_local(lowering, name.text, ours, NULL);
    bool as_given = value.node && operand_is(value, HOST_POINTER) && !operand_is_null(value) &&
                    match_type(type, value.node->host);
    return emit_local(lowering, name.text, TYPE_GAME,
                      as_given ? value.node->host : lower_find_type(lowering, type));
}

void lower_declare(Lowering *lowering, TypeName type, Name name, Operand value) {
    if (value.node) value = operand_load(lowering, value);
    Operand local = {.node = new_local(lowering, type, name, value), .span = name.span};
    /* In a loop it must not keep its last value, as it would when a NaN is not stored. */
    bool zeroes = !operand_is(local, HOST_RECORD) && !operand_is(local, HOST_ARRAY) &&
                  !operand_is(local, HOST_OPAQUE);
    if (lowering->loop_steps && zeroes && (!value.node || value.node->type == TYPE_FLOAT))
        emit_step(lowering, STEP_SET, local.node,
                  emit_zero(lowering, local.node->type, local.node->host));
    if (value.node) lower_store(lowering, local, value);
    bind(lowering, name, local.node, NULL);
}

bool lower_statements(Lowering *lowering, const Statement *const *statements, size_t count) {
    for (size_t i = 0; i < count; i++) {
        lower_statement(lowering, statements[i]);
        if (statements[i]->kind == STATEMENT_WAIT) return false;
    }
    return true;
}

static void lower_scope(Lowering *lowering, const Statement *const *statements, size_t count,
                        Block *block) {
    Block *outer = lowering->block;
    size_t bound = lowering->scope.count;
    lowering->block = block;
    lowering->depth++;
    lower_statements(lowering, statements, count);
    lowering->depth--;
    lowering->scope.count = bound;
    lowering->block = outer;
}

static void lower_if(Lowering *lowering, const Statement *statement) {
    Step *step = emit_step(lowering, STEP_IF, NULL,
                           as_bool(lowering, lower_value(lowering, statement->value)));
    lower_scope(lowering, &statement->body, 1, &step->body);
    if (statement->otherwise) lower_scope(lowering, &statement->otherwise, 1, &step->otherwise);
}

void lower_count_steps(Lowering *lowering) {
    if (!lowering->loop_steps) lowering->loop_steps = emit_local(lowering, "steps", TYPE_INT, NULL);
}

static void count_loop_step(Lowering *lowering) {
    lower_count_steps(lowering);
    const Node *steps = lowering->loop_steps;
    emit_step(lowering, STEP_SET, steps,
              emit_node(lowering, OP_ADD, TYPE_INT, steps, emit_int(lowering, 1)));
    emit_when(lowering, emit_compare(lowering, OP_GREATER, steps, LOWERED_MAX_STEPS));
    emit_fault(lowering, FAULT_STEPS);
    emit_step(lowering, STEP_LEAVE, NULL, NULL);
}

/* Both ends are worked out once, before the first step. */
static void lower_for(Lowering *lowering, const Statement *statement) {
    const Node *from =
        emit_stable(lowering, as_count(lowering, lower_value(lowering, statement->value)));
    const Node *limit = as_count(lowering, lower_value(lowering, statement->limit));
    lower_loop(lowering, statement, from,
               limit->op == OP_CONSTANT ? limit : emit_copy(lowering, limit));
}

void lower_loop(Lowering *lowering, const Statement *statement, const Node *from,
                const Node *limit) {
    const Node *counter = emit_local(lowering, statement->name.text, TYPE_INT, NULL);
    Step *loop = emit_step(lowering, STEP_LOOP, counter, from);
    loop->limit = limit;

    Block *outer = lowering->block;
    size_t bound = lowering->scope.count;
    lowering->block = &loop->body;
    count_loop_step(lowering);
    lowering->depth++;
    bind(lowering, statement->name, counter, limit);
    lower_scope(lowering, &statement->body, 1, &loop->body);
    lowering->depth--;
    lowering->scope.count = bound;
    lowering->block = outer;
}

static void lower_return(Lowering *lowering, const Statement *statement) {
    const Expression *value = statement->value;
    Phase phase = lowering->advice->phase;
    if (value && lowering->frame.is_apart) {
        operand_fail(lowering, value->span, "this block returns no value");
    } else if (value && phase != PHASE_DURING) {
        operand_fail(lowering, value->span, "only DURING advice returns a value%s",
                     phase == PHASE_AFTER ? "; assign 'result'" : "");
    } else if (value && lowering->function->result->kind != HOST_VOID) {
        /* What proceed() gave is in place already, and a string of the game's would be cut. */
        Operand given = lower_value(lowering, value);
        if (given.node->op != OP_RESULT)
            lower_store(lowering, lower_result(lowering, value->span), given);
    } else if (value) {
        Operand given = lower_operand(lowering, value);
        if (given.node->type != TYPE_VOID && !operand_is_unknown(given))
            operand_fail(lowering, value->span,
                         "the function returns nothing, so its advice cannot return a value");
    }
    if (lowering->frame.leave)
        emit_exit(lowering, lowering->frame.leave);
    else
        emit_step(lowering, STEP_LEAVE, NULL, NULL);
}

/* Until the hit's other values are counted, a report's slot is its place among the reports. */
void lower_report_value(Lowering *lowering, Name name, Operand value) {
    static const ValueType types[] = {[TYPE_BOOL] = VALUE_BOOL,
                                      [TYPE_INT] = VALUE_INT,
                                      [TYPE_FLOAT] = VALUE_FLOAT,
                                      [TYPE_STRING] = VALUE_STRING};
    value = operand_plain(lowering, value);
    if (operand_is_unknown(value)) return;
    ReportedName report = {name, types[value.node->type]};
    size_t slot = 0;
    while (slot < lowering->reports.count &&
           strcmp(lowering->reports.items[slot].name.text, report.name.text) != 0)
        slot++;
    if (slot > LAYOUT_MAX_VALUES) return;
    if (slot == lowering->reports.count) LIST_PUSH(lowering->arena, &lowering->reports, report);

    ReportedName first = lowering->reports.items[slot];
    if (first.type == VALUE_FLOAT && report.type == VALUE_INT)
        value.node = as_float(lowering, value);
    else if (first.type != report.type)
        operand_fail(lowering, value.span, "'%s' is reported as %s on line %u, and as %s here",
                     report.name.text, value_type_name(first.type), first.name.span.line,
                     value_type_name(report.type));
    if (value.node->type == TYPE_INT) wide_note(lowering, first.name.span, value.node);
    if (wide_width(lowering, first.name.span) != WIDTH_UNSIGNED)
        value.node = wide_fit_signed(lowering, value.node);
    Step *step = emit_step(lowering, STEP_REPORT, NULL, value.node);
    step->slot = slot;
    LIST_PUSH(lowering->arena, &lowering->report_steps, step);
}

void lower_statement(Lowering *lowering, const Statement *statement) {
    lowering->line = statement->span.line;
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        lower_scope(lowering, statement->statements.items, statement->statements.count,
                    lowering->block);
        break;
    case STATEMENT_LOCAL:
        lower_declare(lowering, statement->type, statement->name,
                      statement->value ? lower_value(lowering, statement->value) : (Operand){0});
        break;
    case STATEMENT_ASSIGN: lower_assignment(lowering, statement); break;
    case STATEMENT_SCALE: lower_scale(lowering, statement); break;
    case STATEMENT_IF: lower_if(lowering, statement); break;
    case STATEMENT_FOR: lower_for(lowering, statement); break;
    case STATEMENT_RETURN: lower_return(lowering, statement); break;
    case STATEMENT_GOTO: lower_goto(lowering, statement); break;
    case STATEMENT_WAIT: lower_wait(lowering, statement); break;
    case STATEMENT_SEND: lower_send(lowering, statement); break;
    case STATEMENT_REPORT:
        lower_report_value(lowering, statement->name, lower_value(lowering, statement->value));
        break;
    case STATEMENT_CALL:
        lowering->discarded = statement->value;
        lower_operand(lowering, statement->value);
        break;
    }
}

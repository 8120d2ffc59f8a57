/* Actions and conditions, which are lowered anew at each use. */
#include "weaver/language/lower/lowering.h"

enum { MAX_USES = 2000, MAX_DEPTH = 16 };

static bool can_use(Lowering *lowering, const Expression *call, const Action *action) {
    const char *name = action->name.text;
    size_t depth = 0;
    for (const BlockFrame *frame = &lowering->frame; frame; frame = frame->caller, depth++)
        if (frame->action == action)
            return !operand_fail(lowering, call->span, "'%s' cannot use itself", name).node;
    if (action->pattern && action->pattern != lowering->frame.pattern)
        return !operand_fail(lowering, call->span, "'%s' needs an instance of '%s'", name,
                             action->pattern->aspect->name.text)
                    .node;
    if (depth > MAX_DEPTH || lowering->action_uses == MAX_USES)
        return !operand_fail(lowering, lowering->advice->span,
                             "this uses actions more than %d deep or %d times", MAX_DEPTH, MAX_USES)
                    .node;
    lowering->action_uses++;
    size_t count = action->signature.formals.count;
    return lower_check_count(lowering, call, count, count);
}

bool lower_action_call(Lowering *lowering, const Expression *call, Operand *out) {
    const Expression *callee = call->a;
    const Action *action =
        callee->kind == EXPRESSION_NAME ? pattern_action(lowering->set, callee->name.text) : NULL;
    if (!action || !lower_is_builtin(lowering, callee, callee->name.text)) return false;
    *out = operand_unknown(lowering, call->span);
    if (!can_use(lowering, call, action)) return true;
    const Operand *arguments = lower_arguments(lowering, call);

    BlockFrame caller = lowering->frame;
    Block *outer = lowering->block;
    unsigned line = lowering->line;
    size_t bound = lowering->scope.count;
    Step *scope = emit_step(lowering, STEP_SCOPE, NULL, NULL);
    lowering->block = &scope->body;
    lowering->frame = (BlockFrame){.caller = &caller,
                                   .action = action,
                                   .first_binding = bound,
                                   .is_apart = true,
                                   .pattern = action->pattern,
                                   .handler = caller.handler,
                                   .states = caller.states,
                                   .leave = scope,
                                   .stop = caller.stop};
    lowering->depth++;
    for (size_t i = 0; i < call->arguments.count; i++) {
        const Formal *formal = &action->signature.formals.items[i];
        lower_declare(lowering, formal->type, formal->name, arguments[i]);
    }
    const Node *value = emit_zero(lowering, TYPE_VOID, NULL);
    if (action->body) {
        lower_statement(lowering, action->body);
    } else {
        lowering->line = action->value->span.line;
        value = emit_copy(lowering, as_bool(lowering, lower_value(lowering, action->value)));
    }
    *out = operand_of(value, call->span);
    lowering->depth--;
    lowering->scope.count = bound;
    lowering->line = line;
    lowering->block = outer;
    lowering->frame = caller;
    return true;
}

#include "weaver/print/advice.h"

Phase advice_phase(const Lowered *lowered) { return lowered->match.advice->phase; }

Lowerings advice_in_phase(Arena *arena, Lowerings advice, Phase phase) {
    Lowerings chosen = {0};
    for (size_t i = 0; i < advice.count; i++) {
        const Lowered *lowered = advice.items[phase == PHASE_AFTER ? advice.count - 1 - i : i];
        if (advice_phase(lowered) == phase) LIST_PUSH(arena, &chosen, lowered);
    }
    return chosen;
}

const Lowered *advice_next_during(Lowerings advice, size_t first) {
    for (size_t i = first; i < advice.count; i++)
        if (advice_phase(advice.items[i]) == PHASE_DURING) return advice.items[i];
    return NULL;
}

uint64_t advice_report_mask(const Lowered *lowered) {
    uint64_t mask = 0;
    for (size_t i = 0; i < lowered->values.count; i++)
        mask |= (uint64_t)lowered->values.items[i].is_report << i;
    return mask;
}

const char *advice_local_name(Arena *arena, const Local *local) {
    return arena_printf(arena, "gs_%s_%zu", local->name ? local->name : "temp", local->index);
}

const char *advice_var_number(Arena *arena, const Node *var, const char *cell) {
    size_t first = var->variable->index;
    return cell ? arena_printf(arena, "(%zu + %s)", first, cell)
                : arena_printf(arena, "%zu", first);
}

void advice_add_steps(Arena *arena, Block block, Steps *out) {
    for (size_t i = 0; i < block.count; i++) {
        LIST_PUSH(arena, out, block.items[i]);
        advice_add_steps(arena, block.items[i]->body, out);
        advice_add_steps(arena, block.items[i]->otherwise, out);
    }
}

static void add_node(Arena *arena, const Node *node, Nodes *out) {
    if (!node) return;
    LIST_PUSH(arena, out, node);
    add_node(arena, node->a, out);
    add_node(arena, node->b, out);
}

void advice_add_nodes(Arena *arena, const Step *step, Nodes *out) {
    add_node(arena, step->target, out);
    add_node(arena, step->value, out);
    add_node(arena, step->limit, out);
    for (size_t i = 0; i < step->arguments.count; i++)
        add_node(arena, step->arguments.items[i], out);
}

void advice_add_callees(Arena *arena, Block block, Nodes *out) {
    Steps steps = {0};
    advice_add_steps(arena, block, &steps);
    for (size_t i = 0; i < steps.count; i++)
        if (steps.items[i]->kind == STEP_CALL) LIST_PUSH(arena, out, steps.items[i]->value);
}

static void print_if(CFlow *flow, const Step *step) {
    const char *test = flow->expression(flow, step->value);
    bool is_enclosed =
        (step->value->op == OP_IS_SET || step->value->op >= OP_EQUAL) && *test == '(';
    c_code_line(&flow->code, is_enclosed ? "if %s {" : "if (%s) {", test);
    c_flow_print(flow, step->body);
    if (step->otherwise.count) c_code_line(&flow->code, "} else {");
    c_flow_print(flow, step->otherwise);
    c_code_line(&flow->code, "}");
}

static void print_loop(CFlow *flow, const Step *step) {
    const char *counter = flow->expression(flow, step->target);
    const char *limit = flow->expression(flow, step->limit);
    c_code_line(&flow->code, "for (%s = %s; %s <= %s; %s++) {", counter,
                flow->expression(flow, step->value), counter, limit, counter);
    c_flow_print(flow, step->body);
    c_code_line(&flow->code, "if (%s == %s) break;", counter, flow->int_max);
    c_code_line(&flow->code, "}");
}

void c_flow_print(CFlow *flow, Block block) {
    for (size_t i = 0; i < block.count; i++) {
        const Step *step = block.items[i];
        switch (step->kind) {
        case STEP_IF: print_if(flow, step); break;
        case STEP_LOOP: print_loop(flow, step); break;
        case STEP_LEAVE: c_code_line(&flow->code, "goto gs_finish;"); break;
        case STEP_EXIT: c_code_line(&flow->code, "goto gs_past_%zu;", step->slot); break;
        case STEP_SCOPE:
            c_flow_print(flow, step->body);
            if (step->slot) c_code_line(&flow->code, "gs_past_%zu:;", step->slot);
            break;
        default: flow->step(flow, step);
        }
    }
}

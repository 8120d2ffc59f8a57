#include "weaver/targets/c/print/advice.h"

#include <inttypes.h>

#include "weaver/targets/c/clang/types.h"
#include "weaver/targets/c/print/cpp_advice.h"

typedef struct {
    CFlow flow;
    Arena *arena;
    CAdvice *advice;
    const Lowered *lowered;
    bool is_cpp;
} CPrinter;

static const char *const record_suffixes[] = {
    [TYPE_BOOL] = "_bool", [TYPE_INT] = "_int", [TYPE_FLOAT] = "", [TYPE_STRING] = "_text"};

static const char *const fault_names[] = {
    [FAULT_DIVIDE] = "DIVIDE", [FAULT_NULL] = "NULL",
    [FAULT_INDEX] = "INDEX",   [FAULT_NAN] = "NAN",
    [FAULT_CLAMP] = "CLAMP",   [FAULT_STEPS] = "STEPS",
    [FAULT_TYPE] = "TYPE",     [FAULT_DIFFICULTY] = "DIFFICULTY",
    [FAULT_STORM] = "STORM"};

bool c_advice_is_cpp(const CAdvice *advice) {
    return advice->lowered->match.function->language == LANGUAGE_CPP;
}

static const char *expression(CPrinter *printer, const Node *node) {
    return c_expression(printer->arena, printer->advice, node);
}

static void assign(CPrinter *printer, const Node *target, const char *value) {
    CCode *code = &printer->flow.code;
    if (!target) {
        c_code_line(code, "%s;", value);
        return;
    }
    if (target->op == OP_ARGUMENT)
        printer->advice->frame->arguments[target->value.i].assigned = true;
    if (target->op == OP_VAR) {
        c_code_line(code, "gs_run_set_%s(&gs_now, %s, %s);", c_runtime_word(target->type),
                    c_var(printer->arena, printer->advice, target), value);
        return;
    }
    if (target->op == OP_SLOT && target->type != TYPE_STRING) {
        c_code_line(code, "gs_put_%s(%s, %s);", c_runtime_word(target->type),
                    c_slot(printer->arena, printer->advice, target), value);
        return;
    }
    const char *place = expression(printer, target);
    if (target->type == TYPE_STRING) {
        c_code_line(code, "gs_text_copy(%s, %s);", place, value);
    } else if (target->type == TYPE_GAME && target->host->kind == HOST_RECORD) {
        /* C does not assign a struct that has a const member. */
        c_code_line(code, "{");
        c_code_line(code, "__typeof__(%s) gs_copy = %s;", place, value);
        c_code_line(code, "GS_COPY(%s, gs_copy);", place);
        c_code_line(code, "}");
    } else {
        c_code_line(code, "%s = %s;", place, value);
    }
}

/* The operations that write a string straight into a local. Returns false for any other. */
static bool make_text(CPrinter *printer, const Node *target, const Node *value) {
    CCode *code = &printer->flow.code;
    if (target->op != OP_LOCAL || target->type != TYPE_STRING) return false;
    const char *out = expression(printer, target);
    if (value->op == OP_VAR) {
        c_code_line(code, "gs_run_get_text(&gs_now, %s, %s);",
                    c_var(printer->arena, printer->advice, value), out);
    } else if (value->op == OP_JOIN) {
        c_code_line(code, "gs_text_join(%s, %s, %s);", out, expression(printer, value->a),
                    expression(printer, value->b));
    } else if (value->op == OP_TO_STRING && value->a->type == TYPE_GAME) {
        cpp_print_words(code, printer->advice, out, value->a);
    } else if (value->op == OP_TO_STRING) {
        c_code_line(code, "gs_text_of_%s(%s, %s);", c_runtime_word(value->a->type), out,
                    expression(printer, value->a));
    } else if (value->op == OP_FROM_GAME) {
        if (printer->is_cpp && cpp_print_text(code, printer->advice, out, value->a)) return true;
        int64_t length = value->a->host->length;
        if (length == 0 || length > VALUE_MAX_STRING) length = VALUE_MAX_STRING;
        c_code_line(code, "gs_text_cut(%s, %" PRId64 ", (const char *)%s);", out, length + 1,
                    expression(printer, value->a));
    } else {
        return false;
    }
    return true;
}

static void print_set(CPrinter *printer, const Step *step) {
    const Node *target = step->target, *value = step->value;
    if (make_text(printer, target, value)) return;
    if (printer->is_cpp && target->type == TYPE_GAME && target->host->kind != HOST_ARRAY) {
        cpp_print_set(&printer->flow.code, printer->advice, target, value);
        return;
    }
    if (target->type != TYPE_GAME || target->host->kind != HOST_ARRAY) {
        assign(printer, target, expression(printer, value));
        return;
    }
    printer->advice->needs |= C_NEEDS_TEXT;
    c_code_line(&printer->flow.code, "gs_text_cut((char *)%s, %" PRId64 ", %s);",
                expression(printer, target), target->host->length, expression(printer, value->a));
}

static void print_call(CPrinter *printer, const Step *step) {
    const char *list = "", *guard = printer->advice->guard;
    for (size_t i = 0; i < step->arguments.count; i++) {
        const Node *argument = step->arguments.items[i];
        const char *text = printer->is_cpp
                               ? cpp_argument(printer->arena, printer->advice, step, argument)
                               : expression(printer, argument);
        if (argument->type == TYPE_INT) text = arena_printf(printer->arena, "(gs_int)%s", text);
        list = code_list(printer->arena, list, text);
    }
    const char *call =
        arena_printf(printer->arena, "%s(%s)", expression(printer, step->value), list);
    if (printer->is_cpp && step->target) call = cpp_call_value(printer->arena, step, call);
    c_code_line(&printer->flow.code, "GS_GUARD_RAISE(%s);", guard);
    /* So that a backtrace from inside the game shows the line of advice that called it. */
    c_code_origin(&printer->flow.code, step->line,
                  printer->lowered->match.advice->span.source->name);
    assign(printer, step->target, call);
    c_code_line(&printer->flow.code, "GS_GUARD_LOWER(%s);", guard);
}

static void print_service(CPrinter *printer, const Step *step) {
    if (printer->is_cpp && cpp_print_record(&printer->flow.code, printer->advice, step)) return;
    const ServiceRow *service = &services[step->service];
    const char *list = service->takes_run ? "&gs_now" : "", *suffix = "";
    if (service->takes_line)
        list = code_list(printer->arena, list, arena_printf(printer->arena, "%u", step->line));
    for (size_t i = 0; i < step->arguments.count; i++)
        list = code_list(printer->arena, list, expression(printer, step->arguments.items[i]));
    if (service->for_patterns) printer->advice->needs |= C_NEEDS_PATTERNS;
    if (service->for_memos) printer->advice->needs |= C_NEEDS_MEMOS;
    if (step->service == SERVICE_ROUND_RECORD)
        suffix =
            step->arguments.count == 3 ? "_wide" : record_suffixes[step->arguments.items[1]->type];
    if (step->service == SERVICE_ROUND_END)
        suffix = !step->arguments.count ? "_undecided" : step->arguments.count == 2 ? "_by" : "";
    assign(printer, step->target,
           arena_printf(printer->arena, "gs_%s%s%s(%s)", service->takes_run ? "run_" : "",
                        service->name, suffix, list));
}

static void print_report(CPrinter *printer, const Step *step) {
    const HitValue *slot = &printer->lowered->values.items[step->slot];
    const char *value = expression(printer, step->value);
    if (slot->type == VALUE_STRING)
        value =
            arena_printf(printer->arena, "gs_text_copy(gs_reported_%zu, %s)", step->slot, value);
    c_code_line(&printer->flow.code, "gs_put_%s(&gs_values[%zu /* %s */], %s);",
                c_runtime_word(step->value->type), step->slot,
                c_comment(printer->arena, slot->name), value);
    if (slot->is_report) c_code_line(&printer->flow.code, "gs_absent &= ~GS_BIT(%zu);", step->slot);
}

/* Where the result goes straight to the caller, all that follows becomes a lambda. */
static void print_proceed(CPrinter *printer) {
    const CAdvice *advice = printer->advice;
    if (advice->frame->way)
        cpp_print_pass_on(&printer->flow.code, advice->frame, advice->proceed);
    else
        c_code_line(&printer->flow.code, "%s(gs_call);", advice->proceed);
}

static const char *flow_expression(CFlow *flow, const Node *node) {
    return expression((CPrinter *)flow, node);
}

static void print_step(CFlow *flow, const Step *step) {
    CPrinter *printer = (CPrinter *)flow;
    CCode *code = &printer->flow.code;
    switch (step->kind) {
    case STEP_SET: print_set(printer, step); break;
    case STEP_CALL: print_call(printer, step); break;
    case STEP_SERVICE: print_service(printer, step); break;
    case STEP_REPORT: print_report(printer, step); break;
    case STEP_PROCEED: print_proceed(printer); break;
    case STEP_ADD:
        c_code_line(code, "gs_run_add_%s(&gs_now, %s, %s);", c_runtime_word(step->target->type),
                    c_var(printer->arena, printer->advice, step->target),
                    expression(printer, step->value));
        break;
    case STEP_FAULT:
        c_code_line(code, "gs_run_fault(&gs_now, %u, GS_FAULT_%s);", step->line,
                    fault_names[step->fault]);
        break;
    default: break;
    }
}

void c_advice_print_step(CCode *code, CAdvice *advice, const Step *step) {
    CPrinter printer = {
        {.code = *code}, code->arena, advice, advice->lowered, c_advice_is_cpp(advice)};
    print_step(&printer.flow, step);
    *code = printer.flow.code;
}

static void declare_local(CPrinter *printer, const Local *local) {
    const char *name = advice_local_name(printer->arena, local);
    CCode *code = &printer->flow.code;
    if (local->type == TYPE_GAME && printer->is_cpp)
        cpp_declare_local(code, printer->advice, local);
    else if (local->type == TYPE_GAME)
        c_code_line(code, "%s = {0};", c_type_declare(printer->arena, local->host, name));
    else if (local->type == TYPE_STRING)
        c_code_line(code, "char %s[GS_TEXT_SIZE];", name);
    else
        c_code_line(code, "%s %s%s = 0;", local->type == TYPE_FLOAT ? "double" : "gs_int", name,
                    local->name ? " GS_UNUSED" : "");
}

static void declare(CPrinter *printer) {
    const Lowered *lowered = printer->lowered;
    CCode *code = &printer->flow.code;
    if (printer->advice->proceed)
        c_code_line(code, "%s gs_own = *gs_outer, *gs_call = &gs_own;",
                    printer->advice->frame->type);
    c_code_line(code, "gs_run gs_now;");
    c_code_line(code, "gs_value gs_values[%zu] = {{0}};",
                lowered->values.count ? lowered->values.count : 1);
    c_code_line(code, "gs_uint gs_absent = %#" PRIx64 ";", advice_report_mask(lowered));
    for (size_t i = 0; i < lowered->locals.count; i++)
        declare_local(printer, lowered->locals.items[i]);
    for (size_t i = 0; i < lowered->values.count; i++)
        if (lowered->values.items[i].type == VALUE_STRING)
            c_code_line(code, "char gs_reported_%zu[GS_TEXT_SIZE];", i);
}

static void clear_texts(CPrinter *printer) {
    const Lowered *lowered = printer->lowered;
    for (size_t i = 0; i < lowered->locals.count; i++) {
        if (lowered->locals.items[i]->type != TYPE_STRING) continue;
        c_code_line(&printer->flow.code, "%s[0] = 0;",
                    advice_local_name(printer->arena, lowered->locals.items[i]));
        printer->advice->needs |= C_NEEDS_TEXT;
    }
}

void c_advice_print_part(CCode *code, CAdvice *advice, const Lowered *part) {
    CPrinter printer = {{*code, "GS_INT_MAX", flow_expression, print_step},
                        code->arena,
                        advice,
                        part,
                        c_advice_is_cpp(advice)};
    CCode *own = &printer.flow.code;
    c_code_line(own, "{");
    c_code_line(own, "gs_run gs_now;");
    for (size_t i = 0; i < part->locals.count; i++) declare_local(&printer, part->locals.items[i]);
    c_code_line(own, "if (!gs_run_start(&gs_now, &%s, %zu)) return 0;", advice->unit, advice->site);
    if (part->params.count) c_code_line(own, "gs_run_refresh(&gs_now);");
    clear_texts(&printer);
    c_flow_print(&printer.flow, part->body);
    c_code_line(own, "}");
    *code = *own;
}

static void start(CPrinter *printer) {
    const Lowered *lowered = printer->lowered;
    CAdvice *advice = printer->advice;
    CCode *code = &printer->flow.code;
    const char *guarded = printer->is_cpp ? cpp_other_instances(printer->arena, advice) : "";
    if (lowered->calls_game) {
        guarded = arena_printf(printer->arena, "%sGS_GUARD_HOLDS(%s) || ", guarded, advice->guard);
        advice->needs |= C_NEEDS_GUARD;
    }
    c_code_line(code, "if (%s!gs_run_start(&gs_now, &%s, %zu)) {", guarded, advice->unit,
                advice->site);
    bool passes_on = advice->proceed && advice->frame->way;
    if (advice->proceed)
        c_code_line(code, "%s%s(gs_outer);", passes_on ? "return " : "", advice->proceed);
    if (!passes_on) c_code_line(code, "return;");
    c_code_line(code, "}");
    if (lowered->reads_params) c_code_line(code, "gs_run_refresh(&gs_now);");
    if (advice->proceed && advice->frame->has_result)
        c_code_line(code, "GS_ZERO(gs_call->gs_result);");
    if (advice->proceed && advice->frame->keeps_result)
        c_code_line(code, "gs_call->gs_result->gs_clear();");
    clear_texts(printer);
}

static void finish(CPrinter *printer) {
    const Lowered *lowered = printer->lowered;
    CCode *code = &printer->flow.code;
    if (printer->advice->proceed && printer->advice->frame->has_result)
        c_code_line(code, "GS_COPY(gs_outer->gs_result, gs_call->gs_result);");
    bool has_text = false;
    for (size_t i = 0; i < lowered->values.count; i++)
        has_text |= lowered->values.items[i].type == VALUE_STRING;
    if (has_text) printer->advice->needs |= C_NEEDS_TEXT;

    const char *when = "";
    if (lowered->match.advice->quiet)
        when = arena_printf(printer->arena, "if (gs_absent != %#" PRIx64 ") ",
                            advice_report_mask(lowered));
    if (has_text || lowered->ends_round)
        c_code_line(code, "%sgs_run_hit_any(&gs_now, gs_absent, gs_values);", when);
    else
        c_code_line(code, "%sgs_run_hit(&gs_now, gs_absent, gs_values, %zu);", when,
                    lowered->values.count);
}

const char *c_advice_print(Arena *arena, CAdvice *advice) {
    const Lowered *lowered = advice->lowered;
    const Advice *source = lowered->match.advice;
    CPrinter printer = {{{.arena = arena}, "GS_INT_MAX", flow_expression, print_step},
                        arena,
                        advice,
                        lowered,
                        c_advice_is_cpp(advice)};
    CCode *code = &printer.flow.code;
    c_code_line(code, "/* %s, %s:%u */", c_comment(arena, source->aspect->name.text),
                c_comment(arena, source->span.source->name), source->span.line);
    c_code_origin(code, source->span.line, source->span.source->name);
    c_code_line(code, "%s(%s *%s) {", advice->head, advice->frame->type,
                advice->proceed ? "gs_outer" : "gs_call");
    declare(&printer);
    start(&printer);
    c_flow_print(&printer.flow, lowered->body);
    if (lowered->leaves) c_code_add(code, "gs_finish:\n");
    /* A reference has no zero, and nor have some classes. */
    if (advice->proceed && advice->frame->keeps_result && !advice->frame->way)
        c_code_line(code, "if (!gs_call->gs_result->gs_make()) %s(gs_call);", advice->proceed);
    c_flow_print(&printer.flow, lowered->finish);
    finish(&printer);
    if (advice->proceed && advice->frame->way) c_code_line(code, "});");
    c_code_line(code, "}");
    return c_code_finish(code);
}

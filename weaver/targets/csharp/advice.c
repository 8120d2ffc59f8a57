#include "weaver/targets/csharp/advice.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    CFlow flow;
    Arena *arena;
    CsAdvice *advice;
    const Lowered *lowered;
    /* Locals of outside types take the type of the first value that they are given. */
    bool *inferred;
    Strings inferences;
    bool guards, catches;
} CsPrinter;

const char *cs_service_name(Arena *arena, Service service) {
    const char *name = services[service].name;
    char *method = arena_strdup(arena, name), *end = method;
    for (const char *at = name; *at; at++) {
        if (*at == '_') continue;
        *end++ = (char)(at == name || at[-1] == '_' ? toupper((unsigned char)*at) : *at);
    }
    *end = '\0';
    return method;
}

static const char *const fault_names[] = {
    [FAULT_DIVIDE] = "Divide", [FAULT_NULL] = "Null",
    [FAULT_INDEX] = "Index",   [FAULT_NAN] = "Nan",
    [FAULT_CLAMP] = "Clamp",   [FAULT_STEPS] = "Steps",
    [FAULT_TYPE] = "Type",     [FAULT_DIFFICULTY] = "Difficulty",
    [FAULT_STORM] = "Storm"};

static const char *const our_types[] = {
    [TYPE_BOOL] = "bool", [TYPE_INT] = "long", [TYPE_FLOAT] = "double", [TYPE_STRING] = "string"};

static void print_origin(CsPrinter *printer, unsigned line) {
    const Source *source = printer->lowered->match.advice->span.source;
    c_code_line(&printer->flow.code, "#line %u \"%s\"", line,
                c_comment(printer->arena, source->name));
}

/* Only the compiler can find a mistake in an outside value, and only the running game a failure, so
 * each is told the line of advice. */
static const char *placed(CsPrinter *printer, const Node *node, bool is_plain) {
    size_t before = printer->advice->outside_uses;
    const char *text = (is_plain ? cs_plain : cs_expression)(printer->advice, node);
    if (printer->advice->outside_uses == before) return text;
    c_code_line(&printer->flow.code, "gs_line = %u;", node->line);
    print_origin(printer, node->line);
    return text;
}

static const char *expression(CsPrinter *printer, const Node *node) {
    return placed(printer, node, false);
}

static const char *as_word(CsPrinter *printer, const Node *node) {
    const char *text = expression(printer, node);
    return node->type == TYPE_BOOL ? arena_printf(printer->arena, "%s ? 1L : 0L", text) : text;
}

static void assign(CsPrinter *printer, const Node *target, const char *value) {
    Arena *arena = printer->arena;
    if (!target) {
        c_code_line(&printer->flow.code, "%s;", value);
        return;
    }
    const char *place = cs_expression(printer->advice, target);
    if (target->op == OP_LOCAL && target->host && cs_type(target->host)->is_local &&
        !printer->inferred[target->local->index]) {
        printer->inferred[target->local->index] = true;
        printer->advice->needs |= CS_NEEDS_OUTSIDE;
        LIST_PUSH(
            arena, &printer->inferences,
            arena_printf(arena, "var %s = gs_run.Zero(%s);", place, cs_type_carrier(arena, value)));
    }
    c_code_line(&printer->flow.code, "%s = %s;", place, value);
}

static void print_var(CsPrinter *printer, const char *verb, const Step *step) {
    const char *value = as_word(printer, step->value);
    c_code_line(&printer->flow.code, "gs_run.%s%s(%s, %s);", verb,
                cs_runtime_word(step->target->type), cs_var(printer->advice, step->target), value);
}

static void print_slot(CsPrinter *printer, const Step *step) {
    const Node *slot = step->target;
    const char *value = as_word(printer, step->value);
    c_code_line(&printer->flow.code, "gs_run.Put%s(%s, %" PRId64 ", %s);",
                cs_runtime_word(slot->type), cs_expression(printer->advice, slot->a), slot->value.i,
                value);
}

static void print_set(CsPrinter *printer, const Step *step) {
    Arena *arena = printer->arena;
    const Node *target = step->target, *value = step->value;
    const char *place = expression(printer, target), *type = cs_type_carrier(arena, place);
    bool is_outside = target->host && cs_type(target->host)->is_local;
    bool has_type = target->op != OP_LOCAL || printer->inferred[target->local->index];
    if (is_outside && value->op == OP_CONSTANT) {
        printer->advice->needs |= CS_NEEDS_OUTSIDE;
        c_code_line(&printer->flow.code, "%s = gs_run.Zero(%s);", place, type);
    } else if (target->host && value->op == OP_CONSTANT) {
        c_code_line(&printer->flow.code, "%s = default(%s);", place, cs_type(target->host)->code);
    } else if (is_outside && has_type && target->host->kind == HOST_DYNAMIC &&
               value->op == OP_TO_GAME &&
               (value->a->type == TYPE_INT || value->a->type == TYPE_FLOAT)) {
        const Node *flag = value->a->is_unsigned;
        assign(printer, target,
               arena_printf(arena, "gs_run.Store(%u, %s, %s%s%s)", step->line, type,
                            expression(printer, value->a), flag ? ", " : "",
                            flag ? expression(printer, flag) : ""));
    } else {
        assign(printer, target, expression(printer, value));
    }
}

static void print_call(CsPrinter *printer, const Step *step) {
    const HostType *type = step->value->host;
    const char *list = "";
    for (size_t i = 0; i < step->arguments.count; i++) {
        const Node *argument = step->arguments.items[i];
        const char *passing =
            i < type->parameters.count ? cs_type(type)->parameters[i].passing : "";
        /* What is left over goes into a `params` array, of a type that the compiler knows. */
        Node untyped = {OP_TO_GAME, TYPE_GAME, &host_dynamic, step->line, .a = argument};
        if (argument->type != TYPE_GAME) argument = &untyped;
        list =
            arena_printf(printer->arena, "%s%s%s%s", list, i ? ", " : "",
                         *passing == 'i' ? "" : passing, cs_expression(printer->advice, argument));
    }
    const char *callee = cs_expression(printer->advice, step->value);
    if (printer->catches) c_code_line(&printer->flow.code, "gs_line = 0;");
    print_origin(printer, step->line);
    assign(printer, step->target, arena_printf(printer->arena, "%s(%s)", callee, list));
}

static void print_proceed(CsPrinter *printer) {
    CCode *code = &printer->flow.code;
    size_t guard = printer->lowered->match.advice->index;
    bool has_result = printer->advice->function->host.result->kind != HOST_VOID;
    if (printer->catches) c_code_line(code, "gs_line = 0; gs_owes = false;");
    if (printer->guards) c_code_line(code, "gs_guards[%zu] = false;", guard);
    c_code_line(code, "%s%s;", has_result ? "gs_result = " : "", printer->advice->proceed);
    if (printer->guards) c_code_line(code, "gs_guards[%zu] = true;", guard);
}

static void print_service(CsPrinter *printer, const Step *step) {
    const char *list = "";
    if (services[step->service].for_patterns) printer->advice->needs |= CS_NEEDS_PATTERNS;
    bool for_memos = services[step->service].for_memos;
    if (for_memos) printer->advice->needs |= CS_NEEDS_MEMOS;
    if (services[step->service].takes_line) list = arena_printf(printer->arena, "%u", step->line);
    for (size_t i = 0; i < step->arguments.count; i++)
        list =
            code_list(printer->arena, list, placed(printer, step->arguments.items[i], !for_memos));
    assign(printer, step->target,
           arena_printf(printer->arena, "gs_run.%s(%s)",
                        cs_service_name(printer->arena, step->service), list));
}

static void print_report(CsPrinter *printer, const Step *step) {
    const HitValue *slot = &printer->lowered->values.items[step->slot];
    const char *value = as_word(printer, step->value);
    if (step->value->type == TYPE_FLOAT)
        value = arena_printf(printer->arena, "gs_run.Bits(%s)", value);
    c_code_line(&printer->flow.code, "%s%zu /* %s */ = %s;",
                slot->type == VALUE_STRING ? "gs_text" : "gs_values.v", step->slot,
                c_comment(printer->arena, slot->name), value);
    if (slot->is_report)
        c_code_line(&printer->flow.code, "gs_absent &= ~(1UL << %zu);", step->slot);
}

static const char *flow_expression(CFlow *flow, const Node *node) {
    return expression((CsPrinter *)flow, node);
}

static void print_step(CFlow *flow, const Step *step) {
    CsPrinter *printer = (CsPrinter *)flow;
    switch (step->kind) {
    case STEP_SET:
        if (step->target->op == OP_VAR)
            print_var(printer, "Set", step);
        else if (step->target->op == OP_SLOT)
            print_slot(printer, step);
        else
            print_set(printer, step);
        break;
    case STEP_ADD: print_var(printer, "Add", step); break;
    case STEP_CALL: print_call(printer, step); break;
    case STEP_PROCEED: print_proceed(printer); break;
    case STEP_SERVICE: print_service(printer, step); break;
    case STEP_REPORT: print_report(printer, step); break;
    case STEP_FAULT:
        c_code_line(&printer->flow.code, "gs_run.Fault(%u, %s.%sFault);", step->line,
                    printer->advice->runtime, fault_names[step->fault]);
        break;
    default: break;
    }
}

static void declare_local(CsPrinter *printer, const Local *local) {
    const char *name = advice_local_name(printer->arena, local);
    const char *type = local->host ? cs_type(local->host)->code : our_types[local->type];
    if (local->host && !type && local->host->kind != HOST_DYNAMIC)
        printer->advice->obstacle = "C# has no pointers; leave the * out of the local's type";
    if (local->type == TYPE_STRING)
        c_code_line(&printer->flow.code, "string %s = \"\";", name);
    else if (!printer->inferred[local->index])
        c_code_line(&printer->flow.code, "var %s = default(%s);", name, type ? type : "object");
}

static void declare(CsPrinter *printer) {
    const Lowered *lowered = printer->lowered;
    const CsAdvice *advice = printer->advice;
    CCode *code = &printer->flow.code;
    if (advice->proceed && advice->function->host.result->kind != HOST_VOID)
        c_code_line(code, "var gs_result = default(%s);", advice->function->result);
    if (!advice->is_baked) {
        c_code_line(code, "var gs_values = new %s.Values%zu();", advice->runtime,
                    lowered->values.count);
        c_code_line(code, "ulong gs_absent = %#" PRIx64 ";", advice_report_mask(lowered));
    }
    for (size_t i = 0; i < lowered->values.count; i++)
        if (lowered->values.items[i].type == VALUE_STRING)
            c_code_line(code, "string gs_text%zu = \"\";", i);
    for (size_t i = 0; i < lowered->locals.count; i++)
        declare_local(printer, lowered->locals.items[i]);
    for (size_t i = 0; i < printer->inferences.count; i++)
        c_code_line(code, "%s", printer->inferences.items[i]);
    if (printer->catches) c_code_line(code, "int gs_line = 0;");
    if (printer->catches && advice->proceed) c_code_line(code, "bool gs_owes = true;");
}

static void print_skip(CsPrinter *printer, const char *condition) {
    const CsAdvice *advice = printer->advice;
    if (advice->proceed && advice->function->host.result->kind == HOST_VOID)
        c_code_line(&printer->flow.code, "if (%s) { %s; return; }", condition, advice->proceed);
    else
        c_code_line(&printer->flow.code, "if (%s) return%s%s;", condition,
                    advice->proceed ? " " : "", advice->proceed ? advice->proceed : "");
}

static void start(CsPrinter *printer) {
    const CsAdvice *advice = printer->advice;
    Arena *arena = printer->arena;
    CCode *code = &printer->flow.code;
    c_code_line(code, "var gs_run = new %s();", advice->runtime);
    if (printer->guards) {
        c_code_line(code, "var gs_guards = %s.Guards;", advice->runtime);
        print_skip(printer,
                   arena_printf(arena, "gs_guards[%zu]", printer->lowered->match.advice->index));
    }
    if (!advice->is_baked)
        print_skip(printer, arena_printf(arena, "!gs_run.Start(%zu)", advice->site));
    if (advice->follows) c_code_line(code, "%s.Follow();", advice->runtime);
    if (printer->lowered->reads_params) c_code_line(code, "gs_run.Refresh();");
}

/* Advice can come round again only through the game, so the guard may stay up for all of it but
 * proceed(). What the game throws inside a call passes on; what an outside value throws is a fault.
 */
static void close_body(CsPrinter *printer) {
    CCode *code = &printer->flow.code;
    if (printer->catches) {
        c_code_line(code, "} catch (global::System.Exception gs_failure) when (gs_line != 0) {");
        c_code_line(code, "gs_run.Fault(gs_line, gs_run.FaultOf(gs_failure));");
    }
    if (printer->catches && printer->advice->proceed) {
        c_code_line(code, "if (gs_owes) {");
        print_proceed(printer);
        c_code_line(code, "}");
    }
    c_code_line(code, "} finally {");
    c_code_line(code, "gs_guards[%zu] = false;", printer->lowered->match.advice->index);
    c_code_line(code, "}");
}

static void print_hit(CsPrinter *printer) {
    const Lowered *lowered = printer->lowered;
    CCode *code = &printer->flow.code;
    bool quiet = lowered->match.advice->quiet, has_text = false;
    if (quiet) c_code_line(code, "if (gs_absent != %#" PRIx64 ") {", advice_report_mask(lowered));
    for (size_t i = 0; i < lowered->values.count; i++) {
        if (lowered->values.items[i].type != VALUE_STRING) continue;
        c_code_line(code, "gs_values.v%zu = gs_run.Lend(gs_text%zu);", i, i);
        has_text = true;
    }
    if (has_text || lowered->ends_round)
        c_code_line(code, "gs_run.HitAny(gs_absent, ref gs_values.v0);");
    else
        c_code_line(code, "gs_run.Hit(gs_absent, ref gs_values.v0, %zu);", lowered->values.count);
    for (size_t i = 0; i < lowered->values.count; i++)
        if (lowered->values.items[i].type == VALUE_STRING)
            c_code_line(code, "gs_run.Release(gs_values.v%zu);", i);
    if (quiet) c_code_line(code, "}");
}

const char *cs_advice_print(CsAdvice *advice) {
    Arena *arena = advice->arena;
    const Lowered *lowered = advice->lowered;
    const Advice *source = lowered->match.advice;
    CsPrinter printer = {{{.arena = arena}, "long.MaxValue", flow_expression, print_step},
                         arena,
                         advice,
                         lowered,
                         .inferred = arena_alloc(arena, lowered->locals.count, sizeof(bool))};
    CCode *code = &printer.flow.code;
    advice_add_callees(arena, lowered->body, &advice->callees);
    /* A first printing shows what the body needs around it. */
    c_flow_print(&printer.flow, lowered->body);
    if (lowered->calls_game) advice->needs |= CS_NEEDS_GUARD;
    printer.guards = advice->needs & CS_NEEDS_GUARD;
    printer.catches = advice->outside_uses > 0;

    *code = (CCode){.arena = arena, .depth = 1};
    c_code_line(code, "// %s, %s:%u", c_comment(arena, source->aspect->name.text),
                c_comment(arena, source->span.source->name), source->span.line);
    /* Mono's compiler applies a #pragma only to later lines of the file that the last #line named,
     * and an action or a state's block may stand anywhere in it. */
    print_origin(&printer, 1);
    c_code_line(code, "#pragma warning disable " CS_WARNINGS);
    print_origin(&printer, source->span.line);
    c_code_line(code, "%s { unchecked {", advice->head);
    start(&printer);
    declare(&printer);
    memset(printer.inferred, 0, lowered->locals.count * sizeof(bool));
    if (printer.guards) c_code_line(code, "gs_guards[%zu] = true;", source->index);
    if (printer.guards) c_code_line(code, "try {");
    c_flow_print(&printer.flow, lowered->body);
    if (printer.guards) close_body(&printer);
    if (lowered->leaves) c_code_line(code, "gs_finish:;");
    c_flow_print(&printer.flow, lowered->finish);
    if (!advice->is_baked) print_hit(&printer);
    if (advice->proceed && advice->function->host.result->kind != HOST_VOID)
        c_code_line(code, "return gs_result;");
    c_code_line(code, "} }");
    return c_code_finish(code);
}

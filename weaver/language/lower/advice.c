/* One piece of advice on one function: its arguments, its body, and the values of its hit. */
#include <string.h>

#include "weaver/language/lower/dispatch.h"
#include "weaver/language/lower/lowering.h"

Operand lower_argument(Lowering *lowering, size_t index, Span span) {
    const HostType *type = lowering->function->parameters.items[index].type;
    const Formal *formal = lowering->out->match.arguments[index].formal;
    Node *node = emit_game(lowering, OP_ARGUMENT, type, NULL);
    node->value.i = (int64_t)index;
    Operand operand = {node, span, .declared = formal ? type_named(formal->type) : TYPE_VOID};
    if (type->is_const)
        operand.fixed = "it is const";
    else if (lowering->advice->phase == PHASE_AFTER && !type->is_reference && !lowering->dry_run)
        operand.fixed = "the function has already run; assign arguments in BEFORE advice";
    return operand;
}

Operand lower_result(Lowering *lowering, Span span) {
    return (Operand){.node = emit_game(lowering, OP_RESULT, lowering->function->result, NULL),
                     .span = span};
}

/* Through a spec a pointcut's parameters are found by name. Numbers convert, and each language may
 * call an object's type what it likes. */
static void check_binding(Lowering *lowering, const Formal *formal) {
    const Match *match = &lowering->out->match;
    Suggestion suggestion = {.typed = formal->name.text};
    for (size_t i = 0; i < match->function->parameters.count; i++) {
        suggest_consider(&suggestion, match->arguments[i].name);
        if (match->arguments[i].formal != formal) continue;
        const HostType *type = match->function->parameters.items[i].type;
        Type ours = type_named(formal->type);
        bool fits =
            ours == TYPE_STRING ? host_is_text(type) : (ours != TYPE_VOID) == host_is_number(type);
        if (!fits && !match_type(formal->type, type))
            operand_fail(lowering, formal->type.span, "the function's '%s' is '%s'",
                         formal->name.text, type->spelling);
        return;
    }
    Span entry = match->spec->function.span;
    operand_fail(lowering, formal->name.span, "the spec at %s:%u names no parameter '%s'%s",
                 entry.source->path, entry.line, formal->name.text,
                 diagnose_hint(lowering->diagnostics, suggestion.best));
}

/* A value of no declared type may be a number, so the hit keeps a place for it. */
static bool is_reported(const Lowering *lowering, Operand operand) {
    const Node *node = operand.node;
    if (host_is_number(node->host)) return true;
    if (operand.declared) return operand.declared != TYPE_STRING;
    if (!lowering->traits->is_untyped) return false;
    const Formal *formal =
        node->op == OP_ARGUMENT ? lowering->out->match.arguments[node->value.i].formal : NULL;
    return operand_is(operand, HOST_DYNAMIC) && !(formal && formal->type.pointers) &&
           node->host->likely != HOST_STRING && node->host->likely != HOST_RECORD;
}

static void add_value(Lowering *lowering, Block *block, const char *name, Operand operand) {
    if (!is_reported(lowering, operand)) return;
    /* A hit tells what the game has, so a float that advice reads as an int is not rounded. */
    if (operand_is(operand, HOST_FLOAT)) operand.declared = TYPE_VOID;
    lowering->block = block;
    operand = operand_load(lowering, operand);
    Type type = operand.node->type;
    if (type == TYPE_GAME) type = operand.node->host->likely == HOST_BOOL ? TYPE_BOOL : TYPE_FLOAT;
    const Node *flag = operand.node->is_unsigned;
    bool is_unsigned = flag && flag->op == OP_CONSTANT;
    if (!is_unsigned) operand.node = wide_fit_signed(lowering, operand.node);
    ValueType stored = type == TYPE_BOOL    ? VALUE_BOOL
                       : type == TYPE_FLOAT ? VALUE_FLOAT
                       : is_unsigned        ? VALUE_UINT
                                            : VALUE_INT;
    emit_step(lowering, STEP_REPORT, NULL, operand.node)->slot = lowering->out->values.count;
    LIST_PUSH(lowering->arena, &lowering->out->values, (HitValue){name, stored, false});
}

static bool is_taken(const Lowered *out, const char *name, size_t except) {
    for (size_t i = 0; i < out->values.count; i++)
        if (i != except && !strcmp(out->values.items[i].name, name)) return true;
    return false;
}

static void add_reports(Lowering *lowering, size_t argument_count) {
    Lowered *out = lowering->out;
    for (size_t i = 0; i < lowering->report_steps.count; i++)
        lowering->report_steps.items[i]->slot += out->values.count;
    size_t own = out->values.count;
    for (size_t i = 0; i < lowering->reports.count; i++) {
        ReportedName report = lowering->reports.items[i];
        for (size_t j = argument_count; j < own; j++)
            if (!strcmp(out->values.items[j].name, report.name.text))
                operand_fail(lowering, report.name.span,
                             "the hit already holds '%s'; report this under another name",
                             report.name.text);
        if (wide_width(lowering, report.name.span) == WIDTH_UNSIGNED) report.type = VALUE_UINT;
        LIST_PUSH(lowering->arena, &out->values, (HitValue){report.name.text, report.type, true});
    }
}

/* The arguments as they came in, the result, what the advice changed, and then its reports. */
static void lay_out_hit(Lowering *lowering) {
    Lowered *out = lowering->out;
    Arena *arena = lowering->arena;
    const Advice *advice = lowering->advice;
    const Argument *arguments = out->match.arguments;
    size_t count = lowering->function->parameters.count;
    for (size_t i = 0; i < count; i++)
        add_value(lowering, &out->body, arguments[i].name,
                  lower_argument(lowering, i, advice->span));
    size_t argument_count = out->values.count;

    Operand result = lower_result(lowering, advice->span);
    if (advice->phase != PHASE_BEFORE)
        add_value(lowering, advice->phase == PHASE_AFTER ? &out->body : &out->finish, "result",
                  result);
    for (size_t i = 0; i < count; i++)
        if (out->assigns[i] && !(out->assigns_result && !strcmp(arguments[i].name, "result")))
            add_value(lowering, &out->finish, arena_printf(arena, "%s_out", arguments[i].name),
                      lower_argument(lowering, i, advice->span));
    if (advice->phase == PHASE_AFTER && out->assigns_result)
        add_value(lowering, &out->finish, "result_out", result);
    add_reports(lowering, argument_count);

    for (size_t i = 0; i < argument_count; i++) {
        HitValue *value = &out->values.items[i];
        while (is_taken(out, value->name, i))
            value->name = arena_printf(arena, "arg_%s", value->name);
    }
    if (out->values.count > LAYOUT_MAX_VALUES)
        operand_fail(lowering, out->match.pointcut->span,
                     "a hit holds at most %d values, and this one needs more", LAYOUT_MAX_VALUES);
}

void lower_body(Lowering *lowering) {
    if (lowering->advice->body)
        lower_statement(lowering, lowering->advice->body);
    else if (lowering->advice->phase == PHASE_DURING)
        emit_step(lowering, STEP_PROCEED, NULL, NULL);
}

const Lowered *lower_run(Lowering *lowering) {
    Lowered *out = lowering->out;
    const Advice *advice = lowering->advice;
    lowering->traits = language_traits(lowering->function->language);
    out->assigns = arena_alloc(lowering->arena, lowering->function->parameters.count, sizeof(bool));
    for (size_t i = 0; out->match.spec && i < advice->signature.formals.count; i++)
        if (advice->signature.formals.items[i].name.text)
            check_binding(lowering, &advice->signature.formals.items[i]);
    if (lowering->failed) return NULL;

    /* The hit's first values are taken before the body, but the body decides what they are. */
    Block body = {0};
    lowering->block = &body;
    lowering->line = advice->span.line;
    if (advice->pattern || lowering->set->behaviour->sends.count)
        lower_behaviour(lowering);
    else
        lower_body(lowering);
    lowering->line = advice->span.line;
    lay_out_hit(lowering);
    const char *obstacle =
        out->match.script ? dispatch_obstacle(lowering->arena, lowering->set, out) : NULL;
    if (obstacle) operand_fail(lowering, out->match.pointcut->span, "%s", obstacle);
    for (size_t i = 0; i < body.count; i++) LIST_PUSH(lowering->arena, &out->body, body.items[i]);
    lowering->block = NULL;
    return lowering->failed ? NULL : out;
}

/* A pointcut's parameters go by position, so another one's name is likely a slip. */
static void warn_of_swaps(const Match *match, Diagnostics *diagnostics) {
    const HostFunction *function = match->function;
    size_t count = match->spec || match->wildcard ? 0 : function->parameters.count;
    for (size_t i = 0; i < count; i++) {
        const Formal *formal = match->arguments[i].formal;
        for (size_t j = 0; formal && formal->name.text && j < count; j++) {
            const char *name = function->parameters.items[j].name;
            if (i == j || !name || strcmp(name, formal->name.text) != 0) continue;
            diagnose_warning(diagnostics, formal->name.span,
                             "this stands for parameter %zu, but the game's '%s' is parameter %zu",
                             i + 1, name, j + 1);
        }
    }
}

/* A later statement may show that a local is wide, and an earlier one has to know. */
static const Lowered *lower_until_settled(Lowering start, const Match *match) {
    for (;;) {
        Lowering lowering = start;
        lowering.out = ARENA_NEW(start.arena, Lowered);
        lowering.out->match = *match;
        const Lowered *lowered = lower_run(&lowering);
        if (!lowered || lowering.widened.count == start.widened.count) return lowered;
        start.widened = lowering.widened;
    }
}

const Lowered *lower_match(Arena *arena, const AspectSet *set, const Match *match, Host *host,
                           Diagnostics *diagnostics) {
    const HostFunction *function = match->function;
    Lowering lowering = {arena, diagnostics, set, match->advice, function, .host = host};

    const char *context = diagnostics->context;
    bool lenient = diagnostics->lenient;
    diagnostics->context =
        arena_printf(arena, "%s (%s:%u)", function->name, function->file, function->line);
    diagnostics->lenient |= match->wildcard;
    warn_of_swaps(match, diagnostics);
    const Lowered *lowered = lower_until_settled(lowering, match);
    diagnostics->context = context;
    diagnostics->lenient = lenient;
    return lowered && set->baked ? bake_advice(lowering, lowered) : lowered;
}

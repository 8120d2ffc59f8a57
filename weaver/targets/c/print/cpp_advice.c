#include "weaver/targets/c/print/cpp_advice.h"

#include <string.h>

#include "weaver/targets/c/clang/cpp_types.h"

static bool is(const Node *node, HostKind kind) {
    return node && node->type == TYPE_GAME && node->host->kind == kind;
}

static const HostType *returned_by(const HostType *type) {
    return type->handle ? ((const CType *)type->handle)->returned : NULL;
}

/* Any value, in the form that generic.h converts. */
static const char *any(Arena *arena, CAdvice *advice, const Node *node) {
    advice->needs |= C_NEEDS_GENERIC;
    const char *text = c_expression(arena, advice, node);
    bool made = node->op == OP_LOCAL || node->op == OP_TO_GAME || node->op == OP_CONSTANT;
    if (made && is(node, HOST_DYNAMIC)) return text;
    const char *cast = node->type == TYPE_BOOL     ? "(bool)"
                       : node->type == TYPE_INT    ? "(gs_int)"
                       : node->type == TYPE_STRING ? "(const char *)"
                                                   : "";
    text = arena_printf(arena, "gs_any(&gs_now, %u, %s%s)", node->line, cast, text);
    if (!node->is_unsigned) return text;
    return arena_printf(arena, "%s.gs_unsigned_if(%s)", text,
                        c_expression(arena, advice, node->is_unsigned));
}

static bool is_called(Arena *arena, Block block, const Node *node) {
    Nodes callees = {0};
    advice_add_callees(arena, block, &callees);
    for (size_t i = 0; node->symbol && i < callees.count; i++)
        if (callees.items[i]->symbol == node->symbol) return true;
    return false;
}

/* A node whose operand depends on a template's parameters. */
static const char *of_dynamic(Arena *arena, CAdvice *advice, const Node *node) {
    static const char *const readers[] = {
        [TYPE_BOOL] = "bool", [TYPE_INT] = "whole", [TYPE_FLOAT] = "float"};
    const Node *a = node->a;
    advice->needs |= C_NEEDS_GENERIC;
    switch (node->op) {
    case OP_FIELD:
        return arena_printf(arena, "gs_object(%s).%s", c_expression(arena, advice, a),
                            node->symbol->name);
    case OP_IS_SET:
        if (is_called(arena, advice->lowered->body, a)) return "1";
        return arena_printf(arena, "%s.gs_bool()", any(arena, advice, a));
    case OP_IS_UNSIGNED: return arena_printf(arena, "%s.gs_is_unsigned()", any(arena, advice, a));
    case OP_IF_FLOAT: return arena_printf(arena, "%s.gs_if_float()", any(arena, advice, a));
    case OP_FROM_GAME:
        return arena_printf(arena, "%s.gs_%s()", any(arena, advice, a), readers[node->type]);
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        return arena_printf(arena, "(%s%s.gs_equal(%s))", node->op == OP_EQUAL ? "" : "!",
                            any(arena, advice, a), any(arena, advice, node->b));
    default: return NULL;
    }
}

static const char *zero(Arena *arena, const Node *node) {
    const char *name = c_type_name(arena, node->host);
    if (is(node, HOST_DYNAMIC))
        return arena_printf(arena, "gs_any(&gs_now, %u, (void *)0)", node->line);
    if (is(node, HOST_STRING)) return "\"\"";
    return name ? arena_printf(arena, "(%s)0", name) : "0";
}

/* The place itself, where it holds a smart pointer too. */
static const char *place(Arena *arena, CAdvice *advice, const Node *node) {
    if (node->op == OP_RESULT && advice->frame->keeps_result) return "gs_call->gs_result->gs_get()";
    if (node->op == OP_FIELD && is(node->a, HOST_DYNAMIC)) return of_dynamic(arena, advice, node);
    const char *text = c_place(arena, advice, node);
    if (node->op == OP_ARGUMENT && advice->frame->arguments[node->value.i].by_address)
        return arena_printf(arena, "(*%s)", text);
    return text;
}

static bool is_place(const Node *node) { return node->op >= OP_ARGUMENT && node->op <= OP_DEREF; }

const char *cpp_expression(Arena *arena, CAdvice *advice, const Node *node) {
    const Node *a = node->a;
    if (node->op == OP_THIS) return c_place(arena, advice, node);
    if (is_place(node)) {
        const char *text = place(arena, advice, node);
        return cpp_type_holder(node->host) ? arena_printf(arena, "%s.get()", text) : text;
    }
    if (node->op == OP_CONSTANT) return node->type == TYPE_GAME ? zero(arena, node) : NULL;
    if (node->op == OP_TO_GAME && is(node, HOST_DYNAMIC)) return any(arena, advice, a);
    if (node->op == OP_LENGTH && a->type == TYPE_GAME)
        return arena_printf(arena, "(gs_int)%s.size()", c_expression(arena, advice, a));
    if (node->op == OP_ADDRESS && !is(a, HOST_FUNCTION)) {
        if (a->op == OP_ARGUMENT) advice->frame->arguments[a->value.i].assigned = true;
        return arena_printf(arena, "__builtin_addressof(%s)",
                            is_place(a) ? place(arena, advice, a) : c_expression(arena, advice, a));
    }
    /* A string object is never null, and is compared as one of the game's only with null. */
    if (is(a, HOST_STRING) && (node->op == OP_IS_SET || node->op == OP_NOT_EQUAL)) return "1";
    if (is(a, HOST_STRING) && node->op == OP_EQUAL) return "0";
    return is(a, HOST_DYNAMIC) ? of_dynamic(arena, advice, node) : NULL;
}

bool cpp_print_text(CCode *code, CAdvice *advice, const char *out, const Node *text) {
    if (is(text, HOST_STRING))
        c_code_line(code, "gs_text_of_string(%s, %s);", out,
                    c_expression(code->arena, advice, text));
    else if (is(text, HOST_DYNAMIC))
        c_code_line(code, "gs_text_copy(%s, %s.gs_text());", out, any(code->arena, advice, text));
    return is(text, HOST_STRING) || is(text, HOST_DYNAMIC);
}

void cpp_print_words(CCode *code, CAdvice *advice, const char *out, const Node *value) {
    c_code_line(code, "%s.gs_words(%s);", any(code->arena, advice, value), out);
}

bool cpp_print_record(CCode *code, CAdvice *advice, const Step *step) {
    if (step->service != SERVICE_ROUND_RECORD || !is(step->arguments.items[1], HOST_DYNAMIC))
        return false;
    c_code_line(code, "%s.gs_record_as(%s);", any(code->arena, advice, step->arguments.items[1]),
                c_expression(code->arena, advice, step->arguments.items[0]));
    return true;
}

void cpp_declare_local(CCode *code, CAdvice *advice, const Local *local) {
    Arena *arena = code->arena;
    const HostType *type = local->host, *object = returned_by(type);
    const char *name = advice_local_name(arena, local);
    if (type->kind == HOST_DYNAMIC) {
        advice->needs |= C_NEEDS_GENERIC;
        c_code_line(code, "gs_any %s;", name);
    } else if (host_is_number(type) || type->kind == HOST_POINTER) {
        c_code_line(code, "%s = (%s)0;", c_type_declare(arena, type, name),
                    c_type_name(arena, type));
    } else {
        c_code_line(code, "typedef %s %s_type;", c_type_name(arena, type), name);
        c_code_line(code, "%s_type %s = %s_type();", name, name, name);
    }
    if (!object) return;
    const HostType *held = cpp_type_holder(object) ? cpp_type_holder(object) : object;
    c_code_line(code, "gs_kept< %s%s > %s_kept;", c_type_name(arena, held),
                object->is_reference ? " const &" : "", name);
}

const char *cpp_call_address(Arena *arena, const HostType *pointer, const char *call) {
    return arena_printf(arena, "(%s)__builtin_addressof(%s)", c_type_name(arena, pointer), call);
}

const char *cpp_call_value(Arena *arena, const Step *step, const char *call) {
    const HostType *type = step->target->host, *object = returned_by(type);
    if (type->kind == HOST_DYNAMIC)
        return arena_printf(arena, "gs_any(&gs_now, %u, %s)", step->line, call);
    if (!object) return type->is_given ? cpp_call_address(arena, type, call) : call;
    const char *kept =
        arena_printf(arena, "(%s_kept, %s)", advice_local_name(arena, step->target->local), call);
    if (!cpp_type_holder(object)) return cpp_call_address(arena, type, kept);
    return arena_printf(arena, "(%s)%s.get()", c_type_name(arena, type), kept);
}

const char *cpp_argument(Arena *arena, CAdvice *advice, const Step *call, const Node *argument) {
    const CType *callee = call->value->host->handle;
    if (argument->op != OP_TO_GAME || !is(argument, HOST_DYNAMIC))
        return c_expression(arena, advice, argument);
    /* A value of the game's has its type already, and a function template would take gs_any's. */
    const Node *given = argument->a;
    if (given->op == OP_FROM_GAME) given = given->a;
    bool as_it_is = given->type == TYPE_GAME || (callee && callee->deduces);
    const char *text = c_expression(arena, advice, as_it_is ? given : argument);
    return as_it_is && given->type == TYPE_BOOL ? arena_printf(arena, "(bool)%s", text) : text;
}

void cpp_print_set(CCode *code, CAdvice *advice, const Node *target, const Node *value) {
    Arena *arena = code->arena;
    if (target->op == OP_ARGUMENT) advice->frame->arguments[target->value.i].assigned = true;
    const char *to = c_expression(arena, advice, target);
    bool into_kept = target->op == OP_RESULT && advice->frame->keeps_result;
    if (is(target, HOST_DYNAMIC) && target->op == OP_LOCAL) {
        c_code_line(code, "%s = %s;", to, any(arena, advice, value));
    } else if (is(target, HOST_DYNAMIC)) {
        c_code_line(code, "%s%s.gs_store(%s);",
                    into_kept ? "if (gs_call->gs_result->gs_make()) " : "",
                    any(arena, advice, value), to);
    } else if (into_kept) {
        c_code_line(code, "*gs_call->gs_result, %s;", c_expression(arena, advice, value));
    } else if (target->op == OP_LOCAL && is(target, HOST_POINTER)) {
        /* The language's own pointer types leave out const. */
        c_code_line(code, "%s = (%s)%s;", to, c_type_name(arena, target->host),
                    c_expression(arena, advice, value));
    } else {
        c_code_line(code, "%s = %s;", to, c_expression(arena, advice, value));
    }
}

void cpp_print_pass_on(CCode *code, const CFrame *frame, const char *inside) {
    c_code_line(code, "auto gs_inside = [gs_call]() -> gs_result_type { return %s(gs_call); };",
                inside);
    c_code_line(code,
                "return gs_pass_on<gs_result_type>(%s(), *gs_call->gs_result, gs_inside, [&] {",
                frame->way);
}

const char *cpp_other_instances(Arena *arena, CAdvice *advice) {
    static const char *const kinds[][2] = {
        {"bool", "BOOL"}, {"int", "INT"}, {"float", "FLOAT"}, {"string", "TEXT"}};
    const Match *match = &advice->lowered->match;
    const Signature *signature = match->spec ? &match->spec->signature : &match->advice->signature;
    const char *tests = "";
    for (size_t i = 0; !match->script && i < signature->formals.count; i++) {
        TypeName wanted = signature->formals.items[i].type;
        Node argument = {OP_ARGUMENT, TYPE_GAME, match->function->parameters.items[i].type,
                         .value.i = (int64_t)i};
        if (!is(&argument, HOST_DYNAMIC) || !wanted.name || wanted.pointers) continue;
        for (size_t j = 0; j < COUNT_OF(kinds); j++) {
            if (strcmp(wanted.name, kinds[j][0]) != 0) continue;
            advice->needs |= C_NEEDS_GENERIC;
            tests = arena_printf(arena, "%sgs_kind_of(%s) != GS_IS_%s || ", tests,
                                 c_expression(arena, advice, &argument), kinds[j][1]);
        }
    }
    return tests;
}

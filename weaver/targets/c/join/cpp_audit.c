#include "weaver/targets/c/join/cpp_audit.h"

#include <string.h>

#include "weaver/targets/c/clang/cpp_types.h"

/* The type's spelling takes the place of an @. A line of 0 is none. */
static void object_to(Arena *arena, CppAudit *audit, unsigned line, const char *format,
                      const HostType *type) {
    const char *hole = strchr(format, '@');
    if (hole && type)
        format = arena_printf(arena, "%.*s'%s'%s", (int)(hole - format), format, type->spelling,
                              hole + 1);
    const char *who = line ? arena_printf(arena, "line %u", line) : "the advice";
    if (!audit->obstacle) audit->obstacle = arena_printf(arena, "%s %s", who, format);
}

static void audit_node(Arena *arena, CppAudit *audit, const Node *node) {
    if (!node) return;
    if (node->op == OP_ARGUMENT) audit->names[node->value.i] = true;
    audit->names_result |= node->op == OP_RESULT;
    audit->names_object |=
        node->op == OP_THIS || (node->op == OP_GLOBAL && strstr(node->symbol->name, "gs_this->"));
    const Node *a = node->a;
    if (a && a->type == TYPE_GAME && a->host->kind == HOST_DYNAMIC &&
        (node->op == OP_ELEMENT ||
         (a->op == OP_LOCAL && (node->op == OP_FIELD || node->op == OP_LENGTH))))
        object_to(arena, audit, node->line,
                  "reaches into a value whose type depends on a template's parameters", NULL);
    audit_node(arena, audit, a);
    audit_node(arena, audit, node->b);
}

static void audit_local(Arena *arena, CppAudit *audit, const HostType *type) {
    if (!type || type->kind == HOST_DYNAMIC) return;
    if (!c_type_name(arena, type))
        object_to(arena, audit, 0, "keeps a @, which has no name here", type);
    if (type->kind == HOST_ARRAY ||
        (type->kind == HOST_RECORD && !cpp_can_make(arena, cpp_type_class(type).type, CPP_DEFAULT)))
        object_to(arena, audit, 0, "needs a new @, which has no default constructor; use a pointer",
                  type);
}

static void audit_copy(Arena *arena, CppAudit *audit, unsigned line, const HostType *type) {
    if (type->kind == HOST_RECORD && !cpp_can_make(arena, cpp_type_class(type).type, CPP_COPY))
        object_to(arena, audit, line, "copies a @, which cannot be copied", type);
}

static void audit_step(Arena *arena, CppAudit *audit, const Step *step) {
    const Node *target = step->target;
    if (step->kind == STEP_SET && target->type == TYPE_GAME) {
        audit->sets_result |= target->op == OP_RESULT;
        if (target->op == OP_RESULT &&
            (target->host->is_reference || cpp_type_holder(target->host)))
            object_to(arena, audit, step->line,
                      "replaces a result of type @; change what it refers to", target->host);
        else if (target->op == OP_RESULT && target->host->kind == HOST_STRING &&
                 host_is_named(target->host, "basic_string_view"))
            object_to(arena, audit, step->line, "returns a @ of text that ends with the advice",
                      target->host);
        audit_copy(arena, audit, step->line, target->host);
    }
    for (size_t i = 0; step->kind == STEP_CALL && i < step->arguments.count; i++) {
        const HostTypes *wanted = &step->value->host->parameters;
        if (i < wanted->count && !wanted->items[i]->is_reference)
            audit_copy(arena, audit, step->line, wanted->items[i]);
    }
    audit_node(arena, audit, target);
    audit_node(arena, audit, step->value);
    audit_node(arena, audit, step->limit);
    for (size_t i = 0; i < step->arguments.count; i++)
        audit_node(arena, audit, step->arguments.items[i]);
}

/* Returns how often the block and then what follows it, which proceeds `after` times, may proceed.
 */
static int audit_block(Arena *arena, CppAudit *audit, Block block, int after) {
    for (size_t i = block.count; i-- > 0;) {
        const Step *step = block.items[i];
        audit_step(arena, audit, step);
        int body = audit_block(arena, audit, step->body, after);
        int otherwise = audit_block(arena, audit, step->otherwise, after);
        if (step->kind == STEP_LOOP && body > after) body = 2;
        after = step->kind == STEP_LEAVE ? 0 : body > otherwise ? body : otherwise;
        if (step->kind == STEP_PROCEED && after < 2) after++;
    }
    return after;
}

static bool holds(const Step *step, StepKind kind) {
    bool found = step->kind == kind;
    for (size_t i = 0; i < step->body.count; i++) found |= holds(step->body.items[i], kind);
    for (size_t i = 0; i < step->otherwise.count; i++)
        found |= holds(step->otherwise.items[i], kind);
    return found;
}

/* Before the body has run, the result is a zero that only a kept one has. */
static bool is_transparent(Arena *arena, const Lowered *lowered) {
    Block body = lowered->body;
    CppAudit before = {
        .names = arena_alloc(arena, lowered->match.function->parameters.count, sizeof(bool))};
    bool has_proceeded = false;
    for (size_t i = 0; i < body.count; i++) {
        const Step *step = body.items[i];
        if (step->kind == STEP_PROCEED && !has_proceeded)
            has_proceeded = true;
        else if (holds(step, STEP_PROCEED) || holds(step, has_proceeded ? STEP_CALL : STEP_LEAVE))
            return false;
        if (!has_proceeded)
            audit_block(arena, &before, (Block){.items = &body.items[i], .count = 1}, 0);
    }
    return has_proceeded && !before.names_result;
}

CppAudit cpp_audit(Arena *arena, const Lowered *lowered) {
    size_t count = lowered->match.function->parameters.count;
    CppAudit audit = {.names = arena_alloc(arena, count, sizeof(bool))};
    audit.proceeds = audit_block(arena, &audit, lowered->body, 0);
    audit_block(arena, &audit, lowered->finish, 0);
    audit.is_transparent = is_transparent(arena, lowered);
    for (size_t i = 0; i < lowered->locals.count; i++)
        audit_local(arena, &audit, lowered->locals.items[i]->host);
    return audit;
}

/* The steps, and the piece that holds them. */
#include "weaver/targets/pushed/sandbox.h"

#include <inttypes.h>
#include <string.h>

#include "schemas/reach.h"
#include "weaver/targets/lua/advice.h"

/* Lua allows 200, which the cached values and the hit's share. */
enum { MOST_LOCALS = 160 };

static void line(Sandbox *box, const char *format, ...) PRINTF_LIKE(2, 3);
static void line(Sandbox *box, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(box->code, format, arguments);
    va_end(arguments);
    text_add_char(box->code, '\n');
    json_push(box->lines, json_int(box->line));
}

static void print_set(Sandbox *box, const Node *target, const Node *value) {
    if (target->type == TYPE_GAME) {
        line(box, "%s", sandbox_store(box, target, value));
        return;
    }
    const char *text = sandbox_value(box, value);
    if (target->op == OP_VAR)
        line(box, "set(%s, %s)", sandbox_var(box, target), text);
    else if (target->op == OP_SLOT)
        line(box, "set_slot(%s, %" PRId64 ", %s)", sandbox_value(box, target->a), target->value.i,
             text);
    else
        line(box, "%s = %s", sandbox_value(box, target), text);
}

static void print_service(Sandbox *box, const Step *step) {
    const ServiceRow *service = &services[step->service];
    const char *list = service->takes_line ? lua_int(box->arena, step->line) : "";
    for (size_t i = 0; i < step->arguments.count; i++)
        list = code_list(box->arena, list, sandbox_value(box, step->arguments.items[i]));
    line(box, "%s%s%s(%s)", step->target ? sandbox_value(box, step->target) : "",
         step->target ? " = " : "", step->service == SERVICE_REFRESH ? "params" : service->name,
         list);
}

static void print_block(Sandbox *box, Block block);

static void print_step(Sandbox *box, const Step *step) {
    switch (step->kind) {
    case STEP_SET: print_set(box, step->target, step->value); return;
    case STEP_CALL: line(box, "%s", sandbox_call(box, step)); return;
    case STEP_SERVICE: print_service(box, step); return;
    case STEP_PROCEED: line(box, "proceed()"); return;
    case STEP_FAULT: line(box, "fault(%u, %d)", step->line, step->fault); return;
    case STEP_LEAVE: line(box, "goto finish"); return;
    case STEP_EXIT: line(box, "goto past_%zu", step->slot); return;
    case STEP_REPORT: line(box, "h%zu = %s", step->slot, sandbox_value(box, step->value)); return;
    case STEP_ADD:
        line(box, "add(%s, %s)", sandbox_var(box, step->target), sandbox_value(box, step->value));
        return;
    case STEP_IF: line(box, "if %s then", sandbox_value(box, step->value)); break;
    case STEP_SCOPE: line(box, "do"); break;
    case STEP_LOOP:
        line(box, "for at = %s, %s do %s = at", sandbox_value(box, step->value),
             sandbox_value(box, step->limit), sandbox_value(box, step->target));
        break;
    }
    print_block(box, step->body);
    if (step->otherwise.count) line(box, "else");
    print_block(box, step->otherwise);
    if (step->kind == STEP_SCOPE && step->slot) line(box, "::past_%zu::", step->slot);
    line(box, "end");
}

static void print_block(Sandbox *box, Block block) {
    int first_free = box->next_register;
    for (size_t i = 0; i < block.count; i++) {
        box->line = block.items[i]->line;
        print_step(box, block.items[i]);
        box->next_register = first_free;
    }
}

static bool is_in_frame(const Node *node) {
    return node->op == OP_ARGUMENT || node->op == OP_RESULT;
}

static bool lends_frame(const Node *node) {
    return node && ((node->op == OP_ADDRESS && is_in_frame(node->a)) || lends_frame(node->a) ||
                    lends_frame(node->b));
}

static void find_what_changes(Sandbox *box, Block block) {
    for (size_t i = 0; i < block.count; i++) {
        const Step *step = block.items[i];
        if (step->kind == STEP_SERVICE && step->service == SERVICE_REFRESH)
            box->caches_params = false;
        if (lends_frame(step->target) || lends_frame(step->value)) box->caches_frame = false;
        for (size_t j = 0; j < step->arguments.count; j++)
            if (lends_frame(step->arguments.items[j]) || is_in_frame(step->arguments.items[j]))
                box->caches_frame = false;
        find_what_changes(box, step->body);
        find_what_changes(box, step->otherwise);
    }
}

static const char *hit_names(const Sandbox *box) {
    const char *names = "";
    for (size_t i = 0; i < box->lowered->values.count; i++)
        names = code_list(box->arena, names, arena_printf(box->arena, "h%zu", i));
    return names;
}

static void declare(Sandbox *box) {
    const Lowered *lowered = box->lowered;
    if (lowered->values.count) line(box, "local %s", hit_names(box));
    if (lowered->locals.count > box->named_locals) line(box, "local more = {}");
    for (size_t i = 0; i < lowered->locals.count; i++) {
        const Local *local = lowered->locals.items[i];
        const char *zero = lua_constant(box->arena, local->type, (Value){0});
        if (local->host && local->host->kind == HOST_POINTER) {
            box->local_registers[i] = ++box->next_register;
            zero = "0";
        } else if (local->host && host_is_number(local->host)) {
            zero = sandbox_number(box, &(Node){OP_CONSTANT, TYPE_GAME, .host = local->host});
        } else if (local->host) {
            continue;
        }
        line(box, "%s%s = %s", i < box->named_locals ? "local " : "", sandbox_local(box, local),
             zero);
    }
    box->register_count = box->next_register + 1;
}

static void print_all(Sandbox *box) {
    const Lowered *lowered = box->lowered;
    find_what_changes(box, lowered->body);
    declare(box);
    print_block(box, lowered->body);
    box->line = lowered->match.advice->span.line;
    if (lowered->leaves) line(box, "::finish::");
    print_block(box, lowered->finish);
    const char *results = hit_names(box);
    for (size_t i = 0; i < box->written.count; i++)
        results = code_list(box->arena, results, box->written.items[i]);
    line(box, "return %s", results);
    if (box->register_count > REACH_MAX_REGISTERS)
        sandbox_refuse(box, "it holds too many pointers");
}

/* From the first word of a line to its end. */
static Span span_of_line(const Source *source, unsigned number) {
    size_t start = 0;
    for (unsigned at = 1; at < number && start < source->length; start++)
        at += source->text[start] == '\n';
    start += strspn(source->text + start, " \t");
    return span_at(source, start, strcspn(source->text + start, "\r\n"));
}

bool sandbox_print(const Lowered *lowered, const Stored *stored, cJSON *piece, cJSON *texts,
                   Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const Advice *advice = lowered->match.advice;
    Sandbox box = {arena,
                   lowered,
                   stored,
                   arena_text(arena),
                   .lines = cJSON_AddArrayToObject(piece, "lines"),
                   .reads = cJSON_AddArrayToObject(piece, "reads"),
                   .writes = cJSON_AddArrayToObject(piece, "writes"),
                   .texts = texts,
                   .line = advice->span.line,
                   .next_register = REACH_MAX_CACHED,
                   .local_registers = arena_alloc(arena, lowered->locals.count, sizeof(int)),
                   .named_locals = MOST_LOCALS - lowered->values.count,
                   .caches_frame = true,
                   .caches_params = true};
    print_all(&box);
    json_put(piece, "lua", json_string(text_string(box.code)));
    json_put(piece, "registers", json_int(box.register_count));
    return !box.obstacle ||
           diagnose_error(diagnostics, span_of_line(advice->span.source, box.obstacle_line),
                          "this needs a rebuild: %s", box.obstacle);
}

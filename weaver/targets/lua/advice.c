#include <string.h>

#include "weaver/targets/lua/advice.h"

const char *lua_pushed_frame(Arena *arena, const HostFunction *function, LuaFrame *frame) {
    LuaFrame own = {.results = LUA_RESULTS_ANY, .reports = true, .is_pushed = true};
    const char *list = function->self ? "self" : "";
    for (size_t i = 0; i < function->parameters.count; i++) {
        LIST_PUSH(arena, &own.arguments, arena_printf(arena, "gs_argument%zu", i + 1));
        list = code_list(arena, list, own.arguments.items[i]);
    }
    if (frame) *frame = own;
    return function->variadic ? code_list(arena, list, "...") : list;
}

static void take_results(LuaCode *code, LuaResults results, const char *local, const char *call) {
    if (results == LUA_RESULTS_NONE)
        lua_code_line(code, "%s", call);
    else if (results == LUA_RESULTS_ONE)
        lua_code_line(code, "%sgs_result = %s", local, call);
    else
        lua_code_line(code, "%sgs_result, gs_count, gs_rest = gs_run.hold(%s)", local, call);
}

void lua_results_keep(LuaCode *code, LuaResults results, const char *call) {
    take_results(code, results, "local ", call);
}

void lua_results_return(LuaCode *code, LuaResults results) {
    static const char *const statements[] = {
        [LUA_RESULTS_NONE] = "return",
        [LUA_RESULTS_ONE] = "return gs_result",
        [LUA_RESULTS_ANY] = "return gs_run.release(gs_result, gs_count, gs_rest)"};
    lua_code_line(code, "%s", statements[results]);
}

static void assign(LuaPrinter *printer, const Node *target, const char *value) {
    if (target)
        lua_code_line(printer->code, "%s = %s", lua_expression(printer, target), value);
    else
        lua_code_line(printer->code, "%s", value);
}

static void change_var(LuaPrinter *printer, const char *verb, const Step *step) {
    const char *value = lua_expression(printer, step->value);
    lua_code_line(printer->code, "gs_run.%s(%s, %s)", verb, lua_var(printer, step->target), value);
}

static void set_slot(LuaPrinter *printer, const Step *step) {
    const char *value = lua_expression(printer, step->value);
    lua_code_line(printer->code, "gs_run.set_slot(%s, %s)", lua_slot(printer, step->target), value);
}

/* The argument and its copy change together, and stay numbers. */
static void set_number(LuaPrinter *printer, const Step *step, size_t argument, Type type) {
    const char *name = printer->frame->arguments.items[argument];
    const Node *value = step->value;
    const char *copy = lua_number_copy(printer, argument), *stored = copy;
    if (value->op == OP_TO_GAME && value->a->type == type) {
        lua_code_line(printer->code, "%s = %s", copy, lua_expression(printer, value->a));
        if (type == TYPE_FLOAT) stored = lua_stored(printer, value, name);
    } else {
        stored = lua_named(printer, value);
        lua_code_line(printer->code, "%s = %s", copy,
                      lua_from_game(printer, stored, type, step->line));
    }
    lua_code_line(printer->code, "%s = %s", name, stored);
}

/* Only a table's named field is sure to take a value. */
static void set_member(LuaPrinter *printer, const Step *step) {
    Arena *arena = printer->arena;
    const Node *place = step->target;
    const char *owner = lua_named(printer, place->a), *key = lua_place_key(printer, place);
    bool is_float = step->value->op == OP_TO_GAME && step->value->a->type == TYPE_FLOAT;
    const char *old = is_float ? lua_read_from(printer, place, owner) : "nil";
    const char *value = lua_stored(printer, step->value, old);
    if (place->op == OP_FIELD) {
        lua_code_open(printer->code, "if gs_run.type(%s) == \"table\" then", owner);
        lua_code_line(printer->code, "%s%s = %s", owner, lua_key(arena, place->symbol->name),
                      value);
        lua_code_else(printer->code);
    }
    lua_refuse_if(printer, arena_printf(arena, "not gs_run.store(%s, %s, %s)", owner, key, value),
                  step->line);
    if (place->op == OP_FIELD) lua_code_end(printer->code);
}

static void print_set(LuaPrinter *printer, const Step *step) {
    const Node *target = step->target;
    size_t argument = (size_t)target->value.i;
    if (target->op == OP_VAR)
        change_var(printer, "set", step);
    else if (target->op == OP_SLOT)
        set_slot(printer, step);
    else if (target->op == OP_FIELD || target->op == OP_ELEMENT)
        set_member(printer, step);
    else if (target->op == OP_ARGUMENT && lua_number_type(printer, argument))
        set_number(printer, step, argument, lua_number_type(printer, argument));
    else
        assign(printer, target, lua_stored(printer, step->value, lua_expression(printer, target)));
    if (target->type == TYPE_GAME) printer->readable.count = 0;
}

static void print_call(LuaPrinter *printer, const Step *step) {
    Arena *arena = printer->arena;
    const Node *callee = step->value;
    bool is_method = callee->op == OP_FIELD && callee->symbol->takes_owner;
    const char *owner = is_method ? lua_named(printer, callee->a) : NULL;
    const char *list = owner ? lua_read_from(printer, callee, owner) : lua_named(printer, callee);
    lua_refuse_if(printer, arena_printf(arena, "not gs_run.callable(%s)", list), step->line);
    if (owner) list = code_list(arena, list, owner);
    for (size_t i = 0; i < step->arguments.count; i++)
        list = code_list(arena, list, lua_expression(printer, step->arguments.items[i]));
    assign(
        printer, step->target,
        arena_printf(arena, "gs_run.call(%zu, %s)", printer->lowered->match.advice->index, list));
    printer->readable.count = 0;
}

static void print_service(LuaPrinter *printer, const Step *step) {
    Arena *arena = printer->arena;
    const char *list = "";
    if (services[step->service].takes_line)
        list = arena_printf(arena, "%zu, %u", printer->site, step->line);
    for (size_t i = 0; i < step->arguments.count; i++)
        list = code_list(arena, list, lua_expression(printer, step->arguments.items[i]));
    if (step->service == SERVICE_ROUND_RECORD && step->arguments.items[1]->type == TYPE_GAME) {
        lua_code_line(printer->code, "gs_run.record_any(%zu, %u, %s)", printer->site, step->line,
                      list);
        return;
    }
    if (step->service == SERVICE_ROUND_RECORD)
        list = arena_printf(arena, "%s, \"%c\"", list, " bifs"[step->arguments.items[1]->type]);
    const char *call = arena_printf(arena, "gs_run.%s(%s)", services[step->service].name, list);
    if (step->service == SERVICE_ROUND_END)
        lua_code_line(printer->code, "gs_ended = gs_run.first(gs_ended, %s)", call);
    else if (step->service != SERVICE_REFRESH)
        assign(printer, step->target, call);
    else if (printer->lowered->reads_params)
        lua_code_line(printer->code, "gs_params = gs_run.params()");
}

static void print_block(LuaPrinter *printer, Block block);

static void print_if(LuaPrinter *printer, const Step *step) {
    lua_code_open(printer->code, "if %s then", lua_expression(printer, step->value));
    print_block(printer, step->body);
    if (step->otherwise.count) lua_code_else(printer->code);
    print_block(printer, step->otherwise);
    lua_code_end(printer->code);
}

static void print_loop(LuaPrinter *printer, const Step *step) {
    const char *from = lua_expression(printer, step->value);
    lua_code_open(printer->code, "for gs_at = %s, %s do", from,
                  lua_expression(printer, step->limit));
    assign(printer, step->target, "gs_at");
    printer->readable.count = 0;
    print_block(printer, step->body);
    lua_code_end(printer->code);
}

/* The block keeps the label from other advice on the same function. */
static void print_scope(LuaPrinter *printer, const Step *step) {
    if (!step->slot) {
        print_block(printer, step->body);
        return;
    }
    lua_code_open(printer->code, "do");
    print_block(printer, step->body);
    lua_code_line(printer->code, "::gs_past_%zu::", step->slot);
    lua_code_end(printer->code);
    printer->readable.count = 0;
}

static void print_step(LuaPrinter *printer, const Step *step) {
    LuaCode *code = printer->code;
    switch (step->kind) {
    case STEP_SET: print_set(printer, step); break;
    case STEP_ADD: change_var(printer, "add", step); break;
    case STEP_IF: print_if(printer, step); break;
    case STEP_LOOP: print_loop(printer, step); break;
    case STEP_CALL: print_call(printer, step); break;
    case STEP_SERVICE: print_service(printer, step); break;
    case STEP_SCOPE: print_scope(printer, step); break;
    case STEP_EXIT: lua_code_line(code, "goto gs_past_%zu", step->slot); break;
    case STEP_LEAVE: lua_code_line(code, "goto gs_finish"); break;
    case STEP_FAULT:
        lua_code_line(code, "gs_run.fault(%zu, %u, %d)", printer->site, step->line, step->fault);
        break;
    case STEP_REPORT:
        lua_code_line(code, "gs_hit%zu = %s", step->slot + 1, lua_expression(printer, step->value));
        break;
    case STEP_PROCEED:
        lua_code_line(code, "gs_proceeded = true");
        take_results(code, printer->frame->results, "", printer->frame->proceed);
        printer->readable.count = 0;
        break;
    }
}

/* A step that declares temporaries gets a block of its own, so that they do not pile up. What a
 * block found readable may not be so outside it. */
static void print_block(LuaPrinter *printer, Block block) {
    LuaCode *code = printer->code;
    size_t known = printer->readable.count;
    bool changes = false;
    for (size_t i = 0; i < block.count; i++) {
        LuaCode own = {.arena = printer->arena};
        size_t temporaries = printer->temporaries;
        printer->code = &own;
        print_step(printer, block.items[i]);
        changes |= printer->readable.count < known || !printer->readable.count;
        bool declares = printer->temporaries > temporaries;
        if (declares) lua_code_open(code, "do");
        lua_code_append(code, &own);
        if (declares) lua_code_end(code);
    }
    printer->code = code;
    printer->readable.count = changes ? 0 : known;
}

static void convert_arguments(LuaPrinter *printer) {
    unsigned line = printer->lowered->match.advice->span.line;
    for (size_t i = 0; i < printer->frame->arguments.count; i++) {
        const char *name = printer->frame->arguments.items[i];
        Type type = lua_number_type(printer, i);
        if (type)
            lua_code_line(printer->code, "%s = %s", lua_number_copy(printer, i),
                          lua_from_game(printer, name, type, line));
    }
}

/* In Lua 5.4 each test of a type is a call into C. So the call that gets the parameters also tests
 * the numbers, and they are converted one by one only when it finds one that is not as declared. */
static void print_entry(LuaPrinter *printer) {
    Arena *arena = printer->arena;
    LuaCode *code = printer->code;
    const char *names = "", *copies = "", *values = "";
    long long integers = 0, count = 0;
    for (size_t i = 0; i < printer->frame->arguments.count; i++) {
        const char *name = printer->frame->arguments.items[i];
        Type type = lua_number_type(printer, i);
        if (!type) continue;
        integers |= (long long)(type == TYPE_INT) << count++ % 63;
        names = code_list(arena, names, name);
        copies = code_list(arena, copies, lua_number_copy(printer, i));
        values = code_list(arena, values,
                           type == TYPE_INT ? name : arena_printf(arena, "%s * 1.0", name));
    }
    if (!count) {
        if (printer->lowered->reads_params)
            lua_code_line(code, "local gs_params = gs_run.params()");
        return;
    }
    lua_code_line(code, "local gs_params, %s = gs_run.tests_numbers and gs_run.params(%lld, %s)",
                  copies, integers, names);
    lua_code_open(code, "if gs_params then");
    lua_code_line(code, "%s = %s", copies, values);
    lua_code_else(code);
    convert_arguments(printer);
    if (printer->lowered->reads_params) lua_code_line(code, "gs_params = gs_run.params()");
    lua_code_end(code);
}

/* The hit's values, each nil while it is absent. */
static const char *hit_values(const LuaPrinter *printer) {
    const char *list = "";
    for (size_t i = 0; i < printer->lowered->values.count; i++)
        list = code_list(printer->arena, list, arena_printf(printer->arena, "gs_hit%zu", i + 1));
    return list;
}

static void declare(LuaPrinter *printer) {
    const Lowered *lowered = printer->lowered;
    LuaCode *code = printer->code;
    if (lowered->values.count) lua_code_line(code, "local %s", hit_values(printer));
    if (lowered->ends_round) lua_code_line(code, "local gs_ended = 0");
    if (lowered->locals.count > LUA_MAX_LOCALS) lua_code_line(code, "local gs_more = {}");
    for (size_t i = 0; i < lowered->locals.count; i++) {
        const Local *local = lowered->locals.items[i];
        lua_code_line(code, "%s%s = %s", i < LUA_MAX_LOCALS ? "local " : "",
                      lua_local_name(printer->arena, local),
                      lua_constant(printer->arena, local->type, (Value){0}));
    }
    if (!printer->frame->proceed) return;
    HostKind likely = lowered->match.function->result->likely;
    lua_code_line(code, "local gs_result, gs_proceeded%s = %s",
                  printer->frame->results == LUA_RESULTS_ANY ? ", gs_count, gs_rest" : "",
                  likely == HOST_FLOAT  ? "0"
                  : likely == HOST_BOOL ? "false"
                                        : "nil");
}

/* Advice that stops at a value of the wrong type must not keep the function from running. */
static void print_body(LuaPrinter *printer) {
    LuaCode *code = printer->code;
    bool during = printer->frame->proceed;
    printer->leave = during ? "gs_wrong" : "gs_finish";
    printer->left = false;
    print_block(printer, printer->lowered->body);
    if (during && printer->left) {
        lua_code_line(code, "goto gs_finish");
        lua_code_line(code, "::gs_wrong::");
        lua_code_open(code, "if not gs_proceeded then");
        take_results(code, printer->frame->results, "", printer->frame->proceed);
        lua_code_end(code);
    }
    if (printer->left || printer->lowered->leaves) lua_code_line(code, "::gs_finish::");
    printer->leave = "gs_hit";
    printer->left = false;
    printer->readable.count = 0;
    print_block(printer, printer->lowered->finish);
    if (printer->left) lua_code_line(code, "::gs_hit::");
}

static void print_hit(LuaPrinter *printer) {
    const Lowered *lowered = printer->lowered;
    const char *list = hit_values(printer), *reported = "false";
    if (lowered->ends_round) list = code_list(printer->arena, list, "gs_ended");
    for (size_t i = 0; i < lowered->values.count; i++)
        if (lowered->values.items[i].is_report)
            reported = arena_printf(printer->arena, "gs_hit%zu ~= nil or %s", i + 1, reported);
    if (!lowered->match.advice->quiet)
        lua_code_line(printer->code, "gs_run.hit%zu(%s)", printer->site, list);
    else if (strcmp(reported, "false") != 0)
        lua_code_line(printer->code, "if %s then gs_run.hit%zu(%s) end", reported, printer->site,
                      list);
}

void lua_advice_print(LuaCode *code, const Lowered *lowered, size_t site, const LuaFrame *frame) {
    Arena *arena = code->arena;
    const Advice *advice = lowered->match.advice;
    LuaPrinter printer = {arena, code, lowered, frame, site, .leave = "gs_skip"};
    lua_code_line(code, "%s",
                  lua_comment(arena, arena_printf(arena, "%s, %s:%u", advice->aspect->name.text,
                                                  advice->span.source->name, advice->span.line)));
    if (lowered->calls_game)
        lua_code_open(code, "if gs_run and not gs_run.is_calling(%zu) then", advice->index);
    else
        lua_code_open(code, "if gs_run then");
    print_entry(&printer);
    bool skips = printer.left;
    declare(&printer);
    print_body(&printer);
    if (frame->reports) print_hit(&printer);
    if (frame->proceed) {
        lua_code_open(code, "do");
        lua_results_return(code, frame->results);
        lua_code_end(code);
    }
    if (skips) lua_code_line(code, "::gs_skip::");
    lua_code_end(code);
    if (frame->proceed) lua_code_line(code, "return %s", frame->proceed);
}

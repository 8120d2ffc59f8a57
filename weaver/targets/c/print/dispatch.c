#include "weaver/targets/c/print/dispatch.h"

#include <string.h>

#include "weaver/language/lower/dispatch.h"
#include "weaver/language/model/words.h"
#include "weaver/targets/c/clang/types.h"
#include "weaver/targets/c/print/prelude.h"

typedef struct {
    Arena *arena;
    CSplice *splice;
    const CAdvice *whole;
    const Dispatch *dispatch;
    CCode code;
    const char *prefix; /* Of every name that it defines. */
    const char *state;  /* The type of what one call's links and hooks share. */
    size_t first_site;
    const char **table;
    size_t table_size;
} DispatchPrinter;

/* One piece of advice on one script. */
typedef struct {
    size_t number;
    const Lowered *lowered;
    const Script *script;
    CFrame frame;
} ChainLink;

static const char *const hook_words[] = {
    [HOOK_NAME] = "name", [HOOK_SKIP] = "skip", [HOOK_READ] = "read", [HOOK_WRITE] = "write"};
static const char *const type_words[] = {
    [TYPE_BOOL] = "bool", [TYPE_INT] = "int", [TYPE_FLOAT] = "float", [TYPE_STRING] = "text"};

static const char *name_of(const DispatchPrinter *printer, const char *role, size_t number) {
    return arena_printf(printer->arena, "%s_%s_%zu", printer->prefix, role, number);
}

static const char *hook_name(const DispatchPrinter *printer, HookKind kind, Type type) {
    if (kind < HOOK_READ)
        return arena_printf(printer->arena, "%s_%s", printer->prefix, hook_words[kind]);
    return arena_printf(printer->arena, "%s_%s_%s", printer->prefix, hook_words[kind],
                        type_words[type]);
}

/* Each function has the linkage of the whole. */
static const char *head_of(const DispatchPrinter *printer, const char *name,
                           const char *attributes) {
    const char *head = printer->whole->head;
    return arena_printf(printer->arena, "%.*s%svoid %s", (int)(strstr(head, "void ") - head), head,
                        attributes, name);
}

static void open_function(DispatchPrinter *printer, const char *name, const char *type,
                          const char *parameter) {
    c_code_line(&printer->code, "%s(%s *%s) {", head_of(printer, name, "GS_UNUSED "), type,
                parameter);
}

static void declare_value(DispatchPrinter *printer, Type type, const char *name) {
    c_code_line(&printer->code, "%s %s%s;",
                (const char *[]){"", "int", "gs_int", "double", "char"}[type], name,
                type == TYPE_STRING ? "[GS_TEXT_SIZE]" : "");
}

/* In a C++ method, each frame carries `this`. */
static bool has_object(const DispatchPrinter *printer) {
    return printer->whole->lowered->match.function->self;
}

static void declare_state(DispatchPrinter *printer) {
    CCode *code = &printer->code;
    c_code_line(code, "%s {", printer->state);
    c_code_line(code, "%s *gs_outer;", printer->whole->frame->type);
    if (has_object(printer)) c_code_line(code, "gs_self_type gs_this;");
    c_code_line(code, "char gs_script[GS_TEXT_SIZE];");
    c_code_line(code, "unsigned gs_slot;");
    c_code_line(code, "int gs_ran, gs_found;");
    c_code_line(code, "gs_int gs_position;");
    c_code_line(code, "const char *gs_argument;");
    for (Type type = TYPE_BOOL; type <= TYPE_STRING; type++)
        declare_value(printer, type, arena_printf(printer->arena, "gs_%s_value", type_words[type]));
    c_code_line(code, "gs_guard gs_busy;");
    c_code_line(code, "};");
}

static const char *print_advice(DispatchPrinter *printer, CAdvice advice) {
    advice.unit = printer->whole->unit;
    const char *text = c_advice_print(printer->arena, &advice);
    printer->splice->needs |= advice.needs;
    c_code_add(&printer->code, text);
    return text;
}

static void print_hook(DispatchPrinter *printer, HookKind kind, Type type) {
    const Lowered *lowered = printer->dispatch->hooks[kind][type];
    if (!lowered) return;
    Arena *arena = printer->arena;
    const char *own[HOOK_PARAMETERS] = {
        kind == HOOK_NAME ? "gs_script" : arena_printf(arena, "gs_%s_value", type_words[type]),
        "gs_found", "gs_position", "gs_argument"};
    size_t count = lowered->match.function->parameters.count;
    CFrame frame = {.type = printer->state,
                    .arguments = arena_alloc(arena, count, sizeof(CArgument))};
    CArgument *outer = printer->whole->frame->arguments, *inner = frame.arguments + HOOK_PARAMETERS;
    for (size_t i = 0; i < HOOK_PARAMETERS; i++) frame.arguments[i].member = own[i];
    for (size_t i = 0; i < count - HOOK_PARAMETERS; i++)
        inner[i] = (CArgument){arena_printf(arena, "gs_outer->%s", outer[i].member),
                               .by_address = outer[i].by_address};
    print_advice(printer, (CAdvice){.lowered = lowered,
                                    .frame = &frame,
                                    .head = head_of(printer, hook_name(printer, kind, type), ""),
                                    .site = printer->first_site,
                                    .guard = "gs_call->gs_busy"});
    for (size_t i = 0; i < count - HOOK_PARAMETERS; i++) outer[i].used |= inner[i].used;
}

/* A pattern as gs_script_fits takes it. */
static const char *with_dots(Arena *arena, const char *pattern) {
    char *dotted = arena_strdup(arena, pattern), *end = dotted;
    for (; *pattern; pattern += *pattern == ':' ? 2 : 1)
        *end++ = (char)(*pattern == ':' ? '.' : *pattern);
    *end = '\0';
    return dotted;
}

/* Puts the pattern's last part in the table, and gives what gs_script_find will. A pattern with a
 * wildcard gives 0, and is tried on every name. */
static size_t slot_of(DispatchPrinter *printer, const char *pattern) {
    if (strchr(pattern, '*')) return 0;
    const char *name = words_last_part(pattern);
    for (uint64_t hash = hash_bytes(HASH_START, name, strlen(name));; hash++) {
        size_t slot = hash % printer->table_size;
        if (!printer->table[slot]) printer->table[slot] = name;
        if (strcmp(printer->table[slot], name) == 0) return slot + 1;
    }
}

static const char *is_named(DispatchPrinter *printer, const char *pattern) {
    Arena *arena = printer->arena;
    size_t slot = slot_of(printer, pattern);
    const char *in_slot = arena_printf(arena, "gs_state->gs_slot == %zu", slot);
    const char *fits = arena_printf(arena, "gs_script_fits(%s, gs_state->gs_script)",
                                    c_quote(arena, with_dots(arena, pattern)));
    return !slot                  ? fits
           : strchr(pattern, ':') ? arena_printf(arena, "%s && %s", in_slot, fits)
                                  : in_slot;
}

/* Advice runs once, however many of its names fit. */
static const char *is_for_link(DispatchPrinter *printer, const ChainLink *link) {
    const char *test = is_named(printer, link->lowered->match.function->name);
    for (size_t i = 0; i < link->number; i++) {
        const Match *earlier = &printer->dispatch->advice.items[i]->match;
        if (earlier->advice->index == link->lowered->match.advice->index)
            test = arena_printf(printer->arena, "%s && !(%s)", test,
                                is_named(printer, earlier->function->name));
    }
    return test;
}

static void declare_frame(DispatchPrinter *printer, ChainLink *link) {
    Arena *arena = printer->arena;
    size_t count = link->script->arguments.count;
    link->frame =
        (CFrame){.type = arena_printf(arena, "struct %s", name_of(printer, "call", link->number)),
                 .arguments = arena_alloc(arena, count + 1, sizeof(CArgument)),
                 .has_result = link->lowered->match.function->result->kind != HOST_VOID};
    link->frame.arguments[count].member = "gs_script";
    c_code_line(&printer->code, "%s {", link->frame.type);
    c_code_line(&printer->code, "%s *gs_state;", printer->state);
    c_code_line(&printer->code, "const char *gs_script;");
    if (has_object(printer)) c_code_line(&printer->code, "gs_self_type gs_this;");
    for (size_t i = 0; i < count; i++) {
        Type type = link->script->arguments.items[i].type;
        link->frame.arguments[i].member = arena_printf(arena, "gs_now_%zu", i);
        declare_value(printer, type, link->frame.arguments[i].member);
        if (link->lowered->assigns[i])
            declare_value(printer, type, arena_printf(arena, "gs_was_%zu", i));
    }
    if (link->frame.has_result)
        c_code_line(&printer->code, "%s;",
                    c_type_declare(arena, link->script->dispatcher->result, "gs_result"));
    c_code_line(&printer->code, "};");
}

static void call_hook(DispatchPrinter *printer, const ChainLink *link, HookKind kind,
                      size_t index) {
    ScriptArgument argument = link->script->arguments.items[index];
    c_code_line(&printer->code, "gs_state->gs_position = %zu;", argument.position);
    c_code_line(&printer->code, "gs_state->gs_argument = %s;",
                c_quote(printer->arena, link->lowered->match.arguments[index].name));
    c_code_line(&printer->code, "%s(gs_state);", hook_name(printer, kind, argument.type));
}

/* An argument that is missing, or of another type, counts a fault and skips the advice. */
static void read_arguments(DispatchPrinter *printer, const ChainLink *link, const char *next) {
    CCode *code = &printer->code;
    for (size_t i = 0; i < link->script->arguments.count; i++) {
        const char *type = type_words[link->script->arguments.items[i].type];
        c_code_line(code, "GS_ZERO(gs_state->gs_%s_value);", type);
        c_code_line(code, "gs_state->gs_found = 1;");
        call_hook(printer, link, HOOK_READ, i);
        c_code_line(code, "if (!gs_state->gs_found) {");
        c_code_line(code, "gs_run gs_now;");
        c_code_line(
            code, "if (gs_run_start(&gs_now, &%s, %zu)) gs_run_fault(&gs_now, %u, GS_FAULT_TYPE);",
            printer->whole->unit, printer->first_site + link->number,
            link->lowered->match.advice->span.line);
        c_code_line(code, "%s(gs_state);", next);
        c_code_line(code, "return;");
        c_code_line(code, "}");
        c_code_line(code, "GS_COPY(gs_call->gs_now_%zu, gs_state->gs_%s_value);", i, type);
        if (link->lowered->assigns[i])
            c_code_line(code, "GS_COPY(gs_call->gs_was_%zu, gs_call->gs_now_%zu);", i, i);
    }
}

/* An argument that kept its value is left alone, and so keeps its type in the script. */
static void write_arguments(DispatchPrinter *printer, const ChainLink *link) {
    CCode *code = &printer->code;
    for (size_t i = 0; i < link->script->arguments.count; i++) {
        if (!link->lowered->assigns[i]) continue;
        c_code_line(code, "if (GS_DIFFER(gs_call->gs_now_%zu, gs_call->gs_was_%zu)) {", i, i);
        c_code_line(code, "GS_COPY(gs_state->gs_%s_value, gs_call->gs_now_%zu);",
                    type_words[link->script->arguments.items[i].type], i);
        call_hook(printer, link, HOOK_WRITE, i);
        c_code_line(code, "}");
    }
}

/* The rest of the chain. The script uses its arguments up, so it runs only once. */
static void print_onward(DispatchPrinter *printer, const ChainLink *link, const char *next) {
    CCode *code = &printer->code;
    open_function(printer, name_of(printer, "onward", link->number), link->frame.type, "gs_call");
    c_code_line(code, "%s *gs_state = gs_call->gs_state;", printer->state);
    c_code_line(code, "if (!gs_state->gs_ran) {");
    write_arguments(printer, link);
    c_code_line(code, "%s(gs_state);", next);
    c_code_line(code, "}");
    if (link->frame.has_result)
        c_code_line(code, "GS_COPY(gs_call->gs_result, gs_state->gs_outer->gs_result);");
    c_code_line(code, "}");
}

static void print_link(DispatchPrinter *printer, size_t number) {
    CCode *code = &printer->code;
    const Lowered *lowered = printer->dispatch->advice.items[number];
    ChainLink link = {number, lowered, .script = lowered->match.script};
    Phase phase = lowered->match.advice->phase;
    const char *next = name_of(printer, "link", number + 1),
               *onward = name_of(printer, "onward", number);
    const char *advice = name_of(printer, phase_name(phase), number);
    declare_frame(printer, &link);
    print_onward(printer, &link, next);
    const char *text = print_advice(
        printer, (CAdvice){.lowered = lowered,
                           .frame = &link.frame,
                           .head = head_of(printer, advice, lowered->calls_game ? "GS_APART " : ""),
                           .site = printer->first_site + number,
                           .guard = c_prelude_guard(printer->splice, lowered->match.advice),
                           .proceed = phase == PHASE_DURING ? onward : NULL});
    printer->splice->sites.items[printer->first_site + number].code =
        c_without_directives(printer->arena, text);

    open_function(printer, name_of(printer, "link", number), printer->state, "gs_state");
    c_code_line(code, "%s gs_own, *gs_call = &gs_own;", link.frame.type);
    c_code_line(code, "if (!(%s)) {", is_for_link(printer, &link));
    c_code_line(code, "%s(gs_state);", next);
    c_code_line(code, "return;");
    c_code_line(code, "}");
    c_code_line(code, "GS_ZERO(gs_own);");
    c_code_line(code, "gs_call->gs_state = gs_state;");
    if (has_object(printer)) c_code_line(code, "gs_call->gs_this = gs_state->gs_this;");
    c_code_line(code, "gs_call->gs_script = gs_state->gs_script;");
    read_arguments(printer, &link, next);
    if (phase == PHASE_AFTER) c_code_line(code, "%s(gs_call);", onward);
    c_code_line(code, "%s(gs_call);", advice);
    if (phase == PHASE_BEFORE)
        c_code_line(code, "%s(gs_call);", onward);
    else if (link.frame.has_result)
        c_code_line(code, "GS_COPY(gs_state->gs_outer->gs_result, gs_call->gs_result);");
    c_code_line(code, "}");
}

static void print_last_link(DispatchPrinter *printer) {
    open_function(printer, name_of(printer, "link", printer->dispatch->advice.count),
                  printer->state, "gs_state");
    c_code_line(&printer->code, "gs_state->gs_ran = 1;");
    c_code_line(&printer->code, "%s(gs_state->gs_outer);", printer->whole->proceed);
    c_code_line(&printer->code, "}");
}

static void print_whole(DispatchPrinter *printer) {
    CCode *code = &printer->code;
    const Dispatch *dispatch = printer->dispatch;
    c_code_line(code, "%s(%s *gs_call) {", printer->whole->head, printer->whole->frame->type);
    c_code_line(code, "static const char *const gs_table[] = {");
    for (size_t i = 0; i < printer->table_size; i++)
        c_code_line(code, "%s,",
                    printer->table[i] ? c_quote(printer->arena, printer->table[i]) : "0");
    c_code_line(code, "};");
    c_code_line(code, "%s gs_state;", printer->state);
    c_code_line(code, "gs_state.gs_outer = gs_call;");
    if (has_object(printer)) c_code_line(code, "gs_state.gs_this = gs_call->gs_this;");
    c_code_line(code, "gs_state.gs_script[0] = 0;");
    c_code_line(code, "gs_state.gs_argument = \"\";");
    c_code_line(
        code,
        "gs_state.gs_position = gs_state.gs_ran = gs_state.gs_found = gs_state.gs_bool_value = 0;");
    c_code_line(code, "GS_GUARD_LOWER(gs_state.gs_busy);");
    c_code_line(code, "%s(&gs_state);", hook_name(printer, HOOK_NAME, TYPE_STRING));
    c_code_line(
        code,
        "gs_state.gs_slot = gs_script_find(gs_table, %zu, gs_script_tidy(gs_state.gs_script));",
        printer->table_size - 1);
    bool has_wildcard = false;
    for (size_t i = 0; i < dispatch->advice.count; i++)
        has_wildcard |= !slot_of(printer, dispatch->advice.items[i]->match.function->name);
    c_code_line(code, "if (gs_state.%s) %s(&gs_state);", has_wildcard ? "gs_script[0]" : "gs_slot",
                name_of(printer, "link", 0));
    c_code_line(code, "else %s(&gs_state);", name_of(printer, "link", dispatch->advice.count));
    /* A reference has no zero, and nor have some classes: there the script must run after all. */
    if (printer->whole->frame->keeps_result)
        c_code_line(code, "if (!gs_call->gs_result->gs_make()) %s(&gs_state);",
                    name_of(printer, "link", dispatch->advice.count));
    if (dispatch->hooks[HOOK_SKIP][TYPE_BOOL])
        c_code_line(code, "if (!gs_state.gs_ran) %s(&gs_state);",
                    hook_name(printer, HOOK_SKIP, TYPE_BOOL));
    c_code_line(code, "}");
}

const char *c_dispatch_print(CSplice *splice, const CAdvice *whole) {
    Arena *arena = splice->unit->arena;
    const Dispatch *dispatch = whole->lowered->dispatch;
    DispatchPrinter printer = {
        arena,
        splice,
        whole,
        dispatch,
        {.arena = arena},
        .prefix = arena_printf(arena, "gs_scripts_%s_%zu", splice->tag, splice->sites.count),
        .first_site = splice->sites.count,
        .table_size = 2};
    printer.state = arena_printf(arena, "struct %s", printer.prefix);
    while (printer.table_size < 2 * dispatch->advice.count) printer.table_size *= 2;
    printer.table = arena_alloc(arena, printer.table_size, sizeof *printer.table);
    for (size_t i = 0; i < dispatch->advice.count; i++)
        LIST_PUSH(arena, &splice->sites, (ManifestSite){.lowered = dispatch->advice.items[i]});
    splice->needs |= C_NEEDS_TEXT | C_NEEDS_GUARD | C_NEEDS_DISPATCH;

    declare_state(&printer);
    for (HookKind kind = HOOK_NAME; kind < HOOK_KINDS; kind++)
        for (Type type = TYPE_BOOL; type <= TYPE_STRING; type++) print_hook(&printer, kind, type);
    print_last_link(&printer);
    for (size_t i = dispatch->advice.count; i-- > 0;) print_link(&printer, i);
    print_whole(&printer);
    return c_code_finish(&printer.code);
}

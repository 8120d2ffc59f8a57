#include "weaver/targets/c/join/join.h"

#include <string.h>

#include "weaver/targets/c/clang/types.h"
#include "weaver/targets/c/host/host.h"
#include "weaver/targets/c/print/dispatch.h"
#include "weaver/targets/c/print/hot.h"
#include "weaver/targets/c/print/prelude.h"

typedef struct {
    Arena *arena;
    CSplice *splice;
    const CDefinition *definition;
    const HostFunction *function;
    Lowerings advice;
    CFrame frame;
    const char *proceed; /* The function that runs the old body. */
    const char *inside;  /* The outermost DURING advice, or else `proceed`. */
    bool wraps;
    CHot hot; /* Zeroed without --hot. */
} CJoin;

static const char *advice_name(const CJoin *join, const Lowered *lowered) {
    return arena_printf(join->arena, "gs_%s_%zu_%s", phase_name(advice_phase(lowered)),
                        lowered->match.advice->index, join->function->name);
}

/* An inline function that is not static may name nothing that is, and an unused static inline one
 * must take its helpers away with it. */
const char *c_join_linkage(const CDefinition *definition) {
    return !definition->is_inline  ? "static "
           : definition->is_static ? "static __inline__ "
                                   : "GS_SHARED ";
}

static const char *helper_head(const CJoin *join, const char *name, const char *attributes) {
    return arena_printf(join->arena, "%sGS_UNTRACED %svoid %s", c_join_linkage(join->definition),
                        attributes, name);
}

/* The guard tells runs of advice apart by their stack frames. */
static const char *advice_head(const CJoin *join, const Lowered *lowered) {
    return helper_head(join, advice_name(join, lowered), lowered->calls_game ? "GS_APART " : "");
}

static const char *proceed_head(const CJoin *join) {
    return helper_head(join, join->proceed,
                       arena_printf(join->arena, "GS_UNUSED %s", join->definition->attributes));
}

/* The first DURING advice from `first` on, or else the old body. */
static const char *next_inside(const CJoin *join, size_t first) {
    const Lowered *next = advice_next_during(join->advice, first);
    return next ? advice_name(join, next) : join->proceed;
}

const char *c_join_print_advice(CSplice *splice, const Lowered *lowered, CFrame *frame,
                                const char *head, const char *inside) {
    Arena *arena = splice->unit->arena;
    CAdvice advice = {.lowered = lowered,
                      .frame = frame,
                      .head = head,
                      .unit = c_prelude_unit(splice),
                      .site = splice->sites.count,
                      .guard = c_prelude_guard(splice, lowered->match.advice),
                      .proceed = advice_phase(lowered) == PHASE_DURING ? inside : NULL};
    if (lowered->dispatch) return c_dispatch_print(splice, &advice);
    const char *text = c_advice_print(arena, &advice);
    splice->needs |= advice.needs;
    LIST_PUSH(arena, &splice->sites,
              (ManifestSite){lowered, .code = c_without_directives(arena, text)});
    return text;
}

static const char *print_advice(CJoin *join) {
    CCode code = {.arena = join->arena};
    for (size_t i = 0; i < join->advice.count; i++) {
        const Lowered *lowered = join->advice.items[i];
        const char *inside = next_inside(join, i + 1);
        const char *text =
            c_join_print_advice(join->splice, lowered, &join->frame, advice_head(join, lowered),
                                join->hot.splice ? c_hot_inside(&join->hot, inside) : inside);
        LIST_PUSH(join->arena, &join->hot.names, advice_name(join, lowered));
        c_code_add(&code, lowered->match.advice->body ? "\nGS_QUIETER\n" : "\nGS_QUIET\n");
        c_code_add(&code, text);
        c_code_add(&code, "GS_LOUD\n");
    }
    if (join->hot.splice)
        c_code_add(&code,
                   arena_printf(join->arena, "GS_QUIETER\n%sGS_LOUD\n", c_hot_print(&join->hot)));
    return c_code_finish(&code);
}

/* Whether a parameter can take back what BEFORE advice made of its copy. */
static bool takes_change(const CJoin *join, size_t index) {
    const CDefinition *definition = join->definition;
    const CArgument *argument = &join->frame.arguments[index];
    HostKind kind = join->function->parameters.items[index].type->kind;
    if (kind == HOST_RECORD || kind == HOST_OPAQUE) return !argument->used;
    if (!argument->assigned) return true;
    CXType type = clang_getCanonicalType(clang_getCursorType(definition->parameters.items[index]));
    /* libclang hides the const of `int a[const 3]`, and gcc warns of any change before a setjmp. */
    return !clang_isConstQualifiedType(type) &&
           clang_getArrayElementType(type).kind == CXType_Invalid &&
           !memmem(definition->file->text + definition->open, definition->close - definition->open,
                   "setjmp", strlen("setjmp"));
}

static bool needs_wrapper(const CJoin *join) {
    if (join->hot.splice) return true;
    for (size_t i = 0; i < join->advice.count; i++)
        if (advice_phase(join->advice.items[i]) != PHASE_BEFORE) return true;
    for (size_t i = 0; i < join->function->parameters.count; i++)
        if (!takes_change(join, i)) return true;
    return false;
}

static bool in_frame(const CJoin *join, size_t index) {
    return join->wraps || join->frame.arguments[index].used;
}

static void declare(const CJoin *join) {
    const HostFunction *function = join->function;
    CCode code = {.arena = join->arena};
    c_code_line(&code, "__extension__ %s {", join->frame.type);
    for (size_t i = 0; i < function->parameters.count; i++)
        if (in_frame(join, i))
            c_code_line(&code, "%s;",
                        c_type_declare(join->arena, function->parameters.items[i].type,
                                       join->frame.arguments[i].member));
    if (join->wraps && function->variadic) c_code_line(&code, "__builtin_va_list *gs_rest;");
    if (join->wraps && join->frame.has_result)
        c_code_line(&code, "%s;", c_type_declare(join->arena, function->result, "gs_result"));
    c_code_line(&code, "%s", join->hot.splice ? C_HOT_MEMBER : "char gs_never_empty;");
    c_code_line(&code, "};");

    /* gcc warns of a function that is both inline and never inlined. */
    bool quiet = join->definition->is_inline;
    if (quiet) c_code_line(&code, "GS_QUIET");
    for (size_t i = 0; i < join->advice.count; i++)
        c_code_line(&code, "%s(%s *);", advice_head(join, join->advice.items[i]), join->frame.type);
    if (join->wraps) c_code_line(&code, "%s(%s *);", proceed_head(join), join->frame.type);
    if (join->hot.splice) c_hot_declare(&join->hot, &code);
    if (quiet) c_code_line(&code, "GS_LOUD");
    c_splice_lines(join->splice, join->definition->start, c_code_finish(&code));
}

static void fill_frame(const CJoin *join, CCode *code) {
    const char *values = "";
    for (size_t i = 0; i < join->function->parameters.count; i++) {
        if (!in_frame(join, i)) continue;
        const char *member = join->frame.arguments[i].member;
        const HostParameter *parameter = &join->function->parameters.items[i];
        const char *type = c_type_name(join->arena, parameter->type);
        bool erased = parameter->type->kind == HOST_OPAQUE && type && strcmp(type, "void *") == 0;
        values = arena_printf(join->arena, "%s%s.%s = %s%s", values, values[0] ? ", " : "", member,
                              erased ? "(void *)" : "", member);
        if (!parameter->name[0])
            c_splice_words(join->splice,
                           c_definition_name_place(join->splice->unit, join->definition, i).offset,
                           arena_printf(join->arena, " %s", member));
    }
    c_code_line(code, "__extension__ %s gs_call = {%s};", join->frame.type,
                values[0]          ? values
                : join->hot.splice ? ".gs_chain = 0"
                                   : ".gs_never_empty = 0");
}

static void call_phase(const CJoin *join, CCode *code, Phase phase) {
    if (join->hot.splice)
        c_code_line(code, "%s {", c_hot_unless(&join->hot, "", phase, "&gs_call"));
    if (phase == PHASE_DURING) c_code_line(code, "%s(&gs_call);", join->inside);
    Lowerings own = advice_in_phase(join->arena, join->advice, phase);
    for (size_t i = 0; phase != PHASE_DURING && i < own.count; i++)
        c_code_line(code, "%s(&gs_call);", advice_name(join, own.items[i]));
    if (join->hot.splice) c_code_line(code, "}");
}

/* The old body gets braces of its own, so that it may still start with declarations. */
static void call_from_top(const CJoin *join) {
    CCode code = {.arena = join->arena, .depth = 1};
    fill_frame(join, &code);
    call_phase(join, &code, PHASE_BEFORE);
    for (size_t i = 0; i < join->function->parameters.count; i++) {
        const CArgument *argument = &join->frame.arguments[i];
        if (argument->assigned)
            c_code_line(&code, "%s = gs_call.%s;", argument->member, argument->member);
    }
    c_code_line(&code, "{");
    c_splice_lines(join->splice, join->definition->open + 1, c_code_finish(&code));
    c_splice_words(join->splice, join->definition->close, "}");
}

static void print_wrapper(const CJoin *join, CCode *code) {
    const HostFunction *function = join->function;
    size_t count = function->parameters.count;
    fill_frame(join, code);
    if (function->variadic) {
        c_code_line(code, "__builtin_va_list gs_rest;");
        c_code_line(code, "GS_QUIET __builtin_va_start(gs_rest, %s); GS_LOUD",
                    count ? join->frame.arguments[count - 1].member : "0");
        c_code_line(code, "gs_call.gs_rest = &gs_rest;");
    }
    for (Phase phase = PHASE_BEFORE; phase <= PHASE_AFTER; phase++) call_phase(join, code, phase);
    if (function->variadic) c_code_line(code, "__builtin_va_end(gs_rest);");
    if (join->definition->never_returns)
        c_code_line(code, "__builtin_unreachable();");
    else if (join->frame.has_result)
        c_code_line(code, "return gs_call.gs_result;");
    c_code_line(code, "}");
}

static void print_body_head(const CJoin *join, CCode *code) {
    const HostFunction *function = join->function;
    const CDefinition *definition = join->definition;
    const char *list = "";
    for (size_t i = 0; i < function->parameters.count; i++)
        list = code_list(join->arena, list,
                         c_declaration_text(join->arena, definition->parameters.items[i]));
    if (function->variadic)
        list = code_list(join->arena, list, "GS_UNUSED __builtin_va_list *gs_rest");
    const char *declarator =
        arena_printf(join->arena, "gs_body_%s(%s)", function->name, list[0] ? list : "void");
    c_code_line(code, "__extension__ static GS_UNTRACED %s%s%s%s {",
                definition->is_inline ? "__inline__ " : "",
                definition->never_returns ? "__attribute__((__noreturn__)) " : "",
                definition->attributes, c_type_declare(join->arena, function->result, declarator));
}

void c_join_disguise(const CUnit *unit, const HostFunction *function, const char *name,
                     const char *pretty, CCode *before, CCode *after) {
    const char *const macros[][3] = {
        {"__func__", "", c_quote(unit->arena, name)},
        {"__FUNCTION__", "", c_quote(unit->arena, name)},
        {"__builtin_FUNCTION", "()",
         arena_printf(unit->arena, "(&*%s)", c_quote(unit->arena, name))},
        {"__PRETTY_FUNCTION__", "", pretty},
        {"__builtin_va_start", "(gs_list, gs_last)",
         function->variadic ? "((void)(gs_last), __builtin_va_copy(gs_list, *gs_rest))" : NULL},
    };
    for (size_t i = 0; i < COUNT_OF(macros); i++) {
        if (!macros[i][2] || c_unit_macro(unit, macros[i][0])) continue;
        c_code_line(before, "#define %s%s %s", macros[i][0], macros[i][1], macros[i][2]);
        c_code_line(after, "#undef %s", macros[i][0]);
    }
}

static void disguise(const CJoin *join, CCode *before, CCode *after) {
    const HostFunction *function = join->function;
    Arena *arena = join->arena;
    const char *signature = function->signature;
    const char *list = strchr(signature + strlen(function->result->spelling), '(');
    const char *whole =
        arena_printf(arena, "%.*s%s%s", (int)(list - signature), signature, function->name, list);
    const char *pretty = arena_printf(arena, "GS_PRETTY(%s, %s)", c_quote(arena, function->name),
                                      c_quote(arena, whole));
    c_join_disguise(join->splice->unit, function, function->name, pretty, before, after);
}

static void print_proceed(const CJoin *join, CCode *code) {
    const HostFunction *function = join->function;
    const char *list = "";
    for (size_t i = 0; i < function->parameters.count; i++)
        list = arena_printf(join->arena, "%s%sgs_call->%s", list, i ? ", " : "",
                            join->frame.arguments[i].member);
    if (function->variadic) list = code_list(join->arena, list, "gs_call->gs_rest");
    c_code_line(code, "%s(%s *gs_call) {", proceed_head(join), join->frame.type);
    const char *call = arena_printf(join->arena, "gs_body_%s(%s)", function->name, list);
    if (function->result->kind == HOST_RECORD) {
        c_code_line(code, "__typeof__(gs_call->gs_result) gs_result = %s;", call);
        c_code_line(code, "GS_COPY(gs_call->gs_result, gs_result);");
    } else {
        c_code_line(code, "%s%s;", join->frame.has_result ? "gs_call->gs_result = " : "", call);
    }
    c_code_line(code, "}");
}

static void wrap(const CJoin *join) {
    const CDefinition *definition = join->definition;
    CCode before = {.arena = join->arena, .depth = 1}, after = {.arena = join->arena};
    print_wrapper(join, &before);
    c_code_line(&before, "GS_QUIET");
    c_code_line(&after, "GS_QUIET");
    disguise(join, &before, &after);
    c_code_line(&before, "GS_LOUD");
    if (join->function->variadic) c_code_line(&before, "GS_QUIET_FORMATS");
    c_code_add(&before, c_splice_origin(join->splice, definition->open));
    print_body_head(join, &before);
    c_splice_lines(join->splice, definition->open + 1, c_code_finish(&before));

    /* Only under the name of main does a function return 0 by reaching its end. */
    if (strcmp(join->function->name, "main") == 0 && join->function->result->kind == HOST_INT)
        c_splice_words(join->splice, definition->close, " return 0; ");
    print_proceed(join, &after);
    c_code_line(&after, "GS_LOUD%s", join->function->variadic ? " GS_LOUD" : "");
    c_splice_lines(join->splice, definition->close + 1, c_code_finish(&after));
}

/* The end of the file is compiled even when the function's own #if branch is not. */
void c_join_place_after(CSplice *splice, const CDefinition *definition, const char *name,
                        const char *advice) {
    Arena *arena = splice->unit->arena;
    if (!splice->host->looks_ahead) {
        c_splice_lines(splice, definition->close + 1, advice);
        return;
    }
    c_splice_lines(splice, definition->close + 1,
                   arena_printf(arena, "#define GS_WOVEN_%s\n", name));
    c_splice_lines(splice, definition->file->length,
                   arena_printf(arena, "#ifdef GS_WOVEN_%s%s#endif\n", name, advice));
}

void c_join(CSplice *splice, const CDefinition *definition, Lowerings advice) {
    Arena *arena = splice->unit->arena;
    const HostFunction *function = &definition->host;
    CJoin join = {.arena = arena,
                  .splice = splice,
                  .definition = definition,
                  .function = function,
                  .advice = advice,
                  .proceed = arena_printf(arena, "gs_proceed_%s", function->name)};
    join.inside = next_inside(&join, 0);
    join.frame =
        (CFrame){.type = arena_printf(arena, "struct gs_call_%s", function->name),
                 .arguments = arena_alloc(arena, function->parameters.count, sizeof(CArgument)),
                 .has_result = function->result->kind != HOST_VOID};
    for (size_t i = 0; i < function->parameters.count; i++)
        join.frame.arguments[i].member = c_parameter_name(arena, function, i);
    if (c_hot_applies(splice->unit, advice) && !definition->pin)
        join.hot = (CHot){splice,
                          &join.frame,
                          advice,
                          .proceed = join.proceed,
                          .linkage = c_join_linkage(definition),
                          .suffix = arena_printf(arena, "_%s", function->name),
                          .phases = definition->never_returns ? 1U << PHASE_BEFORE : EVERY_PHASE};

    const char *printed = print_advice(&join);
    join.wraps = needs_wrapper(&join);
    declare(&join);
    if (join.wraps)
        wrap(&join);
    else
        call_from_top(&join);
    c_join_place_after(splice, definition, function->name, printed);
}

const char *c_join_obstacle(const CUnit *unit, const CDefinition *definition, const Match *match) {
    if (definition->obstacle) return definition->obstacle;
    if (definition->never_returns && match->advice->phase == PHASE_DURING)
        return "it must never return, and DURING advice may; use BEFORE";
    if (definition->pin && match->advice->phase != PHASE_BEFORE)
        return arena_printf(unit->arena, "its body cannot be wrapped, since it uses %s; use BEFORE",
                            definition->pin);
    if (unit->cpp_year) return NULL;
    if (definition->defines_type || !c_type_name(unit->arena, definition->host.result))
        return "its head defines the type of its result";
    for (size_t i = 0; i < definition->host.parameters.count; i++) {
        if (!c_type_name(unit->arena, definition->host.parameters.items[i].type))
            return arena_printf(unit->arena, "its parameter %zu is of a type that has no name",
                                i + 1);
        const char *obstacle = c_definition_name_obstacle(unit, definition, i);
        if (obstacle) return obstacle;
    }
    return NULL;
}

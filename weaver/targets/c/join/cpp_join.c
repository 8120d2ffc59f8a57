#include "weaver/targets/c/join/cpp_join.h"

#include <string.h>

#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/host/cpp_function.h"
#include "weaver/targets/c/join/cpp_frame.h"

static const char around_call[] = "gs_frame::gs_around(&gs_this_call)";

/* What goes in front of the old body, and behind it. */
typedef struct {
    CCode before, after;
} Sides;

static const char *run_time_only(const CppFrame *frame) {
    return frame->plan.is_constexpr ? "if (!__builtin_is_constant_evaluated()) " : "";
}

/* A constructor returns no value, not even a void one. */
static void print_return(const CppFrame *frame, CCode *code, const char *when, const char *call) {
    bool is_void = frame->function->result->kind == HOST_VOID;
    c_code_line(code, is_void ? "%s{ %s; return; }" : "%sreturn %s;", when, call);
}

static void call_phase(const CppFrame *frame, CCode *code, Phase phase) {
    if (frame->plan.is_constexpr) c_code_line(code, "%s{", run_time_only(frame));
    cpp_frame_call(frame, code, phase, "&gs_this_call");
    if (frame->plan.is_constexpr) c_code_line(code, "}");
}

/* A const parameter cannot take its new value, so it is hidden behind one that has it. */
static void take_changes(const CppFrame *frame, CCode *code) {
    for (size_t i = 0; i < frame->function->parameters.count; i++) {
        const CArgument *argument = &frame->frame.arguments[i];
        const HostParameter *parameter = &frame->function->parameters.items[i];
        if (!argument->assigned || argument->by_address || !parameter->name[0]) continue;
        if (cpp_parameter_is_const(frame->definition, i))
            c_code_line(code, "GS_UNUSED %s const %s = gs_this_call.%s;",
                        c_type_name(frame->arena, parameter->type), parameter->name,
                        argument->member);
        else
            c_code_line(code, "%s = gs_this_call.%s;", parameter->name, argument->member);
    }
}

static void join_in_place(const CppFrame *frame, Sides *sides) {
    cpp_frame_print(frame, &sides->before);
    call_phase(frame, &sides->before, PHASE_BEFORE);
    c_code_line(&sides->before, "{");
    take_changes(frame, &sides->before);
    c_code_line(&sides->after, "}");
    if (!frame->definition->never_returns) call_phase(frame, &sides->after, PHASE_AFTER);
}

/* The frame stays in a lambda, or it would become part of the coroutine's own state. */
static void join_coroutine(const CppFrame *frame, Sides *sides) {
    c_code_line(&sides->before, "[&] {");
    cpp_frame_print(frame, &sides->before);
    call_phase(frame, &sides->before, PHASE_BEFORE);
    take_changes(frame, &sides->before);
    c_code_line(&sides->before, "}();");
}

static void join_by_reentry(const CppFrame *frame, Sides *sides) {
    CCode *code = &sides->before;
    const char *result = cpp_result_type(frame->arena, frame->definition);
    c_code_line(code,
                strpbrk(result, "([") && !frame->function->result->is_reference
                    ? "typedef __typeof__(%s) gs_result_type;"
                    : "typedef %s gs_result_type;",
                result);
    cpp_frame_print(frame, code);
    const char *when = arena_printf(frame->arena, "%sif (!gs_reentered(gs_frame::gs_flag())) ",
                                    run_time_only(frame));
    print_return(frame, code, when, around_call);
}

/* Macros that keep the old body from noticing that it is a lambda's. */
static void disguise(const CppFrame *frame, Sides *sides) {
    Arena *arena = frame->arena;
    const HostFunction *function = frame->function;
    CCode *code = &sides->before;
    if (!frame->plan.is_constexpr)
        c_code_line(code, "GS_UNUSED static const char *const gs_pretty = __PRETTY_FUNCTION__;");
    if (function->variadic) {
        size_t count = function->parameters.count;
        c_code_line(code, "gs_rest_list gs_rest_room;");
        c_code_line(code, "__builtin_va_list *gs_rest = &gs_rest_room.gs_list;");
        c_code_line(code, "__builtin_va_start(*gs_rest, %s);",
                    count ? c_parameter_name(arena, function, count - 1) : "0");
    }
    c_join_disguise(frame->splice->unit, function, cpp_own_name(arena, frame->definition->cursor),
                    frame->plan.is_constexpr ? NULL : "gs_pretty", code, &sides->after);
}

static void move_returned(const CppFrame *frame, size_t index) {
    const CUnit *unit = frame->splice->unit;
    const char *name = frame->function->parameters.items[index].name;
    CCursors uses = cpp_returns_of(frame->arena, frame->definition, index);
    for (size_t i = 0; i < uses.count; i++) {
        c_splice_words(frame->splice, c_unit_start(unit, uses.items[i]).offset,
                       arena_printf(frame->arena, " GS_MOVE(decltype(%s), ", name));
        c_splice_words(frame->splice, c_unit_end(unit, uses.items[i]).offset, ")");
    }
}

static void join_by_lambda(const CppFrame *frame, Sides *sides) {
    Arena *arena = frame->arena;
    const char *formals = "", *actuals = "";
    for (size_t i = 0; i < frame->function->parameters.count; i++) {
        if (frame->plan.passing[i] == CPP_RETURNED) move_returned(frame, i);
        if (!cpp_frame_passes(frame, i)) continue;
        const char *name = frame->function->parameters.items[i].name,
                   *comma = formals[0] ? ", " : "";
        formals = arena_printf(arena, "%s%sGS_UNUSED decltype(%s) %s", formals, comma, name, name);
        actuals = arena_printf(
            arena,
            frame->frame.arguments[i].by_address ? "%s%sGS_MOVE(decltype(%s), %s)" : "%s%s%s%.0s",
            actuals, comma, name, name);
    }
    disguise(frame, sides);
    c_code_line(&sides->before, "auto gs_body = [&](%s) %s-> %s", formals,
                frame->definition->attributes, cpp_result_type(arena, frame->definition));
    c_code_line(&sides->after, "typedef decltype(gs_body(%s)) gs_result_type;", actuals);
    if (frame->plan.is_constexpr)
        print_return(frame, &sides->after, "if (__builtin_is_constant_evaluated()) ",
                     arena_printf(arena, "gs_body(%s)", actuals));
    cpp_frame_print(frame, &sides->after);
    print_return(frame, &sides->after, "", around_call);
}

/* The old body gets braces of its own. A try block around a constructor's must stay outermost. */
static void insert(const CppFrame *frame, const Sides *sides) {
    const CDefinition *definition = frame->definition;
    CSplice *splice = frame->splice;
    size_t enter = definition->open + 1, leave = definition->close;
    bool in_try =
        definition->body.kind == CXCursor_CXXTryStmt && !cpp_is_special(definition->cursor);
    if (in_try) {
        enter = c_unit_start(splice->unit, definition->body).offset;
        leave = c_unit_end(splice->unit, definition->body).offset;
        c_splice_words(splice, enter, "{");
    }
    /* gcc takes no pragma between a lambda's head and its brace, nor before its semicolon. */
    const char *after = c_code_finish(&sides->after);
    bool is_lambda = frame->plan.form == CPP_LAMBDA;
    c_splice_lines(splice, enter,
                   arena_printf(frame->arena, "GS_QUIETER\n%s%s{ GS_LOUD\n",
                                c_code_finish(&sides->before), c_splice_origin(splice, enter)));
    /* Only under the name of main does a function return 0 by reaching its end. */
    if (is_lambda && strcmp(frame->function->name, "main") == 0)
        c_splice_words(splice, leave, " return 0; ");
    c_splice_words(splice, leave, is_lambda ? "};" : "}");
    c_splice_lines(splice, leave, arena_printf(frame->arena, "GS_QUIETER\n%sGS_LOUD\n", after));
    if (in_try) c_splice_words(splice, leave, "}");
}

static void join_early(CppFrame *frame) {
    CCode code = {.arena = frame->arena, .depth = 1};
    c_code_line(&code, "GS_QUIETER");
    cpp_frame_print(frame, &code);
    call_phase(frame, &code, PHASE_BEFORE);
    take_changes(frame, &code);
    c_code_line(&code, "GS_LOUD");
    c_code_line(&code, "static_cast<void>(0);");
    c_splice_words(frame->splice, frame->plan.early_start, "(static_cast<void>(__extension__({");
    c_splice_lines(frame->splice, frame->plan.early_start, c_code_finish(&code));
    c_splice_words(frame->splice, frame->plan.early_start, "})), ");
    c_splice_words(frame->splice, frame->plan.early_end, ")");
}

static void name_parameters(const CppFrame *early, const CppFrame *frame) {
    for (size_t i = 0; i < frame->function->parameters.count; i++) {
        bool needed = early->frame.arguments[i].used || frame->frame.arguments[i].used ||
                      cpp_frame_passes(frame, i) ||
                      (frame->function->variadic && frame->plan.form == CPP_LAMBDA);
        if (!needed || frame->function->parameters.items[i].name[0]) continue;
        c_splice_words(
            frame->splice,
            c_definition_name_place(frame->splice->unit, frame->definition, i).offset,
            arena_printf(frame->arena, " %s", c_parameter_name(frame->arena, frame->function, i)));
    }
}

void cpp_join(CSplice *splice, const CDefinition *definition, Lowerings advice) {
    Arena *arena = splice->unit->arena;
    bool is_hot = c_hot_applies(splice->unit, advice) && !definition->pin;
    CppPlan plan = cpp_plan(splice->unit, definition, advice, is_hot && !definition->never_returns);
    if (plan.obstacle) plan = cpp_plan(splice->unit, definition, advice, false);
    CppFrame frame = {arena, splice, definition, &definition->host, .plan = plan};
    CppFrame early = frame;
    early.is_early = true;
    early.plan.form = CPP_IN_PLACE;
    for (size_t i = 0; i < advice.count; i++) {
        Lowerings *own = frame.plan.early[i] ? &early.advice : &frame.advice;
        LIST_PUSH(arena, own, advice.items[i]);
    }
    splice->needs |= C_NEEDS_OBJECTS;
    cpp_frame_start(&early, false);
    cpp_frame_start(&frame, is_hot && !early.advice.count && plan.form != CPP_COROUTINE);
    name_parameters(&early, &frame);
    if (early.advice.count) join_early(&early);
    if (!frame.advice.count) return;

    static void (*const forms[])(const CppFrame *, Sides *) = {[CPP_IN_PLACE] = join_in_place,
                                                               [CPP_COROUTINE] = join_coroutine,
                                                               [CPP_LAMBDA] = join_by_lambda,
                                                               [CPP_REENTRY] = join_by_reentry};
    Sides sides = {{.arena = arena, .depth = 1},
                   {.arena = arena, .depth = frame.plan.form == CPP_IN_PLACE ? 2 : 1}};
    forms[frame.plan.form](&frame, &sides);
    insert(&frame, &sides);
}

const char *cpp_join_obstacle(const CUnit *unit, const CDefinition *definition, Lowerings advice) {
    const char *obstacle = cpp_plan(unit, definition, advice, false).obstacle;
    for (size_t i = 0; !obstacle && i < definition->parameters.count; i++)
        obstacle = c_definition_name_obstacle(unit, definition, i);
    return obstacle;
}

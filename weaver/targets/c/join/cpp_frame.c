#include "weaver/targets/c/join/cpp_frame.h"

#include <string.h>

#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/print/cpp_advice.h"

static bool wraps(const CppFrame *frame) { return frame->plan.form >= CPP_LAMBDA; }

static const char *advice_name(const CppFrame *frame, const Lowered *lowered) {
    const Advice *advice = lowered->match.advice;
    return arena_printf(frame->arena, "gs_%s_%zu", phase_name(advice->phase), advice->index);
}

/* The first DURING advice from `first` on, or else the old body. */
static const char *next_inside(const CppFrame *frame, size_t first) {
    const Lowered *next = advice_next_during(frame->advice, first);
    if (next) return advice_name(frame, next);
    return frame->plan.way ? "gs_give" : "gs_proceed";
}

static unsigned hot_phases(const CppFrame *frame) {
    if (!wraps(frame)) return 1U << PHASE_BEFORE;
    return frame->plan.can_keep ? EVERY_PHASE : EVERY_PHASE & ~(1U << PHASE_DURING);
}

void cpp_frame_start(CppFrame *frame, bool is_hot) {
    Arena *arena = frame->arena;
    const HostFunction *function = frame->function;
    bool has_result = wraps(frame) && function->result->kind != HOST_VOID;
    bool is_plain = cpp_type_is_scalar(function->result) && !function->result->is_reference;
    frame->frame =
        (CFrame){.type = "gs_frame",
                 .arguments = arena_alloc(arena, function->parameters.count, sizeof(CArgument)),
                 .has_result = has_result && is_plain,
                 .keeps_result = has_result && !is_plain};
    if (frame->plan.way)
        frame->frame.way = arena_printf(arena, "gs_way_for<gs_result_type, %s>", frame->plan.way);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const HostType *type = function->parameters.items[i].type;
        frame->frame.arguments[i] = (CArgument){
            .member = arena_printf(arena, "gs_arg_%s", c_parameter_name(arena, function, i)),
            .by_address = type->is_reference || !cpp_type_is_scalar(type)};
    }
    if (is_hot)
        frame->hot = (CHot){frame->splice,
                            &frame->frame,
                            frame->advice,
                            .proceed = "gs_proceed",
                            .linkage = "static ",
                            .suffix = "",
                            .phases = hot_phases(frame)};
    CCode code = {.arena = arena};
    for (size_t i = 0; i < frame->advice.count; i++) {
        const Lowered *lowered = frame->advice.items[i];
        bool gives = frame->plan.way && lowered->match.advice->phase == PHASE_DURING;
        const char *head = arena_printf(
            arena, "static GS_UNTRACED %s%s %s", lowered->calls_game ? "GS_APART " : "",
            gives ? "gs_result_type" : "void", advice_name(frame, lowered));
        const char *inside = next_inside(frame, i + 1);
        c_code_add(&code, c_join_print_advice(frame->splice, lowered, &frame->frame, head,
                                              is_hot ? c_hot_inside(&frame->hot, inside) : inside));
        LIST_PUSH(arena, &frame->hot.names, advice_name(frame, lowered));
    }
    if (is_hot) c_code_add(&code, c_hot_print(&frame->hot));
    frame->printed = c_code_finish(&code);
}

bool cpp_frame_passes(const CppFrame *frame, size_t index) {
    if (frame->plan.form != CPP_LAMBDA) return frame->plan.form == CPP_REENTRY;
    return frame->function->parameters.items[index].name[0] &&
           (!frame->frame.arguments[index].by_address || frame->plan.passing[index] >= CPP_MOVED);
}

static bool holds(const CppFrame *frame, size_t index) {
    return frame->frame.arguments[index].used || cpp_frame_passes(frame, index);
}

void cpp_frame_call(const CppFrame *frame, CCode *code, Phase phase, const char *address) {
    bool is_hot = frame->hot.phases & 1U << phase;
    if (is_hot) c_code_line(code, "%s {", c_hot_unless(&frame->hot, "gs_frame::", phase, address));
    if (phase == PHASE_DURING)
        c_code_line(code, "%s(%s);", frame->plan.way ? "gs_proceed" : next_inside(frame, 0),
                    address);
    Lowerings own = advice_in_phase(frame->arena, frame->advice, phase);
    for (size_t i = 0; phase != PHASE_DURING && i < own.count; i++)
        c_code_line(code, "gs_frame::%s(%s);", advice_name(frame, own.items[i]), address);
    if (is_hot) c_code_line(code, "}");
}

static const char *passed_argument(const CppFrame *frame, size_t index) {
    const CArgument *argument = &frame->frame.arguments[index];
    const char *held = arena_printf(frame->arena, "%sgs_call->%s", argument->by_address ? "*" : "",
                                    argument->member);
    if (!argument->by_address || frame->splice->unit->cpp_year < 2011) return held;
    return arena_printf(frame->arena, "%s(gs_declared_%zu, %s)",
                        frame->plan.passing[index] == CPP_LENT ? "GS_LEND" : "GS_MOVE", index + 1,
                        held);
}

/* The function's name with its template's parameters, where it has any. */
static const char *instance_name(Arena *arena, CXCursor function) {
    const char *list = "";
    CCursors children = c_children(arena, function);
    for (size_t i = 0; i < children.count; i++) {
        enum CXCursorKind kind = children.items[i].kind;
        if (kind < CXCursor_TemplateTypeParameter || kind > CXCursor_TemplateTemplateParameter)
            continue;
        const char *name = cpp_own_name(arena, children.items[i]);
        if (!name[0]) break;
        list = code_list(arena, list, name);
    }
    const char *name = cpp_own_name(arena, function);
    return function.kind == CXCursor_FunctionTemplate ? arena_printf(arena, "%s <%s>", name, list)
                                                      : name;
}

/* A method is named with its class, so that the call is not a virtual one. */
static const char *own_callee(const CppFrame *frame) {
    Arena *arena = frame->arena;
    CXCursor function = frame->definition->cursor, scope = clang_getCursorSemanticParent(function);
    const char *name = instance_name(arena, function), *class = cpp_own_name(arena, scope);
    if (c_is_class(scope) && class[0])
        name = arena_printf(arena, "%s::%s%s", class,
                            function.kind == CXCursor_FunctionTemplate ? "template " : "", name);
    if (frame->function->self) return arena_printf(arena, "gs_call->gs_this->%s", name);
    if (host_has_parameter(frame->function, name))
        return arena_printf(arena, "::%s", frame->function->name);
    return name;
}

/* Pushed DURING advice may replace any result. */
static bool may_keep(const CppFrame *frame) {
    return !frame->plan.way || frame->hot.phases & 1U << PHASE_DURING;
}

static void print_proceed(const CppFrame *frame, CCode *code) {
    Arena *arena = frame->arena;
    const char *list = "";
    for (size_t i = 0; i < frame->function->parameters.count; i++)
        if (cpp_frame_passes(frame, i)) list = code_list(arena, list, passed_argument(frame, i));
    bool reenters = frame->plan.form == CPP_REENTRY;
    const char *call =
        arena_printf(arena, "%s(%s)", reenters ? own_callee(frame) : "(*gs_call->gs_body)", list);
    if (reenters) {
        c_code_line(code, "static bool *gs_flag() {");
        c_code_line(code, "static __thread bool gs_own;");
        c_code_line(code, "return &gs_own;");
        c_code_line(code, "}");
    }
    if (frame->plan.way)
        c_code_line(code, "static gs_result_type gs_give(gs_frame *gs_call) { return %s; }", call);
    if (!may_keep(frame)) return;
    c_code_line(code, "static void gs_proceed(gs_frame *gs_call) {");
    if (reenters) c_code_line(code, "gs_reentry gs_inside(gs_flag());");
    if (!frame->frame.keeps_result)
        c_code_line(code, "%s%s;", frame->frame.has_result ? "gs_call->gs_result = " : "", call);
    else if (reenters)
        c_code_line(code, "*gs_call->gs_result, %s;", call);
    else
        c_code_line(code,
                    "gs_call->gs_result->gs_call([gs_call]() -> gs_result_type { return %s; });",
                    call);
    c_code_line(code, "}");
}

static void print_pass_on(const CppFrame *frame, CCode *code) {
    if (may_keep(frame))
        c_code_line(code, "if (!gs_movable<gs_result_type>::gs_is || !%s) {",
                    c_hot_is_pushed(&frame->hot, PHASE_DURING));
    cpp_print_pass_on(code, &frame->frame, next_inside(frame, 0));
    cpp_frame_call(frame, code, PHASE_AFTER, "gs_call");
    c_code_line(code, "});");
    if (may_keep(frame)) c_code_line(code, "}");
}

/* It is a function of its own because a constexpr one could not hold the result's room. */
static void print_around(const CppFrame *frame, CCode *code) {
    c_code_line(code, "static gs_result_type gs_around(gs_frame *gs_call) {");
    if (frame->frame.keeps_result) {
        c_code_line(code, "gs_kept<gs_result_type> gs_room;");
        c_code_line(code, "gs_call->gs_result = &gs_room;");
    }
    cpp_frame_call(frame, code, PHASE_BEFORE, "gs_call");
    if (frame->plan.way) print_pass_on(frame, code);
    if (may_keep(frame)) {
        cpp_frame_call(frame, code, PHASE_DURING, "gs_call");
        cpp_frame_call(frame, code, PHASE_AFTER, "gs_call");
        if (frame->plan.way)
            c_code_line(
                code,
                "return gs_take_pushed(gs_room, gs_tag<gs_movable<gs_result_type>::gs_is>());");
        else if (frame->frame.keeps_result)
            c_code_line(code, "return gs_room.gs_take();");
        if (frame->frame.has_result) c_code_line(code, "return gs_call->gs_result;");
    }
    c_code_line(code, "}");
}

/* Returns what fills the member. */
static const char *print_member(const CppFrame *frame, size_t index, CCode *types, CCode *members) {
    Arena *arena = frame->arena;
    const CArgument *argument = &frame->frame.arguments[index];
    const char *name = c_parameter_name(arena, frame->function, index);
    const char *type = c_type_name(arena, frame->function->parameters.items[index].type);
    if (argument->by_address || strstr(type, "gs_type_"))
        c_code_line(types, "typedef __typeof__(%s) gs_type_%zu;", name, index + 1);
    if (!argument->by_address) {
        c_code_line(members, "%s %s;", type, argument->member);
        return name;
    }
    if (cpp_frame_passes(frame, index) && frame->splice->unit->cpp_year >= 2011)
        c_code_line(types, "typedef decltype(%s) gs_declared_%zu;", name, index + 1);
    c_code_line(members, "gs_type_%zu *%s;", index + 1, argument->member);
    return arena_printf(arena, "__builtin_addressof(%s)", name);
}

void cpp_frame_print(const CppFrame *frame, CCode *code) {
    Arena *arena = frame->arena;
    const HostFunction *function = frame->function;
    CCode members = {.arena = arena, .depth = code->depth + 1};
    const char *values = "";
    for (size_t i = 0; i < function->parameters.count; i++)
        if (holds(frame, i))
            values = code_list(arena, values, print_member(frame, i, code, &members));
    if (function->self) c_code_line(code, "typedef __typeof__(this) gs_self_type;");
    if (function->self && !frame->is_early) {
        c_code_line(&members, "gs_self_type gs_this;");
        values = code_list(arena, values, "this");
    }
    if (frame->plan.form == CPP_LAMBDA) {
        c_code_line(code, "typedef decltype(gs_body) gs_body_type;");
        c_code_line(&members, "gs_body_type *gs_body;");
        values = code_list(arena, values, "&gs_body");
    }
    if (frame->frame.keeps_result) c_code_line(&members, "gs_kept<gs_result_type> *gs_result;");
    if (frame->frame.has_result)
        c_code_line(&members, "%s gs_result;", c_type_name(arena, function->result));
    if (frame->hot.splice) c_code_line(&members, C_HOT_MEMBER);

    c_code_line(code, "struct gs_frame {");
    c_code_add(code, c_code_finish(&members));
    if (wraps(frame)) print_proceed(frame, code);
    if (wraps(frame)) print_around(frame, code);
    c_code_add(code, frame->printed);
    c_code_line(code, "};");
    c_code_line(code, "gs_frame gs_this_call = {%s};", values);
}

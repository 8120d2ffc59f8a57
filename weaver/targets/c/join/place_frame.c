#include "weaver/targets/c/join/place_frame.h"

#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/host/cpp_function.h"

const char *place_frame_name(const PlaceFrame *frame, const char *helper) {
    return arena_printf(frame->arena, "%s%s", helper, frame->suffix);
}

static const char *advice_name(const PlaceFrame *frame, const Lowered *lowered) {
    return arena_printf(frame->arena, "gs_%s_%zu%s", phase_name(advice_phase(lowered)),
                        lowered->match.advice->index, frame->suffix);
}

/* The first DURING advice from `first` on, or else the call or store itself. */
static const char *next_inside(const PlaceFrame *frame, size_t first) {
    const Lowered *next = advice_next_during(frame->advice, first);
    return next ? advice_name(frame, next) : place_frame_name(frame, "gs_proceed");
}

static const char *linkage(const PlaceFrame *frame) {
    return frame->is_cpp ? "static " : c_join_linkage(&frame->place->definition);
}

void place_frame_open(PlaceFrame *frame, const char *head) {
    head = arena_printf(frame->arena, "%sGS_UNTRACED GS_UNUSED %s%s", linkage(frame),
                        frame->place->definition.attributes, head);
    if (!frame->is_cpp) c_code_line(&frame->declared, "%s;", head);
    c_code_line(&frame->code, "%s {", head);
}

const char *place_frame_parameter(const PlaceFrame *frame, size_t index) {
    const char *name = frame->frame.arguments[index].member;
    return frame->is_cpp
               ? arena_printf(frame->arena, "gs_declared_%zu %s", index + 1, name)
               : c_type_declare(frame->arena, frame->place->passed.items[index].type, name);
}

const char *place_frame_result(const PlaceFrame *frame, const char *declarator) {
    return frame->is_cpp
               ? arena_printf(frame->arena, "gs_result_type %s", declarator)
               : c_type_declare(frame->arena, frame->place->definition.host.result, declarator);
}

const char *place_frame_subject(const PlaceFrame *frame, const char *owner) {
    const CJoinPlace *place = frame->place;
    if (!place->access) return place->spelled;
    return arena_printf(frame->arena, "%sgs_this->%s", owner, place->spelled);
}

static bool is_plain(const HostType *type) {
    return type->kind == HOST_VOID || (cpp_type_is_scalar(type) && !type->is_reference);
}

static bool is_only_before(const PlaceFrame *frame) {
    return advice_in_phase(frame->arena, frame->advice, PHASE_BEFORE).count == frame->advice.count;
}

/* An object that was passed by value is moved on, unless advice may need it after the call. */
static const char *argument(const PlaceFrame *frame, size_t index, const char *owner) {
    const CArgument *held = &frame->frame.arguments[index];
    const CPassed *passed = &frame->place->passed.items[index];
    const char *text =
        arena_printf(frame->arena, "%s%s%s", held->by_address ? "*" : "", owner, held->member);
    bool is_lent = !passed->type->is_reference && (!is_only_before(frame) || frame->hot.splice);
    if (!held->by_address || (is_lent && cpp_can_make(frame->arena, passed->declared, CPP_COPY)))
        return text;
    return arena_printf(frame->arena, "GS_MOVE(gs_declared_%zu, %s)", index + 1, text);
}

/* The real call or store, from the frame that `owner` leads into. */
static const char *deed(const PlaceFrame *frame, const char *owner) {
    const char *list = "";
    for (size_t i = 0; i < frame->place->passed.count; i++)
        list = code_list(frame->arena, list, argument(frame, i, owner));
    return arena_printf(frame->arena,
                        frame->place->definition.host.kind == JOIN_CALL ? "%s(%s)" : "%s = %s",
                        place_frame_subject(frame, owner), list);
}

static const char *cpp_spelling(Arena *arena, const HostType *type, CXType declared) {
    if (type->kind == HOST_VOID) return "void";
    return is_plain(type) ? c_type_name(arena, type) : cpp_type_from_root(arena, declared);
}

static void open_class(PlaceFrame *frame) {
    Arena *arena = frame->arena;
    const CJoinPlace *place = frame->place;
    const HostFunction *host = &place->definition.host;
    CCode *code = &frame->code;
    if (place->access)
        c_code_line(code, "typedef %s gs_self_%zu;",
                    place->self_type ? place->self_type : "__typeof__(this)", host->offset);
    c_code_line(code, "struct %s {", frame->frame.type);
    if (place->access) c_code_line(code, "typedef gs_self_%zu gs_self_type;", host->offset);
    c_code_line(code, "typedef %s gs_result_type;",
                cpp_spelling(arena, host->result, clang_getCursorResultType(place->named)));
    for (size_t i = 0; i < place->passed.count; i++) {
        const CPassed *passed = &place->passed.items[i];
        c_code_line(code, "typedef %s gs_declared_%zu;",
                    cpp_spelling(arena, passed->type, passed->declared), i + 1);
    }
}

static void declare_members(PlaceFrame *frame, CCode *code) {
    const CJoinPlace *place = frame->place;
    c_code_line(code, "%s", frame->hot.splice ? C_HOT_MEMBER : "char gs_never_empty;");
    if (place->access) c_code_line(code, "%sgs_this;", frame->self_type);
    for (size_t i = 0; i < place->passed.count; i++) {
        const CArgument *held = &frame->frame.arguments[i];
        CXType object =
            clang_getNonReferenceType(clang_getCanonicalType(place->passed.items[i].declared));
        if (held->by_address)
            c_code_line(code, "%s *%s;", cpp_type_from_root(frame->arena, object), held->member);
        else
            c_code_line(code, "%s;", place_frame_parameter(frame, i));
    }
    if (frame->frame.has_result) c_code_line(code, "%s;", place_frame_result(frame, "gs_result"));
    if (frame->frame.keeps_result) c_code_line(code, "gs_kept<gs_result_type> *gs_result;");
}

static void print_advice(PlaceFrame *frame) {
    Arena *arena = frame->arena;
    for (size_t i = 0; i < frame->advice.count; i++) {
        const Lowered *lowered = frame->advice.items[i];
        const char *inside = next_inside(frame, i + 1), *name = advice_name(frame, lowered);
        const char *head = arena_printf(arena, "%sGS_UNTRACED %svoid %s", linkage(frame),
                                        lowered->calls_game ? "GS_APART " : "", name);
        if (!frame->is_cpp) c_code_line(&frame->declared, "%s(%s *);", head, frame->frame.type);
        if (frame->hot.splice) inside = c_hot_inside(&frame->hot, inside);
        c_code_add(&frame->code,
                   c_join_print_advice(frame->splice, lowered, &frame->frame, head, inside));
        LIST_PUSH(arena, &frame->hot.names, name);
    }
    if (!frame->hot.splice) return;
    if (!frame->is_cpp) c_hot_declare(&frame->hot, &frame->declared);
    c_code_add(&frame->code, c_hot_print(&frame->hot));
}

/* A backtrace from inside the call shows the line where it was written. */
static void print_deed(PlaceFrame *frame, const char *before, const char *owner) {
    c_code_add(&frame->code, c_splice_origin(frame->splice, frame->place->start));
    c_code_line(&frame->code, "%s%s;", before, deed(frame, owner));
}

static void print_proceed(PlaceFrame *frame) {
    CCode *code = &frame->code;
    place_frame_open(frame, arena_printf(frame->arena, "void %s(%s *gs_call)",
                                         place_frame_name(frame, "gs_proceed"), frame->frame.type));
    /* C does not assign a struct that has a const member. */
    if (frame->frame.has_result) {
        print_deed(frame, place_frame_result(frame, "gs_result = "), "gs_call->");
        c_code_line(code, "GS_COPY(gs_call->gs_result, gs_result);");
    } else {
        print_deed(frame, frame->frame.keeps_result ? "*gs_call->gs_result, " : "", "gs_call->");
    }
    c_code_line(code, "}");
}

static void plan(PlaceFrame *frame) {
    Arena *arena = frame->arena;
    const CJoinPlace *place = frame->place;
    const HostFunction *host = &place->definition.host;
    bool is_cpp = frame->is_cpp = frame->splice->unit->cpp_year;
    frame->suffix = is_cpp ? "" : arena_printf(arena, "_%s_%zu", frame->splice->tag, host->offset);
    frame->scope = is_cpp ? arena_printf(arena, "gs_place_%zu::", host->offset) : "";
    frame->self_type = is_cpp ? "gs_self_type " : place->self_type;
    bool gives_object = is_cpp && !is_plain(host->result);
    frame->gives_directly = gives_object && is_only_before(frame);
    frame->frame = (CFrame){.type = is_cpp ? arena_printf(arena, "gs_place_%zu", host->offset)
                                           : place_frame_name(frame, "struct gs_place"),
                            .arguments = arena_alloc(arena, place->passed.count, sizeof(CArgument)),
                            .has_result = host->result->kind != HOST_VOID && !gives_object,
                            .keeps_result = gives_object && !frame->gives_directly};
    for (size_t i = 0; i < place->passed.count; i++)
        frame->frame.arguments[i] =
            (CArgument){arena_printf(arena, "gs_arg_%zu", i + 1),
                        .by_address = is_cpp && !is_plain(place->passed.items[i].type)};
    bool only_before = frame->gives_directly || place->definition.never_returns;
    if (c_hot_applies(frame->splice->unit, frame->advice))
        frame->hot = (CHot){frame->splice,
                            &frame->frame,
                            frame->advice,
                            .proceed = place_frame_name(frame, "gs_proceed"),
                            .linkage = linkage(frame),
                            .suffix = frame->suffix,
                            .phases = only_before ? 1U << PHASE_BEFORE : EVERY_PHASE};
}

void place_frame_start(PlaceFrame *frame) {
    frame->code = frame->declared = (CCode){.arena = frame->arena};
    plan(frame);
    if (frame->is_cpp) {
        frame->splice->needs |= C_NEEDS_OBJECTS;
        open_class(frame);
        declare_members(frame, &frame->code);
    } else {
        c_code_line(&frame->declared, "__extension__ %s {", frame->frame.type);
        declare_members(frame, &frame->declared);
        c_code_line(&frame->declared, "};");
    }
    print_advice(frame);
    if (!frame->gives_directly) print_proceed(frame);
}

static void call_phase(PlaceFrame *frame, Phase phase) {
    CCode *code = &frame->code;
    bool is_hot = frame->hot.phases & 1U << phase;
    if (is_hot) c_code_line(code, "%s {", c_hot_unless(&frame->hot, "", phase, "&gs_own"));
    if (phase == PHASE_DURING) c_code_line(code, "%s(&gs_own);", next_inside(frame, 0));
    Lowerings own = advice_in_phase(frame->arena, frame->advice, phase);
    for (size_t i = 0; phase != PHASE_DURING && i < own.count; i++)
        c_code_line(code, "%s(&gs_own);", advice_name(frame, own.items[i]));
    if (is_hot) c_code_line(code, "}");
}

void place_frame_run(PlaceFrame *frame) {
    Arena *arena = frame->arena;
    CCode *code = &frame->code;
    const char *values = frame->place->access ? "0, gs_this" : "0";
    for (size_t i = 0; i < frame->place->passed.count; i++) {
        const CArgument *held = &frame->frame.arguments[i];
        values = arena_printf(arena, held->by_address ? "%s, __builtin_addressof(%s)" : "%s, %s",
                              values, held->member);
    }
    if (frame->frame.keeps_result) c_code_line(code, "gs_kept<gs_result_type> gs_room;");
    c_code_line(code, "__extension__ %s gs_own = {%s%s};", frame->frame.type, values,
                frame->frame.keeps_result ? ", &gs_room" : "");
    call_phase(frame, PHASE_BEFORE);
    if (frame->gives_directly) {
        print_deed(frame, "return ", "gs_own.");
        return;
    }
    call_phase(frame, PHASE_DURING);
    if (frame->after_proceeding) c_code_line(code, "%s", frame->after_proceeding);
    call_phase(frame, PHASE_AFTER);
    if (frame->place->definition.never_returns)
        c_code_line(code, "__builtin_unreachable();");
    else if (frame->frame.has_result || frame->frame.keeps_result)
        c_code_line(code, "return %s;",
                    frame->frame.has_result ? "gs_own.gs_result" : "gs_room.gs_take()");
}

static const char *quietly(const CCode *code) {
    return arena_printf(code->arena, "GS_QUIETER\n%sGS_LOUD\n", c_code_finish(code));
}

void place_frame_finish(PlaceFrame *frame) {
    const CDefinition *holder = &frame->place->definition;
    if (frame->is_cpp) {
        c_code_line(&frame->code, "};");
        c_splice_lines(frame->splice, holder->open + 1, quietly(&frame->code));
        return;
    }
    c_splice_lines(frame->splice, holder->start, quietly(&frame->declared));
    c_join_place_after(frame->splice, holder, place_frame_name(frame, "gs_place"),
                       arena_printf(frame->arena, "\n%s", quietly(&frame->code)));
}

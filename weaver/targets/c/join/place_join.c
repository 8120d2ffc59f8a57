#include "weaver/targets/c/join/place_join.h"

#include <string.h>

#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/join/place_frame.h"

/* The lines that the text had stay, so that the next ones keep their numbers. */
static void replace(const PlaceFrame *frame, size_t start, size_t end, const char *text) {
    for (size_t at = start; at < end; at++)
        if (frame->splice->file->text[at] == '\n') text = arena_printf(frame->arena, "%s\n", text);
    edits_add(frame->arena, &frame->splice->edits, (SourceEdit){start, end, .text = text});
}

static void wrap(const PlaceFrame *frame, size_t start, size_t end, const char *before,
                 const char *after) {
    edits_wrap(frame->arena, &frame->splice->edits, start, end,
               arena_printf(frame->arena, " %s", before), after);
}

/* Puts `before`, the object if there is one, and `after` in the place of the name and its object.
 */
static void hand_object(const PlaceFrame *frame, const char *before, const char *after) {
    Arena *arena = frame->arena;
    const CJoinPlace *place = frame->place;
    if (place->access == ACCESS_NONE || place->access == ACCESS_OWN) {
        replace(frame, place->link, place->name_end,
                arena_printf(arena, " %s%s%s", before, place->access ? "this" : "", after));
        return;
    }
    for (unsigned i = 0; i < place->arrows; i++)
        after = arena_printf(arena, ".operator->()%s", after);
    bool takes_address = place->access == ACCESS_DOT && !frame->is_cpp;
    wrap(frame, place->object, place->link,
         arena_printf(arena, "%s%s", before, takes_address ? "&" : ""), after);
    replace(frame, place->link, place->name_end, "");
}

/* A method may be called on a temporary, which has no address to take. */
static const char *object_parameter(const PlaceFrame *frame) {
    if (!frame->is_cpp) return arena_printf(frame->arena, "%sgs_object", frame->place->self_type);
    return frame->place->access == ACCESS_DOT ? "__typeof__(*(gs_self_type)0) const &gs_object"
                                              : "gs_self_type gs_object";
}

static const char *object_address(const PlaceFrame *frame) {
    return frame->is_cpp && frame->place->access == ACCESS_DOT
               ? "const_cast<gs_self_type>(__builtin_addressof(gs_object))"
               : "gs_object";
}

static void join_call(PlaceFrame *frame) {
    Arena *arena = frame->arena;
    const CJoinPlace *place = frame->place;
    CCode *code = &frame->code;
    const char *list = "";
    for (size_t i = 0; i < place->passed.count; i++) {
        const char *given = place->passed.items[i].given;
        list = code_list(arena, list, place_frame_parameter(frame, i));
        if (given) list = arena_printf(arena, "%s = (gs_declared_%zu)%s", list, i + 1, given);
    }
    const char *name = place_frame_name(frame, "gs_make");
    const char *head = arena_printf(
        arena, "%s%s", place->definition.never_returns ? "__attribute__((__noreturn__)) " : "",
        place_frame_result(frame, arena_printf(arena, "%s(%s)", name, *list ? list : "void")));
    if (!place->access) {
        place_frame_open(frame, head);
        place_frame_run(frame);
        c_code_line(code, "}");
        hand_object(frame, frame->scope, name);
        return;
    }
    /* The object is worked out before the arguments, so it is not passed among them. */
    c_code_line(code, "struct gs_callee {");
    c_code_line(code, "gs_self_type gs_this;");
    c_code_line(code, "%s {", head);
    place_frame_run(frame);
    c_code_line(code, "}");
    c_code_line(code, "};");
    place_frame_open(frame, arena_printf(arena, "gs_callee gs_on(%s)", object_parameter(frame)));
    c_code_line(code, "gs_callee gs_it = {%s};", object_address(frame));
    c_code_line(code, "return gs_it;");
    c_code_line(code, "}");
    hand_object(frame, arena_printf(arena, "%sgs_on(", frame->scope), ").gs_make");
}

static const char *value_named(const PlaceFrame *frame, const char *name) {
    return c_type_declare(frame->arena, frame->place->passed.items[0].type, name);
}

/* The stand-in comes first, so that its address is also the room's. */
static void declare_room(PlaceFrame *frame, const char *room) {
    const CJoinPlace *place = frame->place;
    CCode *code = frame->is_cpp ? &frame->code : &frame->declared;
    c_code_line(code, "__extension__ %s {", room);
    c_code_line(code, "%s;", value_named(frame, "gs_new"));
    c_code_line(code, "%s;", value_named(frame, "gs_old"));
    if (place->access) c_code_line(code, "%sgs_this;", frame->self_type);
    if (clang_Cursor_isBitField(place->named))
        c_code_line(code, "%s : %d;", value_named(frame, "gs_bits"),
                    clang_getFieldDeclBitWidth(place->named));
    c_code_line(code, "};");
}

static void print_open(PlaceFrame *frame, const char *room) {
    Arena *arena = frame->arena;
    const CJoinPlace *place = frame->place;
    CCode *code = &frame->code;
    const char *list =
        arena_printf(arena, frame->is_cpp ? "%s const &gs_fresh" : "%s *gs_room", room);
    if (place->access) list = code_list(arena, list, object_parameter(frame));
    place_frame_open(frame,
                     value_named(frame, arena_printf(arena, "%s%s(%s)", frame->is_cpp ? "&" : "*",
                                                     place_frame_name(frame, "gs_open"), list)));
    if (frame->is_cpp) c_code_line(code, "gs_write *gs_room = const_cast<gs_write *>(&gs_fresh);");
    if (place->access) c_code_line(code, "gs_room->gs_this = %s;", object_address(frame));
    if (place->writing != WRITING_PLAIN)
        c_code_line(code, "gs_room->gs_new = gs_room->gs_old = %s;",
                    place_frame_subject(frame, "gs_room->"));
    c_code_line(code, "return %sgs_room->gs_new;", frame->is_cpp ? "" : "&");
    c_code_line(code, "}");
}

static void print_store(PlaceFrame *frame, const char *room) {
    Arena *arena = frame->arena;
    const CJoinPlace *place = frame->place;
    CCode *code = &frame->code;
    const CPassed *value = &place->passed.items[0];
    bool is_bit_field = clang_Cursor_isBitField(place->named);
    bool is_volatile = clang_isVolatileQualifiedType(clang_getCanonicalType(value->declared));
    bool gives_field = frame->is_cpp && !is_bit_field && !is_volatile && !place->is_packed &&
                       !place->suffix && !place->is_dropped;
    const char *declarator = arena_printf(
        arena, "%s%s(%s)", gives_field ? "&" : "", place_frame_name(frame, "gs_store"),
        frame->is_cpp ? value_named(frame, "&gs_new") : arena_printf(arena, "%s *gs_room", room));
    /* A narrow bit-field takes part in arithmetic as an int, whatever its type. */
    bool is_narrow = is_bit_field && value->type->kind == HOST_INT && value->type->bits < 32 &&
                     clang_getCanonicalType(value->declared).kind != CXType_Enum &&
                     !(frame->is_cpp && place->suffix);
    place_frame_open(frame, is_narrow ? arena_printf(arena, "int %s", declarator)
                                      : value_named(frame, declarator));
    if (frame->is_cpp)
        c_code_line(code, "gs_write *gs_room = static_cast<gs_write *>((void *)&gs_new);");
    if (place->access) c_code_line(code, "%sgs_this = gs_room->gs_this;", frame->self_type);
    c_code_line(code, "%s = %sgs_room->gs_new;", value_named(frame, "gs_arg_1"),
                is_bit_field ? "gs_room->gs_bits = " : "");
    const char *stored = is_volatile ? "gs_own.gs_arg_1" : place_frame_subject(frame, "");
    /* AFTER advice may free the object, so what was stored is read before that. */
    frame->after_proceeding =
        gives_field || place->suffix ? NULL : arena_printf(arena, "gs_room->gs_new = %s;", stored);
    place_frame_run(frame);
    c_code_line(code, "return %s;",
                gives_field     ? stored
                : place->suffix ? "gs_room->gs_old"
                                : "gs_room->gs_new");
    c_code_line(code, "}");
}

static void join_write(PlaceFrame *frame) {
    Arena *arena = frame->arena;
    const CJoinPlace *place = frame->place;
    const char *room = arena_printf(arena, "struct %s", place_frame_name(frame, "gs_write"));
    const char *comma = place->access ? ", " : "", *scope = frame->scope;
    declare_room(frame, room);
    print_open(frame, room);
    print_store(frame, room);
    if (!frame->is_cpp) {
        const char *own = arena_printf(arena, "gs_room_%zu", place->definition.host.offset);
        wrap(frame, place->start, place->end,
             arena_printf(arena, "__extension__({ %s %s; ", room, own),
             arena_printf(arena, "; %s(&%s); })", place_frame_name(frame, "gs_store"), own));
        hand_object(
            frame,
            arena_printf(arena, "(*%s(&%s%s", place_frame_name(frame, "gs_open"), own, comma),
            "))");
        return;
    }
    c_code_line(&frame->code, "static gs_write gs_new_room() { return gs_write(); }");
    /* Only as a prefix does a step give the stand-in itself. */
    const char *step =
        arena_copy(arena, frame->splice->file->text + place->suffix, place->suffix ? 2 : 0);
    wrap(frame, place->start, place->end, arena_printf(arena, "%sgs_store(%s", scope, step), ")");
    hand_object(frame, arena_printf(arena, "%sgs_open(%sgs_new_room()%s", scope, scope, comma),
                ")");
    if (place->suffix) replace(frame, place->suffix, place->end, "");
}

void c_place_join(CSplice *splice, const CJoinPlace *place, Lowerings advice) {
    PlaceFrame frame = {splice->unit->arena, splice, place, .advice = advice};
    place_frame_start(&frame);
    (place->definition.host.kind == JOIN_CALL ? join_call : join_write)(&frame);
    place_frame_finish(&frame);
}

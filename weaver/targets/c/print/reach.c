/* Each operation is made of lowered nodes, and printed as advice is. */
#include "weaver/targets/c/print/reach.h"

#include <string.h>

#include "schemas/reach.h"
#include "weaver/language/manifest/joinpoint.h"
#include "weaver/language/model/pattern.h"
#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/host/classes.h"
#include "weaver/targets/c/host/cpp_function.h"
#include "weaver/targets/c/print/cpp_advice.h"
#include "weaver/targets/c/print/replay.h"

typedef struct {
    JoinPoint join;
    CClasses found;
    CCode *code;
    CAdvice *advice;
    bool is_cpp;
    cJSON *operations, *current;
    int count, inputs;
    Steps built; /* All those of the function's advice. */
    Replays replays;
} Reach;

/* Where an operation acts. `owner` is the class that it takes first, or -1. */
typedef struct {
    int owner;
    enum { PLACE_ROOT, PLACE_WHOLE, PLACE_ELEMENT, PLACE_MEMBER } kind;
    Node root; /* Its `host` is the place's type, whatever the kind. */
    bool is_fixed, has_no_address;
} ReachedPlace;

static const Node *node_of(Reach *reach, Node node) {
    return memcpy(ARENA_NEW(reach->join.arena, Node), &node, sizeof node);
}

static const char *text_of(Reach *reach, const Node *node) {
    return c_expression(reach->join.arena, reach->advice, node);
}

static int class_of(const Reach *reach, const HostType *type, bool is_const) {
    return c_classes_number(&reach->found, type, is_const || type->is_const);
}

/* How a value of this type crosses over, or REACH_NOTHING when it cannot. */
static int code_of(const Reach *reach, const HostType *type) {
    if (type->kind == HOST_BOOL) return REACH_BOOL;
    if (host_is_number(type)) return type->kind == HOST_INT ? REACH_INT : REACH_FLOAT;
    int class = type->kind == HOST_POINTER ? class_of(reach, type->target, false) : -1;
    if (class < 0 || !c_type_name(reach->join.arena, type)) return REACH_NOTHING;
    return reach_object(class, REACH_OR_NULL | (type->target->is_char ? REACH_OR_TEXT : 0));
}

static void begin(Reach *reach, cJSON *entry, const char *verb, int gives) {
    if (!json_get(entry, verb)) json_put(entry, verb, json_int(reach->count));
    json_push(reach->operations, reach->current = cJSON_CreateArray());
    json_push(reach->current, cJSON_CreateBool(!strcmp(verb, "call")));
    json_push(reach->current, json_int(gives));
    c_code_line(reach->code, "case %d: {", reach->count++);
    reach->inputs = 0;
}

static void end(Reach *reach) {
    c_code_line(reach->code, "return 1;");
    c_code_line(reach->code, "}");
}

/* Declares the next input as a local. */
static const Node *declare(Reach *reach, Type type) {
    static const char *const types[] = {"", "gs_int", "gs_int", "double", "char *"};
    Local *local = ARENA_NEW(reach->join.arena, Local);
    *local = (Local){(size_t)reach->inputs, "in", .type = type};
    c_code_line(reach->code, "%s %s = (%s)gs_as_%s(&gs_io[%d]);", types[type],
                advice_local_name(reach->join.arena, local), types[type], c_runtime_word(type),
                reach->inputs);
    reach->inputs++;
    return node_of(reach, (Node){OP_LOCAL, type, .local = local});
}

static const Node *take(Reach *reach, int code) {
    json_push(reach->current, json_int(code));
    return declare(reach, reach_is_object(code) ? TYPE_INT : (Type)code);
}

/* The next input, as the object that it is the address of. */
static const Node *take_object(Reach *reach, const HostType *type, int class) {
    Arena *arena = reach->join.arena;
    bool says_const = reach->is_cpp && reach->found.classes.items[class]->is_const;
    HostSymbol *symbol = ARENA_NEW(arena, HostSymbol);
    symbol->name = arena_printf(arena, "(*(%s%s *)(__INTPTR_TYPE__)%s)", c_type_name(arena, type),
                                says_const ? " const" : "",
                                text_of(reach, take(reach, reach_object(class, 0))));
    return node_of(reach, (Node){OP_GLOBAL, TYPE_GAME, type, .symbol = symbol});
}

/* The next input, as a value of the game's type. */
static const Node *take_value(Reach *reach, const HostType *type, int code) {
    const Node *input = take(reach, code);
    Op op = reach_is_object(code) ? OP_OBJECT : OP_TO_GAME;
    return node_of(reach, (Node){op, TYPE_GAME, type, .a = input});
}

static const Node *length_of(Reach *reach, const Node *array) {
    if (array->host->is_counted) return node_of(reach, (Node){OP_LENGTH, TYPE_INT, .a = array});
    return node_of(reach, (Node){OP_CONSTANT, TYPE_INT, .value.i = array->host->length});
}

static const Node *take_place(Reach *reach, const ReachedPlace *place) {
    Node node = place->root;
    if (place->kind == PLACE_ROOT) return node_of(reach, node);
    node.a = take_object(reach, reach->found.classes.items[place->owner]->type, place->owner);
    if (place->kind == PLACE_WHOLE) return node.a;
    if (place->kind == PLACE_ELEMENT) node.b = take(reach, REACH_INT);
    return node_of(reach, node);
}

/* It follows the declarations, as C89 asks. */
static void check_index(Reach *reach, const Node *place) {
    if (place->op != OP_ELEMENT) return;
    c_code_line(reach->code, "if ((gs_uint)%s >= (gs_uint)%s) return 0;", text_of(reach, place->b),
                text_of(reach, length_of(reach, place->a)));
}

static void give(Reach *reach, int code, const char *value) {
    const char *cast = reach_is_object(code) ? "(gs_int)(__INTPTR_TYPE__)"
                       : code == REACH_INT   ? "(gs_int)"
                       : code == REACH_BOOL  ? "!!"
                                             : "(double)";
    c_code_line(reach->code, "gs_put_%s(gs_io, %s%s);", code == REACH_FLOAT ? "float" : "int", cast,
                value);
    end(reach);
}

static void assign(Reach *reach, const Node *target, const Node *value) {
    c_advice_print_step(reach->code, reach->advice, &(Step){STEP_SET, 0, target, .value = value});
    end(reach);
}

static void add_setter(Reach *reach, cJSON *entry, const ReachedPlace *place) {
    const HostType *type = place->root.host;
    bool is_text = type->kind == HOST_STRING ||
                   (type->kind == HOST_ARRAY && host_is_text(type) && type->length);
    int code = is_text ? REACH_TEXT : code_of(reach, type);
    /* A C++ object may have no assignment, or one that does anything. */
    int copied = !reach->is_cpp && type->kind == HOST_RECORD ? class_of(reach, type, false) : -1;
    if (place->is_fixed || type->is_const || (!code && copied < 0)) return;
    begin(reach, entry, "set", REACH_NOTHING);
    const Node *target = take_place(reach, place);
    const Node *value = code ? take_value(reach, type, code) : take_object(reach, type, copied);
    check_index(reach, target);
    assign(reach, target, value);
}

static void add_place(Reach *reach, cJSON *entry, ReachedPlace place) {
    const HostType *type = place.root.host;
    bool is_const = place.owner >= 0 && reach->found.classes.items[place.owner]->is_const;
    place.root.type = TYPE_GAME;
    if (place.kind == PLACE_WHOLE) place.root.op = OP_DEREF;
    bool is_input = replays_read(&reach->replays, &place.root);
    place.is_fixed |= is_const || is_input;
    place.has_no_address |= is_input;
    if (is_input) json_put(entry, "indexes", cJSON_CreateTrue());
    int code = code_of(reach, type), class = class_of(reach, type, is_const);
    if (code) {
        begin(reach, entry, "get", code);
        const Node *node = take_place(reach, &place);
        check_index(reach, node);
        give(reach, code, text_of(reach, node));
    }
    add_setter(reach, entry, &place);
    if (class < 0 || place.has_no_address || place.kind == PLACE_WHOLE || (code && type->is_const))
        return;
    begin(reach, entry, "address", reach_object(class, 0));
    const Node *node = take_place(reach, &place);
    check_index(reach, node);
    give(reach, REACH_OBJECT,
         text_of(reach, node_of(reach, (Node){OP_ADDRESS, TYPE_GAME, .a = node})));
}

/* How a call takes this parameter, or REACH_NOTHING when it cannot. */
static int parameter_code(const Reach *reach, const HostType *type) {
    Arena *arena = reach->join.arena;
    bool changes = type->is_reference && !type->is_const;
    if (!c_type_name(arena, type) || strstr(type->spelling, "&&") || cpp_type_holder(type))
        return REACH_NOTHING;
    if (!changes && type->kind != HOST_RECORD)
        return type->kind == HOST_STRING ? REACH_TEXT : code_of(reach, type);
    if (reach->is_cpp && !type->is_reference &&
        !cpp_can_make(arena, cpp_type_class(type).type, CPP_COPY))
        return REACH_NOTHING;
    int class = class_of(reach, type, false);
    return class < 0 ? REACH_NOTHING : reach_object(class, 0);
}

static bool is_callable(const Reach *reach, const HostType *type) {
    const CType *own = type->handle, *result = type->target->handle;
    if (type->parameters.count >= REACH_MAX_INPUTS || own->deduces) return false;
    for (size_t i = 0; i < type->parameters.count; i++)
        if (!parameter_code(reach, type->parameters.items[i])) return false;
    return type->target->kind == HOST_VOID ||
           (code_of(reach, type->target) && !(result && result->returned));
}

/* The next input, as an argument for a listed parameter. */
static const Node *take_argument(Reach *reach, const HostType *parameter) {
    int code = parameter_code(reach, parameter);
    return reach_is_object(code) && !(code & REACH_OR_NULL)
               ? take_object(reach, parameter, reach_class(code))
               : take_value(reach, parameter, code);
}

static void finish_call(Reach *reach, const HostType *type, const char *callee, const char *list) {
    int gives = code_of(reach, type->target);
    const char *call = arena_printf(reach->join.arena, "%s(%s)", callee, list);
    if (type->target->is_given) call = cpp_call_address(reach->join.arena, type->target, call);
    if (gives) {
        give(reach, gives, call);
    } else {
        c_code_line(reach->code, "%s;", call);
        end(reach);
    }
}

/* How one of a variadic function's further arguments crosses over, or REACH_NOTHING. */
static int further_code(const Reach *reach, const Node *argument) {
    const HostType *type = argument->host;
    if (!type) return (int)argument->type;
    if (type->kind != HOST_ARRAY) return code_of(reach, type);
    int class = class_of(reach, type, false);
    return class < 0 ? REACH_NOTHING : reach_object(class, 0);
}

static const char *take_further(Reach *reach, const Node *argument) {
    int code = further_code(reach, argument);
    if (argument->host)
        return text_of(reach, argument->host->kind == HOST_ARRAY
                                  ? take_object(reach, argument->host, reach_class(code))
                                  : take_value(reach, argument->host, code));
    return arena_printf(reach->join.arena, code == REACH_BOOL ? "(int)%s" : "%s",
                        text_of(reach, take(reach, code)));
}

/* The argument that says what the rest are is the built one, and no input. */
static void add_shape(Reach *reach, cJSON *shapes, const ReachedPlace *place, const Step *call) {
    const HostType *type = place->root.host;
    const char *shape = joinpoint_call_shape(reach->join.arena, call);
    size_t listed = type->parameters.count, count = call->arguments.count;
    if (!shape || json_get(shapes, shape) || count >= REACH_MAX_INPUTS) return;
    for (size_t i = listed; i < count; i++)
        if (!further_code(reach, call->arguments.items[i])) return;
    cJSON *entry = cJSON_AddObjectToObject(shapes, shape);
    begin(reach, entry, "call", code_of(reach, type->target));
    const char *callee = text_of(reach, take_place(reach, place)), *list = "";
    for (size_t i = 0; i < count; i++)
        list = code_list(reach->join.arena, list,
                         i >= listed ? take_further(reach, call->arguments.items[i])
                         : i + 1 == listed
                             ? text_of(reach, call->arguments.items[i])
                             : text_of(reach, take_argument(reach, type->parameters.items[i])));
    finish_call(reach, type, callee, list);
}

/* Whether a built step calls this function, or one of its type through a pointer. */
static bool is_call_of(const Reach *reach, const Step *step, const ReachedPlace *place) {
    if (step->kind != STEP_CALL || step->value->host->kind != HOST_FUNCTION) return false;
    const HostSymbol *own = place->root.symbol, *called = step->value->symbol;
    if (!own) return !called && class_of(reach, step->value->host, false) == place->owner;
    return called && !strcmp(own->name, called->name) &&
           !strcmp(own->type->spelling, called->type->spelling);
}

/* One operation for each number of arguments that it takes, from the fewest; or if it is variadic,
 * for each shape of call that was built. */
static void add_calls(Reach *reach, cJSON *entry, ReachedPlace place) {
    const HostType *type = place.root.host;
    place.root.type = TYPE_GAME;
    if (!is_callable(reach, type)) return;
    if (type->variadic) {
        cJSON *shapes = cJSON_AddObjectToObject(entry, "shapes");
        for (size_t i = 0; i < reach->built.count; i++)
            if (is_call_of(reach, reach->built.items[i], &place))
                add_shape(reach, shapes, &place, reach->built.items[i]);
        return;
    }
    for (size_t count = type->parameters.count - type->optional; count <= type->parameters.count;
         count++) {
        begin(reach, entry, "call", code_of(reach, type->target));
        const char *callee = text_of(reach, take_place(reach, &place)), *list = "";
        for (size_t i = 0; i < count; i++)
            list = code_list(reach->join.arena, list,
                             text_of(reach, take_argument(reach, type->parameters.items[i])));
        finish_call(reach, type, callee, list);
    }
}

static void add_symbols(Reach *reach, cJSON *list, CNames names, int owner) {
    for (size_t i = 0; i < names.count; i++) {
        const HostSymbol *symbol = names.items[i].symbol;
        cJSON *entry = joinpoint_add_symbol(&reach->join, list, names.items[i].name, symbol);
        bool is_constant = symbol->kind == SYMBOL_CONSTANT;
        ReachedPlace place = {
            owner, owner < 0 ? PLACE_ROOT : PLACE_MEMBER,
            .root = {owner < 0 ? OP_GLOBAL : OP_FIELD, .host = symbol->type, .symbol = symbol},
            .is_fixed = is_constant || symbol->fixed,
            .has_no_address =
                symbol->is_bit_field || (is_constant && symbol->type->kind != HOST_ARRAY)};
        if (symbol->kind != SYMBOL_FUNCTION) add_place(reach, entry, place);
        /* A const class may have been found through a type that is not, and so list any method. */
        else if (owner < 0 || reach->found.classes.items[owner]->is_const ==
                                  reach->found.classes.items[owner]->type->is_const)
            add_calls(reach, entry, place);
    }
}

static void add_text(Reach *reach, cJSON *entry, int number) {
    const HostType *type = reach->found.classes.items[number]->type;
    if (!type->is_char && (type->kind == HOST_POINTER || !host_is_text(type))) return;
    begin(reach, entry, "text", REACH_TEXT);
    const Node *text = take_object(reach, type, number);
    if (type->is_char)
        text = node_of(reach, (Node){OP_ADDRESS, TYPE_GAME,
                                     host_pointer_to(reach->join.arena, type), .a = text});
    const Node *out = declare(reach, TYPE_STRING);
    reach->advice->needs |= C_NEEDS_TEXT;
    assign(reach, out, node_of(reach, (Node){OP_FROM_GAME, TYPE_STRING, .a = text}));
}

static bool converts(const CClass *from, const CClass *to) {
    Strings names = to->type->names, bases = from->type->bases;
    if (from == to || (from->is_const && !to->is_const && !to->type->is_char)) return false;
    bool derives = names.count && strings_have(&bases, names.items[names.count - 1]);
    return derives || !strcmp(from->key, to->key) ||
           (to->type->kind == HOST_VOID && from->type->kind != HOST_FUNCTION);
}

static void add_casts(Reach *reach, cJSON *casts, int number) {
    Arena *arena = reach->join.arena;
    const CClass *from = reach->found.classes.items[number];
    for (size_t i = 0; i < reach->found.classes.count; i++) {
        const CClass *to = reach->found.classes.items[i];
        if (!converts(from, to)) continue;
        int gives = reach_object((int)i, REACH_OR_NULL);
        begin(reach, casts, arena_printf(arena, "%zu", i), gives);
        const char *address = text_of(reach, take(reach, reach_object(number, REACH_OR_NULL)));
        give(reach, gives,
             arena_printf(arena, "(%s *)(%s *)(__INTPTR_TYPE__)%s", c_type_name(arena, to->type),
                          c_type_name(arena, from->type), address));
    }
}

/* A function may be called through a pointer only where built advice calls one of its type so. */
static void add_callee(Reach *reach, cJSON *entry, ReachedPlace place) {
    size_t i = 0;
    while (i < reach->built.count && !is_call_of(reach, reach->built.items[i], &place)) i++;
    if (i < reach->built.count) add_calls(reach, entry, place);
}

static bool is_replay_for(const Reach *reach, const Replay *replay, int class) {
    const HostType *base = replay->base->host;
    return class_of(reach, base->kind == HOST_POINTER ? base->target : base, false) == class;
}

/* Takes the object that a pointer points at, or an array of unknown length, and an index. Gives the
 * element if a replay comes to it. `only` lists the indexes, when all are constants. */
static void add_offset(Reach *reach, cJSON *entry, int number) {
    Arena *arena = reach->join.arena;
    const CClass *class = reach->found.classes.items[number];
    const HostType *type =
        class->type->kind == HOST_ARRAY && !class->type->length ? class->type->target : class->type;
    int gives = class_of(reach, type, class->is_const);
    if (!reach->replays.all.count || gives < 0) return;
    const Replay *first = reach->replays.all.items, *last = first + reach->replays.all.count;
    while (first < last && !is_replay_for(reach, first, number)) first++;
    if (first == last) return;

    cJSON *only = cJSON_AddArrayToObject(entry, "only");
    begin(reach, entry, "offset", reach_object(gives, 0));
    const char *address = text_of(reach, take(reach, reach_object(number, 0)));
    const char *index = text_of(reach, take(reach, REACH_INT));
    for (const Replay *replay = first; replay < last; replay++) {
        if (!is_replay_for(reach, replay, number)) continue;
        if (replay->index->op == OP_CONSTANT && json_get(entry, "only"))
            json_push(only, json_int(replay->index->value.i));
        else
            cJSON_DeleteItemFromObject(entry, "only");
        c_advice_print_part(reach->code, reach->advice, &replay->steps);
    }
    c_code_line(reach->code, "return 0;");
    for (const Replay *replay = first; replay < last; replay++)
        if (is_replay_for(reach, replay, number))
            c_code_line(reach->code, "gs_past_%zu:", replay->found);
    give(reach, REACH_OBJECT,
         arena_printf(arena, "((%s *)(__INTPTR_TYPE__)%s + %s)", c_type_name(arena, type), address,
                      index));
}

static void add_class(Reach *reach, cJSON *entry, int number) {
    const CClass *class = reach->found.classes.items[number];
    const HostType *type = class->type;
    const Behaviour *behaviour = reach->found.set->behaviour;
    json_put(entry, "type", joinpoint_type(&reach->join, type));
    cJSON *patterns = cJSON_AddArrayToObject(entry, "patterns");
    for (size_t i = 0; type->kind == HOST_RECORD && i < behaviour->patterns.count; i++) {
        const char *name = behaviour->patterns.items[i]->object.type.name;
        if (name && host_is_named(type, name)) json_push(patterns, json_uint(i));
    }
    add_casts(reach, cJSON_AddObjectToObject(entry, "casts"), number);
    if (!class->is_open) return;

    add_text(reach, entry, number);
    add_symbols(reach, cJSON_AddArrayToObject(entry, "members"), class->members, number);
    if (type->kind != HOST_RECORD || class->members.count)
        (type->kind == HOST_FUNCTION ? add_callee : add_place)(
            reach, cJSON_AddObjectToObject(entry, "whole"),
            (ReachedPlace){number, PLACE_WHOLE, .root.host = type});
    add_offset(reach, entry, number);
    if (type->is_counted || (type->kind == HOST_ARRAY && type->length))
        add_place(
            reach, cJSON_AddObjectToObject(entry, "element"),
            (ReachedPlace){number, PLACE_ELEMENT, .root = {OP_ELEMENT, .host = type->target}});
    if (!type->is_counted) return;
    begin(reach, entry, "length", REACH_INT);
    give(reach, REACH_INT, text_of(reach, length_of(reach, take_object(reach, type, number))));
}

static void add_frame(Reach *reach, const CDefinition *definition) {
    const HostFunction *function = &definition->host;
    const cJSON *json = reach->join.json;
    /* A constructor's initializers have read its arguments before any advice runs. */
    bool is_late = reach->is_cpp && !function->kind && cpp_is_special(definition->cursor);
    for (size_t i = 0; i < function->parameters.count; i++) {
        Node argument = {OP_ARGUMENT, .host = function->parameters.items[i].type,
                         .value.i = (int64_t)i};
        add_place(reach, cJSON_GetArrayItem(json_get(json, "parameters"), (int)i),
                  (ReachedPlace){-1, .root = argument, .is_fixed = is_late});
    }
    if (reach->advice->frame->has_result)
        add_place(reach, json_get(json, "result"),
                  (ReachedPlace){-1, .root = {OP_RESULT, .host = function->result}});
    if (function->self)
        add_place(reach, json_get(json, "self"),
                  (ReachedPlace){-1, .root = {OP_THIS, .host = function->self}, true, true});
}

static int find_class(const JoinPoint *join, const HostType *type) {
    const CClasses *found = &((const Reach *)join)->found;
    int exact = c_classes_number(found, type, type->is_const);
    return exact >= 0 ? exact : c_classes_number(found, type, !type->is_const);
}

/* A pointcut on every function would otherwise describe every struct thousands of times. */
static bool is_singled_out(Lowerings woven) {
    for (size_t i = 0; i < woven.count; i++)
        if (strcmp(woven.items[i]->match.pointcut->text, "*") != 0) return true;
    return false;
}

/* An operation's input, by a name that none of the advice's locals can hide. */
static const Node *input_at(Reach *reach, int number) {
    HostSymbol *symbol = ARENA_NEW(reach->join.arena, HostSymbol);
    symbol->name = arena_printf(reach->join.arena, "gs_as_int(&gs_io[%d])", number);
    return node_of(reach, (Node){OP_GLOBAL, TYPE_INT, &host_void, .symbol = symbol});
}

const cJSON *c_reach_print(CCode *code, CAdvice *advice, CHost *host, Lowerings woven,
                           unsigned phases) {
    const HostFunction *function = &host->from->host;
    Reach reach = {.join = {code->arena, .class_of = find_class},
                   .found = {code->arena, host, .set = host->unit->request->aspects},
                   .code = code,
                   .advice = advice,
                   .is_cpp = host->unit->cpp_year != 0};
    c_classes_find(&reach.found, function, woven, is_singled_out(woven));
    for (size_t i = 0; i < woven.count; i++)
        advice_add_steps(code->arena, woven.items[i]->body, &reach.built);
    reach.replays =
        (Replays){code->arena, .base = input_at(&reach, 0), .index = input_at(&reach, 1)};
    replays_find(&reach.replays, woven);
    joinpoint_start(&reach.join, function, woven, phases);
    cJSON *json = reach.join.json, *classes = cJSON_AddArrayToObject(json, "classes");
    reach.operations = cJSON_AddArrayToObject(json, "operations");
    add_frame(&reach, host->from);
    add_symbols(&reach, cJSON_AddArrayToObject(json, "globals"), reach.found.globals, -1);
    for (size_t i = 0; i < reach.found.classes.count; i++) {
        cJSON *entry = cJSON_CreateObject();
        if (json_push(classes, entry)) add_class(&reach, entry, (int)i);
    }
    return joinpoint_finish(&reach.join);
}

/* The game's places and functions, as operations. */
#include <inttypes.h>
#include <string.h>

#include "schemas/reach.h"
#include "weaver/language/manifest/joinpoint.h"
#include "weaver/targets/pushed/sandbox.h"

/* A place's entry in the join, and the inputs that say which one of its kind is meant. */
typedef struct {
    const cJSON *entry;
    const char *inputs, *name;
    int input_count;
} GamePlace;

enum { IS_CALL, GIVES, FIRST_INPUT };

static int code_at(const Sandbox *box, int64_t operation, int position) {
    int64_t code = 0;
    json_as_int(cJSON_GetArrayItem(stored_entry(box->stored->operations, operation), position),
                &code);
    return code < 0 || code > INT16_MAX ? 0 : (int)code;
}

static const cJSON *class_part(const Sandbox *box, Held object, const char *name) {
    return json_get(stored_entry(box->stored->classes, object.class), name);
}

static int new_register(Sandbox *box) {
    if (++box->next_register >= box->register_count) box->register_count = box->next_register + 1;
    return box->next_register;
}

/* An operation that gives an object also takes the register to put it in. */
static Held perform(Sandbox *box, int64_t operation, const char *inputs) {
    int gives = code_at(box, operation, GIVES);
    if (reach_is_object(gives))
        inputs = arena_printf(box->arena, "%s, %d", inputs, new_register(box));
    return (Held){arena_printf(box->arena, "op(%" PRId64 "%s)", operation, inputs),
                  reach_is_object(gives) ? reach_class(gives) : -1};
}

static const char *input(Sandbox *box, const char *before, const char *text) {
    return arena_printf(box->arena, "%s, %s", before, text);
}

static const char *convert(Sandbox *box, Held object, int class) {
    if (object.class < 0 || object.class == class) return object.text;
    int64_t cast =
        json_get_int(class_part(box, object, "casts"), arena_printf(box->arena, "%d", class), -1);
    if (cast < 0) return sandbox_refuse(box, "it takes a pointer for one of another type");
    return perform(box, cast, input(box, "", object.text)).text;
}

static Held address_of(Sandbox *box, const Node *place);

static GamePlace part_of(Sandbox *box, Held object, const cJSON *entry, const char *name) {
    return (GamePlace){entry, input(box, "", object.text), name, 1};
}

static bool is_listed(const cJSON *list, const Node *index) {
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        int64_t value;
        if (json_as_int(item, &value) && value == index->value.i) return true;
    }
    return false;
}

/* An element of a pointer, or of an array of unknown length. The build checks the index as it runs,
 * and what is sure to fail there is refused here. */
static Held offset_of(Sandbox *box, const Node *base, const Node *index) {
    bool is_pointer = base->host->kind == HOST_POINTER, is_constant = index->op == OP_CONSTANT;
    Held object = (is_pointer ? sandbox_pointer : address_of)(box, base);
    if (is_pointer && is_constant && !index->value.i) return object;
    int64_t operation =
        json_get_int(stored_entry(box->stored->classes, object.class), "offset", -1);
    const cJSON *only = class_part(box, object, "only");
    if (!stored_entry(box->stored->operations, operation))
        sandbox_refuse(box,
                       "it indexes '%s', which has no known size, and built advice does not index "
                       "it by constants, parameters, or values that advice leaves unchanged",
                       base->host->spelling);
    else if (only && !(is_constant && is_listed(only, index)))
        sandbox_refuse(box, "it indexes '%s', which has no known size, where built advice does not",
                       base->host->spelling);
    return perform(box, operation,
                   input(box, input(box, "", object.text), sandbox_value(box, index)));
}

static GamePlace element_of(Sandbox *box, const Node *array, const Node *index) {
    if (joinpoint_is_unsized(array)) {
        Held element = offset_of(box, array, index);
        return part_of(box, element, class_part(box, element, "whole"), "this element");
    }
    Held object = address_of(box, array);
    GamePlace target = part_of(box, object, class_part(box, object, "element"), "this element");
    return (GamePlace){target.entry, input(box, target.inputs, sandbox_value(box, index)),
                       target.name, 2};
}

static GamePlace target_of(Sandbox *box, const Node *place) {
    const cJSON *join = box->stored->json;
    const char *name = place->symbol ? arena_printf(box->arena, "'%s'", place->symbol->name) : "";
    Held owner;
    switch (place->op) {
    case OP_ARGUMENT:
        name = box->lowered->match.arguments[place->value.i].name;
        return (GamePlace){cJSON_GetArrayItem(json_get(join, "parameters"), (int)place->value.i),
                           "", .name = arena_printf(box->arena, "'%s'", name)};
    case OP_RESULT: return (GamePlace){json_get(join, "result"), "", .name = "the result"};
    case OP_THIS: return (GamePlace){json_get(join, "self"), "", .name = "'this'"};
    case OP_GLOBAL:
        return (GamePlace){place->symbol ? place->symbol->handle : NULL, "", .name = name};
    case OP_ELEMENT: return element_of(box, place->a, place->b);
    case OP_FIELD:
        owner = address_of(box, place->a);
        return part_of(
            box, owner,
            place->symbol ? stored_member(box->stored, owner.class, place->symbol) : NULL, name);
    case OP_DEREF:
        owner = sandbox_pointer(box, place->a);
        return part_of(box, owner, class_part(box, owner, "whole"), "what this points at");
    default:
        return (GamePlace){.inputs =
                               sandbox_refuse(box, "it holds a whole '%s'", place->host->spelling),
                           .name = ""};
    }
}

static int64_t operation_for(Sandbox *box, GamePlace target, const char *verb) {
    int64_t operation = json_get_int(target.entry, verb, -1);
    if (!stored_entry(box->stored->operations, operation))
        sandbox_refuse(box, "this build gives pushed advice no way to %s %s%s",
                       strcmp(verb, "address") ? verb : "reach", target.name,
                       json_get(target.entry, "indexes")
                           ? ", which decides where built advice indexes a pointer"
                           : "");
    return operation;
}

static Held address_of(Sandbox *box, const Node *place) {
    if (place->op == OP_DEREF) return sandbox_pointer(box, place->a);
    if (place->op == OP_ELEMENT && joinpoint_is_unsized(place->a))
        return offset_of(box, place->a, place->b);
    GamePlace target = target_of(box, place);
    return perform(box, operation_for(box, target, "address"), target.inputs);
}

/* The arguments and the result are handed over as the run starts, and taken back as it ends, unless
 * something else may see them in between. */
static const char *cached_place(Sandbox *box, const Node *place, GamePlace target) {
    const Lowered *lowered = box->lowered;
    if (place->op != OP_ARGUMENT && place->op != OP_RESULT && place->op != OP_THIS) return NULL;
    bool is_assigned =
        place->op == OP_RESULT || (place->op == OP_ARGUMENT && lowered->assigns[place->value.i]);
    if (!box->caches_frame || place->host->is_reference || !json_get(target.entry, "get") ||
        (is_assigned && (lowered->proceeds || !host_is_number(place->host))))
        return NULL;
    return sandbox_cached(box, operation_for(box, target, "get"));
}

static Held get(Sandbox *box, const Node *place) {
    GamePlace target = target_of(box, place);
    int64_t operation = operation_for(box, target, "get");
    const char *cached = cached_place(box, place, target);
    if (!cached) return perform(box, operation, target.inputs);
    int gives = code_at(box, operation, GIVES);
    return (Held){cached, reach_is_object(gives) ? reach_class(gives) : -1};
}

const char *sandbox_read(Sandbox *box, const Node *place) { return get(box, place).text; }

static int pointed_class(Sandbox *box, const HostType *pointer) {
    int class = stored_class(pointer->target);
    if (class < 0)
        sandbox_refuse(box, "this build does not describe '%s'", pointer->target->spelling);
    return class;
}

static Held object_of(Sandbox *box, const Node *node) {
    bool is_own = node->a->op == OP_SLOT && node->a->value.i == 0;
    int class = pointed_class(box, node->host);
    const char *key = sandbox_value(box, is_own ? node->a->a : node->a);
    return (Held){arena_printf(box->arena, "%s(%s, %d, %d)", is_own ? "own_object" : "object", key,
                               class, new_register(box)),
                  class};
}

Held sandbox_pointer(Sandbox *box, const Node *node) {
    if (node->op == OP_CONSTANT) return (Held){"0", -1};
    if (node->op == OP_TO_GAME && node->a->type == TYPE_GAME) return sandbox_pointer(box, node->a);
    if (node->host->kind == HOST_ARRAY) {
        static const Node zero = {OP_CONSTANT, .type = TYPE_INT};
        return address_of(
            box, &(Node){OP_ELEMENT, TYPE_GAME, node->host->target, .a = node, .b = &zero});
    }
    if (node->host->kind != HOST_POINTER || node->op == OP_TO_GAME)
        return (Held){sandbox_refuse(box, "it holds a '%s'", node->host->spelling), -1};
    switch (node->op) {
    case OP_LOCAL: return (Held){sandbox_local(box, node->local), pointed_class(box, node->host)};
    case OP_ADDRESS: return address_of(box, node->a);
    case OP_OBJECT: return object_of(box, node);
    default: return get(box, node);
    }
}

static const char *ask_class(Sandbox *box, Held object, const char *verb) {
    GamePlace target =
        part_of(box, object, stored_entry(box->stored->classes, object.class), "this");
    if (!json_get(target.entry, verb))
        return sandbox_refuse(box, "this build gives pushed advice no way to read this %s", verb);
    return perform(box, operation_for(box, target, verb), target.inputs).text;
}

const char *sandbox_text(Sandbox *box, const Node *node) {
    bool is_pointer = node->host->kind == HOST_POINTER;
    return ask_class(box, (is_pointer ? sandbox_pointer : address_of)(box, node), "text");
}

const char *sandbox_length(Sandbox *box, const Node *array) {
    return ask_class(box, address_of(box, array), "length");
}

/* A value of the game's, as an operation takes it. */
static const char *as_input(Sandbox *box, const Node *value, int code) {
    if (value->type != TYPE_GAME) return sandbox_value(box, value);
    if (value->op == OP_TO_GAME && value->a->type == TYPE_STRING) {
        if (value->a->op == OP_CONSTANT && value->a->value.s)
            json_push(box->texts, json_string(value->a->value.s));
        return sandbox_value(box, value->a);
    }
    if (code == REACH_TEXT) return value->op == OP_CONSTANT ? "\"\"" : sandbox_text(box, value);
    if (!reach_is_object(code)) return sandbox_number(box, value);
    Held object = (code & REACH_OR_NULL ? sandbox_pointer : address_of)(box, value);
    return convert(box, object, reach_class(code));
}

static const char *keep(Sandbox *box, const Node *local, Held object) {
    return arena_printf(box->arena, "%s = move(%s, %d)", sandbox_local(box, local->local),
                        convert(box, object, pointed_class(box, local->host)),
                        box->local_registers[local->local->index]);
}

static void write_back(Sandbox *box, const char *cached, int64_t operation) {
    for (size_t i = 0; i < box->written.count; i++)
        if (!strcmp(box->written.items[i], cached)) return;
    LIST_PUSH(box->arena, &box->written, cached);
    json_push(box->writes, json_int(operation));
}

const char *sandbox_store(Sandbox *box, const Node *place, const Node *value) {
    if (place->op == OP_LOCAL && place->host->kind == HOST_POINTER)
        return keep(box, place, sandbox_pointer(box, value));
    const char *name = NULL;
    if (place->op == OP_LOCAL && host_is_number(place->host)) {
        name = sandbox_local(box, place->local);
    } else {
        GamePlace target = target_of(box, place);
        int64_t operation = operation_for(box, target, "set");
        int code = code_at(box, operation, FIRST_INPUT + target.input_count);
        name = cached_place(box, place, target);
        if (!name)
            return perform(box, operation, input(box, target.inputs, as_input(box, value, code)))
                .text;
        write_back(box, name, operation);
    }
    return arena_printf(box->arena, "%s = %s", name, sandbox_number(box, value));
}

const char *sandbox_call(Sandbox *box, const Step *step) {
    const Node *callee = step->value;
    const HostType *type = callee->host;
    if (type->kind != HOST_FUNCTION) return sandbox_refuse(box, "it calls a '%s'", type->spelling);
    GamePlace target = target_of(box, callee);
    if (type->variadic) {
        const char *shape = joinpoint_call_shape(box->arena, step);
        target.entry = shape ? json_get(json_get(target.entry, "shapes"), shape) : NULL;
        if (!target.entry)
            return sandbox_refuse(box, "a variadic function takes only a format that built advice "
                                       "writes out, with the same types after it");
    }
    int64_t operation = operation_for(box, target, "call");
    if (box->obstacle) return "";
    if (!type->variadic)
        operation += (int64_t)(step->arguments.count - (type->parameters.count - type->optional));
    for (size_t i = 0; i < step->arguments.count; i++) {
        if (type->variadic && i + 1 == type->parameters.count) continue;
        int code = code_at(box, operation, FIRST_INPUT + target.input_count++);
        target.inputs = input(box, target.inputs, as_input(box, step->arguments.items[i], code));
    }
    Held result = perform(box, operation, target.inputs);
    if (!step->target) return result.text;
    if (step->target->host->kind == HOST_POINTER) return keep(box, step->target, result);
    return arena_printf(box->arena, "%s = %s", sandbox_local(box, step->target->local),
                        result.text);
}

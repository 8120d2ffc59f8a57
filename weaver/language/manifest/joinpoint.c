#include "weaver/language/manifest/joinpoint.h"

static const char *printed(Arena *arena, const cJSON *json) {
    Text *text = arena_text(arena);
    json_print(text, json);
    return text_string(text);
}

/* What is zero, false or empty is left out. */
static void put_number(cJSON *json, const char *name, int64_t value) {
    if (value) json_put(json, name, json_int(value));
}

static void put_flag(cJSON *json, const char *name, bool value) {
    if (value) json_put(json, name, cJSON_CreateTrue());
}

static void put_strings(cJSON *json, const char *name, Strings strings) {
    cJSON *list = strings.count ? cJSON_AddArrayToObject(json, name) : NULL;
    for (size_t i = 0; i < strings.count; i++) json_push(list, json_string(strings.items[i]));
}

cJSON *joinpoint_type(JoinPoint *join, const HostType *type) {
    cJSON *json = cJSON_CreateObject();
    put_number(json, "kind", type->kind);
    json_put(json, "spelling", json_string(type->spelling));
    put_strings(json, "names", type->names);
    put_strings(json, "bases", type->bases);
    put_flag(json, "const", type->is_const);
    put_flag(json, "reference", type->is_reference);
    put_flag(json, "signed", type->is_signed);
    put_flag(json, "char", type->is_char);
    put_flag(json, "variadic", type->variadic);
    put_flag(json, "counted", type->is_counted);
    put_flag(json, "given", type->is_given);
    put_number(json, "bits", type->bits);
    put_number(json, "length", type->length);
    put_number(json, "optional", (int64_t)type->optional);
    put_number(json, "likely", type->likely);
    if (type->target) json_put(json, "target", joinpoint_type(join, type->target));
    cJSON *parameters = type->parameters.count ? cJSON_AddArrayToObject(json, "parameters") : NULL;
    for (size_t i = 0; i < type->parameters.count; i++)
        json_push(parameters, joinpoint_type(join, type->parameters.items[i]));
    int class = join->class_of ? join->class_of(join, type) : -1;
    if (class >= 0) json_put(json, "class", json_int(class));

    size_t known = join->types.all.count;
    size_t number = names_number(join->arena, &join->types, printed(join->arena, json));
    if (number == known)
        json_push(json_get(join->json, "types"), json);
    else
        cJSON_Delete(json);
    return json_uint(number);
}

static cJSON *typed(JoinPoint *join, const char *name, const HostType *type) {
    cJSON *json = cJSON_CreateObject();
    if (name) json_put(json, "name", json_string(name));
    json_put(json, "type", joinpoint_type(join, type));
    return json;
}

cJSON *joinpoint_add_symbol(JoinPoint *join, cJSON *list, const char *name,
                            const HostSymbol *symbol) {
    cJSON *json = typed(join, name, symbol->type);
    put_number(json, "kind", symbol->kind);
    put_flag(json, "bit_field", symbol->is_bit_field);
    put_flag(json, "takes_owner", symbol->takes_owner);
    if (symbol->check) json_put(json, "check", json_string(symbol->check));
    if (symbol->scope) json_put(json, "scope", json_string(symbol->scope));
    if (symbol->fixed) json_put(json, "fixed", json_string(symbol->fixed));
    return json_push(list, json) ? json : NULL;
}

void joinpoint_start(JoinPoint *join, const HostFunction *function, Lowerings advice,
                     unsigned phases) {
    cJSON *json = join->json = arena_defer(join->arena, json_release, cJSON_CreateObject());
    json_put(json, "function", json_string(function->name));
    json_put(json, "file", json_string(function->file));
    json_put(json, "path", json_string(function->path ? function->path : function->file));
    json_put(json, "line", json_int(function->line));
    json_put(json, "signature", json_string(function->signature));
    put_flag(json, "variadic", function->variadic);
    put_number(json, "place", function->kind);
    if (function->kind) json_put(json, "holder", json_string(function->holder));
    put_strings(json, "aliases", function->aliases);
    put_number(json, "phases", phases);
    cJSON *list = cJSON_AddArrayToObject(json, "advice");
    for (size_t i = 0; i < advice.count; i++)
        json_push(list, json_uint(advice.items[i]->match.advice->index));

    cJSON_AddArrayToObject(json, "types");
    list = cJSON_AddArrayToObject(json, "parameters");
    for (size_t i = 0; i < function->parameters.count; i++) {
        const HostParameter *parameter = &function->parameters.items[i];
        json_push(list, typed(join, parameter->name, parameter->type));
    }
    json_put(json, "result", typed(join, NULL, function->result));
    if (function->self) json_put(json, "self", typed(join, NULL, function->self));
}

const cJSON *joinpoint_finish(JoinPoint *join) {
    char key[HASH_TEXT_SIZE];
    hash_format(hash_string(HASH_START, printed(join->arena, join->json)), key);
    json_put(join->json, "key", json_string(key));
    return join->json;
}

Strings joinpoint_game_names(Arena *arena, const AspectSet *set) {
    NameSet names = {0};
    for (size_t i = 0; i < set->advice.count; i++) {
        Strings own = set->advice.items[i]->game_names;
        for (size_t j = 0; j < own.count; j++) names_number(arena, &names, own.items[j]);
    }
    return names.all;
}

bool joinpoint_is_unsized(const Node *node) {
    const HostType *type = node->host;
    return type && (type->kind == HOST_POINTER ||
                    (type->kind == HOST_ARRAY && !type->length && !type->is_counted));
}

const char *joinpoint_call_shape(Arena *arena, const Step *call) {
    size_t listed = call->value->host->parameters.count;
    Text *shape = arena_text(arena);
    if (listed) {
        if (listed > call->arguments.count) return NULL;
        const Node *last = call->arguments.items[listed - 1];
        const Node *given = last->op == OP_TO_GAME ? last->a : last;
        if (given->op != OP_CONSTANT || given->type == TYPE_GAME) return NULL;
        value_print_json(shape, given->type == TYPE_STRING ? VALUE_STRING : VALUE_INT,
                         given->value);
    }
    for (size_t i = listed; i < call->arguments.count; i++) {
        const Node *node = call->arguments.items[i];
        text_printf(shape, node->host ? ", the game's %s" : ", %s",
                    node->host ? node->host->spelling : type_word(node->type));
    }
    return text_string(shape);
}

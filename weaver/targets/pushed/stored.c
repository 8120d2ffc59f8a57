#include "weaver/targets/pushed/stored.h"

#include <string.h>

enum { MAX_TYPE_DEPTH = 32 };

static const HostType unknown = {.kind = HOST_OPAQUE, .spelling = "?"};

const cJSON *stored_entry(Entries entries, int64_t number) {
    return number >= 0 && (size_t)number < entries.count ? entries.items[number] : NULL;
}

int stored_class(const HostType *type) { return (int)json_get_int(type->handle, "class", -1); }

static Entries entries_of(Arena *arena, const cJSON *list) {
    Entries entries = {0};
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        LIST_PUSH(arena, &entries, item);
    }
    return entries;
}

static Strings strings_of(Arena *arena, const cJSON *list) {
    Strings strings = {0};
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        if (cJSON_IsString(item)) LIST_PUSH(arena, &strings, item->valuestring);
    }
    return strings;
}

/* Only a type that has been read already can be named, so there is no cycle. */
static const HostType *type_at(const Stored *stored, const cJSON *number) {
    uint64_t index;
    return json_as_uint(number, &index) && index < stored->types.count ? stored->types.items[index]
                                                                       : &unknown;
}

static bool is_deeper(const HostType *type, int depth) {
    if (!depth) return true;
    return type->target && is_deeper(type->target, depth - 1);
}

static int64_t within(const cJSON *json, const char *name, int64_t most) {
    int64_t value = json_get_int(json, name, 0);
    return value < 0 || value > most ? 0 : value;
}

static const HostType *read_type(const Stored *stored, const cJSON *json) {
    Arena *arena = stored->arena;
    HostType *type = ARENA_NEW(arena, HostType);
    *type = (HostType){.kind = (HostKind)within(json, "kind", HOST_OPAQUE),
                       .spelling = json_get_string(json, "spelling", "?"),
                       .names = strings_of(arena, json_get(json, "names")),
                       .is_const = json_get_bool(json, "const", false),
                       .is_reference = json_get_bool(json, "reference", false),
                       .bits = (int)within(json, "bits", 128),
                       .is_signed = json_get_bool(json, "signed", false),
                       .is_char = json_get_bool(json, "char", false),
                       .length = within(json, "length", INT64_MAX),
                       .variadic = json_get_bool(json, "variadic", false),
                       .is_given = json_get_bool(json, "given", false),
                       .is_counted = json_get_bool(json, "counted", false),
                       .bases = strings_of(arena, json_get(json, "bases")),
                       .likely = (HostKind)within(json, "likely", HOST_OPAQUE),
                       .handle = (void *)json};
    if (type->kind == HOST_POINTER || type->kind == HOST_ARRAY || type->kind == HOST_FUNCTION ||
        type->is_counted)
        type->target = type_at(stored, json_get(json, "target"));
    const cJSON *number;
    cJSON_ArrayForEach(number, json_get(json, "parameters")) {
        const HostType *parameter = type_at(stored, number);
        bool is_callback = parameter->kind == HOST_POINTER && parameter->target->parameters.count;
        LIST_PUSH(arena, &type->parameters,
                  is_callback || parameter->parameters.count ? &unknown : parameter);
    }
    type->optional = (size_t)within(json, "optional", (int64_t)type->parameters.count);
    return is_deeper(type, MAX_TYPE_DEPTH) || (type->kind == HOST_INT && !type->bits) ? &unknown
                                                                                      : type;
}

static HostSymbol *read_symbol(const Stored *stored, const cJSON *json) {
    HostSymbol *symbol = ARENA_NEW(stored->arena, HostSymbol);
    *symbol = (HostSymbol){.kind = (SymbolKind)within(json, "kind", SYMBOL_FUNCTION),
                           .name = json_get_string(json, "name", ""),
                           .type = type_at(stored, json_get(json, "type")),
                           .is_bit_field = json_get_bool(json, "bit_field", false),
                           .takes_owner = json_get_bool(json, "takes_owner", false),
                           .fixed = json_get_string(json, "fixed", NULL),
                           .check = json_get_string(json, "check", NULL),
                           .scope = json_get_string(json, "scope", NULL),
                           .handle = (void *)json};
    /* In Lua, what is known of a value's members goes with its name. */
    if (symbol->type->kind == HOST_DYNAMIC) {
        HostType *own = memcpy(ARENA_NEW(stored->arena, HostType), symbol->type, sizeof *own);
        own->handle = (void *)json;
        symbol->type = own;
    }
    return symbol;
}

static const HostSymbol *look_in(const Stored *stored, const cJSON *list, const char *name) {
    const HostSymbol *first = NULL, **link = &first;
    const cJSON *json;
    cJSON_ArrayForEach(json, list) {
        if (strcmp(json_get_string(json, "name", ""), name) != 0) continue;
        HostSymbol *symbol = read_symbol(stored, json);
        if (first && (first->type->kind != HOST_FUNCTION || symbol->type->kind != HOST_FUNCTION))
            break;
        *link = symbol;
        link = &symbol->overload;
    }
    return first;
}

static const cJSON *members_of(const Stored *stored, int class) {
    return json_get(stored_entry(stored->classes, class), "members");
}

const cJSON *stored_member(const Stored *stored, int class, const HostSymbol *symbol) {
    const HostSymbol *other = look_in(stored, members_of(stored, class), symbol->name);
    while (other && other->overload && other->type != symbol->type) other = other->overload;
    return other ? other->handle : NULL;
}

static const HostSymbol *find(Host *host, const HostFunction *from, const char *name) {
    (void)from;
    Stored *stored = (Stored *)host;
    const HostSymbol *symbol = look_in(stored, json_get(stored->json, "globals"), name);
    stored->missed |= !symbol;
    return symbol;
}

static const HostSymbol *member(Host *host, const HostType *owner, const char *name) {
    Stored *stored = (Stored *)host;
    if (owner->kind == HOST_DYNAMIC) {
        const HostSymbol *own = look_in(stored, json_get(owner->handle, "members"), name);
        return own ? own : look_in(stored, json_get(stored->json, "members"), name);
    }
    const HostSymbol *symbol = look_in(stored, members_of(stored, stored_class(owner)), name);
    stored->missed |= !symbol;
    return symbol;
}

static const HostType *type(Host *host, const HostFunction *from, const char *name) {
    Stored *stored = (Stored *)host;
    if (from->language == LANGUAGE_LUA) return &host_dynamic;
    const HostType *found = NULL;
    for (size_t i = 0; i < stored->types.count && (!found || found->is_const); i++) {
        const HostType *next = stored->types.items[i];
        if (!next->is_reference && host_is_named(next, name)) found = next;
    }
    stored->missed |= !found;
    return found;
}

static void suggest(Host *host, const HostFunction *from, const HostType *owner,
                    Suggestion *suggestion) {
    (void)from;
    const Stored *stored = (Stored *)host;
    const cJSON *json;
    const cJSON *list =
        owner ? members_of(stored, stored_class(owner)) : json_get(stored->json, "globals");
    cJSON_ArrayForEach(json, list) {
        suggest_consider(suggestion, json_get_string(json, "name", ""));
    }
}

Stored *stored_read(Arena *arena, const cJSON *join, Language language) {
    Stored *stored = ARENA_NEW(arena, Stored);
    *stored = (Stored){{find, member, type, suggest},
                       arena,
                       join,
                       .classes = entries_of(arena, json_get(join, "classes")),
                       .operations = entries_of(arena, json_get(join, "operations"))};
    const cJSON *json, *self = json_get(join, "self");
    cJSON_ArrayForEach(json, json_get(join, "types")) {
        const HostType *next = read_type(stored, json);
        LIST_PUSH(arena, &stored->types, next);
    }
    HostFunction *function = &stored->function;
    *function =
        (HostFunction){.language = language,
                       .name = json_get_string(join, "function", ""),
                       .file = json_get_string(join, "file", ""),
                       .path = json_get_string(join, "path", NULL),
                       .line = (unsigned)within(join, "line", INT32_MAX),
                       .signature = json_get_string(join, "signature", ""),
                       .variadic = json_get_bool(join, "variadic", false),
                       .result = type_at(stored, json_get(json_get(join, "result"), "type")),
                       .kind = (JoinKind)within(join, "place", JOIN_WRITE),
                       .holder = json_get_string(join, "holder", ""),
                       .aliases = strings_of(arena, json_get(join, "aliases")),
                       .self = self ? type_at(stored, json_get(self, "type")) : NULL};
    cJSON_ArrayForEach(json, json_get(join, "parameters")) {
        LIST_PUSH(arena, &function->parameters,
                  (HostParameter){json_get_string(json, "name", ""),
                                  type_at(stored, json_get(json, "type"))});
    }
    return stored;
}

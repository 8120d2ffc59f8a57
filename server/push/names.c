#include "server/push/names.h"

#include <string.h>

#include "base/json_build.h"
#include "base/names.h"
#include "base/number.h"
#include "weaver/targets/pushed/stored.h"

typedef struct {
    Arena *arena;
    cJSON *list;
    NameSet seen;
} Offers;

static void offer(Offers *offers, const char *name, const char *kind, const char *detail) {
    if (names_have(&offers->seen, name)) return;
    names_number(offers->arena, &offers->seen, name);
    json_push(offers->list, JSON_OBJECT({"name", json_string(name)}, {"kind", json_string(kind)},
                                        {"detail", json_string(detail)}));
}

static void offer_symbols(Offers *offers, const Stored *stored, const cJSON *symbols,
                          const char *kind) {
    const cJSON *symbol;
    cJSON_ArrayForEach(symbol, symbols) {
        uint64_t index = (uint64_t)json_get_int(symbol, "type", -1);
        const HostType *type = index < stored->types.count ? stored->types.items[index] : NULL;
        if (type)
            offer(offers, json_get_string(symbol, "name", ""),
                  type->kind == HOST_FUNCTION ? "function" : kind,
                  type->kind == HOST_DYNAMIC ? "" : type->spelling);
    }
}

static const HostType *pointed_at(const HostType *type) {
    while (type && (type->kind == HOST_POINTER || type->kind == HOST_ARRAY)) type = type->target;
    return type;
}

static const HostType *type_of_root(Stored *stored, const char *name) {
    const HostFunction *function = &stored->function;
    int64_t position;
    if (number_parse_int(name, &position))
        return position > 0 && (size_t)position <= function->parameters.count
                   ? function->parameters.items[position - 1].type
                   : NULL;
    if (!strcmp(name, "this") || !strcmp(name, "self")) return function->self;
    if (!strcmp(name, "result")) return function->result;
    const HostSymbol *symbol = stored->host.find(&stored->host, function, name);
    return symbol ? symbol->type : NULL;
}

static void offer_inside(Offers *offers, Stored *stored, const char *path) {
    char *rest = arena_strdup(offers->arena, path);
    const HostType *type = pointed_at(type_of_root(stored, strsep(&rest, ".")));
    while (type && rest) {
        const HostSymbol *symbol = stored->host.member(&stored->host, type, strsep(&rest, "."));
        type = symbol ? pointed_at(symbol->type) : NULL;
    }
    if (!type) return;
    const cJSON *owner = type->kind == HOST_DYNAMIC
                             ? stored->json
                             : stored_entry(stored->classes, stored_class(type));
    offer_symbols(offers, stored, json_get(owner, "members"), "field");
}

/* A spec or a wildcard may stand between a pointcut's name and its function's. */
static bool is_named(const cJSON *fragment, const char *function, const char *pointcut) {
    const char *last = strrchr(function, ':');
    if (!strcmp(function, pointcut) || (last && !strcmp(last + 1, pointcut))) return true;
    const cJSON *site;
    cJSON_ArrayForEach(site, json_get(fragment, "sites")) {
        if (!strcmp(json_get_string(site, "pointcut", ""), pointcut) &&
            !strcmp(json_get_string(site, "function", ""), function))
            return true;
    }
    return false;
}

cJSON *names_offer(Arena *arena, const cJSON *fragments, const char *pointcut, const char *path) {
    Offers offers = {arena, cJSON_CreateArray(), .seen = {.all = {0}}};
    const cJSON *fragment, *join;
    cJSON_ArrayForEach(fragment, fragments) {
        cJSON_ArrayForEach(join, json_get(fragment, "joins")) {
            const char *function = json_get_string(join, "function", "");
            if (!pointcut)
                offer(&offers, function, "function", json_get_string(join, "signature", ""));
            if (!pointcut || !is_named(fragment, function, pointcut)) continue;
            Stored *stored = stored_read(arena, join, LANGUAGE_C);
            if (path) return offer_inside(&offers, stored, path), offers.list;
            offer_symbols(&offers, stored, json_get(join, "parameters"), "argument");
            offer_symbols(&offers, stored, json_get(join, "globals"), "global");
            return offers.list;
        }
    }
    return offers.list;
}

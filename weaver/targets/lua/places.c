#include "weaver/targets/lua/places.h"

#include <string.h>

#include "weaver/language/model/words.h"

typedef struct {
    Weave *weave;
    Arena *arena;
    const LuaUsage *usage;
    Host *host;
    LuaFile *file;
    Lowerings (*lower)(Weave *, Host *, Matches);
    const LuaSpot *spot;
} PlaceSearch;

static bool holds(TSNode outer, TSNode inner) {
    return ts_node_start_byte(outer) <= ts_node_start_byte(inner) &&
           ts_node_end_byte(inner) <= ts_node_end_byte(outer);
}

/* The innermost function around the spot that has a name, or that has one in a table. */
static const char *holder_of(const PlaceSearch *search, bool in_table) {
    for (size_t i = search->file->functions.count; i-- > 0;) {
        const LuaFunction *function = search->file->functions.items[i];
        if (holds(function->node, search->spot->node) &&
            (!in_table || strstr(function->host.name, "::")))
            return function->host.name;
    }
    return NULL;
}

static LuaPlace *place_new(const PlaceSearch *search, JoinKind kind, TSNode named) {
    static const HostType nothing = {HOST_VOID, .spelling = "nothing"};
    const Source *source = search->file->source;
    const char *name = lua_name_of(search->arena, source, named),
               *holder = holder_of(search, false);
    if (!name) return NULL;
    LuaPlace *place = ARENA_NEW(search->arena, LuaPlace);
    struct LuaBody *body = ARENA_NEW(search->arena, struct LuaBody);
    *body = (struct LuaBody){search->spot->locals,
                             .results = kind == JOIN_CALL ? LUA_RESULTS_ANY : LUA_RESULTS_NONE};
    *place = (LuaPlace){{.node = named, .body = body}, .whole = search->spot->node};
    place->function.host = (HostFunction){.language = LANGUAGE_LUA,
                                          .name = name,
                                          .file = source->name,
                                          .path = search->file->path,
                                          .line = ts_node_end_point(named).row + 1,
                                          .signature = "",
                                          .result = kind == JOIN_CALL ? &host_dynamic : &nothing,
                                          .handle = &place->function,
                                          .kind = kind,
                                          .holder = holder ? holder : "main chunk",
                                          .offset = ts_node_end_byte(named)};
    return place;
}

/* In `Ship:hit`, a member of `self` is also a member of Ship. Returns whether it is such a one. */
static bool name_by_self(const PlaceSearch *search, HostFunction *host) {
    const char *method = holder_of(search, true);
    if (!method || strncmp(host->name, "self::", strlen("self::")) != 0) return false;
    LIST_PUSH(search->arena, &host->aliases, host->name);
    host->name = arena_printf(search->arena, "%.*s%s", (int)(words_last_part(method) - method),
                              method, host->name + strlen("self::"));
    return true;
}

/* A method that only one table defines is that table's, whatever it is called on. */
static bool name_by_definition(const PlaceSearch *search, HostFunction *host) {
    const LuaNames *functions = &search->usage->functions;
    const char *found = NULL;
    for (size_t i = 0; i < functions->all.count; i++) {
        const LuaName *function = functions->all.items[i];
        if (!function->is_method ||
            strcmp(words_last_part(function->name), words_last_part(host->name)) != 0)
            continue;
        if (found) return false;
        found = function->name;
    }
    if (found) LIST_PUSH(search->arena, &host->aliases, found);
    return found;
}

static void add_parameter(const PlaceSearch *search, HostFunction *host, const char *name) {
    LIST_PUSH(search->arena, &host->parameters, (HostParameter){name, &host_dynamic});
    host->signature = code_list(search->arena, host->signature, name);
}

/* Why woven code cannot use one of Lua's own functions at the spot, or NULL. */
static const char *without(const PlaceSearch *search, const char *name) {
    const LuaName *global = lua_names_find(&search->usage->globals, name);
    if (!lua_locals_find(search->spot->locals, "_ENV") && !(global && global->is_assigned)) {
        const LuaName *local = lua_locals_find(search->spot->locals, name);
        /* A file that keeps it in a local has first read the global. */
        if (!local || (global && !local->in_function)) return NULL;
    }
    return arena_printf(search->arena, "it needs Lua's own '%s', which the game hides", name);
}

static void add_place(const PlaceSearch *search, LuaPlace *place, const char *obstacle,
                      bool any_owner) {
    Matches matches = weave_place(search->weave, &place->function.host, obstacle, any_owner);
    place->advice = search->lower(search->weave, search->host, matches);
    if (place->advice.count) LIST_PUSH(search->arena, &search->file->places, place);
}

static void see_call(const PlaceSearch *search, TSNode call) {
    static const char *const pinned[] = {"error", "getfenv", "module", "setfenv", NULL};
    LuaPlace *place = place_new(search, JOIN_CALL, tree_field(call, "name"));
    if (!place) return;
    HostFunction *host = &place->function.host;
    const LuaName *defined = lua_names_find(&search->usage->functions, host->name);
    bool has_colon = place->function.is_method =
        tree_is(place->function.node, "method_index_expression");
    bool is_known = name_by_self(search, host) || defined;
    is_known |= has_colon && !defined && name_by_definition(search, host);

    TreeNodes arguments = tree_children(search->arena, tree_field(call, "arguments"));
    size_t first = !has_colon && defined && defined->is_method && arguments.count;
    if (has_colon || first) host->self = &host_dynamic;
    for (size_t i = first; i < arguments.count; i++)
        add_parameter(search, host, arena_printf(search->arena, "arg%zu", i - first + 1));
    TSNode last = arguments.count ? arguments.items[arguments.count - 1] : (TSNode){0};
    host->variadic = tree_is(last, "function_call") || tree_is(last, "vararg_expression");
    const char *obstacle = host->variadic ? without(search, "select") : NULL;
    if (words_have(pinned, host->name) || !strncmp(host->name, "debug::", strlen("debug::")))
        obstacle = "it works only where it is written";
    add_place(search, place, obstacle, has_colon && !is_known);
}

/* A file's own locals count as globals, as a static variable does in C. */
static void see_write(const PlaceSearch *search, TSNode target, bool is_among_others) {
    LuaPlace *place = place_new(search, JOIN_WRITE, target);
    if (!place) return;
    HostFunction *host = &place->function.host;
    const LuaName *local = lua_locals_find(search->spot->locals, host->name);
    bool is_field = !tree_is(target, "identifier");
    if (!is_field && local && local->in_function) return;
    if (is_field) host->self = &host_dynamic;
    place->is_among_others = is_among_others;
    add_parameter(search, host, "value");
    bool any_owner = is_field && !name_by_self(search, host);
    add_place(search, place, is_among_others ? without(search, "setmetatable") : NULL, any_owner);
}

void lua_places_find(Weave *weave, const LuaUsage *usage, Host *host, LuaFile *file,
                     Lowerings (*lower)(Weave *, Host *, Matches)) {
    PlaceSearch search = {weave, weave->arena, usage, host, file, .lower = lower};
    bool seeks_calls = match_seeks(weave->aspects, JOIN_CALL),
         seeks_writes = match_seeks(weave->aspects, JOIN_WRITE);
    for (size_t i = 0; (seeks_calls || seeks_writes) && i < file->spots.count; i++) {
        search.spot = &file->spots.items[i];
        TSNode node = search.spot->node;
        if (seeks_calls && tree_is(node, "function_call")) see_call(&search, node);
        TreeNodes targets = tree_children(weave->arena, tree_child(node, "variable_list"));
        for (size_t j = 0; seeks_writes && j < targets.count; j++)
            see_write(&search, targets.items[j], targets.count > 1);
    }
}

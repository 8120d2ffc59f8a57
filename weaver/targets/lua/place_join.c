/* Turns a call or a write into a closure: see places.h. */
#include "weaver/language/model/words.h"
#include "weaver/targets/lua/places.h"

static void wrap(LuaJoin *join, TSNode node, const char *before, const char *after) {
    edits_wrap(join->arena, &join->edits, ts_node_start_byte(node), ts_node_end_byte(node), before,
               after);
}

/* The lines that the text had stay, so that the next ones keep their numbers. */
static void replace(LuaJoin *join, size_t start, size_t end, const char *text) {
    for (const char *at = join->source->text + start; at < join->source->text + end; at++)
        if (*at == '\n' || *at == '\r') text = arena_printf(join->arena, "%s%c", text, *at);
    edits_add(join->arena, &join->edits, (SourceEdit){start, end, .text = text});
}

/* A statement that starts with a parenthesis would be read as a call of the one before it. */
static void fence(LuaJoin *join, TSNode node) {
    TSNode parent = ts_node_parent(node);
    for (; !tree_is(parent, "block") && !tree_is(parent, "chunk"); parent = ts_node_parent(node)) {
        if (ts_node_start_byte(parent) != ts_node_start_byte(node)) return;
        node = parent;
    }
    wrap(join, node, " do ", " end ");
}

static const char *key_of(const LuaJoin *join, const LuaPlace *place) {
    return lua_key(join->arena, words_last_part(place->function.host.name));
}

/* A last argument that is a call may give no value, which is not the same as nil. */
static const char *call_body(Arena *arena, const HostFunction *host) {
    const char *shorter = "", *list = host->self ? "self" : "", *last = "self";
    for (size_t i = 0; i < host->parameters.count; i++) {
        shorter = list;
        list = code_list(arena, list, last = lua_place_argument(arena, i));
    }
    if (!host->variadic) return arena_printf(arena, "return gs_callee(%s)", list);
    return arena_printf(arena,
                        "if gs_is_short and %s == nil then return gs_callee(%s) end "
                        "return gs_callee(%s, ...)",
                        last, shorter, list);
}

static void join_call(LuaJoin *join, const LuaPlace *place) {
    Arena *arena = join->arena;
    const LuaFunction *function = &place->function;
    const HostFunction *host = &function->host;
    const char *head = function->is_method ? arena_printf(arena, "self) local gs_callee = self%s",
                                                          key_of(join, place))
                                           : "gs_callee)";
    size_t written = host->parameters.count + (host->self && !function->is_method);
    const char *count =
        host->variadic ? arena_printf(arena, "gs_is_short = select(\"#\", ...) < %zu ", written)
                       : "";
    const char *entry = !function->is_method && !host->variadic
                            ? "gs_place"
                            : arena_printf(arena, "function(...) %sreturn gs_place(%s...) end",
                                           count, function->is_method ? "self, " : "");
    const char *closure =
        arena_printf(arena, "(function(%s%s %s return %s end)(", head,
                     host->variadic ? " local gs_is_short" : "",
                     lua_join_place(join, function, place->advice, call_body(arena, host)), entry);
    TSNode given = function->is_method ? tree_field(function->node, "table") : function->node;
    fence(join, place->whole);
    wrap(join, given, closure, ")");
    if (function->is_method)
        replace(join, ts_node_end_byte(given), ts_node_end_byte(function->node), "");
}

/* Among several targets it must stay one, so there a table that holds nothing takes the value. */
static void join_write(LuaJoin *join, const LuaPlace *place) {
    Arena *arena = join->arena;
    const LuaFunction *function = &place->function;
    const char *self = function->host.self ? "self" : "", *value = lua_place_argument(arena, 0);
    const char *body = arena_printf(arena, "%s%s = %s", self,
                                    *self ? key_of(join, place) : function->host.name, value);
    const char *store = arena_printf(arena, "gs_place(%s)", code_list(arena, self, value));
    const char *entry = arena_printf(
        arena,
        place->is_among_others ? "setmetatable({}, { __newindex = function(_, _, %s) %s end })"
                               : "function(%s) %s end",
        value, store);
    const char *closure = arena_printf(arena, "(function(%s) %s return %s end)(", self,
                                       lua_join_place(join, function, place->advice, body), entry);
    TSNode table = tree_field(function->node, "table");
    size_t start = *self ? ts_node_end_byte(table) : ts_node_start_byte(function->node);
    size_t end = place->is_among_others
                     ? ts_node_end_byte(function->node)
                     : ts_node_start_byte(tree_child(place->whole, "expression_list"));
    wrap(join, place->whole, " do ", " end ");
    if (!place->is_among_others)
        edits_wrap(arena, &join->edits, start, ts_node_end_byte(place->whole), "", ")");
    if (*self) wrap(join, table, closure, "");
    replace(join, start, end,
            arena_printf(arena, "%s)%s", *self ? "" : closure,
                         place->is_among_others ? ".value" : "("));
}

/* The places are in the order in which they start, so an outer one has its wraps first. */
void lua_places_join(LuaJoin *join, const LuaFile *file) {
    for (size_t i = 0; i < file->places.count; i++) {
        const LuaPlace *place = file->places.items[i];
        (place->function.host.kind == JOIN_CALL ? join_call : join_write)(join, place);
    }
}

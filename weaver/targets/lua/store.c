#include "weaver/targets/lua/store.h"

#include <string.h>

#include "weaver/targets/lua/code.h"

static const char *callee_of(Arena *arena, const Source *source, TSNode call) {
    if (!tree_is(call, "function_call")) return "";
    const char *name = lua_name_of(arena, source, tree_field(call, "name"));
    return name ? name : "";
}

bool lua_calls_math(Arena *arena, const Source *source, TSNode call) {
    const char *name = callee_of(arena, source, call);
    return !strncmp(name, "math::", strlen("math::")) && !strstr(name, "random");
}

bool lua_is_operation(TSNode node) {
    return tree_is(node, "binary_expression") || tree_is(node, "unary_expression") ||
           tree_is(node, "parenthesized_expression");
}

static TSNode whole_value(Arena *arena, const Source *source, TSNode node) {
    for (;;) {
        TSNode parent = ts_node_parent(node);
        if (tree_is(parent, "arguments") && lua_calls_math(arena, source, ts_node_parent(parent)))
            node = ts_node_parent(parent);
        else if (lua_is_operation(parent) || tree_is(parent, "function_call"))
            node = parent;
        else
            return node;
    }
}

/* Of a field that has no name, from 1. */
static size_t position_of(TSNode field) {
    TSTreeCursor cursor = ts_tree_cursor_new(ts_node_parent(field));
    size_t position = 1;
    for (ts_tree_cursor_goto_first_child(&cursor);; ts_tree_cursor_goto_next_sibling(&cursor)) {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        if (ts_node_eq(node, field)) break;
        position += tree_is(node, "field") && ts_node_is_null(tree_field(node, "name"));
    }
    ts_tree_cursor_delete(&cursor);
    return position;
}

/* Takes one step out of a table. A key that takes a call or an operator to work out is not worked
 * out a second time. */
static bool leave_field(Arena *arena, const Source *source, TSNode field, const CellStep *step,
                        LuaStore *store) {
    TSNode name = tree_field(field, "name");
    const char *part, *index;
    if (ts_node_is_null(name)) {
        part = index = arena_printf(arena, "%zu", step ? (size_t)step->place : position_of(field));
    } else if ((part = lua_field_name(arena, source, field))) {
        index = lua_quote(arena, part);
    } else {
        part = lua_key_part(arena, source, name);
        index = tree_text(arena, source, name);
        if (strpbrk(index, tree_is(name, "string") ? "[\r\n" : "(:{[+-*/\r\n")) return false;
    }
    store->key = arena_printf(arena, ".%s%s", part, store->key);
    if (store->index)
        store->path = arena_printf(arena, "[%s]%s", index, store->path);
    else
        store->index = index;
    return true;
}

/* setmetatable gives back its table, and a library of classes gives one with the same fields. */
static bool keeps_table(Arena *arena, const Source *source, TSNode table, const LuaStore *store) {
    TSNode arguments = ts_node_parent(table);
    const char *callee = callee_of(arena, source, ts_node_parent(arguments));
    if (!strcmp(callee, "setmetatable"))
        return ts_node_eq(tree_children(arena, arguments).items[0], table);
    return !*store->path && (strcasestr(callee, "class") || strcasestr(callee, "extend"));
}

static bool find_place(Arena *arena, const LuaMentions *mentions, TSNode value, LuaStore *store) {
    TSNode statement = ts_node_parent(ts_node_parent(value));
    TreeNodes places = lua_places_of(arena, statement), values = lua_values_of(arena, statement);
    if (tree_is(statement, "return_statement")) {
        store->statement = statement;
        store->key = arena_printf(arena, "%s%s", mentions->returned, store->key);
        return values.count == 1 && store->index;
    }
    size_t at = 0;
    while (at < values.count && !ts_node_eq(values.items[at], value)) at++;
    if (!tree_is(statement, "assignment_statement") || at >= places.count) return false;
    const LuaMention *place = store->place = lua_mention_of(mentions, places.items[at]);
    if (!place || strpbrk(place->key, "*?") ||
        ts_node_start_point(place->node).row != ts_node_end_point(place->node).row)
        return false;
    store->statement = place->statement;
    store->key = arena_printf(arena, "%s%s", place->key, store->key);
    return true;
}

bool lua_store_around(Arena *arena, const Source *source, const LuaMentions *mentions, TSNode node,
                      const GameNumber *listed, LuaStore *out) {
    *out = (LuaStore){whole_value(arena, source, node), .key = "", .path = ""};
    size_t steps = listed ? listed->steps.count : 0;
    for (node = out->value;;) {
        TSNode parent = ts_node_parent(node);
        if (tree_is(parent, "expression_list")) return find_place(arena, mentions, node, out);
        bool goes_on = tree_is(parent, "field")
                           ? ts_node_eq(tree_field(parent, "value"), node) &&
                                 leave_field(arena, source, parent,
                                             steps ? &listed->steps.items[--steps] : NULL, out)
                           : tree_is(parent, "arguments") && out->index &&
                                 keeps_table(arena, source, node, out);
        if (!goes_on) return false;
        node = ts_node_parent(parent);
    }
}

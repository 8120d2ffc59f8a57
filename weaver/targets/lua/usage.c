#include "weaver/targets/lua/usage.h"

#include "weaver/language/model/words.h"
#include <search.h>
#include <string.h>

typedef struct {
    unsigned kinds;
    bool gives_any, gives_other_than_one;
} Returns;

typedef struct {
    LuaUsage *usage;
    Arena *arena;
    LuaFile *file;
    size_t next_function, depth;
    LuaName *locals;
    Returns returns;
    bool endangers;
} UsageWalk;

static int by_name(const void *a, const void *b) {
    return strcmp(((const LuaName *)a)->name, ((const LuaName *)b)->name);
}

const LuaName *lua_names_find(const LuaNames *names, const char *name) {
    LuaName **found = tfind(&(LuaName){.name = name}, &names->tree, by_name);
    return found ? *found : NULL;
}

const LuaName *lua_locals_find(const LuaName *locals, const char *name) {
    while (locals && strcmp(locals->name, name) != 0) locals = locals->outer;
    return locals;
}

static LuaName *mention(UsageWalk *walk, LuaNames *names, const char *name) {
    LuaName *entry = (LuaName *)lua_names_find(names, name);
    if (entry) return entry;
    entry = ARENA_NEW(walk->arena, LuaName);
    entry->name = name;
    tsearch(entry, &names->tree, by_name);
    LIST_PUSH(walk->arena, &names->all, entry);
    return entry;
}

static const char *text(const UsageWalk *walk, TSNode node) {
    return tree_text(walk->arena, walk->file->source, node);
}

static LuaName *declare(UsageWalk *walk, const char *name) {
    LuaName *local = ARENA_NEW(walk->arena, LuaName);
    *local =
        (LuaName){name, .is_assigned = true, .in_function = walk->depth, .outer = walk->locals};
    return walk->locals = local;
}

HostKind lua_only_kind(unsigned kinds) {
    return kinds && !(kinds & (kinds - 1)) && kinds != 1U << HOST_DYNAMIC
               ? (HostKind)__builtin_ctz(kinds)
               : HOST_VOID;
}

static bool is_one_of(Arena *arena, TSNode node, const char *types) {
    return strstr(types, arena_printf(arena, " %s ", ts_node_type(node)));
}

/* The kinds of value that an expression may give, nil aside, as bits. */
static unsigned kinds_of(Arena *arena, TSNode node) {
    if (ts_node_is_null(node) || tree_is(node, "nil")) return 0;
    if (tree_is(node, "parenthesized_expression"))
        return kinds_of(arena, tree_children(arena, node).items[0]);
    TSNode mark = tree_is(node, "unary_expression") ? ts_node_child(node, 0) : node;
    if (tree_is(node, "binary_expression")) {
        TSNode left = tree_field(node, "left");
        for (mark = ts_node_next_sibling(left); tree_is(mark, "comment");)
            mark = ts_node_next_sibling(mark);
        if (tree_is(mark, "and") || tree_is(mark, "or"))
            return kinds_of(arena, left) | kinds_of(arena, tree_field(node, "right"));
    }
    if (is_one_of(arena, mark, " true false not < <= == ~= >= > ")) return 1U << HOST_BOOL;
    if (is_one_of(arena, mark, " string .. ")) return 1U << HOST_STRING;
    if (is_one_of(arena, mark, " table_constructor function_definition ")) return 1U << HOST_RECORD;
    return tree_is(node, "number") || !ts_node_eq(mark, node) ? 1U << HOST_FLOAT
                                                              : 1U << HOST_DYNAMIC;
}

static void visit(UsageWalk *walk, TSNode node);

static bool is_global_among(const UsageWalk *walk, TSNode node, const char *names) {
    if (!tree_is(node, "identifier")) return false;
    const char *name = text(walk, node);
    return strstr(names, arena_printf(walk->arena, " %s ", name)) &&
           !lua_locals_find(walk->locals, name);
}

#define LIBRARY_TABLES " bit coroutine debug io math os package string table "

/* Notes an assignment to a name of Lua's library that the runtime uses, or to a field of one. */
static void note_assigned(UsageWalk *walk, TSNode place) {
    static const char library[] =
        LIBRARY_TABLES "_VERSION error getmetatable ipairs load loadstring next pcall print "
                       "rawequal rawget require select setmetatable tonumber tostring type unpack ";
    while (!ts_node_is_null(tree_field(place, "table"))) place = tree_field(place, "table");
    walk->endangers |= is_global_among(walk, place, library);
}

/* Notes a call that gives the game one of the library's tables, which it may then change. */
static void note_call(UsageWalk *walk, TSNode call) {
    TSNode name = tree_field(call, "name");
    if (tree_is(name, "dot_index_expression")) name = tree_field(name, "field");
    if (!tree_is(name, "identifier")) return;
    TreeNodes arguments = tree_children(walk->arena, tree_field(call, "arguments"));
    if (!arguments.count || !tree_is(arguments.items[0], "string")) return;
    if (strcmp(text(walk, name), "getmetatable") == 0) {
        walk->endangers = walk->usage->reaches_string_metatable = true;
    } else if (strcmp(text(walk, name), "require") == 0) {
        const char *module = text(walk, arguments.items[0]);
        walk->endangers |=
            strstr(LIBRARY_TABLES, arena_printf(walk->arena, " %.*s ", (int)strlen(module) - 2,
                                                module + 1)) != NULL;
    }
}

/* Visits a variable or a field, and gives its entry, or NULL when its key is worked out. */
static LuaName *visit_place(UsageWalk *walk, TSNode node) {
    if (tree_is(node, "identifier")) {
        const char *name = text(walk, node);
        LuaName *local = (LuaName *)lua_locals_find(walk->locals, name);
        walk->endangers |= is_global_among(walk, node, " _ENV _G getfenv load loadfile setfenv ");
        /* A table that is handed on whole may be changed under another name. */
        walk->endangers |= is_global_among(walk, node, LIBRARY_TABLES) &&
                           !ts_node_eq(tree_field(ts_node_parent(node), "table"), node);
        return local ? local : mention(walk, &walk->usage->globals, name);
    }
    TSNode table = tree_field(node, "table");
    visit(walk, table);
    if (tree_is(node, "bracket_index_expression")) visit(walk, tree_field(node, "field"));
    const char *name = lua_name_of(walk->arena, walk->file->source, node);
    if (!name) return NULL;
    bool is_global = tree_is(table, "identifier") && strcmp(text(walk, table), "_G") == 0;
    LuaName *entry = mention(walk, is_global ? &walk->usage->globals : &walk->usage->fields,
                             words_last_part(name));
    entry->is_method |= tree_is(node, "method_index_expression");
    return entry;
}

static void give(UsageWalk *walk, LuaName *name, TSNode value) {
    if (!name) return;
    name->is_assigned = true;
    name->kinds |= kinds_of(walk->arena, value) & ~(1U << HOST_DYNAMIC);
}

static void visit_assignment(UsageWalk *walk, TSNode node, bool declares) {
    TreeNodes places = tree_children(walk->arena, tree_child(node, "variable_list"));
    TreeNodes values = tree_children(walk->arena, tree_child(node, "expression_list"));
    for (size_t i = 0; i < values.count; i++) visit(walk, values.items[i]);
    for (size_t i = 0, at = 0; i < places.count; i++) {
        TSNode place = places.items[i];
        if (!declares) note_assigned(walk, place);
        if (walk->locals && tree_is(place, "attribute"))
            walk->locals->is_const = true;
        else
            give(walk, declares ? declare(walk, text(walk, place)) : visit_place(walk, place),
                 at < values.count ? values.items[at++] : (TSNode){0});
    }
}

static void visit_return(UsageWalk *walk, TSNode node) {
    TreeNodes values = tree_children(walk->arena, tree_child(node, "expression_list"));
    for (size_t i = 0; i < values.count; i++) visit(walk, values.items[i]);
    walk->returns.gives_any |= values.count > 0;
    walk->returns.gives_other_than_one |=
        values.count != 1 ||
        is_one_of(walk->arena, values.items[0], " function_call vararg_expression ");
    if (values.count) walk->returns.kinds |= kinds_of(walk->arena, values.items[0]);
}

static void describe(UsageWalk *walk, LuaFunction *function, TSNode block) {
    static const HostType nothing = {HOST_VOID, .spelling = "nothing"};
    TreeNodes statements = tree_children(walk->arena, block);
    Returns returns = walk->returns;
    bool gives_one = returns.gives_any && !returns.gives_other_than_one &&
                     tree_is(statements.items[statements.count - 1], "return_statement");
    struct LuaBody *body = function->body;
    body->results = gives_one           ? LUA_RESULTS_ONE
                    : returns.gives_any ? LUA_RESULTS_ANY
                                        : LUA_RESULTS_NONE;
    body->result = host_dynamic;
    body->result.likely = lua_only_kind(returns.kinds);
    function->host.result = returns.gives_any ? &body->result : &nothing;

    const char *name = function->host.name;
    LuaName *whole = mention(walk, &walk->usage->functions, name);
    LuaName *field = mention(walk, &walk->usage->fields, words_last_part(name));
    if (function->host.self)
        whole->is_method = field->is_method = true;
    else if (words_last_part(name) != name)
        whole->is_function = field->is_function = true;
}

static void visit_function(UsageWalk *walk, TSNode node) {
    TSNode name = tree_field(node, "name"), block = tree_field(node, "body");
    if (tree_is(ts_node_child(node, 0), "local")) {
        declare(walk, text(walk, name));
    } else if (!ts_node_is_null(name)) {
        note_assigned(walk, name);
        give(walk, visit_place(walk, name), (TSNode){0});
    }

    LuaFunction *function = NULL;
    if (walk->next_function < walk->file->functions.count &&
        ts_node_eq(walk->file->functions.items[walk->next_function]->node, node)) {
        function = walk->file->functions.items[walk->next_function++];
        function->body = ARENA_NEW(walk->arena, struct LuaBody);
        function->body->locals = walk->locals;
    }
    LuaName *locals = walk->locals;
    Returns returns = walk->returns;
    walk->returns = (Returns){0};
    walk->depth++;
    if (tree_is(name, "method_index_expression")) declare(walk, "self");
    TreeNodes parameters = tree_children(walk->arena, tree_field(node, "parameters"));
    for (size_t i = 0; i < parameters.count; i++) declare(walk, text(walk, parameters.items[i]));
    visit(walk, block);
    if (function) describe(walk, function, block);
    walk->locals = locals;
    walk->returns = returns;
    walk->depth--;
}

static void visit_field(UsageWalk *walk, TSNode node) {
    const char *name = lua_field_name(walk->arena, walk->file->source, node);
    if (name)
        give(walk, mention(walk, &walk->usage->fields, name), tree_field(node, "value"));
    else
        visit(walk, tree_field(node, "name"));
    visit(walk, tree_field(node, "value"));
}

static void visit_children(UsageWalk *walk, TSNode node) {
    LuaName *locals = walk->locals;
    TreeNodes children = tree_children(walk->arena, node);
    bool counts = tree_is(node, "for_numeric_clause");
    for (size_t i = counts; i < children.count; i++) visit(walk, children.items[i]);
    if (counts) declare(walk, text(walk, children.items[0]));
    if (tree_is(node, "block") || tree_is(node, "for_statement")) walk->locals = locals;
}

static void visit(UsageWalk *walk, TSNode node) {
    if (ts_node_is_null(node) || tree_is(node, "label_statement") ||
        tree_is(node, "goto_statement"))
        return;
    if (tree_is(node, "function_call")) note_call(walk, node);
    if (tree_is(node, "function_call") || tree_is(node, "assignment_statement"))
        LIST_PUSH(walk->arena, &walk->file->spots, (LuaSpot){node, walk->locals});
    TSNode assignment =
        tree_is(node, "variable_declaration") ? tree_child(node, "assignment_statement") : node;
    if (tree_is(node, "identifier") || strstr(ts_node_type(node), "_index_expression"))
        visit_place(walk, node);
    else if (tree_is(node, "assignment_statement"))
        visit_assignment(walk, node, false);
    else if (tree_is(node, "variable_declaration") || tree_is(node, "for_generic_clause"))
        visit_assignment(walk, ts_node_is_null(assignment) ? node : assignment, true);
    else if (tree_is(node, "function_declaration") || tree_is(node, "function_definition"))
        visit_function(walk, node);
    else if (tree_is(node, "return_statement"))
        visit_return(walk, node);
    else if (tree_is(node, "field"))
        visit_field(walk, node);
    else
        visit_children(walk, node);
}

void lua_usage_add(LuaUsage *usage, LuaFile *file) {
    UsageWalk walk = {.usage = usage, .arena = usage->arena, .file = file};
    visit(&walk, file->root);
    file->endangers_library = walk.endangers;
}

static void keep(void *name) { (void)name; }

void lua_usage_free(LuaUsage *usage) {
    tdestroy(usage->globals.tree, keep);
    tdestroy(usage->fields.tree, keep);
    tdestroy(usage->functions.tree, keep);
}

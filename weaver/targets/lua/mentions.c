#include "weaver/targets/lua/mentions.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const Source *source;
    LuaMentions *out;
    const char *returned; /* The name of the local that the file returns, or "". */
    LuaLocal *locals;
    LuaMention here; /* The statement, loop and function that the walk is in. */
} MentionWalk;

static TSNode assignment_in(TSNode statement) {
    bool declares = tree_is(statement, "variable_declaration");
    TSNode inner = declares ? tree_child(statement, "assignment_statement") : (TSNode){0};
    return ts_node_is_null(inner) ? statement : inner;
}

TreeNodes lua_places_of(Arena *arena, TSNode statement) {
    TreeNodes all = tree_children(arena, tree_child(assignment_in(statement), "variable_list"));
    TreeNodes places = {0};
    for (size_t i = 0; i < all.count; i++)
        if (!tree_is(all.items[i], "attribute")) LIST_PUSH(arena, &places, all.items[i]);
    return places;
}

TreeNodes lua_values_of(Arena *arena, TSNode statement) {
    return tree_children(arena, tree_child(assignment_in(statement), "expression_list"));
}

bool lua_is_loop(TSNode node) {
    return tree_is(node, "for_statement") || tree_is(node, "while_statement") ||
           tree_is(node, "repeat_statement");
}

static const char *text(const MentionWalk *walk, TSNode node) {
    return ts_node_is_null(node) ? "" : tree_text(walk->arena, walk->source, node);
}

static bool is_index(TSNode node) {
    return tree_is(node, "dot_index_expression") || tree_is(node, "bracket_index_expression");
}

/* The first argument of a call to this function, or null. */
static TSNode argument_to(const MentionWalk *walk, TSNode call, const char *name) {
    if (!tree_is(call, "function_call") || !tree_is(tree_field(call, "name"), "identifier") ||
        strcmp(text(walk, tree_field(call, "name")), name) != 0)
        return (TSNode){0};
    TreeNodes arguments = tree_children(walk->arena, tree_field(call, "arguments"));
    return arguments.count ? arguments.items[0] : (TSNode){0};
}

/* "ship" for "parts.ship", "parts/ship.lua" and "parts/ship/init.lua". */
static const char *module_name(Arena *arena, const char *path) {
    char *name = arena_strdup(arena, path), *last = name, *before = NULL;
    size_t length = strlen(name);
    if (length > 4 && !strcmp(name + length - 4, ".lua")) name[length - 4] = '\0';
    while (name) {
        char *part = strsep(&name, "./");
        if (part != last) before = last;
        last = part;
    }
    return before && !strcmp(last, "init") ? before : last;
}

static LuaLocal *local_named(const MentionWalk *walk, TSNode node) {
    while (is_index(node)) node = tree_field(node, "table");
    if (!tree_is(node, "identifier")) return NULL;
    const char *name = text(walk, node);
    LuaLocal *local = walk->locals;
    while (local && strcmp(local->name, name) != 0) local = local->outer;
    return local;
}

const char *lua_key_part(Arena *arena, const Source *source, TSNode index) {
    TSNode word = tree_is(index, "string") ? tree_field(index, "content") : index;
    if (!tree_is(word, "string_content") && !tree_is(word, "number")) return "*";
    return tree_text(arena, source, word);
}

/* "?" starts the key of what is reached in any other way, as from a call's result. */
static const char *key_of(const MentionWalk *walk, TSNode node, bool as_table) {
    Arena *arena = walk->arena;
    if (tree_is(node, "identifier")) {
        const LuaLocal *local = local_named(walk, node);
        return !local ? text(walk, node) : as_table && local->table ? local->table : local->key;
    }
    if (is_index(node)) {
        TSNode field = tree_field(node, "field");
        const char *table = key_of(walk, tree_field(node, "table"), true);
        const char *part = tree_is(node, "dot_index_expression")
                               ? text(walk, field)
                               : lua_key_part(arena, walk->source, field);
        return strcmp(table, "_G") == 0 ? part : arena_printf(arena, "%s.%s", table, part);
    }
    TSNode module = argument_to(walk, node, "require");
    if (ts_node_is_null(module)) module = argument_to(walk, node, "dofile");
    if (tree_is(module, "binary_expression")) module = tree_field(module, "right");
    if (!tree_is(module, "string")) return "?";
    return arena_printf(arena, "<%s>",
                        module_name(arena, text(walk, tree_field(module, "content"))));
}

static void visit(MentionWalk *walk, TSNode node);

static void mention(MentionWalk *walk, TSNode node, bool is_assigned) {
    LuaMention found = walk->here;
    found.node = node;
    found.local = local_named(walk, node);
    found.key = key_of(walk, node, false);
    found.is_assigned = is_assigned;
    LIST_PUSH(walk->arena, &walk->out->all, found);
    for (; is_index(node); node = tree_field(node, "table"))
        if (tree_is(node, "bracket_index_expression")) visit(walk, tree_field(node, "field"));
    if (!tree_is(node, "identifier")) visit(walk, node);
}

static LuaLocal *declare(MentionWalk *walk, const char *name, TSNode node, bool varies) {
    LuaLocal *local = ARENA_NEW(walk->arena, LuaLocal);
    *local = (LuaLocal){name, .offset = ts_node_start_byte(node), .varies = varies,
                        .outer = walk->locals};
    local->key = arena_printf(walk->arena, "%p", (void *)local);
    if (!walk->here.is_in_function && !strcmp(name, walk->returned))
        local->key = walk->out->returned;
    return walk->locals = local;
}

static void visit_declaration(MentionWalk *walk, TSNode node) {
    TreeNodes places = lua_places_of(walk->arena, node), values = lua_values_of(walk->arena, node);
    const char **tables = arena_alloc(walk->arena, places.count + values.count, sizeof *tables);
    bool is_loop = tree_is(node, "for_generic_clause");
    for (size_t i = 0; i < values.count; i++) {
        visit(walk, values.items[i]);
        const char *key = key_of(walk, values.items[i], true);
        if (*key != '?' && !is_loop) tables[i] = key;
    }
    if (is_loop) {
        TSNode rows = argument_to(walk, values.items[0], "pairs");
        if (ts_node_is_null(rows)) rows = argument_to(walk, values.items[0], "ipairs");
        tables[1] = arena_printf(walk->arena, "%s.*", key_of(walk, rows, true));
    }
    for (size_t i = 0; i < places.count; i++) {
        LuaLocal *local = declare(walk, text(walk, places.items[i]), places.items[i], is_loop);
        TSNode next = ts_node_next_named_sibling(places.items[i]);
        if (tree_is(next, "attribute")) local->attribute = next;
        local->table = tables[i];
        mention(walk, places.items[i], true);
    }
}

static void visit_assignment(MentionWalk *walk, TSNode node) {
    TreeNodes places = lua_places_of(walk->arena, node);
    for (size_t i = 0; i < places.count; i++) {
        LuaLocal *local = local_named(walk, places.items[i]);
        if (local && !is_index(places.items[i])) local->varies = true;
        mention(walk, places.items[i], true);
    }
    visit(walk, tree_child(node, "expression_list"));
}

static void visit_function(MentionWalk *walk, TSNode node) {
    TSNode name = tree_field(node, "name");
    if (tree_is(ts_node_child(node, 0), "local")) declare(walk, text(walk, name), name, true);
    const char *key = key_of(walk, name, false);
    if (*key != '?' && !walk->here.is_in_function)
        LIST_PUSH(walk->arena, &walk->out->functions, (LuaDeclared){key, node});
    MentionWalk inside = *walk;
    inside.here = (LuaMention){
        .is_in_function = true, .is_at_start = !strcmp(key, "love.load"), .function = node};
    if (tree_is(name, "method_index_expression")) declare(&inside, "self", name, true);
    TreeNodes parameters = tree_children(walk->arena, tree_field(node, "parameters"));
    for (size_t i = 0; i < parameters.count; i++)
        declare(&inside, text(walk, parameters.items[i]), parameters.items[i], true);
    visit(&inside, tree_field(node, "body"));
}

/* The condition of a `repeat` sees the locals of its block. */
static void visit_children(MentionWalk *walk, TSNode node) {
    MentionWalk before = *walk;
    bool is_block = tree_is(node, "block") || tree_is(node, "chunk");
    bool counts = tree_is(node, "for_numeric_clause");
    TreeNodes children = tree_children(walk->arena, node);
    for (size_t i = counts; i < children.count; i++) {
        if (is_block) walk->here.statement = children.items[i];
        visit(walk, children.items[i]);
    }
    if (counts) declare(walk, text(walk, children.items[0]), node, true);
    walk->here = before.here;
    if (lua_is_loop(node) || (is_block && !tree_is(before.here.statement, "repeat_statement")))
        walk->locals = before.locals;
}

static void visit(MentionWalk *walk, TSNode node) {
    if (ts_node_is_null(node) || tree_is(node, "label_statement") ||
        tree_is(node, "goto_statement"))
        return;
    TSNode loop = walk->here.loop;
    if (ts_node_is_null(loop) && tree_is(node, "block") && lua_is_loop(walk->here.statement))
        walk->here.loop = walk->here.statement;
    if (tree_is(node, "identifier") || is_index(node)) {
        mention(walk, node, false);
    } else if (tree_is(node, "method_index_expression")) {
        visit(walk, tree_field(node, "table"));
    } else if (tree_is(node, "assignment_statement")) {
        visit_assignment(walk, node);
    } else if (tree_is(node, "variable_declaration") || tree_is(node, "for_generic_clause")) {
        visit_declaration(walk, node);
    } else if (tree_is(node, "function_declaration") || tree_is(node, "function_definition")) {
        visit_function(walk, node);
    } else if (tree_is(node, "field")) {
        if (tree_is(ts_node_child(node, 0), "[")) visit(walk, tree_field(node, "name"));
        visit(walk, tree_field(node, "value"));
    } else {
        visit_children(walk, node);
    }
    walk->here.loop = loop;
}

/* Of two that start together, as in `f(x).y`, the longer is first. */
static int by_start(const void *a, const void *b) {
    TSNode first = ((const LuaMention *)a)->node, second = ((const LuaMention *)b)->node;
    int64_t gap = (int64_t)ts_node_start_byte(first) - ts_node_start_byte(second);
    if (!gap) gap = (int64_t)ts_node_end_byte(second) - ts_node_end_byte(first);
    return (gap > 0) - (gap < 0);
}

LuaMentions lua_mentions_find(Arena *arena, const LuaFile *file) {
    LuaMentions mentions = {.module = module_name(arena, file->source->name)};
    mentions.returned = arena_printf(arena, "<%s>", mentions.module);
    MentionWalk walk = {arena, file->source, &mentions, .returned = ""};
    TreeNodes statements = tree_children(arena, file->root);
    if (statements.count && tree_is(statements.items[statements.count - 1], "return_statement")) {
        TreeNodes values = lua_values_of(arena, statements.items[statements.count - 1]);
        TSNode value = values.count ? values.items[0] : (TSNode){0};
        if (!tree_is(value, "identifier")) value = argument_to(&walk, value, "setmetatable");
        walk.returned = text(&walk, value);
    }
    visit(&walk, file->root);
    LIST_SORT(mentions.all, by_start);
    return mentions;
}

const LuaMention *lua_mentions_from(const LuaMentions *mentions, uint32_t offset) {
    size_t low = 0, high = mentions->all.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ts_node_start_byte(mentions->all.items[middle].node) < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < mentions->all.count ? &mentions->all.items[low] : NULL;
}

const LuaMention *lua_mention_of(const LuaMentions *mentions, TSNode node) {
    const LuaMention *found = lua_mentions_from(mentions, ts_node_start_byte(node));
    return found && ts_node_eq(found->node, node) ? found : NULL;
}

KeyMatch lua_keys_match(const char *first, const char *second) {
    for (bool is_root = true;; is_root = false, first++, second++) {
        size_t length = strcspn(first, "."), other = strcspn(second, ".");
        bool is_any = !is_root && (*first == '*' || *second == '*');
        if (!is_any && (length != other || memcmp(first, second, length) != 0)) return KEYS_DIFFER;
        first += length;
        second += other;
        if (!*first) return *second ? KEY_IS_OF_OWNER : KEYS_MAY_BE_SAME;
        if (!*second) return KEYS_DIFFER;
    }
}

#include "weaver/targets/csharp/context.h"

#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/targets/csharp/numbers.h"

static const char *why_fixed(const CsPlace *place, TSNode node) {
    static const char *const reasons[][2] = {
        {"constant_pattern", "a case or a pattern takes a constant"},
        {"relational_pattern", "a case or a pattern takes a constant"},
        {"goto_statement", "a case or a pattern takes a constant"},
        {"attribute", "an attribute takes a constant"},
        {"parameter", "a default argument is a constant"},
        {"interpolation_alignment_clause", "an alignment is a constant"},
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (tree_is(node, reasons[i][0])) return reasons[i][1];
    if (tree_is(node, "constructor_declaration") && cs_has_modifier(place->file, node, "static"))
        return "a static constructor runs once";
    if (tree_is(node, "array_rank_specifier") &&
        tree_is(ts_node_next_named_sibling(ts_node_parent(node)), "initializer_expression"))
        return "it is the size of an array whose elements are listed";
    return NULL;
}

CsContext cs_context_of(const CsPlace *place) {
    const CsFile *file = place->file;
    for (TSNode at = place->node, below = at; !ts_node_is_null(at);
         below = at, at = ts_node_parent(at)) {
        const char *why = why_fixed(place, at);
        if (why) return (CsContext){CONTEXT_FIXED, .why = why};
        if (tree_is(at, "lambda_expression") || tree_is(at, "anonymous_method_expression")) break;
        TSNode name = tree_field(at, "name"), owner = at;
        if (tree_is(at, "enum_member_declaration")) return (CsContext){CONTEXT_STATIC, NULL, name};
        if (tree_is(at, "variable_declarator"))
            owner = ts_node_parent(ts_node_parent(at));
        else if (!tree_is(at, "property_declaration"))
            continue;
        if (!ts_node_eq(cs_initialiser(place->program->arena, at), below)) continue;
        bool is_const = cs_has_modifier(file, owner, "const");
        if (is_const && tree_is(owner, "local_declaration_statement"))
            return (CsContext){CONTEXT_LOCAL_CONST, NULL, name};
        if (is_const || cs_has_modifier(file, owner, "static"))
            return (CsContext){CONTEXT_STATIC, NULL, name};
    }
    return (CsContext){.kind = CONTEXT_RUNS};
}

bool cs_is_math(const CsPlace *place, TSNode node) {
    static const char *const libraries[] = {"Math.",        "MathF.",        "Mathf.",
                                            "System.Math.", "System.MathF.", NULL};
    return words_start(libraries, cs_text(place->program->arena, place->file, node));
}

bool cs_is_arithmetic(const CsPlace *place, TSNode node) {
    static const char *const types[] = {"binary_expression", "parenthesized_expression",
                                        "cast_expression", "conditional_expression", NULL};
    if (tree_is(node, "prefix_unary_expression"))
        return strstr("- + ~ !", ts_node_type(ts_node_child(node, 0)));
    if (tree_is(node, "argument")) node = ts_node_parent(node);
    if (tree_is(node, "argument_list")) node = ts_node_parent(node);
    if (tree_is(node, "invocation_expression"))
        return cs_is_math(place, tree_field(node, "function"));
    return words_have(types, ts_node_type(node));
}

TSNode cs_whole_value(const CsPlace *place, TSNode node) {
    while (cs_is_arithmetic(place, ts_node_parent(node))) node = ts_node_parent(node);
    return node;
}

static size_t position_of(TSNode node) {
    TSTreeCursor cursor = ts_tree_cursor_new(ts_node_parent(node));
    size_t position = 0;
    for (ts_tree_cursor_goto_first_child(&cursor);
         !ts_node_eq(ts_tree_cursor_current_node(&cursor), node);
         ts_tree_cursor_goto_next_sibling(&cursor))
        position += tree_is(ts_tree_cursor_current_node(&cursor), ",");
    ts_tree_cursor_delete(&cursor);
    return position;
}

static bool is_object(TSNode node) { return strstr(ts_node_type(node), "object_creation"); }

static TSNode created_type(const CsMember *member, TSNode creation) {
    TSNode type = tree_field(creation, "type");
    return ts_node_is_null(type) ? member->type : type;
}

static bool creates(const CsMember *member, TSNode node, const char *word) {
    Arena *arena = member->place.program->arena;
    return is_object(node) &&
           strstr(cs_text(arena, member->place.file, created_type(member, node)), word);
}

/* A struct is a copy unless an array or a plain field holds it, and `init` allows no assignment. */
static bool can_assign(const CsMember *member, TSNode creation, const char *field) {
    const CsPlace *place = &member->place;
    if (!is_object(creation)) return true;
    CsScope *scope = cs_find_name(place, created_type(member, creation));
    for (size_t i = 0; scope && i < scope->members.count; i++) {
        const CsPlace *own = &scope->members.items[i]->place;
        const char *accessors =
            cs_text(place->program->arena, own->file, tree_field(own->node, "accessors"));
        if (!strcmp(scope->members.items[i]->text, field) &&
            words_mention(accessors, strlen(accessors), "init"))
            return false;
    }
    if (!scope || scope->kind != SCOPE_STRUCT) return true;
    TSNode holder = ts_node_parent(creation);
    if (tree_is(holder, "variable_declarator"))
        return !cs_has_modifier(place->file, place->node, "readonly");
    return tree_is(holder, "initializer_expression") && !is_object(ts_node_parent(holder)) &&
           !creates(member, ts_node_parent(ts_node_parent(holder)), "Dictionary");
}

/* Moves out of one initialiser, and gives the code that leads back in, or NULL. */
static const char *leave(const CsMember *member, TSNode *node) {
    Arena *arena = member->place.program->arena;
    const CsFile *file = member->place.file;
    TSNode item = *node, parent = ts_node_parent(item);
    if (strstr(ts_node_type(parent), "creation_expression") || tree_is(parent, "argument") ||
        strstr(ts_node_type(parent), "_element")) {
        *node = parent;
        return "";
    }
    if (tree_is(parent, "assignment_expression")) {
        TSNode left = tree_field(parent, "left");
        const char *key = cs_words(arena, file, left);
        *node = ts_node_parent(parent);
        if (!tree_is(*node, "initializer_expression") || strchr(key, '(')) return NULL;
        if (!tree_is(left, "identifier")) return key;
        return can_assign(member, ts_node_parent(*node), key) ? arena_printf(arena, ".%s", key)
                                                              : NULL;
    }
    if (!tree_is(parent, "initializer_expression") && !tree_is(parent, "collection_expression") &&
        !tree_is(parent, "element_binding_expression"))
        return NULL;
    const char *index = arena_printf(arena, "%zu", position_of(item));
    for (*node = parent; tree_is(ts_node_parent(*node), "initializer_expression");) {
        TSNode row = *node;
        *node = ts_node_parent(row);
        if (!is_object(ts_node_parent(*node))) {
            index = arena_printf(arena, "%zu, %s", position_of(row), index);
            continue;
        }
        const char *key = cs_words(arena, file, tree_children(arena, row).items[0]);
        bool is_entry = creates(member, ts_node_parent(*node), "Dictionary") && *index == '1';
        return is_entry && !strchr(key, '(') ? arena_printf(arena, "[%s]", key) : NULL;
    }
    TSNode owner = ts_node_parent(*node);
    return !is_object(owner) || creates(member, owner, "List") ? arena_printf(arena, "[%s]", index)
                                                               : NULL;
}

const char *cs_store_path(const CsMember *member, TSNode value) {
    Arena *arena = member->place.program->arena;
    TSNode whole = cs_initialiser(arena, ts_node_parent(member->name));
    const char *path = "";
    while (!ts_node_eq(value, whole)) {
        const char *step = leave(member, &value);
        if (!step) return NULL;
        path = arena_printf(arena, "%s%s", step, path);
    }
    return arena_printf(arena, "%s%s", cs_text(arena, member->place.file, member->name), path);
}

static const char *if_narrow(Arena *arena, const CsFile *file, TSNode type) {
    static const char *const narrow[] = {"byte", "sbyte", "short", "ushort", "uint", "ulong", NULL};
    while (tree_is(type, "array_type") || tree_is(type, "nullable_type"))
        type = tree_field(type, "type");
    const char *word = cs_text(arena, file, type);
    return words_have(narrow, word) ? word : NULL;
}

static const char *narrow_variable(const CsPlace *place, TSNode expression) {
    while (tree_is(expression, "element_access_expression"))
        expression = tree_field(expression, "expression");
    const CsFile *file;
    TSNode type = cs_type_of_variable(place, expression, &file);
    return if_narrow(place->program->arena, file, type);
}

/* When every method or constructor of the game's by that name takes the same there. */
static const char *narrow_parameter(const CsPlace *place, TSNode argument) {
    Arena *arena = place->program->arena;
    TSNode call = ts_node_parent(ts_node_parent(argument));
    TSNode callee = tree_field(call, is_object(call) ? "type" : "function");
    if (!tree_is(callee, "identifier")) callee = tree_field(callee, "name");
    const char *name = cs_name(arena, place->file, callee), *found = NULL;
    size_t position = position_of(argument);
    for (size_t i = 0; *name && i < place->program->members.count; i++) {
        const CsMember *member = place->program->members.items[i];
        if (strcmp(member->text, name) != 0) continue;
        TreeNodes formals = tree_children(arena, tree_field(member->place.node, "parameters"));
        if (position >= formals.count) continue;
        const char *type =
            if_narrow(arena, member->place.file, tree_field(formals.items[position], "type"));
        if (!type || (found && strcmp(found, type) != 0)) return NULL;
        found = type;
    }
    return found;
}

const char *cs_narrow_type(const CsPlace *place) {
    Arena *arena = place->program->arena;
    TSNode node = place->node, parent = ts_node_parent(node);
    if (tree_is(parent, "argument"))
        return ts_node_is_null(tree_field(parent, "name")) ? narrow_parameter(place, parent) : NULL;
    if (tree_is(parent, "assignment_expression"))
        return narrow_variable(place, tree_field(parent, "left"));
    if (tree_is(parent, "binary_expression")) {
        TSNode left = tree_field(parent, "left");
        const char *type =
            narrow_variable(place, ts_node_eq(left, node) ? tree_field(parent, "right") : left);
        bool shifts = strstr("<< >> >>>", ts_node_type(tree_field(parent, "operator")));
        bool is_wide = type && (!strcmp(type, "uint") || !strcmp(type, "ulong"));
        return is_wide && !shifts && *cs_text(arena, place->file, node) != '-' ? type : NULL;
    }
    bool returns =
        tree_is(parent, "return_statement") || tree_is(parent, "arrow_expression_clause");
    while (returns ? !tree_is(parent, "lambda_expression") && !ts_node_is_null(parent) &&
                         ts_node_is_null(tree_field(parent, "returns")) &&
                         !tree_is(parent, "local_function_statement") &&
                         !tree_is(parent, "property_declaration")
                   : tree_is(parent, "initializer_expression") ||
                         tree_is(parent, "variable_declarator"))
        parent = ts_node_parent(parent);
    if (tree_is(parent, "cast_expression")) return NULL;
    return if_narrow(
        arena, place->file,
        tree_field(parent, tree_is(parent, "method_declaration") ? "returns" : "type"));
}

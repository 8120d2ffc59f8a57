#include "weaver/targets/csharp/uses.h"

#include <string.h>

#include "weaver/language/model/words.h"

static bool holds(TSNode outer, TSNode inner) {
    return ts_node_start_byte(outer) <= ts_node_start_byte(inner) &&
           ts_node_end_byte(inner) <= ts_node_end_byte(outer);
}

static CsScope *type_around(CsScope *scope, const CsFile *file, TSNode node) {
    bool is_inside = false;
    for (size_t i = 0; i < scope->parts.count; i++)
        is_inside |= scope->parts.items[i].file == file && holds(scope->parts.items[i].node, node);
    for (size_t i = 0; (is_inside || !scope->parts.count) && i < scope->nested.count; i++) {
        CsScope *inner = type_around(scope->nested.items[i], file, node);
        if (inner) return inner;
    }
    return is_inside ? scope : NULL;
}

CsPlace cs_place_of(CsProgram *program, const CsFile *file, TSNode node) {
    CsScope *scope = type_around(&program->top, file, node);
    return (CsPlace){program, file, scope ? scope : &program->top, node};
}

const CsMember *cs_member_declared(const CsPlace *place, TSNode name) {
    for (size_t i = 0; i < place->scope->members.count; i++)
        if (ts_node_eq(place->scope->members.items[i]->name, name))
            return place->scope->members.items[i];
    return NULL;
}

static bool is_field_of(TSNode node, const char *field) {
    return ts_node_eq(tree_field(ts_node_parent(node), field), node);
}

static bool is_spelled(const CsPlace *place, TSNode node, const char *word) {
    return !strcmp(cs_name(place->program->arena, place->file, node), word);
}

static bool opens_scope(TSNode node) {
    static const char *const types[] = {"block",
                                        "switch_body",
                                        "for_statement",
                                        "foreach_statement",
                                        "using_statement",
                                        "catch_clause",
                                        "query_expression",
                                        "local_function_statement",
                                        "fixed_statement",
                                        "lambda_expression",
                                        "anonymous_method_expression",
                                        "switch_expression_arm",
                                        NULL};
    return words_have(types, ts_node_type(node));
}

static bool declares_local(TSNode parent, TSNode name) {
    static const char *const types[] = {"variable_declarator",
                                        "parameter",
                                        "parameter_list",
                                        "declaration_expression",
                                        "declaration_pattern",
                                        "catch_declaration",
                                        "from_clause",
                                        "tuple_pattern",
                                        NULL};
    if (tree_is(name, "implicit_parameter")) return true;
    if (!tree_is(name, "identifier")) return false;
    if (tree_is(parent, "foreach_statement")) return ts_node_eq(tree_field(parent, "left"), name);
    return tree_is(parent, "tuple_pattern") || (words_have(types, ts_node_type(parent)) &&
                                                ts_node_eq(tree_field(parent, "name"), name));
}

static TSNode local_within(const CsPlace *place, TSNode node, const char *word) {
    TreeNodes children = tree_children(place->program->arena, node);
    for (size_t i = 0; i < children.count; i++) {
        TSNode child = children.items[i];
        if (declares_local(node, child) && is_spelled(place, child, word)) return child;
        Span span = tree_span(place->file->source, child);
        if (opens_scope(child) ||
            !words_mention(span.source->text + span.offset, span.length, word))
            continue;
        TSNode found = local_within(place, child, word);
        if (!ts_node_is_null(found)) return found;
    }
    return (TSNode){0};
}

/* The name in the declaration of the local or parameter that a word means, or null. */
static TSNode find_local(const CsPlace *place, TSNode name) {
    static const char *const functions[] = {
        "method_declaration",  "constructor_declaration",         "operator_declaration",
        "indexer_declaration", "conversion_operator_declaration", NULL};
    const char *word = cs_name(place->program->arena, place->file, name);
    TSNode found = {0};
    for (TSNode at = name; ts_node_is_null(found) && !ts_node_is_null(at); at = ts_node_parent(at))
        if (opens_scope(at) || words_have(functions, ts_node_type(at)))
            found = local_within(place, at, word);
    return found;
}

static const CsMember *member_in(CsScope *scope, const char *word) {
    CsScopes lineage = scope ? cs_lineage(scope) : (CsScopes){0};
    for (size_t i = 0; i < lineage.count; i++)
        for (size_t j = 0; j < lineage.items[i]->members.count; j++)
            if (!strcmp(lineage.items[i]->members.items[j]->text, word))
                return lineage.items[i]->members.items[j];
    return NULL;
}

/* The type or namespace that stands before a dot, or NULL. */
static CsScope *scope_named(const CsPlace *place, TSNode node) {
    if (!tree_is(node, "member_access_expression")) return cs_find_name(place, node);
    CsScope *outer = scope_named(place, tree_field(node, "expression"));
    TSNode name = tree_field(node, "name");
    size_t arity =
        tree_children(place->program->arena, tree_child(name, "type_argument_list")).count;
    if (arity) name = tree_child(name, "identifier");
    const char *word = cs_name(place->program->arena, place->file, name);
    return outer ? cs_nested(place->program, outer, word, arity) : NULL;
}

static TSNode qualifier_of(const CsUse *use) {
    TSNode node = use->place.node;
    return tree_field(node, tree_is(node, "qualified_name") ? "qualifier" : "expression");
}

static const CsMember *find_member(const CsUse *use) {
    const CsPlace *place = &use->place;
    const char *word = cs_name(place->program->arena, place->file, use->name);
    if (!ts_node_eq(place->node, use->name))
        return member_in(scope_named(place, qualifier_of(use)), word);
    if (!ts_node_is_null(find_local(place, use->name))) return NULL;
    const CsMember *found = NULL;
    for (const CsScope *scope = place->scope; scope && !found; scope = scope->outer)
        found = member_in((CsScope *)scope, word);
    CsScopes used = cs_static_usings(place);
    for (size_t i = 0; !found && i < used.count; i++) found = member_in(used.items[i], word);
    return found;
}

const CsMember *cs_member_used(const CsPlace *place, TSNode expression) {
    CsUse use = {*place, expression};
    use.place.node = expression;
    if (tree_is(expression, "member_access_expression")) use.name = tree_field(expression, "name");
    return tree_is(use.name, "identifier") ? find_member(&use) : NULL;
}

static bool is_in_nameof(const CsPlace *place, TSNode node) {
    while (tree_is(node, "identifier") || tree_is(node, "member_access_expression") ||
           tree_is(node, "argument") || tree_is(node, "argument_list"))
        node = ts_node_parent(node);
    return tree_is(node, "invocation_expression") &&
           is_spelled(place, tree_field(node, "function"), "nameof");
}

/* It is not being declared, and names no type, label, argument or member of a new object. The
 * grammar takes `(Max) - 1` for a cast. */
static bool is_value(const CsPlace *place, TSNode node) {
    TSNode parent = ts_node_parent(node), outer = ts_node_parent(parent);
    if (is_field_of(node, "name") || declares_local(parent, node) || is_in_nameof(place, node) ||
        tree_is(parent, "labeled_statement") || tree_is(parent, "type_argument_list"))
        return false;
    if (is_field_of(node, "type") || is_field_of(node, "returns"))
        return tree_is(parent, "cast_expression") &&
               tree_is(tree_field(parent, "value"), "prefix_unary_expression");
    if (tree_is(parent, "goto_statement")) return !ts_node_is_null(tree_child(parent, "case"));
    return !tree_is(ts_node_next_sibling(node), "=") ||
           !(tree_is(outer, "initializer_expression") || tree_is(outer, "attribute_argument") ||
             tree_is(parent, "with_initializer") ||
             tree_is(parent, "anonymous_object_creation_expression"));
}

static void add_words(CsProgram *program, const CsFile *file, const char *word, CsUses *uses) {
    const char *text = file->source->text;
    for (const char *at = text; (at = strstr(at, word)); at += strlen(word)) {
        uint32_t start = (uint32_t)(at - text);
        TSNode name = ts_node_descendant_for_byte_range(file->root, start, start + 1);
        CsPlace place = {program, file, NULL, name};
        if (!tree_is(name, "identifier") || !is_spelled(&place, name, word)) continue;
        TSNode parent = ts_node_parent(name);
        bool is_qualified =
            is_field_of(name, "name") &&
            (tree_is(parent, "qualified_name") || tree_is(parent, "member_access_expression"));
        place = cs_place_of(program, file, is_qualified ? parent : name);
        if (is_value(&place, place.node)) LIST_PUSH(program->arena, uses, (CsUse){place, name});
    }
}

static CsUses words_in_program(CsProgram *program, const char *word) {
    CsUses uses = {0};
    for (size_t i = 0; i < program->files.count; i++)
        add_words(program, program->files.items[i], word, &uses);
    return uses;
}

/* Each #if branch may declare the member again. */
CsUses cs_uses_of_member(const CsMember *member) {
    CsUses words = words_in_program(member->place.program, member->text), uses = {0};
    for (size_t i = 0; i < words.count; i++) {
        const CsMember *found = find_member(&words.items[i]);
        if (found && found->place.scope == member->place.scope)
            LIST_PUSH(member->place.program->arena, &uses, words.items[i]);
    }
    return uses;
}

CsUses cs_uses_of_local(const CsPlace *place, TSNode name) {
    Arena *arena = place->program->arena;
    CsUses words = {0}, uses = {0};
    add_words(place->program, place->file, cs_name(arena, place->file, name), &words);
    for (size_t i = 0; i < words.count; i++) {
        const CsUse *use = &words.items[i];
        if (ts_node_eq(use->place.node, use->name) &&
            ts_node_eq(find_local(&use->place, use->name), name))
            LIST_PUSH(arena, &uses, *use);
    }
    return uses;
}

CsUses cs_uses_of_field(CsProgram *program, const char *name) {
    CsUses words = words_in_program(program, name), uses = {0};
    for (size_t i = 0; i < words.count; i++) {
        const CsUse *use = &words.items[i];
        if (tree_is(use->place.node, "member_access_expression") &&
            !scope_named(&use->place, qualifier_of(use)) &&
            !tree_is(ts_node_parent(use->place.node), "member_access_expression"))
            LIST_PUSH(program->arena, &uses, *use);
    }
    return uses;
}

static const CsMember *only_member_named(const CsPlace *place, TSNode name) {
    Arena *arena = place->program->arena;
    const char *word = cs_name(arena, place->file, name);
    const CsMember *found = NULL;
    for (size_t i = 0; i < place->program->members.count; i++) {
        const CsMember *member = place->program->members.items[i];
        if (strcmp(member->text, word) != 0) continue;
        if (found && strcmp(cs_words(arena, found->place.file, found->type),
                            cs_words(arena, member->place.file, member->type)) != 0)
            return NULL;
        found = member;
    }
    return found;
}

TSNode cs_type_of_variable(const CsPlace *place, TSNode expression, const CsFile **file) {
    const CsMember *member = NULL;
    *file = place->file;
    if (tree_is(expression, "member_access_expression")) {
        member = only_member_named(place, tree_field(expression, "name"));
    } else if (tree_is(expression, "identifier")) {
        TSNode local = find_local(place, expression);
        if (!ts_node_is_null(local)) {
            TSNode owner = ts_node_parent(local);
            return tree_field(tree_is(owner, "variable_declarator") ? ts_node_parent(owner) : owner,
                              "type");
        }
        member = is_value(place, expression) ? cs_member_used(place, expression)
                                             : only_member_named(place, expression);
    }
    if (!member) return (TSNode){0};
    *file = member->place.file;
    return member->type;
}

#include "weaver/targets/csharp/typing.h"

#include <string.h>
#include <strings.h>

static const CsPlace *place_of(const CsHost *host) { return &host->function->member->place; }

static const char *name_in(const CsHost *host, TSNode node) {
    return cs_name(host->program->arena, place_of(host)->file, node);
}

static bool declares(const CsHost *host, TSNode node, const char *name) {
    TSNode own = tree_is(node, "implicit_parameter")  ? node
                 : tree_is(node, "foreach_statement") ? tree_field(node, "left")
                                                      : tree_field(node, "name");
    const char *type = ts_node_type(node);
    return (strstr(type, "declarat") || strstr(type, "parameter") || strstr(type, "pattern") ||
            strstr(type, "_clause") || tree_is(node, "foreach_statement") ||
            tree_is(node, "local_function_statement")) &&
           !strcmp(name_in(host, own), name);
}

/* What has a scope of its own is passed over, unless it is where the search starts. */
static TSNode declared_in(const CsHost *host, TSNode node, const char *name) {
    TreeNodes children = tree_children(host->program->arena, node);
    for (size_t i = 0; i < children.count; i++) {
        TSNode child = children.items[i];
        if (tree_is(child, "block") || tree_is(child, "lambda_expression") ||
            tree_is(child, "for_statement") || tree_is(child, "foreach_statement") ||
            tree_is(child, "accessor_list") || tree_is(child, "catch_clause"))
            continue;
        TSNode found = declares(host, child, name) ? child : declared_in(host, child, name);
        if (!ts_node_is_null(found)) return found;
    }
    return (TSNode){0};
}

TSNode cs_local_of(CsHost *host, TSNode identifier) {
    const char *name = name_in(host, identifier);
    for (TSNode at = identifier; !ts_node_eq(at, place_of(host)->node);) {
        at = ts_node_parent(at);
        if (tree_is(at, "foreach_statement") && declares(host, at, name)) return at;
        TSNode found = declared_in(host, at, name);
        if (!ts_node_is_null(found)) return found;
    }
    return (TSNode){0};
}

static const HostType *element_of(const HostType *type) {
    bool is_counted = type->kind == HOST_POINTER && type->target->is_counted;
    return is_counted ? type->target->target : &host_dynamic;
}

static const HostType *type_of_local(CsHost *host, TSNode local, TSNode use) {
    bool is_declarator = tree_is(local, "variable_declarator");
    TSNode type = tree_field(is_declarator ? ts_node_parent(local) : local, "type");
    if (ts_node_is_null(type)) return &host_dynamic;
    if (strcmp(name_in(host, type), "var") != 0)
        return cs_type_at(place_of(host), type, SEEN_FROM_AFAR);
    TreeNodes parts = tree_children(host->program->arena, local);
    TSNode value = is_declarator ? parts.items[parts.count - 1] : tree_field(local, "right");
    if (ts_node_is_null(value) || parts.count < 2 ||
        ts_node_end_byte(value) > ts_node_start_byte(use))
        return &host_dynamic;
    return is_declarator ? cs_type_of(host, value) : element_of(cs_type_of(host, value));
}

static void add_members(Arena *arena, CsScope *scope, const char *name, CsMembers *out) {
    CsScopes lineage = scope ? cs_lineage(scope) : (CsScopes){0};
    for (size_t i = 0; i < lineage.count; i++)
        for (size_t j = 0; j < lineage.items[i]->members.count; j++) {
            const CsMember *member = lineage.items[i]->members.items[j];
            if (!strcmp(member->text, name) && !ts_node_is_null(member->type))
                LIST_PUSH(arena, out, member);
        }
}

CsMembers cs_members_of(CsHost *host, TSNode expression) {
    Arena *arena = host->program->arena;
    CsMembers found = {0};
    if (tree_is(expression, "member_access_expression"))
        add_members(arena, cs_type(cs_type_of(host, tree_field(expression, "expression")))->scope,
                    name_in(host, tree_field(expression, "name")), &found);
    if (!tree_is(expression, "identifier") || !ts_node_is_null(cs_local_of(host, expression)))
        return found;
    const char *name = name_in(host, expression);
    for (const CsScope *scope = place_of(host)->scope; scope && !found.count; scope = scope->outer)
        add_members(arena, (CsScope *)scope, name, &found);
    CsScopes used = cs_static_usings(place_of(host));
    for (size_t i = 0; i < used.count && !found.count; i++)
        add_members(arena, used.items[i], name, &found);
    return found;
}

/* Overloads may all give one type. */
static const HostType *type_of_members(CsMembers members) {
    const HostType *type = &host_dynamic;
    for (size_t i = 0; i < members.count; i++) {
        const CsMember *member = members.items[i];
        const HostType *own = cs_type_at(&member->place, member->type, SEEN_FROM_AFAR);
        if (i && strcmp(own->spelling, type->spelling) != 0) return &host_dynamic;
        type = own;
    }
    return type;
}

static const HostType *type_of_name(CsHost *host, TSNode node) {
    Arena *arena = host->program->arena;
    bool is_word = tree_is(node, "identifier");
    TSNode local = is_word ? cs_local_of(host, node) : (TSNode){0};
    if (!ts_node_is_null(local)) return type_of_local(host, local, node);
    const char *name = name_in(host, is_word ? node : tree_field(node, "name"));
    const CsFunction *function = host->function;
    if (is_word && !strcmp(name, "value") && host_has_parameter(&function->host, name))
        return cs_type_at(place_of(host), function->member->type, SEEN_FROM_AFAR);
    CsMembers members = cs_members_of(host, node);
    if (members.count) return type_of_members(members);
    if (is_word) {
        CsScope *scope = cs_find_word(place_of(host), name, 0);
        return scope ? cs_type_statics(arena, name, scope) : &host_dynamic;
    }
    const HostType *owner = cs_type_of(host, tree_field(node, "expression"));
    if (element_of(owner) != &host_dynamic && (!strcmp(name, "Length") || !strcmp(name, "Count")))
        return cs_type_built_in(arena, "int");
    CsScope *outer = cs_type(owner)->is_statics ? cs_type(owner)->scope : NULL;
    if (outer && outer->kind == SCOPE_ENUM) return cs_type_of_scope(arena, outer);
    CsScope *nested = outer ? cs_nested(host->program, outer, name, 0) : NULL;
    return nested ? cs_type_statics(arena, name, nested) : &host_dynamic;
}

static const char *literal_type(const CsHost *host, TSNode node) {
    const char *text = cs_text(host->program->arena, place_of(host)->file, node);
    const char *last = text + strlen(text) - 1;
    if (tree_is(node, "real_literal"))
        return !strcasecmp(last, "f") ? "float" : !strcasecmp(last, "m") ? "decimal" : "double";
    if (tree_is(node, "integer_literal"))
        return strlen(text) < 10 && !strpbrk(text, "uUlL") ? "int" : NULL;
    if (tree_is(node, "boolean_literal")) return "bool";
    return tree_is(node, "string_literal") ? "string" : NULL;
}

/* Of the types in which arithmetic is mostly done, the wider. */
static const HostType *wider(const HostType *a, const HostType *b) {
    static const char *const ranks[] = {"int", "long", "float", "double", "string"};
    const HostType *widest = &host_dynamic;
    int known = 0;
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        if (!strcmp(a->spelling, ranks[i])) widest = a, known++;
        if (!strcmp(b->spelling, ranks[i])) widest = b, known++;
    }
    return known == 2 ? widest : &host_dynamic;
}

static const HostType *type_of_operation(CsHost *host, TSNode node) {
    const char *mark = name_in(host, tree_field(node, "operator"));
    const HostType *type = wider(cs_type_of(host, tree_field(node, "left")),
                                 cs_type_of(host, tree_field(node, "right")));
    if (type->kind == HOST_DYNAMIC || (!mark[1] && strchr("+-*/%&|^", *mark))) return type;
    return mark[0] == mark[1] && *mark != '=' ? &host_dynamic
                                              : cs_type_built_in(host->program->arena, "bool");
}

const HostType *cs_type_of(CsHost *host, TSNode expression) {
    Arena *arena = host->program->arena;
    if (ts_node_is_null(expression)) return &host_dynamic;
    if (tree_is(expression, "identifier") || tree_is(expression, "member_access_expression"))
        return type_of_name(host, expression);
    if (!strcmp(name_in(host, expression), "this"))
        return cs_type_of_scope(arena, place_of(host)->scope);
    if (tree_is(expression, "invocation_expression"))
        return type_of_members(cs_members_of(host, tree_field(expression, "function")));
    if (tree_is(expression, "element_access_expression"))
        return element_of(cs_type_of(host, tree_field(expression, "expression")));
    if (tree_is(expression, "cast_expression") ||
        tree_is(expression, "object_creation_expression") ||
        tree_is(expression, "array_creation_expression"))
        return cs_type_at(place_of(host), tree_field(expression, "type"), SEEN_FROM_AFAR);
    if (tree_is(expression, "binary_expression")) return type_of_operation(host, expression);
    if (tree_is(expression, "assignment_expression"))
        return cs_type_of(host, tree_field(expression, "left"));
    bool is_unary = strstr(ts_node_type(expression), "fix_unary_expression");
    if (is_unary || tree_is(expression, "parenthesized_expression")) {
        TreeNodes inside = tree_children(arena, expression);
        const HostType *type = inside.count ? cs_type_of(host, inside.items[0]) : &host_dynamic;
        return is_unary && type->kind != HOST_BOOL ? wider(type, type) : type;
    }
    const char *literal = literal_type(host, expression);
    return literal ? cs_type_built_in(arena, literal) : &host_dynamic;
}

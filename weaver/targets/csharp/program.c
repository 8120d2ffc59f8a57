#include "weaver/targets/csharp/program.h"

#include <ctype.h>
#include <search.h>
#include <string.h>

static int compare_scopes(const void *a, const void *b) {
    const CsScope *first = a, *second = b;
    if (first->outer != second->outer)
        return (uintptr_t)first->outer < (uintptr_t)second->outer ? -1 : 1;
    if (first->arity != second->arity) return first->arity < second->arity ? -1 : 1;
    return strcmp(first->name, second->name);
}

static void leave_to_arena(void *scope) { (void)scope; }
static void release_scopes(void *program) {
    tdestroy(((CsProgram *)program)->scopes, leave_to_arena);
}

CsScope *cs_nested(const CsProgram *program, const CsScope *scope, const char *name, size_t arity) {
    CsScope **found =
        tfind(&(CsScope){scope, name, .arity = arity}, &program->scopes, compare_scopes);
    return found ? *found : NULL;
}

static CsScope *enter(CsProgram *program, CsScope *outer, const char *name, size_t arity) {
    CsScope *scope = cs_nested(program, outer, name, arity);
    if (scope) return scope;
    scope = ARENA_NEW(program->arena, CsScope);
    *scope = (CsScope){outer, name, arity,
                       .qualified = arena_printf(program->arena, "%s%s%s", outer->qualified,
                                                 outer->outer ? "::" : "", name)};
    tsearch(scope, &program->scopes, compare_scopes);
    LIST_PUSH(program->arena, &outer->nested, scope);
    return scope;
}

static CsScope *enter_namespace(const CsPlace *place, CsScope *outer, TSNode name, bool is_open) {
    if (tree_is(name, "qualified_name"))
        outer = enter_namespace(place, outer, tree_field(name, "qualifier"), is_open);
    if (!tree_is(name, "identifier")) name = tree_field(name, "name");
    CsScope *scope =
        enter(place->program, outer, cs_name(place->program->arena, place->file, name), 0);
    scope->is_open |= is_open;
    return scope;
}

CsProgram *cs_program_new(Arena *arena) {
    CsProgram *program = arena_defer(arena, release_scopes, ARENA_NEW(arena, CsProgram));
    *program = (CsProgram){.arena = arena, .top = {.name = "", .qualified = ""}};
    enter(program, &program->top, "System", 0)->is_open = true;
    return program;
}

static bool has_child(TSNode node, const char *type) {
    return !ts_node_is_null(tree_child(node, type));
}

static TSNode last_child(Arena *arena, TSNode node) {
    TreeNodes children = tree_children(arena, node);
    return children.count ? children.items[children.count - 1] : (TSNode){0};
}

static void add_member(const CsPlace *place, TSNode name, TSNode type) {
    Arena *arena = place->program->arena;
    CsMember *member = ARENA_NEW(arena, CsMember);
    *member = (CsMember){*place, name, type, cs_name(arena, place->file, name)};
    LIST_PUSH(arena, &place->scope->members, member);
    LIST_PUSH(arena, &place->program->members, member);
}

/* The declarators of a field, or the parameters of a record, which are its properties. */
static void add_each(const CsPlace *place, TSNode list) {
    TreeNodes items = tree_children(place->program->arena, list);
    for (size_t i = 0; i < items.count; i++) {
        TSNode item = items.items[i], name = tree_field(item, "name");
        if (tree_is(item, "variable_declarator")) add_member(place, name, tree_field(list, "type"));
        if (tree_is(item, "parameter")) add_member(place, name, tree_field(item, "type"));
    }
}

static void add_using(const CsPlace *place, CsFile *file) {
    CsProgram *program = place->program;
    TSNode node = place->node;
    if (has_child(node, "global"))
        LIST_PUSH(program->arena, &program->global_usings, *place);
    else
        LIST_PUSH(program->arena, &file->usings, node);
    if (!has_child(node, "static") && !has_child(node, "="))
        enter_namespace(place, &program->top, last_child(program->arena, node), true);
}

static void add_declarations(CsProgram *program, CsFile *file, CsScope *scope, TSNode list);

static void add_type(const CsPlace *place, CsFile *file) {
    Arena *arena = place->program->arena;
    TSNode node = place->node;
    CsPlace part = *place;
    part.scope = enter(place->program, place->scope, cs_name(arena, file, tree_field(node, "name")),
                       tree_children(arena, tree_child(node, "type_parameter_list")).count);
    part.scope->kind = has_child(node, "enum")     ? SCOPE_ENUM
                       : has_child(node, "struct") ? SCOPE_STRUCT
                                                   : SCOPE_CLASS;
    LIST_PUSH(arena, &part.scope->parts, part);
    add_each(&part, tree_child(node, "parameter_list"));
    add_declarations(place->program, file, part.scope, tree_field(node, "body"));
}

static bool declares_type(TSNode node) {
    return tree_is(node, "class_declaration") || tree_is(node, "struct_declaration") ||
           tree_is(node, "enum_declaration") || tree_is(node, "interface_declaration") ||
           tree_is(node, "record_declaration");
}

static void add_declarations(CsProgram *program, CsFile *file, CsScope *scope, TSNode list) {
    TreeNodes nodes = tree_children(program->arena, list);
    for (size_t i = 0; i < nodes.count; i++) {
        TSNode node = nodes.items[i], name = tree_field(node, "name");
        CsPlace place = {program, file, scope, node};
        const char *type = ts_node_type(node);
        if (!strncmp(type, "preproc_", strlen("preproc_")))
            add_declarations(program, file, scope, node);
        else if (tree_is(node, "using_directive"))
            add_using(&place, file);
        else if (tree_is(node, "file_scoped_namespace_declaration"))
            scope = enter_namespace(&place, scope, name, false);
        else if (tree_is(node, "namespace_declaration"))
            add_declarations(program, file, enter_namespace(&place, scope, name, false),
                             tree_field(node, "body"));
        else if (declares_type(node))
            add_type(&place, file);
        else if (has_child(node, "variable_declaration"))
            add_each(&place, tree_child(node, "variable_declaration"));
        else if (strstr(type, "_declaration") && !tree_is(node, "delegate_declaration"))
            add_member(&place, name,
                       tree_field(node, tree_is(node, "method_declaration") ? "returns" : "type"));
    }
}

void cs_program_add(CsProgram *program, CsFile *file) {
    LIST_PUSH(program->arena, &program->files, file);
    add_declarations(program, file, &program->top, file->root);
}

static void inherit(Arena *arena, CsScope *scope, CsScope *base) {
    CsScopes lineage = cs_lineage(base);
    scope->has_outside_base |= base->has_outside_base;
    for (size_t i = 0; i < lineage.count; i++) {
        size_t at = 0;
        while (at < scope->lineage.count && scope->lineage.items[at] != lineage.items[i]) at++;
        if (at == scope->lineage.count) LIST_PUSH(arena, &scope->lineage, lineage.items[i]);
    }
}

/* An outside interface adds no members to a class, and only its name can tell that it is one. */
static bool is_named_as_interface(const CsPlace *place, TSNode name) {
    if (tree_is(name, "qualified_name")) name = tree_field(name, "name");
    const char *text = cs_text(place->program->arena, place->file, name);
    return text[0] == 'I' && isupper((unsigned char)text[1]);
}

/* A type is in its own lineage before its bases are looked for, which ends any cycle. */
CsScopes cs_lineage(CsScope *scope) {
    if (scope->lineage.count || !scope->parts.count) return scope->lineage;
    Arena *arena = scope->parts.items[0].program->arena;
    LIST_PUSH(arena, &scope->lineage, scope);
    for (size_t i = 0; i < scope->parts.count; i++) {
        const CsPlace *part = &scope->parts.items[i];
        TreeNodes names = tree_children(arena, tree_child(part->node, "base_list"));
        for (size_t j = 0; j < names.count; j++) {
            TSNode name = names.items[j];
            if (tree_is(name, "primary_constructor_base_type")) name = tree_field(name, "type");
            CsScope *base = cs_find_name(part, name);
            if (base)
                inherit(arena, scope, base);
            else if (j == 0 && scope->kind == SCOPE_CLASS && !is_named_as_interface(part, name))
                scope->has_outside_base = true;
        }
    }
    return scope->lineage;
}

static CsScope *find_inside(const CsProgram *program, CsScope *scope, const char *word,
                            size_t arity) {
    CsScope *found = cs_nested(program, scope, word, arity);
    CsScopes lineage = cs_lineage(scope);
    for (size_t i = 1; !found && i < lineage.count; i++)
        found = cs_nested(program, lineage.items[i], word, arity);
    return found;
}

/* The `using` of this number that holds at a place, or one with a null node. */
static CsPlace using_at(const CsPlace *place, size_t index) {
    CsProgram *program = place->program;
    TreeNodes own = place->file->usings;
    if (index < own.count) return (CsPlace){program, place->file, place->scope, own.items[index]};
    index -= own.count;
    return index < program->global_usings.count ? program->global_usings.items[index]
                                                : (CsPlace){0};
}

/* What a `using` names is found with no help from the others. */
static CsScope *used_scope(const CsPlace *using) {
    CsPlace top = {using->program, using->file, &using->program->top, using->node};
    return cs_find_name(&top, last_child(using->program->arena, using->node));
}

CsScope *cs_find_word(const CsPlace *place, const char *word, size_t arity) {
    const CsProgram *program = place->program;
    CsScope *found = NULL;
    for (const CsScope *scope = place->scope; scope && !found; scope = scope->outer)
        found = find_inside(program, (CsScope *)scope, word, arity);
    if (tree_is(place->node, "using_directive")) return found;
    CsPlace using;
    for (size_t i = 0; !found && (using = using_at(place, i)).file; i++) {
        CsScope *used = used_scope(&using);
        const char *alias = cs_name(program->arena, using.file, tree_field(using.node, "name"));
        if (used && !*alias) found = cs_nested(program, used, word, arity);
        if (!strcmp(alias, word)) found = used;
    }
    return found;
}

CsScope *cs_find_name(const CsPlace *place, TSNode name) {
    Arena *arena = place->program->arena;
    CsScope *outer = NULL;
    if (tree_is(name, "qualified_name") || tree_is(name, "alias_qualified_name")) {
        outer = tree_is(name, "qualified_name") ? cs_find_name(place, tree_field(name, "qualifier"))
                                                : &place->program->top;
        if (!outer) return NULL;
        name = tree_field(name, "name");
    }
    size_t arity = tree_children(arena, tree_child(name, "type_argument_list")).count;
    if (tree_is(name, "generic_name")) name = tree_child(name, "identifier");
    if (!tree_is(name, "identifier")) return NULL;
    const char *word = cs_name(arena, place->file, name);
    return outer ? find_inside(place->program, outer, word, arity)
                 : cs_find_word(place, word, arity);
}

CsScopes cs_static_usings(const CsPlace *place) {
    CsScopes scopes = {0};
    CsPlace using;
    for (size_t i = 0; (using = using_at(place, i)).file; i++) {
        CsScope *used = has_child(using.node, "static") ? used_scope(&using) : NULL;
        if (used) LIST_PUSH(place->program->arena, &scopes, used);
    }
    return scopes;
}

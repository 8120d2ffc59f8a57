#include "weaver/targets/csharp/types.h"

#include <string.h>

/* After its keyword come .NET's name and C's, so that one pointcut fits both languages. */
static const struct {
    const char *names[3];
    HostKind kind;
    int bits;
    bool is_signed;
} built_in[] = {
    {{"void", "Void"}, .kind = HOST_VOID},
    {{"bool", "Boolean"}, HOST_BOOL, .bits = 8},
    {{"string", "String"}, .kind = HOST_STRING},
    {{"sbyte", "SByte", "signed char"}, HOST_INT, 8, true},
    {{"byte", "Byte", "unsigned char"}, HOST_INT, .bits = 8},
    {{"short", "Int16"}, HOST_INT, 16, true},
    {{"ushort", "UInt16", "unsigned short"}, HOST_INT, .bits = 16},
    {{"char", "Char"}, HOST_INT, .bits = 16},
    {{"int", "Int32"}, HOST_INT, 32, true},
    {{"uint", "UInt32", "unsigned int"}, HOST_INT, .bits = 32},
    {{"long", "Int64"}, HOST_INT, 64, true},
    {{"ulong", "UInt64", "unsigned long"}, HOST_INT, .bits = 64},
    {{"nint"}, HOST_INT, 64, true},
    {{"nuint"}, HOST_INT, .bits = 64},
    {{"float", "Single"}, HOST_FLOAT, .bits = 32},
    {{"double", "Double"}, HOST_FLOAT, .bits = 64},
    {{"decimal", "Decimal"}, HOST_FLOAT, .bits = 128},
};

static HostType *new_type(Arena *arena, HostKind kind, const char *name, CsType own) {
    HostType *type = ARENA_NEW(arena, HostType);
    CsType *handle = ARENA_NEW(arena, CsType);
    *handle = own;
    *type = (HostType){kind, name, .handle = handle};
    LIST_PUSH(arena, &type->names, name);
    return type;
}

static const HostType *reference_to(Arena *arena, const HostType *target) {
    HostType *type = ARENA_NEW(arena, HostType);
    *type = (HostType){HOST_POINTER, target->spelling, .target = target, .handle = target->handle};
    return type;
}

const CsType *cs_type(const HostType *type) {
    static const CsType unnamed = {.is_local = true};
    return type->handle ? type->handle : &unnamed;
}

const HostType *cs_type_with(Arena *arena, const HostType *type, bool is_const, bool is_reference) {
    HostType *copy = ARENA_NEW(arena, HostType);
    *copy = *type;
    copy->is_const = is_const;
    copy->is_reference = is_reference;
    return copy;
}

const HostType *cs_type_built_in(Arena *arena, const char *name) {
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        const char *const *names = built_in[i].names;
        size_t count = names[2] ? 3 : names[1] ? 2 : 1, at = 0;
        while (at < count && strcmp(names[at], name) != 0) at++;
        if (at == count) continue;
        HostType *type = new_type(arena, built_in[i].kind, names[0], (CsType){.code = names[0]});
        for (at = 1; at < count; at++) LIST_PUSH(arena, &type->names, names[at]);
        type->bits = built_in[i].bits;
        type->is_signed = built_in[i].is_signed;
        return type;
    }
    return NULL;
}

/* NULL for a generic type or one inside it, which only its user can spell. */
static const char *full_name(Arena *arena, const CsScope *scope) {
    if (scope->arity) return NULL;
    if (!scope->outer->outer) return arena_printf(arena, "global::%s", scope->name);
    const char *outer = full_name(arena, scope->outer);
    return outer ? arena_printf(arena, "%s.%s", outer, scope->name) : NULL;
}

static const HostType *declared_type(Arena *arena, CsScope *scope, const char *written) {
    const char *code = full_name(arena, scope);
    HostType *type = new_type(arena, HOST_RECORD, scope->qualified,
                              (CsType){code ? code : written, !code, .scope = scope});
    type->spelling = written;
    if (scope->kind == SCOPE_ENUM) {
        const CsPlace *part = &scope->parts.items[0];
        TreeNodes bases = tree_children(arena, tree_child(part->node, "base_list"));
        const HostType *base =
            bases.count ? cs_type_built_in(arena, cs_text(arena, part->file, bases.items[0]))
                        : NULL;
        type->kind = HOST_INT;
        type->bits = base ? base->bits : 32;
        type->is_signed = !base || base->is_signed;
    }
    CsScopes lineage = cs_lineage(scope);
    for (size_t i = 1; i < lineage.count; i++)
        LIST_PUSH(arena, &type->bases, lineage.items[i]->qualified);
    return scope->kind == SCOPE_CLASS ? reference_to(arena, type) : type;
}

const HostType *cs_type_of_scope(Arena *arena, CsScope *scope) {
    return declared_type(arena, scope, scope->name);
}

const HostType *cs_type_of_this(Arena *arena, CsScope *scope) {
    const HostType *type = cs_type_of_scope(arena, scope);
    return type->kind == HOST_RECORD ? reference_to(arena, type) : type;
}

static HostType *outside_record(Arena *arena, const char *name, const char *code) {
    HostType *type = new_type(arena, HOST_RECORD, name, (CsType){code, .is_local = true});
    type->spelling = code;
    return type;
}

/* It may be a class or a struct. As a struct is never null, a reference will do for both. */
const HostType *cs_type_outside(Arena *arena, const char *name, const char *code) {
    return reference_to(arena, outside_record(arena, name, code));
}

const HostType *cs_type_statics(Arena *arena, const char *name, CsScope *scope) {
    HostType *type = new_type(arena, HOST_RECORD, arena_printf(arena, "typeof(%s)", name),
                              (CsType){.is_local = true, .scope = scope, .is_statics = true});
    type->spelling = name;
    return type;
}

static const HostType *array_type(const CsPlace *place, TSNode node, CsView view,
                                  const char *code) {
    Arena *arena = place->program->arena;
    HostType *array = outside_record(arena, code, code);
    if (ts_node_child_count(tree_field(node, "rank")) > 2) return reference_to(arena, array);
    array->kind = HOST_ARRAY;
    array->is_counted = true;
    array->target = cs_type_at(place, tree_field(node, "type"), view);
    return reference_to(arena, array);
}

static const HostType *outside_type(const CsPlace *place, TSNode node, CsView view,
                                    const char *code) {
    Arena *arena = place->program->arena;
    while (!ts_node_is_null(tree_field(node, "name"))) node = tree_field(node, "name");
    TreeNodes arguments = tree_children(arena, tree_child(node, "type_argument_list"));
    const char *name =
        cs_name(arena, place->file, arguments.count ? tree_child(node, "identifier") : node);
    const HostType *known = cs_type_built_in(arena, name);
    if (known) return known;
    if (view == SEEN_FROM_AFAR && !strcmp(name, "object")) return &host_dynamic;

    HostType *type = outside_record(arena, name, code);
    if (arguments.count != 1) return reference_to(arena, type);
    /* These cannot be a generic's argument, which the test for null would make them. */
    if (!strcmp(name, "Span") || !strcmp(name, "ReadOnlySpan")) return type;
    bool is_fixed = !strcmp(name, "IReadOnlyList");
    if (is_fixed || !strcmp(name, "List") || !strcmp(name, "IList")) {
        const HostType *element = cs_type_at(place, arguments.items[0], view);
        type->is_counted = true;
        /* A list gives a copy of a struct. */
        type->target =
            cs_type_with(arena, element, is_fixed || element->kind == HOST_RECORD, false);
    }
    return reference_to(arena, type);
}

static bool lists_type_parameter(const CsPlace *place, const char *word) {
    Arena *arena = place->program->arena;
    TreeNodes listed = tree_children(arena, tree_child(place->node, "type_parameter_list"));
    for (size_t i = 0; i < listed.count; i++)
        if (!strcmp(cs_name(arena, place->file, tree_field(listed.items[i], "name")), word))
            return true;
    return false;
}

/* The method or type that has a type parameter of this name, or NULL. */
static const CsPlace *type_parameter_owner(const CsPlace *place, const char *word) {
    if (lists_type_parameter(place, word)) return place;
    for (const CsScope *scope = place->scope; scope->parts.count; scope = scope->outer)
        if (scope->arity && lists_type_parameter(scope->parts.items, word))
            return scope->parts.items;
    return NULL;
}

/* It has the members of the first type of ours that constrains it, and passes for that type. */
static const HostType *type_parameter(const CsPlace *owner, const char *word) {
    Arena *arena = owner->program->arena;
    HostType *type = new_type(arena, HOST_RECORD, word, (CsType){.code = word});
    TreeNodes clauses = tree_children(arena, owner->node);
    for (size_t i = 0; i < clauses.count; i++) {
        if (!tree_is(clauses.items[i], "type_parameter_constraints_clause")) continue;
        TreeNodes parts = tree_children(arena, clauses.items[i]);
        if (strcmp(cs_name(arena, owner->file, parts.items[0]), word) != 0) continue;
        for (size_t j = 1; j < parts.count && !type->bases.count; j++) {
            CsScope *bound = cs_find_name(owner, tree_field(parts.items[j], "type"));
            CsScopes lineage = bound ? cs_lineage(bound) : (CsScopes){0};
            ((CsType *)type->handle)->scope = bound;
            for (size_t k = 0; k < lineage.count; k++)
                LIST_PUSH(arena, &type->bases, lineage.items[k]->qualified);
        }
    }
    return reference_to(arena, type);
}

const HostType *cs_type_at(const CsPlace *place, TSNode node, CsView view) {
    Arena *arena = place->program->arena;
    if (ts_node_is_null(node)) return cs_type_built_in(arena, "void");
    if (tree_is(node, "ref_type") || tree_is(node, "scoped_type"))
        return cs_type_at(place, tree_field(node, "type"), view);
    const char *code = cs_words(arena, place->file, node);
    if (tree_is(node, "array_type")) return array_type(place, node, view, code);
    if (tree_is(node, "tuple_type")) return outside_record(arena, code, code);
    if (tree_is(node, "pointer_type") || tree_is(node, "function_pointer_type"))
        return new_type(arena, HOST_OPAQUE, code, (CsType){.code = code});
    if (tree_is(node, "nullable_type")) {
        const HostType *plain = cs_type_at(place, tree_field(node, "type"), view);
        bool is_value = host_is_number(plain) || plain->kind == HOST_RECORD;
        return is_value ? cs_type_outside(arena, "Nullable", code) : plain;
    }
    if (tree_is(node, "predefined_type")) return outside_type(place, node, view, code);
    const CsPlace *owner = type_parameter_owner(place, code);
    if (owner) return view == SEEN_FROM_AFAR ? &host_dynamic : type_parameter(owner, code);
    CsScope *scope = cs_find_name(place, node);
    return scope && scope->parts.count ? declared_type(arena, scope, code)
                                       : outside_type(place, node, view, code);
}

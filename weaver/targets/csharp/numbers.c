#include "weaver/targets/csharp/numbers.h"

#include <string.h>

#include "weaver/language/model/numeral.h"
#include "weaver/language/model/words.h"
#include "weaver/targets/csharp/functions.h"
#include "weaver/targets/script/listing.h"

typedef struct {
    NumberListing listing;
    const CsFile *file;
    const Holder *function; /* Or NULL. */
} CsListing;

TSNode cs_initialiser(Arena *arena, TSNode declaration) {
    if (ts_node_is_null(tree_child(declaration, "="))) return (TSNode){0};
    TreeNodes children = tree_children(arena, declaration);
    return children.items[children.count - 1];
}

static TSNode member_value(const CsMember *member) {
    if (ts_node_is_null(member->name)) return member->name;
    return cs_initialiser(member->place.program->arena, ts_node_parent(member->name));
}

static bool is_table(TSNode value) {
    return tree_is(value, "initializer_expression") ||
           tree_is(value, "element_binding_expression") ||
           tree_is(value, "collection_expression") ||
           !ts_node_is_null(tree_child(value, "initializer_expression"));
}

HolderKind cs_member_kind(const CsMember *member) {
    const CsPlace *place = &member->place;
    if (place->scope->kind == SCOPE_ENUM) return HOLDER_ENUMERATOR;
    TSNode value = member_value(member);
    if (!tree_is(place->node, "field_declaration") &&
        (!tree_is(place->node, "property_declaration") || ts_node_is_null(value)))
        return HOLDER_FUNCTION;
    if (cs_has_modifier(place->file, place->node, "const")) return HOLDER_CONSTANT;
    if (!cs_has_modifier(place->file, place->node, "static")) return HOLDER_FIELD;
    TreeNodes accessors =
        tree_children(place->program->arena, tree_field(place->node, "accessors"));
    bool is_fixed = cs_has_modifier(place->file, place->node, "readonly") || accessors.count == 1;
    return is_fixed && !is_table(value) ? HOLDER_CONSTANT : HOLDER_GLOBAL;
}

/* Without an array's brackets. NULL for `var`. */
static const char *type_name(const CsListing *walk, TSNode type) {
    while (tree_is(type, "array_type") || tree_is(type, "nullable_type"))
        type = tree_field(type, "type");
    if (ts_node_is_null(type) || tree_is(type, "implicit_type")) return NULL;
    return cs_words(walk->listing.arena, walk->file, type);
}

static bool read_index(const CsListing *walk, TSNode node, int64_t *index) {
    ValueType type;
    Value value;
    if (!numeral_read(cs_text(walk->listing.arena, walk->file, node), LANGUAGE_CSHARP, &type,
                      &value) ||
        type != VALUE_INT)
        return false;
    *index = value.i;
    return true;
}

/* For `Hp`, `Kind.Imp`, `"imp"` or `3`, alone or in brackets. */
static CellStep step_named(const CsListing *walk, TSNode key) {
    Arena *arena = walk->listing.arena;
    CellStep step = {NULL, PLACE_UNKNOWN};
    while (tree_is(key, "element_binding_expression") || tree_is(key, "argument"))
        key = ts_node_named_child(key, 0);
    if (tree_is(key, "member_access_expression")) key = tree_field(key, "name");
    if (tree_is(key, "string_literal")) key = tree_child(key, "string_literal_content");
    if (tree_is(key, "identifier") || tree_is(key, "string_literal_content"))
        step.key = cs_name(arena, walk->file, key);
    else
        read_index(walk, key, &step.place);
    return step;
}

static void visit(CsListing *walk, TSNode node, NumberPlace place);

/* In a dictionary's initialiser, a row is a key and a value in braces. */
static void visit_cells(CsListing *walk, TSNode list, NumberPlace place) {
    Arena *arena = walk->listing.arena;
    TreeNodes items = tree_children(arena, list);
    bool is_object = strstr(ts_node_type(ts_node_parent(list)), "object_creation");
    for (size_t i = 0; i < items.count; i++) {
        TSNode value = items.items[i];
        TreeNodes pair = tree_children(arena, value);
        CellTrail trail = {place.trail, {NULL, (int64_t)i}};
        if (pair.count == 2 && (tree_is(value, "assignment_expression") ||
                                (is_object && tree_is(value, "initializer_expression")))) {
            trail.step = step_named(walk, pair.items[0]);
            value = pair.items[1];
        }
        visit(walk, value, (NumberPlace){place.holder, &trail, true});
    }
}

static void visit_locals(CsListing *walk, TSNode declaration) {
    Arena *arena = walk->listing.arena;
    TreeNodes items = tree_children(arena, declaration);
    for (size_t i = 0; i < items.count; i++) {
        if (!tree_is(items.items[i], "variable_declarator")) continue;
        TSNode name = tree_field(items.items[i], "name");
        TSNode value = cs_initialiser(arena, items.items[i]);
        if (ts_node_is_null(name) || ts_node_is_null(value)) continue;
        Holder local = {
            HOLDER_LOCAL,
            arena_printf(arena, "%s::%s", walk->function->name, cs_name(arena, walk->file, name)),
            .parent = walk->function, .type = type_name(walk, tree_field(declaration, "type")),
            .is_const = cs_has_modifier(walk->file, ts_node_parent(declaration), "const")};
        visit(walk, value,
              (NumberPlace){listing_hold(&walk->listing, local, name, value), .is_whole = true});
    }
}

static void visit(CsListing *walk, TSNode node, NumberPlace place) {
    if (ts_node_is_null(node) || listing_add(&walk->listing, place, node)) return;
    if (walk->function && tree_is(node, "variable_declaration")) {
        visit_locals(walk, node);
    } else if (place.is_whole && is_table(node) && !strstr(ts_node_type(node), "creation")) {
        visit_cells(walk, node, place);
    } else {
        static const char *const wrappers[] = {"parenthesized_expression", "argument",
                                               "collection_element", "expression_element", NULL};
        TreeNodes children = tree_children(walk->listing.arena, node);
        for (size_t i = 0; i < children.count; i++) {
            NumberPlace inner = place;
            inner.is_whole &= words_have(wrappers, ts_node_type(node)) ||
                              tree_is(children.items[i], "initializer_expression");
            visit(walk, children.items[i], inner);
        }
    }
}

static void list_functions(CsListing *walk, const CsMember *member) {
    CsFunctions functions = cs_functions_of(member);
    for (size_t i = 0; i < functions.count; i++) {
        const CsFunction *function = functions.items[i];
        if (function->is_automatic) continue;
        TSNode name = tree_field(function->node, "name");
        Holder holder = {HOLDER_FUNCTION, function->host.name, .is_static = function->is_static};
        walk->function = listing_hold(
            &walk->listing, holder, ts_node_is_null(name) ? function->node : name, function->node);
        visit(walk, function->node, (NumberPlace){.holder = walk->function});
    }
    walk->function = NULL;
}

/* `next` is the value of an enum's member that is given none. */
static void list_member(CsListing *walk, const CsMember *member, const Holder *owner,
                        int64_t *next) {
    HolderKind kind = cs_member_kind(member);
    if (kind == HOLDER_FUNCTION) {
        list_functions(walk, member);
        return;
    }
    TSNode value = member_value(member);
    Holder *holder = listing_hold(
        &walk->listing,
        (Holder){kind, arena_printf(walk->listing.arena, "%s::%s", owner->name, member->text),
                 .parent = owner, .type = type_name(walk, member->type),
                 .is_const = kind == HOLDER_CONSTANT},
        member->name, value);
    if (kind == HOLDER_ENUMERATOR) {
        if (!ts_node_is_null(value) && !read_index(walk, value, next)) *next = PLACE_UNKNOWN;
        holder->place = *next;
        if (*next != PLACE_UNKNOWN) *next = *next < INT64_MAX ? *next + 1 : PLACE_UNKNOWN;
    }
    visit(walk, value, (NumberPlace){holder, .is_whole = true});
}

static void list_scope(CsListing *walk, const CsScope *scope) {
    if (scope->parts.count) {
        TSNode node = scope->parts.items[0].node;
        Holder type = {scope->kind == SCOPE_ENUM ? HOLDER_ENUM : HOLDER_RECORD,
                       .name = scope->qualified};
        const Holder *owner =
            listing_hold(&walk->listing, type, tree_field(node, "name"), tree_field(node, "body"));
        int64_t next = 0;
        for (size_t i = 0; i < scope->members.count; i++)
            list_member(walk, scope->members.items[i], owner, &next);
    }
    for (size_t i = 0; i < scope->nested.count; i++) list_scope(walk, scope->nested.items[i]);
}

bool cs_numbers(const Source *source, Diagnostics *diagnostics, FileNumbers *out) {
    CsFile *file = cs_file_parse(source, source->path, diagnostics);
    if (!file) return false;
    CsProgram *program = cs_program_new(diagnostics->arena);
    cs_program_add(program, file);
    CsListing walk = {listing_start(diagnostics->arena, source, LANGUAGE_CSHARP, file->root, out),
                      .file = file};
    list_scope(&walk, &program->top);
    listing_finish(&walk.listing);
    return true;
}

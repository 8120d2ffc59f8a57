#include "weaver/targets/csharp/places.h"

#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/print/code.h"
#include "weaver/targets/csharp/context.h"
#include "weaver/targets/csharp/typing.h"

typedef struct {
    Arena *arena;
    CsHost *host;
    const CsFunction *holder;
    const CsFile *file;
    bool seeks_calls, seeks_writes;
    CsJoinPlaces places;
} PlaceSearch;

static void refuse(CsJoinPlace *place, const char *why) {
    if (!place->obstacle) place->obstacle = why;
}

bool cs_is_dropped(const CsFunction *holder, TSNode expression) {
    TSNode parent = ts_node_parent(expression);
    if (tree_is(parent, "arrow_expression_clause"))
        return ts_node_eq(ts_node_parent(parent), holder->node) &&
               holder->host.result->kind == HOST_VOID;
    return tree_is(parent, "expression_statement") ||
           (tree_is(parent, "for_statement") &&
            !ts_node_eq(tree_field(parent, "condition"), expression));
}

static bool has_usings(const PlaceSearch *search, const CsFile *other) {
    for (size_t i = 0; i < other->usings.count; i++)
        if (!strstr(search->file->source->text,
                    cs_text(search->arena, other, other->usings.items[i])))
            return false;
    return true;
}

/* A type as the place's class spells it. `file` is where it was written. */
static const char *spell(const PlaceSearch *search, CsJoinPlace *place, const HostType *type,
                         const CsFile *file) {
    const CsType *own = cs_type(type);
    if (!own->code || type->kind == HOST_OPAQUE ||
        (own->is_local && (own->scope || !has_usings(search, file))))
        refuse(place, "one of its types is generic, or cannot be told from these sources");
    return own->code ? own->code : "object";
}

static void add_parameter(const PlaceSearch *search, CsJoinPlace *place, CsParameter parameter,
                          const HostType *type, const char *fallback) {
    HostFunction *host = &place->function.host;
    LIST_PUSH(search->arena, &place->function.parameters, parameter);
    LIST_PUSH(search->arena, &place->defaults, fallback);
    LIST_PUSH(search->arena, &host->parameters,
              (HostParameter){parameter.name + (*parameter.name == '@'), type});
    host->signature = code_list(search->arena, host->signature, type->spelling);
}

static bool is_chain(TSNode node) {
    return tree_is(node, "member_access_expression") ? is_chain(tree_field(node, "expression"))
                                                     : tree_is(node, "identifier");
}

static const char *written_name(const PlaceSearch *search, TSNode node) {
    if (tree_is(node, "conditional_access_expression"))
        return written_name(search, tree_child(node, "member_binding_expression"));
    TSNode name = ts_node_is_null(tree_field(node, "name")) ? node : tree_field(node, "name");
    if (tree_is(name, "generic_name")) name = tree_child(name, "identifier");
    if (!tree_is(name, "identifier")) return NULL;
    const char *last = cs_name(search->arena, search->file, name);
    TSNode owner = tree_field(node, "expression");
    return is_chain(owner)
               ? arena_printf(search->arena, "%s::%s", written_name(search, owner), last)
               : last;
}

static CsJoinPlace *add_place(PlaceSearch *search, JoinKind kind, TSNode whole, TSNode mention) {
    const CsFunction *holder = search->holder;
    const char *name = written_name(search, mention);
    if (!name || !strcmp(name, "nameof")) return NULL;
    CsJoinPlace *place = ARENA_NEW(search->arena, CsJoinPlace);
    *place = (CsJoinPlace){{.member = holder->member, .node = holder->node, .result = "void"},
                           whole,
                           .mention = mention};
    place->function.host = (HostFunction){.language = LANGUAGE_CSHARP,
                                          .name = name,
                                          .file = holder->host.file,
                                          .path = holder->host.path,
                                          .line = ts_node_end_point(mention).row + 1,
                                          .signature = "",
                                          .result = cs_type_built_in(search->arena, "void"),
                                          .handle = &place->function,
                                          .kind = kind,
                                          .holder = holder->host.name,
                                          .offset = ts_node_end_byte(mention)};
    if (cs_file_splits_directive(search->file, ts_node_start_byte(holder->member->place.node),
                                 ts_node_end_byte(whole)))
        refuse(place, "it stands under an #if inside the function");
    LIST_PUSH(search->arena, &search->places, place);
    return place;
}

static void name_by_scope(const PlaceSearch *search, HostFunction *host, CsScope *scope) {
    CsScopes lineage = cs_lineage(scope);
    for (size_t i = 0; i < lineage.count; i++)
        LIST_PUSH(search->arena, &host->aliases,
                  arena_printf(search->arena, "%s::%s", lineage.items[i]->qualified,
                               words_last_part(host->name)));
}

/* Gives the place its names, its object and its subject, from one of the game's members. */
static void take_member(const PlaceSearch *search, CsJoinPlace *place, const CsMember *member) {
    Arena *arena = search->arena;
    HostFunction *host = &place->function.host;
    CsScope *scope = member->place.scope;
    const char *word = cs_text(arena, member->place.file, member->name);
    host->name = arena_printf(arena, "%s::%s", scope->qualified, member->text);
    if (cs_has_modifier(member->place.file, member->place.node, "static")) {
        place->subject = cs_words(arena, search->file, place->mention);
        return;
    }
    place->object = tree_field(place->mention, "expression");
    const HostType *type = ts_node_is_null(place->object)
                               ? cs_type_of_scope(arena, search->holder->member->place.scope)
                               : cs_type_of(search->host, place->object);
    name_by_scope(search, host, cs_type(type)->scope);
    place->subject = arena_printf(arena, "gs_this.%s", word);
    host->self = type;
    spell(search, place, type, search->file);
    if (type->kind != HOST_POINTER) refuse(place, "its object is a struct, which would be copied");
}

/* Nothing is known of the member, so it goes by the name that is written, and by its object's. */
static void take_outside(const PlaceSearch *search, CsJoinPlace *place) {
    HostFunction *host = &place->function.host;
    const HostType *type = cs_type_of(search->host, tree_field(place->mention, "expression"));
    if (type->kind == HOST_POINTER) type = type->target;
    place->any_owner = type->kind == HOST_DYNAMIC && !tree_is(place->mention, "identifier") &&
                       (host->kind == JOIN_WRITE || !is_chain(place->mention));
    for (size_t i = 0; i < type->names.count; i++)
        LIST_PUSH(search->arena, &host->aliases,
                  arena_printf(search->arena, "%s::%s", type->names.items[i],
                               words_last_part(host->name)));
}

static void see_write(PlaceSearch *search, TSNode whole, TSNode target, const char *obstacle) {
    while (tree_is(target, "parenthesized_expression"))
        target = tree_children(search->arena, target).items[0];
    if (tree_is(target, "identifier") && !ts_node_is_null(cs_local_of(search->host, target)))
        return;
    if (!tree_is(target, "identifier") && !tree_is(target, "member_access_expression")) return;
    CsMembers members = cs_members_of(search->host, target);
    CsJoinPlace *place = add_place(search, JOIN_WRITE, whole, target);
    if (obstacle) refuse(place, obstacle);
    const HostType *type = cs_type_of(search->host, target);
    const CsMember *member = members.count ? members.items[0] : NULL;
    if (member)
        take_member(search, place, member);
    else
        take_outside(search, place);
    const char *code = spell(search, place, type, member ? member->place.file : search->file);
    add_parameter(search, place, (CsParameter){"value", code, .passing = ""}, type, "");
    place->is_property = member && tree_is(member->place.node, "property_declaration");
    if (member && !cs_can_assign(search->host, member))
        refuse(place, "only a constructor's own body may assign it");
}

static TSNode value_of(Arena *arena, TSNode argument) {
    TreeNodes parts = tree_children(arena, argument);
    return parts.count ? parts.items[parts.count - 1] : ts_node_child(argument, 0);
}

/* 2 when each argument has its parameter's very type, 1 when there are as many, and else 0. */
static int fit_of(const PlaceSearch *search, const CsMember *method, TreeNodes arguments) {
    HostTypes types = {0};
    CsParameters parameters = cs_parameters_of(method, SEEN_FROM_AFAR, &types);
    bool is_exact = arguments.count == parameters.count, takes_more = false;
    for (size_t i = 0; i < parameters.count; i++) {
        const CsParameter *parameter = &parameters.items[i];
        takes_more |= parameter->is_params;
        if (i >= arguments.count && !parameter->is_optional && !parameter->is_params) return 0;
        if (i >= arguments.count) continue;
        const HostType *given =
            cs_type_of(search->host, value_of(search->arena, arguments.items[i]));
        is_exact &=
            given->kind != HOST_DYNAMIC && !strcmp(given->spelling, types.items[i]->spelling);
    }
    return is_exact ? 2 : takes_more || arguments.count <= parameters.count;
}

/* An override is the same method as the one that it overrides, which comes after it. */
static const CsMember *choose(const PlaceSearch *search, CsJoinPlace *place, CsMembers methods,
                              TreeNodes arguments) {
    const CsMember *best = NULL;
    int best_fit = 0, rivals = 0;
    for (size_t i = 0; i < methods.count; i++) {
        const CsMember *method = methods.items[i];
        int fit = fit_of(search, method, arguments);
        if (fit > best_fit) best = method, best_fit = fit, rivals = 0;
        rivals += fit == best_fit &&
                  (method == best || (best && method->place.scope == best->place.scope));
    }
    if (rivals > 1) refuse(place, "these sources do not show which overload it calls");
    return best;
}

static void describe_own(const PlaceSearch *search, CsJoinPlace *place, const CsMember *method) {
    Arena *arena = search->arena;
    const CsFile *file = method->place.file;
    take_member(search, place, method);
    HostTypes types = {0};
    CsParameters parameters = cs_parameters_of(method, SEEN_FROM_AFAR, &types);
    TreeNodes nodes = tree_children(arena, tree_field(method->place.node, "parameters"));
    for (size_t i = 0; i < parameters.count; i++) {
        CsParameter parameter = parameters.items[i];
        parameter.type = spell(search, place, types.items[i], file);
        TSNode value = parameter.is_optional ? value_of(arena, nodes.items[i]) : (TSNode){0};
        if (parameter.is_optional &&
            (!strstr(ts_node_type(value), "_literal") ||
             !ts_node_is_null(tree_child(nodes.items[i], "attribute_list"))))
            refuse(place, "one of its parameters has a default that is not a plain literal");
        add_parameter(search, place, parameter, types.items[i],
                      parameter.is_optional
                          ? arena_printf(arena, " = %s", cs_words(arena, file, value))
                          : "");
    }
    place->function.host.result = cs_type_at(&method->place, method->type, SEEN_FROM_AFAR);
    place->function.result = spell(search, place, place->function.host.result, file);
    if (tree_is(method->type, "ref_type") ||
        !ts_node_is_null(tree_field(method->place.node, "type_parameters")))
        refuse(place, "the method is generic, or returns a reference");
}

/* A lambda can use neither a struct's `this` nor a parameter that is a reference. */
static bool can_capture(const PlaceSearch *search, TSNode chain) {
    while (tree_is(chain, "member_access_expression")) chain = tree_field(chain, "expression");
    if (!tree_is(chain, "identifier")) return false;
    TSNode local = cs_local_of(search->host, chain);
    if (ts_node_is_null(local))
        return search->holder->member->place.scope->kind != SCOPE_STRUCT ||
               !cs_members_of(search->host, chain).count;
    return !cs_has_modifier(search->file, local, "ref") &&
           !cs_has_modifier(search->file, local, "out") &&
           !cs_has_modifier(search->file, local, "in") &&
           cs_type_of(search->host, chain)->kind != HOST_RECORD;
}

static bool is_constant(const PlaceSearch *search, TSNode value) {
    if (cs_is_arithmetic(&search->holder->member->place, value) &&
        !tree_is(value, "invocation_expression")) {
        TreeNodes parts = tree_children(search->arena, value);
        for (size_t i = 0; i < parts.count; i++)
            if (!is_constant(search, parts.items[i])) return false;
        return true;
    }
    CsMembers members = cs_members_of(search->host, value);
    const CsPlace *own = members.count ? &members.items[0]->place : NULL;
    return own ? cs_has_modifier(own->file, own->node, "const") : tree_is(value, "integer_literal");
}

static bool runs_code(Arena *arena, TSNode node) {
    if (tree_is(node, "invocation_expression") || tree_is(node, "assignment_expression") ||
        tree_is(node, "object_creation_expression") || tree_is(node, "await_expression"))
        return true;
    TreeNodes parts = tree_children(arena, node);
    for (size_t i = 0; i < parts.count; i++)
        if (runs_code(arena, parts.items[i])) return true;
    return false;
}

/* The lambda reads the object after the arguments have run, when it must still be the same. */
static bool may_replace_object(const PlaceSearch *search, const CsJoinPlace *place) {
    TSNode list = tree_field(place->whole, "arguments");
    if (!runs_code(search->arena, list)) return false;
    TSNode at = tree_field(place->mention, "expression");
    for (; !ts_node_is_null(at); at = tree_field(at, "expression")) {
        CsMembers members = cs_members_of(search->host, at);
        const CsPlace *own = members.count ? &members.items[0]->place : NULL;
        if (own && !cs_has_modifier(own->file, own->node, "readonly") &&
            !cs_has_modifier(own->file, own->node, "const"))
            return true;
        if (!own && tree_is(at, "identifier") &&
            strstr(cs_text(search->arena, search->file, list),
                   arena_printf(search->arena, "%s =", cs_text(search->arena, search->file, at))))
            return true;
    }
    return false;
}

static void describe_outside(const PlaceSearch *search, CsJoinPlace *place, TreeNodes arguments) {
    Arena *arena = search->arena;
    take_outside(search, place);
    bool has_literal = false, has_narrow = false;
    for (size_t i = 0; i < arguments.count; i++) {
        TSNode value = value_of(arena, arguments.items[i]);
        const HostType *type = cs_type_of(search->host, value);
        CsParameter parameter = {arena_printf(arena, "arg%zu", i + 1),
                                 spell(search, place, type, search->file), .passing = ""};
        add_parameter(search, place, parameter, type, "");
        bool stays = type->kind == HOST_INT && is_constant(search, value);
        LIST_PUSH(arena, &place->constants, stays ? value : (TSNode){0});
        has_literal |= tree_is(value, "integer_literal");
        has_narrow |= type->kind == HOST_INT && (type->bits < 32 || !type->is_signed);
        if (ts_node_child_count(arguments.items[i]) > 1)
            refuse(place, "it passes an argument by name or by reference");
    }
    if (has_literal && has_narrow) refuse(place, "its overload may depend on a literal's value");
    if (!can_capture(search, place->mention) ||
        tree_is(ts_node_parent(place->whole), "lambda_expression"))
        refuse(place, "these sources do not show what it is called on, or what it gives");
    if (may_replace_object(search, place))
        refuse(place, "its arguments run code that may replace the object that it is called on");
    if (cs_is_dropped(search->holder, place->whole)) return;
    place->function.host.result = &host_dynamic;
    place->function.result = "gs_Result";
}

static void see_call(PlaceSearch *search, TSNode call) {
    CsJoinPlace *place = add_place(search, JOIN_CALL, call, tree_field(call, "function"));
    if (!place) return;
    TreeNodes arguments = tree_children(search->arena, tree_field(call, "arguments"));
    CsMembers methods = cs_members_of(search->host, place->mention);
    if (methods.count && !tree_is(methods.items[0]->place.node, "method_declaration"))
        methods.count = 0;
    const CsMember *method = choose(search, place, methods, arguments);
    if (method)
        describe_own(search, place, method);
    else
        describe_outside(search, place, arguments);
}

static bool has_child(TSNode node, const char *type) {
    return !ts_node_is_null(tree_child(node, type));
}

static void see_writes(PlaceSearch *search, TSNode node, TSNode parent) {
    TSNode left = tree_field(node, "left");
    if (tree_is(node, "assignment_expression") && !tree_is(parent, "initializer_expression"))
        see_write(search, node, left, NULL);
    else if (has_child(node, "++") || has_child(node, "--"))
        see_write(search, node, value_of(search->arena, node), NULL);
    else if (tree_is(node, "argument") && (has_child(node, "ref") || has_child(node, "out")))
        see_write(search, node, value_of(search->arena, node),
                  "a reference to it is made, and what is written through that is not seen");
    else if (tree_is(node, "argument") && tree_is(parent, "tuple_expression") &&
             ts_node_eq(tree_field(ts_node_parent(parent), "left"), parent))
        see_write(search, node, value_of(search->arena, node), "it is assigned as part of a tuple");
}

static void visit(PlaceSearch *search, TSNode node) {
    TreeNodes children = tree_children(search->arena, node);
    for (size_t i = 0; i < children.count; i++) {
        TSNode child = children.items[i];
        if (tree_is(child, "attribute_list")) continue;
        if (search->seeks_calls && tree_is(child, "invocation_expression")) see_call(search, child);
        if (search->seeks_writes) see_writes(search, child, node);
        visit(search, child);
    }
}

CsJoinPlaces cs_places_find(CsHost *host, const AspectSet *set) {
    const CsFunction *holder = host->function;
    PlaceSearch search = {host->program->arena,
                          host,
                          holder,
                          holder->member->place.file,
                          match_seeks(set, JOIN_CALL),
                          .seeks_writes = match_seeks(set, JOIN_WRITE)};
    if (search.seeks_calls || search.seeks_writes) visit(&search, holder->node);
    return search.places;
}

#include "weaver/targets/csharp/functions.h"

#include "weaver/language/model/words.h"
#include <string.h>

static const char *passing_of(const CsFile *file, TSNode parameter) {
    if (cs_has_modifier(file, parameter, "in") || cs_has_modifier(file, parameter, "readonly"))
        return "in ";
    if (cs_has_modifier(file, parameter, "out")) return "out ";
    TSNode type = tree_field(parameter, "type");
    if (tree_is(type, "scoped_type")) type = tree_field(type, "type");
    return cs_has_modifier(file, parameter, "ref") || tree_is(type, "ref_type") ? "ref " : "";
}

static TSNode without_ref(TSNode type) {
    while (tree_is(type, "ref_type") || tree_is(type, "scoped_type"))
        type = tree_field(type, "type");
    return type;
}

CsParameters cs_parameters_of(const CsMember *member, CsView view, HostTypes *types) {
    const CsPlace *place = &member->place;
    Arena *arena = place->program->arena;
    CsParameters parameters = {0};
    TSNode list = tree_field(place->node, "parameters");
    TreeNodes nodes = tree_children(arena, list);
    for (size_t i = 0; i < nodes.count; i++) {
        /* The parts of a `params` array stand in the list itself, and its name is the last. */
        TSNode node = nodes.items[i];
        bool is_params = tree_is(node, "identifier");
        if (!is_params && !tree_is(node, "parameter")) continue;
        TSNode owner = is_params ? list : node, type = without_ref(tree_field(owner, "type"));
        CsParameter parameter = {cs_text(arena, place->file, tree_field(owner, "name")),
                                 cs_words(arena, place->file, type), passing_of(place->file, node),
                                 !ts_node_is_null(tree_child(node, "=")), is_params};
        LIST_PUSH(arena, &parameters, parameter);
        LIST_PUSH(arena, types,
                  cs_type_with(arena, cs_type_at(place, type, view), *parameter.passing == 'i',
                               *parameter.passing));
    }
    return parameters;
}

static bool yields(Arena *arena, TSNode node) {
    if (tree_is(node, "yield_statement")) return true;
    if (tree_is(node, "local_function_statement")) return false;
    TreeNodes children = tree_children(arena, node);
    for (size_t i = 0; i < children.count; i++)
        if (yields(arena, children.items[i])) return true;
    return false;
}

static void describe(CsFunction *function, bool takes_value, bool gives_value) {
    const CsMember *member = function->member;
    const CsPlace *place = &member->place;
    Arena *arena = place->program->arena;
    HostFunction *host = &function->host;
    HostTypes types = {0};
    function->parameters = cs_parameters_of(member, SEEN_FROM_INSIDE, &types);
    const HostType *type = cs_type_at(place, member->type, SEEN_FROM_INSIDE);
    const char *code = cs_words(arena, place->file, member->type);
    if (takes_value) {
        LIST_PUSH(arena, &function->parameters, (CsParameter){"value", code, .passing = ""});
        LIST_PUSH(arena, &types, type);
    }
    host->result = gives_value ? type : cs_type_built_in(arena, "void");
    function->result = gives_value ? code : "void";

    const char *list = "";
    for (size_t i = 0; i < types.count; i++) {
        const CsParameter *parameter = &function->parameters.items[i];
        LIST_PUSH(arena, &host->parameters,
                  (HostParameter){parameter->name + (*parameter->name == '@'), types.items[i]});
        list = arena_printf(arena, "%s%s%s%s", list, i ? ", " : "", parameter->passing,
                            parameter->type);
    }
    host->signature = arena_printf(arena, "%s (%s)", function->result, list);
}

static CsFunction *new_function(const CsMember *member, TSNode node, TSNode body,
                                const char *name) {
    const CsPlace *place = &member->place;
    Arena *arena = place->program->arena;
    const Source *source = place->file->source;
    TSNode named = ts_node_is_null(tree_field(node, "name")) ? body : tree_field(node, "name");
    CsFunction *function = ARENA_NEW(arena, CsFunction);
    *function = (CsFunction){
        .host = {LANGUAGE_CSHARP, arena_printf(arena, "%s::%s", place->scope->qualified, name),
                 source->name, place->file->path, tree_span(source, named).line,
                 .handle = function},
        .member = member,
        .node = node,
        .body_start = ts_node_start_byte(body),
        .body_end = ts_node_end_byte(tree_is(body, "block") ? body : node),
        .is_static = cs_has_modifier(place->file, place->node, "static"),
        .is_async = cs_has_modifier(place->file, node, "async"),
        .is_automatic = tree_is(body, ";"),
    };
    if (!function->is_static) function->host.self = cs_type_of_this(arena, place->scope);
    function->is_iterator = words_mention(source->text + function->body_start,
                                          function->body_end - function->body_start, "yield") &&
                            yields(arena, body);
    return function;
}

static CsFunction *new_accessor(const CsMember *member, TSNode node, TSNode body,
                                const char *word) {
    Arena *arena = member->place.program->arena;
    const char *name = *member->text ? member->text : "Item";
    bool is_init = !strcmp(word, "init"), gets = !strcmp(word, "get");
    if (is_init) word = "set";
    CsFunction *function =
        new_function(member, node, body, arena_printf(arena, "%s_%s", word, name));
    function->is_pinned = is_init;
    const char *plain = arena_printf(arena, "%s::%s", member->place.scope->qualified, name);
    LIST_PUSH(arena, &function->aliases, plain);
    LIST_PUSH(arena, &function->aliases, arena_printf(arena, "%s::%s", plain, word));
    describe(function, !gets, gets);
    return function;
}

static bool may_be_automatic(const CsPlace *place) {
    return !cs_has_modifier(place->file, place->node, "abstract") &&
           !cs_has_modifier(place->file, place->node, "extern") &&
           !cs_has_modifier(place->file, place->node, "partial") && place->scope->parts.count &&
           !tree_is(place->scope->parts.items[0].node, "interface_declaration");
}

static CsFunctions accessors_of(const CsMember *member) {
    const CsPlace *place = &member->place;
    Arena *arena = place->program->arena;
    CsFunctions functions = {0};
    TSNode arrow = tree_child(place->node, "arrow_expression_clause");
    if (!ts_node_is_null(arrow))
        LIST_PUSH(arena, &functions, new_accessor(member, place->node, arrow, "get"));
    TreeNodes nodes = tree_children(arena, tree_field(place->node, "accessors"));
    for (size_t i = 0; i < nodes.count; i++) {
        TSNode node = nodes.items[i], body = tree_field(node, "body");
        if (ts_node_is_null(body) && may_be_automatic(place)) body = tree_child(node, ";");
        if (ts_node_is_null(body)) continue;
        const char *word = cs_text(arena, place->file, tree_field(node, "name"));
        LIST_PUSH(arena, &functions, new_accessor(member, node, body, word));
    }
    return functions;
}

static const char *method_name(const CsMember *member) {
    const CsPlace *place = &member->place;
    Arena *arena = place->program->arena;
    if (tree_is(place->node, "destructor_declaration"))
        return arena_printf(arena, "~%s", member->text);
    if (tree_is(place->node, "operator_declaration"))
        return arena_printf(arena, "operator%s",
                            cs_text(arena, place->file, tree_field(place->node, "operator")));
    if (*member->text) return member->text;
    return ts_node_is_null(tree_child(place->node, "implicit")) ? "op_Explicit" : "op_Implicit";
}

CsFunctions cs_functions_of(const CsMember *member) {
    TSNode node = member->place.node, body = tree_field(node, "body");
    if (ts_node_is_null(body)) return accessors_of(member);
    CsFunctions functions = {0};
    if (!tree_is(body, "block") && !tree_is(body, "arrow_expression_clause")) return functions;
    CsFunction *function = new_function(member, node, body, method_name(member));
    function->is_pinned = ts_node_is_null(member->type);
    describe(function, false, !function->is_pinned);
    LIST_PUSH(member->place.program->arena, &functions, function);
    return functions;
}

static void add_lookalikes(const CsMember *member, TSNode node, CsFunctions *out) {
    Arena *arena = member->place.program->arena;
    bool is_local = tree_is(node, "local_function_statement");
    if (is_local ||
        (tree_is(node, "method_declaration") && ts_node_is_null(tree_field(node, "body")))) {
        CsMember *own = ARENA_NEW(arena, CsMember);
        *own = *member;
        own->place.node = node;
        own->type = tree_field(node, is_local ? "type" : "returns");
        const char *name = cs_name(arena, own->place.file, tree_field(node, "name"));
        LIST_PUSH(arena, out, new_function(own, node, node, name));
        describe(out->items[out->count - 1], false, true);
    }
    TreeNodes children = tree_children(arena, node);
    for (size_t i = 0; i < children.count; i++) add_lookalikes(member, children.items[i], out);
}

CsFunctions cs_lookalikes_of(const CsMember *member) {
    CsFunctions lookalikes = {0};
    if (!tree_is(member->place.node, "record_declaration"))
        add_lookalikes(member, member->place.node, &lookalikes);
    return lookalikes;
}

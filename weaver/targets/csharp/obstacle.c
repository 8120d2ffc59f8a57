#include "weaver/targets/csharp/obstacle.h"

#include "weaver/language/model/words.h"
#include <string.h>

static bool body_mentions(const CsFunction *function, const char *word) {
    return words_mention(function->member->place.file->source->text + function->body_start,
                         function->body_end - function->body_start, word);
}

static bool node_mentions(const CsPlace *place, TSNode node, const char *word) {
    const char *text = cs_text(place->program->arena, place->file, node);
    return words_mention(text, strlen(text), word);
}

/* An iterator's body starts only when its first item is wanted, and BEFORE belongs to the call. */
bool cs_moves_body(const CsFunction *function, Phase phase) {
    if (phase == PHASE_BEFORE) return function->is_iterator && !function->is_async;
    return phase == PHASE_DURING || function->host.result->kind != HOST_VOID ||
           body_mentions(function, "return");
}

static const char *written_constraints(const CsPlace *place) {
    Arena *arena = place->program->arena;
    const char *clauses = "";
    TreeNodes children = tree_children(arena, place->node);
    for (size_t i = 0; i < children.count; i++)
        if (tree_is(children.items[i], "type_parameter_constraints_clause"))
            clauses = arena_printf(arena, "%s %s", clauses,
                                   cs_words(arena, place->file, children.items[i]));
    return clauses;
}

static bool inherits_constraints(const CsPlace *place) {
    return cs_has_modifier(place->file, place->node, "override") ||
           !ts_node_is_null(tree_child(place->node, "explicit_interface_specifier"));
}

static const char *type_parameters(const CsPlace *place) {
    return cs_words(place->program->arena, place->file, tree_field(place->node, "type_parameters"));
}

const char *cs_constraints(const CsFunction *function) {
    const CsPlace *place = &function->member->place;
    if (!*type_parameters(place) || !inherits_constraints(place)) return written_constraints(place);
    CsScopes lineage = cs_lineage(place->scope);
    for (size_t i = 1; i < lineage.count; i++) {
        for (size_t j = 0; j < lineage.items[i]->members.count; j++) {
            const CsMember *base = lineage.items[i]->members.items[j];
            if (!strcmp(base->text, function->member->text) &&
                !inherits_constraints(&base->place) &&
                !strcmp(type_parameters(&base->place), type_parameters(place)))
                return written_constraints(&base->place);
        }
    }
    return NULL;
}

Strings cs_find_name_takers(const CsProgram *program) {
    Strings name_takers = {0};
    for (size_t i = 0; i < program->members.count; i++) {
        const CsMember *member = program->members.items[i];
        if (*member->text &&
            node_mentions(&member->place, tree_field(member->place.node, "parameters"),
                          "CallerMemberName"))
            LIST_PUSH(program->arena, &name_takers, member->text);
    }
    return name_takers;
}

/* Such a property is given a field of ours in place of the compiler's. */
static const char *automatic_obstacle(const CsPlace *place) {
    TSNode accessors = tree_field(place->node, "accessors");
    if (!node_mentions(place, accessors, "set"))
        return "it is an automatic property with no setter; give it a body";
    if (place->scope->kind == SCOPE_STRUCT || node_mentions(place, place->node, "field"))
        return "the game depends on the hidden field of this automatic property; give it a body";
    return NULL;
}

bool cs_hands_on(const CsFunction *function, const char *parameter) {
    TSNode initializer = tree_child(function->node, "constructor_initializer");
    return !ts_node_is_null(initializer) &&
           node_mentions(&function->member->place, initializer, parameter);
}

const char *cs_obstacle(const CsFunction *function, Phase phase, Strings name_takers) {
    const CsPlace *place = &function->member->place;
    uint32_t start = ts_node_start_byte(function->member->type.id ? function->member->type
                                                                  : function->member->name);
    if (cs_file_splits_directive(place->file, start, function->body_start) ||
        cs_file_splits_directive(place->file, function->body_start, function->body_end) ||
        cs_file_splits_directive(place->file, function->body_end, ts_node_end_byte(place->node)))
        return "an #if cuts through it";
    if (!cs_constraints(function))
        return "the constraints on its type parameters are declared outside these sources";
    if (function->is_automatic) return automatic_obstacle(place);
    if (phase != PHASE_BEFORE && function->is_async)
        return "it is async, and returns before its work is done; use BEFORE";
    if (phase != PHASE_BEFORE && function->is_iterator)
        return "it is an iterator, and returns before its work is done; use BEFORE";
    if (!cs_moves_body(function, phase)) return NULL;
    if (tree_is(function->member->type, "ref_type")) return "it returns a reference; use BEFORE";
    if (function->is_pinned)
        return phase == PHASE_DURING
                   ? "only its own body may set its object up; use BEFORE or AFTER"
                   : "it sets its object up and may return early; use BEFORE";
    for (size_t i = 0; i < name_takers.count; i++)
        if (body_mentions(function, name_takers.items[i]))
            return arena_printf(place->program->arena,
                                "'%s' would be told another [CallerMemberName]",
                                name_takers.items[i]);
    return NULL;
}

#include "weaver/targets/csharp/join.h"

#include <ctype.h>
#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/targets/csharp/advice.h"
#include "weaver/targets/csharp/obstacle.h"

typedef struct {
    Arena *arena;
    CsUnit *unit;
    const CsFunction *function;
    Lowerings advice;
    const char *tag; /* Ends its helpers' names. No other function of the type has it. */
    CCode *helpers;
} CsJoin;

/* What a list of arguments calls the function's parameters. */
typedef enum {
    NAMES_OWN,
    NAMES_UNSET, /* The same, but an `out` has no value yet, so a local stands in for it. */
    NAMES_KEPT,  /* The same, but copies stand in for those that the body may have changed. */
    NAMES_ADVICE,
} Naming;

static bool has_result(const CsJoin *join) {
    return join->function->host.result->kind != HOST_VOID;
}

static bool has_phase(const CsJoin *join, Phase phase) {
    return advice_in_phase(join->arena, join->advice, phase).count;
}

/* In these a NULL `callee` is the old body. */

static const char *passing(const CsJoin *join, const Lowered *callee, size_t index) {
    const char *own = join->function->parameters.items[index].passing;
    if (!callee || *own == 'i') return own;
    /* Advice may change a struct through its methods, and an outside type may be a struct. */
    const HostType *type = join->function->host.parameters.items[index].type;
    bool may_change = callee->assigns[index] || type->kind == HOST_RECORD ||
                      (type->kind == HOST_POINTER && !cs_type(type)->scope);
    return *own || (advice_phase(callee) == PHASE_BEFORE && may_change) ? "ref " : "";
}

static const char *name_of(const CsJoin *join, Naming naming, size_t index) {
    const CsParameter *parameter = &join->function->parameters.items[index];
    bool stands_in = naming == NAMES_ADVICE || (naming == NAMES_KEPT && !*parameter->passing) ||
                     (naming == NAMES_UNSET && *parameter->passing == 'o');
    return stands_in ? cs_argument_name(join->arena, join->function, index) : parameter->name;
}

/* The helper's name and its parameters, or with no types its arguments. */
static const char *mention(const CsJoin *join, const Lowered *callee, Naming naming, bool typed) {
    Arena *arena = join->arena;
    const CsFunction *function = join->function;
    const CsPlace *place = &function->member->place;
    const char *list = "";
    for (size_t i = 0; i < function->parameters.count; i++)
        list = arena_printf(arena, "%s%s%s%s%s%s", list, i ? ", " : "", passing(join, callee, i),
                            typed ? function->parameters.items[i].type : "", typed ? " " : "",
                            name_of(join, naming, i));
    if (callee && advice_phase(callee) == PHASE_AFTER && has_result(join))
        list = arena_printf(arena, "%s%sref %s%sgs_result", list, *list ? ", " : "",
                            typed ? function->result : "", typed ? " " : "");
    const char *kind = callee ? arena_printf(arena, "%s%zu", phase_name(advice_phase(callee)),
                                             callee->match.advice->index)
                              : "body";
    const char *generics = "";
    TreeNodes listed = tree_children(arena, tree_field(place->node, "type_parameters"));
    for (size_t i = 0; i < listed.count; i++)
        generics = arena_printf(arena, "%s%s%s%s", generics, i ? ", " : "<",
                                cs_text(arena, place->file, tree_field(listed.items[i], "name")),
                                i + 1 == listed.count ? ">" : "");
    return arena_printf(arena, "gs_%s_%s%s(%s)", kind, join->tag, generics, list);
}

static const char *head(const CsJoin *join, const Lowered *callee) {
    const CsFunction *function = join->function;
    const CsPlace *place = &function->member->place;
    bool is_static = !(callee ? callee->match.function : &function->host)->self;
    bool is_readonly = cs_has_modifier(place->file, place->node, "readonly") ||
                       cs_has_modifier(place->file, function->node, "readonly");
    /* So that the body may go on using what else is obsolete. */
    const char *attributes = place->file->source->text + ts_node_start_byte(place->node);
    bool is_obsolete = words_mention(
        attributes, function->body_start - ts_node_start_byte(place->node), "Obsolete");
    return arena_printf(
        join->arena, "%sprivate %s%s%s%s %s%s", is_obsolete ? "[global::System.Obsolete] " : "",
        is_static ? "static " : "", is_readonly ? "readonly " : "",
        cs_has_modifier(place->file, place->node, "unsafe") ? "unsafe " : "",
        !callee || advice_phase(callee) == PHASE_DURING ? function->result : "void",
        mention(join, callee, callee ? NAMES_ADVICE : NAMES_OWN, true), cs_constraints(function));
}

static CsAdvice advice_for(const CsJoin *join, size_t index) {
    const Lowered *lowered = join->advice.items[index];
    const CsUnit *unit = join->unit;
    return (CsAdvice){
        join->arena,
        lowered,
        join->function,
        head(join, lowered),
        unit->runtime,
        unit->sites.count,
        advice_phase(lowered) == PHASE_DURING
            ? mention(join, advice_next_during(join->advice, index + 1), NAMES_ADVICE, false)
            : NULL,
        .is_baked = unit->weave->aspects->baked != NULL,
        .follows = join->unit->needs & CS_NEEDS_TUNED};
}

static void print_advice(const CsJoin *join) {
    CsUnit *unit = join->unit;
    for (size_t i = 0; i < join->advice.count; i++) {
        CsAdvice advice = advice_for(join, i);
        const char *text = cs_advice_print(&advice);
        unit->needs |= advice.needs;
        LIST_PUSH(join->arena, &unit->sites, (ManifestSite){advice.lowered, .code = text});
        c_code_add(join->helpers, cs_unit_lines(unit, arena_printf(join->arena, "\n%s", text)));
    }
}

static void add(const CsJoin *join, CCode *code, const char *before, const char *text) {
    c_code_add(code, arena_printf(join->arena, " %s%s;", before, text));
}

static void call_phase(const CsJoin *join, CCode *code, Phase phase, Naming naming) {
    Lowerings own = advice_in_phase(join->arena, join->advice, phase);
    for (size_t i = 0; i < own.count; i++)
        add(join, code, "", mention(join, own.items[i], naming, false));
}

/* Fills the format with the stand-in and the parameter, for each parameter that has one. */
#define ADD_STAND_INS(join, code, naming, format, ...)                                             \
    for (size_t i = 0; i < (join)->function->parameters.count; i++) {                              \
        const CsParameter *parameter = &(join)->function->parameters.items[i];                     \
        const char *stand_in = name_of(join, naming, i);                                           \
        if (stand_in != parameter->name)                                                           \
            c_code_add(code, arena_printf((join)->arena, format, __VA_ARGS__));                    \
    }

static void print_opening(const CsJoin *join, CCode *code) {
    c_code_add(code, "{");
    if (has_phase(join, PHASE_BEFORE) || has_phase(join, PHASE_DURING))
        ADD_STAND_INS(join, code, NAMES_UNSET, " var %s = default(%s);", stand_in, parameter->type)
    call_phase(join, code, PHASE_BEFORE, NAMES_UNSET);
}

static const char *wrapper(const CsJoin *join) {
    CCode code = {.arena = join->arena};
    const Lowered *inside = advice_next_during(join->advice, 0);
    print_opening(join, &code);
    add(join, &code, has_result(join) ? "var gs_result = " : "",
        mention(join, inside, inside ? NAMES_UNSET : NAMES_OWN, false));
    if (inside) ADD_STAND_INS(join, &code, NAMES_UNSET, " %s = %s;", parameter->name, stand_in)
    call_phase(join, &code, PHASE_AFTER, NAMES_OWN);
    c_code_add(&code, has_result(join) ? " return gs_result; }" : " }");
    return c_code_finish(&code);
}

/* Whether `=> value;` returns the value. */
static bool returns_value(const CsJoin *join) {
    const CsFunction *function = join->function;
    TreeNodes value =
        tree_children(join->arena, tree_child(function->node, "arrow_expression_clause"));
    if (value.count && tree_is(value.items[0], "throw_expression")) return false;
    return has_result(join) && (!function->is_async || strchr(function->result, '<'));
}

static const char *in_place(const CsJoin *join, const char *body) {
    CCode code = {.arena = join->arena};
    bool has_after = has_phase(join, PHASE_AFTER);
    print_opening(join, &code);
    if (has_after)
        ADD_STAND_INS(join, &code, NAMES_KEPT, " var %s = %s;", stand_in, parameter->name)
    c_code_add(&code, *body == '=' && returns_value(join) ? " return " : " ");
    c_code_add(&code, *body == '=' ? body + strlen("=>") : body);
    call_phase(join, &code, PHASE_AFTER, NAMES_KEPT);
    c_code_add(&code, " }");
    return c_code_finish(&code);
}

static const char *field_name(Arena *arena, const CsMember *property) {
    return arena_printf(arena, "gs_%s_%u", property->text, property->place.scope->woven);
}

static const char *body_text(const CsJoin *join) {
    const CsFunction *function = join->function;
    if (function->is_automatic)
        return arena_printf(join->arena, has_result(join) ? "{ return %s; }" : "{ %s = value; }",
                            field_name(join->arena, function->member));
    return edits_take(join->arena, &join->unit->edits, join->unit->file->source->text,
                      function->body_start, function->body_end);
}

static const char *line_ends(Arena *arena, const char *text) {
    char *ends = arena_strdup(arena, text), *end = ends;
    for (; *text; text++)
        if (*text == '\r' || *text == '\n') *end++ = *text;
    *end = '\0';
    return ends;
}

/* What takes the place of the function's body. */
static const char *new_body(const CsJoin *join) {
    Arena *arena = join->arena;
    const CsFunction *function = join->function;
    const char *body = body_text(join);
    bool moves = false, is_accessor = tree_is(function->node, "accessor_declaration");
    bool is_bare_getter = function->aliases.count && !is_accessor;
    for (size_t i = 0; i < join->advice.count; i++)
        moves |= cs_moves_body(function, advice_phase(join->advice.items[i]));
    const char *own = moves ? wrapper(join) : join->advice.count ? in_place(join, body) : body;
    if (is_bare_getter) own = arena_printf(arena, "{ get %s }", own);
    if (!moves) return own;
    if (!is_accessor) return arena_printf(arena, "%s %s %s", own, head(join, NULL), body);

    /* No method can stand among accessors. */
    unsigned line = span_at(join->unit->file->source, function->body_start, 0).line;
    c_code_add(join->helpers, arena_printf(arena, "%s    %s %s", cs_unit_origin(join->unit, line),
                                           head(join, NULL), body));
    return arena_printf(arena, "%s%s", own, line_ends(arena, body));
}

static const char *tag_of(Arena *arena, const CsFunction *function) {
    char *tag = arena_printf(arena, "%s_%u", strrchr(function->host.name, ':') + 1,
                             function->member->place.scope->woven);
    for (char *at = tag; *at; at++)
        if (!isalnum((unsigned char)*at)) *at = '_';
    return tag;
}

/* It goes after the accessors, where the property's first value, if any, becomes its own. */
static void add_field(CsUnit *unit, const CsFunction *function) {
    const CsPlace *place = &function->member->place;
    uint32_t at = ts_node_end_byte(tree_field(place->node, "accessors"));
    const char *text = arena_printf(
        unit->arena, " private %s%s %s%s", function->is_static ? "static " : "",
        cs_words(unit->arena, place->file, function->member->type),
        field_name(unit->arena, function->member), at == ts_node_end_byte(place->node) ? ";" : "");
    edits_add(unit->arena, &unit->edits, (SourceEdit){at, at, .text = text});
}

void cs_join(CsUnit *unit, CsFunctions functions, const Lowerings *advice) {
    Arena *arena = unit->arena;
    const CsPlace *place = &functions.items[0]->member->place;
    CCode helpers = {.arena = arena};
    place->scope->woven++;
    for (size_t i = 0; i < functions.count; i++) {
        const CsFunction *function = functions.items[i];
        if (!advice[i].count && !function->is_automatic) continue;
        CsJoin join = {arena, unit, function, advice[i], tag_of(arena, function), &helpers};
        edits_add(arena, &unit->edits,
                  (SourceEdit){function->body_start, function->body_end, .text = new_body(&join)});
        print_advice(&join);
    }
    if (functions.items[0]->is_automatic) add_field(unit, functions.items[0]);
    cs_unit_add_after(unit, place->node, c_code_finish(&helpers));
}

const char *cs_join_obstacle(const CsUnit *unit, const CsFunction *function,
                             const Lowered *lowered) {
    for (size_t i = 0; advice_phase(lowered) == PHASE_BEFORE && i < function->parameters.count;
         i++) {
        const char *name = function->parameters.items[i].name;
        if (!lowered->assigns[i]) continue;
        if (*function->parameters.items[i].passing == 'o')
            return arena_printf(unit->arena, "the function has yet to set '%s'; assign it in AFTER",
                                name);
        if (cs_hands_on(function, name))
            return arena_printf(
                unit->arena,
                "it hands '%s' to another constructor before advice can run; assign it in that one",
                name);
    }
    CsJoin join = {unit->arena, (CsUnit *)unit, function, {&lowered, 1, 1}, .tag = ""};
    CsAdvice advice = advice_for(&join, 0);
    cs_advice_print(&advice);
    return advice.obstacle;
}

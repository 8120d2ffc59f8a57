/* Prints the class of a call or a write, and leads the place to it: see places.h. */
#include <string.h>

#include "weaver/targets/csharp/advice.h"
#include "weaver/targets/csharp/places.h"

typedef struct {
    Arena *arena;
    CsUnit *unit;
    const CsJoinPlace *place;
    const CsFunction *function;
    Lowerings advice;
    const char *class;
    CCode code;
} PlaceJoin;

static bool has_result(const PlaceJoin *join) {
    return join->function->host.result->kind != HOST_VOID;
}

static const char *generics(const PlaceJoin *join) {
    return !join->place->subject && has_result(join) ? "<gs_Result>" : "";
}

/* What comes before the arguments: the object, or the lambda that calls an outside method. */
static const char *first_parameter(const PlaceJoin *join, bool typed) {
    const CsFunction *function = join->function;
    if (function->host.self)
        return typed ? arena_printf(join->arena, "%s gs_this", cs_type(function->host.self)->code)
                     : "gs_this";
    if (join->place->subject) return "";
    const char *types = "";
    for (size_t i = 0; i < function->parameters.count; i++)
        types = code_list(join->arena, types, function->parameters.items[i].type);
    if (has_result(join)) types = code_list(join->arena, types, function->result);
    return !typed ? "gs_callee"
                  : arena_printf(join->arena, "global::System.%s%s%s%s gs_callee",
                                 has_result(join) ? "Func" : "Action", *types ? "<" : "", types,
                                 *types ? ">" : "");
}

/* A helper's name and its parameters, or with no types its arguments. NULL is the deed itself. */
static const char *mention(const PlaceJoin *join, const Lowered *callee, bool typed) {
    Arena *arena = join->arena;
    const CsFunction *function = join->function;
    Phase phase = callee ? advice_phase(callee) : PHASE_DURING;
    const char *list = first_parameter(join, typed);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const CsParameter *parameter = &function->parameters.items[i];
        bool by_reference =
            phase == PHASE_BEFORE || strchr(parameter->passing, 'r') || *parameter->passing == 'o';
        list = code_list(arena, list,
                         arena_printf(arena, "%s%s%s%s", by_reference ? "ref " : "",
                                      typed ? parameter->type : "", typed ? " " : "",
                                      cs_argument_name(arena, function, i)));
    }
    if (phase == PHASE_AFTER && has_result(join))
        list = code_list(arena, list,
                         arena_printf(arena, "ref %s gs_result", typed ? function->result : ""));
    const char *name =
        callee ? arena_printf(arena, "gs_%s%zu", phase_name(phase), callee->match.advice->index)
               : "gs_proceed";
    if (!typed) return arena_printf(arena, "%s%s(%s)", name, generics(join), list);
    return arena_printf(arena, "static %s %s%s(%s)",
                        phase == PHASE_DURING ? function->result : "void", name, generics(join),
                        list);
}

static CsAdvice advice_for(const PlaceJoin *join, size_t index) {
    const Lowered *lowered = join->advice.items[index];
    return (CsAdvice){join->arena,
                      lowered,
                      join->function,
                      mention(join, lowered, true),
                      join->unit->runtime,
                      join->unit->sites.count,
                      advice_phase(lowered) == PHASE_DURING
                          ? mention(join, advice_next_during(join->advice, index + 1), false)
                          : NULL,
                      .is_baked = join->unit->weave->aspects->baked != NULL,
                      .follows = join->unit->needs & CS_NEEDS_TUNED};
}

static const char *arguments(const PlaceJoin *join) {
    const char *list = "";
    for (size_t i = 0; i < join->function->parameters.count; i++) {
        const char *passing = join->function->parameters.items[i].passing;
        list = code_list(join->arena, list,
                         arena_printf(join->arena, "%s%s", *passing == 'i' ? "" : passing,
                                      cs_argument_name(join->arena, join->function, i)));
    }
    return list;
}

static void call_phase(PlaceJoin *join, Phase phase) {
    Lowerings own = advice_in_phase(join->arena, join->advice, phase);
    for (size_t i = 0; i < own.count; i++)
        c_code_line(&join->code, "%s;", mention(join, own.items[i], false));
}

/* `between` is a statement to run ahead of AFTER advice, or NULL. */
static void print_run(PlaceJoin *join, const char *between) {
    call_phase(join, PHASE_BEFORE);
    c_code_line(&join->code, "%s%s;", has_result(join) ? "var gs_result = " : "",
                mention(join, advice_next_during(join->advice, 0), false));
    if (between) c_code_line(&join->code, "%s", between);
    call_phase(join, PHASE_AFTER);
}

/* The lines that the text had stay, so that the next ones keep their numbers. */
static void replace(const PlaceJoin *join, size_t start, size_t end, const char *text) {
    const char *source = join->unit->file->source->text;
    for (size_t at = start; at < end; at++)
        if (source[at] == '\n' || source[at] == '\r')
            text = arena_printf(join->arena, "%s%c", text, source[at]);
    edits_add(join->arena, &join->unit->edits, (SourceEdit){start, end, .text = text});
}

/* Puts `before`, the object if there is one, and `after` in the place of all up to `end`. */
static void hand_object(const PlaceJoin *join, size_t end, const char *before, const char *after) {
    const CsJoinPlace *place = join->place;
    if (ts_node_is_null(place->object)) {
        replace(join, ts_node_start_byte(place->mention), end,
                arena_printf(join->arena, " %s%s%s", before,
                             join->function->host.self ? "this" : "", after));
        return;
    }
    edits_wrap(join->arena, &join->unit->edits, ts_node_start_byte(place->object),
               ts_node_end_byte(place->object), arena_printf(join->arena, " %s", before), "");
    replace(join, ts_node_end_byte(place->object), end, after);
}

/* Its parameters have the method's own names, which a call may use. */
static void print_make(PlaceJoin *join) {
    Arena *arena = join->arena;
    const CsFunction *function = join->function;
    CCode *code = &join->code;
    const char *list = first_parameter(join, true);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const CsParameter *own = &function->parameters.items[i];
        list = code_list(arena, list,
                         arena_printf(arena, "%s%s %s%s", own->is_params ? "params " : own->passing,
                                      own->type, own->name, join->place->defaults.items[i]));
    }
    c_code_line(code, "public static %s gs_make%s(%s) {", function->result, generics(join), list);
    const char *passed = first_parameter(join, false), *formals = first_parameter(join, true);
    for (size_t i = 0; i < function->parameters.count; i++) {
        const CsParameter *own = &function->parameters.items[i];
        const char *way = *own->passing == 'o' || *own->passing == 'r' ? "ref " : "";
        if (*own->passing == 'o') c_code_line(code, "%s = default(%s);", own->name, own->type);
        passed = code_list(arena, passed, arena_printf(arena, "%s%s", way, own->name));
        formals = code_list(
            arena, formals,
            arena_printf(arena, "%s%s %s", way, own->type, cs_argument_name(arena, function, i)));
    }
    c_code_line(code, "%sgs_around%s(%s);", has_result(join) ? "return " : "", generics(join),
                passed);
    c_code_line(code, "}");
    c_code_line(code, "static %s gs_around%s(%s) {", function->result, generics(join), formals);
    print_run(join, NULL);
    if (has_result(join)) c_code_line(code, "return gs_result;");
    c_code_line(code, "}");
}

/* The text with what tuning has made of it, for moving into the lambda. */
static const char *take_words(const PlaceJoin *join, TSNode node) {
    const CsFile *file = join->unit->file;
    const char *text = edits_take(join->arena, &join->unit->edits, file->source->text,
                                  ts_node_start_byte(node), ts_node_end_byte(node));
    return strcmp(text, cs_text(join->arena, file, node)) ? text
                                                          : cs_words(join->arena, file, node);
}

/* Only a constant converts to a narrower type, so one that neither advice nor a parameter changes
 * is written in the lambda again. */
static bool stays_constant(const PlaceJoin *join, size_t index) {
    TSNode value = join->place->constants.items[index];
    if (ts_node_is_null(value)) return false;
    for (size_t i = 0; i < join->advice.count; i++)
        if (join->advice.items[i]->assigns[index]) return false;
    for (size_t i = 0; i < join->unit->edits.count; i++) {
        const SourceEdit *edit = &join->unit->edits.items[i];
        if (edit->start >= ts_node_start_byte(value) && edit->end <= ts_node_end_byte(value))
            return false;
    }
    return true;
}

static const char *outside_lambda(const PlaceJoin *join) {
    Arena *arena = join->arena;
    const CsJoinPlace *place = join->place;
    const char *names = "", *values = "";
    for (size_t i = 0; i < join->function->parameters.count; i++) {
        const char *name = arena_printf(arena, "gs_%zu", i + 1);
        names = code_list(arena, names, name);
        if (stays_constant(join, i))
            name = cs_words(arena, join->unit->file, place->constants.items[i]);
        values = code_list(arena, values, name);
    }
    return arena_printf(arena, "(%s) => %s(%s)", names, take_words(join, place->mention), values);
}

static void join_call(PlaceJoin *join) {
    Arena *arena = join->arena;
    const CsJoinPlace *place = join->place;
    c_code_line(&join->code, "%s { %s%s(%s); }", mention(join, NULL, true),
                has_result(join) ? "return " : "", place->subject ? place->subject : "gs_callee",
                arguments(join));
    print_make(join);
    const char *lambda = place->subject ? "" : outside_lambda(join);
    TSNode list = tree_field(place->whole, "arguments");
    bool goes_on = *first_parameter(join, false) && tree_children(arena, list).count;
    hand_object(join, ts_node_start_byte(list) + 1,
                arena_printf(arena, "%s.gs_make(%s", join->class, lambda), goes_on ? ", " : "");
}

/* An assignment's value is what the setter was given, so what was stored is passed beside it. */
static void join_write(PlaceJoin *join) {
    Arena *arena = join->arena;
    const CsJoinPlace *place = join->place;
    CCode *code = &join->code;
    const char *type = join->function->parameters.items[0].type, *class = join->class;
    const char *value = cs_argument_name(arena, join->function, 0);
    bool has_object = join->function->host.self;
    bool is_used = !tree_is(place->whole, "postfix_unary_expression") &&
                   !cs_is_dropped(join->function, place->whole);
    bool reads = ts_node_is_null(tree_child(place->whole, "="));
    c_code_line(code, "%s { %s = %s; }", mention(join, NULL, true), place->subject, value);
    if (is_used) {
        c_code_line(code, "[global::System.ThreadStatic] static %s gs_last;", type);
        c_code_line(code, "public static %s gs_stored(%s gs_given) { return gs_last; }", type,
                    type);
        edits_wrap(arena, &join->unit->edits, ts_node_start_byte(place->whole),
                   ts_node_end_byte(place->whole), arena_printf(arena, " %s.gs_stored(", class),
                   ")");
    }
    if (has_object) {
        c_code_line(code, "public static readonly %s gs_it = new %s();", class, class);
        c_code_line(code, "public %s this[%s] {", type, first_parameter(join, true));
    } else {
        c_code_line(code, "public static %s gs_it {", type);
    }
    if (reads) c_code_line(code, "get { return %s; }", place->subject);
    c_code_line(code, "set {");
    c_code_line(code, "var %s = value;", value);
    /* Reading a property again would run the game's code. */
    print_run(join, is_used ? arena_printf(arena, "var gs_kept = %s;",
                                           place->is_property ? value : place->subject)
                            : NULL);
    if (is_used) c_code_line(code, "gs_last = gs_kept;");
    c_code_line(code, "}");
    c_code_line(code, "}");
    hand_object(join, ts_node_end_byte(place->mention),
                arena_printf(arena, "%s.gs_it%s", class, has_object ? "[" : ""),
                has_object ? "]" : "");
}

static const char *join_place(PlaceJoin *join) {
    CsUnit *unit = join->unit;
    c_code_line(&join->code, "\nprivate sealed class %s {", join->class);
    (join->function->host.kind == JOIN_CALL ? join_call : join_write)(join);
    for (size_t i = 0; i < join->advice.count; i++) {
        CsAdvice advice = advice_for(join, i);
        const char *text = cs_advice_print(&advice);
        unit->needs |= advice.needs;
        LIST_PUSH(join->arena, &unit->sites, (ManifestSite){advice.lowered, .code = text});
        c_code_add(&join->code, text);
    }
    c_code_line(&join->code, "}");
    return cs_unit_lines(unit, c_code_finish(&join->code));
}

static void add_advice(Weave *weave, CsHost *host, PlaceJoin *join, const Match *match) {
    host->excuse = NULL;
    const Lowered *lowered =
        lower_match(join->arena, weave->aspects, match, &host->host, weave->diagnostics);
    if (!lowered && host->excuse) diagnose_note(weave->diagnostics, "%s", host->excuse);
    CsAdvice trial = {0};
    if (lowered) {
        LIST_PUSH(join->arena, &join->advice, lowered);
        trial = advice_for(join, join->advice.count - 1);
        cs_advice_print(&trial);
    }
    if (trial.obstacle) {
        weave_refuse(weave, match, trial.obstacle);
        join->advice.count--;
    }
    LIST_PUSH(join->arena, &weave->matches, (WovenMatch){*match, lowered && !trial.obstacle});
}

const char *cs_places_join(Weave *weave, CsUnit *unit, CsHost *host, const CsFunction *holder) {
    Arena *arena = unit->arena;
    CCode classes = {.arena = arena};
    host->function = holder;
    CsJoinPlaces places = cs_places_find(host, weave->aspects);
    for (size_t i = 0; i < places.count; i++) {
        CsJoinPlace *place = places.items[i];
        HostFunction *own = &place->function.host;
        PlaceJoin join = {arena,
                          unit,
                          place,
                          &place->function,
                          .code = {.arena = arena},
                          .class = arena_printf(arena, "gs_place_%s_%zu",
                                                strchr(unit->runtime, '_') + 1, own->offset)};
        Matches matches = weave_place(weave, own, place->obstacle, place->any_owner);
        for (size_t j = 0; j < matches.count; j++)
            add_advice(weave, host, &join, &matches.items[j]);
        if (join.advice.count) c_code_add(&classes, join_place(&join));
    }
    return c_code_finish(&classes);
}

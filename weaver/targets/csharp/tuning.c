/* A literal, and each use of a constant, becomes a read of its parameter. What is made from one
 * follows it:
 *
 * - A local constant becomes a variable.
 * - A constant or `static readonly` member gains a *twin*, a property that works it out again, and
 *   its uses name the twin.
 * - A static variable or a cell is *kept*: the runtime is given a way to work it out again and a
 * way to write it, and each use first has the runtime look for new values. */
#include "weaver/targets/csharp/tuning.h"

#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/targets/csharp/advice.h"
#include "weaver/targets/csharp/context.h"
#include "weaver/targets/csharp/numbers.h"
#include "weaver/targets/script/tuned.h"

/* A literal or a use whose value rests on a parameter. */
typedef struct {
    CsUse use;
    const Variable *variable;
    const TunedNumber *number; /* What it reads, or NULL. */
    const CsMember *member;    /* What it names, or NULL for a literal or a local. */
} Varying;

/* A value in a static initialiser that is worked out again. */
typedef struct {
    const CsMember *member;
    TSNode value;
    const char *path; /* Where it is kept, or NULL for a twin. */
    const Variable *variable;
} Rework;

typedef struct {
    Arena *arena;
    Weave *weave;
    CsProgram *program;
    CsUnit *units;
    LIST(Varying) varying;
    LIST(Rework) reworks;
    TreeNodes freed; /* The declarations of local constants that have become variables. */
    TreeNodes watched;
} CsTuning;

static CsUnit *unit_of(const CsTuning *tuning, const CsFile *file) {
    CsUnit *unit = tuning->units;
    while (unit->file != file) unit++;
    return unit;
}

static const char *runtime_of(const CsTuning *tuning, const CsFile *file) {
    return unit_of(tuning, file)->runtime;
}

static void wrap(CsTuning *tuning, const CsFile *file, TSNode node, const char *before,
                 const char *after) {
    edits_wrap(tuning->arena, &unit_of(tuning, file)->edits, ts_node_start_byte(node),
               ts_node_end_byte(node), before, after);
}

static void replace(CsTuning *tuning, const CsFile *file, TSNode node, const char *text) {
    edits_add(tuning->arena, &unit_of(tuning, file)->edits,
              (SourceEdit){ts_node_start_byte(node), ts_node_end_byte(node), .text = text});
}

/* False if it was there already. */
static bool include(Arena *arena, TreeNodes *nodes, TSNode node) {
    for (size_t i = 0; i < nodes->count; i++)
        if (ts_node_eq(nodes->items[i], node)) return false;
    LIST_PUSH(arena, nodes, node);
    return true;
}

static Span span_of(const CsUse *use) {
    return tree_span(use->place.file->source, use->place.node);
}

static void refuse(CsTuning *tuning, const Varying *varying, const char *why) {
    tuned_refuse(tuning->weave, varying->variable, span_of(&varying->use), why);
}

static const char *twin_name(Arena *arena, const CsMember *member) {
    return arena_printf(arena, "gs_%s_%s", member->place.scope->name, member->text);
}

static const Varying *varying_at(const CsTuning *tuning, TSNode node) {
    for (size_t i = 0; i < tuning->varying.count; i++)
        if (ts_node_eq(tuning->varying.items[i].use.place.node, node))
            return &tuning->varying.items[i];
    return NULL;
}

static bool is_plain_int(Arena *arena, const Varying *varying) {
    const CsMember *member = varying->member;
    if (member) return !strcmp(cs_text(arena, member->place.file, member->type), "int");
    return varying->number && varying->number->origin->number.type == VALUE_INT;
}

/* The type that a literal or an int constant is cast to before it chooses among the runtime's
 * overloads, or NULL. In `float speed = 5`, that is float. */
static const char *type_wanted(const CsTuning *tuning, const Varying *varying) {
    static const char *const reals[] = {"float", "double", "decimal", NULL};
    const Origin *origin = varying->number->origin;
    if (!varying->member && origin->number.is_whole && origin->type &&
        words_have(reals, origin->type))
        return origin->type;
    return is_plain_int(tuning->arena, varying) ? cs_narrow_type(&varying->use.place) : NULL;
}

/* What goes on the two sides of a literal or a constant, to read its parameter. */
static void print_read(const CsTuning *tuning, const Varying *varying, const char *sides[2]) {
    Arena *arena = tuning->arena;
    const Variable *variable = varying->variable;
    const char *cell = variable->param.axis_count
                           ? arena_printf(arena, ", %zu", varying->number->origin->cell)
                           : "";
    const char *read = arena_printf(arena, "%s.%s(%zu%s /* %s */).Or(",
                                    runtime_of(tuning, varying->use.place.file),
                                    variable->param.type == VALUE_FLOAT ? "Float" : "Int",
                                    variable->index, cell, variable->name.text);
    const char *type = type_wanted(tuning, varying);
    sides[0] = type ? arena_printf(arena, "%s(%s)(", read, type) : read;
    sides[1] = type ? "))" : ")";
    if (!varying->member || varying->member->place.scope->kind != SCOPE_ENUM) return;
    const CsScope *scope = varying->member->place.scope;
    const char *name = scope->name;
    while ((scope = scope->outer)->outer) name = arena_printf(arena, "%s.%s", scope->name, name);
    sides[0] = arena_printf(arena, "((global::%s)%s(long)", name, read);
    sides[1] = "))";
}

static bool is_constant_name(const CsPlace *place, TSNode node) {
    const CsMember *member = cs_member_used(place, node);
    if (!member) return cs_is_math(place, node);
    HolderKind kind = cs_member_kind(member);
    return kind == HOLDER_CONSTANT || kind == HOLDER_ENUMERATOR;
}

/* Prints a value on one line. False if it could give another result with the same parameters. */
static bool print_value(const CsTuning *tuning, const CsPlace *place, TSNode node, Text *out) {
    Arena *arena = tuning->arena;
    const Varying *varying = varying_at(tuning, node);
    if (!varying && ts_node_is_named(node) && cs_is_arithmetic(place, node)) {
        bool ok = true;
        for (uint32_t i = 0; ok && i < ts_node_child_count(node); i++)
            ok = tree_is(ts_node_child(node, i), "comment") ||
                 print_value(tuning, place, ts_node_child(node, i), out);
        return ok;
    }
    const char *text = cs_words(arena, place->file, node), *sides[2] = {"", ""};
    if (varying && varying->number) {
        print_read(tuning, varying, sides);
    } else if (varying) {
        size_t length = tree_span(place->file->source, varying->use.name).length;
        text = arena_copy(arena, text, strlen(text) - length);
        sides[1] = twin_name(arena, varying->member);
    }
    text_printf(out, " %s%s%s", sides[0], text, sides[1]);
    const char *type = ts_node_type(node);
    return varying || !ts_node_is_named(node) || tree_is(node, "predefined_type") ||
           (strstr(type, "_literal") && !strstr(type, "string")) || is_constant_name(place, node);
}

static void vary(CsTuning *tuning, Varying varying);

/* What is changed by an assignment, ++ or --, or the node itself. Null if it is passed by ref. */
static TSNode change_around(TSNode node) {
    TSNode whole = node;
    while (tree_is(ts_node_parent(whole), "member_access_expression") ||
           tree_is(ts_node_parent(whole), "parenthesized_expression"))
        whole = ts_node_parent(whole);
    TSNode parent = ts_node_parent(whole), before = ts_node_prev_sibling(whole);
    TSNode after = ts_node_next_sibling(whole);
    if (tree_is(before, "ref") || tree_is(before, "out") ||
        (tree_is(parent, "argument") &&
         (tree_is(before, "in") || tree_is(ts_node_parent(parent), "tuple_expression"))))
        return (TSNode){0};
    bool changes = (tree_is(parent, "assignment_expression") && ts_node_is_null(before)) ||
                   tree_is(before, "++") || tree_is(before, "--") || tree_is(after, "++") ||
                   tree_is(after, "--");
    return changes ? parent : node;
}

/* In `new { Max }` the use is also a name. */
static void keep_name(CsTuning *tuning, const CsUse *use) {
    TSNode node = use->place.node;
    const CsFile *file = use->place.file;
    if (tree_is(ts_node_parent(node), "anonymous_object_creation_expression") &&
        !tree_is(ts_node_prev_sibling(node), "="))
        wrap(tuning, file, node,
             arena_printf(tuning->arena, "%s = ", cs_text(tuning->arena, file, use->name)), "");
}

/* A method is not called through the runtime, which would hand it a copy of a struct. */
static void watch(CsTuning *tuning, const CsUse *use) {
    TSNode node = change_around(use->place.node), whole = node;
    if (ts_node_is_null(node) || cs_context_of(&use->place).kind != CONTEXT_RUNS) return;
    while (tree_is(ts_node_parent(whole), "member_access_expression"))
        whole = ts_node_parent(whole);
    bool is_called = tree_is(ts_node_parent(whole), "invocation_expression");
    const CsMember *member = cs_member_used(&use->place, use->place.node);
    if (is_called &&
        !(member && (tree_is(member->type, "generic_name") || tree_is(member->type, "array_type") ||
                     tree_is(member->type, "predefined_type"))))
        return;
    if (!include(tuning->arena, &tuning->watched, node)) return;
    const char *runtime = runtime_of(tuning, use->place.file);
    keep_name(tuning, use);
    wrap(tuning, use->place.file, node,
         arena_printf(tuning->arena, "%s.After(%s.Follow(), ", runtime, runtime), ")");
}

/* Advice that names a constant reads its twin. An enum has no room for one. */
static void show_to_advice(CsTuning *tuning, const CsMember *member, const Variable *variable,
                           const TunedNumber *number) {
    const AspectSet *set = tuning->weave->aspects;
    for (size_t i = 0; i < set->advice.count; i++) {
        Span span = set->advice.items[i]->span;
        if (!span.source ||
            !words_mention(span.source->text + span.offset, span.length, member->text))
            continue;
        if (member->place.scope->kind != SCOPE_ENUM) {
            LIST_PUSH(tuning->arena, &tuning->program->twins,
                      (CsTwin){member, twin_name(tuning->arena, member), variable});
            if (number)
                LIST_PUSH(tuning->arena, &tuning->reworks,
                          (Rework){member, number->node, .variable = variable});
            return;
        }
        if (!aspects_variable(set, member->text))
            diagnose_warning(tuning->weave->diagnostics, span,
                             "in advice, the constant '%s' keeps the value in the game's source; "
                             "read '%s' for the tuned one",
                             member->text, variable->name.text);
    }
}

static void follow_constant(CsTuning *tuning, const CsMember *member, const Variable *variable,
                            const TunedNumber *number) {
    show_to_advice(tuning, member, variable, number);
    CsUses uses = cs_uses_of_member(member);
    for (size_t i = 0; i < uses.count; i++) {
        Varying varying = {uses.items[i], variable, number, member};
        TSNode node = varying.use.place.node;
        if (!match_covers_use(variable, varying.use.place.file->path)) continue;
        if (number) tuned_note_use(tuning->weave, variable, span_of(&varying.use));
        if (!ts_node_eq(change_around(node), node) &&
            !tree_is(ts_node_parent(ts_node_parent(node)), "tuple_expression"))
            refuse(tuning, &varying, "it is assigned or passed by reference");
        else
            vary(tuning, varying);
    }
}

static void follow_kept(CsTuning *tuning, const Rework *rework, bool is_origin) {
    bool is_member_new = true, is_field_new = true;
    const char *field = strrchr(rework->path, '.');
    for (size_t i = 0; i + 1 < tuning->reworks.count; i++) {
        const Rework *other = &tuning->reworks.items[i];
        if (other->member != rework->member || other->variable != rework->variable) continue;
        is_member_new = false;
        is_field_new &= !field || !strstr(other->path, field);
    }
    CsUses uses = is_member_new ? cs_uses_of_member(rework->member) : (CsUses){0};
    for (size_t i = 0; i < uses.count; i++) {
        const CsUse *use = &uses.items[i];
        const char *part = cs_text(tuning->arena, use->place.file,
                                   tree_field(ts_node_parent(use->place.node), "name"));
        bool is_size = !strcmp(part, "Length") || !strcmp(part, "Count");
        if (is_origin && !match_covers_use(rework->variable, use->place.file->path))
            tuned_refuse_outside(tuning->weave, rework->variable, span_of(use));
        else if (!is_size && cs_context_of(&use->place).kind != CONTEXT_RUNS)
            tuned_refuse(tuning->weave, rework->variable, span_of(use),
                         "a static initialiser or constructor runs once");
        else
            watch(tuning, use);
    }
    if (!field || strchr(field, ']') || !is_field_new) return;
    uses = cs_uses_of_field(tuning->program, field + 1);
    for (size_t i = 0; i < uses.count; i++) watch(tuning, &uses.items[i]);
}

static void vary_enumerator(CsTuning *tuning, const Varying *varying, const CsMember *member) {
    TSNode next = member->place.node;
    do next = ts_node_next_named_sibling(next);
    while (tree_is(next, "comment"));
    if (varying->member || !varying->number->origin->number.is_whole)
        refuse(tuning, varying, "an enum's member is worked out from it");
    else if (!ts_node_is_null(next) && ts_node_is_null(tree_field(next, "value")))
        tuned_refuse(tuning->weave, varying->variable, tree_span(member->place.file->source, next),
                     "this member of the enum counts on from it");
    else
        follow_constant(tuning, member, varying->variable, varying->number);
}

static void vary_member(CsTuning *tuning, const Varying *varying, const CsMember *member) {
    const CsPlace *place = &varying->use.place;
    Rework rework = {member, cs_whole_value(place, place->node), .variable = varying->variable};
    bool is_constant = cs_member_kind(member) == HOLDER_CONSTANT, is_origin = !varying->member;
    const char *path = cs_store_path(member, rework.value);
    if (!path) {
        refuse(tuning, varying, "a static initialiser runs once");
    } else if (is_constant && is_origin && varying->number->origin->number.is_whole) {
        follow_constant(tuning, member, varying->variable, varying->number);
    } else {
        if (is_origin) tuned_note_use(tuning->weave, varying->variable, span_of(&varying->use));
        if (!is_constant) rework.path = path;
        LIST_PUSH(tuning->arena, &tuning->reworks, rework);
        if (is_constant)
            follow_constant(tuning, member, varying->variable, NULL);
        else
            follow_kept(tuning, &rework, is_origin);
    }
}

/* The other constants of the declaration become variables with it. */
static void vary_locals(CsTuning *tuning, const Varying *varying, TSNode name) {
    const CsPlace *place = &varying->use.place;
    TSNode declaration = ts_node_parent(ts_node_parent(name));
    if (!include(tuning->arena, &tuning->freed, declaration)) return;
    replace(tuning, place->file, tree_child(ts_node_parent(declaration), "modifier"), "");
    TreeNodes items = tree_children(tuning->arena, declaration);
    for (size_t i = 1; i < items.count; i++) {
        CsUses uses = cs_uses_of_local(place, tree_field(items.items[i], "name"));
        for (size_t j = 0; j < uses.count; j++)
            vary(tuning, (Varying){uses.items[j], .variable = varying->variable});
    }
}

static void print_in_place(CsTuning *tuning, const Varying *varying) {
    Arena *arena = tuning->arena;
    CsPlace whole = varying->use.place;
    const CsFile *file = whole.file;
    keep_name(tuning, &varying->use);
    whole.node = cs_whole_value(&whole, whole.node);
    TSNode parent = ts_node_parent(whole.node);
    bool is_alone = ts_node_eq(whole.node, varying->use.place.node);
    bool is_certain = !tree_is(parent, "argument") &&
                      !tree_is(tree_field(parent, "left"), "member_access_expression");
    const char *narrow = (is_alone ? !varying->number && is_plain_int(arena, varying) : is_certain)
                             ? cs_narrow_type(&whole)
                             : NULL;
    if (narrow) wrap(tuning, file, whole.node, arena_printf(arena, "(%s)(", narrow), ")");
    if (varying->number) {
        const char *sides[2];
        print_read(tuning, varying, sides);
        wrap(tuning, file, varying->use.place.node, sides[0], sides[1]);
        if (!varying->member)
            tuned_note_use(tuning->weave, varying->variable, span_of(&varying->use));
    } else if (varying->member) {
        replace(tuning, file, varying->use.name, twin_name(arena, varying->member));
    }
}

static void vary(CsTuning *tuning, Varying varying) {
    const CsPlace *place = &varying.use.place;
    const Varying *known = varying_at(tuning, place->node);
    if (known && known->number && varying.number && known->variable != varying.variable)
        refuse(tuning, &varying, "another parameter stands for the same name");
    if (known) return;
    LIST_PUSH(tuning->arena, &tuning->varying, varying);
    CsContext context = cs_context_of(place);
    const CsMember *member =
        context.kind == CONTEXT_STATIC ? cs_member_declared(place, context.name) : NULL;
    if (context.kind == CONTEXT_FIXED) {
        refuse(tuning, &varying, context.why);
    } else if (member && member->place.scope->kind == SCOPE_ENUM) {
        vary_enumerator(tuning, &varying, member);
    } else if (member) {
        vary_member(tuning, &varying, member);
    } else if (match_covers_use(varying.variable, place->file->path)) {
        print_in_place(tuning, &varying);
        if (context.kind == CONTEXT_LOCAL_CONST) vary_locals(tuning, &varying, context.name);
    }
}

static const char *access_of(Arena *arena, const CsPlace *place) {
    static const char *const words[] = {"public", "private", "protected", "internal"};
    const char *access = "";
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (cs_has_modifier(place->file, place->node, words[i]))
            access = arena_printf(arena, "%s %s", access, words[i]);
    return access;
}

/* A twin reads the member too, lest the compiler warn that nothing does. */
static void print_rework(CsTuning *tuning, const Rework *rework) {
    Arena *arena = tuning->arena;
    const CsMember *member = rework->member;
    CsPlace place = member->place;
    place.node = rework->value;
    Text *value = arena_text(arena);
    if (!print_value(tuning, &place, rework->value, value)) {
        tuned_refuse(tuning->weave, rework->variable, tree_span(place.file->source, rework->value),
                     "C# works this out once, from what may not be the same a second time");
        return;
    }
    const char *runtime = runtime_of(tuning, place.file), *path = rework->path, *code;
    const char *type = path ? cs_narrow_type(&place) : cs_words(arena, place.file, member->type);
    const char *sum =
        type ? arena_printf(arena, "(%s)(%s)", type, value->data + 1) : value->data + 1;
    if (path)
        code = arena_printf(arena,
                            " internal static readonly bool gs_keep_%s_%s_%u = "
                            "%s.Keep(() => %s, %s, gs_value => %s = gs_value);",
                            place.scope->name, member->text, ts_node_start_byte(rework->value),
                            runtime, sum, path, path);
    else
        code = arena_printf(arena, "%s static %s %s => %s.After(%s, %s);",
                            access_of(arena, &member->place), type, twin_name(arena, member),
                            runtime, cs_text(arena, place.file, member->name), sum);
    wrap(tuning, place.file, member->place.node, "", code);
}

void cs_tune(Weave *weave, CsProgram *program, CsUnit *units) {
    if (!aspects_have_origins(weave->aspects, LANGUAGE_CSHARP)) return;
    CsTuning tuning = {weave->arena, weave, program, .units = units};
    for (size_t i = 0; i < weave->sources.count; i++) {
        const CsFile *file = units[i].file;
        if (!file) continue;
        units[i].needs |= CS_NEEDS_TUNED;
        TunedNumbers numbers = tuned_numbers_in(weave, &weave->sources.items[i], file->root);
        for (size_t j = 0; j < numbers.count; j++) {
            const TunedNumber *number = &numbers.items[j];
            CsUse use = {cs_place_of(program, file, number->node), number->node};
            vary(&tuning, (Varying){use, number->variable, .number = number});
        }
    }
    TreeNodes printed = {0};
    for (size_t i = 0; i < tuning.reworks.count; i++)
        if (include(weave->arena, &printed, tuning.reworks.items[i].value))
            print_rework(&tuning, &tuning.reworks.items[i]);
}

bool cs_could_tune(const AspectSet *set, const char *path, const char *bytes, size_t length) {
    for (size_t i = 0; i < set->params.count; i++) {
        const From *from = set->params.items[i]->from;
        const Origin *origin = from && from->origins.count ? from->origins.items : NULL;
        if (!origin || origin->language != LANGUAGE_CSHARP) continue;
        const Holder *holder = origin->number.holder;
        bool is_shared = holder->kind == HOLDER_CONSTANT || holder->kind == HOLDER_ENUMERATOR ||
                         holder->kind == HOLDER_GLOBAL;
        if (is_shared && match_covers_use(set->params.items[i], path) &&
            words_mention(bytes, length, words_last_part(holder->name)))
            return true;
    }
    return false;
}

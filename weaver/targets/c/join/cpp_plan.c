#include "weaver/targets/c/join/cpp_plan.h"

#include <ctype.h>
#include <string.h>

#include "weaver/print/advice.h"
#include "weaver/targets/c/clang/cpp_types.h"
#include "weaver/targets/c/host/cpp_function.h"
#include "weaver/targets/c/join/cpp_audit.h"
#include "weaver/targets/c/print/hot.h"

typedef struct {
    Arena *arena;
    const CUnit *unit;
    const CDefinition *definition;
    Lowerings advice;
    CppPlan plan;
    bool has_during, has_after;
    bool is_hot; /* It leaves room for pushed DURING advice. */
    bool names_result, must_keep;
    int proceeds;     /* The most times that the body may run. */
    bool *read_later; /* For each parameter: advice may read it after the body has run. */
} Planning;

static void refuse(Planning *planning, const char *why) {
    if (!planning->plan.obstacle) planning->plan.obstacle = why;
}

static bool text_has(const CDefinition *definition, size_t start, size_t end, const char *word) {
    return memmem(definition->file->text + start, end - start, word, strlen(word));
}

static CCursors uses_of(Arena *arena, CXCursor within, CXCursor declaration) {
    CCursors all = c_descendants(arena, within, CXCursor_DeclRefExpr), uses = {0};
    if (within.kind == CXCursor_DeclRefExpr) LIST_PUSH(arena, &all, within);
    for (size_t i = 0; i < all.count; i++)
        if (clang_equalCursors(clang_getCursorReferenced(all.items[i]), declaration))
            LIST_PUSH(arena, &uses, all.items[i]);
    return uses;
}

static void read_advice(Planning *planning) {
    for (size_t i = 0; i < planning->advice.count; i++) {
        const Lowered *lowered = planning->advice.items[i];
        /* It will become part of one piece of DURING advice on its dispatcher. */
        if (lowered->match.script) continue;
        CppAudit audit = cpp_audit(planning->arena, lowered);
        refuse(planning, audit.obstacle);
        if (advice_phase(lowered) == PHASE_BEFORE) continue;
        planning->has_during |= advice_phase(lowered) == PHASE_DURING;
        planning->has_after |= advice_phase(lowered) == PHASE_AFTER;
        planning->names_result |= audit.names_result;
        planning->must_keep |=
            audit.sets_result ||
            (advice_phase(lowered) == PHASE_DURING &&
             (!audit.is_transparent || c_hot_applies(planning->unit, planning->advice)));
        if (audit.proceeds > planning->proceeds) planning->proceeds = audit.proceeds;
        for (size_t j = 0; j < planning->definition->parameters.count; j++)
            planning->read_later[j] |= audit.names[j];
    }
}

/* With this flag, the compiler makes every move that the language lets it. */
static bool elides(const CUnit *unit) {
    Strings flags = unit->request->compile.flags;
    bool does = true;
    for (size_t i = 0; i < flags.count; i++)
        if (!strcmp(flags.items[i], "-felide-constructors") ||
            !strcmp(flags.items[i], "-fno-elide-constructors"))
            does = flags.items[i][2] == 'e';
    return does;
}

static void choose_way(Planning *planning) {
    const HostType *result = planning->definition->host.result;
    if (planning->plan.form != CPP_LAMBDA || planning->must_keep || result->kind == HOST_VOID ||
        result->is_reference || cpp_type_is_scalar(result))
        return;
    planning->plan.way = planning->names_result   ? "GS_NAMED"
                         : elides(planning->unit) ? "GS_BEST"
                                                  : "GS_UNNAMED";
}

static void check_wrapping(Planning *planning) {
    const CDefinition *definition = planning->definition;
    CXType result = clang_getCursorResultType(definition->cursor);
    planning->plan.can_keep = cpp_can_make(planning->arena, result, CPP_MOVE);
    if (!planning->plan.can_keep &&
        (!planning->plan.way || planning->names_result || planning->is_hot))
        refuse(planning,
               "its result can be neither copied nor moved, so advice cannot read or give it");
    if (cpp_is_deduced(result) &&
        uses_of(planning->arena, definition->body, definition->cursor).count)
        refuse(planning,
               "it calls itself and its result is 'auto'; write the type out, or use BEFORE");
    if (planning->plan.form == CPP_LAMBDA) return;
    const char *what = cpp_is_special(definition->cursor) ? "a constructor or destructor"
                       : definition->host.variadic || definition->has_pack ? "a variadic function"
                       : cpp_is_deduced(result) ? "a function whose result is 'auto'"
                                                : NULL;
    if (what)
        refuse(planning,
               arena_printf(planning->arena, "this advice on %s needs -std=c++%s; use BEFORE", what,
                            planning->plan.is_constexpr ? "17" : "11"));
}

/* Only at the top of a plain body can a const parameter be hidden behind its new value. */
static void refuse_const(Planning *planning, const Lowered *lowered) {
    const CDefinition *definition = planning->definition;
    for (size_t i = 0; i < definition->parameters.count; i++)
        if (lowered->assigns[i] && cpp_parameter_is_const(definition, i))
            refuse(planning, arena_printf(planning->arena, "its parameter %zu is const", i + 1));
}

static void choose_coroutine(Planning *planning) {
    planning->plan.form = CPP_COROUTINE;
    if (planning->has_during || planning->has_after)
        refuse(planning, "it is a coroutine, which takes only BEFORE advice");
    for (size_t i = 0; i < planning->advice.count; i++)
        refuse_const(planning, planning->advice.items[i]);
}

static void choose_form(Planning *planning) {
    const CDefinition *definition = planning->definition;
    if (!planning->has_during && (!planning->has_after || definition->never_returns)) return;
    /* libclang drops a statement that it does not understand, so the text is asked as well. */
    CCursors returns = cpp_own_returns(planning->arena, definition);
    bool runs_to_end = definition->host.result->kind == HOST_VOID && !returns.count &&
                       !text_has(definition, definition->open, definition->close, "return;");
    bool has_lambdas = planning->unit->cpp_year >= (planning->plan.is_constexpr ? 2017 : 2011);
    bool lends = false;
    for (size_t i = 0; i < definition->parameters.count; i++) {
        if (cpp_type_is_scalar(definition->host.parameters.items[i].type)) continue;
        planning->plan.passing[i] = cpp_passing_of(
            planning->unit, definition, i, planning->read_later[i] || planning->proceeds > 1);
        lends |= planning->plan.passing[i] == CPP_LENT;
    }
    if (runs_to_end && !planning->has_during &&
        (!lends || (!has_lambdas && cpp_is_special(definition->cursor))))
        return;
    planning->plan.form = has_lambdas ? CPP_LAMBDA : CPP_REENTRY;
    choose_way(planning);
    check_wrapping(planning);
}

/* Bases are made in the order written, and then members in the order declared. */
static size_t rank_of(const Planning *planning, CXCursor before) {
    if (before.kind != CXCursor_MemberRef) return 0;
    return 1 + c_unit_start(planning->unit, clang_getCursorReferenced(before)).offset;
}

/* Finds the first initializer to run that reads one of `parameters`, and how often it does. */
static CCursors first_uses(const Planning *planning, CCursors parameters, CXCursor *initializer) {
    Arena *arena = planning->arena;
    CCursors children = c_children(arena, planning->definition->cursor), first = {0};
    size_t lowest = SIZE_MAX;
    for (size_t i = 1; i < children.count; i++) {
        size_t rank = rank_of(planning, children.items[i - 1]);
        if (!clang_isExpression(children.items[i].kind) || rank >= lowest) continue;
        CCursors all = {0};
        for (size_t j = 0; j < parameters.count; j++) {
            CCursors uses = uses_of(arena, children.items[i], parameters.items[j]);
            for (size_t k = 0; k < uses.count; k++) LIST_PUSH(arena, &all, uses.items[k]);
        }
        if (!all.count) continue;
        first = all;
        lowest = rank;
        *initializer = children.items[i];
    }
    return first;
}

static void mark_early(Planning *planning, size_t index, CCursors *assigned) {
    const Lowered *lowered = planning->advice.items[index];
    const CDefinition *definition = planning->definition;
    for (size_t i = 0; i < definition->parameters.count; i++) {
        CXCursor parameter = definition->parameters.items[i], initializer;
        if (!lowered->assigns[i] || advice_phase(lowered) == PHASE_AFTER ||
            !first_uses(planning, (CCursors){.items = &parameter, .count = 1}, &initializer).count)
            continue;
        if (advice_phase(lowered) == PHASE_DURING ||
            cpp_audit(planning->arena, lowered).names_object)
            refuse(planning,
                   arena_printf(planning->arena,
                                "its initializers read '%s', which only BEFORE advice that "
                                "leaves the unmade object alone can assign",
                                definition->host.parameters.items[i].name));
        planning->plan.early[index] = true;
        bool known = false;
        for (size_t j = 0; j < assigned->count; j++)
            known |= clang_equalCursors(assigned->items[j], parameter);
        if (!known) LIST_PUSH(planning->arena, assigned, parameter);
    }
    if (planning->plan.early[index]) refuse_const(planning, lowered);
}

static void place_early(Planning *planning) {
    const CDefinition *definition = planning->definition;
    CCursors assigned = {0};
    for (size_t i = 0; i < planning->advice.count; i++) mark_early(planning, i, &assigned);
    if (!assigned.count) return;
    CXCursor initializer;
    CCursors uses = first_uses(planning, assigned, &initializer);
    size_t start = c_unit_start(planning->unit, initializer).offset;
    size_t use = planning->plan.early_start = c_unit_start(planning->unit, uses.items[0]).offset;
    const char *name = cpp_own_name(planning->arena, uses.items[0]);
    planning->plan.early_end = use + strlen(name);
    bool is_sure = uses.count == 1 && start <= use && !planning->plan.is_constexpr &&
                   strncmp(definition->file->text + use, name, strlen(name)) == 0 &&
                   !isalnum((unsigned char)definition->file->text[planning->plan.early_end]);
    static const char *const branches[] = {"?", "&&", "||", "[", "sizeof", "decltype"};
    for (size_t i = 0; is_sure && i < COUNT_OF(branches); i++)
        is_sure = !text_has(definition, start, use, branches[i]);
    if (!is_sure)
        refuse(planning, arena_printf(planning->arena,
                                      "there is no place for advice before its initializers read "
                                      "'%s'; assign the member instead",
                                      name));
}

CppPlan cpp_plan(const CUnit *unit, const CDefinition *definition, Lowerings advice, bool wraps) {
    Arena *arena = unit->arena;
    size_t count = definition->parameters.count;
    Planning planning = {arena,
                         unit,
                         definition,
                         advice,
                         .has_during = wraps,
                         .is_hot = wraps,
                         .proceeds = 1,
                         .read_later = arena_alloc(arena, count, sizeof(bool))};
    CppPlan *plan = &planning.plan;
    plan->passing = arena_alloc(arena, count, sizeof *plan->passing);
    plan->early = arena_alloc(arena, advice.count, sizeof *plan->early);

    const char *head = c_declaration_text(arena, definition->cursor);
    plan->is_constexpr = strstr(head, "constexpr ");
    if (strstr(head, "consteval "))
        refuse(&planning, "it is consteval, so it never runs in the game");
    if (plan->is_constexpr && unit->cpp_year < 2014)
        refuse(&planning, "a constexpr function has room for advice only from -std=c++14");
    read_advice(&planning);
    /* libclang has no kind of its own for a coroutine's body. */
    (definition->body.kind == CXCursor_UnexposedStmt ? choose_coroutine : choose_form)(&planning);
    if (cpp_is_special(definition->cursor)) place_early(&planning);
    return *plan;
}

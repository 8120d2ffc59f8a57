#include "weaver/targets/c/print/hot.h"

#include "weaver/targets/c/print/prelude.h"
#include "weaver/targets/c/print/reach.h"

bool c_hot_applies(const CUnit *unit, Lowerings advice) {
    return unit->request->aspects->hot && advice.count && !advice.items[advice.count - 1]->dispatch;
}

const char *c_hot_inside(const CHot *hot, const char *inside) {
    return arena_printf(hot->splice->unit->arena, "(gs_call->gs_chain ? &gs_onward%s : &%s)",
                        hot->suffix, inside);
}

const char *c_hot_unless(const CHot *hot, const char *scope, Phase phase, const char *address) {
    return arena_printf(hot->splice->unit->arena, "if (!%sgs_pushed%s(%s, %d))", scope, hot->suffix,
                        address, phase);
}

const char *c_hot_is_pushed(const CHot *hot, Phase phase) {
    return arena_printf(hot->splice->unit->arena, "gs_first_pushed(&%s, %zu)",
                        c_prelude_unit(hot->splice), 3 * (hot->splice->join_count - 1) + phase);
}

enum { REACH, PUSHED, ONWARD };

static const char *head(const CHot *hot, int helper) {
    Arena *arena = hot->splice->unit->arena;
    if (helper == REACH)
        return arena_printf(arena, "%sint gs_reach%s(void *gs_it, int gs_op, gs_value *gs_io)",
                            hot->linkage, hot->suffix);
    return arena_printf(arena,
                        helper == PUSHED ? "%sint gs_pushed%s(%s *gs_call, unsigned gs_phase)"
                                         : "%sGS_UNUSED void gs_onward%s(%s *gs_call)",
                        hot->linkage, hot->suffix, hot->frame->type);
}

void c_hot_declare(const CHot *hot, CCode *code) {
    for (int helper = REACH; helper <= ONWARD; helper++)
        c_code_line(code, "%s;", head(hot, helper));
}

/* Pushed DURING advice works on a copy of the frame, as the compiled kind does. */
static void print_copying(const CHot *hot, CCode *code) {
    const CFrame *frame = hot->frame;
    c_code_line(code, "case GS_REACH_COPY: {");
    c_code_line(code, "%s gs_own = *gs_call;", frame->type);
    if (frame->has_result) c_code_line(code, "GS_ZERO(gs_own.gs_result);");
    if (frame->keeps_result) c_code_line(code, "gs_own.gs_result->gs_clear();");
    c_code_line(code, "gs_follow(gs_as_link(gs_io), gs_reach%s, &gs_own);", hot->suffix);
    if (frame->has_result) c_code_line(code, "GS_COPY(gs_call->gs_result, gs_own.gs_result);");
    if (frame->keeps_result)
        c_code_line(code, "if (!gs_own.gs_result->gs_make()) %s(&gs_own);", hot->proceed);
    c_code_line(code, "return 1;");
    c_code_line(code, "}");
}

static void print_compiled(const CHot *hot, CCode *code) {
    for (size_t i = 0; i < hot->names.count; i++) {
        c_code_line(code, "case GS_REACH_ADVICE - %zu: {", i);
        c_code_line(code, "const gs_link *gs_before = gs_call->gs_chain;");
        c_code_line(code, "gs_call->gs_chain = gs_as_link(gs_io);");
        c_code_line(code, "%s(gs_call);", hot->names.items[i]);
        c_code_line(code, "gs_call->gs_chain = gs_before;");
        c_code_line(code, "return 1;");
        c_code_line(code, "}");
    }
    if (!(hot->phases & 1U << PHASE_DURING)) return;
    c_code_line(code, "case GS_REACH_BODY: %s(gs_call); return 1;", hot->proceed);
    print_copying(hot, code);
}

const char *c_hot_print(const CHot *hot) {
    CSplice *splice = hot->splice;
    CCode code = {.arena = splice->unit->arena};
    CAdvice advice = {.lowered = hot->advice.items[0],
                      .frame = hot->frame,
                      .unit = c_prelude_unit(splice),
                      .site = splice->sites.count - 1,
                      .needs = C_NEEDS_HOT};
    c_code_line(&code, "%s {", head(hot, REACH));
    c_code_line(&code, "%s *gs_call = (%s *)gs_it;", hot->frame->type, hot->frame->type);
    c_code_line(&code, "switch (gs_op) {");
    print_compiled(hot, &code);
    splice->sites.items[splice->sites.count - 1].join =
        c_reach_print(&code, &advice, splice->host, hot->advice, hot->phases);
    splice->needs |= advice.needs;
    c_code_line(&code, "default: return 0;");
    c_code_line(&code, "}");
    c_code_line(&code, "}");

    c_code_line(&code, "%s {", head(hot, PUSHED));
    c_code_line(&code, "return gs_follow_pushed(&%s, %zu + gs_phase, gs_reach%s, gs_call);",
                c_prelude_unit(splice), 3 * splice->join_count++, hot->suffix);
    c_code_line(&code, "}");
    c_code_line(&code, "%s {", head(hot, ONWARD));
    c_code_line(&code, "gs_follow(gs_call->gs_chain, gs_reach%s, gs_call);", hot->suffix);
    c_code_line(&code, "}");
    return c_code_finish(&code);
}

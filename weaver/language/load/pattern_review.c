/* What `check` says of patterns: parts that are allowed, and can never run. */

#include "weaver/language/load/load.h"
#include "weaver/language/model/pattern.h"

static StateSet reachable(const Pattern *pattern) {
    StateSet reached = STATE_BIT(1), before = 0;
    while (reached != before) {
        before = reached;
        for (size_t i = 0; i < pattern->edges.count; i++) {
            const Edge *edge = &pattern->edges.items[i];
            if (edge->to && edge->from & (reached | 1)) reached |= STATE_BIT(edge->to->number);
        }
    }
    return reached;
}

/* A state that others extend need not be entered itself. */
static void review_states(const Pattern *pattern, StateSet reached, Diagnostics *diagnostics) {
    for (size_t i = 0; i < pattern->states.count; i++) {
        const State *state = pattern->states.items[i];
        if (!(pattern_reach(pattern, state, "") & reached))
            diagnose_warning(diagnostics, state->name.span, "the state '%s' is unreachable",
                             state->name.text);
    }
}

static bool is_false(const Expression *value) {
    return value->literal && value->literal->kind == LITERAL_BOOL && !value->literal->value.i;
}

/* The states in which an earlier trigger always takes this way's event. */
static StateSet taken(const Pattern *pattern, const Handler *handler, const Term *event,
                      const Handler **by) {
    StateSet states = 0;
    for (size_t i = 0; pattern->handlers.items[i] != handler; i++) {
        const Handler *earlier = pattern->handlers.items[i];
        for (size_t j = 0; j < earlier->ways.count; j++) {
            const Way *way = &earlier->ways.items[j];
            const Term *term = way->terms.items[0];
            if (way->terms.count > 1 || !way->events || term->advice != event->advice ||
                term->message != event->message || !(way->states & handler->states))
                continue;
            states |= way->states;
            *by = earlier;
        }
    }
    return states;
}

/* Why a way never fires, or NULL. */
static const char *why_never(Arena *arena, const Pattern *pattern, const Handler *handler,
                             const Way *way, StateSet reached) {
    if (!(way->states & reached)) return "every state that is reached overrides or ignores it";
    for (size_t i = 0; i < way->terms.count; i++) {
        const Term *term = way->terms.items[i];
        const Handler *winner = NULL;
        bool needs_clock = !way->events || term->kind == TERM_AFTER || term->kind == TERM_EVERY;
        if (needs_clock && !pattern->clocks.count) return "the pattern has no clock";
        if (term->kind == TERM_WHEN && is_false(term->value)) return "its condition is false";
        if (term->message && !term->message->is_sent)
            return arena_printf(arena, "nothing sends '%s'", term->name.text);
        if (!term->value && way->events == 1 &&
            !(way->states & reached & ~taken(pattern, handler, term, &winner)) && winner)
            return arena_printf(arena, "the one on line %u always wins", winner->head.line);
    }
    return NULL;
}

static void review_handler(const Pattern *pattern, const Handler *handler, StateSet reached,
                           Diagnostics *diagnostics) {
    if (!(pattern_reach(pattern, handler->state, "") & reached)) return;
    for (size_t i = 0; i < handler->ways.count; i++) {
        const Way *way = &handler->ways.items[i];
        const char *why = why_never(diagnostics->arena, pattern, handler, way, reached);
        if (why)
            diagnose_warning(diagnostics, way->terms.items[0]->span,
                             "this trigger can never fire: %s", why);
    }
    if (pattern->clocks.count) return;
    if (handler->kind == HANDLER_UPDATE)
        diagnose_warning(diagnostics, handler->head, "this never runs: the pattern has no clock");
    if (handler->waits.count)
        diagnose_warning(diagnostics, handler->waits.items[0].statement->span,
                         "this wait never ends: the pattern has no clock");
}

static void review_send(const AspectSet *set, const Statement *send, Diagnostics *diagnostics) {
    const Behaviour *behaviour = set->behaviour;
    const PatternMessage *message = pattern_message(set, send->name.text);
    const Expression *to = send->target;
    if (to && to->kind == EXPRESSION_CALL) to = to->a;
    const Pattern *only =
        to && to->kind == EXPRESSION_NAME ? pattern_named(set, to->name.text) : NULL;
    if (!message) {
        Suggestion suggestion = {.typed = send->name.text};
        for (size_t i = 0; i < behaviour->messages.count; i++)
            suggest_consider(&suggestion, behaviour->messages.items[i]->name.text);
        diagnose_warning(diagnostics, send->name.span, "nobody handles the message '%s'%s",
                         send->name.text, diagnose_hint(diagnostics, suggestion.best));
        return;
    }
    if (only && !pattern_handles(only, message))
        diagnose_warning(diagnostics, send->name.span, "'%s' does not handle the message '%s'",
                         to->name.text, send->name.text);
    for (size_t i = 0; send->limit && i < behaviour->patterns.count; i++) {
        const Pattern *pattern = behaviour->patterns.items[i];
        if ((!only || only == pattern) && !pattern->clocks.count &&
            pattern_handles(pattern, message))
            diagnose_warning(diagnostics, send->limit->span,
                             "this delay never ends for '%s', which has no clock",
                             pattern->aspect->name.text);
    }
}

void aspects_warn_of_patterns(const AspectSet *set, Diagnostics *diagnostics) {
    const Behaviour *behaviour = set->behaviour;
    for (size_t i = 0; i < behaviour->patterns.count; i++) {
        const Pattern *pattern = behaviour->patterns.items[i];
        StateSet reached = reachable(pattern);
        review_states(pattern, reached, diagnostics);
        for (size_t j = 0; j < pattern->handlers.count; j++)
            review_handler(pattern, pattern->handlers.items[j], reached, diagnostics);
    }
    for (size_t i = 0; i < behaviour->sends.count; i++)
        review_send(set, behaviour->sends.items[i], diagnostics);
}

/* Ties a pattern's parts together: states to their bases, triggers to the states in which they
 * hold, and functions to the advice that is woven into them. */
#include <stdlib.h>
#include <string.h>

#include "weaver/language/load/loader.h"

static void link_states(Loader *loader, Pattern *pattern) {
    pattern->state.name.text = "state";
    LIST_PUSH(loader->arena, &pattern->state.choices, (Name){.text = ""});
    for (size_t i = 0; i < pattern->states.count; i++) {
        State *state = pattern->states.items[i];
        const State *first = pattern_state(pattern, state->name.text);
        if (first != state)
            name_refuse_twin(loader->diagnostics, "the state ", state->name, first->name);
        if (!strcmp(state->name.text, "previous"))
            diagnose_error(loader->diagnostics, state->name.span,
                           "'goto previous' goes back, so a state needs another name");
        LIST_PUSH(loader->arena, &pattern->state.choices, state->name);
        if (!state->base_name.text) continue;
        const State *base = pattern_need_state(loader->diagnostics, pattern, state->base_name);
        const State *above = base;
        while (above && above != state) above = above->base;
        if (above)
            diagnose_error(loader->diagnostics, state->base_name.span, "'%s' would extend itself",
                           state->name.text);
        else
            state->base = base;
    }
}

/* Gives the object its type where it is named alone. Returns its position, from 1, or 0. */
static size_t find_object(const Pattern *pattern, Signature signature) {
    const char *name = pattern->object.name.text;
    for (size_t i = 0; name && i < signature.formals.count; i++) {
        Formal *formal = &signature.formals.items[i];
        TypeName type = formal->type;
        if (!formal->name.text && type.name && !type.pointers && !strcmp(type.name, name)) {
            *formal = (Formal){pattern->object.type, {name, type.span}};
            formal->type.span = type.span;
        }
        if (formal->name.text && !strcmp(formal->name.text, name)) return i + 1;
    }
    return 0;
}

static bool same_type(TypeName a, TypeName b) {
    return !a.name || !b.name || (!strcmp(a.name, b.name) && a.pointers == b.pointers);
}

/* Whether two lines may mean one function, and not two overloads. */
static bool agree(Signature a, Signature b) {
    for (size_t i = 0; i < a.formals.count && i < b.formals.count; i++)
        if (!same_type(a.formals.items[i].type, b.formals.items[i].type)) return false;
    if (a.formals.count == b.formals.count) return true;
    return a.formals.count < b.formals.count ? a.open : b.open;
}

static bool is_named(Signature signature, const char *name) {
    for (size_t i = 0; i < signature.formals.count; i++)
        if (signature.formals.items[i].name.text &&
            !strcmp(signature.formals.items[i].name.text, name))
            return true;
    return false;
}

/* Each line keeps its own names for the arguments. The advice's are for hits and specs. */
static void merge(Arena *arena, Signature *into, Signature from) {
    for (size_t i = 0; i < from.formals.count; i++) {
        Formal given = from.formals.items[i];
        if (i == into->formals.count) LIST_PUSH(arena, &into->formals, (Formal){0});
        Formal *formal = &into->formals.items[i];
        if (!formal->type.name) formal->type = given.type;
        if (formal->name.text || !given.name.text) continue;
        while (is_named(*into, given.name.text))
            given.name.text = arena_printf(arena, "%s_", given.name.text);
        formal->name = given.name;
    }
    into->open &= from.open;
}

/* The triggers on one function share one piece of advice, so that only one of them wins. */
static void attach(Loader *loader, const Pattern *pattern, Term *term) {
    AspectSet *set = loader->set;
    AdviceKind kind = term->kind == TERM_ENDS ? ADVICE_ENDS : ADVICE_TRIGGERS;
    size_t object = find_object(pattern, term->signature);
    Advice *advice = NULL;
    for (size_t i = 0; !advice && i < set->advice.count; i++) {
        Advice *other = set->advice.items[i];
        if (other->pattern == pattern && other->kind == kind && other->object == object &&
            !strcmp(other->names.items[0].text, term->name.text) &&
            agree(other->signature, term->signature))
            advice = other;
    }
    if (!advice && set->advice.count == ASPECTS_MAX_DECLARATIONS) {
        diagnose_error(loader->diagnostics, term->span, "there are more than %d pointcuts",
                       ASPECTS_MAX_DECLARATIONS);
        return;
    }
    if (!advice) {
        advice = ARENA_NEW(loader->arena, Advice);
        *advice = (Advice){.aspect = pattern->aspect,
                           .phase = PHASE_AFTER,
                           .quiet = true,
                           .signature = {.open = true, .span = term->signature.span},
                           .span = term->span,
                           .kind = kind,
                           .pattern = pattern,
                           .object = object};
        LIST_PUSH(loader->arena, &advice->names, term->name);
        LIST_PUSH(loader->arena, &set->advice, advice);
    }
    merge(loader->arena, &advice->signature, term->signature);
    term->advice = advice;
}

/* The first handler that names a message's values gives them their types. */
static void declare_message(Loader *loader, Term *term) {
    Behaviour *behaviour = loader->set->behaviour;
    PatternMessage *message = pattern_message(loader->set, term->name.text);
    if (!message) {
        message = ARENA_NEW(loader->arena, PatternMessage);
        *message = (PatternMessage){term->name, .number = behaviour->messages.count + 1,
                                    .kind = (int64_t)behaviour->messages.count + 1};
        LIST_PUSH(loader->arena, &behaviour->messages, message);
    }
    term->message = message;
    if (!term->signature.span.source) return;
    bool typed = !term->signature.open;
    size_t slots = SLOT_VALUES;
    for (size_t i = 0; i < term->signature.formals.count; i++) {
        typed &= term->signature.formals.items[i].type.name != NULL;
        slots += pattern_width(term->signature.formals.items[i].type);
    }
    if (slots > behaviour->box_slots) behaviour->box_slots = slots;
    if (!typed)
        diagnose_error(loader->diagnostics, term->signature.span,
                       "give each of a message's values a type, or leave out the parentheses");
    else if (!message->signature)
        message->signature = &term->signature;
    else if (!agree(*message->signature, term->signature))
        diagnose_error(loader->diagnostics, term->signature.span, "'%s' has the values %s at %s:%u",
                       term->name.text, span_text(loader->arena, message->signature->span),
                       message->signature->span.source->path, message->signature->span.line);
}

static size_t depth_of(const State *state) { return state ? 1 + depth_of(state->base) : 0; }

static bool extends(const State *state, const State *base) {
    return state && (state->base == base || extends(state->base, base));
}

/* A block outside the states is never overridden: a state beats it by priority, or ignores it. */
static StateSet where_it_holds(const Pattern *pattern, const Handler *handler) {
    StateSet states = pattern_reach(pattern, handler->state, handler->label.text);
    for (size_t i = 0; handler->state && i < pattern->handlers.count; i++) {
        const Handler *other = pattern->handlers.items[i];
        if (extends(other->state, handler->state) &&
            !strcmp(other->label.text, handler->label.text))
            states &= ~pattern_reach(pattern, other->state, "");
    }
    return states;
}

static void link_handler(Loader *loader, const Pattern *pattern, Handler *handler) {
    handler->states = where_it_holds(pattern, handler);
    for (size_t i = 0; i < handler->ways.count; i++) {
        Way *way = &handler->ways.items[i];
        way->states = handler->states;
        for (size_t j = 0; j < way->terms.count; j++) {
            Term *term = way->terms.items[j];
            if (term->kind == TERM_CALL) attach(loader, pattern, term);
            if (term->kind == TERM_MESSAGE) declare_message(loader, term);
            if (!term->value)
                way->states &= pattern_reach(pattern, handler->state, term->name.text);
        }
    }
}

static int by_precedence(const void *a, const void *b) {
    const Handler *first = *(Handler *const *)a, *second = *(Handler *const *)b;
    if (first->priority != second->priority) return first->priority > second->priority ? -1 : 1;
    if (!first->state != !second->state) return first->state ? 1 : -1;
    int depths = (int)depth_of(second->state) - (int)depth_of(first->state);
    return depths ? depths : (int)first->head.offset - (int)second->head.offset;
}

static bool has_name(const Handler *handler, const char *name) {
    for (size_t i = 0; i < handler->ways.count; i++)
        for (size_t j = 0; j < handler->ways.items[i].terms.count; j++) {
            const Term *term = handler->ways.items[i].terms.items[j];
            if (!term->value && !strcmp(term->name.text, name)) return true;
        }
    return !strcmp(handler->label.text, name);
}

static void check_ignored(Loader *loader, const Pattern *pattern, const State *state, Name name) {
    Suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; i < pattern->handlers.count; i++) {
        const Handler *handler = pattern->handlers.items[i];
        if (!extends(state, handler->state)) continue;
        if (has_name(handler, name.text)) return;
        suggest_consider(&suggestion, handler->label.text);
    }
    for (size_t i = 0; i < loader->set->advice.count; i++) {
        const Advice *advice = loader->set->advice.items[i];
        if (advice->pattern == pattern && advice->kind == ADVICE_WRITTEN &&
            extends(state, advice->state) && !strcmp(advice->names.items[0].text, name.text))
            return;
    }
    diagnose_error(loader->diagnostics, name.span, "'%s' has no '%s' to ignore%s", state->name.text,
                   name.text, diagnose_hint(loader->diagnostics, suggestion.best));
}

static void link_pattern(Loader *loader, Pattern *pattern) {
    link_states(loader, pattern);
    for (size_t i = 0; i < pattern->clocks.count; i++)
        attach(loader, pattern, pattern->clocks.items[i]);
    for (size_t i = 0; i < pattern->ends.count; i++)
        attach(loader, pattern, pattern->ends.items[i]);
    for (size_t i = 0; i < pattern->handlers.count; i++)
        link_handler(loader, pattern, pattern->handlers.items[i]);
    for (size_t i = 0; i < pattern->states.count; i++) {
        const State *state = pattern->states.items[i];
        for (size_t j = 0; j < state->ignores.count; j++)
            check_ignored(loader, pattern, state, state->ignores.items[j]);
    }
    LIST_SORT(pattern->handlers, by_precedence);
    loader_lay_out(loader, pattern);
}

void loader_link_patterns(Loader *loader) {
    AspectSet *set = loader->set;
    Behaviour *behaviour = set->behaviour;
    behaviour->box_slots = SLOT_VALUES;
    for (size_t i = 0; i < set->advice.count; i++) {
        Advice *advice = set->advice.items[i];
        if (advice->pattern) advice->object = find_object(advice->pattern, advice->signature);
    }
    for (size_t i = 0; i < behaviour->patterns.count; i++) {
        behaviour->patterns.items[i]->index = i;
        link_pattern(loader, behaviour->patterns.items[i]);
    }
    for (size_t i = 0; i < behaviour->sends.count; i++) {
        PatternMessage *message = pattern_message(set, behaviour->sends.items[i]->name.text);
        if (!message) continue;
        message->is_sent = true;
        message->is_delayed |= behaviour->sends.items[i]->limit != NULL;
    }
    for (size_t i = 0; i < behaviour->actions.count; i++) {
        const Action *action = behaviour->actions.items[i];
        const Action *first = pattern_action(set, action->name.text);
        if (first != action)
            name_refuse_twin(loader->diagnostics, "the action or condition ", action->name,
                             first->name);
    }
}

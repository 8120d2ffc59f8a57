/* Looking things up in patterns. */
#include "weaver/language/model/pattern.h"

#include <string.h>

const Pattern *pattern_named(const AspectSet *set, const char *name) {
    for (size_t i = 0; i < set->behaviour->patterns.count; i++)
        if (!strcmp(set->behaviour->patterns.items[i]->aspect->name.text, name))
            return set->behaviour->patterns.items[i];
    return NULL;
}

const State *pattern_state(const Pattern *pattern, const char *name) {
    for (size_t i = 0; i < pattern->states.count; i++)
        if (!strcmp(pattern->states.items[i]->name.text, name)) return pattern->states.items[i];
    return NULL;
}

PatternMessage *pattern_message(const AspectSet *set, const char *name) {
    for (size_t i = 0; i < set->behaviour->messages.count; i++)
        if (!strcmp(set->behaviour->messages.items[i]->name.text, name))
            return set->behaviour->messages.items[i];
    return NULL;
}

const Action *pattern_action(const AspectSet *set, const char *name) {
    for (size_t i = 0; i < set->behaviour->actions.count; i++)
        if (!strcmp(set->behaviour->actions.items[i]->name.text, name))
            return set->behaviour->actions.items[i];
    return NULL;
}

StateSet pattern_all_states(const Pattern *pattern) {
    size_t count = pattern->states.count ? pattern->states.count : 1;
    return (STATE_BIT(count) - 1) << 1;
}

static bool ignores(const State *state, const char *name) {
    for (size_t i = 0; i < state->ignores.count; i++)
        if (!strcmp(state->ignores.items[i].text, name)) return true;
    return false;
}

StateSet pattern_reach(const Pattern *pattern, const State *state, const char *name) {
    StateSet reach = pattern->states.count ? 0 : pattern_all_states(pattern);
    for (size_t i = 0; i < pattern->states.count; i++) {
        const State *at = pattern->states.items[i];
        while (at && at != state && !ignores(at, name)) at = at->base;
        if (at == state) reach |= STATE_BIT(i + 1);
    }
    return reach;
}

bool pattern_handles(const Pattern *pattern, const PatternMessage *message) {
    for (size_t i = 0; i < pattern->handlers.count; i++) {
        const Handler *handler = pattern->handlers.items[i];
        for (size_t j = 0; j < handler->ways.count; j++)
            for (size_t k = 0; k < handler->ways.items[j].terms.count; k++)
                if (handler->ways.items[j].terms.items[k]->message == message) return true;
    }
    return false;
}

size_t pattern_width(TypeName type) {
    return type_named(type) == TYPE_STRING ? (VALUE_MAX_STRING + 1) / sizeof(Value) : 1;
}

const State *pattern_need_state(Diagnostics *diagnostics, const Pattern *pattern, Name name) {
    const State *state = pattern_state(pattern, name.text);
    Suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; !state && i < pattern->states.count; i++)
        suggest_consider(&suggestion, pattern->states.items[i]->name.text);
    if (!state)
        diagnose_error(diagnostics, name.span, "'%s' has no state '%s'%s",
                       pattern->aspect->name.text, name.text,
                       diagnose_hint(diagnostics, suggestion.best));
    return state;
}

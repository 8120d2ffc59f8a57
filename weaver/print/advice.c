#include "weaver/print/advice.h"

Phase advice_phase(const Lowered *lowered) { return lowered->match.advice->phase; }

Lowerings advice_in_phase(Arena *arena, Lowerings advice, Phase phase) {
    Lowerings chosen = {0};
    for (size_t i = 0; i < advice.count; i++) {
        const Lowered *lowered = advice.items[phase == PHASE_AFTER ? advice.count - 1 - i : i];
        if (advice_phase(lowered) == phase) LIST_PUSH(arena, &chosen, lowered);
    }
    return chosen;
}

const Lowered *advice_next_during(Lowerings advice, size_t first) {
    for (size_t i = first; i < advice.count; i++)
        if (advice_phase(advice.items[i]) == PHASE_DURING) return advice.items[i];
    return NULL;
}

uint64_t advice_report_mask(const Lowered *lowered) {
    uint64_t mask = 0;
    for (size_t i = 0; i < lowered->values.count; i++)
        mask |= (uint64_t)lowered->values.items[i].is_report << i;
    return mask;
}

const char *advice_local_name(Arena *arena, const Local *local) {
    return arena_printf(arena, "gs_%s_%zu", local->name ? local->name : "temp", local->index);
}

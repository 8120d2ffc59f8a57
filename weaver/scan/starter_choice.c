/* What goes into the starter. More is chosen than was asked for, the weaver tries it all, and the
 * best of what it accepts is kept. */
#include <string.h>

#include "weaver/scan/starter.h"
#include "weaver/scan/trial.h"

enum {
    LONGEST_KNOB = 28,
    ENOUGH_NUMBERS = 20, /* A game with fewer has its functions' amounts scaled too. */
    FARTHEST_CALL = 3,   /* How far an amount is taken to be handed on. */
};

static bool has_function(ScanFunctions functions, const ScanFunction *function) {
    for (size_t i = 0; i < functions.count; i++)
        if (functions.items[i] == function) return true;
    return false;
}

bool starter_scales(const Starter *starter, const ScanFunction *function) {
    return has_function(starter->scaled, function);
}

static bool leads_to(const ScanFunction *from, const ScanFunction *to, int calls) {
    for (size_t i = 0; calls && from != to && i < from->callees.count; i++)
        if (leads_to(from->callees.items[i], to, calls - 1)) return true;
    return from == to;
}

static ScanFunctions best_functions(const Scan *scan, size_t count) {
    ScanFunctions best = {0};
    Strings names = {0};
    for (size_t i = 0; i < scan->functions.count && best.count < count; i++) {
        ScanFunction *function = scan->functions.items[i];
        /* Where no word is known, any function gives the user something to edit. */
        if (function->score == 0 && scan->functions.items[0]->score > 0) break;
        if (!starter_is_plain_name(function->name) || scan_is_third_party(scan, function->file) ||
            strings_have(&names, function->name))
            continue;
        LIST_PUSH(scan->arena, &names, function->name);
        LIST_PUSH(scan->arena, &best, function);
    }
    return best;
}

/* Of two functions of which one calls the other, only the likelier is scaled. */
static ScanFunctions functions_to_scale(Arena *arena, ScanFunctions functions) {
    ScanFunctions scaled = {0};
    for (size_t i = 0; i < functions.count; i++) {
        ScanFunction *function = functions.items[i];
        bool is_free =
            starter_is_plain_name(function->knob) && strlen(function->knob) <= LONGEST_KNOB;
        for (size_t j = 0; j < scaled.count; j++)
            is_free &= !leads_to(function, scaled.items[j], FARTHEST_CALL) &&
                       !leads_to(scaled.items[j], function, FARTHEST_CALL);
        if (is_free) LIST_PUSH(arena, &scaled, function);
    }
    return scaled;
}

static bool feeds(const Offer *offer, const ScanFunction *scaled) {
    if (offer->category != CATEGORY_DAMAGE && strcmp(offer->subject, scaled->knob) != 0)
        return false;
    for (size_t i = 0; i < offer->readers.count; i++)
        if (leads_to(offer->readers.items[i], scaled, FARTHEST_CALL)) return true;
    return false;
}

/* Two numbers of damage that meet in one function may be factors of one blow, and two literals
 * on one line are parts of one amount. */
static bool overlap(const Offer *a, const Offer *b) {
    bool are_damage = vocabulary_is_damage(a->subject) && vocabulary_is_damage(b->subject);
    bool are_parts = a->shown && b->shown && a->line == b->line;
    for (size_t i = 0; (are_damage || are_parts) && i < a->readers.count; i++)
        if (has_function(b->readers, a->readers.items[i])) return true;
    return false;
}

/* A literal that alters an amount on its way through a function multiplies whatever made it. */
static bool alters_in_passing(const Offer *offer) {
    return offer->shown && strcmp(offer->subject, offer->readers.items[0]->knob) == 0;
}

static bool fits(const Starter *starter, const Offer *offer, size_t most_of_a_kind) {
    size_t of_its_kind = 0;
    for (size_t i = 0; i < starter->numbers.count; i++) {
        const Offer *chosen = starter->numbers.items[i];
        if (chosen == offer || overlap(chosen, offer)) return false;
        of_its_kind += chosen->category == offer->category;
    }
    for (size_t i = 0; i < starter->scaled.count; i++)
        if (feeds(offer, starter->scaled.items[i])) return false;
    return of_its_kind < most_of_a_kind && !alters_in_passing(offer);
}

/* No category takes more than a third, unless the others run out. */
static void choose_numbers(Arena *arena, Offers offers, size_t wanted, Starter *starter) {
    const size_t shares[] = {(wanted + 2) / 3, SIZE_MAX};
    for (size_t pass = 0; pass < COUNT_OF(shares); pass++)
        for (size_t i = 0; i < offers.count && starter->numbers.count < 2 * wanted; i++)
            if (fits(starter, offers.items[i], shares[pass]))
                LIST_PUSH(arena, &starter->numbers, offers.items[i]);
}

static bool was_woven(const Findings *findings, const ScanFunction *function) {
    bool was_found = false;
    for (size_t i = 0; function && i < findings->pointcuts.count; i++) {
        const PointcutFinding *finding = &findings->pointcuts.items[i];
        if (strcmp(finding->nearest.pointcut->text, function->name) != 0) continue;
        for (size_t j = 0; j < finding->matches.count; j++)
            if (!finding->matches.items[j].woven) return false;
        was_found |= finding->matches.count || findings->incomplete;
    }
    return was_found;
}

static bool was_read(const WeaverTrial *trial, const Offer *offer) {
    const Findings *findings = &trial->job.findings;
    for (size_t i = 0; i < findings->aspects->params.count; i++)
        if (strcmp(findings->aspects->params.items[i]->name.text, offer->name) == 0)
            return (findings->is_used[i] || findings->incomplete) &&
                   !trial_blames(trial, offer->name);
    return false;
}

static void keep_accepted(Arena *arena, const WeaverTrial *trial, const Starter *tried,
                          StarterWish wish, Starter *out) {
    const Findings *findings = &trial->job.findings;
    *out = (Starter){.scaled = tried->scaled, .rounds = tried->rounds};
    for (size_t i = 0; i < tried->numbers.count && out->numbers.count < wish.numbers; i++)
        if (was_read(trial, tried->numbers.items[i]))
            LIST_PUSH(arena, &out->numbers, tried->numbers.items[i]);
    for (size_t i = 0; i < tried->functions.count && out->functions.count < wish.functions; i++)
        if (was_woven(findings, tried->functions.items[i]))
            LIST_PUSH(arena, &out->functions, tried->functions.items[i]);
    if (!was_woven(findings, out->rounds.loss)) out->rounds.loss = NULL;
    if (!was_woven(findings, out->rounds.start) || !was_woven(findings, out->rounds.end))
        out->rounds = (StarterRounds){0};

    const Diagnostics *diagnostics = &trial->weaver.diagnostics;
    for (size_t i = diagnostics->list.count; findings->incomplete && i-- > 0;) {
        const Diagnostic *diagnostic = &diagnostics->list.items[i];
        if (diagnostic->severity == SEVERITY_ERROR && !diagnostic->span.source)
            out->untried = diagnostic->message;
    }
}

/* A scan also sees what an #if leaves out, and what cannot be woven. Only weaving tells. */
bool starter_choose(const Scan *scan, StarterWish wish, Starter *out, Error *error) {
    Arena *arena = scan->arena;
    Offering offering;
    if (!offers_find(scan, &offering, error)) return false;
    Starter tried = {.functions = best_functions(scan, 2 * wish.functions + 4),
                     .rounds = rounds_find(&offering)};
    if (offering.offers.count < ENOUGH_NUMBERS || !wish.numbers)
        tried.scaled = functions_to_scale(arena, tried.functions);
    choose_numbers(arena, offering.offers, wish.numbers, &tried);

    Text *text = arena_text(arena);
    starter_print(arena, &tried, text);
    WeaverTrial *trial = trial_load(scan, text);
    if (!trial->weaver.aspects)
        return error_set(error, ERROR_INVALID, "cannot write an aspect for this game: %s",
                         trial->weaver.diagnostics.list.items[0].message);
    trial->job.flags = wish.flags;
    if (!job_run(&trial->job, error)) return false;
    keep_accepted(arena, trial, &tried, wish, out);
    return out->functions.count || out->numbers.count ||
           error_set(error, ERROR_NOT_FOUND, "none of the likeliest functions can be woven");
}

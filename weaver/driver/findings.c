#include "weaver/driver/findings.h"

#include <ctype.h>
#include <string.h>

#include "weaver/language/lower/bake.h"

Findings findings_start(Arena *arena, const AspectSet *aspects) {
    Findings findings = {.arena = arena, .aspects = aspects};
    findings.is_used = arena_alloc(arena, aspects->params.count, sizeof(bool));
    for (size_t i = 0; i < aspects->advice.count; i++) {
        const Advice *advice = aspects->advice.items[i];
        for (size_t j = 0; j < advice->names.count; j++) {
            PointcutFinding finding = {
                .nearest = {.advice = advice, .pointcut = &advice->names.items[j]}};
            LIST_PUSH(arena, &findings.pointcuts, finding);
        }
    }
    return findings;
}

static bool has_function(const PointcutFinding *finding, const HostFunction *function) {
    for (size_t i = 0; i < finding->matches.count; i++) {
        const HostFunction *found = finding->matches.items[i].match.function;
        if (found->line == function->line && found->offset == function->offset &&
            strcmp(found->name, function->name) == 0 && strcmp(found->file, function->file) == 0)
            return true;
    }
    return false;
}

void findings_add(Findings *findings, const Weave *weave) {
    findings->incomplete |= weave->incomplete;
    for (size_t i = 0; i < weave->uses.count; i++)
        findings->is_used[weave->uses.items[i].variable->index] = true;
    for (size_t i = 0; i < weave->functions.count; i++)
        findings->languages |= weave->functions.items[i]->language;
    for (size_t i = 0; i < findings->pointcuts.count; i++) {
        PointcutFinding *finding = &findings->pointcuts.items[i];
        for (size_t j = 0; j < weave->matches.count; j++) {
            const Match *match = &weave->matches.items[j].match;
            if (finding->nearest.pointcut == match->pointcut &&
                !has_function(finding, match->function))
                LIST_PUSH(findings->arena, &finding->matches, weave->matches.items[j]);
        }
        for (size_t j = 0; !finding->matches.count && j < weave->functions.count; j++)
            nearest_consider(findings->arena, findings->aspects, &finding->nearest,
                             weave->functions.items[j]);
    }
}

bool findings_all_matched(const Findings *findings) {
    for (size_t i = 0; i < findings->pointcuts.count; i++)
        if (!findings->pointcuts.items[i].matches.count) return false;
    return true;
}

void findings_report_unmatched(const Findings *findings, Diagnostics *diagnostics) {
    for (size_t i = 0; i < findings->pointcuts.count; i++)
        if (!findings->pointcuts.items[i].matches.count)
            nearest_report(&findings->pointcuts.items[i].nearest, diagnostics);
    bool only_scripts = !(findings->languages & LANGUAGES_NATIVE);
    if (findings->languages && only_scripts && !findings_all_matched(findings))
        diagnose_note(diagnostics, "if these scripts run in a C or C++ host that has the "
                                   "function, give its sources too");
}

static void print_finding(const PointcutFinding *finding, Text *out) {
    const Advice *advice = finding->nearest.advice;
    const Name *pointcut = finding->nearest.pointcut;
    size_t count = finding->matches.count;
    text_printf(out, "%s:%u: %s ", pointcut->span.source->path, pointcut->span.line,
                advice->aspect->name.text);
    for (const char *c = phase_name(advice->phase); *c; c++) text_add_char(out, toupper(*c));
    text_printf(out, " %s%s matches %zu %s%s\n", advice->joins == JOIN_WRITE ? "set " : "",
                pointcut->text, count, match_noun(advice->joins), count == 1 ? "" : "s");
    for (size_t i = 0; i < count; i++) {
        const HostFunction *found = finding->matches.items[i].match.function;
        text_printf(out, "    %s:%u  %s  %s%s\n", found->file, found->line,
                    found->kind ? found->holder : found->name,
                    found->kind && !finding->matches.items[i].woven ? found->name
                                                                    : found->signature,
                    finding->matches.items[i].woven ? "" : "  (not woven)");
    }
}

void findings_print(const Findings *findings, Text *out) {
    for (size_t i = 0; i < findings->pointcuts.count; i++)
        if (findings->pointcuts.items[i].matches.count)
            print_finding(&findings->pointcuts.items[i], out);
}

void findings_print_origins(const AspectSet *aspects, Text *out) {
    enum { CELLS_SHOWN = 3 };
    for (size_t i = 0; i < aspects->params.count; i++) {
        const Variable *variable = aspects->params.items[i];
        size_t count = variable->from ? variable->from->origins.count : 0;
        if (!count) continue;
        text_printf(out, "%s:%u: %s %s %s is %zu number%s\n", variable->name.span.source->path,
                    variable->name.span.line, variable->aspect->name.text,
                    value_type_name(variable->param.type), variable->name.text, count,
                    count == 1 ? "" : "s");
        size_t shown = variable->param.axis_count && count > CELLS_SHOWN + 1 ? CELLS_SHOWN : count;
        for (size_t j = 0; j < shown; j++) {
            const Origin *origin = &variable->from->origins.items[j];
            text_printf(out, "    %s:%u  ", origin->file, origin->number.line);
            param_key_print(out, &variable->param, origin->cell);
            text_printf(out, " = %s  %s\n", origin->number.spelling, origin->text);
        }
        if (shown < count) text_printf(out, "    and %zu more\n", count - shown);
    }
}

static bool advice_reads(const AspectSet *aspects, const Variable *variable) {
    for (size_t i = 0; i < aspects->advice.count; i++)
        for (size_t j = 0; j < aspects->advice.items[i]->params.count; j++)
            if (aspects->advice.items[i]->params.items[j] == variable) return true;
    return false;
}

void findings_warn_of_unread(const Findings *findings, Diagnostics *diagnostics) {
    const AspectSet *aspects = findings->aspects;
    for (size_t i = 0; i < aspects->params.count; i++) {
        const Variable *variable = aspects->params.items[i];
        if (!variable->from || findings->is_used[i] || advice_reads(aspects, variable)) continue;
        /* Baking does not look for the uses of a number that stays as it is. */
        if (bake_keeps_default(aspects->baked, variable)) continue;
        diagnose_warning(diagnostics, variable->name.span,
                         "nothing in these sources reads '%s', so setting it changes nothing",
                         variable->name.text);
        if (variable->from->file.text)
            diagnose_note(diagnostics, "the game reads its data files for itself, so advice must "
                                       "give it the parameter's value");
    }
}

/* What each pointcut matched, over any number of units in any language. */
#pragma once

#include "weaver/targets/target.h"

typedef struct {
    Nearest nearest; /* It also says which pointcut this is. */
    LIST(WovenMatch) matches;
} PointcutFinding;

typedef struct {
    Arena *arena;
    const AspectSet *aspects;
    LIST(PointcutFinding) pointcuts; /* One for each name of each piece of advice. */
    bool *is_used;      /* For each parameter: woven code of the game's takes its value. */
    unsigned languages; /* Of the functions that were seen. Each is a Language. */
    bool incomplete;    /* Some source could not be read. */
} Findings;

Findings findings_start(Arena *arena, const AspectSet *aspects);
/* A function from a header counts once, however many units show it. */
void findings_add(Findings *findings, const Weave *weave);

bool findings_all_matched(const Findings *findings);
void findings_report_unmatched(const Findings *findings, Diagnostics *diagnostics);
void findings_print(const Findings *findings, Text *out);
/* Where each `from` parameter's numbers stand. */
void findings_print_origins(const AspectSet *aspects, Text *out);
void findings_warn_of_unread(const Findings *findings, Diagnostics *diagnostics);

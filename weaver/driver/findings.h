/* What each pointcut matched, over any number of units in any language. */
#pragma once

#include "weaver/language/match/match.h"

typedef struct {
    const char *name, *signature, *file;
    unsigned line;
    bool woven;
} FoundFunction;

typedef struct {
    Nearest nearest; /* It also says which pointcut this is. */
    LIST(FoundFunction) functions;
} Finding;

typedef struct {
    Arena *arena;
    const AspectSet *aspects;
    LIST(Finding) pointcuts; /* One for each name of each piece of advice. */
    unsigned languages;      /* Of the functions that were seen. Each is a Language. */
    bool incomplete;         /* Some source could not be read. */
} Findings;

Findings findings_start(Arena *arena, const AspectSet *aspects);
/* A function from a header counts once, however many units show it. */
void findings_add_match(Findings *findings, const Match *match, bool woven);
/* Offers a function to the pointcuts that have matched nothing so far. */
void findings_consider(Findings *findings, const HostFunction *function);

bool findings_all_matched(const Findings *findings);
void findings_report_unmatched(const Findings *findings, Diagnostics *diagnostics);
void findings_print(const Findings *findings, Text *out);

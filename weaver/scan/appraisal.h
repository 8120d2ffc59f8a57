/* Judges one function by its name, its parameters and what it changes. */
#pragma once

#include "weaver/scan/scan.h"
#include "weaver/survey/definitions.h"

/* Fills in what comes before `file`. */
ScanFunction appraise(Arena *arena, const ScanDefinition *definition);
/* From 1, for the name of a class or file that may hold rules, down toward 0 for machinery. */
double appraise_setting(const char *name, size_t length);

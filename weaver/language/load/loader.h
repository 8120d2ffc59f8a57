/* What the stages of loading an aspect set share: files, then syntax, values, advice and goals. */
#pragma once

#include "weaver/language/model/pattern.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    AspectSet *set;
    bool given; /* Then tables are already among the set's sources, and the disk is left alone. */
} Loader;

/* Adds the files at these paths, and those in folders there, to the set's sources. */
void loader_find(Loader *loader, Strings paths, SourceKind kind);
/* The table that a string in an aspect file names, or NULL after an error. */
const Source *loader_table(Loader *loader, const Literal *literal);
/* Refuses what is too large, or is not text. */
bool loader_accepts(Loader *loader, const Source *source);

/* Gives patterns their advice, and through loader_lay_out their slots. */
void loader_link_patterns(Loader *loader);
void loader_lay_out(Loader *loader, Pattern *pattern);
/* Checks the parameters, vars and difficulties, and works out their cells. */
void loader_check_values(Loader *loader);
/* Checks each piece of advice with no game, and notes what it names. */
void loader_check_advice(Loader *loader);
/* Checks the goals, and gives them the difficulties' targets. */
void loader_check_goals(Loader *loader);
/* The parameter of that name, or NULL after an error. `who` is as in "a goal moves". */
const Variable *loader_param(Loader *loader, Name name, const char *who);

/* The search for one parameter's numbers. A *hit* is a number that fits what follows `from`. */
#pragma once

#include "weaver/origins/catalog.h"

typedef struct {
    const GameFile *file;
    GameNumber number;
    const char *type;              /* As in Origin. */
    CellStep rows[PARAM_MAX_AXES]; /* Where it lies along each axis. */
    int axis_count;
    const Entry *enums[PARAM_MAX_AXES]; /* What names each axis's rows, or NULL. */
} NumberHit;

typedef struct {
    Arena *arena;
    Catalog *catalog;
    Diagnostics *diagnostics;
    AspectSet *set;
    Variable *variable;
    const From *from;
    LIST(NumberHit) hits;
} Search;

/* Each of these three reports why it fails. The first two leave at least one hit. */
bool search_code(Search *search);
bool search_data(Search *search);
/* Makes the hits into the parameter's type, axes and origins. */
bool search_shape(Search *search);

typedef LIST(GameNumber) GameNumbers;

/* The numbers in a holder's text for which the `$` of a pattern stands. */
GameNumbers pattern_find(Arena *arena, Entry entry, const char *pattern);
/* Notes the lines of the holders that are most like the pattern. */
void pattern_note_nearest(const Search *search, Entries entries);
/* Walks a JSON file along a path, adding hits. */
bool search_json(Search *search, const GameFile *file);

/* Adds a hit for the numeral that starts at `at` in a data file. NULL if none does. */
NumberHit *search_add_data(Search *search, const GameFile *file, const char *at);
/* The line around some bytes of a file, made fit to show. `column` may be NULL. */
const char *search_line(Arena *arena, const GameFile *file, size_t offset, size_t length,
                        uint32_t *column);
/* Adds "FILE:LINE: TEXT" below the last message. */
void search_note(const Search *search, const GameFile *file, size_t offset);
/* The same for the first few hits. */
void search_note_hits(const Search *search);

enum { NOTES_SHOWN = 6 };

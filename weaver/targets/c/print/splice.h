/* A woven file: the original's bytes, with code inserted between them. */
#pragma once

#include "weaver/language/manifest/manifest.h"
#include "weaver/print/edits.h"
#include "weaver/targets/c/clang/unit.h"

typedef struct {
    const CUnit *unit;
    struct CHost *host;
    const CFile *file;
    const char *tag;       /* Tells the names in this file from those in other woven files. */
    const char *line_name; /* What #line calls the file. */
    SourceEdits edits;
    LIST(ManifestSite) sites;
    size_t join_count;   /* The functions that can take pushed advice. */
    unsigned needs;      /* Each a CNeeds. */
    Strings definitions; /* Lines that end its prelude. */
} CSplice;

/* Those of one compile. Start with the unit and its host. */
typedef struct {
    const CUnit *unit;
    struct CHost *host;
    LIST(CSplice *) all;
} CSplices;

/* The file's splice, which is made if it has none. */
CSplice *c_splice_of(CSplices *splices, const CFile *file);
/* Insertions at one offset keep the order in which they were made. */
void c_splice_lines(CSplice *splice, size_t offset, const char *lines);
void c_splice_words(CSplice *splice, size_t offset, const char *words);
/* Neither the text nor what it replaces holds the end of a line. */
void c_splice_replace(CSplice *splice, size_t start, size_t end, const char *words);
/* A #line that makes the next line count as the one that holds `offset`. */
const char *c_splice_origin(const CSplice *splice, size_t offset);

/* Puts `prelude` first, after any byte order mark. */
WovenFile c_splice_finish(CSplice *splice, const char *prelude);

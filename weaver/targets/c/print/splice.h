/* A woven file: the original's bytes, with code inserted between them and nothing taken out. */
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
    size_t join_count; /* The functions that can take pushed advice. */
    unsigned needs;    /* Each a CNeeds. */
} CSplice;

CSplice *c_splice_new(const CUnit *unit, const CFile *file);
/* Insertions at one offset keep the order in which they were made. */
void c_splice_lines(CSplice *splice, size_t offset, const char *lines);
void c_splice_words(CSplice *splice, size_t offset, const char *words);
/* A #line that makes the next line count as the one that holds `offset`. */
const char *c_splice_origin(const CSplice *splice, size_t offset);

/* Puts `prelude` first, after any byte order mark. */
WovenFile c_splice_finish(CSplice *splice, const char *prelude);

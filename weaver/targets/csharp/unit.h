/* One file as it is woven: changes to its own text, and the runtime that follows it. */
#pragma once

#include "weaver/language/manifest/manifest.h"
#include "weaver/print/edits.h"
#include "weaver/targets/csharp/file.h"
#include "weaver/targets/target.h"

typedef struct {
    Arena *arena;
    const Weave *weave;
    const CsFile *file;
    const char *runtime; /* The name that the runtime has in this file. */
    SourceEdits edits;
    LIST(ManifestSite) sites;
    unsigned needs; /* Each a CsNeeds. */
} CsUnit;

CsUnit cs_unit_new(Arena *arena, const Weave *weave, const CsFile *file);
/* Our own text, with the line ends that the file has. */
const char *cs_unit_lines(const CsUnit *unit, const char *text);
/* Ends any advice, and says that the next line is this one of the file's own. */
const char *cs_unit_origin(const CsUnit *unit, unsigned line);
/* Puts helpers after a member's declaration. */
void cs_unit_add_after(CsUnit *unit, TSNode member, const char *lines);
const char *cs_unit_finish(const CsUnit *unit);

/* All that the file's advice calls. */
const char *cs_runtime_print(const CsUnit *unit);

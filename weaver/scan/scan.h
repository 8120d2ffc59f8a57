/* Finds the functions of a game, and ranks them as join points for balance.
 *
 *     files -> tokens -> definitions -> appraisal -> cache     each file by itself, on any core
 *           -> graph -> rank -> a listing, or a starter aspect
 */
#pragma once

#include <stdio.h>

#include "weaver/scan/vocabulary.h"
#include "weaver/targets/target.h"

typedef struct ScanFunction ScanFunction;
typedef LIST(ScanFunction *) ScanFunctions;

typedef struct {
    const char *name; /* As the user reaches it from the current folder. */
    const char *path; /* Absolute. */
    Language language;
    const Target *target; /* NULL for C and C++, which a scan reads without libclang. */
    uint64_t stamp;       /* Changes when the file does. 0 while the clock cannot show that. */
    const char *summary;  /* All that is known of it, as the cache keeps it. */
    size_t summary_size;
    uint64_t check;      /* A hash of the summary. */
    const char *problem; /* Why it was left out, or NULL. */
} ScanFile;

typedef LIST(ScanFile) ScanFiles;

/* What a function's own text says of it. */
typedef struct {
    uint32_t line;
    float merit;
    Category category;
    uint32_t knob_position; /* From 1: the parameter that is most worth scaling. Or 0. */
    HostKind knob_kind;
} ScanFacts;

struct ScanFunction {
    ScanFacts facts;
    const char *name, *signature;
    const char *knob;    /* That parameter's name. */
    const char *changes; /* The quantities that it assigns, with commas between. */
    const char *calls;   /* Each is "owner.name " or ".name ". */

    const ScanFile *file;
    ScanFunctions callers, callees;
    double score;
};

typedef struct {
    Arena *arena;
    Strings paths;     /* Files and folders. With none, the build's sources, or else ".". */
    const char *build; /* A folder with compile_commands.json, or NULL. */
    FILE *messages;    /* For warnings and progress. */

    ScanFiles files;         /* By path. */
    size_t read;             /* How many of them the cache did not hold. */
    ScanFunctions functions; /* Likeliest first. */
} Scan;

bool scan_run(Scan *scan, Error *error);

/* The steps of scan_run. */
bool scan_find_files(Scan *scan, Error *error);
void scan_link_calls(Scan *scan);

/* The deepest folder that holds all its files. */
const char *scan_top(const Scan *scan);
/* By its folder's name, or by a licence that lies nearer to it than the game's own does. */
bool scan_is_third_party(const Scan *scan, const ScanFile *file);
/* Whether it is a C or C++ source, and not a header. */
bool scan_is_compiled(const ScanFile *file);

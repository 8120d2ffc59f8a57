/* The *ledger* has every holder of a project, and every place where its name is used. It covers
 * the whole project, however little was scanned, since that is where `from` looks. */
#pragma once

#include "base/names.h"
#include "weaver/scan/scan.h"
#include "weaver/survey/tokens.h"

/* What the text around a name or a literal shows it to be used for. Each is a bit. */
typedef enum {
    ROLE_FIXED = 1 << 0,    /* It must be known before the game runs, so it cannot vary. */
    ROLE_INDEX = 1 << 1,    /* It stands in square brackets. */
    ROLE_CODE = 1 << 2,     /* A mask, a shift, a loop's bound, or a label to compare with. */
    ROLE_WRITTEN = 1 << 3,  /* It is assigned. */
    ROLE_DECLARED = 1 << 4, /* It is no use at all. */
} TokenRole;

typedef struct {
    unsigned roles;
    const Holder *function; /* That it stands in, or NULL. */
    const Holder *constant; /* The macro or local constant whose value it is a part of, or NULL. */
} TokenUse;

/* A file's code, or one macro's replacement. */
typedef struct {
    CodeTokens tokens;
    TokenUse *uses; /* One for each token. */
} Passage;

typedef struct {
    ScanFile file;
    const char *name; /* In the project. */
    bool is_scanned;
    Source source;
    FileNumbers numbers;
    Passage code;
} LedgerFile;

typedef struct {
    const LedgerFile *file;
    const Holder *holder;
} LedgerHolder;

typedef struct {
    const LedgerFile *file;
    TokenUse use;
} LedgerUse;

/* All that goes by one unqualified name. */
typedef struct {
    LIST(LedgerHolder) holders;
    LIST(LedgerUse) uses;
    bool fixes_arguments; /* It is a macro that quotes or pastes them, or may declare with them. */
    unsigned visit;       /* The last search that came by. */
} LedgerEntry;

typedef struct {
    Arena *arena;
    const char *root;
    LIST(LedgerFile *) files;
    NameSet names;
    LIST(LedgerEntry) entries; /* By a name's number. */
    unsigned visits;
} Ledger;

/* How a name is used, also by way of the macros that it is a part of. */
typedef struct {
    unsigned roles; /* Of any use. */
    size_t count, codes;
    LIST(LedgerUse) readers; /* The uses in scanned functions. */
} Usage;

bool ledger_read(const Scan *scan, Ledger *out, Error *error);
/* NULL when no holder has the name. */
LedgerEntry *ledger_find(const Ledger *ledger, const char *name, size_t length);
/* Counts only files whose names start with `reach`, and with a `function` only uses in that. */
Usage ledger_usage(Ledger *ledger, const char *name, const char *reach, const Holder *function);

/* Fills in a passage's uses. `macro` is the one that it replaces, or NULL for the file's code. */
void roles_mark(const Ledger *ledger, const LedgerFile *file, const Holder *macro,
                Passage *passage);
/* The replacement of a macro, with its uses. Each of its marks is one character. */
Passage ledger_replacement(const Ledger *ledger, const LedgerFile *file, const Holder *macro);

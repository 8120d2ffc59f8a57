/* What a folder of C# declares: its namespaces and types, with partial ones joined, and their
 * members. All else is *outside*, as an engine's types and the standard library's are. */
#pragma once

#include "weaver/language/model/aspects.h"
#include "weaver/targets/csharp/file.h"

typedef struct CsScope CsScope;
typedef LIST(CsScope *) CsScopes;

/* Where something is written, which decides what its names mean. */
typedef struct {
    struct CsProgram *program;
    const CsFile *file;
    CsScope *scope;
    TSNode node; /* The declaration. */
} CsPlace;

typedef struct {
    CsPlace place;
    TSNode name; /* Null for an operator or an indexer. */
    TSNode type; /* A method's is that of its result. Null for an enum's member or a constructor. */
    const char *text; /* The name without an @, or "". */
} CsMember;
typedef LIST(const CsMember *) CsMembers;

struct CsScope { /* NOLINT(*.Padding): grouped for the reader. */
    const CsScope *outer;
    const char *name;
    size_t arity;          /* How many type parameters it has. */
    const char *qualified; /* With "::". Empty for the outermost namespace. */
    enum { SCOPE_NAMESPACE, SCOPE_CLASS, SCOPE_STRUCT, SCOPE_ENUM } kind;
    bool is_open; /* A namespace that a `using` names, so that it may hold outside types. */
    LIST(CsPlace) parts;
    CsScopes nested;
    CsMembers members;

    /* Set by cs_lineage. */
    CsScopes lineage;
    bool has_outside_base;

    unsigned woven; /* How many of its functions are, which numbers their helpers. */
};

/* The property that advice reads in the place of a constant that is tuned: see tuning.c. */
typedef struct {
    const CsMember *member;
    const char *name;
    const Variable *variable;
} CsTwin;

typedef struct CsProgram {
    Arena *arena;
    CsScope top;
    void *scopes; /* For tsearch, by `outer`, `name` and `arity`. */
    LIST(const CsFile *) files;
    LIST(CsPlace) global_usings;
    CsMembers members; /* In the order of the files' text. */
    LIST(CsTwin) twins;
} CsProgram;

CsProgram *cs_program_new(Arena *arena);
void cs_program_add(CsProgram *program, CsFile *file);

/* A type or namespace that is declared directly in `scope`, or NULL. */
CsScope *cs_nested(const CsProgram *program, const CsScope *scope, const char *name, size_t arity);

/* These are for when every file has been added. */

/* The type itself, and then each that it derives from, nearest first. */
CsScopes cs_lineage(CsScope *scope);
/* The type or namespace that one word means at a place, or NULL when it is outside. */
CsScope *cs_find_word(const CsPlace *place, const char *word, size_t arity);
/* The same for a name in the source, which may be qualified or generic. */
CsScope *cs_find_name(const CsPlace *place, TSNode name);
/* The types whose members are in reach through `using static`. */
CsScopes cs_static_usings(const CsPlace *place);

/* An aspect set: all the aspects, specs and tables that a game is woven with.
 *
 *     aspects_load -> match_function -> lower_match -> a target's printer, manifest_fragment
 *
 * Everything lives in the arena of the Diagnostics that it was loaded with. */
#pragma once

#include "base/hash.h"
#include "schemas/goal.h"
#include "weaver/language/model/diagnostics.h"
#include "weaver/language/model/host.h"
#include "weaver/language/model/numbers.h"
#include "weaver/language/sheets/table.h"

enum {
    ASPECTS_MAX_FILES = 256,
    ASPECTS_MAX_DECLARATIONS = 2000, /* Of each kind: parameters, vars, advice, spec entries. */
    ASPECTS_MAX_NESTING = 100,
    ASPECTS_MAX_ITEMS = 256, /* In one list of arguments, names or choices. */
};

typedef enum { PHASE_BEFORE, PHASE_DURING, PHASE_AFTER } Phase;
enum { EVERY_PHASE = 1 << PHASE_BEFORE | 1 << PHASE_DURING | 1 << PHASE_AFTER };

/* In lower case. */
const char *phase_name(Phase phase);

typedef struct {
    const char *text; /* Qualified with "::", however it was written. */
    Span span;
} Name;
typedef LIST(Name) Names;

cJSON *names_to_json(Names names);
/* Says that a name is declared twice. `what` goes before it, as in "the state ". */
void name_refuse_twin(Diagnostics *diagnostics, const char *what, Name name, Name first);

typedef struct {
    const char *name; /* Without `const` or `struct`: "mobj_t", "unsigned int". NULL for any. */
    int pointers;     /* How many `*` follow. */
    Span span;
} TypeName;

/* The types that advice computes with. */
typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,    /* 64 bits, signed. An enum of ours is the index of its choice. */
    TYPE_FLOAT,  /* A double. Every operation rounds by itself: none is fused or reordered. */
    TYPE_STRING, /* Never null. A local holds its own copy, cut to VALUE_MAX_STRING bytes. */
    TYPE_GAME,   /* A value of the game's, whose type is in `host`. */
} Type;

/* Our type that a pointcut or a local means by this one, or TYPE_VOID. */
Type type_named(TypeName type);
/* The type that advice reads a parameter or var of this type as. */
Type type_of_value(ValueType type);
/* Its name in the language, for the four that have one. */
const char *type_word(Type type);

typedef struct {
    TypeName type;
    Name name; /* Its text is NULL when it was left out. */
} Formal;

/* The parameter list of a pointcut or of a spec's entry. */
typedef struct {
    LIST(Formal) formals;
    bool open; /* It ends with a wildcard for the parameters that remain. */
    Span span;
} Signature;

typedef struct {
    Name name;
    const char *description; /* From `///` lines, or NULL. */
    Names categories;
    int64_t priority;
    Names globs; /* After `in`. With none, every file. */
    Span span;   /* All of it. */
} Aspect;

/* A value as it is written in an aspect file, which is what `pull` rewrites. */
typedef struct Literal {
    Span span;
    enum {
        LITERAL_BOOL,
        LITERAL_INT,
        LITERAL_FLOAT,
        LITERAL_STRING,
        LITERAL_WORD,
        LITERAL_LIST
    } kind;
    Value value; /* A word's text is in `s`. */
    LIST(struct Literal *) items;
} Literal;

/* A run of a parameter's cells: its default, or what a difficulty makes of it. */
typedef struct {
    const Literal *literal; /* NULL for a var that starts at zero. */
    const Source *csv;      /* When the literal names a file; then `table` says where cells are. */
    TableCells table;
    size_t first, count;
    Value *values; /* `count` of them. */
} DeclaredCells;

/* One part of the name after `from`: a word, or what stands in brackets. */
typedef struct {
    Name name;      /* Its text is NULL for `[3]` and `[]`. */
    int64_t place;  /* The 3. Otherwise PLACE_UNKNOWN. */
    bool bracketed; /* It picks one row or, as an enum's name or empty, runs along an axis. */
} FromPart;

/* What follows `from`, and the numbers that it was found to mean. */
typedef struct {
    Span span;
    const char *text; /* All of it but the globs, evenly spaced. */
    LIST(FromPart) parts;
    bool is_outermost; /* The name starts with "::". */
    Name file;         /* After `from file`, in place of parts. Otherwise its text is NULL. */
    Name pattern;      /* Its text is NULL for none. */
    Names globs;       /* After `in`: only uses in these files are woven. With none, all are. */
    bool has_type;     /* The aspect gives one, as in `param float speed from SPEED`. */
    Origins origins;
} From;

/* A `param` or a `var`. */
typedef struct {
    Name name;
    const Aspect *aspect;
    const char *description;
    bool is_var;
    size_t index; /* Among the set's params, or the cells of its vars. */
    Param param;  /* Type, range, axes and choices. */
    Names choices;
    const Literal *min, *max;
    DeclaredCells initial;
    From *from;  /* NULL unless it comes from the game. Then `initial` has values and no literal. */
    size_t slot; /* Not 0 for a var that each instance of a pattern has for itself. */
} Variable;
typedef LIST(const Variable *) Variables;

/* One line of a difficulty. */
typedef struct {
    Name name;
    ParamKey key;
    const Variable *variable;
    DeclaredCells cells;
} Setting;

/* What a goal asks for, as in `win_rate = 0.6 per player`. */
typedef struct {
    Name subject;
    const Literal *target;
    const char *per; /* NULL when it is left out. */
} Aim;

typedef struct {
    Aim aim;
    const Aspect *aspect;
    const char *description;
    Names lowered_by, raised_by;
    const Literal *step; /* Or NULL. */
    Goal goal;           /* Its entry in the manifest, which has the difficulties' targets too. */
} DeclaredGoal;

/* One block. Several may share a name, in any case; the first one's spelling is given to all. */
typedef struct {
    Name name;
    const Aspect *aspect;
    LIST(Setting) settings;
    LIST(Aim) targets;
    Span span; /* Ends with the closing brace. */
} Difficulty;

/* A pattern's `on` and `clock` lines for one function become one piece of advice, as do its `ends`.
 */
typedef enum { ADVICE_WRITTEN, ADVICE_TRIGGERS, ADVICE_ENDS } AdviceKind;

typedef struct {
    size_t index; /* In the set's, and so the manifest's, advice. */
    const Aspect *aspect;
    const char *description;
    Phase phase;
    bool quiet;
    Names names; /* The pointcut's name, then the further ones. Each may hold `*`. */
    Signature signature;
    Names globs;
    JoinKind joins;
    Names callers;                /* After `called from`. Each may hold `*`. */
    const struct Statement *body; /* NULL when it only reports. */
    Span span;                    /* All of it. Its source and line head the generated code. */

    AdviceKind kind;
    const struct Pattern *pattern; /* Or NULL. */
    const struct State *state;     /* Or NULL. */
    size_t object;                 /* Which formal is the pattern's object, from 1, or 0. */
    bool reports_state;            /* It is quiet only so as to store no hit in other states. */

    Variables params; /* The parameters that it reads. */
    /* Names in it that are not ours, for a host that must look macros up ahead of time. */
    Strings game_names;
} Advice;

/* One entry of a spec: a function, and the pointcuts that it stands for. */
typedef struct {
    unsigned languages; /* Each a Language. */
    bool has_phase;
    Phase phase;
    Name function;
    Signature signature;
    Names pointcuts;
    size_t dispatch; /* For a dispatcher, the parameter that holds the name, from 1. Else 0. */
} SpecEntry;

typedef enum { HOOK_NAME, HOOK_SKIP, HOOK_READ, HOOK_WRITE, HOOK_KINDS } HookKind;

/* How a dispatcher's script is named or skipped, or how one of its arguments is read or written. */
typedef struct {
    unsigned languages;
    HookKind kind;
    TypeName type; /* After READ or WRITE. */
    Advice advice; /* It has a body and a span, and no aspect. */
} SpecHook;

/* `BIND expression = name`. */
typedef struct {
    unsigned languages;
    Name name; /* "session::difficulty". */
    const struct Expression *expression;
} SpecBind;

typedef struct AspectSet {
    LIST(const Source *) sources; /* Every file that was read, tables too. */
    Strings folders;              /* Every folder that was searched. */
    Strings game_files;           /* The real paths of those that `from` parameters rest on. */
    /* Of the files' names and bytes and of the origins, and not of where the files are. */
    char hash[HASH_TEXT_SIZE];
    const char *game; /* Or NULL. */
    bool has_rounds, sets_difficulty;
    const struct Baked *baked; /* Only with --bake. */
    const struct Hot *hot;     /* Only with --hot. */
    LIST(Aspect *) aspects;    /* By priority, then file name, then position. */
    LIST(Variable *) params, vars;
    LIST(Difficulty *) difficulties;
    LIST(DeclaredGoal *) goals; /* By file name, then position. */
    Strings metrics;            /* What advice records. NULL stands for a name that is computed. */
    LIST(Advice *) advice;      /* In the aspects' order, which is the order of weaving. */
    struct Behaviour *behaviour;
    LIST(SpecEntry *) specs;
    LIST(SpecHook *) hooks;
    LIST(SpecBind *) binds;
} AspectSet;

/* The parameter or var of that name, or NULL. */
const Variable *aspects_variable(const AspectSet *set, const char *name);
/* Whether any parameter comes from the game's code in one of these languages. */
bool aspects_have_origins(const AspectSet *set, unsigned languages);
/* A difficulty's own spelling of a name given in any case, or NULL. "Normal" always exists. */
const char *aspects_difficulty(const AspectSet *set, const char *name);

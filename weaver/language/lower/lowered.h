/* The lowered form: one piece of advice on one function, checked, with nothing left to decide.
 * A target only prints it:
 *
 *     declare the locals, each zero, empty or null
 *     mark every hit value absent
 *     body
 *   leave:
 *     finish
 *     record the hit, unless the advice is quiet and no `is_report` value is present
 *
 * Steps run in order. Nodes change nothing but the counts of faults, so their operands may be
 * evaluated in any order, once each; only OP_AND and OP_OR hold their second operand back.
 * Every read or write of the game already stands behind its null and bounds checks. */
#pragma once

#include "schemas/site.h"
#include "weaver/language/match/match.h"
#include "weaver/language/model/services.h"

enum { LOWERED_MAX_STEPS = 100000 };

/* The numbers are the agent's. */
typedef enum {
    FAULT_NONE, /* Of a test that fails only after another fault has been counted. */
    FAULT_DIVIDE,
    FAULT_NULL,
    FAULT_INDEX,
    FAULT_NAN,
    FAULT_CLAMP,
    FAULT_STEPS,
    FAULT_DIFFICULTY,
    FAULT_TYPE,
    FAULT_STORM,
} Fault;

typedef struct {
    size_t index;
    const char *name; /* The designer's name, which need not be unique, or NULL for a temporary. */
    Type type;
    const HostType *host; /* A pointer, record, dynamic or opaque type, or a call's result. */
    Span declared;        /* For the checker, of a named int. */
    const struct Node *is_unsigned;
} Local;

/* `a` and `b` are the operands. Unless it says otherwise, both have the node's own type. */
typedef enum {
    OP_CONSTANT, /* `value`. A float is finite. Of TYPE_GAME, it is null. */
    OP_LOCAL,    /* `local`. */
    OP_PARAM,    /* `variable`, from the snapshot. For a table, `a` is the cell, and in range. */
    OP_VAR,      /* `variable`, read atomically. For a table, `a` is the cell, and in range. */
    OP_SLOT,     /* Slot `value.i` of the instance or box `a`. It can be a STEP_SET's target. */

    /* The game's places, all of TYPE_GAME. */
    OP_ARGUMENT, /* The function's parameter number `value.i`, from 0. */
    OP_RESULT,   /* The function's result. In DURING it starts as zero. */
    OP_THIS,
    OP_GLOBAL,  /* `symbol`: a variable, constant or function. */
    OP_FIELD,   /* `symbol` of the record or dynamic value `a`. As a callee, a method. */
    OP_ELEMENT, /* Of the array or pointer `a`, at the int `b`. A dynamic `a` takes any `b`. */
    OP_DEREF,   /* What the pointer `a` points at. */
    OP_ADDRESS, /* A pointer to the place `a`. */

    /* The game's bool, number or text `a` as ours, by a plain cast. Text stops at a NUL or at the
     * end of its array. A dynamic value of the wrong type counts FAULT_TYPE and leaves. */
    OP_FROM_GAME,
    /* `a` as the type `host`, by a plain cast: ours when it is known to fit, or the game's pointer
     * or array as another pointer. Text becomes a pointer to it, a string object, or as the value
     * of a STEP_SET on an array, a copy that is cut to fit with its NUL. */
    OP_TO_GAME,
    OP_IDENTITY, /* An int that stands for the game's object `a` while it lives, or 0 for null. */
    OP_OBJECT,   /* The object, of the type `host`, whose identity is `a`. Null if there is none. */
    OP_IS_SET,   /* A bool: the pointer or string `a` is not null; the dynamic one, nor false. */
    OP_LENGTH,   /* An int: the bytes in the string `a`, or a counted or dynamic `a`'s elements. */
    OP_IS_UNSIGNED, /* A bool, only in C++: the dynamic `a` is an unsigned 64-bit number. */

    OP_IF_FLOAT, /* A float: the dynamic `a` if it is one, and otherwise 0 or its whole value. */
    OP_TO_INT,   /* Of a bool. */
    OP_TO_FLOAT, /* Of an int. */
    /* An int: the int or float `a`, rounded to nearest with ties away from zero. Outside `min` to
     * `max` it gives the nearer and counts FAULT_CLAMP. A NaN gives 0 and counts FAULT_NAN. */
    OP_FIT,
    OP_IS_NAN, /* A bool, of a float. */

    /* These two, and an OP_VAR, OP_SLOT or OP_FROM_GAME that gives a string, appear only as the
     * whole value of a STEP_SET on a local that they do not read. So no string needs unnamed
     * storage. */
    OP_TO_STRING, /* Of an int, in decimal, or of a float, as "%.14g" in the C locale.
                   * A dynamic value may be either, a bool or a string. */
    OP_JOIN,

    /* Ints, which wrap, or floats. */
    OP_NEGATE,
    OP_ABS,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_MIN, /* b < a ? b : a */
    OP_MAX, /* b > a ? b : a */
    /* With a `b` of zero these give 0 and count FAULT_DIVIDE. On ints they truncate, and the
     * lowest int over -1 wraps, with a remainder of 0. */
    OP_DIVIDE,
    OP_REMAINDER, /* Only ints. */

    /* Floats, as in C's library. */
    OP_FLOOR,
    OP_TRUNCATE,
    OP_SQRT,
    OP_POW,
    OP_EXP,
    OP_LOG,

    /* Ints. A shift's `b` is from 0 to 63, and a right shift keeps the sign. */
    OP_BIT_NOT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,

    /* Bools, of two ints or floats. Only OP_NOT_EQUAL holds of a NaN. The first two also take two
     * bools, two strings, or two of the game's pointers or dynamic values. */
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,

    /* Bools. */
    OP_NOT,
    OP_AND,
    OP_OR,
} Op;

typedef struct Node {
    Op op;
    Type type;
    const HostType *host; /* For TYPE_GAME. */
    unsigned line;        /* In the aspect file, for faults. */
    const struct Node *a, *b;
    Value value;
    int64_t min, max;
    const Local *local;
    const Variable *variable;
    const HostSymbol *symbol;

    /* Of an int that came from an unsigned 64-bit number, and otherwise NULL: a bool, a constant or
     * a local, that says that its top bit is no sign. Operations ignore it. A target heeds it
     * only where the int is made into a dynamic value. */
    const struct Node *is_unsigned;
    bool is_bits; /* A constant in hexadecimal with its top bit set: unsigned beside such an int. */
} Node;
typedef LIST(const Node *) Nodes;

typedef enum {
    STEP_SET,     /* `target`, a local, var or place of the game's, takes `value`, of its type. */
    STEP_ADD,     /* The int or float var `target` grows by `value`, atomically. */
    STEP_IF,      /* On the bool `value`: `body`, or else `otherwise`. Either may be empty. */
    STEP_LOOP,    /* `body` for the local `target` from `value` to `limit`, a local or constant,
                   * inclusive. The limit may be the highest int. The body counts its own steps. */
    STEP_CALL,    /* The game's function, method or function pointer `value`, with `arguments`,
                   * all of TYPE_GAME unless they go to its `...`. `target` is a local, or NULL. */
    STEP_PROCEED, /* The advised function, with the arguments as they stand, into OP_RESULT. */
    STEP_SERVICE, /* `service`, with `arguments`. `target` is a local, or NULL. */
    STEP_REPORT,  /* The hit's value number `slot` takes `value`, and is present. A dynamic
                   * `value` is present only if it turns out to be a number or a bool. */
    STEP_FAULT,   /* Counts `fault`. */
    STEP_LEAVE,   /* Goes to `finish`. */
    STEP_SCOPE, /* `body`. Its `slot` is a number of its own if a STEP_EXIT names it, or else 0. */
    STEP_EXIT,  /* Goes to the end of the enclosing STEP_SCOPE number `slot`. */
} StepKind;

typedef LIST(struct Step *) Block;

typedef struct Step {
    StepKind kind;
    unsigned line;
    const Node *target, *value, *limit;
    Nodes arguments;
    Block body, otherwise;
    Service service;
    Fault fault;
    size_t slot;
} Step;

typedef struct {
    const char *name;
    ValueType type; /* A VALUE_UINT is reported as an int with the same bits. */
    bool is_report; /* From a `report`, so it may be absent. */
} HitValue;

typedef struct {
    Match match;
    LIST(Local *) locals;
    Block body, finish;
    LIST(HitValue) values; /* At most LAYOUT_MAX_VALUES. */

    /* What it holds, so that a target prints no more than it needs. */
    Variables params; /* Those that it reads. */
    Strings found;    /* Names of the game's that it uses, and that no aspect spells out. */
    bool *assigns;    /* For each argument: whether it is assigned, or its address taken. */
    bool assigns_result;
    bool reads_params;
    bool proceeds;
    bool begins_round, sets_difficulty;
    bool leaves;     /* A STEP_LEAVE. */
    bool ends_round; /* SERVICE_ROUND_END. */
    /* A STEP_CALL. While one runs, this advice must not start again on the same thread, on any
     * function: there BEFORE and AFTER do nothing, and DURING only proceeds. */
    bool calls_game;

    const struct Dispatch *dispatch; /* Only dispatch_gather sets this. */
} Lowered;

/* Checks the advice against the function. When they do not fit it says why, as warnings for a
 * match by wildcard, and returns NULL. The result lives in `arena`. */
const Lowered *lower_match(Arena *arena, const AspectSet *set, const Match *match, Host *host,
                           Diagnostics *diagnostics);

/* Prints lowered advice as a C function.
 *
 * Advice sees one call of the advised function as a *frame*: a struct of its arguments and its
 * result. So its code is the same wherever it is called from, and no argument hides a global. */
#pragma once

#include "weaver/language/lower/lowered.h"
#include "weaver/print/advice.h"
#include "weaver/print/code.h"

/* The parts of the runtime that are left out unless advice needs them. */
typedef enum {
    C_NEEDS_TEXT = 1 << 0,
    C_NEEDS_GUARD = 1 << 1,
    C_NEEDS_OBJECTS = 1 << 2,
    C_NEEDS_GENERIC = 1 << 3 | C_NEEDS_TEXT,
    C_NEEDS_DISPATCH = 1 << 4,
    C_NEEDS_ROOM = 1 << 5,
    C_NEEDS_PATTERNS = 1 << 6 | C_NEEDS_ROOM,
    C_NEEDS_HOT = 1 << 7,
    C_NEEDS_MEMOS = 1 << 8 | C_NEEDS_ROOM,
    C_NEEDS_TUNED = 1 << 9,
} CNeeds;

typedef struct {
    const char *member; /* Its name in the frame, and in the function's head. */
    bool used, assigned;
    bool by_address; /* In C++, the frame points at references and objects. */
} CArgument;

/* What the advice on one function shares. */
typedef struct {
    const char *type; /* "struct gs_call_ship_hit". */
    CArgument *arguments;
    bool has_result;
    bool keeps_result; /* In C++, in place of that: it points at a gs_kept. */
    /* The same, where DURING advice and the body return the result itself: its gs_way_for. */
    const char *way;
} CFrame;

typedef struct {
    const Lowered *lowered;
    CFrame *frame;       /* Printing notes in it which arguments are used. */
    const char *head;    /* The function's declaration, up to its parameters. */
    const char *unit;    /* The name of the file's gs_unit. */
    size_t site;         /* Its number there. */
    const char *guard;   /* The name of the advice's gs_guard. */
    const char *proceed; /* For DURING: the function that runs the rest of the call. */

    unsigned needs; /* Set by printing: each a CNeeds. */
} CAdvice;

const char *c_advice_print(Arena *arena, CAdvice *advice);
/* Steps that are no whole advice, with their locals, as a block. It returns 0 if they cannot run.
 */
void c_advice_print_part(CCode *code, CAdvice *advice, const Lowered *part);
/* One step by itself, which holds no others. */
void c_advice_print_step(CCode *code, CAdvice *advice, const Step *step);

/* For the printer of steps. */
const char *c_expression(Arena *arena, CAdvice *advice, const Node *node);
/* One of the game's places, as C would name it. */
const char *c_place(Arena *arena, CAdvice *advice, const Node *node);
bool c_advice_is_cpp(const CAdvice *advice);
/* The number of an OP_VAR's cell, with the var's name in a comment. */
const char *c_var(Arena *arena, CAdvice *advice, const Node *var);
/* A pointer to the gs_value that an OP_SLOT names. */
const char *c_slot(Arena *arena, CAdvice *advice, const Node *node);
/* The word in the runtime's names for a type of ours: "int", "float" or "text". */
const char *c_runtime_word(Type type);

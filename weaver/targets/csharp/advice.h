/* Prints lowered advice as a private method beside the function that it advises, so that it can
 * name all that the function can. It calls the runtime in weaver/targets/csharp/runtime/ through
 * `gs_run`. */
#pragma once

#include "weaver/language/lower/lowered.h"
#include "weaver/print/advice.h"
#include "weaver/print/code.h"
#include "weaver/targets/csharp/functions.h"

/* The parts of the runtime that a file is given only if its advice needs them. */
typedef enum {
    CS_NEEDS_GUARD = 1 << 0,
    CS_NEEDS_OUTSIDE = 1 << 1,
    CS_NEEDS_PATTERNS = 1 << 2,
    CS_NEEDS_MEMOS = 1 << 3,
    CS_NEEDS_TUNED = 1 << 4,
} CsNeeds;

/* Off around advice: code that cannot be reached, unused names, tests whose answer is known. */
#define CS_WARNINGS "162, 164, 168, 183, 219, 429, 464, 472, 652, 675, 1717, 1718"

typedef struct {
    Arena *arena;
    const Lowered *lowered;
    const CsFunction *function;
    const char *head;    /* The method's declaration. Its parameters are cs_argument_name's. */
    const char *runtime; /* The name of the file's runtime. */
    size_t site;         /* Its number in the file's fragment. */
    const char *proceed; /* For DURING: the call that runs the rest. */
    bool is_baked;
    bool follows; /* Some of the game's variables may be tuned, and are written before it runs. */

    /* Set by printing. */
    unsigned needs;       /* Each a CsNeeds. */
    size_t outside_uses;  /* How many outside values have been printed. */
    const char *obstacle; /* Why C# cannot say it. */
    Nodes callees;        /* Of its calls: an outside method cannot be tested for null. */
} CsAdvice;

const char *cs_advice_print(CsAdvice *advice);

/* What is printed can be an operand of any operator. */
const char *cs_expression(CsAdvice *advice, const Node *node);
/* The same, but an outside value becomes one of ours. */
const char *cs_plain(CsAdvice *advice, const Node *node);
/* An array that is null, and only shows the compiler the type of an expression. */
const char *cs_type_carrier(Arena *arena, const char *expression);
const char *cs_argument_name(Arena *arena, const CsFunction *function, size_t index);
/* The word in the runtime's names for a type of ours: "Int", "Float" or "Text". */
const char *cs_runtime_word(Type type);

/* A literal of plain ASCII with a char for each byte, which is how the runtime holds text. */
const char *cs_quote(Arena *arena, const char *text);
const char *cs_integer(Arena *arena, int64_t value);
const char *cs_float(Arena *arena, double value);

/* The runtime's method for a service: RoundSeconds for round_seconds. */
const char *cs_service_name(Arena *arena, Service service);
/* The number of an OP_VAR's cell, with the var's name in a comment. */
const char *cs_var(CsAdvice *advice, const Node *var);

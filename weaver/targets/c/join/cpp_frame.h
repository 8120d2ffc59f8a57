/* The frame of one call to a C++ function, and the advice on it.
 *
 * The frame is a class inside the function's body, and each piece of advice a static member of it.
 * So advice sees what the body sees: private members, namespaces and a template's parameters. */
#pragma once

#include "weaver/targets/c/join/cpp_plan.h"
#include "weaver/targets/c/print/hot.h"

typedef struct {
    Arena *arena;
    CSplice *splice;
    const CDefinition *definition;
    const HostFunction *function;
    Lowerings advice;
    CppPlan plan;
    bool is_early; /* It is the frame inside a constructor's initializers. */

    CFrame frame;        /* Set by cpp_frame_start. */
    const char *printed; /* The same: the advice's code. */
    CHot hot;            /* The same. Zeroed unless it takes pushed advice. */
} CppFrame;

void cpp_frame_start(CppFrame *frame, bool is_hot);
/* Defines the class, and `gs_this_call`, an object of it that holds the arguments. */
void cpp_frame_print(const CppFrame *frame, CCode *code);
/* Calls one phase of the advice, with the frame at `address`. */
void cpp_frame_call(const CppFrame *frame, CCode *code, Phase phase, const char *address);
/* Whether the body's lambda takes the parameter, and does not capture it. */
bool cpp_frame_passes(const CppFrame *frame, size_t index);

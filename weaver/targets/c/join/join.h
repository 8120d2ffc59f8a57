/* Joins advice to one C function.
 *
 * The function's head is never touched, so its name, linkage and attributes stay with what callers
 * reach, through pointers and recursion too. BEFORE advice alone is called from the top of the
 * body. For anything more, the head gets a new body that calls the advice, and the old body goes
 * on under a head of its own:
 *
 *     struct gs_call_f { int x; int gs_result; };
 *     int f(int x) {
 *         ... gs_before_0_f(&gs_call); gs_during_1_f(&gs_call); gs_after_2_f(&gs_call); ...
 *     }
 *     static int gs_body_f(int x) { the old body }
 *     static void gs_proceed_f(struct gs_call_f *gs_call) { ... }
 *     the advice
 */
#pragma once

#include "weaver/language/lower/dispatch.h"
#include "weaver/targets/c/host/definition.h"
#include "weaver/targets/c/print/advice.h"
#include "weaver/targets/c/print/splice.h"

/* Why this advice cannot go on the function, or NULL. */
const char *c_join_obstacle(const CUnit *unit, const CDefinition *definition, const Match *match);
/* The advice is in the order of weaving. If it names what is declared later, its code goes at the
 * end of the file. */
void c_join(CSplice *splice, const CDefinition *definition, Lowerings advice);

/* What stands before the type of a helper that a function calls. */
const char *c_join_linkage(const CDefinition *definition);
/* Puts advice after a function, or at the file's end if the host has looked ahead. `name` is the
 * advice's own in the file. */
void c_join_place_after(CSplice *splice, const CDefinition *definition, const char *name,
                        const char *advice);

/* The rest is shared with C++. */
/* Prints one piece of advice under `head`, and gives it a site in the file's manifest. `inside` is
 * what DURING advice proceeds to. */
const char *c_join_print_advice(CSplice *splice, const Lowered *lowered, CFrame *frame,
                                const char *head, const char *inside);
/* Macros that keep an old body from noticing its new head. `pretty` may be NULL. A variadic body
 * takes its arguments from `gs_rest`. */
void c_join_disguise(const CUnit *unit, const HostFunction *function, const char *name,
                     const char *pretty, CCode *before, CCode *after);

/* Joins advice to a call or a write, in C and C++.
 *
 * A call's name is replaced by that of a small function with the same parameters, which runs the
 * advice around the real call. So the compiler treats the arguments as it did before.
 *
 * A write keeps its own operator, and so its order, conversions and warnings, but acts on a
 * stand-in. `gs_open` notes the object and gives the stand-in, and `gs_store` runs the advice
 * around the real store:
 *
 *     ship->hull -= harm      gs_store(gs_open(room, ship) -= harm)
 *
 * In C these functions stand around the function that holds the place. In C++ they are members of a
 * class at the top of its body, where they see what the body sees. */
#pragma once

#include "weaver/targets/c/host/places.h"
#include "weaver/targets/c/join/join.h"

/* Call it after the holder has been joined, with the host in the place's definition. */
void c_place_join(CSplice *splice, const CJoinPlace *place, Lowerings advice);

/* Weaves the calls and writes of one compile. */
#pragma once

#include "weaver/language/lower/dispatch.h"
#include "weaver/targets/c/host/host.h"
#include "weaver/targets/c/host/places.h"

/* Finds and matches the places, and gives those that have advice. They join the host's functions,
 * each after its holder, since their advice may name macros too. */
CJoinPlaces c_places_match(Weave *weave, CHost *host);
/* The place's advice, without what does not fit. It leaves the host in the place. */
Lowerings c_place_lower(Weave *weave, CHost *host, const CJoinPlace *place);

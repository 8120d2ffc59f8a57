/* Has bots play the plan of `gamespect tune --rank`, and ranks all that their rounds measure. */
#pragma once

#include "client/search/bots.h"
#include "client/search/rank.h"

typedef struct {
    Factors factors;
    RankPlan plan;
    LIST(RankedOutcome) outcomes;
    bool has_trouble; /* The last outcome is whether a run went wrong, which some factor moves. */
} Ranking;

/* `ranking` comes with its factors and plan. Goals that were asked for only choose the outcomes. */
bool ranking_play(Bots *bots, const TaskOptions *asked, Ranking *ranking, Error *error);

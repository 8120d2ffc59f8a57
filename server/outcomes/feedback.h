/* The tuner raises a value after a win and lowers it after a loss. So a lucky stretch is followed
 * by high values and an unlucky one by low, and even a parameter that does nothing shows a slope.
 * More players make that slope surer, and no truer. */
#pragma once

#include "server/outcomes/cells.h"

/* Whether the tuner chose the parameter's value in that round. */
bool feedback_chose(const Rounds *rounds, const RoundRow *row, const char *param);
/* The most that the tuner can be taken to have bent the slope of an outcome against `param`, which
 * is the cells' `x`. `by_level` says that each level is tuned apart. */
double feedback_bend(const RoundCells *cells, const Outcome *outcome, const char *param,
                     bool by_level);

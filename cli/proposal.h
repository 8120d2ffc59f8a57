/* What `gamespect tune` says of its search. */
#pragma once

#include "client/search/bots.h"

/* Three digits that matter, and never an exponent for a score in the thousands. */
const char *proposal_amount(Arena *arena, double value);
/* One line of standard error, before a batch is played. */
void proposal_print_progress(const Bots *bots, const TuneTask *task, const TrialBatch *batch,
                             size_t budget);
/* What --json prints. It lives in the bots' arena. */
cJSON *proposal_json(const Bots *bots, const TuneTask *task, const Proposal *proposal);
/* The same for people. */
void proposal_print(Arena *arena, const cJSON *proposal);

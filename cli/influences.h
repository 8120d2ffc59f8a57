/* What `gamespect tune --rank` says of its runs. */
#pragma once

#include "client/search/ranking.h"

/* What --json prints. It lives in the bots' arena. */
const cJSON *influences_json(const Bots *bots, const Ranking *ranking);
/* The same for people. */
void influences_print(const Bots *bots, const Ranking *ranking);

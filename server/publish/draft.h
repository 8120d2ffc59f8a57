/* A revision while it is being made. */
#pragma once

#include "server/publish/others.h"

typedef struct {
    Store *store;

    /* The balance as it stands, and as it will. They have the same knobs and layers. */
    Balance before, after;
    Others others;
    cJSON *overrides, *changes, *warnings; /* The first two are as in the table `revisions`. */
    int64_t number;                        /* What it will have. */
    bool pushes; /* It changes the aspects. Then `before` has the new ones too. */
} Draft;

/* Fills in the overrides and the changes from the two balances. */
void draft_settle(Draft *draft);
/* Refuses a settled draft that some build's games could not be sent, or could not report. */
bool draft_check_size(Draft *draft, Error *error);

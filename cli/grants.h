/* What `key` and `token` share. */
#pragma once

#include "cli/data.h"

typedef struct {
    const char *noun;    /* key or token */
    const char *operand; /* The member of the request that `add` takes as its operand. */
    const char *option;  /* The one that it takes as an option. */
    const char *column;  /* The member that `list` shows beside the name. */
    const char *advice;  /* What to do with a new one. */
} GrantKind;

int grants_run(const GrantKind *kind, const Args *args, Error *error);

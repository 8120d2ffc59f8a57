/* How much one game may declare. The weaver refuses more, because the server would. */
#pragma once

enum {
    CAPACITY_DIFFICULTIES = 32,
    CAPACITY_CELLS = 200000, /* In all its parameters. */
    CAPACITY_VAR_CELLS = 20000,
    /* Cells that defaults and difficulties give values to. A short text can name a great many. */
    CAPACITY_ASSIGNMENTS = 1000000,
};

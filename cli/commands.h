/* The table of commands. Each is the symbol command_NAME, which a file in this folder defines. */
#pragma once

#include "cli/args.h"

typedef struct {
    const char *name;
    const char *module; /* The module that holds it, or NULL for the program itself. */
    const char *summary;
} CommandEntry;

/* Ends with an entry that has no name. */
extern const CommandEntry commands[];

const CommandEntry *commands_find(const char *name, Error *error);
const Command *commands_load(const CommandEntry *entry, Error *error);

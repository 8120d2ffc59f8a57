#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

#include "base/suggest.h"

const CommandEntry commands[] = {
    {"scan", "scan", "List a game's functions, likeliest for balance first"},
    {"init", "scan", "Write a starter aspect from the scan"},
    {"check", NULL, "Check aspects, and show what each pointcut matches"},
    {"cc", NULL, "Weave while compiling: put it before the compiler"},
    {"weave", NULL, "Write a readable woven copy of the sources"},
    {"pack", NULL, "Make a folder in which a woven game runs on a tester's machine"},
    {"serve", "server", "Run the server and the dashboard"},
    {"play", "server", "Run a game, and store all that it reports"},
    {"get", "server", "Show the current values"},
    {"set", "server", "Change values, as a new revision"},
    {"history", "server", "List the revisions"},
    {"revert", "server", "Go back to the values and advice of an earlier revision"},
    {"goal", "server", "List, add, pause or pin the goals that the tuner works toward"},
    {"cohort", "server", "Split the players between sets of values, and compare them"},
    {"push", "server", "Send edited advice to running games, as a new revision"},
    {"tune", "server", "Search with bots for values that meet the goals"},
    {"pull", "server", "Write the current values and advice back into their files"},
    {"report", "server", "Sum up what was played, and check it against the goals"},
    {"sql", "server", "Ask a question of the sessions, rounds and hits"},
    {"export", "server", "Write out hits, rounds or sessions"},
    {"import", "server", "Store what a game spooled on another machine"},
    {"prune", "server", "Delete old hits, and keep their rounds' summaries"},
    {"forget", "server", "Delete all that is stored of a player"},
    {"backup", "server", "Copy the database, even while it is served"},
    {"restore", "server", "Put a backup in the database's place"},
    {"copy", "server", "Copy a store from SQLite into PostgreSQL, or back"},
    {"spread", "server", "Keep a PostgreSQL store's hits on other nodes"},
    {"key", "server", "Add, list or revoke the keys that games report with"},
    {"token", "server", "Add, list or revoke people's tokens"},
    {0},
};

const CommandEntry *commands_find(const char *name, Error *error) {
    Suggestion suggestion = {.typed = name};
    for (const CommandEntry *entry = commands; entry->name; entry++) {
        if (strcmp(entry->name, name) == 0) return entry;
        suggest_consider(&suggestion, entry->name);
    }
    if (suggestion.best)
        error_set(error, ERROR_INVALID, "unknown command '%s'; did you mean '%s'?", name,
                  suggestion.best);
    else
        error_set(error, ERROR_INVALID, "unknown command '%s'; gamespect --help lists them", name);
    return NULL;
}

const Command *commands_load(const CommandEntry *entry, Error *error) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "command_%s", entry->name);
    return install_load(entry->module, symbol, error);
}

/* Finds the command, reads its arguments, runs it, and prints its error. */
#include <stdio.h>
#include <string.h>

#include "base/suggest.h"
#include "cli/args.h"

/* Each command is the symbol command_NAME, which a file in this folder defines. */
typedef struct {
    const char *name;
    const char *module; /* The module that holds it, or NULL for the program itself. */
    const char *summary;
} CommandEntry;

static const CommandEntry commands[] = {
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

static const CommandEntry *find_command(const char *name, Error *error) {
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

static void print_overview(FILE *out) {
    fputs("gamespect: live tuning for games that were never written for it\n\n"
          "Usage: gamespect COMMAND [ARG...]\n\n",
          out);
    for (const CommandEntry *entry = commands; entry->name; entry++)
        fprintf(out, "  %-9s %s\n", entry->name, entry->summary);
    fputs("\ngamespect COMMAND --help says more about one.\n", out);
}

static void print_help(Arena *arena, const CommandEntry *entry, const Command *command) {
    printf("Usage: gamespect %s %s\n\n%s.\n", entry->name, command->usage, entry->summary);
    if (command->details) printf("\n%s\n", command->details);
    for (const Option *option = command->options; option && option->name; option++) {
        const char *letter = option->letter ? arena_printf(arena, "-%c,", option->letter) : "";
        const char *name =
            arena_printf(arena, "--%s %s", option->name, option->value ? option->value : "");
        printf("%s  %-3s %-22s %s\n", option == command->options ? "\n" : "", letter, name,
               option->help);
    }
}

/* A message may quote an argument, and that may be a database's address in the wrong place. */
static const char *without_passwords(char *message) {
    for (char *at = message; (at = strstr(at, "://")); at += 3) {
        char *colon = at + 1 + strcspn(at + 1, ": ");
        char *end = memrchr(colon, '@', strcspn(colon, " "));
        if (end) memmove(colon, end, strlen(end) + 1);
    }
    for (char *at = message; (at = strstr(at, "password="));) {
        at += strlen("password=");
        char *end = at + strcspn(at, " ");
        memmove(at, end, strlen(end) + 1);
    }
    return message;
}

static int run_command(Arena *arena, const char *name, int argc, char **argv) {
    Error error = {0};
    const CommandEntry *entry = find_command(name, &error);
    const char *symbol = arena_printf(arena, "command_%s", name);
    const Command *command = entry ? install_load(entry->module, symbol, &error) : NULL;
    if (!command) {
        fprintf(stderr, "gamespect: %s\n", without_passwords(error.message));
        return entry ? EXIT_FAILURE : EXIT_USAGE;
    }

    Args args = {.arena = arena};
    if (!args_parse(command, argc, argv, &args, &error)) {
        fprintf(stderr, "gamespect %s: %s\nUsage: gamespect %s %s\n", name,
                without_passwords(error.message), name, command->usage);
        return EXIT_USAGE;
    }
    if (args_has(&args, "help")) {
        print_help(arena, entry, command);
        return EXIT_SUCCESS;
    }

    int status = command->run(&args, &error);
    if (status == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
        error_from_errno(&error, "cannot write to standard output");
        status = EXIT_FAILURE;
    }
    if (status != EXIT_SUCCESS && error.kind != ERROR_NONE)
        fprintf(stderr, "gamespect %s: error: %s\n", name, without_passwords(error.message));
    return status;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    const char *first = argv[1];
    if (strcmp(first, "--version") == 0) {
        puts("gamespect " GAMESPECT_VERSION);
        return EXIT_SUCCESS;
    }
    bool help = !strcmp(first, "help") || !strcmp(first, "--help") || !strcmp(first, "-h");
    if (help && argc == 2) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }

    Arena arena = {0};
    int status = help ? run_command(&arena, argv[2], 1, (char *[]){"--help"})
                      : run_command(&arena, first, argc - 2, argv + 2);
    arena_free(&arena);
    return status;
}

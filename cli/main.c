/* Finds the command, reads its arguments, runs it, and prints its error. */
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"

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
    const CommandEntry *entry = commands_find(name, &error);
    const Command *command = entry ? commands_load(entry, &error) : NULL;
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

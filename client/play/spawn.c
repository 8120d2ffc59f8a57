#include "client/play/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

static const char *number_argument(Arena *arena, const char *argument, int64_t number) {
    static const char mark[] = "{run}";
    const char *at = strstr(argument, mark);
    if (!at) return argument;
    return arena_printf(arena, "%.*s%" PRId64 "%s", (int)(at - argument), argument, number,
                        number_argument(arena, at + strlen(mark), number));
}

static void add_unless_set(Arena *arena, Strings *variables, const char *variable) {
    size_t length = strcspn(variable, "=") + 1;
    for (size_t i = 0; i < variables->count; i++)
        if (strncmp(variables->items[i], variable, length) == 0) return;
    LIST_PUSH(arena, variables, variable);
}

static char *const *make_environment(Arena *arena, const Run *run, const Strings *settings) {
    Strings variables = {0};
    for (size_t i = 0; i < run->environment.count; i++)
        add_unless_set(arena, &variables, run->environment.items[i]);
    for (size_t i = 0; i < settings->count; i++)
        add_unless_set(arena, &variables, settings->items[i]);
    for (char **variable = environ; *variable; variable++)
        add_unless_set(arena, &variables, *variable);
    LIST_PUSH(arena, &variables, NULL);
    return (char *const *)variables.items;
}

bool spawn_game(const Run *run, const Strings *settings, const sigset_t *mask, pid_t *out,
                Error *error) {
    Arena arena = {0};
    Strings argv = {0};
    for (const char *const *argument = run->argv; *argument; argument++)
        LIST_PUSH(&arena, &argv, number_argument(&arena, *argument, run->number));
    LIST_PUSH(&arena, &argv, NULL);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    for (int file = STDIN_FILENO; run->unattended && file <= STDOUT_FILENO; file++)
        posix_spawn_file_actions_addopen(&files, file, "/dev/null", O_RDWR, 0);
    /* Outside the terminal's own group, reading from it would suspend the game. */
    if (run_leads_group(run) && isatty(STDIN_FILENO))
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

    /* libwebsockets ignores SIGPIPE, and a child would inherit that. */
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                              (run_leads_group(run) ? POSIX_SPAWN_SETPGROUP : 0));

    int failure = posix_spawnp(out, argv.items[0], &files, &attributes, (char *const *)argv.items,
                               make_environment(&arena, run, settings));
    if (failure)
        error_set(error, failure == ENOENT ? ERROR_NOT_FOUND : ERROR_INVALID, "cannot run %s: %s",
                  argv.items[0], strerror(failure));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    arena_free(&arena);
    return !failure;
}

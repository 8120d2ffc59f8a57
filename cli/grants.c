/* gamespect key and token. A grant is either: a secret that lets a game or a person into a server.
 */
#include <stdio.h>
#include <string.h>

#include "cli/data.h"

typedef struct {
    const char *noun;    /* key or token */
    const char *operand; /* The member of the request that `add` takes as its operand. */
    const char *option;  /* The one that it takes as an option. */
    const char *column;  /* The member that `list` shows beside the name. */
    const char *advice;  /* What to do with a new one. */
} GrantKind;

static bool add(const GrantKind *kind, const Args *args, Client *client, const char *path,
                Error *error) {
    cJSON *body = api_wrap(kind->operand, json_string(args->operands.items[1]));
    const char *option = args_value(args, kind->option, NULL);
    if (option) json_put(body, kind->option, json_string(option));
    const cJSON *answer = client_post(client, path, body, error);
    if (!answer) return false;
    puts(data_plain(args->arena, json_get_string(answer, "secret", "")));
    fflush(stdout);
    fprintf(stderr, "%s It is not shown again.\n", kind->advice);
    return true;
}

static bool list(const GrantKind *kind, const Args *args, Client *client, const char *path,
                 Error *error) {
    const cJSON *answer = client_get(client, path, NULL, error);
    if (!answer) return false;
    const cJSON *all = json_get(answer, arena_printf(args->arena, "%ss", kind->noun)), *grant;
    if (args_has(args, "json")) {
        data_print_json(all);
        return true;
    }
    if (!cJSON_GetArraySize(all))
        fprintf(stderr, "There are no %ss; gamespect %s add makes one.\n", kind->noun, kind->noun);
    cJSON_ArrayForEach(grant, all) {
        printf("%-24s %-16s %.10s\n", data_member(args->arena, grant, "name"),
               data_member(args->arena, grant, kind->column), data_created(args->arena, grant));
    }
    return true;
}

static bool withdraw(const GrantKind *kind, const Args *args, Client *client, const char *path,
                     Error *error) {
    const char *name = args->operands.items[1];
    if (!client_post(client, arena_printf(args->arena, "%s/revoke", path),
                     api_wrap("name", json_string(name)), error))
        return false;
    printf("revoked the %s %s\n", kind->noun, name);
    return true;
}

static const struct {
    const char *name;
    size_t operands;
    bool (*run)(const GrantKind *, const Args *, Client *, const char *path, Error *);
} verbs[] = {{"add", 2, add}, {"list", 1, list}, {"revoke", 2, withdraw}};

static int run_verb(const GrantKind *kind, const Args *args, Error *error) {
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcmp(args->operands.items[0], verbs[i].name) != 0 ||
            args->operands.count != verbs[i].operands)
            continue;
        ClientOptions options;
        if (!data_options(args, &options, error)) return EXIT_USAGE;
        /* A server's keys and tokens are made before it first starts. */
        options.create = verbs[i].run == add;
        Client *client = client_open(args->arena, &options, error);
        const char *path = arena_printf(args->arena, "/api/%ss", kind->noun);
        return client && verbs[i].run(kind, args, client, path, error) ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE;
    }
    return MISUSE(error, "say add and a %s, list, or revoke and a name", kind->operand);
}

static int run_key(const Args *args, Error *error) {
    static const GrantKind keys = {
        .noun = "key",
        .operand = "game",
        .option = "name",
        .column = "game",
        .advice = "Give this to the game as GAMESPECT_KEY, or as key in its gamespect.conf."};
    return run_verb(&keys, args, error);
}

MODULE_EXPORT const Command command_key = {
    .usage = "add GAME [--name NAME] | list [--json] | revoke NAME",
    .details = "A game needs a key to reach a server that is shared beyond loopback. With it, it\n"
               "can report as GAME, and nothing else. Revoking one closes its connections.",
    .options = (const Option[]){{0, "name", "NAME", "The new key's name (default: the game's)."},
                                {0, "json", NULL, "List as an array."},
                                DB_OPTION,
                                SERVER_OPTION,
                                {0}},
    .min_operands = 1,
    .max_operands = 2,
    .run = run_key,
};

static int run_token(const Args *args, Error *error) {
    static const GrantKind tokens = {
        .noun = "token",
        .operand = "name",
        .option = "role",
        .column = "role",
        .advice = "Put this after /?token= in the server's address, for a browser or --server."};
    return run_verb(&tokens, args, error);
}

MODULE_EXPORT const Command command_token = {
    .usage = "add NAME [--role view|edit|admin] | list [--json] | revoke NAME",
    .details = "A token lets a person in, and signs their changes with its name. An admin can\n"
               "also manage keys and tokens, and delete data. Revoking one closes its connections.",
    .options = (const Option[]){{0, "role", "ROLE", "view, the default, edit or admin."},
                                {0, "json", NULL, "List as an array."},
                                DB_OPTION,
                                SERVER_OPTION,
                                {0}},
    .min_operands = 1,
    .max_operands = 2,
    .run = run_token,
};

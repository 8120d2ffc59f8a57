#include "cli/grants.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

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
        time_t created = json_get_int(grant, "created", 0) / 1000;
        struct tm local = {0};
        char date[32];
        localtime_r(&created, &local);
        strftime(date, sizeof date, "%Y-%m-%d", &local);
        printf("%-24s %-16s %s\n", data_show(args->arena, json_get(grant, "name")),
               data_show(args->arena, json_get(grant, kind->column)), date);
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

int grants_run(const GrantKind *kind, const Args *args, Error *error) {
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
    error_set(error, ERROR_INVALID, "say add and a %s, list, or revoke and a name", kind->operand);
    return EXIT_USAGE;
}

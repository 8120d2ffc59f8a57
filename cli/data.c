#include "cli/data.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/os/os.h"
#include "base/plain.h"
#include "cli/amounts.h"

const char *data_db(const Args *args) {
    return args_value(args, "db", os_variable("GAMESPECT_DB", DEFAULT_DB));
}

bool data_options(const Args *args, ClientOptions *out, Error *error) {
    *out = (ClientOptions){.db = data_db(args),
                           .server = args_value(args, "server", NULL),
                           .game = args_value(args, "game", NULL)};
    return !out->server || !args_has(args, "db") ||
           error_set(error, ERROR_INVALID, "give --db or --server, not both");
}

Client *data_client_for(const Args *args, const char *game, Error *error) {
    ClientOptions options;
    if (!data_options(args, &options, error)) return NULL;
    if (!options.game) options.game = game;
    return client_open(args->arena, &options, error);
}

Client *data_client(const Args *args, Error *error) { return data_client_for(args, NULL, error); }

const cJSON *data_ask(const Args *args, const char *path, cJSON *query, cJSON *body, Error *error) {
    Client *client = data_client(args, error);
    if (client) return client_ask(client, path, query, body, error);
    cJSON_Delete(query);
    cJSON_Delete(body);
    return NULL;
}

static bool copy_options(const Args *args, const char *const *names, cJSON *query, Error *error) {
    for (; *names; names++) {
        const char *value = args_value(args, *names, NULL);
        /* It is most likely a script's unset variable, and must not come to mean everything. */
        if (value && !value[0]) return error_set(error, ERROR_INVALID, "--%s is empty", *names);
        if (value) json_put(query, *names, json_string(value));
    }
    return true;
}

cJSON *data_query(const Args *args, const char *const *names, Error *error) {
    int64_t since = 0, until = 0;
    cJSON *query = cJSON_CreateObject();
    if (!args_moment(args, "since", &since, error) || !args_moment(args, "until", &until, error) ||
        (until && since >= until &&
         !error_set(error, ERROR_INVALID, "--since must be before --until")) ||
        !copy_options(args, (const char *[]){"audience", "build", "session", "player", NULL}, query,
                      error) ||
        !copy_options(args, names, query, error)) {
        cJSON_Delete(query);
        return NULL;
    }
    if (since) json_put(query, "since", json_string(arena_printf(args->arena, "%" PRId64, since)));
    if (until) json_put(query, "until", json_string(arena_printf(args->arena, "%" PRId64, until)));
    return query;
}

static bool write_out(Sink *sink, const char *bytes, size_t length, Error *error) {
    (void)sink;
    if (fwrite(bytes, 1, length, stdout) == length) return true;
    /* libwebsockets ignores SIGPIPE, which is how `export | head` should quietly end. */
    if (errno == EPIPE) os_end_unread();
    return error_from_errno(error, "cannot write to standard output");
}

bool data_stream(const Args *args, const char *path, const char *notices, cJSON *query, cJSON *body,
                 Error *error) {
    arena_defer(args->arena, json_release, query);
    arena_defer(args->arena, json_release, body);
    Client *client = data_client(args, error);
    if (!client || !client_stream(client, path, cJSON_Duplicate(query, true),
                                  cJSON_Duplicate(body, true), &(Sink){.write = write_out}, error))
        return false;
    if (!notices) return true;
    fflush(stdout);
    Error failure;
    const cJSON *answer = client_ask(client, notices, cJSON_Duplicate(query, true),
                                     cJSON_Duplicate(body, true), &failure);
    if (!answer)
        fprintf(stderr, "gamespect: warning: cannot tell whether hits are left out: %s\n",
                data_plain(args->arena, failure.message));
    data_print_notices(answer);
    return true;
}

const char *data_plain(Arena *arena, const char *text) {
    return plain_text(arena_strdup(arena, text));
}

const char *data_show(Arena *arena, const cJSON *value) {
    if (cJSON_IsString(value) && value->valuestring[0])
        return data_plain(arena, value->valuestring);
    Text text = {0};
    json_print(&text, value);
    const char *shown = data_plain(arena, text_string(&text));
    text_free(&text);
    return shown;
}

const char *data_member(Arena *arena, const cJSON *object, const char *name) {
    return data_show(arena, json_get(object, name));
}

const char *data_created(Arena *arena, const cJSON *object) {
    time_t created = json_get_int(object, "created", 0) / 1000;
    struct tm local = {0};
    char date[32];
    localtime_r(&created, &local);
    strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S", &local);
    return arena_strdup(arena, date);
}

void data_print_json(const cJSON *json) {
    Text text = {0};
    json_print(&text, json);
    puts(text_string(&text));
    text_free(&text);
}

void data_print_notices(const cJSON *answer) {
    static const char *const lists[][2] = {{"notices", "notice"}, {"warnings", "warning"}};
    Arena arena = {0};
    const cJSON *line;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        cJSON_ArrayForEach(line, json_get(answer, lists[i][0])) {
            fprintf(stderr, "gamespect: %s: %s\n", lists[i][1], data_show(&arena, line));
        }
    }
    arena_free(&arena);
}

static void print_lines(Arena *arena, char sign, const cJSON *text) {
    char *rest = cJSON_IsString(text) ? arena_strdup(arena, text->valuestring) : NULL;
    for (char *line; (line = strsep(&rest, "\n"));) {
        line[strcspn(line, "\r")] = 0;
        for (char *tab = line; (tab = strchr(tab, '\t'));) *tab = ' ';
        printf("  %c %s\n", sign, data_plain(arena, line));
    }
}

static void print_change(Arena *arena, const cJSON *change) {
    const cJSON *from = json_get(change, "from"), *to = json_get(change, "to");
    const char *difficulty = json_get_string(change, "difficulty", NULL);
    printf("  %s", data_member(arena, change, "key"));
    if (json_get_bool(change, "text", false)) {
        putchar('\n');
        print_lines(arena, '-', from);
        print_lines(arena, '+', to);
        return;
    }
    if (difficulty) printf(" (%s)", data_plain(arena, difficulty));
    printf(": %s -> %s%s\n", cJSON_IsNull(from) ? "nothing" : data_show(arena, from),
           cJSON_IsNull(to) ? "nothing" : data_show(arena, to),
           json_get_bool(change, "unset", false) ? " (no override)" : "");
}

void data_print_changes(const cJSON *changes, int limit) {
    Arena arena = {0};
    const cJSON *change;
    int count = 0;
    cJSON_ArrayForEach(change, changes) {
        if (count++ < limit) print_change(&arena, change);
    }
    if (count > limit) printf("  and %d more\n", count - limit);
    arena_free(&arena);
}

int data_publish(const Args *args, Client *client, const char *path, cJSON *body, Error *error) {
    int64_t based_on = -1;
    if (!client || !args_int(args, "based-on", 0, INT64_MAX, &based_on, error)) {
        cJSON_Delete(body);
        return EXIT_FAILURE;
    }
    if (based_on >= 0) json_put(body, "based_on", json_int(based_on));
    json_put(body, "note", json_string(args_value(args, "note", "")));
    const cJSON *answer = client_post(client, path, body, error);
    if (!answer) return EXIT_FAILURE;

    printf("%s %" PRId64 "\n",
           json_get_bool(answer, "published", false) ? "revision"
                                                     : "nothing changed; still revision",
           json_get_int(answer, "revision", 0));
    data_print_changes(json_get(answer, "changes"), DATA_CHANGES_SHOWN);
    fflush(stdout);
    data_print_notices(answer);
    return EXIT_SUCCESS;
}

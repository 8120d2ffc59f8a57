#include "cli/data.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/plain.h"

const char *data_db(const Args *args) {
    const char *usual = getenv("GAMESPECT_DB");
    return args_value(args, "db", usual && *usual ? usual : DEFAULT_DB);
}

bool data_options(const Args *args, ClientOptions *out, Error *error) {
    *out = (ClientOptions){.db = data_db(args),
                           .server = args_value(args, "server", NULL),
                           .game = args_value(args, "game", NULL)};
    return !out->server || !args_has(args, "db") ||
           error_set(error, ERROR_INVALID, "give --db or --server, not both");
}

Client *data_client(const Args *args, Error *error) {
    ClientOptions options;
    return data_options(args, &options, error) ? client_open(args->arena, &options, error) : NULL;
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

static void print_change(Arena *arena, const cJSON *change) {
    const cJSON *from = json_get(change, "from"), *to = json_get(change, "to");
    const char *difficulty = json_get_string(change, "difficulty", NULL);
    printf("  %s", data_show(arena, json_get(change, "key")));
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

int data_publish(const Args *args, const char *path, cJSON *body, Error *error) {
    int64_t based_on = -1;
    Client *client = args_int(args, "based-on", 0, INT64_MAX, &based_on, error)
                         ? data_client(args, error)
                         : NULL;
    if (!client) {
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

/* gamespect sql: runs one query, or lists the tables. */
#include <stdio.h>
#include <string.h>

#include "cli/data.h"

enum { MAX_QUERY_SIZE = 1 << 20 };

static bool list_tables(const Args *args, Error *error) {
    const cJSON *answer = data_ask(args, "/api/sql/tables", NULL, NULL, error);
    const cJSON *table, *column;
    cJSON_ArrayForEach(table, json_get(answer, "tables")) {
        const char *before = " (";
        fputs(data_member(args->arena, table, "name"), stdout);
        cJSON_ArrayForEach(column, json_get(table, "columns")) {
            printf("%s%s", before, data_member(args->arena, column, "name"));
            before = ", ";
        }
        puts(")");
    }
    return answer;
}

static const char *read_query(const Args *args, Error *error) {
    if (strcmp(args->operands.items[0], "-") != 0) return args->operands.items[0];
    Text *text = arena_text(args->arena);
    char piece[BUFSIZ];
    for (size_t length;
         text->length <= MAX_QUERY_SIZE && (length = fread(piece, 1, BUFSIZ, stdin));)
        text_add_bytes(text, piece, length);
    if (text->length > MAX_QUERY_SIZE)
        error_set(error, ERROR_LIMIT, "a query can have up to 1 MiB");
    else if (strlen(text_string(text)) != text->length)
        error_set(error, ERROR_INVALID, "the query holds a zero byte; save it as UTF-8");
    else
        return text_string(text);
    return NULL;
}

static int run(const Args *args, Error *error) {
    if (args_has(args, "tables") == (args->operands.count > 0))
        return MISUSE(
            error, "give a query, as in: gamespect sql \"SELECT * FROM rounds\", or else --tables");
    if (args_has(args, "tables")) return list_tables(args, error) ? EXIT_SUCCESS : EXIT_FAILURE;
    const char *text = read_query(args, error);
    cJSON *query = text ? data_query(args, (const char *[]){"timeout", NULL}, error) : NULL;
    if (!query) return EXIT_USAGE;
    const char *usual = args_has(args, "json") ? "json" : "table";
    json_put(query, "format", json_string(args_value(args, "format", usual)));
    cJSON *body = api_wrap("query", json_string(text));
    return data_stream(args, "/api/sql", "/api/sql/notices", query, body, error) ? EXIT_SUCCESS
                                                                                 : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_sql = {
    .usage = "[--format table|csv|json|jsonl] QUERY | --tables",
    .details = "QUERY is one SELECT in SQLite's dialect, or - to read it from standard input. The\n"
               "tables are sessions, rounds, alerts, faults, hits, and one for each pointcut.",
    .options = (const Option[]){{0, "format", "FORMAT", "table (default), csv, json or jsonl."},
                                {0, "json", NULL, "The same as --format json."},
                                {0, "timeout", "SECONDS", "When to give up (default 30)."},
                                {0, "tables", NULL, "List the tables and their columns."},
                                SCOPE_OPTIONS,
                                DATA_OPTIONS,
                                {0}},
    .max_operands = 1,
    .run = run,
};

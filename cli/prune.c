#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/number.h"
#include "cli/data.h"

/* Long enough for a server on the same database to take its turn at writing. */
enum { REST_MICROSECONDS = 5000 };

typedef struct {
    const char *suffix;
    double size;
} Unit;

static const Unit ages[] = {{"h", 36e5}, {"d", 24 * 36e5}, {"w", 7 * 24 * 36e5}, {0}};
static const Unit sizes[] = {{"KB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}, {0}};

/* Leaves `*out` alone when the option was not given. */
static bool read_amount(const Args *args, const char *name, const Unit *units, const char *examples,
                        int64_t *out, Error *error) {
    const char *text = args_value(args, name, NULL);
    if (!text) return true;
    size_t digits = strspn(text, "0123456789.");
    const char *suffix = text + digits + strspn(text + digits, " ");
    while (units->suffix && strcasecmp(suffix, units->suffix) != 0) units++;
    double number;
    if (!units->suffix || !number_parse_float(arena_copy(args->arena, text, digits), &number) ||
        number * units->size > 1e18)
        return error_set(error, ERROR_INVALID, "--%s takes a number and a unit, such as %s", name,
                         examples);
    *out = (int64_t)(number * units->size);
    return true;
}

static int run(const Args *args, Error *error) {
    int64_t now = store_now(), age = now, size = INT64_MAX;
    if (!read_amount(args, "older-than", ages, "12h, 30d or 8w", &age, error) ||
        !read_amount(args, "max-size", sizes, "500MB or 2GB", &size, error))
        return EXIT_USAGE;
    if (!args_has(args, "older-than") && !args_has(args, "max-size")) {
        error_set(error, ERROR_INVALID, "give --older-than, --max-size or both");
        return EXIT_USAGE;
    }
    Client *client = data_client(args, error);
    if (!client) return EXIT_FAILURE;

    int64_t hits = 0;
    const cJSON *answer;
    do {
        cJSON *body = api_wrap("before", json_int(age < now ? now - age : 0));
        json_put(body, "size", json_int(size));
        if (!(answer = client_post(client, "/api/prune", body, error))) return EXIT_FAILURE;
        hits += json_get_int(answer, "hits", 0);
        usleep(REST_MICROSECONDS);
    } while (json_get_bool(answer, "more", false));

    int64_t left = json_get_int(answer, "size", 0);
    printf("deleted %" PRId64 " hits; the database has %.1f MB\n", hits, (double)left / 1e6);
    if (left > size)
        fputs("gamespect: warning: that is still past --max-size, as rounds and summaries stay\n",
              stderr);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_prune = {
    .usage = "[--older-than AGE] [--max-size SIZE]",
    .details = "Single hits go, oldest session first. Sessions, rounds and each round's summaries\n"
               "stay. Without --game it covers every game. A server can go on running.",
    .options = (const Option[]){{0, "older-than", "AGE", "Those played before: 12h, 30d, 8w."},
                                {0, "max-size", "SIZE", "Until the database fits: 500MB, 2GB."},
                                DATA_OPTIONS,
                                {0}},
    .run = run,
};

/* gamespect prune and forget: they delete old hits, or all that is stored of one player. */
#include <inttypes.h>
#include <stdio.h>

#include "base/os/clock.h"
#include "cli/amounts.h"
#include "cli/data.h"

/* Long enough for a server on the same database to take its turn at writing. */
enum { REST_MS = 5 };

static int run_prune(const Args *args, Error *error) {
    int64_t now = store_now(), age = now, size = INT64_MAX;
    if (!args_age(args, "older-than", &age, error) || !args_size(args, "max-size", &size, error))
        return EXIT_USAGE;
    if (!args_has(args, "older-than") && !args_has(args, "max-size"))
        return MISUSE(error, "give --older-than, --max-size or both");
    Client *client = data_client(args, error);
    if (!client) return EXIT_FAILURE;

    int64_t hits = 0;
    const cJSON *answer;
    do {
        cJSON *body = api_wrap("before", json_int(age < now ? now - age : 0));
        json_put(body, "size", json_int(size));
        if (!(answer = client_post(client, "/api/prune", body, error))) return EXIT_FAILURE;
        hits += json_get_int(answer, "hits", 0);
        clock_sleep_ms(REST_MS);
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
    .run = run_prune,
};

static int run_forget(const Args *args, Error *error) {
    cJSON *body = api_wrap("player", json_string(args->operands.items[0]));
    const cJSON *answer = data_ask(args, "/api/forget", NULL, body, error);
    if (!answer) return EXIT_FAILURE;
    int64_t rounds = json_get_int(answer, "rounds", 0);
    int64_t sessions = json_get_int(answer, "sessions", 0);
    printf("deleted %" PRId64 " round%s in %" PRId64 " session%s\n", rounds, rounds == 1 ? "" : "s",
           sessions, sessions == 1 ? "" : "s");
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_forget = {
    .usage = "PLAYER",
    .details = "Their sessions, rounds and hits go, and what the tuner learned of them. It cannot\n"
               "be undone. Without --game it covers every game.",
    .options = (const Option[]){DATA_OPTIONS, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_forget,
};

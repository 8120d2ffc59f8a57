/* gamespect forget: deletes all that is stored of one player. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/data.h"

static int run(const Args *args, Error *error) {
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
    .run = run,
};

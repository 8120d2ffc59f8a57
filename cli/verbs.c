#include "cli/verbs.h"

#include <string.h>

static const Verb *find_verb(const Verb *verbs, const char *name, Arena *arena, Error *error) {
    Text *names = arena_text(arena);
    for (const Verb *verb = verbs; verb->name; verb++) {
        if (!strcmp(verb->name, name)) return verb;
        text_printf(names, "%s%s", verb == verbs ? "" : verb[1].name ? ", " : " or ", verb->name);
    }
    error_set(error, ERROR_INVALID, "say %s, not '%s'", text_string(names), name);
    return NULL;
}

int verbs_run(const Verb *verbs, const Args *args, Error *error) {
    Strings operands = args->operands;
    VerbCall call = {args, args->arena, .verb = operands.count ? operands.items[0] : verbs->name};
    const Verb *verb = find_verb(verbs, call.verb, args->arena, error);
    if (!verb) return EXIT_USAGE;
    for (size_t i = 1; i < operands.count; i++)
        LIST_PUSH(args->arena, &call.words, operands.items[i]);
    if (call.words.count < verb->least || call.words.count > verb->most)
        return MISUSE(error, "%s takes %s", verb->name, verb->takes);
    call.client = data_client(args, error);
    return call.client && verb->run(&call, error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

cJSON *verbs_query(const VerbCall *call) {
    return api_wrap("audience", json_string(args_value(call->args, "audience", NULL)));
}

#include "cli/args.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/suggest.h"

static const Option help = {'h', "help", NULL, NULL};

static const Option *find_long(const Command *command, const char *name, Error *error) {
    if (strcmp(name, help.name) == 0) return &help;
    Suggestion suggestion = {.typed = name};
    for (const Option *option = command->options; option && option->name; option++) {
        if (strcmp(option->name, name) == 0) return option;
        suggest_consider(&suggestion, option->name);
    }
    if (suggestion.best)
        error_set(error, ERROR_INVALID, "unknown option --%s; did you mean --%s?", name,
                  suggestion.best);
    else
        error_set(error, ERROR_INVALID, "unknown option --%s", name);
    return NULL;
}

static const Option *find_short(const Command *command, const char *word, Error *error) {
    if (word[1] == help.letter) return &help;
    for (const Option *option = command->options; option && option->name; option++)
        if (option->letter == word[1]) return option;
    error_set(error, ERROR_INVALID, "unknown option %s", word);
    return NULL;
}

/* Reads the option at `*at`, as --name VALUE, --name=VALUE, -n VALUE or -nVALUE. */
static bool parse_option(const Command *command, int argc, char **argv, int *at, Args *args,
                         Error *error) {
    const char *word = argv[*at], *value;
    const Option *option;
    if (word[1] == '-') {
        size_t length = strcspn(word + 2, "=");
        option = find_long(command, arena_copy(args->arena, word + 2, length), error);
        value = word[2 + length] ? word + 3 + length : NULL;
    } else {
        option = find_short(command, word, error);
        value = word[2] ? word + 2 : NULL;
    }
    if (!option) return false;
    if (value && !option->value)
        return error_set(error, ERROR_INVALID, "--%s takes no value", option->name);
    if (!value && option->value) {
        if (++*at == argc || strcmp(argv[*at], "--") == 0)
            return error_set(error, ERROR_INVALID, "%s needs a value: %s", word, option->value);
        value = argv[*at];
    }
    LIST_PUSH(args->arena, &args->given, (GivenOption){option, value});
    return true;
}

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && !(word[1] >= '0' && word[1] <= '9');
}

bool args_parse(const Command *command, int argc, char **argv, Args *args, Error *error) {
    int at = 0;
    for (; at < argc; at++) {
        if (strcmp(argv[at], "--") == 0) {
            at++;
            break;
        }
        if (is_option(argv[at])) {
            if (!parse_option(command, argc, argv, &at, args, error)) return false;
        } else if (command->rest_needs_no_dashes) {
            break;
        } else {
            LIST_PUSH(args->arena, &args->operands, argv[at]);
        }
    }
    Strings *after = command->takes_rest ? &args->rest : &args->operands;
    for (; at < argc; at++) LIST_PUSH(args->arena, after, argv[at]);
    LIST_PUSH(args->arena, &args->rest, NULL);
    args->rest.count--;

    if (args_has(args, help.name)) return true;
    if (args->operands.count < command->min_operands)
        return error_set(error, ERROR_INVALID, "too few arguments");
    if (args->operands.count > command->max_operands)
        return error_set(error, ERROR_INVALID, "unexpected argument '%s'",
                         args->operands.items[command->max_operands]);
    return true;
}

Strings args_values(const Args *args, const char *name) {
    Strings values = {0};
    for (size_t i = 0; i < args->given.count; i++)
        if (strcmp(args->given.items[i].option->name, name) == 0)
            LIST_PUSH(args->arena, &values, args->given.items[i].value);
    return values;
}

bool args_has(const Args *args, const char *name) { return args_values(args, name).count > 0; }

const char *args_value(const Args *args, const char *name, const char *fallback) {
    Strings values = args_values(args, name);
    return values.count ? values.items[values.count - 1] : fallback;
}

bool args_int(const Args *args, const char *name, int64_t min, int64_t max, int64_t *out,
              Error *error) {
    const char *text = args_value(args, name, NULL);
    int64_t value;
    if (!text) return true;
    if (!number_parse_int(text, &value) || value < min || value > max)
        return error_set(error, ERROR_INVALID,
                         "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                         name, min, max, text);
    *out = value;
    return true;
}

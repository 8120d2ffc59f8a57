/* What a command is, and how its arguments are read. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/os/library.h"

enum { EXIT_USAGE = 2, EXIT_SIGNAL_BASE = 128 /* Plus the signal, as in a shell. */ };

typedef struct {
    char letter;       /* Or 0. */
    const char *name;  /* Given as --name, and what args_value and the rest ask for. */
    const char *value; /* What help calls its value, or NULL for a switch. */
    const char *help;
} Option;

typedef struct {
    const Option *option;
    const char *value;
} GivenOption;

typedef struct {
    Arena *arena; /* Lives as long as the command. */
    LIST(GivenOption) given;
    Strings operands;
    Strings rest; /* What follows "--". A NULL follows its last item, as exec wants. */
} Args;

typedef struct {
    const char *usage;     /* What follows "gamespect NAME". */
    const char *details;   /* Sentences for --help, or NULL. */
    const Option *options; /* Ends with an empty one. */
    size_t min_operands, max_operands;
    bool takes_rest;
    bool rest_needs_no_dashes; /* The first operand also starts `rest`, as with ccache or env. */
    /* Returns the exit status. When it has set `error`, main prints that. */
    int (*run)(const Args *args, Error *error);
} Command;

#define ANY_NUMBER SIZE_MAX

/* `argv` starts after the command's name. -h and --help are known to every command. */
bool args_parse(const Command *command, int argc, char **argv, Args *args, Error *error);

bool args_has(const Args *args, const char *name);
/* The last value given, or `fallback`. */
const char *args_value(const Args *args, const char *name, const char *fallback);
/* Every value given, in order. */
Strings args_values(const Args *args, const char *name);
/* Leaves `*out` alone when the option was not given. */
bool args_int(const Args *args, const char *name, int64_t min, int64_t max, int64_t *out,
              Error *error);
/* Sets the error for a command that was given wrongly, and is its exit status. */
#define MISUSE(error, ...) (error_set(error, ERROR_INVALID, __VA_ARGS__), EXIT_USAGE)

/* Errors and warnings about users' files, gathered so that one run can show several.
 *
 *     rocks.gs:7:27: error: unknown name 'rock_damge'; did you mean 'rock_damage'?
 *         7 |         amount = amount * rock_damge;
 *           |                           ^~~~~~~~~~
 *     note: in ship_hit (src/ship.c:40) and 2 more
 */
#pragma once

#include <stdio.h>

#include "base/text.h"
#include "weaver/language/model/source.h"

/* Past this many, messages are counted and not kept. */
enum { DIAGNOSTICS_MAX = 50 };

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
    Severity severity;
    Span span;
    const char *message;
    const char *context; /* The first function that it was true of, or NULL. */
    const char *last_context;
    size_t repeats; /* How many more functions it was true of. */
    Strings notes;
} Diagnostic;

/* Start with `Diagnostics diagnostics = {.arena = &arena};`. */
typedef struct Diagnostics {
    Arena *arena;
    LIST(Diagnostic) list;
    size_t errors, warnings; /* Repeats included. */
    size_t left_out;
    /* While set, it names the function that messages are about. The same message at the same
     * place is kept once, however many functions it is true of. */
    const char *context;
    bool lenient; /* While set, errors are kept as warnings. */
    bool noting;  /* Whether the last message was new, and so takes notes. */
} Diagnostics;

/* The span may be nowhere. diagnose_error returns false, for `return diagnose_error(...)`. */
bool diagnose_error(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
void diagnose_warning(Diagnostics *diagnostics, Span span, const char *format, ...)
    PRINTF_LIKE(3, 4);
void diagnose_list(Diagnostics *diagnostics, Severity severity, Span span, const char *format,
                   va_list arguments) PRINTF_LIKE(4, 0);
/* Adds a line below the last message. */
void diagnose_note(Diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2, 3);
/* "; did you mean 'NAME'?" to end a message with, or "" for NULL. */
const char *diagnose_hint(Diagnostics *diagnostics, const char *name);

/* Control bytes and bad UTF-8 are shown as '?', so a file cannot drive the terminal. */
void diagnostics_print(const Diagnostics *diagnostics, Text *out);
/* Prints the messages in one write and forgets them. The counts stay. */
void diagnostics_flush(Diagnostics *diagnostics, FILE *stream);

/* The stored form of what the tuner has learned.
 *
 * A *form* is a numbered layout of bytes, which each stored row names. It does not follow the
 * structures, the compiler or the machine, and once released it never changes. To store more, add
 * the next number, and keep reading the earlier ones. */
#pragma once

#include "base/text.h"
#include "server/tuner/belief.h"
#include "server/tuner/levers.h"

/* The form that is written. */
enum { TUNER_FORM = 1 };

typedef struct {
    int64_t form;
    const unsigned char *bytes;
    size_t length;
} Formed;

void form_write_population(const Population *population, Text *out);
void form_write_belief(const Belief *belief, Text *out);
void form_write_place(const Place *place, Text *out);

/* These fail on a form that is not known, or on bytes that are not a whole one. */
bool form_read_population(Formed stored, Population *out);
bool form_read_belief(Formed stored, Belief *out);
bool form_read_place(Formed stored, Place *out);

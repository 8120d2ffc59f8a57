/* One JSON message from an agent while it is being read.
 *
 * A member that is missing or wrong sets `failed` and gives a harmless value, so a handler reads
 * all that it needs and checks once. */
#pragma once

#include "server/ingest/reporter.h"

typedef struct {
    Ingest *ingest;
    Reporter *reporter;
    Store *store;
    Session *session;  /* The reporter's. */
    const cJSON *json; /* The object whose members are read. */
    cJSON *replies;
    Arena *arena;
    Error *error;
    bool failed;
    bool added_part; /* It is a `manifest` that the store did not have. */
} Reading;

/* Whether a member is there and not null. */
bool reading_has(const Reading *reading, const char *name);
/* A whole number from 0 to 2^53. */
int64_t reading_count(Reading *reading, const char *name);
int64_t reading_count_or(Reading *reading, const char *name, int64_t fallback);
double reading_float(Reading *reading, const char *name);
/* Text of up to MESSAGE_MAX_TEXT bytes. */
const char *reading_text(Reading *reading, const char *name);
/* The same, or NULL when it is missing. */
const char *reading_optional_text(Reading *reading, const char *name);
/* One of `words`, which are given as "one, two, three". */
const char *reading_word(Reading *reading, const char *name, const char *words);
const char *reading_hex(Reading *reading, const char *name, size_t digits);
const cJSON *reading_object(Reading *reading, const char *name);
const cJSON *reading_array(Reading *reading, const char *name);
/* An optional array or object of up to `most` items, whose names are as long as any text. */
void reading_at_most(Reading *reading, const char *name, int most);
/* Fails with "`name` must be `wanted`". */
void reading_refuse(Reading *reading, const char *name, const char *wanted);

bool reading_message(Reading *reading, const char *type);
/* Adds what a `counts` message says to `counts`, without storing it. */
bool reading_counts(Reading *reading, Counts *counts);
/* The number under which a message's revision is filed: see store_place_revision. */
bool reading_place_revision(Reading *reading, int64_t *number);
/* The handlers that have a file of their own. */
bool reading_round_begin(Reading *reading);
bool reading_round_change(Reading *reading);
bool reading_round_end(Reading *reading);
bool reading_hits(Reading *reading);

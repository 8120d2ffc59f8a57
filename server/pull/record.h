/* What earlier pulls wrote into a set of aspect files. By it `pull` tells a value that it wrote
 * itself, and may write over, from one that a person has typed. It is kept in the state folder, so
 * it knows only of this user's pulls into this copy of the files. */
#pragma once

#include "server/values/balance.h"
#include "weaver/language/model/aspects.h"

typedef struct {
    Value value;
    bool known;
    int64_t since; /* As in the override that it came from, or 0 for the tuner's. */
} Written;

typedef struct {
    const Balance *files;
    const char *path; /* NULL when there is no state folder. */
    Written *cells;   /* Layer by layer. */
} PullRecord;

/* `files` are the set's own values. A record that cannot be read is empty. */
PullRecord record_read(const AspectSet *set, const Balance *files);
Written *record_cell(const PullRecord *record, const Layer *layer, size_t cell);
bool record_write(const PullRecord *record, Error *error);

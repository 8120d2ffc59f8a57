/* An export while it is being written. */
#pragma once

#include "server/api/api.h"
#include "server/query/source.h"

/* Each holds more than the one before: a file or a trace of hits has their rounds too. */
typedef enum { EXPORT_SESSIONS, EXPORT_ROUNDS, EXPORT_HITS } ExportDepth;

typedef struct {
    Request *request;
    ExportDepth depth;
    Scope scope;
    bool csv;
    Text out; /* What has not yet gone to the sink. */
} Export;

/* Passes the text on when enough has gathered. */
bool export_pass_on(Export *export, Error *error);
bool export_end_row(Export *export, Error *error);
/* For CSV: adds a title for each member of the object `column` that gets a column, and gives those.
 */
Strings export_spread(Export *export, const char *column, Strings names);
HitSource *export_source(Export *export, Error *error);

bool export_hits(Export *export, Error *error);   /* hits.c */
bool export_rows(Export *export, Error *error);   /* rows.c */
bool export_sqlite(Export *export, Error *error); /* sqlite.c */
bool export_trace(Export *export, Error *error);  /* trace.c */

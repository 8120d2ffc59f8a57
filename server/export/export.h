/* An export while it is being written. */
#pragma once

#include "server/api/api.h"
#include "server/store/scan.h"

typedef struct {
    Request *request;
    Scope scope;
    bool csv;
    Text out; /* What has not yet gone to the sink. */
} Export;

/* Ends a row, and passes the text on when enough has gathered. */
bool export_end_row(Export *export, Error *error);
/* For CSV: finds the members of the object `column` that get a column each, and adds their titles.
 */
bool export_spread(Export *export, const char *column, NamesOf what, Strings *names, Error *error);

bool export_hits(Export *export, Error *error);
bool export_rounds(Export *export, Error *error);
bool export_sessions(Export *export, Error *error);

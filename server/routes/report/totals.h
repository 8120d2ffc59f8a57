/* What a report says of sessions, of what went wrong in them, and of their hits. The caller owns
 * each result. */
#pragma once

#include "server/routes/report/report.h"

/* {count, live, ended, crashed, lost, seconds, hits, dropped} */
cJSON *totals_of_sessions(const Report *report, const Scope *scope, Error *error);
/* Of alerts or of faults, commonest first: [{text, aspect, line, count, sessions, example}]. Up to
 * 100 are listed, and `count` is how often all of them happened. */
cJSON *totals_of_trouble(const Report *report, ScanKind kind, int64_t *count, Error *error);
/* The 100 busiest: [{pointcut, hits, values: [{name, n, mean, min, max}]}] */
cJSON *totals_of_pointcuts(const Report *report, Error *error);

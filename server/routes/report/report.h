/* A report while it is being made. docs/queries.md describes the result. */
#pragma once

#include "server/api/request.h"
#include "server/outcomes/rounds.h"

/* What is reported on, or what that is compared with. */
typedef struct {
    Scope scope;
    int64_t revision;
    Group rounds;
} Side;

typedef struct {
    Request *request;
    Game game;
    Balance balance;
    Goals goals;
    Rounds rounds; /* Those of both sides. */
    Side side, against;
    bool compares;
    cJSON *tolerances; /* An object of numbers, by subject. */
    cJSON *json;
    cJSON *notices; /* An array in `json`, of sentences on what a reader should know. */
} Report;

enum { REPORT_MOST_ROWS = 200 };

/* groups.c. The caller owns these. */

/* {key, rounds, players, unfinished, tuned, outcomes}, with only the outcomes that it has. */
cJSON *report_group_json(const Report *report, const Group *group);
cJSON *report_groups_json(const Report *report, Grouping by);
cJSON *report_trend_json(const Report *report);
/* Adds `differences`, `who` and `ran_with` to the report's `against`. */
bool report_compare(const Report *report, cJSON *against, Error *error);

/* replays.c: says so if sessions repeat one another, as bots with one seed do. */
void report_note_replays(const Report *report);

/* verdicts.c: [{goal, subject, difficulty, member, target, tolerance, n, mean, low, high,
 * verdict}], which the caller owns. */
cJSON *report_verdicts_json(const Report *report, Error *error);

/* totals.c: of sessions, of what went wrong in them, and of their hits. The caller owns these. */
/* {count, live, ended, crashed, lost, seconds, hits, dropped} */
cJSON *totals_of_sessions(const Report *report, const Scope *scope, Error *error);
/* Of alerts or of faults, commonest first: [{text, aspect, line, count, sessions, example}]. Up to
 * 100 are listed, and `count` is how often all of them happened. */
cJSON *totals_of_trouble(const Report *report, ScanKind kind, int64_t *count, Error *error);
/* The 100 busiest: [{pointcut, hits, values: [{name, n, mean, min, max}]}] */
cJSON *totals_of_pointcuts(const Report *report, Error *error);

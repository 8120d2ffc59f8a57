/* A task is what `gamespect tune` has to do: the search's problem, and the values that it starts
 * from. It is made from what the API says of a game, and what the designer asks for. */
#pragma once

#include "client/search/problem.h"

typedef struct {
    Strings goals, tolerances; /* Each SUBJECT=NUMBER. With no goals, the game's own are used. */
    Strings params; /* Parameters, rows or cells. With none, a search takes the goals'. */
    const char *difficulty;
} TaskOptions;

typedef struct {
    Problem problem;
    const cJSON *layer; /* The difficulty's entry in the answer to GET /api/values. */
    cJSON *now;         /* Each lever's value there, by name. */
} TuneTask;

/* Checks what can be checked before the game has run. */
bool task_check_options(Arena *arena, const TaskOptions *asked, Error *error);
/* The subjects of options that have passed that check. */
Strings task_subjects(Arena *arena, const Strings *wishes);
/* The one that was asked for, or 0. */
double task_tolerance(Arena *arena, const TaskOptions *asked, const char *subject);

/* `values` and `goals` are the answers of those routes, and must outlive the task. */
bool task_make(Arena *arena, const TaskOptions *asked, const cJSON *values, const cJSON *goals,
               TuneTask *out, Error *error);
/* The parameters' values at a point, by name. */
const cJSON *task_values(Arena *arena, const TuneTask *task, const Position *point);
/* The edits that publish a point, as POST /api/revisions takes them. The caller owns the array. */
cJSON *task_edits(Arena *arena, const TuneTask *task, const Position *point);

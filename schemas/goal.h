/* A goal as a manifest declares it. The weaver and the server both judge goals here, so a file and
 * the dashboard accept the same ones. docs/tuning.md says what they mean. */
#pragma once

#include "schemas/param.h"

enum { GOAL_MAX_COUNT = 32, GOAL_MAX_LEVERS = 8, GOAL_NAME_SIZE = VALUE_MAX_STRING + 16 };

typedef enum { GOAL_EVERYONE, GOAL_PER_PLAYER, GOAL_PER_LABEL } GoalScope;
typedef enum { GOAL_WIN_RATE, GOAL_SECONDS, GOAL_METRIC } GoalKind;

/* A parameter that a goal moves. */
typedef struct {
    const char *name;
    bool raises; /* More of it raises the subject. */
} GoalLever;

/* A view of one entry of a manifest's "goals", which must outlive it. */
typedef struct {
    const cJSON *json;
    char name[GOAL_NAME_SIZE]; /* As in "win_rate per player". No two goals of a game share it. */
    const char *subject;
    GoalKind kind;
    GoalScope scope;
    double target;      /* For a difficulty that has none of its own: see goal_target. */
    double step;        /* The most that a round moves a lever, as a share of its range. */
    size_t lever_count; /* With none, the goal only states what should be true. */
    GoalLever levers[GOAL_MAX_LEVERS];
} Goal;

/* Checks all that can be checked without the game's parameters. */
bool goal_read(const cJSON *json, Goal *out, Error *error);
/* Reads only as far as the name: the subject and the scope. */
bool goal_read_name(const cJSON *json, Goal *out, Error *error);
bool goal_check_target(const Goal *goal, double target, Error *error);
/* Says why a goal cannot move this parameter, if it cannot. */
bool goal_check_lever(const Param *param, Error *error);

double goal_target(const Goal *goal, const char *difficulty);
/* How near to a target is near enough, unless someone says otherwise. */
double goal_tolerance(GoalKind kind, double target);
/* Refuses one that no result could miss. */
bool goal_check_tolerance(const char *subject, double tolerance, Error *error);
bool goal_moves(const Goal *goal, const char *param);
/* "everyone", "player" or "label". */
const char *goal_scope_name(GoalScope scope);

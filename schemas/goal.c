#include "schemas/goal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double DEFAULT_STEP = 0.1;

const char *goal_scope_name(GoalScope scope) {
    static const char *const names[] = {"everyone", "player", "label"};
    return names[scope];
}

bool goal_read_name(const cJSON *json, Goal *out, Error *error) {
    const char *subject = json_get_string(json, "subject", "");
    *out = (Goal){.json = json, .subject = subject, .kind = GOAL_METRIC};
    if (!*subject || strlen(subject) > VALUE_MAX_STRING)
        return error_set(error, ERROR_INVALID,
                         "a goal needs a subject: win_rate, seconds, or a metric's name of up to "
                         "%d bytes",
                         VALUE_MAX_STRING);
    if (!strcmp(subject, "win_rate")) out->kind = GOAL_WIN_RATE;
    if (!strcmp(subject, "seconds")) out->kind = GOAL_SECONDS;

    const char *per = json_get(json, "per") ? json_get_string(json, "per", "") : "everyone";
    while (strcmp(per, goal_scope_name(out->scope)) != 0)
        if (out->scope++ == GOAL_PER_LABEL)
            return error_set(error, ERROR_INVALID, "'per' is player, label or everyone");
    snprintf(out->name, sizeof out->name, "%s%s%s", subject, out->scope ? " per " : "",
             out->scope ? per : "");
    return true;
}

bool goal_check_target(const Goal *goal, double target, Error *error) {
    if (!(fabs(target) <= 1e15))
        return error_set(error, ERROR_INVALID, "a target must be a number within 1e15 of zero");
    if (goal->kind == GOAL_WIN_RATE && (target < 0.02 || target > 0.98))
        return error_set(error, ERROR_INVALID,
                         "a target for win_rate is from 0.02 to 0.98, as in 0.6 for 60%%");
    if (goal->kind == GOAL_SECONDS && target <= 0)
        return error_set(error, ERROR_INVALID, "a target for seconds must be more than 0");
    return true;
}

bool goal_check_tolerance(const char *subject, double tolerance, Error *error) {
    return strcmp(subject, "win_rate") != 0 || tolerance < 1 ||
           error_set(error, ERROR_INVALID,
                     "a tolerance for win_rate is under 1, as in 0.1 for 10 points");
}

static bool read_targets(Goal *goal, Error *error) {
    goal->target = json_get_float(goal->json, "target", NAN);
    if (!goal_check_target(goal, goal->target, error)) return false;
    const cJSON *targets = json_get(goal->json, "targets"), *item;
    if (targets && !cJSON_IsObject(targets))
        return error_set(error, ERROR_INVALID, "'targets' is an object, by difficulty");
    cJSON_ArrayForEach(item, targets) {
        double target;
        if (!goal_check_target(goal, json_as_float(item, &target) ? target : NAN, error))
            return error_prefix(error, "%.80s", item->string);
    }
    return true;
}

static bool read_levers(Goal *goal, const char *member, bool raises, Error *error) {
    const cJSON *names = json_get(goal->json, member), *name;
    bool ok = !names || cJSON_IsArray(names);
    cJSON_ArrayForEach(name, names) {
        if (!(ok = ok && cJSON_IsString(name))) break;
        if (goal_moves(goal, name->valuestring))
            return error_set(error, ERROR_INVALID, "the goal names %.80s twice", name->valuestring);
        if (goal->lever_count == GOAL_MAX_LEVERS)
            return error_set(error, ERROR_LIMIT, "a goal moves at most %d parameters",
                             GOAL_MAX_LEVERS);
        goal->levers[goal->lever_count++] = (GoalLever){name->valuestring, raises};
    }
    return ok || error_set(error, ERROR_INVALID, "'%s' is a list of parameters' names", member);
}

bool goal_read(const cJSON *json, Goal *out, Error *error) {
    if (!goal_read_name(json, out, error) || !read_targets(out, error)) return false;
    out->step = json_get(json, "step") ? json_get_float(json, "step", NAN) : DEFAULT_STEP;
    if (!(out->step >= 0.001 && out->step <= 1))
        return error_set(error, ERROR_INVALID,
                         "a step is a share of each range, from 0.001 to 1, as in 0.1 for a tenth");
    return read_levers(out, "lowered_by", false, error) &&
           read_levers(out, "raised_by", true, error);
}

bool goal_check_lever(const Param *param, Error *error) {
    const char *why = NULL;
    bool is_int = param->type == VALUE_INT;
    double width =
        is_int ? (double)param->max.i - (double)param->min.i : param->max.f - param->min.f;
    if (param->axis_count)
        why = "it is a table; add a parameter that scales the table, and move that";
    else if (!is_int && param->type != VALUE_FLOAT)
        why = "it is not a number";
    else if (!param->has_range || json_get(param->json, "type_range"))
        why = "it has no range to stay inside; give it one, as in 'range 0.5..2'";
    else if (!(width > 1e-15 && width <= 1e15))
        why = "its range must be wider than one value, and no wider than 1e15";
    return !why || error_set(error, ERROR_INVALID, "a goal cannot move %s: %s", param->name, why);
}

double goal_target(const Goal *goal, const char *difficulty) {
    /* Unlike json_get, this ignores case, as difficulties' names do. */
    const cJSON *own = cJSON_GetObjectItem(json_get(goal->json, "targets"), difficulty);
    double target;
    return json_as_float(own, &target) ? target : goal->target;
}

double goal_tolerance(GoalKind kind, double target) {
    return 0.05 * (kind == GOAL_WIN_RATE || fabs(target) < 1e-9 ? 1 : fabs(target));
}

bool goal_moves(const Goal *goal, const char *param) {
    for (size_t i = 0; i < goal->lever_count; i++)
        if (!strcmp(goal->levers[i].name, param)) return true;
    return false;
}

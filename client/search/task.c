#include "client/search/task.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "client/api/client.h"
#include "client/search/cells.h"

static bool read_wish(Arena *arena, const char *option, const char *text, Objective *out,
                      Error *error) {
    const char *equals = strrchr(text, '=');
    if (!equals || equals == text || !number_parse_float(equals + 1, &out->value) ||
        !isfinite(out->value))
        return error_set(error, ERROR_INVALID,
                         "--%s takes SUBJECT=NUMBER, as in win_rate=0.1, and not '%.80s'", option,
                         text);
    out->subject = arena_copy(arena, text, (size_t)(equals - text));
    return true;
}

static Objective *find_target(Problem *problem, const char *subject) {
    for (size_t i = 0; i < problem->target_count; i++)
        if (!strcmp(problem->targets[i].subject, subject)) return &problem->targets[i];
    return NULL;
}

static bool add_target(Problem *problem, const char *subject, double value, Error *error) {
    const Objective *earlier = find_target(problem, subject);
    if (earlier)
        return earlier->value == value ||
               error_set(error, ERROR_INVALID,
                         "two goals want %s to be %g and %g; say which with one --goal", subject,
                         earlier->value, value);
    if (problem->target_count == SEARCH_MAX_TARGETS)
        return error_set(error, ERROR_LIMIT, "a search has at most %d goals", SEARCH_MAX_TARGETS);
    bool is_rate = !strcmp(subject, "win_rate");
    double tolerance = goal_tolerance(is_rate ? GOAL_WIN_RATE : GOAL_METRIC, value);
    problem->targets[problem->target_count++] =
        (Objective){subject, value, tolerance, .is_rate = is_rate};
    return true;
}

static bool add_wished_targets(Arena *arena, const TaskOptions *asked, Problem *problem,
                               Error *error) {
    for (size_t i = 0; i < asked->goals.count; i++) {
        Objective wish = {.subject = ""};
        Goal goal;
        if (!read_wish(arena, "goal", asked->goals.items[i], &wish, error)) return false;
        cJSON *json = arena_defer(arena, json_release, cJSON_CreateObject());
        json_put(json, "subject", json_string(wish.subject));
        if (!goal_read_name(json, &goal, error) || !goal_check_target(&goal, wish.value, error) ||
            !add_target(problem, wish.subject, wish.value, error))
            return false;
    }
    return true;
}

static bool read_tolerance(Arena *arena, const char *text, Objective *out, Error *error) {
    return read_wish(arena, "tolerance", text, out, error) &&
           goal_check_tolerance(out->subject, out->value, error) &&
           (out->value >= 1e-12 ||
            error_set(error, ERROR_INVALID, "a tolerance must be more than 0, unlike %.80s", text));
}

bool task_check_options(Arena *arena, const TaskOptions *asked, Error *error) {
    for (size_t i = 0; i < asked->tolerances.count; i++)
        if (!read_tolerance(arena, asked->tolerances.items[i], &(Objective){0}, error))
            return false;
    return add_wished_targets(arena, asked, ARENA_NEW(arena, Problem), error);
}

Strings task_subjects(Arena *arena, const Strings *wishes) {
    Strings subjects = {0};
    for (size_t i = 0; i < wishes->count; i++) {
        Objective wish = {.subject = ""};
        if (read_wish(arena, "", wishes->items[i], &wish, NULL))
            strings_include(arena, &subjects, wish.subject);
    }
    return subjects;
}

double task_tolerance(Arena *arena, const TaskOptions *asked, const char *subject) {
    for (size_t i = asked->tolerances.count; i--;) {
        Objective wish = {.subject = ""};
        if (read_wish(arena, "", asked->tolerances.items[i], &wish, NULL) &&
            !strcmp(wish.subject, subject))
            return wish.value;
    }
    return 0;
}

static bool set_tolerances(Arena *arena, const TaskOptions *asked, Problem *problem, Error *error) {
    for (size_t i = 0; i < asked->tolerances.count; i++) {
        Objective wish = {.subject = ""};
        if (!read_tolerance(arena, asked->tolerances.items[i], &wish, error)) return false;
        Objective *target = find_target(problem, wish.subject);
        if (!target)
            return error_set(error, ERROR_NOT_FOUND, "--tolerance names %.80s, which has no goal",
                             wish.subject);
        target->tolerance = wish.value;
    }
    return true;
}

static int hint_of(const cJSON *goals, const char *subject, const char *param) {
    const cJSON *goal;
    cJSON_ArrayForEach(goal, json_get(goals, "goals")) {
        int hint = answer_lists(json_get(goal, "raised_by"), param) -
                   answer_lists(json_get(goal, "lowered_by"), param);
        if (hint && !strcmp(json_get_string(goal, "subject", ""), subject)) return hint;
    }
    return 0;
}

static bool add_lever(TuneTask *task, const TunedCell *cell, Error *error) {
    Problem *problem = &task->problem;
    const Param *param = &cell->param;
    if (!goal_check_lever(param, error)) return false;
    if (problem->param_count == SEARCH_MAX_PARAMS)
        return error_set(error, ERROR_LIMIT,
                         "a search moves at most %d parameters or cells; choose some with --param, "
                         "after --rank has shown which matter",
                         SEARCH_MAX_PARAMS);
    Lever *lever = &problem->levers[problem->param_count];
    *lever = (Lever){param, .free = true};
    problem->home.at[problem->param_count++] =
        lever_share(lever, value_as_double(param->type, cell->now));
    json_put(task->now, param->name, param_to_json(param, cell->now));
    return true;
}

/* A target that names no parameter may use any. */
static bool is_wanted(const Problem *problem, const cJSON *goals, const cJSON *params,
                      const char *name) {
    for (size_t i = 0; i < problem->target_count; i++) {
        const char *subject = problem->targets[i].subject;
        bool names_any = false;
        for (const cJSON *param = params->child; param; param = param->next)
            names_any |= hint_of(goals, subject, json_get_string(param, "name", "")) != 0;
        if (!names_any || hint_of(goals, subject, name)) return true;
    }
    return false;
}

static bool add_params(Arena *arena, const TaskOptions *asked, const cJSON *params,
                       const cJSON *goals, TuneTask *task, Error *error) {
    Strings keys = asked->params;
    const cJSON *param;
    cJSON_ArrayForEach(param, (asked->params.count ? NULL : params)) {
        const char *name = json_get_string(param, "name", "");
        if (answer_lists(json_get(goals, "movable"), name) &&
            !answer_lists(json_get(goals, "pins"), name) &&
            is_wanted(&task->problem, goals, params, name))
            LIST_PUSH(arena, &keys, name);
    }
    TunedCells cells = {0};
    for (size_t i = 0; i < keys.count; i++)
        if (!cells_add(arena, params, task->layer, keys.items[i], &cells, error)) return false;
    for (size_t i = 0; i < cells.count; i++)
        if (!add_lever(task, &cells.items[i], error)) return false;
    return task->problem.param_count ||
           error_set(error, ERROR_INVALID,
                     "there is no parameter to move: it must be an int or a float, with a range, "
                     "and not pinned");
}

static bool add_own_targets(const cJSON *goals, const char *difficulty, Problem *problem,
                            Error *error) {
    const cJSON *json;
    cJSON_ArrayForEach(json, json_get(goals, "goals")) {
        Goal goal;
        if (!goal_read(json, &goal, error) ||
            !add_target(problem, goal.subject, goal_target(&goal, difficulty), error))
            return false;
    }
    return problem->target_count ||
           error_set(error, ERROR_INVALID,
                     "the game has no goal; add one to an aspect, as in 'goal win_rate = 0.6;', or "
                     "give --goal win_rate=0.6");
}

bool task_make(Arena *arena, const TaskOptions *asked, const cJSON *values, const cJSON *goals,
               TuneTask *out, Error *error) {
    *out = (TuneTask){.layer = answer_find(json_get(values, "difficulties"), "difficulty",
                                           asked->difficulty, error),
                      .now = arena_defer(arena, json_release, cJSON_CreateObject())};
    Problem *problem = &out->problem;
    if (!out->layer ||
        !(asked->goals.count ? add_wished_targets(arena, asked, problem, error)
                             : add_own_targets(goals, asked->difficulty, problem, error)) ||
        !set_tolerances(arena, asked, problem, error) ||
        !add_params(arena, asked, json_get(values, "params"), goals, out, error))
        return false;
    for (size_t i = 0; i < problem->target_count; i++)
        for (size_t j = 0; j < problem->param_count; j++)
            problem->targets[i].hints[j] =
                hint_of(goals, problem->targets[i].subject, problem->levers[j].param->name);
    return true;
}

const cJSON *task_values(Arena *arena, const TuneTask *task, const Position *point) {
    cJSON *values = arena_defer(arena, json_release, cJSON_CreateObject());
    for (size_t i = 0; i < task->problem.param_count; i++) {
        const char *name = task->problem.levers[i].param->name;
        cJSON *moved =
            levers_values(&(LeverPath){1, {task->problem.levers[i]}}, &(Place){{point->at[i]}});
        /* The designer's own value keeps all its digits. */
        bool at_home = point->at[i] == task->problem.home.at[i];
        const cJSON *value = json_get(at_home ? task->now : moved, name);
        json_put(values, name, cJSON_Duplicate(value, true));
        cJSON_Delete(moved);
    }
    return values;
}

cJSON *task_edits(Arena *arena, const TuneTask *task, const Position *point) {
    const char *difficulty = json_get_string(task->layer, "name", "");
    cJSON *edits = cJSON_CreateArray();
    const cJSON *value, *values = task_values(arena, task, point);
    size_t i = 0;
    for (value = values ? values->child : NULL; value; value = value->next, i++) {
        if (point->at[i] == task->problem.home.at[i]) continue;
        /* Normal's values are the base's, except where it has its own. */
        bool own = strcmp(difficulty, "Normal") != 0 ||
                   json_get(json_get(task->layer, "file"), value->string) ||
                   json_get(json_get(task->layer, "overrides"), value->string);
        cJSON *edit = cJSON_CreateObject();
        json_put(edit, "key", json_string(value->string));
        json_put(edit, "difficulty", json_string(own ? difficulty : NULL));
        json_put(edit, "value", cJSON_Duplicate(value, true));
        json_push(edits, edit);
    }
    return edits;
}

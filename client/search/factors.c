#include "client/search/factors.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "client/api/client.h"
#include "client/search/cells.h"

/* Linux allows 128 KiB in one variable, and the user may have settings too. */
enum { MOST_SETTINGS_BYTES = 120000 };

/* Beyond this, a double cannot count in ones. */
static const double MOST_WHOLE = 1e15;

/* What the levels are made from. A *group* is the cells of one parameter that can move. */
typedef struct {
    Arena *arena;
    double step;
    LIST(TunedCells) groups;
} FactorChoice;

/* One step from a cell's value, down for a `way` of -1 and up for 1. Zero has no multiples, so at
 * the usual step it goes a quarter of its range. */
static Value stepped(const FactorChoice *choice, const TunedCell *cell, int way) {
    const Param *param = &cell->param;
    double now = value_as_double(param->type, cell->now);
    double min = param->has_range ? value_as_double(param->type, param->min) : -INFINITY;
    double max = param->has_range ? value_as_double(param->type, param->max) : INFINITY;
    bool has_own_range = param->has_range && !json_get(param->json, "type_range");
    if (now == 0 && !has_own_range) return cell->now;
    double to = now == 0 ? way * (max - min) * (1 - 1 / choice->step) / 2
                         : now * pow(choice->step, now > 0 ? way : -way);
    if (!isfinite(to) || (param->type == VALUE_INT && fabs(to) > MOST_WHOLE)) return cell->now;
    if (param->type == VALUE_FLOAT) {
        number_parse_float(arena_printf(choice->arena, "%.4g", to), &to);
        return (Value){.f = fmin(fmax(to, min), max)};
    }
    to = round(to) == now ? now + way : round(to);
    /* Only a range can say that the game survives a zero. */
    if (to == 0 && !has_own_range) return cell->now;
    return (Value){.i = (int64_t)fmin(fmax(to, min), max)};
}

static Value value_at(const FactorChoice *choice, const TunedCell *cell, FactorLevel level) {
    return level == LEVEL_NOW ? cell->now : stepped(choice, cell, (int)level - LEVEL_NOW);
}

static bool moves_to(const FactorChoice *choice, const TunedCell *cell, FactorLevel level) {
    return !param_equal(&cell->param, value_at(choice, cell, level), cell->now);
}

static bool can_move(const FactorChoice *choice, const TunedCell *cell) {
    return (cell->param.type == VALUE_INT || cell->param.type == VALUE_FLOAT) &&
           (moves_to(choice, cell, LEVEL_LOW) || moves_to(choice, cell, LEVEL_HIGH));
}

static const char *table_of(const TunedCell *cell) {
    return json_get_string(cell->param.json, "name", "");
}

/* Returns whether any of them can move. */
static bool add_groups(FactorChoice *choice, const TunedCell *cells, size_t count) {
    bool any = false;
    for (const TunedCell *cell = cells; cell < cells + count; cell++) {
        if (!can_move(choice, cell)) continue;
        size_t at = choice->groups.count;
        while (at && choice->groups.items[at - 1].items[0].param.json != cell->param.json) at--;
        if (!at) LIST_PUSH(choice->arena, &choice->groups, (TunedCells){0});
        TunedCells *group = &choice->groups.items[(at ? at : choice->groups.count) - 1];
        LIST_PUSH(choice->arena, group, *cell);
        any = true;
    }
    return any;
}

static bool choose_named(FactorChoice *choice, const Strings *keys, const cJSON *params,
                         const cJSON *layer, Error *error) {
    TunedCells cells = {0};
    for (size_t i = 0; i < keys->count; i++) {
        size_t first = cells.count;
        if (!cells_add(choice->arena, params, layer, keys->items[i], &cells, error)) return false;
        if (cells.count > first && !add_groups(choice, cells.items + first, cells.count - first))
            return error_set(error, ERROR_INVALID,
                             "cannot move %.80s: it must be an int or a float, and either not 0 "
                             "or with a range",
                             keys->items[i]);
    }
    return true;
}

static bool choose_all(FactorChoice *choice, const cJSON *params, const cJSON *pins, Factors *out,
                       Error *error) {
    const cJSON *param;
    cJSON_ArrayForEach(param, params) {
        const char *name = json_get_string(param, "name", "");
        TunedCells cells = {0};
        if (!cells_add(choice->arena, params, out->layer, name, &cells, error)) return false;
        if (answer_lists(pins, name) || !add_groups(choice, cells.items, cells.count))
            LIST_PUSH(choice->arena, &out->left_out, name);
    }
    return choice->groups.count ||
           error_set(error, ERROR_INVALID,
                     "there is no parameter to move: it must be an int or a float, and not pinned");
}

static Factor factor_of(const FactorChoice *choice, const TunedCell *cells, size_t count) {
    Factor factor = {count > 1 ? table_of(cells) : cells->param.name,
                     .is_lever = count == 1 && goal_check_lever(&cells->param, NULL)};
    for (FactorLevel level = 0; level < LEVEL_COUNT; level++) {
        Text *settings = arena_text(choice->arena);
        const cJSON *value = NULL;
        bool exists = level == LEVEL_NOW;
        for (const TunedCell *cell = cells; cell < cells + count; cell++) {
            exists |= moves_to(choice, cell, level);
            value = arena_defer(choice->arena, json_release,
                                param_to_json(&cell->param, value_at(choice, cell, level)));
            text_printf(settings, "%s%s=", settings->length ? "," : "", cell->param.name);
            json_print(settings, value);
        }
        factor.settings[level] = exists ? text_string(settings) : NULL;
        factor.values[level] = exists && count == 1 ? value : NULL;
    }
    return factor;
}

/* How many factors there are if each table of more than `most` cells moves as one. */
static size_t count_factors(const FactorChoice *choice, size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < choice->groups.count; i++)
        count += choice->groups.items[i].count > most ? 1 : choice->groups.items[i].count;
    return count;
}

static bool check_size(const Factors *factors, Error *error) {
    size_t bytes = 0;
    for (size_t i = 0; i < factors->moved.count; i++) {
        size_t longest = 0;
        for (FactorLevel level = 0; level < LEVEL_COUNT; level++) {
            const char *settings = factors->moved.items[i].settings[level];
            if (settings && strlen(settings) > longest) longest = strlen(settings);
        }
        bytes += longest + 1;
    }
    if (factors->moved.count > RANK_MAX_FACTORS)
        return error_set(error, ERROR_LIMIT,
                         "a ranking moves at most %d parameters, and not %zu; choose some with "
                         "--param",
                         RANK_MAX_FACTORS, factors->moved.count);
    return bytes <= MOST_SETTINGS_BYTES ||
           error_set(error, ERROR_LIMIT,
                     "the tables have too many cells to set in one run; choose some with --param");
}

bool factors_make(Arena *arena, const TaskOptions *asked, double step, const cJSON *values,
                  const cJSON *goals, Factors *out, Error *error) {
    *out = (Factors){.layer = answer_find(json_get(values, "difficulties"), "difficulty",
                                          asked->difficulty, error)};
    FactorChoice choice = {arena, .step = step};
    const cJSON *params = json_get(values, "params");
    if (!out->layer ||
        !(asked->params.count ? choose_named(&choice, &asked->params, params, out->layer, error)
                              : choose_all(&choice, params, json_get(goals, "pins"), out, error)))
        return false;
    size_t most = RANK_MAX_FACTORS;
    while (most > 1 && count_factors(&choice, most) > RANK_MAX_FACTORS) most--;
    for (size_t i = 0; i < choice.groups.count; i++) {
        const TunedCells *group = &choice.groups.items[i];
        size_t together = group->count > most ? group->count : 1;
        for (size_t first = 0; first < group->count; first += together)
            LIST_PUSH(arena, &out->moved, factor_of(&choice, group->items + first, together));
    }
    return check_size(out, error);
}

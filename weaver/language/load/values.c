/* Checks parameters, vars and difficulties. What a parameter may hold is decided in
 * schemas/param.h, so the weaver, the server and the agent agree. */
#include <string.h>

#include "schemas/capacity.h"
#include "weaver/language/load/loader.h"
#include "weaver/language/load/origin.h"

typedef struct {
    Loader *loader;
    Diagnostics *diagnostics;
    size_t cell_count, declared_cells, var_cells;
    const char *difficulty; /* The one whose settings are being checked. */
} Checker;

static bool read_cell(Checker *checker, const Param *param, const Literal *literal, Value *out) {
    if (literal->kind == LITERAL_LIST)
        return diagnose_error(checker->diagnostics, literal->span,
                              "expected one value, found a list");
    if (literal->kind == LITERAL_WORD && param->type == VALUE_STRING)
        return diagnose_error(checker->diagnostics, literal->span, "a string takes double quotes");
    static const ValueType types[] = {[LITERAL_BOOL] = VALUE_BOOL,
                                      [LITERAL_INT] = VALUE_INT,
                                      [LITERAL_FLOAT] = VALUE_FLOAT,
                                      [LITERAL_STRING] = VALUE_STRING,
                                      [LITERAL_WORD] = VALUE_STRING};
    Error error;
    cJSON *json = value_to_json(types[literal->kind], literal->value);
    bool fits = param_from_json(param, json, out, &error);
    cJSON_Delete(json);
    if (param->type == VALUE_STRING) out->s = literal->value.s;
    return fits || diagnose_error(checker->diagnostics, literal->span, "%s", error.message);
}

/* Fills the `count` cells that run along the axes from `axis` on. */
static bool read_cells(Checker *checker, const Param *param, const Literal *literal, int axis,
                       Value *out, size_t count) {
    if (literal->kind != LITERAL_LIST || axis == param->axis_count) {
        if (!read_cell(checker, param, literal, out)) return false;
        for (size_t i = 1; i < count; i++) out[i] = *out;
        return true;
    }
    Axis along = param->axes[axis];
    size_t length = (size_t)(along.to - along.from) + 1, each = count / length;
    if (literal->items.count != length && along.names)
        return diagnose_error(checker->diagnostics, literal->span,
                              "this list has %zu items, and needs %zu, one for each %s",
                              literal->items.count, length, along.name);
    if (literal->items.count != length)
        return diagnose_error(checker->diagnostics, literal->span,
                              "this list has %zu items, and %s %lld..%lld needs %zu",
                              literal->items.count, along.name, (long long)along.from,
                              (long long)along.to, length);
    bool ok = true;
    for (size_t i = 0; i < length; i++)
        ok &= read_cells(checker, param, literal->items.items[i], axis + 1, out + i * each, each);
    return ok;
}

/* A table of text could mean a string either way, so there the file's ending decides. */
static bool names_file(const Param *param, const Literal *literal) {
    if (literal->kind != LITERAL_STRING) return false;
    return (param->type != VALUE_STRING && param->type != VALUE_ENUM) ||
           source_names_table(literal->value.s);
}

static bool read_file(Checker *checker, const Param *param, DeclaredCells *cells) {
    const Source *csv = cells->csv = loader_table(checker->loader, cells->literal);
    if (!csv) return false;
    Error error;
    TableText text = {csv->text, csv->length, checker->difficulty, {0}};
    const AspectSet *set = checker->loader->set;
    for (size_t i = 0; i < set->difficulties.count; i++)
        LIST_PUSH(checker->loader->arena, &text.difficulties,
                  set->difficulties.items[i]->name.text);
    if (!table_read(checker->loader->arena, param, text, &cells->table, &error)) {
        TablePlace misfit = cells->table.misfit;
        return diagnose_error(checker->diagnostics, span_at(csv, misfit.offset, misfit.length),
                              "%s", error.message);
    }
    cells->values = cells->table.values;
    return true;
}

static bool fill(Checker *checker, const Param *param, int axis, DeclaredCells *cells) {
    const Literal *literal = cells->literal;
    checker->cell_count += cells->count;
    if (literal && checker->cell_count > CAPACITY_ASSIGNMENTS)
        return diagnose_error(checker->diagnostics, literal->span,
                              "the aspects give values to more than %d cells",
                              CAPACITY_ASSIGNMENTS);
    if (literal && axis == 0 && param->axis_count && names_file(param, literal))
        return read_file(checker, param, cells);
    cells->values = arena_alloc(checker->loader->arena, cells->count, sizeof(Value));
    if (literal) return read_cells(checker, param, literal, axis, cells->values, cells->count);
    for (size_t i = 0; param->type == VALUE_STRING && i < cells->count; i++)
        cells->values[i].s = "";
    return true;
}

static bool add_range(Checker *checker, const Variable *variable, cJSON *json) {
    Param bare = {.name = variable->name.text, .type = variable->param.type};
    Span span = span_join(variable->min->span, variable->max->span);
    Value min = {0}, max = {0};
    if (bare.type != VALUE_INT && bare.type != VALUE_FLOAT)
        return diagnose_error(checker->diagnostics, span, "only an int or a float has a range");
    if (!read_cell(checker, &bare, variable->min, &min) ||
        !read_cell(checker, &bare, variable->max, &max))
        return false;
    if (bare.type == VALUE_INT ? min.i > max.i : min.f > max.f)
        return diagnose_error(checker->diagnostics, span, "a range runs from low to high");
    json_put(json, "min", value_to_json(bare.type, min));
    json_put(json, "max", value_to_json(bare.type, max));
    json_put(json, "default", value_to_json(bare.type, min));
    return true;
}

static void add_choices(Checker *checker, const Variable *variable, cJSON *json) {
    json_put(json, "choices", names_to_json(variable->choices));
    for (size_t i = 0; i < variable->choices.count; i++) {
        Name choice = variable->choices.items[i];
        bool taken = aspects_variable(checker->loader->set, choice.text);
        for (size_t j = 0; j < i; j++)
            taken |= !strcmp(variable->choices.items[j].text, choice.text);
        if (taken)
            diagnose_error(checker->diagnostics, choice.span, "the name '%s' is taken",
                           choice.text);
    }
    json_put(json, "default", json_string(variable->choices.items[0].text));
}

static void add_axes(const Param *param, cJSON *json) {
    cJSON *axes = cJSON_AddArrayToObject(json, "axes");
    for (int i = 0; i < param->axis_count; i++) {
        cJSON *axis = cJSON_CreateObject();
        json_put(axis, "name", json_string(param->axes[i].name));
        json_put(axis, "from", json_int(param->axes[i].from));
        json_put(axis, "to", json_int(param->axes[i].to));
        if (param->axes[i].names)
            json_put(axis, "names", cJSON_Duplicate(param->axes[i].names, true));
        json_push(axes, axis);
    }
}

/* Its entry in the manifest, with any default that fits, since the real one is yet to be judged. */
static cJSON *describe(Checker *checker, const Variable *variable) {
    ValueType type = variable->param.type;
    cJSON *json = arena_defer(checker->loader->arena, json_release, cJSON_CreateObject());
    json_put(json, "name", json_string(variable->name.text));
    json_put(json, "aspect", json_string(variable->aspect->name.text));
    if (variable->description) json_put(json, "description", json_string(variable->description));
    json_put(json, "type", json_string(value_type_name(type)));
    if (type == VALUE_ENUM)
        add_choices(checker, variable, json);
    else
        json_put(json, "default",
                 type == VALUE_STRING ? json_string("") : value_to_json(type, (Value){0}));
    if (variable->param.axis_count) add_axes(&variable->param, json);
    if (!variable->is_var) json_put(json, "live", cJSON_CreateBool(variable->param.live));
    return !variable->min || add_range(checker, variable, json) ? json : NULL;
}

/* An axis that lists no rows takes their names from the CSV file that has the values. */
static bool name_rows(Checker *checker, Variable *variable) {
    Param *param = &variable->param;
    const Literal *literal = variable->initial.literal;
    for (Axis *axis = param->axes; axis < param->axes + param->axis_count; axis++) {
        if (axis->from <= axis->to) continue;
        if (!literal || !names_file(param, literal))
            return diagnose_error(checker->diagnostics, variable->name.span,
                                  "give the rows, as in [%s 1..3] or [%s: Imp, Demon], or the "
                                  "values in a CSV file that names them",
                                  axis->name, axis->name);
        const Source *csv = loader_table(checker->loader, literal);
        if (!csv) return false;
        TableCells table = {0};
        Error error;
        param->name = variable->name.text;
        if (!table_name_rows(checker->loader->arena, param,
                             (TableText){.bytes = csv->text, csv->length}, &table, &error))
            return diagnose_error(checker->diagnostics,
                                  span_at(csv, table.misfit.offset, table.misfit.length), "%s",
                                  error.message);
    }
    return true;
}

/* A range ends where the game's type does, and a type of up to 16 bits is a range by itself. */
static void fit_range(const Variable *variable, cJSON *json) {
    if (variable->param.type != VALUE_INT) return;
    int64_t min = json_get_int(json, "min", INT64_MIN), max = json_get_int(json, "max", INT64_MAX);
    origins_narrow(variable, &min, &max);
    if (min > max || (!variable->min && max > UINT16_MAX)) return;
    json_put(json, "min", json_int(min));
    json_put(json, "max", json_int(max));
    json_put(json, "default", json_int(min));
    if (!variable->min) json_put(json, "type_range", cJSON_CreateTrue());
}

static bool fill_from_game(Checker *checker, Variable *variable, cJSON *json) {
    const Param *param = &variable->param;
    Value *values = arena_alloc(checker->loader->arena, param->cell_count, sizeof(Value));
    variable->initial.values = values;
    for (size_t i = 0; i < variable->from->origins.count; i++) {
        const Origin *origin = &variable->from->origins.items[i];
        cJSON *value = value_to_json(param->type, origin->number.value);
        bool fits = param_from_json(param, value, &values[origin->cell], NULL);
        cJSON_Delete(value);
        if (!fits)
            return diagnose_error(checker->diagnostics,
                                  variable->min
                                      ? span_join(variable->min->span, variable->max->span)
                                      : variable->from->span,
                                  "the range must hold the game's own value, which is %s at %s:%u",
                                  origin->number.spelling, origin->file, origin->number.line);
    }
    json_put(json, "from", json_string(variable->from->text));
    json_put(json, "origins", origins_to_json(variable));
    return true;
}

static void check_variable(Checker *checker, Variable *variable, size_t index) {
    Name name = variable->name;
    const Variable *first = aspects_variable(checker->loader->set, name.text);
    if (first != variable) name_refuse_twin(checker->diagnostics, "", name, first->name);
    variable->index = index;
    if (variable->from && !variable->from->origins.count) return;

    cJSON *json = name_rows(checker, variable) ? describe(checker, variable) : NULL;
    Param param;
    Error error;
    if (!json) return;
    if (variable->from) fit_range(variable, json);
    if (!param_read(json, &param, &error)) {
        diagnose_error(checker->diagnostics, name.span, "%s", error.message);
        return;
    }
    if (!variable->is_var && (checker->declared_cells += param.cell_count) > CAPACITY_CELLS) {
        diagnose_error(checker->diagnostics, name.span, "the parameters have more than %d cells",
                       CAPACITY_CELLS);
        return;
    }
    if (variable->is_var && (checker->var_cells += param.cell_count) > CAPACITY_VAR_CELLS) {
        diagnose_error(checker->diagnostics, name.span, "the vars have more than %d cells",
                       CAPACITY_VAR_CELLS);
        return;
    }
    variable->param = param;
    DeclaredCells *initial = &variable->initial;
    initial->count = param.cell_count;
    if (!(variable->from ? fill_from_game(checker, variable, json)
                         : fill(checker, &param, 0, initial)))
        return;
    json_put(json, "default", param_cells_to_json(&param, initial->values));
    if (initial->csv) json_put(json, "csv", json_string(initial->csv->name));
}

const Variable *loader_param(Loader *loader, Name name, const char *who) {
    const AspectSet *set = loader->set;
    const Variable *variable = aspects_variable(set, name.text);
    if (variable && !variable->is_var) return variable;
    Suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; i < set->params.count; i++)
        suggest_consider(&suggestion, set->params.items[i]->name.text);
    if (variable)
        diagnose_error(loader->diagnostics, name.span, "'%s' is a var, and %s only parameters",
                       name.text, who);
    else
        diagnose_error(loader->diagnostics, name.span, "unknown parameter '%s'%s", name.text,
                       diagnose_hint(loader->diagnostics, suggestion.best));
    return NULL;
}

/* Settings are checked in order, so only those before this one have their variable. */
static const Setting *find_twin(const AspectSet *set, const char *difficulty,
                                const Setting *setting) {
    for (size_t i = 0; i < set->difficulties.count; i++) {
        const Difficulty *block = set->difficulties.items[i];
        for (size_t j = 0; block->name.text == difficulty && j < block->settings.count; j++) {
            const Setting *other = &block->settings.items[j];
            if (other == setting) return NULL;
            if (other->variable == setting->variable &&
                other->cells.first == setting->cells.first &&
                other->key.index_count == setting->key.index_count)
                return other;
        }
    }
    return NULL;
}

static void check_setting(Checker *checker, Setting *setting) {
    const char *difficulty = checker->difficulty;
    const Variable *variable = loader_param(checker->loader, setting->name, "a difficulty sets");
    if (!variable) return;
    if (!variable->param.json) {
        /* The set's files are all there, even while a parameter is unresolved. */
        if (variable->from && setting->cells.literal->kind == LITERAL_STRING)
            loader_table(checker->loader, setting->cells.literal);
        return;
    }
    DeclaredCells *cells = &setting->cells;
    Error error;
    if (!param_key_cells(&variable->param, &setting->key, &cells->first, &cells->count, &error)) {
        diagnose_error(checker->diagnostics, setting->name.span, "%s", error.message);
        return;
    }
    setting->variable = variable;
    const Setting *twin = find_twin(checker->loader->set, difficulty, setting);
    if (twin)
        diagnose_error(checker->diagnostics, setting->name.span, "%s already sets this at %s:%u",
                       difficulty, twin->name.span.source->path, twin->name.span.line);
    fill(checker, &variable->param, setting->key.index_count, cells);
}

void loader_check_values(Loader *loader) {
    Checker checker = {.loader = loader, .diagnostics = loader->diagnostics};
    size_t names = 1; /* Normal is always there. */
    AspectSet *set = loader->set;
    for (size_t i = 0; i < set->params.count; i++)
        check_variable(&checker, set->params.items[i], i);
    for (size_t i = 0; i < set->vars.count; i++)
        check_variable(&checker, set->vars.items[i], checker.var_cells);
    for (size_t i = 0; i < set->difficulties.count; i++) {
        Difficulty *difficulty = set->difficulties.items[i];
        const char *first = aspects_difficulty(set, difficulty->name.text);
        if (first == difficulty->name.text && ++names == CAPACITY_DIFFICULTIES + 1)
            diagnose_error(checker.diagnostics, difficulty->name.span,
                           "there are more than %d difficulties", CAPACITY_DIFFICULTIES);
        checker.difficulty = difficulty->name.text = first;
        for (size_t j = 0; j < difficulty->settings.count; j++)
            check_setting(&checker, &difficulty->settings.items[j]);
    }
}

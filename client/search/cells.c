#include "client/search/cells.h"

#include <string.h>

#include "client/api/client.h"

static bool is_among(const TunedCells *cells, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(cells->items[i].param.name, name)) return true;
    return false;
}

bool cells_add(Arena *arena, const cJSON *params, const cJSON *layer, const char *key,
               TunedCells *cells, Error *error) {
    ParamKey parsed;
    Param param;
    size_t first, count, earlier = cells->count;
    if (!param_key_parse(key, &parsed, error)) return false;
    const cJSON *json = answer_find(params, "parameter", parsed.name, error);
    if (!json || !param_read(json, &param, error) ||
        !param_key_cells(&param, &parsed, &first, &count, error))
        return false;
    Value *values = arena_alloc(arena, param.cell_count, sizeof *values);
    if (!param_cells_from_json(&param, json_get(json_get(layer, "values"), param.name), values,
                               error))
        return false;
    for (size_t i = first; i < first + count; i++) {
        Text *name = arena_text(arena);
        param_key_print(name, &param, i);
        TunedCell cell = {param, values[i]};
        cell.param.name = text_string(name);
        cell.param.axis_count = 0;
        cell.param.cell_count = 1;
        if (!is_among(cells, earlier, cell.param.name)) LIST_PUSH(arena, cells, cell);
    }
    return true;
}

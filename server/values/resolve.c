/* The values that a balance's layers come to. */
#include "server/values/balance.h"

Value balance_value(const Balance *balance, const Layer *layer, size_t cell) {
    const Layer *base = &balance->layers.items[0];
    if (layer->overrides[cell].set) return layer->overrides[cell].value;
    if (layer->file[cell].set) return layer->file[cell].value;
    return base->overrides[cell].set ? base->overrides[cell].value : base->file[cell].value;
}

Value balance_file_value(const Balance *balance, const Layer *layer, size_t cell) {
    return (layer->file[cell].set ? layer : balance->layers.items)->file[cell].value;
}

cJSON *balance_file_json(const Balance *balance, CellPlace place) {
    return param_to_json(&place.knob->param, balance_file_value(balance, place.layer, place.cell));
}

bool balance_is_default(const Knob *knob, const Layer *layer, size_t cell) {
    const Cell *file = &layer->file[cell], *override = &layer->overrides[cell];
    return file->set && override->set && param_equal(&knob->param, file->value, override->value);
}

const char *balance_key(Arena *arena, const Knob *knob, size_t cell) {
    Text text = {0};
    param_key_print(&text, &knob->param, cell);
    const char *key = arena_strdup(arena, text_string(&text));
    text_free(&text);
    return key;
}

cJSON *balance_values(const Balance *balance, const Layer *layer) {
    Arena arena = {0};
    Value *values = arena_alloc(&arena, balance->cell_count, sizeof *values);
    for (size_t i = 0; i < balance->cell_count; i++) values[i] = balance_value(balance, layer, i);
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; i < balance->knobs.count; i++) {
        const Knob *knob = &balance->knobs.items[i];
        json_put(object, knob->param.name, param_cells_to_json(&knob->param, values + knob->first));
    }
    arena_free(&arena);
    return object;
}

cJSON *balance_by_key(const Balance *balance, const Cell *cells) {
    Arena arena = {0};
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; i < balance->knobs.count; i++) {
        const Knob *knob = &balance->knobs.items[i];
        /* The keys are distinct, so they are spared json_put's search. */
        for (size_t cell = 0; cell < knob->param.cell_count; cell++)
            if (cells[knob->first + cell].set)
                cJSON_AddItemToObject(object, balance_key(&arena, knob, cell),
                                      param_to_json(&knob->param, cells[knob->first + cell].value));
    }
    arena_free(&arena);
    return object;
}

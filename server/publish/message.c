#include "server/publish/message.h"

#include <string.h>

#include "server/push/advice.h"
#include "server/store/tuning/sampling.h"
#include "server/tuner/tuner.h"

/* A table or row of this many cells, all overridden, goes under one key. */
enum { FEWEST_TOGETHER = 64 };

/* One value if the cells agree, and otherwise an array for each axis from `depth` on. */
static cJSON *slice_json(const Param *param, int depth, const Cell *cells, size_t count) {
    Arena arena = {0};
    Value *values = arena_alloc(&arena, count, sizeof *values);
    bool agree = true;
    for (size_t i = 0; i < count; i++) {
        values[i] = cells[i].value;
        agree &= param_equal(param, values[i], values[0]);
    }
    /* What is left of a table after an index is a smaller table. */
    Param rest = *param;
    rest.axis_count = agree ? 0 : param->axis_count - depth;
    if (depth == 1) rest.axes[0] = rest.axes[1];
    cJSON *json = param_cells_to_json(&rest, values);
    arena_free(&arena);
    return json;
}

static void add_slice(cJSON *values, const Knob *knob, const Layer *layer, int depth, size_t first,
                      size_t count) {
    const Param *param = &knob->param;
    const Cell *cells = layer->overrides + knob->first + first;
    size_t set = 0;
    for (size_t i = 0; i < count; i++) set += cells[i].set;
    if (!set) return;
    if (depth < param->axis_count && (set < count || count < FEWEST_TOGETHER)) {
        size_t stride = count / (size_t)(param->axes[depth].to - param->axes[depth].from + 1);
        for (size_t i = 0; i < count; i += stride)
            add_slice(values, knob, layer, depth + 1, first + i, stride);
        return;
    }
    Text key = {0};
    param_key_print(&key, param, first);
    for (int axis = depth; !key.failed && axis < param->axis_count; axis++)
        *strrchr(key.data, '[') = '\0';
    /* The keys are distinct, so they are spared json_put's search. */
    cJSON_AddItemToObject(values, text_string(&key), slice_json(param, depth, cells, count));
    text_free(&key);
}

cJSON *values_layers(const Balance *balance) {
    cJSON *layers = cJSON_CreateArray();
    for (size_t i = 0; i < balance->layers.count; i++) {
        const Layer *layer = &balance->layers.items[i];
        cJSON *values = cJSON_CreateObject();
        for (size_t j = 0; j < balance->knobs.count; j++)
            add_slice(values, &balance->knobs.items[j], layer, 0, 0,
                      balance->knobs.items[j].param.cell_count);
        if (!values || !values->child) {
            cJSON_Delete(values);
            continue;
        }
        cJSON *json = cJSON_CreateObject();
        json_put(json, "source", json_string(layer->difficulty ? "difficulty" : "base"));
        if (layer->difficulty) json_put(json, "difficulty", json_string(layer->difficulty));
        json_put(json, "values", values);
        json_push(layers, json);
    }
    return layers;
}

cJSON *values_message(Store *store, const Balance *balance, const Session *session,
                      const char *player, Error *error) {
    cJSON *sampling = store_sampling(store, session->game_id, error);
    if (!sampling) return NULL;

    cJSON *message = cJSON_CreateObject();
    json_put(message, "type", json_string("values"));
    json_put(message, "revision", json_int(balance->revision));
    if (balance->published) json_put(message, "published", json_int(balance->published));
    if (balance->aside.count || balance->push.set) json_put(message, "partial", cJSON_CreateTrue());
    json_put(message, "player", json_string(player));
    json_put(message, "layers", values_layers(balance));
    json_put(message, "sampling", sampling);
    return json_if(advice_put(store, balance, balance->revision, message, error) &&
                       tuner_add_layers(store, balance, session, player, message, error),
                   message);
}

#include "server/values/message.h"

#include "server/push/advice.h"
#include "server/tuner/tuner.h"

static void add_override_layers(cJSON *layers, const Balance *balance) {
    for (size_t i = 0; i < balance->layers.count; i++) {
        const Layer *layer = &balance->layers.items[i];
        cJSON *values = balance_overrides(balance, layer);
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
}

cJSON *values_message(Store *store, const Balance *balance, const Session *session,
                      const char *player, Error *error) {
    cJSON *sampling = store_sampling(store, session->game_id, error);
    if (!sampling) return NULL;

    /* Weakest first. */
    cJSON *layers = cJSON_CreateArray();
    add_override_layers(layers, balance);

    cJSON *message = cJSON_CreateObject();
    json_put(message, "type", json_string("values"));
    json_put(message, "revision", json_int(balance->revision));
    json_put(message, "player", json_string(player));
    json_put(message, "layers", layers);
    json_put(message, "sampling", sampling);
    if (advice_put(store, balance, balance->revision, message, error) &&
        (session->audience == AUDIENCE_TRIALS ||
         tuner_add_layers(store, balance, player, message, error)))
        return message;
    cJSON_Delete(message);
    return NULL;
}

/* The record is a JSON array of {difficulty, key, value, since}. */
#include "server/pull/record.h"

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/path.h"

enum { MAX_SIZE = 256 << 20 };

static const char *path_of(Arena *arena, const AspectSet *set) {
    const char *first = set->sources.count ? path_real(arena, set->sources.items[0]->path) : NULL;
    if (!first) return NULL;
    char hash[HASH_TEXT_SIZE];
    hash_format(hash_string(HASH_START, first), hash);
    return path_in_state(arena, arena_printf(arena, "pulled/%s.json", hash));
}

Written *record_cell(const PullRecord *record, const Layer *layer, size_t cell) {
    const Balance *files = record->files;
    return &record->cells[(size_t)(layer - files->layers.items) * files->cell_count + cell];
}

PullRecord record_read(const AspectSet *set, const Balance *files) {
    Arena *arena = files->arena;
    PullRecord record = {
        files, path_of(arena, set),
        arena_alloc(arena, files->layers.count * files->cell_count, sizeof(Written))};
    Text *text = arena_text(arena);
    if (!record.path || !file_read(record.path, MAX_SIZE, text, NULL)) return record;
    const cJSON *entry,
        *entries = json_keep(arena, json_parse(text_string(text), text->length, NULL));
    cJSON_ArrayForEach(entry, entries) {
        CellPlace place;
        Value value;
        if (balance_place(files, json_get_string(entry, "difficulty", NULL),
                          json_get_string(entry, "key", ""), &place, NULL) &&
            param_from_json(&place.knob->param, json_get(entry, "value"), &value, NULL))
            *record_cell(&record, place.layer, place.cell) =
                (Written){value, true, json_get_int(entry, "since", 0)};
    }
    return record;
}

static void add_entries(const PullRecord *record, const Layer *layer, const Knob *knob,
                        cJSON *entries) {
    for (size_t i = 0; i < knob->param.cell_count; i++) {
        const Written *written = record_cell(record, layer, knob->first + i);
        if (!written->known) continue;
        json_push(entries,
                  JSON_OBJECT({"difficulty", json_string(layer->difficulty)},
                              {"key", json_string(balance_key(record->files->arena, knob, i))},
                              {"value", param_to_json(&knob->param, written->value)},
                              {"since", json_int(written->since)}));
    }
}

bool record_write(const PullRecord *record, Error *error) {
    const Balance *files = record->files;
    cJSON *entries = json_keep(files->arena, cJSON_CreateArray());
    for (size_t i = 0; i < files->layers.count; i++)
        for (size_t j = 0; j < files->knobs.count; j++)
            add_entries(record, &files->layers.items[i], &files->knobs.items[j], entries);
    if (!record->path || !cJSON_GetArraySize(entries)) return true;
    Text *text = arena_text(files->arena);
    json_print(text, entries);
    return folder_make(path_folder(files->arena, record->path), error) &&
           file_write(record->path, text_string(text), text->length, error);
}

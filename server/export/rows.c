/* Exports of sessions and rounds, whose rows the store gives as JSON. */
#include "server/export/csv.h"
#include "server/export/export.h"

typedef struct {
    Export *export;
    Strings params, metrics;
} Table;

static void add_members(Text *out, const cJSON *object, const Strings *names) {
    for (size_t i = 0; i < names->count; i++) {
        text_add_char(out, ',');
        csv_add_json(out, json_get(object, names->items[i]));
    }
}

static bool write_row(void *context, const cJSON *row, Error *error) {
    Table *table = context;
    Text *out = &table->export->out;
    if (!table->export->csv) {
        json_print(out, row);
        return export_end_row(table->export, error);
    }
    const cJSON *member;
    cJSON_ArrayForEach(member, row) {
        csv_add_json(out, member);
        if (member->next) text_add_char(out, ',');
    }
    add_members(out, json_get(row, "params"), &table->params);
    add_members(out, json_get(row, "metrics"), &table->metrics);
    return export_end_row(table->export, error);
}

bool export_sessions(Export *export, Error *error) {
    if (export->csv) text_add(&export->out, SESSION_COLUMNS "\n");
    return store_scan_sessions(export->request->store, &export->scope, write_row,
                               &(Table){.export = export}, error);
}

bool export_rounds(Export *export, Error *error) {
    Table table = {.export = export};
    if (export->csv) {
        text_add(&export->out, ROUND_COLUMNS);
        if (!export_spread(export, "params", NAMES_OF_PARAMS, &table.params, error) ||
            !export_spread(export, "metrics", NAMES_OF_METRICS, &table.metrics, error))
            return false;
        text_add_char(&export->out, '\n');
    }
    return store_scan_rounds(export->request->store, &export->scope, write_row, &table, error);
}

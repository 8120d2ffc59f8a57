/* Exports of sessions and rounds. */
#include "base/csv.h"
#include "server/query/field.h"
#include "server/routes/export/export.h"

/* The objects of a round whose members get columns of their own in CSV. */
static const char *const spread[] = {"params", "metrics"};

typedef struct {
    Export *export;
    ScanKind kind;
    bool spreads; /* Its objects get a column for each member. */
    NameSet members[COUNT_OF(spread)];
    Strings columns[COUNT_OF(spread)];
} RowWriter;

static bool write_json(void *context, const Field *row, Error *error) {
    const RowWriter *table = context;
    field_print_row(&table->export->out, table->kind, row);
    return export_end_row(table->export, error);
}

static bool write_csv(void *context, const Field *row, Error *error) {
    const RowWriter *table = context;
    Text *out = &table->export->out;
    for (int i = 0; i < scan_tables[table->kind].width; i++) {
        if (i) text_add_char(out, ',');
        field_print_csv(out, row[i]);
    }
    for (size_t i = 0; table->spreads && i < COUNT_OF(spread); i++) {
        cJSON *object = field_parse(scan_field(table->kind, row, spread[i]), error);
        if (!object) return false;
        for (size_t j = 0; j < table->columns[i].count; j++) {
            text_add_char(out, ',');
            csv_add_json(out, json_get(object, table->columns[i].items[j]));
        }
        cJSON_Delete(object);
    }
    return export_end_row(table->export, error);
}

static bool note_members(void *context, const Field *row, Error *error) {
    RowWriter *table = context;
    for (size_t i = 0; table->spreads && i < COUNT_OF(spread); i++) {
        cJSON *object = field_parse(scan_field(table->kind, row, spread[i]), error);
        if (!object) return false;
        for (const cJSON *member = object->child; member; member = member->next)
            names_number(table->export->request->arena, &table->members[i], member->string);
        cJSON_Delete(object);
    }
    return true;
}

static bool scan(RowWriter *table, RowVisitor *visit, Error *error) {
    const Export *export = table->export;
    return store_scan(export->request->store, table->kind, &export->scope, visit, table, error);
}

bool export_rows(Export *export, Error *error) {
    RowWriter table = {export, export->depth == EXPORT_ROUNDS ? SCAN_ROUNDS : SCAN_SESSIONS,
                       .spreads = export->depth == EXPORT_ROUNDS};
    if (!export->csv) return scan(&table, write_json, error);

    if (table.spreads && !scan(&table, note_members, error)) return false;
    for (int i = 0; i < scan_tables[table.kind].width; i++)
        text_printf(&export->out, "%s%s", i ? "," : "", scan_tables[table.kind].columns[i].name);
    for (size_t i = 0; table.spreads && i < COUNT_OF(spread); i++)
        table.columns[i] = export_spread(export, spread[i], table.members[i].all);
    text_add_char(&export->out, '\n');
    return scan(&table, write_csv, error);
}

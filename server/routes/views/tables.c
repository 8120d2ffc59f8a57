/* The balance matrix to and from a spreadsheet. */
#include "server/routes/views/views.h"

#include <string.h>

#include "base/csv.h"
#include "weaver/language/sheets/table.h"

static const Knob *find_table(const Request *request, const char *name, Balance *balance,
                              Error *error) {
    Game game;
    if (!request_balance(request, REVISION_LATEST, &game, balance, error)) return NULL;
    const Knob *knob = balance_knob(balance, name, error);
    if (!knob || knob->param.axis_count > 0) return knob;
    error_set(error, ERROR_INVALID, "%s is not a table", name);
    return NULL;
}

static cJSON *cells_json(const Param *param, const TableCells *table) {
    cJSON *cells = cJSON_CreateArray();
    for (size_t i = 0, width = table_width(param); i < param->cell_count; i++) {
        if (!table->given[i]) continue;
        json_push(cells,
                  JSON_OBJECT({"row", json_uint(i / width)}, {"column", json_uint(i % width)},
                              {"value", param_to_json(param, table->values[i])}));
    }
    return JSON_OBJECT({"cells", cells});
}

cJSON *view_read_table(Request *request, Error *error) {
    const char *bytes = json_get_string(request->body, "text", "");
    TableText text = {
        bytes, strlen(bytes), json_get_string(request->body, "difficulty", NULL), {0}};
    int64_t top = json_get_int(request->body, "row", -1);
    int64_t left = json_get_int(request->body, "column", -1);
    Balance balance;
    const Knob *knob =
        find_table(request, json_get_string(request->body, "param", ""), &balance, error);
    if (!knob) return NULL;
    for (size_t i = 1; i < balance.layers.count; i++)
        LIST_PUSH(request->arena, &text.difficulties, balance.layers.items[i].difficulty);

    const Param *param = &knob->param;
    TableCells table;
    bool read = top < 0 || left < 0 ? table_read(request->arena, param, text, &table, error)
                                    : table_paste(request->arena, param, text, (size_t)top,
                                                  (size_t)left, &table, error);
    return read ? cells_json(param, &table) : NULL;
}

static void write_cell(Text *out, const Param *param, Value value) {
    cJSON *json = param_to_json(param, value);
    csv_add_json(out, json);
    cJSON_Delete(json);
}

static void write_label(Text *out, const Axis *axis, size_t place) {
    if (axis->names)
        csv_add_json(out, cJSON_GetArrayItem(axis->names, (int)place));
    else
        axis_print_row(out, axis, place);
}

bool view_write_table(Request *request, Error *error) {
    Balance balance;
    const Knob *knob = find_table(request, request_text(request, "param", ""), &balance, error);
    const Layer *layer =
        knob ? balance_layer(&balance, request_text(request, "difficulty", NULL), error) : NULL;
    if (!layer) return false;

    const Param *param = &knob->param;
    size_t columns = table_width(param);
    Text out = {0};
    csv_add_text(&out, param->axes[0].name);
    if (param->axis_count == 1) text_printf(&out, ",%s", param->name);
    for (size_t i = 0; param->axis_count == 2 && i < columns; i++) {
        text_add_char(&out, ',');
        write_label(&out, &param->axes[1], i);
    }
    for (size_t i = 0, row = 0, next_row = 0; i < param->cell_count; i++) {
        if (i == next_row) {
            text_add_char(&out, '\n');
            write_label(&out, &param->axes[0], row++);
            next_row += columns;
        }
        text_add_char(&out, ',');
        write_cell(&out, param, balance_value(&balance, layer, knob->first + i));
    }
    text_add_char(&out, '\n');

    request->sink->content_type = "text/csv; charset=utf-8";
    bool ok = sink_flush(request->sink, &out, error);
    text_free(&out);
    return ok;
}

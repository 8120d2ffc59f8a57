/* The balance matrix to and from a spreadsheet. */
#include "server/views/views.h"

#include <inttypes.h>
#include <string.h>

#include "server/export/csv.h"
#include "server/values/balance.h"
#include "weaver/language/table.h"

static size_t column_count(const Param *param) {
    return param->axis_count == 2 ? (size_t)(param->axes[1].to - param->axes[1].from) + 1 : 1;
}

static const Knob *find_table(const Request *request, const char *name, Balance *balance,
                              Error *error) {
    Game game;
    if (!request_game(request, &game, error) ||
        !balance_load(request->store, request->arena, game.id, 0, REVISION_LATEST, balance, error))
        return NULL;
    const Knob *knob = balance_knob(balance, name, error);
    if (!knob || knob->param.axis_count > 0) return knob;
    error_set(error, ERROR_INVALID, "%s is not a table", name);
    return NULL;
}

/* Cells that were copied without their headings, and where they are to go. */
typedef struct {
    Strings lines;
    char separator;
    size_t columns;
    int64_t top, left;
} Paste;

static Paste split_paste(Arena *arena, const char *text, int64_t top, int64_t left) {
    Paste paste = {.top = top, .left = left, .columns = 1};
    paste.separator = strchr(text, ';') && !strchr(text, '\t') ? ';' : '\t';
    for (char *rest = arena_strdup(arena, text), *line; (line = strsep(&rest, "\r\n"));)
        if (line[strspn(line, " \t;")]) LIST_PUSH(arena, &paste.lines, line);
    for (const char *at = paste.lines.count ? paste.lines.items[0] : ""; *at; at++)
        paste.columns += *at == paste.separator;
    return paste;
}

/* Gives the cells headings of their own, so that they are read by the same rules as a file. */
static bool read_paste(Arena *arena, const Param *param, const Paste *paste, Table *out,
                       Error *error) {
    size_t columns = column_count(param), rows = param->cell_count / columns;
    if ((size_t)paste->top + paste->lines.count > rows ||
        (size_t)paste->left + paste->columns > columns)
        return error_set(error, ERROR_INVALID,
                         "%zu rows of %zu cells do not fit from row %" PRId64 ", column %" PRId64
                         ": %s has %zu rows of %zu",
                         paste->lines.count, paste->columns, paste->top + 1, paste->left + 1,
                         param->name, rows, columns);
    Param part = *param;
    part.axis_count = 2;
    part.axes[0] = (Axis){"row", 1, (int64_t)paste->lines.count};
    part.axes[1] = (Axis){"column", 1, (int64_t)paste->columns};
    part.cell_count = paste->lines.count * paste->columns;

    Text text = {0};
    text_add(&text, "row");
    for (size_t i = 1; i <= paste->columns; i++) text_printf(&text, "%c%zu", paste->separator, i);
    for (size_t i = 0; i < paste->lines.count; i++)
        text_printf(&text, "\n%zu%c%s", i + 1, paste->separator, paste->lines.items[i]);
    bool ok =
        table_read(arena, &part, arena_strdup(arena, text_string(&text)), text.length, out, error);
    text_free(&text);

    const char *cause = ok ? NULL : strstr(error->message, ": ");
    if (!cause || out->misfit.row < 2 || out->misfit.column < 2) return ok;
    return error_set(error, error->kind, "row %u, column %u of what was pasted%s",
                     out->misfit.row - 1, out->misfit.column - 1, cause);
}

static cJSON *cells_json(const Param *param, const Value *values, size_t count,
                         const Paste *place) {
    cJSON *answer = cJSON_CreateObject(), *cells = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++) {
        cJSON *cell = cJSON_CreateObject();
        json_put(cell, "row", json_uint((size_t)place->top + i / place->columns));
        json_put(cell, "column", json_uint((size_t)place->left + i % place->columns));
        json_put(cell, "value", param_to_json(param, values[i]));
        json_push(cells, cell);
    }
    json_put(answer, "cells", cells);
    return answer;
}

cJSON *view_read_table(Request *request, Error *error) {
    const char *text = json_get_string(request->body, "text", "");
    int64_t top = json_get_int(request->body, "row", -1);
    int64_t left = json_get_int(request->body, "column", -1);
    Balance balance;
    const Knob *knob =
        find_table(request, json_get_string(request->body, "param", ""), &balance, error);
    if (!knob) return NULL;

    const Param *param = &knob->param;
    size_t columns = column_count(param);
    Table table;
    if (table_read(request->arena, param, text, strlen(text), &table, error))
        return cells_json(param, table.values, param->cell_count, &(Paste){.columns = columns});
    if (top < 0 || left < 0 || error->kind == ERROR_LIMIT) return NULL;

    /* Text that is larger than the table was meant to have headings, so that error stands. */
    Paste paste = split_paste(request->arena, text, top, left);
    if (paste.lines.count == 0 || paste.lines.count > param->cell_count / columns) return NULL;
    if (!read_paste(request->arena, param, &paste, &table, error)) return NULL;
    return cells_json(param, table.values, paste.lines.count * paste.columns, &paste);
}

static void write_cell(Text *out, const Param *param, Value value) {
    cJSON *json = param_to_json(param, value);
    csv_add_json(out, json);
    cJSON_Delete(json);
}

bool view_write_table(Request *request, Error *error) {
    Balance balance;
    const Knob *knob = find_table(request, request_text(request, "param", ""), &balance, error);
    const Layer *layer =
        knob ? balance_layer(&balance, request_text(request, "difficulty", NULL), error) : NULL;
    if (!layer) return false;

    const Param *param = &knob->param;
    size_t columns = column_count(param);
    Text out = {0};
    csv_add_text(&out, param->axes[0].name);
    if (param->axis_count == 1) text_printf(&out, ",%s", param->name);
    for (size_t i = 0; param->axis_count == 2 && i < columns; i++)
        text_printf(&out, ",%" PRId64, param->axes[1].from + (int64_t)i);
    int64_t row = param->axes[0].from;
    for (size_t i = 0, next_row = 0; i < param->cell_count; i++) {
        if (i == next_row) {
            text_printf(&out, "\n%" PRId64, row++);
            next_row += columns;
        }
        text_add_char(&out, ',');
        write_cell(&out, param, balance_value(&balance, layer, knob->first + i));
    }
    text_add_char(&out, '\n');

    request->sink->content_type = "text/csv; charset=utf-8";
    bool ok = out.failed ? error_no_memory(error)
                         : request->sink->write(request->sink, out.data, out.length, error);
    text_free(&out);
    return ok;
}

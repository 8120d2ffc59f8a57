#include "weaver/language/sheets/table.h"

#include <string.h>

#include "weaver/language/sheets/layout.h"

size_t table_width(const Param *param) {
    return param->axis_count == 2 ? layout_length(param->axes[1]) : 1;
}

static bool begin(TableReading *reading, TableText text, const char *separators) {
    Arena *arena = reading->arena;
    size_t count = reading->param->cell_count;
    *reading->table = (TableCells){.values = arena_alloc(arena, count, sizeof(Value)),
                                   .places = arena_alloc(arena, count, sizeof(TablePlace)),
                                   .given = arena_alloc(arena, count, sizeof(bool))};
    reading->cells = arena_alloc(arena, count, sizeof(SheetField *));
    reading->difficulty = text.difficulty;
    reading->difficulties = text.difficulties;
    if (!reading->param->axis_count)
        return error_set(reading->error, ERROR_INVALID, "%s is not a table", reading->param->name);
    return sheet_read(arena, text, separators, &reading->sheet, reading->table, reading->error);
}

/* A comma may also be a decimal mark, so it loses a tie. */
static const char file_separators[] = ",|;\t";

bool table_name_rows(Arena *arena, Param *param, TableText text, TableCells *out, Error *error) {
    TableReading reading = {arena, param, .table = out, .error = error};
    return sheet_read(arena, text, file_separators, &reading.sheet, out, error) &&
           layout_find_names(&reading, param->axes);
}

static bool find_cells(TableReading *reading, TableText text) {
    return begin(reading, text, file_separators) &&
           (reading->param->axis_count == 2 ? layout_find_grid : layout_find_list)(reading);
}

bool table_read(Arena *arena, const Param *param, TableText text, TableCells *out, Error *error) {
    TableReading reading = {arena, param, .table = out, .error = error};
    return find_cells(&reading, text) && table_read_values(&reading);
}

/* Whether what was copied has labels along its top and its side, around an empty corner. */
static bool has_labels(const TableReading *reading) {
    const Param *param = reading->param;
    Sheet sheet = reading->sheet;
    if (sheet_field(sheet.items[0], 1) || sheet.count < 2 || sheet.items->items->place.row != 1)
        return false;
    for (size_t i = 0; i < sheet.items->count + sheet.count - 1; i++) {
        bool on_top = i < sheet.items->count;
        const SheetField *field = on_top ? &sheet.items->items[i]
                                         : sheet_field(sheet.items[i - sheet.items->count + 1], 1);
        Axis axis = param->axes[on_top && param->axis_count == 2];
        int64_t label;
        if (!field || !table_label(reading->arena, axis, field->text, &label) ||
            !layout_on_axis(axis, label))
            return false;
    }
    return true;
}

bool table_paste(Arena *arena, const Param *param, TableText text, size_t row, size_t column,
                 TableCells *out, Error *error) {
    TableReading whole = {arena, param, .table = out, .error = error};
    if (find_cells(&whole, text)) return table_read_values(&whole);

    TableCells bare;
    TableReading reading = {arena, param, .table = &bare};
    if (!begin(&reading, text, param->type == VALUE_STRING ? "\t" : ";\t")) return false;
    Sheet sheet = reading.sheet;
    if (!sheet.count) return false;
    /* A column may be copied with its heading. */
    size_t headed = sheet.count > 1 && sheet.items->count == 1 &&
                    table_names(sheet.items->items->text, param->name);
    size_t above = headed ? sheet.items->items->place.row : 0;
    size_t width = table_width(param), height = param->cell_count / width, columns = 0;
    size_t rows = sheet.items[sheet.count - 1].items->place.row - above;
    for (size_t i = 0; i < sheet.count; i++) {
        size_t last = sheet.items[i].items[sheet.items[i].count - 1].column;
        if (last > columns) columns = last;
    }
    /* Such text was meant to have headings, so the error about those stands. */
    if (table_names(sheet.items->items->text, param->axes[0].name) ||
        (rows > height && columns > width))
        return false;
    if (has_labels(&reading))
        return error_set(error, ERROR_INVALID,
                         "it has headings for only a part of %s; copy the whole table, or cells "
                         "without headings",
                         param->name);

    *out = bare;
    reading.table = out;
    reading.error = error;
    if (row >= height || rows > height - row || column >= width || columns > width - column)
        return error_set(error, ERROR_INVALID,
                         "%zu rows of %zu cells do not fit from row %zu, column %zu: %s has %zu "
                         "rows of %zu",
                         rows, columns, row + 1, column + 1, param->name, height, width);
    for (size_t i = headed; i < sheet.count; i++)
        for (size_t j = 0; j < sheet.items[i].count; j++) {
            const SheetField *field = &sheet.items[i].items[j];
            reading
                .cells[(row + field->place.row - above - 1) * width + column + field->column - 1] =
                field;
        }
    if (table_read_values(&reading)) return true;
    const char *cause = arena_strdup(arena, strstr(error->message, ": "));
    return error_set(error, error->kind, "row %u, column %u of what was pasted%s", out->misfit.row,
                     out->misfit.column, cause);
}

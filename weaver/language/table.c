/* Finds a table in a sheet by its axes' labels, and then reads its cells. */
#include "weaver/language/table.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "weaver/language/sheet.h"

typedef struct {
    Arena *arena;
    const Param *param;
    Sheet sheet;
    const Field **cells; /* The field of each of the parameter's cells. */
    Table *table;
    Error *error;
} Reading;

static const char digits[] = "0123456789";

static bool refuse(Reading *reading, TablePlace place, const char *format, ...) PRINTF_LIKE(3, 4);
static bool refuse(Reading *reading, TablePlace place, const char *format, ...) {
    char why[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why, sizeof why, format, arguments);
    va_end(arguments);
    reading->table->misfit = place;
    return error_set(reading->error, ERROR_INVALID, "row %u, column %u: %s", place.row,
                     place.column, why);
}

static size_t axis_length(Axis axis) { return (size_t)(axis.to - axis.from) + 1; }

/* A label is a whole number, alone or after the axis's name or initial: 3, 3.0, Level 3, L3. */
static bool read_label(Arena *arena, Axis axis, const char *text, int64_t *out) {
    text += strspn(text, " ");
    size_t named = strlen(axis.name);
    if (strncasecmp(text, axis.name, named) != 0) named = !strncasecmp(text, axis.name, 1);
    text += named;
    text += strspn(text, " _");
    size_t length = strcspn(text, " ");
    if (text[length + strspn(text + length, " ")]) return false;
    cJSON number = {.type = cJSON_Raw, .valuestring = arena_copy(arena, text, length)};
    char *comma = strchr(number.valuestring, ',');
    if (comma) *comma = '.';
    return json_as_int(&number, out);
}

static bool on_axis(Axis axis, int64_t label) { return label >= axis.from && label <= axis.to; }

/* Reads a label that must be on the axis and not yet `seen`, and gives its place there. */
static bool take_label(Reading *reading, Axis axis, const Field *field, bool *seen, size_t *out) {
    int64_t label;
    if (!read_label(reading->arena, axis, field->text, &label) || !on_axis(axis, label))
        return refuse(reading, field->place, "expected %s %lld to %lld, found '%.40s'", axis.name,
                      (long long)axis.from, (long long)axis.to, field->text);
    *out = (size_t)(label - axis.from);
    if (seen[*out])
        return refuse(reading, field->place, "%s %lld comes twice", axis.name, (long long)label);
    return seen[*out] = true;
}

static bool all_seen(Reading *reading, Axis axis, const bool *seen, TablePlace place) {
    for (size_t i = 0; i < axis_length(axis); i++)
        if (!seen[i])
            return refuse(reading, place, "%s %lld is missing", axis.name,
                          (long long)axis.from + (long long)i);
    return true;
}

/* The place of an empty cell, or of one past the end, shown by a field near it. */
static TablePlace near(const Field *field, uint32_t row, uint32_t column) {
    return (TablePlace){field->place.offset, field->place.length, row, column};
}

/* Which column of the file holds which index of the last axis. */
typedef struct {
    uint32_t column;
    size_t index;
} Column;
typedef LIST(Column) Columns;

static bool take_values(Reading *reading, Row row, size_t from, Columns columns,
                        const Field **out) {
    static const Field empty = {.text = ""};
    size_t at = from;
    for (size_t i = 0; i < columns.count; i++) {
        Column column = columns.items[i];
        if (at < row.count && row.items[at].place.column < column.column) break;
        if (at < row.count && row.items[at].place.column == column.column)
            out[column.index] = &row.items[at++];
        else if (reading->param->type == VALUE_STRING)
            out[column.index] = &empty;
        else
            return refuse(reading,
                          near(&row.items[at ? at - 1 : 0], row.items->place.row, column.column),
                          "this cell is empty");
    }
    return at == row.count ||
           refuse(reading, row.items[at].place, "'%.40s' is outside the table", row.items[at].text);
}

/* A line of text by itself below the table is a note. */
static bool is_note(Reading *reading, Row row) {
    int64_t label;
    const char *text = row.items->text;
    return row.count == 1 && !read_label(reading->arena, reading->param->axes[0], text, &label) &&
           (*text == '#' || text[strspn(text, "0123456789+-.,;\t ")]);
}

/* Each row from `first` on is a label of the first axis, and then a value in each column. */
static bool take_rows(Reading *reading, size_t first, Columns columns) {
    Axis axis = reading->param->axes[0];
    bool *seen = arena_alloc(reading->arena, axis_length(axis), sizeof *seen);
    for (size_t i = first; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        size_t index = 0;
        if (is_note(reading, row)) continue;
        if (row.items->place.column >= columns.items->column)
            return refuse(reading, near(row.items, row.items->place.row, columns.items->column - 1),
                          "this row has no %s", axis.name);
        if (!take_label(reading, axis, row.items, seen, &index) ||
            !take_values(reading, row, 1, columns, reading->cells + index * columns.count))
            return false;
    }
    const Field *last = reading->sheet.items[reading->sheet.count - 1].items;
    return all_seen(reading, axis, seen, near(last, last->place.row + 1, last->place.column));
}

/* The header is the first row with all of the axis's labels. Failing that, the first with two
 * numbers is taken for it, so that the error can say what is wrong there. */
static size_t find_header(Reading *reading, Axis axis) {
    size_t likely = SIZE_MAX;
    for (size_t i = 0; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        size_t numbers = 0, labels = 0;
        for (size_t j = 0; j < row.count; j++) {
            int64_t label;
            if (!read_label(reading->arena, axis, row.items[j].text, &label)) continue;
            numbers++;
            labels += on_axis(axis, label);
        }
        /* Values can look like labels, so a header that is nearly right ends the search too. */
        if (labels >= axis_length(axis) || (labels >= 2 && labels == numbers)) return i;
        if (numbers >= 2 && likely == SIZE_MAX) likely = i;
    }
    return likely == SIZE_MAX ? 0 : likely;
}

/* Labels stand to the right of the column `corner`. */
static bool take_header(Reading *reading, Axis axis, Row row, uint32_t corner, Columns *out) {
    bool *seen = arena_alloc(reading->arena, axis_length(axis), sizeof *seen);
    for (size_t i = 0; i < row.count; i++) {
        Column column = {.column = row.items[i].place.column};
        if (column.column <= corner) continue;
        if (!take_label(reading, axis, &row.items[i], seen, &column.index)) return false;
        LIST_PUSH(reading->arena, out, column);
    }
    const Field *last = &row.items[row.count - 1];
    return all_seen(reading, axis, seen, near(last, last->place.row, last->place.column + 1)) &&
           out->items;
}

/* Whether the row after a header has nothing but a value under each of its labels. */
static bool lacks_labels(Reading *reading, const Row *header) {
    Axis axis = reading->param->axes[1];
    int64_t label;
    return header[0].count == axis_length(axis) && header[1].count == header[0].count &&
           header[0].items->place.column == header[1].items->place.column &&
           read_label(reading->arena, axis, header->items->text, &label);
}

static bool find_grid(Reading *reading) {
    Sheet sheet = reading->sheet;
    Axis axis = reading->param->axes[1];
    size_t header = find_header(reading, axis);
    uint32_t corner = UINT32_MAX;
    for (size_t i = header + 1; i < sheet.count; i++) {
        uint32_t column = sheet.items[i].items->place.column;
        if (column < corner && !is_note(reading, sheet.items[i])) corner = column;
    }
    if (header + 1 < sheet.count && lacks_labels(reading, &sheet.items[header]))
        return refuse(reading, sheet.items[header + 1].items->place,
                      "expected a column of %s numbers to the left of the values",
                      reading->param->axes[0].name);
    Columns columns = {0};
    return take_header(reading, axis, sheet.items[header], corner == UINT32_MAX ? 1 : corner,
                       &columns) &&
           take_rows(reading, header + 1, columns);
}

/* Each row from `first` on is a value and then its label. */
static bool take_reversed_rows(Reading *reading, size_t first) {
    Axis axis = reading->param->axes[0];
    bool *seen = arena_alloc(reading->arena, axis_length(axis), sizeof *seen);
    for (size_t i = first; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        size_t index = 0;
        if (is_note(reading, row)) continue;
        if (row.count != 2)
            return refuse(reading, row.items->place, "expected a value and its %s", axis.name);
        if (!take_label(reading, axis, &row.items[1], seen, &index)) return false;
        reading->cells[index] = row.items;
    }
    return all_seen(reading, axis, seen, reading->sheet.items[first - 1].items[1].place);
}

static bool find_column(Reading *reading) {
    for (size_t i = 0; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        if (row.count == 2 && !strcasecmp(row.items[1].text, reading->param->axes[0].name))
            return take_reversed_rows(reading, i + 1);
        int64_t label;
        if (!read_label(reading->arena, reading->param->axes[0], row.items->text, &label)) continue;
        Column column = {.column = row.count > 1 ? row.items[1].place.column
                                                 : row.items->place.column + 1};
        return take_rows(reading, i, (Columns){&column, 1, 1});
    }
    return refuse(reading, reading->sheet.items->items->place,
                  "expected a column of %s numbers, with a value beside each",
                  reading->param->axes[0].name);
}

/* The last two rows are the labels and the values, perhaps each after a caption. */
static bool find_row(Reading *reading) {
    Axis axis = reading->param->axes[0];
    const Row *header = &reading->sheet.items[reading->sheet.count - 2], *values = header + 1;
    int64_t label;
    bool captioned = !read_label(reading->arena, axis, header->items->text, &label);
    Columns columns = {0};
    return take_header(reading, axis, *header, captioned ? header->items->place.column : 0,
                       &columns) &&
           take_values(reading, *values, values->items->place.column < columns.items->column,
                       columns, reading->cells);
}

static bool find_cells(Reading *reading) {
    Sheet sheet = reading->sheet;
    if (!sheet.count) return error_set(reading->error, ERROR_INVALID, "the table is empty");
    if (reading->param->axis_count == 2) return find_grid(reading);
    if (find_column(reading)) return true;
    /* Its error stands, unless the table is plainly on its side. */
    if (sheet.count < 2) return false;
    bool wide = sheet.items[sheet.count - 1].count > 2 && sheet.items[sheet.count - 2].count > 2;
    Table unwanted;
    Reading sideways = *reading;
    if (!wide || sheet.count > reading->param->cell_count) {
        sideways.table = &unwanted;
        sideways.error = NULL;
    }
    return find_row(&sideways);
}

/* The point or comma in a number such as 1,234, where it may group thousands. Otherwise 0. */
static char doubtful_mark(const char *text) {
    text += *text == '-';
    size_t whole = strspn(text, digits);
    const char *mark = text + whole;
    bool doubtful = whole >= 1 && whole <= 3 && *text != '0' && (*mark == '.' || *mark == ',') &&
                    strspn(mark + 1, digits) == 3 && !mark[4];
    return doubtful ? *mark : '\0';
}

/* The file's decimal mark, by the numbers that leave no doubt, or else by its separator. */
static char find_decimal_mark(Reading *reading) {
    bool commas = false, points = false;
    for (size_t i = 0; i < reading->param->cell_count; i++) {
        const char *text = reading->cells[i]->text;
        commas |= !doubtful_mark(text) && strchr(text, ',');
        points |= !doubtful_mark(text) && strchr(text, '.');
    }
    if (commas || points) return commas && points ? '\0' : commas ? ',' : '.';
    if (reading->table->separator != ';') return '.';
    return reading->param->type == VALUE_FLOAT ? ',' : '\0';
}

static bool read_values(Reading *reading) {
    const Param *param = reading->param;
    Table *table = reading->table;
    bool numeric = param->type == VALUE_INT || param->type == VALUE_FLOAT;
    char mark = numeric ? find_decimal_mark(reading) : '.';
    table->decimal_comma = mark == ',';
    for (size_t i = 0; i < param->cell_count; i++) {
        const Field *field = reading->cells[i];
        char *text = arena_strdup(reading->arena, field->text);
        if (param->type != VALUE_STRING) {
            text += strspn(text, " ");
            for (size_t end = strlen(text); end && text[end - 1] == ' ';) text[--end] = '\0';
        }
        if (numeric && doubtful_mark(text) && doubtful_mark(text) != mark)
            return refuse(reading, field->place,
                          "'%s' could be a decimal or thousands; save numbers without grouping",
                          text);
        char *comma = numeric && !strchr(text, '.') ? strchr(text, ',') : NULL;
        if (comma && !strchr(comma + 1, ',')) *comma = '.';
        Error error;
        if (!param_from_text(param, text, &table->values[i], &error))
            return refuse(reading, field->place, "%s", error.message);
        if (param->type == VALUE_FLOAT && !isfinite(table->values[i].f))
            return refuse(reading, field->place, "'%s' is not a finite number", text);
        table->places[i] = field->place;
    }
    return true;
}

static size_t count_split_rows(Sheet sheet) {
    size_t count = 0;
    for (size_t i = 0; i < sheet.count; i++)
        count += sheet.items[i].items[sheet.items[i].count - 1].place.column > 1;
    return count;
}

/* The separator is the one that splits the most rows. A comma may also be a decimal mark, so it
 * loses a tie. */
static bool read_sheet(Reading *reading, const char *bytes, size_t length) {
    size_t best = 0;
    bool read = false;
    for (const char *separator = ",|;\t"; *separator; separator++) {
        if (*separator != ',' && !memchr(bytes, *separator, length)) continue;
        Sheet sheet = {0};
        TablePlace misfit = {0};
        Error error = {0};
        bool whole = sheet_read(reading->arena, bytes, length, *separator, &sheet, &misfit, &error);
        size_t score = 2 * count_split_rows(sheet) + whole;
        if (score < best) continue;
        best = score;
        read = whole || error_set(reading->error, error.kind, "%s", error.message);
        reading->sheet = sheet;
        reading->table->separator = *separator;
        reading->table->misfit = misfit;
    }
    return read;
}

bool table_read(Arena *arena, const Param *param, const char *bytes, size_t length, Table *out,
                Error *error) {
    *out = (Table){.values = arena_alloc(arena, param->cell_count, sizeof(Value)),
                   .places = arena_alloc(arena, param->cell_count, sizeof(TablePlace))};
    if (!param->axis_count)
        return error_set(error, ERROR_INVALID, "%s is not a table", param->name);
    if (length > TABLE_MAX_SIZE)
        return error_set(error, ERROR_LIMIT, "a table's file has at most %d bytes", TABLE_MAX_SIZE);
    if (memchr(bytes, 0, length))
        return error_set(error, ERROR_INVALID,
                         "the table holds a zero byte, as UTF-16 does; save it as CSV in UTF-8");
    Reading reading = {arena, param,
                       .cells = arena_alloc(arena, param->cell_count, sizeof(Field *)),
                       .table = out, .error = error};
    return read_sheet(&reading, bytes, length) && find_cells(&reading) && read_values(&reading);
}

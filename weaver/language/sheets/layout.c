/* Walks the labels and the values of a table, whichever shape it has. */
#include "weaver/language/sheets/layout.h"

#include <string.h>

size_t layout_length(Axis axis) { return (size_t)(axis.to - axis.from) + 1; }

bool layout_on_axis(Axis axis, int64_t label) { return label >= axis.from && label <= axis.to; }

bool layout_is_label(const TableReading *reading, Axis axis, const SheetField *field) {
    return field && table_label(reading->arena, axis, field->text, &(int64_t){0});
}

bool layout_is_number(const char *text) {
    return strpbrk(text, "0123456789") && !text[strspn(text, "0123456789+-.,;eE% \t")];
}

/* `names` ends with NULL. */
static bool names_any(const SheetField *field, const char *const *names) {
    while (field && *names && !table_names(field->text, *names)) names++;
    return field && *names;
}

bool layout_heads_notes(const SheetField *heading) {
    static const char *const notes[] = {"note",   "notes",   "comment",     "comments",
                                        "remark", "remarks", "description", NULL};
    return names_any(heading, notes);
}

bool layout_is_remark(Row row) {
    static const char *const sums[] = {"total", "sum", "average", "mean", "min", "max", NULL};
    return names_any(row.items, sums) || *row.items->text == '#';
}

TablePlace layout_place(const TableReading *reading, const SheetField *field, uint32_t column) {
    TablePlace place = field->place;
    *(reading->turned ? &place.row : &place.column) = column;
    return place;
}

static const char *row_text(const TableReading *reading, Axis axis, size_t place) {
    Text *text = arena_text(reading->arena);
    axis_print_row(text, &axis, place);
    return text_string(text);
}

bool layout_take_label(TableReading *reading, Axis axis, const SheetField *field, bool *seen,
                       size_t *out) {
    int64_t label;
    bool is_label = table_label(reading->arena, axis, field->text, &label);
    if (!is_label && axis.names)
        return table_refuse(reading, field->place, "%s has no %s '%.40s'", reading->param->name,
                            axis.name, field->text);
    if (!is_label || !layout_on_axis(axis, label))
        return table_refuse(reading, field->place, "expected %s %lld to %lld, found '%.40s'",
                            axis.name, (long long)axis.from, (long long)axis.to, field->text);
    *out = (size_t)(label - axis.from);
    if (seen[*out])
        return table_refuse(reading, field->place, "%s %s comes twice", axis.name,
                            row_text(reading, axis, *out));
    return seen[*out] = true;
}

bool layout_all_seen(TableReading *reading, Axis axis, const bool *seen, TablePlace place) {
    for (size_t i = 0; i < layout_length(axis); i++)
        if (!seen[i])
            return table_refuse(reading, place, "%s %s is missing", axis.name,
                                row_text(reading, axis, i));
    return true;
}

/* Whether a row is a note or a sum, and no part of the table. */
static bool is_aside(const TableReading *reading, const TableLayout *layout, Row row) {
    const SheetField *label = sheet_field(row, layout->labels);
    if (layout_is_label(reading, layout->axis, label)) return false;
    if (layout_is_remark(row)) return true;
    if (row.count == 1) return !layout_is_number(row.items->text);
    bool numeric = reading->param->type == VALUE_INT || reading->param->type == VALUE_FLOAT;
    for (size_t i = 0; i < layout->values.count; i++) {
        const SheetField *value = sheet_field(row, layout->values.items[i].column);
        if (value && (!numeric || layout_is_number(value->text))) return false;
    }
    return true;
}

/* Whether "1,200" or "1,5" may have been typed with no quotes, and its end taken for a note. */
static bool spills_into_notes(const TableReading *reading, const TableLayout *layout,
                              const SheetField *value, const SheetField *next) {
    return reading->table->separator == ',' && !reading->turned && value && next &&
           layout_heads_notes(sheet_field(layout->header, next->column)) &&
           value->place.offset + value->place.length + 1 == next->place.offset &&
           !value->text[strspn(value->text, "-0123456789")] &&
           !next->text[strspn(next->text, "0123456789")];
}

/* A field under no heading is a note, unless it may be the end of a value with a bare comma. */
static bool take_values(TableReading *reading, const TableLayout *layout, Row row,
                        const SheetField **out) {
    static const SheetField empty = {.text = ""};
    bool texts = reading->param->type == VALUE_STRING;
    const SheetColumn *column = layout->values.items, *end = column + layout->values.count;
    for (const SheetColumn *each = column; each < end; each++) {
        const SheetField *field = sheet_field(row, each->column);
        if (!field && !texts)
            return table_refuse(reading, layout_place(reading, row.items, each->column),
                                "this cell is empty");
        const SheetField *next = sheet_field(row, each->column + 1);
        if (!texts && spills_into_notes(reading, layout, field, next))
            return table_refuse(reading, field->place,
                                "%.20s,%.20s could be one number, or a number and a note; put it "
                                "in quotes, or give the note a word",
                                field->text, next->text);
        out[each->offset] = field ? field : &empty;
    }
    for (const SheetField *field = row.items; field < LIST_END(&row); field++) {
        while (column < end && column->column < field->column) column++;
        bool known = field->column == layout->labels ||
                     sheet_field(layout->header, field->column) ||
                     (column < end && column->column == field->column);
        if (!known && (texts || layout_is_number(field->text)))
            return table_refuse(reading, field->place, "'%.40s' is outside the table", field->text);
    }
    return true;
}

/* The values' unit is in their heading, in a row of its own below that, or in a grid's corner. */
static const SheetField *find_percent(const TableReading *reading, const TableLayout *layout) {
    bool is_grid = reading->param->axis_count == 2;
    uint32_t column = is_grid ? layout->labels : layout->values.items->column;
    bool below = false;
    for (size_t i = 0; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        if (i >= layout->first && !is_aside(reading, layout, row)) break;
        below |= row.items == layout->header.items;
        const SheetField *field = below ? sheet_field(row, column) : NULL;
        if (field && table_names(field->text, layout->axis.name) && !strchr(field->text, '%'))
            continue;
        if (field &&
            (strchr(field->text, '%') || table_mentions(field->text, "percent") ||
             table_mentions(field->text, "percentage") || table_mentions(field->text, "pct")))
            return field;
    }
    return NULL;
}

bool layout_take_rows(TableReading *reading, const TableLayout *layout) {
    reading->percent = find_percent(reading, layout);
    Axis axis = layout->axis;
    bool *seen = arena_alloc(reading->arena, layout_length(axis), sizeof *seen);
    for (size_t i = layout->first; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        const SheetField *label = sheet_field(row, layout->labels);
        size_t index = 0;
        if (is_aside(reading, layout, row)) continue;
        if (!label)
            return table_refuse(reading, layout_place(reading, row.items, layout->labels),
                                "this %s has no %s", reading->turned ? "column" : "row", axis.name);
        if (!layout_take_label(reading, axis, label, seen, &index) ||
            !take_values(reading, layout, row, reading->cells + index * layout->stride))
            return false;
    }
    TablePlace after =
        layout_place(reading, reading->sheet.items[reading->sheet.count - 1].items, layout->labels);
    ++*(reading->turned ? &after.column : &after.row);
    return layout_all_seen(reading, axis, seen, after);
}

size_t layout_find_header(const TableReading *reading, Axis axis) {
    size_t likely = SIZE_MAX;
    for (size_t i = 0; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        size_t numbers = 0, labels = 0;
        for (size_t j = 0; j < row.count; j++) {
            int64_t label;
            if (!table_label(reading->arena, axis, row.items[j].text, &label)) continue;
            numbers++;
            labels += layout_on_axis(axis, label);
        }
        /* Values can look like labels, so a header that is nearly right ends the search too. */
        if (labels >= layout_length(axis) || (labels >= 2 && labels == numbers)) return i;
        if (numbers >= 2 && likely == SIZE_MAX) likely = i;
    }
    return likely == SIZE_MAX ? 0 : likely;
}

TableReading layout_another_way(const TableReading *reading) {
    TableReading other = *reading;
    other.cells = arena_alloc(reading->arena, reading->param->cell_count, sizeof(SheetField *));
    other.table = ARENA_NEW(reading->arena, TableCells);
    other.error = ARENA_NEW(reading->arena, Error);
    return other;
}

bool layout_adopt(TableReading *reading, const TableReading *other, bool found) {
    reading->cells = other->cells;
    reading->heading = other->heading;
    reading->percent = other->percent;
    reading->table->misfit = other->table->misfit;
    return found || error_set(reading->error, other->error->kind, "%s", other->error->message);
}

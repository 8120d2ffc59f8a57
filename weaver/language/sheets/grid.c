/* Finds a table of two axes in a sheet, and which of them runs down. */
#include <string.h>

#include "weaver/language/sheets/layout.h"

/* The labels of the rows are under their axis's name, or else in the first column. */
static uint32_t find_corner(const TableReading *reading, const TableLayout *layout) {
    for (size_t i = 0; i < layout->header.count; i++)
        if (table_names(layout->header.items[i].text, layout->axis.name))
            return layout->header.items[i].column;
    uint32_t corner = UINT32_MAX;
    for (size_t i = layout->first; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        if (row.items->column < corner && row.count > 1) corner = row.items->column;
    }
    return corner == UINT32_MAX ? 1 : corner;
}

/* `down` is the axis that runs down. */
static bool find_grid(TableReading *reading, int down, TableLayout *layout) {
    const Param *param = reading->param;
    Axis across = param->axes[!down];
    size_t header = layout_find_header(reading, across), width = layout_length(param->axes[1]);
    *layout = (TableLayout){param->axes[down], down ? 1 : width, reading->sheet.items[header],
                            .first = header + 1};
    layout->labels = find_corner(reading, layout);

    Row row = layout->header;
    if (layout->first < reading->sheet.count && row.count == layout_length(across) &&
        row.items->column == layout->labels && layout_is_label(reading, across, row.items) &&
        reading->sheet.items[layout->first].count == row.count)
        return table_refuse(reading, reading->sheet.items[layout->first].items->place,
                            "expected a column of %s %s to the left of the values",
                            layout->axis.name, layout->axis.names ? "names" : "numbers");

    bool *seen = arena_alloc(reading->arena, layout_length(across), sizeof *seen);
    for (const SheetField *field = row.items; field < LIST_END(&row); field++) {
        size_t index = 0;
        bool is_note = across.names
                           ? layout_heads_notes(field) && !layout_is_label(reading, across, field)
                           : !strpbrk(field->text, "0123456789");
        if (field->column <= layout->labels || is_note) continue;
        if (!layout_take_label(reading, across, field, seen, &index)) return false;
        LIST_PUSH(reading->arena, &layout->values,
                  (SheetColumn){field->column, index * (down ? width : 1)});
    }
    const SheetField *last = &row.items[row.count - 1];
    return layout_all_seen(reading, across, seen, layout_place(reading, last, last->column + 1)) &&
           layout_take_rows(reading, layout);
}

enum { NO_AXIS = -1, BOTH_AXES = 2 };

/* The axis that a text speaks of, as "Tiers" and "Boss tier" do. */
static int named_axis(const TableReading *reading, const char *text, size_t length) {
    const char *name = arena_copy(reading->arena, text, length);
    for (int axis = 0; axis < 2; axis++)
        if (table_names(name, reading->param->axes[axis].name)) return axis;
    if (table_names(name, reading->param->name)) return NO_AXIS;
    bool first = table_mentions(name, reading->param->axes[0].name);
    bool second = table_mentions(name, reading->param->axes[1].name);
    return first && second ? BOTH_AXES : first ? 0 : second ? 1 : NO_AXIS;
}

/* A square grid fits both ways. A corner of "stage \ level" says that stages run down, and so does
 * "level" over the labels. With no word of it, the first axis runs down. */
static bool choose_way(TableReading *reading, const TableLayout *layout,
                       const TableReading *turned) {
    const SheetField *corner = sheet_field(layout->header, layout->labels);
    const char *text = corner ? corner->text : "";
    size_t length = strcspn(text, "\\/");
    int down = named_axis(reading, text, length);
    int across = named_axis(reading, text + length, strlen(text + length));
    Row above = layout->first > 1 ? reading->sheet.items[layout->first - 2] : (Row){0};
    for (size_t i = 0; across == NO_AXIS && i < above.count; i++)
        if (above.items[i].column > layout->labels)
            across = named_axis(reading, above.items[i].text, strlen(above.items[i].text));
    /* The corner may be split over two rows, the lower of which is over the labels. */
    const SheetField *lower = sheet_field(reading->sheet.items[layout->first], layout->labels);
    if (lower && table_names(lower->text, reading->param->axes[1].name))
        return layout_adopt(reading, turned, true);
    if (across == 0 && down != 0) return layout_adopt(reading, turned, true);
    if (!corner || down == NO_AXIS || down == 0) return true;
    const char *first = reading->param->axes[0].name, *second = reading->param->axes[1].name;
    return table_refuse(reading, corner->place,
                        "'%.40s' could name the rows or the columns; write '%s \\ %s' if each row "
                        "is a %s, or '%s \\ %s' if each column is",
                        text, second, first, second, first, second);
}

bool layout_find_grid(TableReading *reading) {
    TableReading turned = layout_another_way(reading);
    TableLayout upright, sideways;
    bool found = find_grid(reading, 0, &upright), found_turned = find_grid(&turned, 1, &sideways);
    if (found) return !found_turned || choose_way(reading, &upright, &turned);
    /* Where neither way fits, the error is that of a way whose header did. */
    bool headed = upright.values.count == layout_length(reading->param->axes[1]);
    bool headed_turned = sideways.values.count == layout_length(reading->param->axes[0]);
    const SheetField *corner = sheet_field(sideways.header, sideways.labels);
    bool named = corner && named_axis(reading, corner->text, strcspn(corner->text, "\\/")) == 1;
    return (found_turned || (!headed && headed_turned && named)) &&
           layout_adopt(reading, &turned, found_turned);
}

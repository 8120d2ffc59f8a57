/* Finds the names of a table's rows in a sheet, where the aspect does not list them. The first
 * axis's run down a column, and the second's along the header. */
#include <string.h>

#include "base/json_build.h"
#include "weaver/language/sheets/layout.h"

static bool add_name(TableReading *reading, Axis *axis, cJSON *names, const SheetField *field) {
    if (!axis_is_row_name(field->text))
        return table_refuse(reading, field->place,
                            "'%.40s' cannot name a %s: use up to %d bytes, with no [, ] or =",
                            field->text, axis->name, PARAM_MAX_NAME);
    if (axis->to + 1 == PARAM_MAX_ROW_NAMES)
        return table_refuse(reading, field->place, "there are more than %d named rows",
                            PARAM_MAX_ROW_NAMES);
    /* A name that comes twice is refused at its place when the values are read. */
    for (const cJSON *name = names->child; name; name = name->next)
        if (!strcmp(name->valuestring, field->text)) return true;
    json_push(names, json_string(field->text));
    axis->names = names;
    axis->to++;
    return true;
}

/* A list of numbers needs no header, so its first row may already hold a value. */
static bool is_header(const TableReading *reading, Row row) {
    const Param *param = reading->param;
    if (param->axis_count == 2 || (param->type != VALUE_INT && param->type != VALUE_FLOAT))
        return true;
    for (size_t i = 0; i < row.count; i++)
        if (table_names(row.items[i].text, param->name) ||
            table_names(row.items[i].text, param->axes[0].name))
            return true;
    return !layout_is_number(row.items[1].text);
}

/* Under the axis's name, or else in the first column that the table has. */
static uint32_t find_labels(const TableReading *reading, Row header, size_t first) {
    for (size_t i = 0; i < header.count; i++)
        if (table_names(header.items[i].text, reading->param->axes[0].name))
            return header.items[i].column;
    uint32_t column = UINT32_MAX;
    for (size_t i = first; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        if (row.count > 1 && row.items->column < column) column = row.items->column;
    }
    return column;
}

static bool name_down(TableReading *reading, Axis *axis, size_t first, uint32_t labels) {
    cJSON *names = json_keep(reading->arena, cJSON_CreateArray());
    for (size_t i = first; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        const SheetField *label = sheet_field(row, labels);
        if (label && row.count > 1 && !layout_is_remark(row) &&
            !add_name(reading, axis, names, label))
            return false;
    }
    return true;
}

static bool name_across(TableReading *reading, Axis *axis, Row header, uint32_t labels) {
    cJSON *names = json_keep(reading->arena, cJSON_CreateArray());
    for (const SheetField *field = header.items; field < LIST_END(&header); field++)
        if (field->column > labels && !layout_heads_notes(field) &&
            !add_name(reading, axis, names, field))
            return false;
    return true;
}

bool layout_find_names(TableReading *reading, Axis *axes) {
    Sheet sheet = reading->sheet;
    size_t first = 0;
    while (first < sheet.count &&
           (sheet.items[first].count == 1 || *sheet.items[first].items->text == '#'))
        first++;
    Row header = {0};
    if (first < sheet.count && is_header(reading, sheet.items[first]))
        header = sheet.items[first++];
    uint32_t labels = find_labels(reading, header, first);

    for (int i = 0; i < reading->param->axis_count; i++) {
        Axis *axis = &axes[i];
        if (axis->from <= axis->to) continue;
        if (!(i ? name_across(reading, axis, header, labels)
                : name_down(reading, axis, first, labels)))
            return false;
        if (!axis->names)
            return table_refuse(
                reading, (TablePlace){.row = 1, .column = 1}, "expected %s names %s", axis->name,
                i ? "along the top" : "down the first column, with values beside them");
    }
    return true;
}

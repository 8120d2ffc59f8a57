/* Finds a table of one axis among a sheet's other columns, or rows. */
#include <string.h>

#include "weaver/language/sheets/layout.h"

/* Whether a heading is a difficulty's name with the parameter's: 2, alone: 1, or neither: 0. */
static int names_difficulty(const TableReading *reading, const char *heading,
                            const char *difficulty) {
    Arena *arena = reading->arena;
    const char *name = reading->param->name;
    if (table_names(heading, arena_printf(arena, "%s %s", name, difficulty)) ||
        table_names(heading, arena_printf(arena, "%s %s", difficulty, name)))
        return 2;
    return table_names(heading, difficulty);
}

/* The difficulty whose values a heading is over, if they are neither the wanted ones nor Normal's.
 */
static const char *other_difficulty(const TableReading *reading, const char *heading) {
    for (size_t i = 0; i < reading->difficulties.count; i++) {
        const char *other = reading->difficulties.items[i];
        if (!table_names(other, "Normal") && names_difficulty(reading, heading, other) &&
            !(reading->difficulty && table_names(other, reading->difficulty)) &&
            !table_names(heading, reading->param->name))
            return other;
    }
    return NULL;
}

/* How surely a heading is that of the wanted values: 0 for not at all. */
static int rank_heading(const TableReading *reading, const char *heading) {
    Arena *arena = reading->arena;
    const char *name = reading->param->name, *difficulty = reading->difficulty;
    int own = difficulty ? names_difficulty(reading, heading, difficulty) : 0;
    if (own) return 4 + own;
    if (table_names(heading, name)) return 4;
    int normal = names_difficulty(reading, heading, "Normal");
    if (normal) return 1 + normal;
    if (other_difficulty(reading, heading)) return 0;
    /* As in "Speed (m/s)". */
    return table_names(arena_copy(arena, heading, strcspn(heading, "([")), name);
}

/* Whether a column has only remarks. "$10", "10 hp" and "#REF!" were meant as values. */
static bool holds_notes(const TableReading *reading, const TableLayout *layout, uint32_t column) {
    if (layout_heads_notes(sheet_field(layout->header, column))) return true;
    ValueType type = reading->param->type;
    size_t texts = 0;
    for (size_t i = layout->first; i < reading->sheet.count; i++) {
        Row row = reading->sheet.items[i];
        const SheetField *field = sheet_field(row, column);
        if (!field || !layout_is_label(reading, layout->axis, sheet_field(row, layout->labels)))
            continue;
        if ((type != VALUE_INT && type != VALUE_FLOAT) || strpbrk(field->text, "0123456789#="))
            return false;
        texts++;
    }
    return texts > 0;
}

/* The column that is named like the parameter, or else the only one that can hold its values. */
static bool choose_heading(TableReading *reading, const TableLayout *layout) {
    const SheetField *end = LIST_END(&layout->header), *rival = NULL;
    int best = 0;
    for (const SheetField *field = layout->header.items; field < end; field++) {
        int rank = field->column == layout->labels ? -1 : rank_heading(reading, field->text);
        if (rank > best) reading->heading = NULL, rival = NULL, best = rank;
        if (rank < best || (!rank && (rival || holds_notes(reading, layout, field->column))))
            continue;
        *(reading->heading ? &rival : &reading->heading) = field;
    }
    const char *other = reading->heading ? other_difficulty(reading, reading->heading->text) : NULL;
    if (other && !rival)
        return table_refuse(reading, reading->heading->place,
                            "'%.40s' is for the difficulty %s, and no heading is %s's own",
                            reading->heading->text, other, reading->param->name);
    if (!rival) return true;
    return table_refuse(reading, rival->place,
                        "either '%.40s' or '%.40s' could be %s; give that name to one %s alone",
                        reading->heading->text, rival->text, reading->param->name,
                        reading->turned ? "row" : "column");
}

static bool has_digits(Row row) {
    for (size_t i = 0; i < row.count; i++)
        if (strpbrk(row.items[i].text, "0123456789")) return true;
    return false;
}

/* Finds the first labels under a heading that names the axis. Of tables that stand side by side,
 * they are those before the parameter's own heading. */
static bool find_named_labels(const TableReading *reading, TableLayout *layout) {
    for (size_t i = 1; i < reading->sheet.count; i++) {
        Row header = reading->sheet.items[i - 1];
        /* A note, or a row of units, may stand between. */
        size_t below = i;
        if (i + 1 < reading->sheet.count && header.count > 1 &&
            !has_digits(reading->sheet.items[i]))
            below++;
        bool named = false;
        for (size_t j = 0; j < header.count; j++)
            named |= rank_heading(reading, header.items[j].text) && header.count > 1;
        for (const SheetField *field = header.items; field < LIST_END(&header); field++) {
            if (layout->labels && rank_heading(reading, field->text)) break;
            if (table_names(field->text, layout->axis.name) &&
                (named || layout_is_label(reading, layout->axis,
                                          sheet_field(reading->sheet.items[below], field->column))))
                layout->labels = field->column;
        }
        if (!layout->labels) continue;
        layout->header = header;
        layout->first = below;
        return true;
    }
    return false;
}

/* Failing that, the labels are the first numbers to begin a row, other than a year in a title. */
static bool find_leading_labels(const TableReading *reading, TableLayout *layout) {
    Sheet sheet = reading->sheet;
    for (size_t i = 0; i < sheet.count; i++) {
        Row row = sheet.items[i];
        int64_t label;
        if (!table_label(reading->arena, layout->axis, row.items->text, &label)) continue;
        if (row.count == 1 && !layout_on_axis(layout->axis, label) && i + 1 < sheet.count &&
            sheet.items[i + 1].count > 1)
            continue;
        layout->labels = row.items->column;
        layout->first = i;
        if (i) layout->header = sheet.items[i - 1];
        return true;
    }
    return false;
}

/* Whether a column has the labels too, in another order. */
static bool reorders_labels(const TableReading *reading, const TableLayout *layout,
                            uint32_t column) {
    bool *seen = arena_alloc(reading->arena, layout_length(layout->axis), sizeof *seen);
    bool differs = false;
    for (size_t i = layout->first; i < reading->sheet.count; i++) {
        const SheetField *own = sheet_field(reading->sheet.items[i], layout->labels);
        const SheetField *field = sheet_field(reading->sheet.items[i], column);
        int64_t label, other;
        if (!own || !table_label(reading->arena, layout->axis, own->text, &label)) continue;
        if (!field || !table_label(reading->arena, layout->axis, field->text, &other) ||
            !layout_on_axis(layout->axis, other) || seen[other - layout->axis.from])
            return false;
        seen[other - layout->axis.from] = true;
        differs |= other != label;
    }
    return differs;
}

/* Labels that no heading names may be only the rows' numbers, or even the values. */
static bool check_leading_labels(TableReading *reading, const TableLayout *layout) {
    const SheetField *own = sheet_field(layout->header, layout->labels);
    if (own && table_names(own->text, layout->axis.name)) return true;
    bool may_be_values = own && rank_heading(reading, own->text);
    for (size_t i = 0; i < layout->header.count; i++) {
        const SheetField *field = &layout->header.items[i];
        if ((field != reading->heading || may_be_values) &&
            reorders_labels(reading, layout, field->column))
            return table_refuse(reading, field->place,
                                "the %s numbers could be the first ones, or those of '%.40s'; give "
                                "the right ones the heading '%s'",
                                layout->axis.name, field->text, layout->axis.name);
    }
    return true;
}

/* `sure` tells whether headings showed that the list stands this way. */
static bool find_list(TableReading *reading, bool *sure) {
    TableLayout layout = {.axis = reading->param->axes[0], .stride = 1};
    bool named = *sure = find_named_labels(reading, &layout);
    if (!named && !find_leading_labels(reading, &layout))
        return table_refuse(reading, reading->sheet.items->items->place,
                            "expected a column of %s %s, with a value beside each",
                            layout.axis.name, layout.axis.names ? "names" : "numbers");
    bool chosen = choose_heading(reading, &layout);
    *sure |= reading->heading && rank_heading(reading, reading->heading->text);
    if (!chosen || (!named && !check_leading_labels(reading, &layout))) return false;
    /* With no heading to go by, the values are beside the labels, and no numbers are elsewhere. */
    SheetColumn column = {layout.labels + 1, 0};
    Row first = reading->sheet.items[layout.first];
    if (reading->heading)
        column.column = reading->heading->column;
    else if (first.count == 2 && first.items->column == layout.labels &&
             layout_is_number(first.items[1].text))
        column.column = first.items[1].column;
    LIST_PUSH(reading->arena, &layout.values, column);
    return layout_take_rows(reading, &layout);
}

/* A list on its side is turned without the title above it and the notes below it. */
static Sheet turn_list(const TableReading *reading) {
    Sheet sheet = reading->sheet;
    size_t first = layout_find_header(reading, reading->param->axes[0]), end = sheet.count;
    for (size_t i = first; i-- > 0;)
        if (sheet.items[i].count > 1 && rank_heading(reading, sheet.items[i].items->text))
            first = i;
    while (end > first + 2 && sheet.items[end - 1].count == 1 &&
           !rank_heading(reading, sheet.items[end - 1].items->text))
        end--;
    return sheet_turn(reading->arena, (Sheet){sheet.items + first, end - first, 0});
}

bool layout_find_list(TableReading *reading) {
    TableReading turned = layout_another_way(reading);
    bool sure, sure_turned;
    bool found = find_list(reading, &sure);
    if (sure) return found;
    turned.sheet = turn_list(reading);
    turned.turned = true;
    bool found_turned = find_list(&turned, &sure_turned);
    /* Where neither way fits, the error is that of the way that the shape suggests. */
    bool wide = turned.sheet.count > reading->sheet.count &&
                layout_is_label(reading, reading->param->axes[0], turned.sheet.items[1].items) &&
                turned.table->misfit.row > turned.sheet.items[1].items->place.row;
    if (found && !sure_turned) return true;
    return (sure_turned || found_turned || wide) && layout_adopt(reading, &turned, found_turned);
}

#include "weaver/language/sheets/sheet.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

/* libcsv tells no positions, so it is fed a byte at a time, and `at` is the byte that it has. */
typedef struct {
    Arena *arena;
    Sheet *sheet;
    const char *bytes;
    size_t at, field_start, field_count;
    uint32_t row, column;
    Row fields;
} SheetReader;

static void trim(const char **start, const char **end) {
    while (*start < *end && (**start == ' ' || **start == '\t')) ++*start;
    while (*start < *end && ((*end)[-1] == ' ' || (*end)[-1] == '\t')) --*end;
}

static TablePlace current_place(const SheetReader *reader) {
    const char *start = reader->bytes + reader->field_start, *end = reader->bytes + reader->at;
    trim(&start, &end);
    return (TablePlace){(uint32_t)(start - reader->bytes), (uint32_t)(end - start), reader->row,
                        reader->column};
}

static void end_field(void *text, size_t length, void *data) {
    SheetReader *reader = data;
    if (length) {
        SheetField field = {arena_copy(reader->arena, text, length), current_place(reader),
                            reader->column};
        LIST_PUSH(reader->arena, &reader->fields, field);
        reader->field_count++;
    }
    reader->column++;
    reader->field_start = reader->at + 1;
}

static void end_row(int terminator, void *data) {
    SheetReader *reader = data;
    if (reader->fields.count) LIST_PUSH(reader->arena, reader->sheet, reader->fields);
    reader->fields = (Row){0};
    reader->row += !(terminator == '\n' && reader->at && reader->bytes[reader->at - 1] == '\r');
    reader->column = 1;
    reader->field_start = reader->at + 1;
}

static bool split(Arena *arena, const char *bytes, size_t length, char separator, Sheet *out,
                  TablePlace *misfit, Error *error) {
    size_t start = length >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
    SheetReader reader = {arena, out, bytes, start, start, .row = 1, .column = 1};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, 1 << 14);
    while (reader.at < length && reader.field_count <= TABLE_MAX_FIELDS &&
           csv_parse(&parser, bytes + reader.at, 1, end_field, end_row, &reader) == 1)
        reader.at++;
    /* A stray quote in a title is harmless, but one that is never closed swallows the rest. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool whole = reader.at == length && !csv_fini(&parser, end_field, end_row, &reader);
    csv_free(&parser);
    if (whole) return true;

    *misfit = current_place(&reader);
    if (reader.field_count > TABLE_MAX_FIELDS)
        return error_set(error, ERROR_LIMIT, "the file has more than %d cells", TABLE_MAX_FIELDS);
    return error_set(error, ERROR_INVALID, "row %u, column %u: a quote is never closed", reader.row,
                     reader.column);
}

static size_t count_split_rows(Sheet sheet) {
    size_t count = 0;
    for (size_t i = 0; i < sheet.count; i++)
        count += sheet.items[i].items[sheet.items[i].count - 1].column > 1;
    return count;
}

/* The separator is the one that splits the most rows. The later wins a tie. */
bool sheet_read(Arena *arena, TableText text, const char *separators, Sheet *out, TableCells *table,
                Error *error) {
    if (text.length > TABLE_MAX_SIZE)
        return error_set(error, ERROR_LIMIT, "a table's file has at most %d bytes", TABLE_MAX_SIZE);
    if (memchr(text.bytes, 0, text.length))
        return error_set(error, ERROR_INVALID,
                         "the table holds a zero byte, as UTF-16 does; save it as CSV in UTF-8");
    size_t best = 0;
    bool read = false;
    for (const char *separator = separators; *separator; separator++) {
        if (separator != separators && !memchr(text.bytes, *separator, text.length)) continue;
        Sheet sheet = {0};
        TablePlace misfit = {0};
        Error why = {0};
        bool whole = split(arena, text.bytes, text.length, *separator, &sheet, &misfit, &why);
        size_t score = 2 * count_split_rows(sheet) + whole;
        if (score < best) continue;
        best = score;
        read = whole || error_set(error, why.kind, "%s", why.message);
        *out = sheet;
        table->separator = *separator;
        table->misfit = misfit;
    }
    return read && (out->count || error_set(error, ERROR_INVALID, "the table is empty"));
}

static int by_column(const void *left, const void *right) {
    const SheetField *a = left, *b = right;
    return (a->column > b->column) - (a->column < b->column);
}

static int down_the_columns(const void *left, const void *right) {
    const SheetField *a = left, *b = right;
    return a->column != b->column ? by_column(a, b) : a->place.row < b->place.row ? -1 : 1;
}

Sheet sheet_turn(Arena *arena, Sheet sheet) {
    Row all = {0};
    for (size_t i = 0; i < sheet.count; i++)
        for (size_t j = 0; j < sheet.items[i].count; j++)
            LIST_PUSH(arena, &all, sheet.items[i].items[j]);
    LIST_SORT(all, down_the_columns);
    Sheet turned = {0};
    for (SheetField *field = all.items; field < LIST_END(&all); field++) {
        if (field == all.items || field->place.column != field[-1].place.column)
            LIST_PUSH(arena, &turned, (Row){.items = field});
        turned.items[turned.count - 1].count++;
        field->column = field->place.row;
    }
    return turned;
}

const SheetField *sheet_field(Row row, uint32_t column) {
    if (!row.count) return NULL;
    return bsearch(&(SheetField){.column = column}, row.items, row.count, sizeof(SheetField),
                   by_column);
}

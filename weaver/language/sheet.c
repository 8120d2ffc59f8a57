#include "weaver/language/sheet.h"

#include <csv.h>
#include <string.h>

/* libcsv tells no positions, so it is fed a byte at a time, and `at` is the byte that it has. */
typedef struct {
    Arena *arena;
    Sheet *sheet;
    const char *bytes;
    size_t at, field_start, field_count;
    uint32_t row, column;
    Row fields;
} Reader;

static void trim(const char **start, const char **end) {
    while (*start < *end && (**start == ' ' || **start == '\t')) ++*start;
    while (*start < *end && ((*end)[-1] == ' ' || (*end)[-1] == '\t')) --*end;
}

static TablePlace current_place(const Reader *reader) {
    const char *start = reader->bytes + reader->field_start, *end = reader->bytes + reader->at;
    trim(&start, &end);
    return (TablePlace){(uint32_t)(start - reader->bytes), (uint32_t)(end - start), reader->row,
                        reader->column};
}

static void end_field(void *text, size_t length, void *data) {
    Reader *reader = data;
    if (length) {
        Field field = {arena_copy(reader->arena, text, length), current_place(reader)};
        LIST_PUSH(reader->arena, &reader->fields, field);
        reader->field_count++;
    }
    reader->column++;
    reader->field_start = reader->at + 1;
}

static void end_row(int terminator, void *data) {
    Reader *reader = data;
    if (reader->fields.count) LIST_PUSH(reader->arena, reader->sheet, reader->fields);
    reader->fields = (Row){0};
    reader->row += !(terminator == '\n' && reader->at && reader->bytes[reader->at - 1] == '\r');
    reader->column = 1;
    reader->field_start = reader->at + 1;
}

bool sheet_read(Arena *arena, const char *bytes, size_t length, char separator, Sheet *out,
                TablePlace *misfit, Error *error) {
    size_t start = length >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
    Reader reader = {arena, out, bytes, start, start, .row = 1, .column = 1};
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

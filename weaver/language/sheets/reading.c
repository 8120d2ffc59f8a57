#include "weaver/language/sheets/reading.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"

bool table_refuse(TableReading *reading, TablePlace place, const char *format, ...) {
    char why[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why, sizeof why, format, arguments);
    va_end(arguments);
    reading->table->misfit = place;
    return error_set(reading->error, ERROR_INVALID, "row %u, column %u: %s", place.row,
                     place.column, why);
}

static const char *next_letter(const char *text) {
    while (*text && (unsigned char)*text < 0x80 && !isalnum((unsigned char)*text)) text++;
    return text;
}

/* What follows `name` in a text that starts with it, or NULL. */
static const char *after_name(const char *text, const char *name) {
    for (; *(name = next_letter(name)); text++, name++) {
        text = next_letter(text);
        if (tolower((unsigned char)*text) != tolower((unsigned char)*name)) return NULL;
    }
    return text;
}

bool table_names(const char *heading, const char *name) {
    const char *rest = after_name(heading, name);
    return rest && !*next_letter(rest);
}

bool table_mentions(const char *text, const char *name) {
    for (const char *at = text; *at; at++) {
        if (!isalpha((unsigned char)*at) || (at > text && isalpha((unsigned char)at[-1]))) continue;
        const char *rest = after_name(at, name);
        if (rest && !isalpha((unsigned char)rest[*rest == 's' || *rest == 'S'])) return true;
    }
    return false;
}

static bool find_row(const cJSON *names, const char *text, int64_t *out) {
    int64_t place = 0, alike = 0;
    for (const cJSON *row = names->child; row; row = row->next, place++) {
        bool is_exact = !strcmp(text, row->valuestring);
        if (is_exact || table_names(text, row->valuestring)) *out = place, alike++;
        if (is_exact) return true;
    }
    return alike == 1;
}

bool table_label(Arena *arena, Axis axis, const char *text, int64_t *out) {
    if (axis.names) return find_row(axis.names, text, out);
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

static const char digits[] = "0123456789";

bool table_counts_percent(const Param *param) {
    return strcasestr(param->name, "percent") || strcasestr(param->name, "pct");
}

/* The point or comma in a number such as 1,234, where it may group thousands. Otherwise 0. */
static char ambiguous_mark(const char *text) {
    text += *text == '-' || *text == '+';
    size_t whole = strspn(text, digits);
    const char *mark = text + whole;
    bool ambiguous = whole >= 1 && whole <= 3 && *text != '0' && (*mark == '.' || *mark == ',') &&
                     strspn(mark + 1, digits) == 3 && !mark[4];
    return ambiguous ? *mark : '\0';
}

/* Spreadsheets also write the kinds that do not break. */
static const char *const spaces[] = {" ", "\xc2\xa0", "\xe2\x80\xaf"};

static char *trimmed(Arena *arena, const char *text) {
    char *copy = arena_strdup(arena, text);
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        size_t size = strlen(spaces[i]);
        while (!strncmp(copy, spaces[i], size)) copy += size;
        for (size_t end = strlen(copy); end >= size && !strcmp(copy + end - size, spaces[i]);)
            copy[end -= size] = '\0';
    }
    return copy;
}

/* Without its grouping where that leaves no doubt, as in 1 200, 1'200, 1,200,000 and 1.200,5. */
static char *ungrouped(Arena *arena, char *text) {
    size_t sign = *text == '-' || *text == '+', lead = strspn(text + sign, digits);
    const char *mark = text + sign + lead, *rest = mark;
    size_t size = *mark && strchr(".,'", *mark), groups = 0;
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (!strncmp(mark, spaces[i], strlen(spaces[i]))) size = strlen(spaces[i]);
    if (!size || lead < 1 || lead > 3 || text[sign] == '0') return text;
    Text *plain = arena_text(arena);
    text_printf(plain, "%.*s", (int)(sign + lead), text);
    for (; !strncmp(rest, mark, size) && strspn(rest + size, digits) == 3;
         rest += size + 3, groups++)
        text_printf(plain, "%.3s", rest + size);
    bool decimals = (*rest == '.' || *rest == ',') && *rest != *mark;
    if (!groups || (*rest && !decimals) || ambiguous_mark(text)) return text;
    text_add(plain, rest);
    return arena_strdup(arena, text_string(plain));
}

/* The decimal mark, by the numbers that leave no doubt, or else by the separator. Otherwise 0. */
static char find_decimal_mark(const TableReading *reading) {
    bool commas = false, points = false, padded = false;
    for (size_t i = 0; i < reading->param->cell_count; i++) {
        if (!reading->cells[i]) continue;
        const char *text =
            ungrouped(reading->arena, trimmed(reading->arena, reading->cells[i]->text));
        bool ambiguous = ambiguous_mark(text);
        commas |= !ambiguous && strchr(text, ',');
        points |= !ambiguous && strchr(text, '.');
        padded |= ambiguous && text[strlen(text) - 1] == '0';
    }
    if (commas || points) return commas && points ? '\0' : commas ? ',' : '.';
    /* Some spreadsheets separate with commas in every language, and 15.000 looks like thousands. */
    if (reading->param->type == VALUE_INT || padded) return '\0';
    char separator = reading->table->separator;
    return separator == ',' ? '.' : separator == ';' ? ',' : '\0';
}

static const char *as_thousands(Arena *arena, const char *text) {
    int whole = (int)strcspn(text, ".,");
    return arena_printf(arena, "%.*s%s", whole, text, text + whole + 1);
}

/* Spells a number as param_from_text takes it, or gives NULL. */
static const char *plain_number(TableReading *reading, const SheetField *field, char mark) {
    const Param *param = reading->param;
    Arena *arena = reading->arena;
    char *text = trimmed(arena, field->text);
    if (!strncmp(text, "\xe2\x88\x92", 3)) *(text += 2) = '-'; /* The typesetter's minus. */
    size_t length = strlen(text);
    bool percent = length && text[length - 1] == '%', counts = table_counts_percent(param);
    if (percent) text = trimmed(arena, arena_copy(arena, text, length - 1));

    /* A float's range may leave only the decimal. */
    if (!percent && ambiguous_mark(text) && ambiguous_mark(text) != mark &&
        (param->type == VALUE_INT ||
         param_from_text(param, as_thousands(arena, text), &(Value){0}, NULL))) {
        table_refuse(reading, field->place,
                     "'%s' could be a decimal or thousands; write %s for thousands, or %s0 for "
                     "a decimal",
                     text, as_thousands(arena, text), text);
        return NULL;
    }
    if (percent && !counts && param->type == VALUE_INT) {
        table_refuse(reading, field->place,
                     "%s takes a whole number, and '%.40s' is a fraction; leave out the %%",
                     param->name, field->text);
        return NULL;
    }
    if (!percent && !counts && param->type == VALUE_FLOAT && reading->percent) {
        table_refuse(reading, field->place,
                     "under '%.40s', %.40s could be a percentage or a plain number; write the %% "
                     "in the cells, or take it out of the heading",
                     reading->percent->text, text);
        return NULL;
    }
    text = ungrouped(arena, text);
    char *comma = strchr(text, '.') ? NULL : strchr(text, ',');
    if (comma && !strchr(comma + 1, ',')) *comma = '.';
    if (!percent || counts) return text;
    /* Dividing by 100 would round twice. */
    const char *share = arena_printf(arena, "%se-2", text);
    double value;
    if (!number_parse_float(share, &value)) return field->text;
    return number_format(value, arena_alloc(arena, NUMBER_TEXT_SIZE, 1));
}

bool table_read_values(TableReading *reading) {
    const Param *param = reading->param;
    TableCells *table = reading->table;
    bool numeric = param->type == VALUE_INT || param->type == VALUE_FLOAT;
    char mark = numeric ? find_decimal_mark(reading) : '.';
    table->decimal_comma = mark ? mark == ',' : table->separator == ';';
    for (size_t i = 0; i < param->cell_count; i++) {
        const SheetField *field = reading->cells[i];
        if (!field) continue;
        const char *text = numeric                       ? plain_number(reading, field, mark)
                           : param->type == VALUE_STRING ? field->text
                                                         : trimmed(reading->arena, field->text);
        Error error;
        if (!text) return false;
        if (!param_from_text(param, text, &table->values[i], &error))
            return table_refuse(reading, field->place, "%s", error.message);
        if (param->type == VALUE_FLOAT && !isfinite(table->values[i].f))
            return table_refuse(reading, field->place, "'%s' is not a finite number", text);
        table->places[i] = field->place;
        table->given[i] = true;
    }
    return true;
}

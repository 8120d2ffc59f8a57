#include "server/pull/spelling.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"

static const char digits[] = "0123456789";

/* With at least as many decimals as `old`, so that 1.50 becomes 2.00 and a column stays straight.
 */
static char *spell_number(Arena *arena, const Param *param, Value value, const char *old) {
    char shortest[NUMBER_TEXT_SIZE];
    Text *text = arena_text(arena);
    if (param->type == VALUE_INT)
        text_printf(text, "%" PRId64, value.i);
    else
        text_add(text, number_format(value.f, shortest));

    const char *old_mark = strpbrk(old, ".,"), *mark = strchr(text_string(text), '.');
    size_t wanted = old_mark ? strspn(old_mark + 1, digits) : 0, has = mark ? strlen(mark + 1) : 0;
    if (strpbrk(text_string(text), "eIN")) wanted = 0;
    if (wanted && !mark) text_add_char(text, '.');
    for (; has < wanted; has++) text_add_char(text, '0');
    return arena_strdup(arena, text_string(text));
}

static const char *choice_name(const Param *param, Value value) {
    return cJSON_GetStringValue(cJSON_GetArrayItem(param->choices, (int)value.i));
}

static const char *quote_literal(Arena *arena, const char *string) {
    static const char meant[] = "\n\r\t\\\"", written[] = "nrt\\\"";
    Text *text = arena_text(arena);
    text_add_char(text, '"');
    for (; *string; string++) {
        const char *escape = strchr(meant, *string);
        if (escape)
            text_printf(text, "\\%c", written[escape - meant]);
        else
            text_add_char(text, *string);
    }
    text_add_char(text, '"');
    return text_string(text);
}

const char *spell_literal(Arena *arena, const Param *param, Value value, const char *old) {
    switch (param->type) {
    case VALUE_BOOL: return value.i ? "true" : "false";
    case VALUE_STRING: return quote_literal(arena, value.s);
    case VALUE_ENUM:
        return *old == '"' ? quote_literal(arena, choice_name(param, value))
                           : choice_name(param, value);
    default: break;
    }
    if (param->type == VALUE_INT && value.i >= 0 && !strncasecmp(old, "0x", 2)) {
        int width = (int)strlen(old) - 2;
        return strpbrk(old, "abcdef") ? arena_printf(arena, "%.2s%0*" PRIx64, old, width, value.u)
                                      : arena_printf(arena, "%.2s%0*" PRIX64, old, width, value.u);
    }
    const char *number = spell_number(arena, param, value, old);
    /* Without a point, a long float would be read as an int that does not fit. */
    bool too_long = param->type == VALUE_FLOAT && strlen(number) > 15 && !strpbrk(number, ".e");
    return too_long ? arena_printf(arena, "%s.0", number) : number;
}

/* TRUE becomes FALSE, and Yes becomes No. */
static const char *spell_truth(Arena *arena, bool truth, const char *old) {
    static const char *const words[] = {"false", "true", "0", "1", "off", "on", "no", "yes"};
    size_t pair = 0, length = strcspn(old, "\" ");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strlen(words[i]) == length && !strncasecmp(old, words[i], length)) pair = i - i % 2;
    char *word = arena_strdup(arena, words[pair + truth]);
    for (size_t i = 0; word[i]; i++)
        if (isupper((unsigned char)old[i > 0 && length > 1]))
            word[i] = (char)toupper((unsigned char)word[i]);
    return word;
}

/* The percentage that reads back as `share` exactly, if there is one. */
static bool to_percent(Arena *arena, Value *share) {
    char text[NUMBER_TEXT_SIZE];
    double percent, back;
    if (!number_parse_float(arena_printf(arena, "%se2", number_format(share->f, text)), &percent) ||
        !number_parse_float(arena_printf(arena, "%se-2", number_format(percent, text)), &back) ||
        back != share->f)
        return false;
    share->f = percent;
    return true;
}

static const char *spell_decimal(Arena *arena, const Param *param, Value value, const char *old,
                                 const TableCells *table) {
    /* Of 1.200,5 only the last mark is a decimal one, and of 1.200.000 none. */
    const char *last = old + strlen(old);
    while (last > old && !strchr(".,", *--last)) continue;
    if (strpbrk(old, ".,") && strpbrk(old, ".,") < last) old = last + (strchr(old, *last) < last);
    bool percent = strchr(old, '%') && (table_counts_percent(param) || to_percent(arena, &value));
    char *number = spell_number(arena, param, value, old), *mark = strchr(number, '.');
    if (mark && (strchr(old, ',') || (table->decimal_comma && !strchr(old, '.')))) *mark = ',';
    if (percent) return arena_printf(arena, "%s%%", number);
    if (!mark) return number;
    /* Unless the separator implies the mark, 1,234 could be read as 1234. So could 1,250 always. */
    bool implied = table->separator == (*mark == ',' ? ';' : ',');
    bool is_ambiguous =
        strlen(mark) == 4 && number[*number == '-'] != '0' && (!implied || mark[3] == '0');
    return is_ambiguous ? arena_printf(arena, "%s0", number) : number;
}

static const char *quote_cell(Arena *arena, const char *string) {
    Text *text = arena_text(arena);
    text_add_char(text, '"');
    for (; *string; string++) {
        if (*string == '"') text_add_char(text, '"');
        text_add_char(text, *string);
    }
    text_add_char(text, '"');
    return text_string(text);
}

static bool needs_quotes(const char *text, char separator) {
    size_t length = strlen(text);
    return strchr(text, separator) || strpbrk(text, "\";|\t\r\n") ||
           (length && (*text == ' ' || text[length - 1] == ' '));
}

const char *spell_cell(Arena *arena, const Param *param, Value value, const char *old,
                       const TableCells *table, Error *error) {
    const char *bare = old + strspn(old, "\" "), *text;
    switch (param->type) {
    case VALUE_BOOL: text = spell_truth(arena, value.i, bare); break;
    case VALUE_ENUM: text = choice_name(param, value); break;
    case VALUE_STRING: text = value.s; break;
    default: text = spell_decimal(arena, param, value, bare, table);
    }
    const char *start = text + strspn(text, " \t\r\n");
    if (param->type == VALUE_STRING && *start && strchr("=+-@", *start) &&
        !number_parse_float(start, &(double){0})) {
        error_set(error, ERROR_INVALID,
                  "a spreadsheet would run its text, which starts with %c, as a formula", *start);
        return NULL;
    }
    return *old == '"' || needs_quotes(text, table->separator) ? quote_cell(arena, text) : text;
}

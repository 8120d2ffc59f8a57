#include "weaver/language/model/numeral.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 128, MOST_DECIMALS = 20 };

/* A numeral taken apart. In -0x1F'FFu the prefix is 0x, the body 1F'FF and the suffix u. */
typedef struct {
    bool negative, has_point;
    int base;
    const char *prefix, *body, *suffix;
    const char *exponent; /* Its letter, or NULL. */
    int digits, decimals; /* Before and after the point. */
    char separator;       /* Between groups of digits, or 0. */
    int group;            /* The digits after the last separator before the point. */
} Parts;

static bool is_digit(char c, int base) {
    return base == 16 ? isxdigit((unsigned char)c) : isdigit((unsigned char)c);
}

static char separator_of(Language language) {
    return language & LANGUAGES_NATIVE ? '\'' : language == LANGUAGE_CSHARP ? '_' : '\0';
}

static const char *pass_digits(const char *at, Language language, Parts *parts, int *count) {
    for (char separator = separator_of(language);; at++) {
        if (is_digit(*at, parts->base)) {
            ++*count;
            parts->group += !parts->has_point;
        } else if (separator && *at == separator && *count && is_digit(at[1], parts->base)) {
            parts->separator = separator;
            if (!parts->has_point) parts->group = 0;
        } else {
            return at;
        }
    }
}

static Parts take_apart(const char *at, Language language) {
    Parts parts = {.negative = *at == '-', .base = 10};
    if (parts.negative) at += 1 + strspn(at + 1, " \t");
    parts.prefix = at;
    int mark = at[0] == '0' ? tolower((unsigned char)at[1]) : 0;
    if (mark == 'x' && is_digit(at[2], 16)) parts.base = 16;
    if (mark == 'b' && language && is_digit(at[2], 2)) parts.base = 2;
    parts.body = parts.base == 10 ? at : at + 2;
    at = pass_digits(parts.body, language, &parts, &parts.digits);
    /* In C# and in prose, a point that no digit follows belongs to what comes next. */
    bool may_end = language && language != LANGUAGE_CSHARP && parts.digits;
    if (*at == '.' && (is_digit(at[1], 10) || (may_end && at[1] != '.'))) {
        parts.has_point = true;
        at = pass_digits(at + 1, language, &parts, &parts.decimals);
    }
    if (tolower((unsigned char)*at) == (parts.base == 16 ? 'p' : 'e')) {
        const char *power = at + 1 + (at[1] == '-' || at[1] == '+');
        if (is_digit(*power, 10)) {
            parts.exponent = at;
            at = power + strspn(power, "0123456789");
        }
    }
    parts.suffix = at;
    if (language & LANGUAGES_NATIVE && parts.base == 10 && *parts.body == '0' && parts.digits > 1 &&
        !parts.has_point && !parts.exponent)
        parts.base = 8;
    return parts;
}

size_t numeral_length(const char *text, Language language) {
    Parts parts = take_apart(text, language);
    if (parts.negative || !(parts.digits + parts.decimals)) return 0;
    const char *end = parts.suffix;
    while (language && (isalnum((unsigned char)*end) || *end == '_')) end++;
    return (size_t)(end - text);
}

static bool is_float(const Parts *parts) {
    return parts->has_point || parts->exponent || strpbrk(parts->suffix, "fFdDmM");
}

bool numeral_read(const char *spelling, Language language, ValueType *type, Value *value) {
    Parts parts = take_apart(spelling, language);
    const char *suffixes = !language ? "" : is_float(&parts) ? "fFlLdDmM" : "uUlLzZ";
    if (!(parts.digits + parts.decimals) || parts.suffix[strspn(parts.suffix, suffixes)] ||
        parts.suffix - parts.prefix >= LONGEST)
        return false;
    char bare[LONGEST], *end = bare;
    for (const char *at = is_float(&parts) ? parts.prefix : parts.body; at < parts.suffix; at++)
        if (*at != parts.separator) *end++ = *at;
    *end = '\0';

    *type = is_float(&parts) ? VALUE_FLOAT : VALUE_INT;
    if (*type == VALUE_FLOAT) {
        value->f = strtod(bare, &end) * (parts.negative ? -1 : 1);
        return !*end && isfinite(value->f);
    }
    errno = 0;
    uint64_t size = strtoull(bare, &end, parts.base);
    value->u = parts.negative ? -size : size;
    return !*end && !errno && size <= (uint64_t)INT64_MAX;
}

static void add_grouped(Text *out, const Parts *like, const char *digits, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (i && like->separator && like->group && (count - i) % (size_t)like->group == 0)
            text_printf(out, "%c", like->separator);
        text_printf(out, "%c", digits[i]);
    }
}

static void add_integer(Text *out, const Parts *like, uint64_t size) {
    size_t length = (size_t)(like->suffix - like->body);
    bool lower = strcspn(like->body, "abcdef") < length;
    const char *alphabet = lower ? "0123456789abcdef" : "0123456789ABCDEF";
    /* Leading zeros show that the width is meant. */
    int width = *like->body == '0' ? like->digits : 1;
    char digits[LONGEST], *end = digits + sizeof digits, *at = end;
    for (; size || end - at < width; size /= (unsigned)like->base)
        *--at = alphabet[size % (unsigned)like->base];
    if (like->base == 8 && *at != '0') *--at = '0';
    text_printf(out, "%.*s", (int)(like->body - like->prefix), like->prefix);
    add_grouped(out, like, at, (size_t)(end - at));
}

/* With the fewest decimals, from `decimals` on, that read back as the same number. */
static bool print_exactly(char out[static LONGEST], bool scientific, int decimals, double size) {
    for (; decimals <= MOST_DECIMALS; decimals++) {
        snprintf(out, LONGEST, scientific ? "%.*e" : "%.*f", decimals, size);
        if (strtod(out, NULL) == size) return true;
    }
    return false;
}

static void add_float(Text *out, const Parts *like, double size) {
    char digits[LONGEST];
    int decimals = like->decimals < MOST_DECIMALS ? like->decimals : MOST_DECIMALS;
    if (like->exponent || size >= 1e18 || !print_exactly(digits, false, decimals, size)) {
        print_exactly(digits, true, decimals, size);
        const char *letter = strchr(digits, 'e');
        bool upper = like->exponent && *like->exponent == 'E';
        bool plus = like->exponent && like->exponent[1] == '+';
        text_printf(out, plus ? "%.*s%c%+ld" : "%.*s%c%ld", (int)(letter - digits), digits,
                    upper ? 'E' : 'e', strtol(letter + 1, NULL, 10));
        return;
    }
    size_t whole = strcspn(digits, ".");
    if (like->digits || size >= 1) add_grouped(out, like, digits, whole);
    text_printf(out, "%s", digits[whole] ? digits + whole : like->has_point ? "." : "");
}

void numeral_respell(Text *out, const char *spelling, Language language, ValueType type,
                     Value value) {
    Parts like = take_apart(spelling, language);
    double size = fabs(value_as_double(type, value));
    if (value_as_double(type, value) < 0) text_printf(out, "-");
    if (!is_float(&like) && type == VALUE_INT)
        add_integer(out, &like, value.i < 0 ? -value.u : value.u);
    else if (!is_float(&like) && size < 0x1p63 && size == (double)(uint64_t)size)
        add_integer(out, &like, (uint64_t)size);
    else
        add_float(out, &like, size);
    /* A fraction cannot keep an integer's suffix. */
    if (is_float(&like) || type == VALUE_INT) text_printf(out, "%s", like.suffix);
}

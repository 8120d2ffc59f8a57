#include "base/number.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *word;
    double value;
} special[] = {{"NaN", NAN}, {"Infinity", INFINITY}, {"-Infinity", -INFINITY}};

/* For "C", glibc hands out its one built-in locale: nothing is allocated, or needs freeing. */
static locale_t c_locale(void) { return newlocale(LC_ALL_MASK, "C", (locale_t)0); }

char *number_format(double value, char out[NUMBER_TEXT_SIZE]) {
    if (!isfinite(value)) {
        snprintf(out, NUMBER_TEXT_SIZE, "%s", special[isnan(value) ? 0 : value > 0 ? 1 : 2].word);
        return out;
    }
    locale_t before = uselocale(c_locale());
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(out, NUMBER_TEXT_SIZE, "%.*g", digits, value);
        if (digits == 17 || strtod(out, NULL) == value) break;
    }
    uselocale(before);
    return out;
}

/* The C library also takes spaces, hexadecimal and words. */
static bool made_of(const char *text, const char *characters) {
    return text[0] && !text[strspn(text, characters)];
}

bool number_parse_int(const char *text, int64_t *out) {
    if (!made_of(text, "+-0123456789")) return false;
    char *end;
    errno = 0;
    int64_t value = strtoll_l(text, &end, 10, c_locale());
    if (*end || errno) return false;
    *out = value;
    return true;
}

bool number_parse_uint(const char *text, uint64_t *out) {
    if (!made_of(text, "+0123456789")) return false;
    char *end;
    errno = 0;
    uint64_t value = strtoull_l(text, &end, 10, c_locale());
    if (*end || errno) return false;
    *out = value;
    return true;
}

bool number_parse_float(const char *text, double *out) {
    for (size_t i = 0; i < sizeof special / sizeof *special; i++) {
        if (strcmp(text, special[i].word) != 0) continue;
        *out = special[i].value;
        return true;
    }
    if (!made_of(text, "+-.0123456789eE")) return false;
    char *end;
    double value = strtod_l(text, &end, c_locale());
    if (*end || isinf(value)) return false;
    *out = value;
    return true;
}

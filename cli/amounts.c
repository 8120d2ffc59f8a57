#include "cli/amounts.h"

#include <string.h>
#include <strings.h>
#include <time.h>

#include "base/number.h"
#include "server/store/store.h"

typedef struct {
    const char *suffix;
    double size;
} AmountUnit;

static const AmountUnit ages[] = {
    {"min", 6e4}, {"h", 36e5}, {"d", 24 * 36e5}, {"w", 7 * 24 * 36e5}, {0}};
static const AmountUnit sizes[] = {{"KB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}, {0}};

static bool read_amount(const Args *args, const char *name, const AmountUnit *units,
                        const char *examples, int64_t *out, Error *error) {
    const char *text = args_value(args, name, NULL);
    if (!text) return true;
    size_t digits = strspn(text, "0123456789.");
    const char *suffix = text + digits + strspn(text + digits, " ");
    while (units->suffix && strcasecmp(suffix, units->suffix) != 0) units++;
    double number;
    if (!units->suffix || !number_parse_float(arena_copy(args->arena, text, digits), &number) ||
        number * units->size > 1e18)
        return error_set(error, ERROR_INVALID, "--%s takes a number and a unit, such as %s", name,
                         examples);
    *out = (int64_t)(number * units->size);
    return true;
}

bool args_age(const Args *args, const char *name, int64_t *out, Error *error) {
    return read_amount(args, name, ages, "12h, 30d or 8w", out, error);
}

bool args_size(const Args *args, const char *name, int64_t *out, Error *error) {
    return read_amount(args, name, sizes, "500MB or 2GB", out, error);
}

static bool read_date(const char *text, int64_t *out) {
    struct tm date = {.tm_isdst = -1};
    const char *at = strptime(text, "%Y-%m-%d", &date);
    if (at && (*at == 'T' || *at == ' ')) at = strptime(at + 1, "%H:%M", &date);
    if (at && *at == ':') at = strptime(at + 1, "%S", &date);
    int milliseconds = 0;
    if (at && *at == '.')
        for (int worth = 100; *++at >= '0' && *at <= '9'; worth /= 10)
            milliseconds += (*at - '0') * worth;
    bool zoned = at && *at;
    if (zoned) at = strptime(at, "%z", &date);
    if (!at || *at) return false;
    int day = date.tm_mday;
    long ahead = date.tm_gmtoff;
    *out = (int64_t)(zoned ? timegm(&date) - ahead : mktime(&date)) * 1000 + milliseconds;
    /* Those two would take the 31st of February for a day in March. */
    return date.tm_mday == day;
}

bool args_moment(const Args *args, const char *name, int64_t *out, Error *error) {
    enum { FEWEST_DIGITS = 12 }; /* Fewer are more likely a year, or seconds. */
    const char *text = args_value(args, name, NULL);
    int64_t age = 0;
    if (!text) return true;
    if (args_age(args, name, &age, NULL))
        *out = store_now() - age;
    else if (!read_date(text, out) &&
             !(strlen(text) >= FEWEST_DIGITS && number_parse_int(text, out)))
        return error_set(error, ERROR_INVALID,
                         "--%s takes a time such as 2026-03-14 or 2026-03-14T22:30, or an age such "
                         "as 12h or 3d, and not '%.64s'",
                         name, text);
    if (*out < 1) *out = 1;
    return true;
}

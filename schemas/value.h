/* One value of a parameter, a var or a hit. */
#pragma once

#include "base/json.h"

/* These numbers are stored in hit blocks. */
typedef enum {
    VALUE_BOOL = 0,
    VALUE_INT = 1,
    VALUE_UINT = 2, /* Only in hits, for a game's own 64-bit unsigned numbers. */
    VALUE_FLOAT = 3,
    VALUE_STRING = 4,
    VALUE_ENUM = 5, /* Only in parameters and vars. Holds the index of the choice. */
} ValueType;

/* The longest string, in bytes, in a parameter, a var, a hit, a label or a name. */
enum { VALUE_MAX_STRING = 255 };

/* The type is kept beside it. A bool is 0 or 1 in `i`. */
typedef union {
    int64_t i;
    uint64_t u;
    double f;
    const char *s;
} Value;

static inline double value_as_double(ValueType type, Value value) {
    return type == VALUE_FLOAT ? value.f : type == VALUE_UINT ? (double)value.u : (double)value.i;
}

const char *value_type_name(ValueType type);
bool value_type_parse(const char *name, ValueType *out);

/* For every type but VALUE_ENUM, whose names only its Param knows. A string is borrowed. */
bool value_from_json(ValueType type, const cJSON *json, Value *out);
cJSON *value_to_json(ValueType type, Value value);
void value_print_json(Text *out, ValueType type, Value value);

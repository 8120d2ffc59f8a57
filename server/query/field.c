#include "server/query/field.h"

#include <math.h>
#include <string.h>

#include "base/csv.h"
#include "base/number.h"

void field_print_json(Text *out, Field field) {
    switch (field.type) {
    case FIELD_NULL: text_add(out, "null"); break;
    case FIELD_BOOL: value_print_json(out, VALUE_BOOL, field.value); break;
    case FIELD_INT: value_print_json(out, VALUE_INT, field.value); break;
    case FIELD_REAL: json_print_float(out, field.value.f); break;
    case FIELD_TEXT: json_print_string(out, field.value.s); break;
    case FIELD_JSON: text_add(out, field.value.s); break;
    }
}

void field_print_csv(Text *out, Field field) {
    char digits[NUMBER_TEXT_SIZE];
    if (field.type == FIELD_TEXT || field.type == FIELD_JSON)
        csv_add_text(out, field.value.s);
    else if (field.type == FIELD_REAL)
        text_add(out, number_format(field.value.f, digits));
    else if (field.type != FIELD_NULL)
        field_print_json(out, field);
}

Field field_of_value(ValueType type, Value value) {
    if (type == VALUE_STRING) return (Field){FIELD_TEXT, value};
    if (type == VALUE_FLOAT) return (Field){isnan(value.f) ? FIELD_NULL : FIELD_REAL, value};
    if (type == VALUE_UINT && value.i < 0) return (Field){FIELD_REAL, {.f = (double)value.u}};
    return (Field){FIELD_INT, value};
}

void field_print_values(Text *out, const Site *site, uint64_t absent, const Value *values) {
    char before = '{';
    for (int i = 0; i < site->layout.count; i++) {
        if (absent >> i & 1) continue;
        text_add_char(out, before);
        json_print_string(out, site->names[i]);
        text_add_char(out, ':');
        value_print_json(out, site->layout.types[i], values[i]);
        before = ',';
    }
    text_add(out, before == '{' ? "{}" : "}");
}

void field_print_row(Text *out, ScanKind kind, const Field *row) {
    for (int i = 0; i < scan_tables[kind].width; i++) {
        text_printf(out, "%c\"%s\":", i ? ',' : '{', scan_tables[kind].columns[i].name);
        field_print_json(out, row[i]);
    }
    text_add_char(out, '}');
}

cJSON *field_parse(Field field, Error *error) {
    return json_parse(field.value.s, strlen(field.value.s), error);
}

#include "schemas/value.h"

#include <inttypes.h>
#include <string.h>

static const char *const type_names[] = {
    [VALUE_BOOL] = "bool",   [VALUE_INT] = "int",       [VALUE_UINT] = "uint",
    [VALUE_FLOAT] = "float", [VALUE_STRING] = "string", [VALUE_ENUM] = "enum",
};

const char *value_type_name(ValueType type) { return type_names[type]; }

bool value_type_parse(const char *name, ValueType *out) {
    for (ValueType type = VALUE_BOOL; name && type <= VALUE_ENUM; type++) {
        if (strcmp(name, type_names[type]) != 0) continue;
        *out = type;
        return true;
    }
    return false;
}

bool value_from_json(ValueType type, const cJSON *json, Value *out) {
    switch (type) {
    case VALUE_BOOL: out->i = cJSON_IsTrue(json); return cJSON_IsBool(json);
    case VALUE_INT: return json_as_int(json, &out->i);
    case VALUE_UINT: return json_as_uint(json, &out->u);
    case VALUE_FLOAT: return json_as_float(json, &out->f);
    case VALUE_STRING: out->s = cJSON_GetStringValue(json); return out->s != NULL;
    case VALUE_ENUM: break;
    }
    return false;
}

cJSON *value_to_json(ValueType type, Value value) {
    switch (type) {
    case VALUE_BOOL: return cJSON_CreateBool(value.i != 0);
    case VALUE_UINT: return json_uint(value.u);
    case VALUE_FLOAT: return json_float(value.f);
    case VALUE_STRING: return json_string(value.s);
    default: return json_int(value.i);
    }
}

void value_print_json(Text *out, ValueType type, Value value) {
    switch (type) {
    case VALUE_BOOL: text_add(out, value.i ? "true" : "false"); break;
    case VALUE_UINT: text_printf(out, "%" PRIu64, value.u); break;
    case VALUE_FLOAT: json_print_float(out, value.f); break;
    case VALUE_STRING: json_print_string(out, value.s); break;
    default: text_printf(out, "%" PRId64, value.i); break;
    }
}

#include "schemas/site.h"

#include <string.h>

#include "base/hash.h"

static bool read_value(const cJSON *json, Site *site, Error *error) {
    Layout *layout = &site->layout;
    if (layout->count == LAYOUT_MAX_VALUES)
        return error_set(error, ERROR_LIMIT, "it has more than %d values", LAYOUT_MAX_VALUES);
    const char *name = json_get_string(json, "name", "");
    ValueType type;
    if (!name[0] || strlen(name) > VALUE_MAX_STRING)
        return error_set(error, ERROR_INVALID, "a value needs a name of 1 to %d bytes",
                         VALUE_MAX_STRING);
    if (!value_type_parse(json_get_string(json, "type", NULL), &type) || type == VALUE_ENUM)
        return error_set(error, ERROR_INVALID, "the value '%s' has no known type", name);
    for (int i = 0; i < layout->count; i++)
        if (strcmp(site->names[i], name) == 0)
            return error_set(error, ERROR_INVALID, "it has two values named '%s'", name);

    site->names[layout->count] = name;
    layout->types[layout->count++] = (uint8_t)type;
    layout->key = hash_string(hash_string(layout->key, name), value_type_name(type));
    return true;
}

bool site_read(const cJSON *json, Site *out, Error *error) {
    *out = (Site){.json = json, .layout.key = HASH_START};
    const struct {
        const char *name, **to;
    } members[] = {{"aspect", &out->aspect}, {"pointcut", &out->pointcut},
                   {"phase", &out->phase},   {"function", &out->function},
                   {"file", &out->file},     {"signature", &out->signature}};
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        *members[i].to = json_get_string(json, members[i].name, "");
        out->layout.key = hash_string(out->layout.key, *members[i].to);
    }
    if (!out->pointcut[0]) return error_set(error, ERROR_INVALID, "a site has no pointcut");

    const cJSON *values = json_get(json, "values"), *value;
    if (values && !cJSON_IsArray(values))
        return error_set(error, ERROR_INVALID, "site %s: its values are not a list", out->pointcut);
    cJSON_ArrayForEach(value, values) {
        if (!read_value(value, out, error)) return error_prefix(error, "site %s", out->pointcut);
    }
    return true;
}

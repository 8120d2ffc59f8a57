#include "schemas/named_rows.h"

#include "base/number.h"

static cJSON *name_from(const Param *param, int depth, const cJSON *value) {
    if (depth == param->axis_count || !cJSON_IsArray(value)) return cJSON_Duplicate(value, true);
    const cJSON *names = param->axes[depth].names, *name = names ? names->child : NULL;
    cJSON *out = names ? cJSON_CreateObject() : cJSON_CreateArray();
    for (const cJSON *row = value->child; row; row = row->next, name = name ? name->next : NULL) {
        cJSON *own = name_from(param, depth + 1, row);
        if (name ? json_put(out, name->valuestring, own) : json_push(out, own)) continue;
        cJSON_Delete(out);
        return NULL;
    }
    return out;
}

cJSON *named_rows_of(const Param *param, const cJSON *value) { return name_from(param, 0, value); }

const cJSON *named_rows_find(const Param *param, const cJSON *named, const ParamKey *key) {
    for (int depth = 0; named && depth < key->index_count; depth++) {
        const Axis *axis = &param->axes[depth];
        int64_t index;
        if (axis->names)
            named = cJSON_IsObject(named) ? json_get(named, key->indexes[depth]) : NULL;
        else if (cJSON_IsArray(named) && number_parse_int(key->indexes[depth], &index) &&
                 index >= axis->from && index <= axis->to)
            named = cJSON_GetArrayItem(named, (int)(index - axis->from));
        else
            named = NULL;
    }
    return named;
}

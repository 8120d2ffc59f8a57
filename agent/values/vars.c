#include "agent/values/vars.h"

#include <stdlib.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/core/intern.h"
#include "agent/core/settings.h"
#include "schemas/capacity.h"
#include "schemas/param.h"

typedef struct Var {
    const char *name, *type; /* Interned. A table's type has its axes. */
    struct Var *next;
    gs_value cells[]; /* A string takes GS_TEXT_SIZE bytes of them. */
} Var;

static Var *vars;

static size_t cell_width(const Param *param) {
    return param->type == VALUE_STRING ? GS_TEXT_SIZE / sizeof(gs_value) : 1;
}

static const char *type_of(const Param *param) {
    Text type = {0};
    text_add(&type, value_type_name(param->type));
    if (param->axis_count) json_print(&type, json_get(param->json, "axes"));
    const char *kept = type.failed ? NULL : intern_text(text_string(&type));
    text_free(&type);
    return kept;
}

static bool fill(Var *var, const Param *param) {
    Value *first = calloc(param->cell_count, sizeof *first);
    bool ok = first && param_cells_from_json(param, json_get(param->json, "default"), first, NULL);
    for (size_t i = 0; ok && i < param->cell_count; i++) {
        gs_value *cell = var->cells + i * cell_width(param);
        if (param->type == VALUE_STRING)
            text_fit((char *)cell, first[i].s);
        else
            cell->u = first[i].u;
    }
    free(first);
    return ok;
}

static Var *declare(const Param *param, bool warns) {
    const char *name = intern_text(param->name), *type = type_of(param);
    if (!name || !type) return NULL;
    for (Var *var = vars; var; var = var->next) {
        if (var->name != name) continue;
        if (var->type == type) return var;
        if (warns)
            agent_warn("the var %s is declared as %s and as %s; they are kept apart", name,
                       var->type, type);
    }
    Var *var = calloc(1, sizeof *var + param->cell_count * cell_width(param) * sizeof(gs_value));
    if (var) *var = (Var){name, type, vars};
    if (var && fill(var, param)) return vars = var;
    free(var);
    return NULL;
}

/* A var is declared as a parameter is. */
size_t vars_count(const cJSON *declarations) {
    size_t count = 0;
    const cJSON *json;
    cJSON_ArrayForEach(json, declarations) {
        Param param;
        if (param_read(json, &param, NULL)) count += param.cell_count;
    }
    return count;
}

gs_value **vars_declare(const cJSON *declarations, bool warns) {
    size_t count = vars_count(declarations);
    gs_value **places = count <= CAPACITY_VAR_CELLS ? calloc(count + 1, sizeof *places) : NULL;
    const cJSON *json;
    count = 0;
    cJSON_ArrayForEach(json, declarations) {
        Param param;
        Var *var = places && param_read(json, &param, NULL) ? declare(&param, warns) : NULL;
        if (!var) {
            free(places);
            return NULL;
        }
        for (size_t i = 0; i < param.cell_count; i++)
            places[count++] = var->cells + i * cell_width(&param);
    }
    return places;
}

static void copy_text(char *to, const char *from) {
    SignalHold hold;
    system_hold_signals(&hold);
    agent_lock_leaf();
    size_t length = from ? strnlen(from, VALUE_MAX_STRING) : 0;
    if (length) memcpy(to, from, length);
    to[length] = '\0';
    agent_unlock_leaf();
    system_release_signals(&hold);
}

void gs_var_text(gs_binding *binding, unsigned var, char out[GS_TEXT_SIZE]) {
    copy_text(out, (const char *)binding->vars[var]);
}

void gs_var_set_text(gs_binding *binding, unsigned var, const char *text) {
    copy_text((char *)binding->vars[var], text);
}

typedef struct Shared {
    const char *name; /* Interned. */
    struct Shared *next;
    max_align_t bytes[];
} Shared;

void *gs_shared(const char *name, size_t size) {
    static Shared *all;
    SignalHold hold;
    if (!agent_enter(&hold)) return NULL;
    Shared *found = all;
    name = intern_text(name);
    while (found && found->name != name) found = found->next;
    if (!found && name && (found = calloc(1, sizeof *found + size))) {
        *found = (Shared){name, all};
        all = found;
    }
    agent_leave(&hold);
    return found ? found->bytes : NULL;
}

double gs_random(void) {
    static uint64_t drawn;
    uint64_t bits = settings.seed + ADD(drawn, 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

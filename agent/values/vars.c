#include "agent/values/vars.h"

#include <stdlib.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/core/intern.h"
#include "agent/core/settings.h"
#include "schemas/param.h"

typedef struct Var {
    gs_value value;
    const char *name, *type; /* Interned. */
    struct Var *next;
    char text[]; /* For a string. */
} Var;

static Var *vars;

static Var *declare(const cJSON *json, bool warns) {
    const char *name = intern_text(json_get_string(json, "name", ""));
    const char *type = intern_text(json_get_string(json, "type", ""));
    if (!name || !type) return NULL;
    for (Var *var = vars; var; var = var->next) {
        if (var->name != name) continue;
        if (var->type == type) return var;
        if (warns)
            agent_warn("the var %s is declared as %s and as %s; they are kept apart", name,
                       var->type, type);
    }
    bool is_text = strcmp(type, value_type_name(VALUE_STRING)) == 0;
    Var *var = calloc(1, sizeof *var + (is_text ? TEXT_SIZE : 0));
    if (!var) return NULL;
    *var = (Var){.name = name, .type = type, .next = vars};

    /* A var is declared as a parameter is. */
    Param param;
    Value first;
    if (param_read(json, &param, NULL) &&
        param_from_json(&param, json_get(json, "default"), &first, NULL)) {
        if (is_text)
            text_fit(var->text, first.s);
        else
            var->value.u = first.u;
    }
    return vars = var;
}

gs_value **vars_declare(const cJSON *declarations, bool warns) {
    gs_value **places = calloc((size_t)cJSON_GetArraySize(declarations) + 1, sizeof *places);
    size_t count = 0;
    const cJSON *json;
    cJSON_ArrayForEach(json, declarations) {
        Var *var = places ? declare(json, warns) : NULL;
        if (!var) {
            free(places);
            return NULL;
        }
        places[count++] = &var->value;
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
    copy_text(out, ((Var *)binding->vars[var])->text);
}

void gs_var_set_text(gs_binding *binding, unsigned var, const char *text) {
    copy_text(((Var *)binding->vars[var])->text, text);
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

#include "weaver/language/model/aspects.h"

#include <string.h>
#include <strings.h>

const char *phase_name(Phase phase) {
    static const char *const names[] = {"before", "during", "after"};
    return names[phase];
}

cJSON *names_to_json(Names names) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < names.count; i++) json_push(array, json_string(names.items[i].text));
    return array;
}

void name_refuse_twin(Diagnostics *diagnostics, const char *what, Name name, Name first) {
    diagnose_error(diagnostics, name.span, "%s'%s' is already declared at %s:%u", what, name.text,
                   first.span.source->path, first.span.line);
}

const char *type_word(Type type) {
    static const char *const words[TYPE_GAME] = {"void", "bool", "int", "float", "string"};
    return words[type];
}

Type type_of_value(ValueType type) {
    static const Type types[] = {[VALUE_BOOL] = TYPE_BOOL,
                                 [VALUE_INT] = TYPE_INT,
                                 [VALUE_FLOAT] = TYPE_FLOAT,
                                 [VALUE_STRING] = TYPE_STRING,
                                 [VALUE_ENUM] = TYPE_INT};
    return types[type];
}

Type type_named(TypeName type) {
    for (Type ours = TYPE_BOOL; type.name && !type.pointers && ours <= TYPE_STRING; ours++)
        if (!strcmp(type.name, type_word(ours))) return ours;
    return TYPE_VOID;
}

const Variable *aspects_variable(const AspectSet *set, const char *name) {
    for (size_t i = 0; i < set->params.count; i++)
        if (!strcmp(set->params.items[i]->name.text, name)) return set->params.items[i];
    for (size_t i = 0; i < set->vars.count; i++)
        if (!strcmp(set->vars.items[i]->name.text, name)) return set->vars.items[i];
    return NULL;
}

bool aspects_have_origins(const AspectSet *set, unsigned languages) {
    for (size_t i = 0; i < set->params.count; i++) {
        const From *from = set->params.items[i]->from;
        for (size_t j = 0; from && j < from->origins.count; j++)
            if (from->origins.items[j].language & languages) return true;
    }
    return false;
}

const char *aspects_difficulty(const AspectSet *set, const char *name) {
    if (!strcasecmp(name, "Normal")) return "Normal";
    for (size_t i = 0; i < set->difficulties.count; i++) {
        const char *own = set->difficulties.items[i]->name.text;
        if (!strcasecmp(own, name)) return own;
    }
    return NULL;
}

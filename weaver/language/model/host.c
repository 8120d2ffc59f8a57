#include "weaver/language/model/host.h"

#include <string.h>

const HostType host_dynamic = {.kind = HOST_DYNAMIC, .spelling = "dynamic"};
const HostType host_void = {.kind = HOST_VOID, .spelling = "void"};

const HostType *host_pointer_to(Arena *arena, const HostType *target) {
    HostType *pointer = ARENA_NEW(arena, HostType);
    pointer->kind = HOST_POINTER;
    pointer->spelling =
        arena_printf(arena, "%s%s*", target->spelling, target->kind == HOST_POINTER ? "" : " ");
    pointer->target = target;
    return pointer;
}

bool host_is_text(const HostType *type) {
    if (type->kind == HOST_POINTER || type->kind == HOST_ARRAY) return type->target->is_char;
    return type->kind == HOST_STRING;
}

bool host_is_number(const HostType *type) {
    return type->kind == HOST_BOOL || type->kind == HOST_INT || type->kind == HOST_FLOAT;
}

bool host_is_named(const HostType *type, const char *name) {
    size_t length = strlen(name);
    for (size_t i = 0; i < type->names.count; i++) {
        const char *own = type->names.items[i];
        if (strlen(own) < length) continue;
        const char *tail = own + strlen(own) - length;
        if (!strcmp(tail, name) && (tail == own || tail[-1] == ':')) return true;
    }
    return false;
}

bool host_has_parameter(const HostFunction *function, const char *name) {
    for (size_t i = 0; i < function->parameters.count; i++)
        if (strcmp(function->parameters.items[i].name, name) == 0) return true;
    return false;
}

#include "weaver/language/model/services.h"

#define BOOL(place) TYPE_BOOL
#define INT(place) TYPE_INT
#define FLOAT(place) TYPE_FLOAT
#define STRING(place) TYPE_STRING
#define TYPES(...) .arguments = {__VA_ARGS__}

const ServiceRow services[SERVICE_TOTAL] = {
#define DIRECT(id, name, result, list, ...) {#name, TYPE_##result, true, TYPES list, __VA_ARGS__},
#define RUNTIME(id, name, result, ...) {#name, TYPE_##result, .is_direct = false, __VA_ARGS__},
#include "schemas/services.def"
};

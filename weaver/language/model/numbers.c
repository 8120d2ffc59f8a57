#include "weaver/language/model/numbers.h"

const char *holder_kind_name(HolderKind kind) {
    static const char *const names[HOLDER_KINDS] = {"macro",  "constant", "enumerator", "global",
                                                    "field",  "local",    "function",   "enum",
                                                    "record", "type",     "data"};
    return names[kind];
}

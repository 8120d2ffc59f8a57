#include "weaver/targets/target.h"

#include "base/os/library.h"

const Target *target_load(const char *module, Error *error) {
    return install_load(module, "target", error);
}

void weave_refuse(Weave *weave, const Match *match, const char *obstacle) {
    Diagnostics *diagnostics = weave->diagnostics;
    const HostFunction *function = match->function;
    bool lenient = diagnostics->lenient;
    diagnostics->lenient |= match->wildcard;
    diagnose_error(diagnostics, match->pointcut->span, "cannot weave '%s' (%s:%u): %s",
                   function->name, function->file, function->line, obstacle);
    diagnostics->lenient = lenient;
}

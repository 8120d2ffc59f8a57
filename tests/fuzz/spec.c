/* The pieces are a spec, an aspect file and a table. */
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_language(SOURCE_SPEC, data, size);
    return 0;
}

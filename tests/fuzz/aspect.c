/* The pieces are an aspect file, a spec and a table. */
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_language(SOURCE_ASPECT, data, size);
    return 0;
}

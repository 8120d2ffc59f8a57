/* Says which lines of the project libclang read, so that what it passed over can be checked. */
#pragma once

#include "weaver/targets/c/clang/unit.h"

CCoverage c_coverage(const CUnit *unit);

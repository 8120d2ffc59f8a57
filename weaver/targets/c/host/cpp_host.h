/* Answers the language's questions about a C++ game. It must stand first in a CHost. */
#pragma once

#include "weaver/targets/c/host/host.h"

extern const Host cpp_host;

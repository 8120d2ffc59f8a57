/* Source trees and command lines for the launcher's tests. */
#pragma once

#include "base/os/path.h"
#include "tests/support/unit.h"
#include "weaver/compiler/invocation.h"

/* Makes the folders on the way too. */
void tree_write(const char *path, const char *text);
const char *tree_real(const char *path);
/* A command run in the current folder. Spaces divide its words. */
Invocation tree_command(const char *line);
/* With '|' between them. */
const char *tree_joined(Strings strings);

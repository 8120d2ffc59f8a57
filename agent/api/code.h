/* Tells the server what code the game runs. The build that `hello` names covers the program, the
 * woven libraries that are loaded by then, and the unit that starts the session. Code that comes
 * later, such as a plugin or a mod's scripts, has `code` messages. All under the agent's lock. */
#pragma once

#include "base/json.h"

/* Takes note of a woven unit, before its manifest is sent. Gives its fragment without the stamp. */
const char *code_add_unit(const char *fragment);
/* Adds the members of `hello` that say what build this is. */
void code_describe(Text *out, const cJSON *aspects);

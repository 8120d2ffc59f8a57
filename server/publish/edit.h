/* One edit to a balance's overrides. */
#pragma once

#include "server/publish/others.h"

/* `edit` is as in POST /api/revisions, and must outlive the balance. When it is to the base,
 * `touched` is set for each of its cells. */
bool edit_apply(Balance *balance, Others *others, const cJSON *edit, bool *touched, Error *error);

/* The types of a function's expressions, as far as the folder's own declarations show them. */
#pragma once

#include "weaver/targets/csharp/host.h"

/* These ask about the body of the host's `function`. */

/* It is dynamic when it is not known. */
const HostType *cs_type_of(CsHost *host, TSNode expression);
/* The parameter or local that an identifier names, or a null node. */
TSNode cs_local_of(CsHost *host, TSNode identifier);
/* The members that a name or a member access may mean: one field or property, or some methods. */
CsMembers cs_members_of(CsHost *host, TSNode expression);

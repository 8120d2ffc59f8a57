/* Answers the language's questions about a C# program. */
#pragma once

#include "weaver/targets/csharp/functions.h"

/* The handle of every symbol that is made here. A symbol's name is its code. */
typedef struct {
    bool is_property; /* Reading or assigning it runs the game's code. */
    bool may_be_type; /* An outside name that cannot be tested for null. */
} CsSymbol;

typedef struct {
    Host host;
    CsProgram *program;
    const CsFunction *function; /* The one whose advice is being checked. */
    const char *excuse;         /* Why the last name that exists was not found, or NULL. */
} CsHost;

CsHost cs_host_new(CsProgram *program);
/* Whether the host's function may assign a field or a property, outside any constructor. */
bool cs_can_assign(const CsHost *host, const CsMember *member);

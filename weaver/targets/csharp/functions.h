/* The functions that C# sources define: methods, constructors, operators and accessors. */
#pragma once

#include "weaver/targets/csharp/types.h"

typedef LIST(CsParameter) CsParameters;

typedef struct { /* NOLINT(*.Padding): grouped for the reader. */
    /* Accessors are named as .NET names them: "Ship::set_Hull". The handle is this structure. */
    HostFunction host;
    Strings aliases; /* An accessor's: "Ship::Hull" and "Ship::Hull::set". */
    const CsMember *member;
    TSNode node; /* The accessor, or else the member's declaration. */
    /* From the `{` or `=>` to the `}` or `;`. An automatic accessor has only its `;`. */
    uint32_t body_start, body_end;
    CsParameters parameters;
    const char *result; /* As it is written. */
    bool is_static, is_async, is_iterator, is_automatic;
    bool is_pinned; /* Its body cannot move, since only there may it assign `readonly` fields. */
} CsFunction;
typedef LIST(CsFunction *) CsFunctions;

/* Those that one member defines. An abstract or extern one defines none. */
CsFunctions cs_functions_of(const CsMember *member);

/* What else in a member looks like a function: itself if it is a method with no body, or else its
 * local functions. These are no join points, but a pointcut that names one is told so. */
CsFunctions cs_lookalikes_of(const CsMember *member);

/* The parameters of a method or indexer. Their types are added to `types`. */
CsParameters cs_parameters_of(const CsMember *member, CsView view, HostTypes *types);

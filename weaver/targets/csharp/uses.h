/* Where a C# game uses one of its own names, as far as its sources show without a compiler. */
#pragma once

#include "weaver/targets/csharp/program.h"

typedef struct {
    CsPlace place; /* Its node is the whole use, as `Rules.Max` is. */
    TSNode name;   /* Its last word. */
} CsUse;

typedef LIST(CsUse) CsUses;

/* The place of a node: the innermost type around it. */
CsPlace cs_place_of(CsProgram *program, const CsFile *file, TSNode node);
/* The member that a name declares, or NULL. */
const CsMember *cs_member_declared(const CsPlace *place, TSNode name);
/* The member that an expression such as `Max` or `Rules.Max` names, or NULL. */
const CsMember *cs_member_used(const CsPlace *place, TSNode expression);

/* Of a static member or a constant. `nameof` is no use. */
CsUses cs_uses_of_member(const CsMember *member);
/* Of the local that a name declares. */
CsUses cs_uses_of_local(const CsPlace *place, TSNode name);
/* Each `object.name`, whatever the object's type. */
CsUses cs_uses_of_field(CsProgram *program, const char *name);

/* The type, as it is written, of the variable that an expression names, or null. For `object.name`
 * that is known only when all the game's members of the name agree. */
TSNode cs_type_of_variable(const CsPlace *place, TSNode expression, const CsFile **file);

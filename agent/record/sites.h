/* Gives each site one id for the whole session, however many units hold a copy of it, and tells
 * woven code which sites are muted or sampled. All but sites_id need the agent's lock. */
#pragma once

#include "spool/mapped.h"

/* The agent's side of a unit. It is never freed. */
typedef struct UnitBinding {
    gs_binding public;
    const struct DeclaredSet *set;
    uint32_t *ids; /* For each site; 0 for one that is not reported. */
    int *gates;
    size_t site_count;
    uint64_t hash; /* Of the unit's manifest. */
    struct UnitBinding *next;
} UnitBinding;

/* Makes the binding of a fragment. If it is not `reported`, its hits are ignored. */
UnitBinding *sites_bind(const cJSON *fragment, uint64_t hash, bool reported);
/* The binding of a unit that has been here before, as a plugin that is loaded again. */
UnitBinding *sites_find(uint64_t hash);
/* Follows the `sampling` of a `values` message, which must last until the next call. */
void sites_sample(const cJSON *sampling);
void sites_sample_again(void);
/* In a forked child: gives the parent's first `count` sites the same ids here, with no hits yet. */
bool sites_inherit(const Mapped *parent, uint32_t count);

static inline uint32_t sites_id(const gs_binding *binding, unsigned site) {
    const UnitBinding *own = (const UnitBinding *)binding;
    return site < own->site_count ? own->ids[site] : 0;
}

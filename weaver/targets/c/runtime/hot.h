/* Under --hot, each phase of a function's advice first asks whether a pushed chain replaces it. */
#ifndef GS_HOT
#define GS_HOT

/* Runs the chain from this link on. */
GS_INLINE void gs_follow(const gs_link *gs_at, gs_reach *gs_own, void *gs_it) {
    gs_at->gs_go(gs_at, gs_own, gs_it);
}

GS_INLINE const gs_link *gs_first_pushed(gs_unit *gs_self, unsigned gs_chain) {
    const gs_binding *gs_bound = gs_bind(gs_self);
    if (!gs_bound || !gs_bound->chains) return 0;
    return __atomic_load_n(&gs_bound->chains[gs_chain], __ATOMIC_ACQUIRE);
}

GS_INLINE int gs_follow_pushed(gs_unit *gs_self, unsigned gs_chain, gs_reach *gs_own, void *gs_it) {
    const gs_link *gs_first = gs_first_pushed(gs_self, gs_chain);
    if (gs_first) gs_follow(gs_first, gs_own, gs_it);
    return gs_first != 0;
}

GS_INLINE const gs_link *gs_as_link(const gs_value *gs_at) {
    return (const gs_link *)(__INTPTR_TYPE__)gs_as_int(gs_at);
}
#endif

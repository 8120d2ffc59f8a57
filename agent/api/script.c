/* For languages that reach the agent through a foreign function interface, and so cannot use the
 * inline half of gamespect_abi.h. */
#include "agent/api/session.h"

gs_binding *gs_script_register(int abi, const char *aspects, const char *fragment, const char *game,
                               const char *folder) {
    SignalHold hold;
    if (!agent_enter(&hold)) return NULL;
    session_stand_in(game, folder);
    agent_leave(&hold);

    if (abi == GS_ABI) return gs_register(&(gs_unit){abi, aspects, fragment, 0});
    /* A unit that is refused is remembered by its address, so that one must not be on the stack. */
    static gs_unit foreign;
    __atomic_store_n(&foreign.abi, abi, __ATOMIC_RELAXED);
    return gs_register(&foreign);
}

void gs_script_hit(gs_binding *binding, unsigned site, gs_uint absent, const gs_value *values,
                   unsigned count) {
    gs_hit(binding, site, absent, values, count);
}

void gs_script_add_int(gs_value *var, gs_int amount) {
    __atomic_fetch_add(&var->u, (gs_uint)amount, __ATOMIC_RELAXED);
}

void gs_script_add_float(gs_value *var, double amount) {
    gs_value old = {.u = __atomic_load_n(&var->u, __ATOMIC_RELAXED)}, sum;
    do sum.f = old.f + amount;
    while (!__atomic_compare_exchange_n(&var->u, &old.u, sum.u, 1, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED));
}

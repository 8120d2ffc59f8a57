#include "agent/sandbox/library.h"

#include <string.h>

#include "agent/core/agent.h"

Library lua;

static bool find(void *handle, const char *name, void *out) {
    void *address = system_find_symbol(handle, name);
    memcpy(out, &address, sizeof address);
    return address;
}

void library_load(void) {
    static bool tried;
    if (SWAP(tried, true)) return;
    SignalHold hold;
    system_hold_signals(&hold);
    gs_thread.inside = true;
    void *handle = system_load_lua();
    bool ok = handle;
#define LIBRARY_FIND(prefix, name) ok = ok && find(handle, #prefix #name, &lua.name);
    LIBRARY_FUNCTIONS(LIBRARY_FIND)
    if (!ok) agent_warn("this game takes no pushed advice: %s", system_load_error());
    STORE(lua.is_loaded, ok);
    gs_thread.inside = false;
    system_release_signals(&hold);
}

#include "agent/sandbox/library.h"

#include <dlfcn.h>
#include <string.h>

#include "agent/core/agent.h"

#define LIBRARY_NAME "liblua5.4.so.0"

Library lua;

static bool find(void *handle, const char *name, void *out) {
    void *address = dlsym(handle, name);
    memcpy(out, &address, sizeof address);
    return address;
}

void library_load(void) {
    static bool tried;
    if (SWAP(tried, true)) return;
    SignalHold hold;
    system_hold_signals(&hold);
    gs_thread.inside = true;
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
    /* A sanitizer must see Lua's longjmp pass the agent's own frames. */
    void *handle = dlopen(LIBRARY_NAME, RTLD_NOW);
#else
    void *handle = dlmopen(LM_ID_NEWLM, LIBRARY_NAME, RTLD_NOW);
#endif
    bool ok = handle;
#define LIBRARY_FIND(prefix, name) ok = ok && find(handle, #prefix #name, &lua.name);
    LIBRARY_FUNCTIONS(LIBRARY_FIND)
    if (!ok) agent_warn("this game takes no pushed advice: %s", dlerror());
    STORE(lua.is_loaded, ok);
    gs_thread.inside = false;
    system_release_signals(&hold);
}

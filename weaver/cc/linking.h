/* Adds the agent to a link that needs it. Any other link is left exactly as it is. */
#pragma once

#include "weaver/compiler/invocation.h"

#define AGENT_LIBRARY "libgamespect.so"

typedef struct {
    bool needs_agent;    /* Or might: a member of an archive may not be taken. */
    bool for_library;    /* A shared library calls the agent, but was linked without it. */
    bool is_static;      /* No shared library can be added. */
    bool has_build_id;   /* The user has said what it should be. */
    const char *unbaked; /* An input that holds advice which needs the agent, or NULL. */
    const char *output;
    Strings folders; /* Where the linker looks for libraries. */
} Linking;

/* Looks through the objects and libraries that the command names. */
Linking linking_inspect(Arena *arena, const Invocation *invocation);
/* Adds the words that link the agent, which come after all others. */
bool linking_add_agent(Arena *arena, const Linking *linking, Strings *words, Error *error);
/* Adds what baked advice may need from the compiler's own libraries. */
void linking_add_baked(Arena *arena, const Invocation *invocation, Strings *words);
/* Whether the output was linked, and turned out to have no use for the agent. */
bool linking_was_needless(Arena *arena, const Linking *linking);
/* Fills in the stamps of the output, once it is linked: see schemas/stamp.h. */
bool linking_fill_stamps(Arena *arena, const Linking *linking, Error *error);

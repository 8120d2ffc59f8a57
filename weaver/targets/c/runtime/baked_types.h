/* With --bake, this file and baked.h stand in for gamespect_abi.h and the agent behind it. The
 * aspects' own values are printed between the two. */
#ifndef GS_BAKED_TYPES
#define GS_BAKED_TYPES

/* A game that has each function call its profiler hears of its own functions alone. */
#define GS_UNTRACED __attribute__((__no_instrument_function__))
#define GS_INLINE static __inline__ GS_UNTRACED __attribute__((__always_inline__, __unused__))
#define GS_TABLE __extension__ static __attribute__((__unused__)) const
/* Each baked file defines it, and the linker and the loader keep one. */
#define GS_ONE_COPY __extension__ __attribute__((__weak__))
#define GS_TEXT_SIZE 256

__extension__ typedef __INT64_TYPE__ gs_int;
__extension__ typedef __UINT64_TYPE__ gs_uint;

typedef union gs_value {
    gs_int i;
    gs_uint u;
    double f;
    const char *s;
    const union gs_value *cells;
} gs_value;

typedef union gs_text_var {
    char gs_text[GS_TEXT_SIZE];
    gs_value gs_alignment;
} gs_text_var;

typedef struct gs_watcher {
    void (*gs_told)(struct gs_watcher *gs_self, const gs_value *gs_all);
    const void *gs_owner;
    struct gs_watcher *gs_next;
} gs_watcher;

typedef struct gs_state {
    int gs_rules_lock, gs_texts_lock;
    gs_int gs_draws;
    double gs_started;
    gs_watcher *gs_watchers; /* Under the rules' lock. */
} gs_state;
#endif

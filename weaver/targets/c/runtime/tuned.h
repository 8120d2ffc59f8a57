/* How the game's own code takes the values of `from` parameters: see numbers/numbers.h. Before this
 * file, the weaver defines GS_FIRST_UNIT, GS_PARAM_COUNT, and the names GS_READ and GS_FIRST_READ.
 */
#ifndef GS_TUNED
#define GS_TUNED

#ifdef GS_BAKED
#define GS_READER GS_INLINE
GS_READER const gs_value *gs_values_for(unsigned gs_param) { return gs_params(&gs_only_binding); }
#else
/* Not static, since C lets an inline function of the game's use nothing that is. */
#define GS_READER extern __inline__ GS_UNTRACED __attribute__((__always_inline__, __gnu_inline__))

/* For each parameter that has been read, where the current snapshot is. So one test says both that
 * the agent has started and that it has heard of the read. */
extern GS_SHARED const gs_value *const *GS_READ[GS_PARAM_COUNT];
const gs_value *const *GS_READ[GS_PARAM_COUNT] = {0};

GS_SHARED GS_UNTRACED GS_COLD const gs_value *GS_FIRST_READ(unsigned gs_param);
const gs_value *GS_FIRST_READ(unsigned gs_param) {
    gs_binding *gs_bound = gs_bind(&GS_FIRST_UNIT);
    if (!gs_bound) return 0;
    gs_note_read(gs_bound, gs_param);
    __atomic_store_n(&GS_READ[gs_param], gs_bound->params, __ATOMIC_RELAXED);
    return gs_params(gs_bound);
}

/* The snapshot, or null where the game must make do with its own number. */
GS_READER const gs_value *gs_values_for(unsigned gs_param) {
    const gs_value *const *gs_at = __atomic_load_n(&GS_READ[gs_param], __ATOMIC_RELAXED);
    return GS_LIKELY(gs_at) ? __atomic_load_n(gs_at, __ATOMIC_ACQUIRE) : GS_FIRST_READ(gs_param);
}
#endif

/* `gs_cell` is -1 for a parameter that is no table. */
GS_READER const gs_value *gs_value_in(const gs_value *gs_all, unsigned gs_param, int gs_cell) {
    return gs_cell < 0 ? gs_all + gs_param : gs_all[gs_param].cells + gs_cell;
}

/* The ways in which a value becomes one of the game's types. A real keeps the game's own number
 * where only the rounding of its literal tells the two apart. */
#define GS_CLAMPED(gs_type, gs_a, gs_least, gs_most)                                               \
    ((gs_a) <= (gs_least)  ? (gs_type)(gs_least)                                                   \
     : (gs_a) >= (gs_most) ? (gs_type)(gs_most)                                                    \
                           : (gs_type)(gs_a))
#define GS_KEEPS_NONE(gs_a, gs_own) 0
#define GS_KEEPS_REAL(gs_a, gs_own)                                                                \
    (sizeof(gs_own) > sizeof(float) && ((float)(gs_a) == (gs_own) || (gs_a) == (double)(gs_own)))

/* The agent's thread may write while the game reads. One store of the whole value cannot be seen
 * in part, and is no race of the game's for ThreadSanitizer to report. */
#define GS_WRITER GS_UNTRACED __attribute__((__no_sanitize__("thread")))
#define GS_STORE(gs_type, gs_to, gs_new)                                                           \
    {                                                                                              \
        typedef gs_type __attribute__((__may_alias__, __aligned__(1))) gs_stored;                  \
        *(volatile gs_stored *)(gs_to) = (gs_type)(gs_new);                                        \
    }

/* Defines NAME, which reads a parameter in place of the game's own number; NAME_of, which converts
 * a value; and NAME_store, which writes one. `gs_fitted` is an expression of gs_a. */
#define GS_CONVERSION(gs_name, gs_type, gs_member, gs_fitted, gs_keeps)                            \
    GS_READER gs_type gs_name##_of(const gs_value *gs_at) {                                        \
        __typeof__(gs_at->gs_member) gs_a = gs_at->gs_member;                                      \
        return gs_fitted;                                                                          \
    }                                                                                              \
    GS_READER gs_type gs_name(unsigned gs_param, int gs_cell, gs_type gs_own) {                    \
        const gs_value *gs_at = gs_values_for(gs_param);                                           \
        if (!GS_LIKELY(gs_at)) return gs_own;                                                      \
        gs_at = gs_value_in(gs_at, gs_param, gs_cell);                                             \
        return gs_keeps(gs_at->gs_member, gs_own) ? gs_own : gs_name##_of(gs_at);                  \
    }                                                                                              \
    static __inline__ GS_WRITER GS_UNUSED void gs_name##_store(void *gs_to, const gs_value *gs_at) \
        GS_STORE(gs_type, gs_to, gs_name##_of(gs_at))

/* The body of a function like NAME_store, for a value that is worked out from gs_at. */
#define GS_STORE_AS(gs_convert, gs_formula)                                                        \
    GS_STORE(__typeof__(gs_convert(gs_at)), gs_to, gs_formula)

#ifdef __cplusplus
#define GS_BOOL bool
#else
#define GS_BOOL _Bool
#endif

/* A value with the type of the enumerator that it stands in for. */
#ifdef __cplusplus
#define GS_IN_PLACE_OF(gs_own, gs_new) static_cast<__typeof__(gs_own)>(gs_new)
#else
#define GS_IN_PLACE_OF(gs_own, gs_new) ((__typeof__(gs_own))(0 + (gs_new)))
#endif

/* A place in one of the game's variables that a parameter is written to. */
typedef struct gs_written_cell {
    unsigned long gs_offset;
    void (*gs_store)(void *gs_to, const gs_value *gs_at);
    unsigned gs_param;
    int gs_cell;
    gs_uint gs_default; /* Its bits. */
} gs_written_cell;

typedef struct gs_written {
    gs_watcher gs_watching;
    void *gs_variable;
    const gs_written_cell *gs_cells;
    unsigned gs_count;
    const gs_value *gs_in_force; /* Null while the variable has the game's own numbers. */
    int gs_is_started, gs_is_reset;
} gs_written;

/* The offsets are libclang's, so a compiler that lays the variable out otherwise must stop. */
#define GS_SAME_SIZE(gs_variable, gs_size) sizeof(char[sizeof(gs_variable) == (gs_size) ? 1 : -1])
#define GS_WRITTEN(gs_variable, gs_size, gs_cells)                                                 \
    {                                                                                              \
        {gs_write_changes, 0, 0}, (void *)&(gs_variable), gs_cells,                                \
            sizeof(gs_cells) / sizeof *(gs_cells)*GS_SAME_SIZE(gs_variable, gs_size), 0, 0, 0      \
    }

/* A cell whose value has not changed keeps whatever the game has stored there since. */
static __inline__ GS_WRITER GS_UNUSED void gs_write_changes(gs_watcher *gs_self,
                                                            const gs_value *gs_all) {
    gs_written *gs_w = (gs_written *)(void *)gs_self;
    const gs_written_cell *gs_c = gs_w->gs_cells, *gs_end = gs_c + gs_w->gs_count;
    if (__atomic_exchange_n(&gs_w->gs_is_reset, 0, __ATOMIC_RELAXED)) gs_w->gs_in_force = 0;
    for (; gs_c < gs_end && gs_all != gs_w->gs_in_force; gs_c++) {
        const gs_value *gs_new = gs_value_in(gs_all, gs_c->gs_param, gs_c->gs_cell);
        gs_uint gs_old = gs_c->gs_default;
        if (gs_w->gs_in_force)
            gs_old = gs_value_in(gs_w->gs_in_force, gs_c->gs_param, gs_c->gs_cell)->u;
        if (gs_new->u != gs_old)
            gs_c->gs_store((char *)gs_w->gs_variable + gs_c->gs_offset, gs_new);
    }
    gs_w->gs_in_force = gs_all;
}

/* Nobody sees the game read a variable, so from here on its parameters count as read. */
static __inline__ GS_UNTRACED GS_UNUSED int gs_written_watch(gs_unit *gs_self, gs_written *gs_w) {
    unsigned gs_i;
    if (!gs_watch(gs_self, &gs_w->gs_watching)) return 0;
    for (gs_i = 0; gs_i < gs_w->gs_count; gs_i++) gs_values_for(gs_w->gs_cells[gs_i].gs_param);
    __atomic_store_n(&gs_w->gs_is_started, 1, __ATOMIC_RELEASE);
    return 1;
}

GS_INLINE int gs_written_start(gs_unit *gs_self, gs_written *gs_w) {
    return GS_LIKELY(__atomic_load_n(&gs_w->gs_is_started, __ATOMIC_ACQUIRE)) ||
           gs_written_watch(gs_self, gs_w);
}

/* For after a C++ variable's own initialiser, which may have run since the start. */
GS_INLINE int gs_written_restart(gs_unit *gs_self, gs_written *gs_w) {
    __atomic_store_n(&gs_w->gs_is_reset, 1, __ATOMIC_RELAXED);
    return gs_written_watch(gs_self, gs_w);
}

/* Before and after all of the game's own constructors and destructors. */
#define GS_EARLY GS_UNTRACED __attribute__((__constructor__(101)))
#define GS_LATE GS_UNTRACED __attribute__((__destructor__(101)))
#endif

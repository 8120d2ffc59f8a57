/* The agent's rules for rounds, the session, vars and random(), for a game that has no agent. What
 * advice cannot read back, such as hits and faults, is not kept. */
#ifndef GS_BAKED
#define GS_BAKED

#define GS_READ(gs_member) __atomic_load_n(&GS_STATE.gs_member, __ATOMIC_RELAXED)
#define GS_WRITE(gs_member, gs_a) __atomic_store_n(&GS_STATE.gs_member, gs_a, __ATOMIC_RELAXED)
#define GS_DIFFICULTIES ((int)(sizeof gs_difficulties / sizeof *gs_difficulties))

typedef int gs_unit;
typedef const struct gs_bound_vars { gs_value *const *vars; } gs_binding;

static gs_binding gs_only_binding = {gs_vars};

GS_INLINE gs_binding *gs_bind(gs_unit *gs_self) { return &gs_only_binding; }
GS_INLINE int gs_row(void) { return GS_DIFFICULTIES > 1 ? GS_READ(gs_difficulty) : 0; }
GS_INLINE const gs_value *gs_params(gs_binding *gs_bound) { return gs_snapshots[gs_row()]; }

enum { GS_FAULT_DIVIDE, GS_FAULT_NAN, GS_FAULT_CLAMP, GS_FAULT_TYPE };
GS_INLINE void gs_fault(gs_binding *gs_bound, unsigned gs_site, unsigned gs_line, int gs_kind) {}
GS_INLINE void gs_advice_alert(gs_binding *gs_bound, unsigned gs_site, unsigned gs_line,
                               const char *gs_text) {}
GS_INLINE void gs_hit(gs_binding *gs_bound, unsigned gs_site, gs_uint gs_absent,
                      const gs_value *gs_values, unsigned gs_count) {}
GS_INLINE void gs_hit_any(gs_binding *gs_bound, unsigned gs_site, gs_uint gs_absent,
                          const gs_value *gs_values, gs_int gs_round) {}

/* It is held for a few stores. A signal handler may have interrupted the holder, so the wait for
 * it has an end; every buffer keeps its last NUL whoever writes. */
GS_INLINE void gs_lock(void) {
    long gs_tries = 0;
    while (__atomic_exchange_n(&GS_STATE.gs_lock, 1, __ATOMIC_ACQUIRE) && ++gs_tries < 10000000) {
    }
}
GS_INLINE void gs_unlock(void) { __atomic_store_n(&GS_STATE.gs_lock, 0, __ATOMIC_RELEASE); }

GS_INLINE void gs_keep_text(char *gs_out, const char *gs_a) {
    int gs_at = 0;
    for (; gs_at < GS_TEXT_SIZE - 1 && gs_a[gs_at]; gs_at++) gs_out[gs_at] = gs_a[gs_at];
    gs_out[gs_at] = 0;
}

GS_INLINE void gs_var_text(gs_binding *gs_bound, unsigned gs_var, char *gs_out) {
    gs_lock();
    gs_keep_text(gs_out, (const char *)gs_vars[gs_var]);
    gs_unlock();
}
GS_INLINE void gs_var_set_text(gs_binding *gs_bound, unsigned gs_var, const char *gs_a) {
    gs_lock();
    gs_keep_text((char *)gs_vars[gs_var], gs_a);
    gs_unlock();
}

GS_INLINE double gs_random(void) {
    gs_uint gs_bits = __atomic_add_fetch(&GS_STATE.gs_drawn, 1, __ATOMIC_RELAXED);
    gs_value gs_scale;
    gs_bits *= 0x9e3779b97f4a7c15u;
    gs_bits = (gs_bits ^ gs_bits >> 30) * 0xbf58476d1ce4e5b9u;
    gs_bits = (gs_bits ^ gs_bits >> 27) * 0x94d049bb133111ebu;
    gs_scale.u = (gs_uint)(1023 - 53) << 52;
    return (double)(gs_int)((gs_bits ^ gs_bits >> 31) >> 11) * gs_scale.f;
}

extern int gs_libc_clock(int, long *) __asm__("clock_gettime");

GS_INLINE double gs_clock(void) {
    long gs_time[2] = {0, 0};
    gs_libc_clock(1 /* CLOCK_MONOTONIC */, gs_time);
    return (double)gs_time[0] + (double)gs_time[1] / 1000000000;
}

/* A game that declares no rounds is one round, which starts with the program. */
static GS_UNTRACED __attribute__((__constructor__)) void gs_start_clock(void) {
    if (GS_STATE.gs_began > 0) return;
    GS_STATE.gs_began = gs_clock();
    GS_STATE.gs_open = !GS_HAS_ROUNDS;
}

GS_INLINE int gs_round_active(void) { return GS_HAS_ROUNDS && GS_READ(gs_open); }
GS_INLINE gs_int gs_round_number(void) { return GS_READ(gs_round); }

GS_INLINE double gs_seconds_so_far(void) {
    return GS_STATE.gs_open && !GS_STATE.gs_has_seconds ? gs_clock() - GS_STATE.gs_began
                                                        : GS_STATE.gs_seconds;
}

GS_INLINE void gs_round_begin(const char *gs_label) {
    gs_lock();
    GS_WRITE(gs_difficulty, GS_STATE.gs_next_difficulty);
    gs_keep_text(GS_STATE.gs_player, GS_STATE.gs_next_player);
    GS_STATE.gs_began = gs_clock();
    GS_STATE.gs_has_seconds = 0;
    GS_WRITE(gs_round, GS_STATE.gs_round + 1);
    GS_WRITE(gs_open, 1);
    gs_unlock();
}

GS_INLINE gs_int gs_round_close(int gs_won, const double *gs_margin) {
    gs_lock();
    GS_STATE.gs_seconds = gs_seconds_so_far();
    GS_WRITE(gs_open, 0);
    gs_unlock();
    return 0;
}
GS_INLINE void gs_round_cancel(void) { gs_round_close(0, 0); }

GS_INLINE double gs_round_seconds(void) {
    double gs_seconds;
    gs_lock();
    gs_seconds = gs_seconds_so_far();
    gs_unlock();
    return gs_seconds;
}

GS_INLINE void gs_round_set_seconds(double gs_seconds) {
    gs_value gs_given;
    gs_given.f = gs_seconds;
    if ((gs_given.u >> 52 & 0x7ff) == 0x7ff) return;
    gs_lock();
    if (GS_STATE.gs_open) {
        GS_STATE.gs_seconds = gs_given.i < 0 ? 0 : gs_seconds;
        GS_STATE.gs_has_seconds = 1;
    }
    gs_unlock();
}

GS_INLINE const char *gs_player(void) {
    return *GS_STATE.gs_player ? GS_STATE.gs_player : "player";
}
GS_INLINE const char *gs_difficulty(void) { return gs_difficulties[gs_row()]; }

GS_INLINE void gs_set_player(const char *gs_name) {
    if (!*gs_name) return;
    gs_lock();
    gs_keep_text(GS_STATE.gs_next_player, gs_name);
    if (!gs_round_active()) gs_keep_text(GS_STATE.gs_player, gs_name);
    gs_unlock();
}

GS_INLINE int gs_lower(char gs_a) { return gs_a >= 'A' && gs_a <= 'Z' ? gs_a - 'A' + 'a' : gs_a; }

GS_INLINE int gs_set_difficulty(const char *gs_name) {
    int gs_index;
    for (gs_index = 0; gs_index < GS_DIFFICULTIES; gs_index++) {
        const char *gs_a = gs_difficulties[gs_index], *gs_b = gs_name;
        while (*gs_a && gs_lower(*gs_a) == gs_lower(*gs_b)) gs_a++, gs_b++;
        if (*gs_a || *gs_b) continue;
        gs_lock();
        GS_STATE.gs_next_difficulty = gs_index;
        if (!gs_round_active()) GS_WRITE(gs_difficulty, gs_index);
        gs_unlock();
        return 1;
    }
    return 0;
}
#endif

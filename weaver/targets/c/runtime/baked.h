/* Parameters, vars, a clock and a lock, for a game that has no agent. What advice cannot read back,
 * such as hits and faults, is not kept. */
#ifndef GS_BAKED
#define GS_BAKED

typedef int gs_unit;
typedef const struct gs_bound_vars { gs_value *const *vars; } gs_binding;

static gs_binding gs_only_binding = {gs_vars};

GS_INLINE gs_binding *gs_bind(gs_unit *gs_self) { return &gs_only_binding; }
GS_INLINE const gs_value *gs_params(gs_binding *gs_bound) {
    if (sizeof gs_snapshots == sizeof *gs_snapshots) return *gs_snapshots;
    return gs_snapshots[__atomic_load_n(&gs_vars[GS_ROW_VAR]->i, __ATOMIC_RELAXED)];
}

enum { GS_FAULT_DIVIDE, GS_FAULT_NAN, GS_FAULT_CLAMP, GS_FAULT_TYPE };
GS_INLINE void gs_fault(gs_binding *gs_bound, unsigned gs_site, unsigned gs_line, int gs_kind) {}
GS_INLINE void gs_hit(gs_binding *gs_bound, unsigned gs_site, gs_uint gs_absent,
                      const gs_value *gs_values, unsigned gs_count) {}

/* A lock is held for a few stores. A signal handler may have interrupted the holder, so the wait
 * for it has an end; every buffer keeps its last NUL whoever writes. */
GS_INLINE void gs_acquire(int *gs_held) {
    long gs_tries = 0;
    while (__atomic_exchange_n(gs_held, 1, __ATOMIC_ACQUIRE) && ++gs_tries < 10000000) {
    }
}
GS_INLINE void gs_release(int *gs_held) { __atomic_store_n(gs_held, 0, __ATOMIC_RELEASE); }
GS_INLINE void gs_lock(void) { gs_acquire(&GS_STATE.gs_rules_lock); }
GS_INLINE void gs_unlock(void) { gs_release(&GS_STATE.gs_rules_lock); }

/* Values change only when the rules, which hold their lock, choose a difficulty's row. */
GS_INLINE void gs_tell_watchers(void) {
    gs_watcher *gs_w = GS_STATE.gs_watchers;
    for (; gs_w; gs_w = gs_w->gs_next) gs_w->gs_told(gs_w, gs_params(&gs_only_binding));
}
GS_INLINE int gs_watch(gs_unit *gs_self, gs_watcher *gs_w) {
    gs_lock();
    if (!gs_w->gs_owner) {
        gs_w->gs_owner = gs_self;
        gs_w->gs_next = GS_STATE.gs_watchers;
        GS_STATE.gs_watchers = gs_w;
    }
    gs_w->gs_told(gs_w, gs_params(&gs_only_binding));
    gs_unlock();
    return 1;
}
GS_INLINE void gs_unwatch(const gs_unit *gs_self) {
    gs_watcher **gs_link = &GS_STATE.gs_watchers;
    gs_lock();
    while (*gs_link) {
        if ((*gs_link)->gs_owner == gs_self)
            *gs_link = (*gs_link)->gs_next;
        else
            gs_link = &(*gs_link)->gs_next;
    }
    gs_unlock();
}

GS_INLINE void gs_keep_text(char *gs_out, const char *gs_a) {
    int gs_at = 0;
    gs_acquire(&GS_STATE.gs_texts_lock);
    for (; gs_at < GS_TEXT_SIZE - 1 && gs_a[gs_at]; gs_at++) gs_out[gs_at] = gs_a[gs_at];
    gs_out[gs_at] = 0;
    gs_release(&GS_STATE.gs_texts_lock);
}
GS_INLINE void gs_var_text(gs_binding *gs_bound, unsigned gs_var, char *gs_out) {
    gs_keep_text(gs_out, (const char *)gs_vars[gs_var]);
}
GS_INLINE void gs_var_set_text(gs_binding *gs_bound, unsigned gs_var, const char *gs_a) {
    gs_keep_text((char *)gs_vars[gs_var], gs_a);
}

GS_INLINE gs_int gs_draw(void) {
    return __atomic_add_fetch(&GS_STATE.gs_draws, 1, __ATOMIC_RELAXED);
}

GS_INLINE int gs_lower(char gs_a) { return gs_a >= 'A' && gs_a <= 'Z' ? gs_a - 'A' + 'a' : gs_a; }
GS_INLINE int gs_same_name(const char *gs_a, const char *gs_b) {
    while (*gs_a && gs_lower(*gs_a) == gs_lower(*gs_b)) gs_a++, gs_b++;
    return !*gs_a && !*gs_b;
}

extern int gs_libc_clock(int, long *) __asm__("clock_gettime");

/* It starts when it is first read, which advice in another constructor may do before this one. */
GS_INLINE double gs_clock(void) {
    long gs_time[2] = {0, 0};
    double gs_seconds;
    gs_libc_clock(1 /* CLOCK_MONOTONIC */, gs_time);
    gs_seconds = (double)gs_time[0] + (double)gs_time[1] / 1000000000;
    if (GS_STATE.gs_started == 0) GS_STATE.gs_started = gs_seconds;
    return gs_seconds - GS_STATE.gs_started;
}
static GS_UNTRACED __attribute__((__constructor__)) void gs_start_clock(void) { gs_clock(); }
#endif

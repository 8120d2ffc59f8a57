/* What advice runs on. The files in this folder and in weaver/targets/c/runtime/ are placed at the
 * top of each woven file, after gamespect_abi.h, and keep its rules: C89, no includes, and only
 * names that start with gs_ or GS_. The sandbox runs pushed advice on those in this folder too.
 *
 * This one has what all advice needs, and is the only one that reaches into the agent's data. */
#ifndef GS_CORE
#define GS_CORE

#define GS_LIKELY(gs_test) __builtin_expect(!!(gs_test), 1)
#define GS_BIT(gs_number) ((gs_uint)1 << (gs_number))

#define GS_UNUSED __attribute__((__unused__))
#define GS_APART __attribute__((__noinline__))
#define GS_APART_HELPER static GS_UNUSED GS_APART
/* Each unit that includes a header defines it, and a program or library keeps one. */
#define GS_SHARED __attribute__((__weak__, __visibility__("hidden")))

/* These also suit a struct with a const member, which C does not assign. */
#define GS_ZERO(gs_to) __builtin_memset((void *)&(gs_to), 0, sizeof(gs_to))
#define GS_COPY(gs_to, gs_from)                                                                    \
    __builtin_memcpy((void *)&(gs_to), (void *)&(gs_from), sizeof(gs_to))

/* The type that an object of `gs_type` has once it is read: not const, and not an array. */
#define GS_VALUE_OF(gs_type) __typeof__(((void)0, *(__typeof__(gs_type) *)0))

/* What __PRETTY_FUNCTION__ holds. */
#ifdef __clang__
#define GS_PRETTY(gs_name, gs_signature) gs_signature
#else
#define GS_PRETTY(gs_name, gs_signature) gs_name
#endif

/* One run of one piece of advice. */
typedef struct gs_run {
    gs_binding *gs_bound;
    const gs_value *gs_snapshot;
    gs_int gs_ended; /* The round that this run ended, or 0. */
    unsigned gs_site;
} gs_run;

/* Returns 0 when the advice must not run. */
GS_INLINE int gs_run_start(gs_run *gs_now, gs_unit *gs_self, unsigned gs_site) {
    gs_now->gs_bound = gs_bind(gs_self);
    gs_now->gs_snapshot = 0;
    gs_now->gs_ended = 0;
    gs_now->gs_site = gs_site;
    return GS_LIKELY(gs_now->gs_bound) != 0;
}

GS_INLINE void gs_run_fault(const gs_run *gs_now, unsigned gs_line, int gs_kind) {
    gs_fault(gs_now->gs_bound, gs_now->gs_site, gs_line, gs_kind);
}
GS_INLINE void gs_run_hit(const gs_run *gs_now, gs_uint gs_absent, const gs_value *gs_values,
                          unsigned gs_count) {
    gs_hit(gs_now->gs_bound, gs_now->gs_site, gs_absent, gs_values, gs_count);
}

/* Baking leaves no step that needs these. */
#ifndef GS_BAKED
GS_INLINE void gs_run_alert(const gs_run *gs_now, unsigned gs_line, const char *gs_text) {
    gs_advice_alert(gs_now->gs_bound, gs_now->gs_site, gs_line, gs_text);
}

GS_INLINE void gs_run_round_close(gs_run *gs_now, int gs_won) {
    gs_int gs_number = gs_round_close(gs_won, 0);
    if (!gs_now->gs_ended) gs_now->gs_ended = gs_number;
}
GS_INLINE void gs_run_round_close_undecided(gs_run *gs_now) { gs_run_round_close(gs_now, -1); }
GS_INLINE void gs_run_round_close_by(gs_run *gs_now, int gs_won, double gs_margin) {
    gs_int gs_number = gs_round_close(gs_won, &gs_margin);
    if (!gs_now->gs_ended) gs_now->gs_ended = gs_number;
}

/* For a hit that holds a string, or whose advice may have ended a round. */
GS_INLINE void gs_run_hit_any(const gs_run *gs_now, gs_uint gs_absent, const gs_value *gs_values) {
    gs_hit_any(gs_now->gs_bound, gs_now->gs_site, gs_absent, gs_values, gs_now->gs_ended);
}
#endif

/* A value's members are named only here, out of reach of the game's macros. */
GS_INLINE gs_int gs_as_int(const gs_value *gs_at) { return gs_at->i; }
GS_INLINE double gs_as_float(const gs_value *gs_at) { return gs_at->f; }
GS_INLINE const char *gs_as_text(const gs_value *gs_at) { return gs_at->s; }
GS_INLINE void gs_put_int(gs_value *gs_at, gs_int gs_a) { gs_at->i = gs_a; }
GS_INLINE void gs_put_float(gs_value *gs_at, double gs_a) { gs_at->f = gs_a; }
GS_INLINE void gs_put_text(gs_value *gs_at, const char *gs_a) { gs_at->s = gs_a; }

GS_INLINE void gs_run_refresh(gs_run *gs_now) { gs_now->gs_snapshot = gs_params(gs_now->gs_bound); }
GS_INLINE const gs_value *gs_run_param(const gs_run *gs_now, unsigned gs_index) {
    return &gs_now->gs_snapshot[gs_index];
}
GS_INLINE const gs_value *gs_run_cell(const gs_run *gs_now, unsigned gs_index, gs_int gs_cell) {
    return &gs_now->gs_snapshot[gs_index].cells[gs_cell];
}

GS_INLINE gs_int gs_run_get_int(const gs_run *gs_now, unsigned gs_var) {
    return __atomic_load_n(&gs_now->gs_bound->vars[gs_var]->i, __ATOMIC_RELAXED);
}
GS_INLINE void gs_run_set_int(const gs_run *gs_now, unsigned gs_var, gs_int gs_a) {
    __atomic_store_n(&gs_now->gs_bound->vars[gs_var]->i, gs_a, __ATOMIC_RELAXED);
#ifdef GS_BAKED
    if (gs_var == GS_ROW_VAR) gs_tell_watchers();
#endif
}
GS_INLINE void gs_run_add_int(const gs_run *gs_now, unsigned gs_var, gs_int gs_a) {
    __atomic_fetch_add(&gs_now->gs_bound->vars[gs_var]->u, (gs_uint)gs_a, __ATOMIC_RELAXED);
}

GS_INLINE double gs_run_get_float(const gs_run *gs_now, unsigned gs_var) {
    gs_value gs_held;
    gs_held.i = gs_run_get_int(gs_now, gs_var);
    return gs_held.f;
}
GS_INLINE void gs_run_set_float(const gs_run *gs_now, unsigned gs_var, double gs_a) {
    gs_value gs_held;
    gs_held.f = gs_a;
    gs_run_set_int(gs_now, gs_var, gs_held.i);
}
GS_INLINE void gs_run_add_float(const gs_run *gs_now, unsigned gs_var, double gs_a) {
    gs_value gs_old, gs_new;
    gs_old.i = gs_run_get_int(gs_now, gs_var);
    do gs_new.f = gs_float_add(gs_old.f, gs_a);
    while (!__atomic_compare_exchange_n(&gs_now->gs_bound->vars[gs_var]->i, &gs_old.i, gs_new.i, 1,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED));
}

GS_INLINE void gs_run_get_text(const gs_run *gs_now, unsigned gs_var, char *gs_out) {
    gs_var_text(gs_now->gs_bound, gs_var, gs_out);
}
GS_INLINE void gs_run_set_text(const gs_run *gs_now, unsigned gs_var, const char *gs_a) {
    gs_var_set_text(gs_now->gs_bound, gs_var, gs_a);
}

/* An int stored into a narrower type. */
GS_INLINE gs_int gs_int_fit(const gs_run *gs_now, unsigned gs_line, gs_int gs_a, gs_int gs_least,
                            gs_int gs_most) {
    if (GS_LIKELY(gs_a >= gs_least && gs_a <= gs_most)) return gs_a;
    gs_run_fault(gs_now, gs_line, GS_FAULT_CLAMP);
    return gs_a < gs_least ? gs_least : gs_most;
}

/* A float stored into an integer. */
GS_INLINE gs_int gs_float_fit(const gs_run *gs_now, unsigned gs_line, double gs_a, gs_int gs_least,
                              gs_int gs_most) {
    gs_uint gs_bits;
    /* One comparison does for nearly every number that goes into a signed type. */
    if (gs_least <= -gs_most && GS_LIKELY(gs_float_less(__builtin_fabs(gs_a), (double)gs_most)))
        return gs_float_round(gs_a);
    gs_bits = gs_float_bits(gs_a);
    if (GS_LIKELY((gs_bits & ~GS_SIGN) < GS_TWO_TO(63) || gs_bits == (GS_TWO_TO(63) | GS_SIGN)))
        return gs_int_fit(gs_now, gs_line, gs_float_round(gs_a), gs_least, gs_most);
    gs_run_fault(gs_now, gs_line, gs_float_is_nan(gs_a) ? GS_FAULT_NAN : GS_FAULT_CLAMP);
    return gs_float_is_nan(gs_a) ? 0 : gs_bits & GS_SIGN ? gs_least : gs_most;
}

GS_INLINE int gs_can_divide(const gs_run *gs_now, unsigned gs_line, int gs_not_zero) {
    if (!GS_LIKELY(gs_not_zero)) gs_run_fault(gs_now, gs_line, GS_FAULT_DIVIDE);
    return gs_not_zero;
}

/* The processor traps on the lowest int over -1, so that divisor never reaches it. */
GS_INLINE gs_int gs_int_divide(const gs_run *gs_now, unsigned gs_line, gs_int gs_a, gs_int gs_b) {
    if (!gs_can_divide(gs_now, gs_line, gs_b != 0)) return 0;
    return gs_b == -1 ? gs_int_negate(gs_a) : gs_a / gs_b;
}
GS_INLINE gs_int gs_int_remainder(const gs_run *gs_now, unsigned gs_line, gs_int gs_a,
                                  gs_int gs_b) {
    return gs_can_divide(gs_now, gs_line, gs_b != 0) && gs_b != -1 ? gs_a % gs_b : 0;
}
GS_INLINE double gs_float_divide(const gs_run *gs_now, unsigned gs_line, double gs_a, double gs_b) {
    if (!gs_can_divide(gs_now, gs_line, (gs_float_bits(gs_b) & ~GS_SIGN) != 0)) return 0;
    /* Being volatile, this stops two divisions from sharing a reciprocal. */
    __asm__ __volatile__("" : GS_FLOAT_REGISTER(gs_b));
    return gs_opaque(gs_opaque(gs_a) / gs_b);
}
#endif

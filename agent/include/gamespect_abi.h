/* What woven code asks of the agent. Games never include this; they have gamespect.h.
 *
 * It is compiled with the game's flags, from C89 to C++20, ahead of the game's own text. So it
 * includes nothing, and every name starts with gs_ or GS_. No call here changes errno, and each
 * may come from any thread. */
#ifndef GS_ABI
#define GS_ABI 1

#ifdef __cplusplus
extern "C" {
#endif

#define GS_INLINE static __inline__ __attribute__((__always_inline__, __unused__))

/* A string's bytes and its NUL. Longer strings are cut. */
#define GS_TEXT_SIZE 256

__extension__ typedef __INT64_TYPE__ gs_int;
__extension__ typedef __UINT64_TYPE__ gs_uint;

/* A bool is 0 or 1 in `i`, and an enum the index of its choice. A table's cells run along the
 * last axis first. */
typedef union gs_value {
    gs_int i;
    gs_uint u;
    double f;
    const char *s;
    const union gs_value *cells;
} gs_value;

/* The agent's side of a unit. It outlives the unit, so a plugin may be unloaded at any time. */
typedef struct gs_binding {
    const gs_value *const *params; /* Points at the current snapshot. */
    gs_value *const *vars;         /* In the manifest's order. Read and write them atomically. */
} gs_binding;

/* One woven translation unit. Its first three members are the same in every ABI. */
typedef struct gs_unit {
    int abi;
    const char *aspects;  /* The aspect set's manifest, as JSON. */
    const char *fragment; /* This unit's sites, as JSON. */
    gs_binding *binding;  /* Null until registered. */
} gs_unit;

/* Starts the agent if need be, and binds the unit. Null means that the unit's advice must not
 * run: the ABI differs, memory ran out, or the agent itself is calling the game's malloc. */
gs_binding *gs_register(gs_unit *unit);

/* A unit calls this from a constructor, and again before each run of advice, since the game's own
 * constructors may come first. */
GS_INLINE gs_binding *gs_bind(gs_unit *gs_self) {
    gs_binding *gs_bound = __atomic_load_n(&gs_self->binding, __ATOMIC_ACQUIRE);
    return __builtin_expect(gs_bound != 0, 1) ? gs_bound : gs_register(gs_self);
}

/* The parameters, in the manifest's order. A snapshot never changes and is never freed. */
GS_INLINE const gs_value *gs_params(const gs_binding *gs_bound) {
    return __atomic_load_n(gs_bound->params, __ATOMIC_ACQUIRE);
}

/* String vars are copied in and out. */
void gs_var_text(gs_binding *binding, unsigned var, char out[GS_TEXT_SIZE]);
void gs_var_set_text(gs_binding *binding, unsigned var, const char *text);

/* Records a hit of the fragment's site number `site`, with one value for each of the site's. Bit
 * i of `absent` says that value i is missing. `round` is 0 for the current round; advice that
 * ended a round passes that round's number, so that its hit belongs there. */
void gs_hit_any(gs_binding *binding, unsigned site, gs_uint absent, const gs_value *values,
                gs_int round);

/* The same for the current round and a site with no strings. `count` is a constant. */
GS_INLINE void gs_hit(gs_binding *gs_bound, unsigned gs_site, gs_uint gs_absent,
                      const gs_value *gs_values, unsigned gs_count) {
    (void)gs_count;
    gs_hit_any(gs_bound, gs_site, gs_absent, gs_values, 0);
}

enum {
    GS_FAULT_DIVIDE = 1, /* Division by zero. */
    GS_FAULT_NULL,       /* A read or write through a null. */
    GS_FAULT_INDEX,      /* A read or write outside an array. */
    GS_FAULT_NAN,        /* A NaN stored into the game, or into an integer. */
    GS_FAULT_CLAMP,      /* A number clamped to the type that it was stored into. */
    GS_FAULT_STEPS,      /* Too many loop steps. */
    GS_FAULT_DIFFICULTY, /* An unknown difficulty. */
    GS_FAULT_TYPE        /* A script's value of the wrong type. */
};

/* `line` is in the aspect file of the site's advice. */
void gs_fault(gs_binding *binding, unsigned site, unsigned line, int kind);
void gs_advice_alert(gs_binding *binding, unsigned site, unsigned line, const char *text);

/* The next of SplitMix64 from GAMESPECT_SEED, or from 0: its top 53 bits, over 2 to the 53. */
double gs_random(void);

/* Rounds and the session, shared with gamespect.h. Call gs_params again after gs_round_begin and
 * after setting the player or difficulty. */
void gs_round_begin(const char *label);
void gs_round_record(const char *name, double value);
void gs_round_record_int(const char *name, gs_int value);
void gs_round_record_bool(const char *name, int value);
void gs_round_record_text(const char *name, const char *value);
/* `margin` is null when there is none. Returns the number of the round that it ended, or 0. */
gs_int gs_round_close(int won, const double *margin);
void gs_round_cancel(void);
int gs_round_active(void);
gs_int gs_round_number(void);
double gs_round_seconds(void);
void gs_round_set_seconds(double seconds);

/* These strings are never freed. */
const char *gs_player(void);
const char *gs_difficulty(void);
void gs_set_player(const char *name);
/* Returns 0, and changes nothing, for an unknown name. */
int gs_set_difficulty(const char *name);

#ifdef __cplusplus
}
#endif
#endif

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

#pragma GCC visibility push(default)

/* A game that has each function call its profiler hears of its own functions alone. */
#define GS_UNTRACED __attribute__((__no_instrument_function__))
#define GS_INLINE static __inline__ GS_UNTRACED __attribute__((__always_inline__, __unused__))
#define GS_COLD __attribute__((__cold__))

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

/* Performs an operation on one call of a function that was woven with --hot, or returns 0. It takes
 * its inputs from `io`, and leaves its output in the first. Those from 0 up are in the manifest. */
typedef int gs_reach(void *frame, int operation, gs_value *io);
enum {
    GS_REACH_BODY = -1,
    GS_REACH_COPY = -2,  /* Follows a link with a copy of the frame, and keeps its result. */
    GS_REACH_ADVICE = -3 /* Less its place: compiled advice, which proceeds to a link. */
};

/* A place in a chain of pushed and compiled advice. */
typedef struct gs_link {
    void (*gs_go)(const struct gs_link *link, gs_reach *reach, void *frame);
} gs_link;

/* The agent's side of a unit. It outlives the unit, so a plugin may be unloaded at any time. */
typedef struct gs_binding {
    const gs_value *const *params; /* Points at the current snapshot. */
    gs_value *const *vars;         /* In the manifest's order. Read and write them atomically. */
    /* For each site: its id in a ring; or minus its tally while it is muted; or 0 when only the
     * agent can tell what becomes of a hit. */
    const int *gates;
    /* For each phase of each of the fragment's "joins": the chain that runs in place of its
     * compiled advice, or null. Null itself where nothing can be pushed. */
    const gs_link *const *chains;
} gs_binding;

#define GS_TALLIES 509

/* The writing end of a ring, which one thread owns. The ring's words follow it.
 *
 * The agent reserves the words up to `limit` for the thread, and cancels that, by setting it to 0,
 * when the round changes or the clock has moved on. So one comparison says that there is room, and
 * that the time and round that the ring last recorded still hold. */
typedef struct gs_ring_writer {
    gs_uint head, limit; /* In words since the ring was made. */
    gs_uint mask;
    gs_uint tallies[GS_TALLIES]; /* Hits of muted sites. */
} gs_ring_writer;

typedef struct gs_thread_state {
    gs_ring_writer *writer; /* Null during a hit, so that a signal handler's hit cannot tear it. */
    int inside;             /* The agent is running on this thread. */
} gs_thread_state;

extern __thread gs_thread_state gs_thread __attribute__((__tls_model__("initial-exec")));

/* One woven translation unit. Its first three members are the same in every ABI. */
typedef struct gs_unit {
    int abi;
    const char *aspects;  /* The aspect set's manifest, as JSON. */
    const char *fragment; /* This unit's sites, as JSON. */
    gs_binding *binding;  /* Null until registered. */
} gs_unit;

/* Starts the agent if need be, and binds the unit. Null means that the unit's advice must not
 * run: the ABI differs, memory ran out, or the agent itself is calling the game's malloc. */
GS_COLD gs_binding *gs_register(gs_unit *unit);

/* A unit calls this from a constructor, and again before each run of advice, since the game's own
 * constructors may come first. */
GS_INLINE gs_binding *gs_bind(gs_unit *gs_self) {
    gs_binding *gs_bound = __atomic_load_n(&gs_self->binding, __ATOMIC_ACQUIRE);
    if (__builtin_expect(gs_bound && !gs_thread.inside, 1)) return gs_bound;
    return gs_register(gs_self);
}

/* The parameters, in the manifest's order. A snapshot never changes and is never freed. */
GS_INLINE const gs_value *gs_params(const gs_binding *gs_bound) {
    return __atomic_load_n(gs_bound->params, __ATOMIC_ACQUIRE);
}

/* Says that the game has read a parameter that stands for its own numbers. It takes no lock, and
 * once is enough. */
GS_COLD void gs_note_read(const gs_binding *binding, unsigned param);

/* Hears that new values have taken effect. Code that cannot be called from any thread, as a script
 * cannot, watches gs_params instead, which is another pointer exactly when some value differs. */
typedef struct gs_watcher {
    /* Runs on whichever thread put the values into force, and must not call the agent. */
    void (*gs_told)(struct gs_watcher *watcher, const gs_value *params);
    const gs_unit *gs_owner; /* This and the next are the agent's. */
    struct gs_watcher *gs_next;
} gs_watcher;

/* Tells the watcher of the values now, and from then on of each new set of them. A second call
 * only tells it again. Returns 0, having done nothing, where gs_register would fail. */
GS_COLD int gs_watch(gs_unit *unit, gs_watcher *watcher);
/* Forgets the unit's watchers, as it must before its library is unloaded. */
GS_COLD void gs_unwatch(const gs_unit *unit);

/* String vars are copied in and out. */
void gs_var_text(gs_binding *binding, unsigned var, char out[GS_TEXT_SIZE]);
void gs_var_set_text(gs_binding *binding, unsigned var, const char *text);

/* Records a hit of the fragment's site number `site`, with one value for each of the site's. Bit
 * i of `absent` says that value i is missing. `round` is 0 for the current round; advice that
 * ended a round passes that round's number, so that its hit belongs there. */
void gs_hit_any(gs_binding *binding, unsigned site, gs_uint absent, const gs_value *values,
                gs_int round);

/* One instruction, so that a signal cannot come between the read and the write. */
GS_INLINE void gs_tally(gs_uint *gs_count) {
    gs_uint gs_one = 1;
#ifdef __x86_64__
    __asm__ __volatile__("add{q %1, %0| %0, %1}" : "+m"(*gs_count) : "r"(gs_one) : "cc");
#else
    __atomic_fetch_add(gs_count, gs_one, __ATOMIC_RELAXED);
#endif
}

#ifdef __cplusplus
#define GS_NO_WRITER __null
#define GS_WORDS(writer) reinterpret_cast<gs_value *>((writer) + 1)
#else
#define GS_NO_WRITER 0
#define GS_WORDS(writer) ((gs_value *)((writer) + 1))
#endif

/* The first few are spelt out, so that they go from registers and never touch the stack. */
#define GS_FEW 6
GS_INLINE void gs_copy_values(gs_value *gs_to, const gs_value *gs_from, unsigned gs_count) {
    unsigned gs_i;
    if (gs_count > 0) gs_to[0] = gs_from[0];
    if (gs_count > 1) gs_to[1] = gs_from[1];
    if (gs_count > 2) gs_to[2] = gs_from[2];
    if (gs_count > 3) gs_to[3] = gs_from[3];
    if (gs_count > 4) gs_to[4] = gs_from[4];
    if (gs_count > 5) gs_to[5] = gs_from[5];
    for (gs_i = GS_FEW; gs_i < gs_count; gs_i++) gs_to[gs_i] = gs_from[gs_i];
}

/* Writes a hit if there are words reserved for it. */
GS_INLINE int gs_record(gs_ring_writer *gs_own, gs_uint gs_first, const gs_value *gs_values,
                        unsigned gs_count) {
    gs_uint gs_at = __atomic_load_n(&gs_own->head, __ATOMIC_RELAXED);
    gs_uint gs_end = gs_at + 1 + gs_count;
    gs_value *gs_words = GS_WORDS(gs_own) + (gs_at & gs_own->mask);
    if (__builtin_expect(gs_end > __atomic_load_n(&gs_own->limit, __ATOMIC_RELAXED), 0)) return 0;
    gs_words->u = gs_first;
    gs_copy_values(gs_words + 1, gs_values, gs_count);
    __atomic_store_n(&gs_own->head, gs_end, __ATOMIC_RELEASE);
    return 1;
}

/* gs_hit_any for the current round and a site with no strings. `count` is a constant. */
GS_INLINE void gs_hit(gs_binding *gs_bound, unsigned gs_site, gs_uint gs_absent,
                      const gs_value *gs_values, unsigned gs_count) {
    gs_ring_writer *gs_own = gs_thread.writer;
    gs_int gs_gate = __atomic_load_n(&gs_bound->gates[gs_site], __ATOMIC_RELAXED);
    if (__builtin_expect(!gs_own, 0)) {
        /* The thread has no ring yet, or is in the middle of another hit. */
    } else if (gs_gate < 0) {
        gs_tally(&gs_own->tallies[-gs_gate]);
        return;
    } else if (__builtin_expect(gs_gate != 0 && gs_count <= 32, 1)) {
        gs_value gs_id;
        int gs_done;
        gs_id.i = gs_gate;
        gs_thread.writer = GS_NO_WRITER;
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
        gs_done = gs_record(gs_own, gs_id.u | gs_absent << 32, gs_values, gs_count);
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
        gs_thread.writer = gs_own;
        if (__builtin_expect(gs_done, 1)) return;
    }
    if (gs_count != 0 && gs_count <= GS_FEW) {
        gs_value gs_few[GS_FEW];
        gs_copy_values(gs_few, gs_values, gs_count);
        gs_hit_any(gs_bound, gs_site, gs_absent, gs_few, 0);
    } else {
        gs_hit_any(gs_bound, gs_site, gs_absent, gs_values, 0);
    }
}

enum {
    GS_FAULT_DIVIDE = 1, /* Division by zero. */
    GS_FAULT_NULL,       /* A read or write through a null. */
    GS_FAULT_INDEX,      /* A read or write outside an array. */
    GS_FAULT_NAN,        /* A NaN stored into the game, or into an integer. */
    GS_FAULT_CLAMP,      /* A number clamped to the type that it was stored into. */
    GS_FAULT_STEPS,      /* Too many loop steps. */
    GS_FAULT_DIFFICULTY, /* An unknown difficulty. */
    GS_FAULT_TYPE,       /* A script's value of the wrong type. */
    GS_FAULT_STORM       /* Too many of patterns' messages, transitions or instances. */
};

/* `line` is in the aspect file of the site's advice. */
GS_COLD void gs_fault(gs_binding *binding, unsigned site, unsigned line, int kind);
void gs_advice_alert(gs_binding *binding, unsigned site, unsigned line, const char *text);

/* Records a pattern's transition as a hit. `from` is empty at the start, and `to` at the end. */
GS_COLD void gs_transition(const char *pattern, gs_int instance, const char *from, const char *to,
                           double seconds);
/* Memory that starts as zero, and is the same for all who ask by this name. Null if there is none.
 */
GS_COLD void *gs_shared(const char *name, __SIZE_TYPE__ size);

/* For Lua and C#, which cannot call what is inline here. No string need outlive its call.
 * If this starts the session, `game` is its default name and `folder` is where gamespect.conf is;
 * for null, those are the program's. */
gs_binding *gs_script_register(int abi, const char *aspects, const char *fragment, const char *game,
                               const char *folder);
/* gs_hit, and atomic additions. */
void gs_script_hit(gs_binding *binding, unsigned site, gs_uint absent, const gs_value *values,
                   unsigned count);
void gs_script_add_int(gs_value *var, gs_int amount);
void gs_script_add_float(gs_value *var, double amount);
/* What has been pushed to one of a Lua fragment's "joins", as a chunk that returns a table; or
 * null. The same text is always at the same address. */
const char *gs_script_pushed(const gs_binding *binding, unsigned join);

/* The next of SplitMix64 from GAMESPECT_SEED, or from 0: its top 53 bits, over 2 to the 53. */
double gs_random(void);

/* gs_round_record_int, for an int whose top bit may be no sign. */
void gs_round_record_wide(const char *name, gs_int value, int is_unsigned);

/* NOLINTBEGIN(readability-redundant-declaration): gamespect.h declares these too. */

/* Rounds and the session, shared with gamespect.h. Call gs_params again after gs_round_begin and
 * after setting the player or difficulty. */
void gs_round_begin(const char *label);
void gs_round_record(const char *name, double value);
void gs_round_record_int(const char *name, gs_int value);
void gs_round_record_bool(const char *name, int value);
void gs_round_record_text(const char *name, const char *value);
/* `won` is -1 for no outcome, and `margin` null for none. Returns the ended round's number, or 0.
 */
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

/* NOLINTEND(readability-redundant-declaration) */

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif
#endif

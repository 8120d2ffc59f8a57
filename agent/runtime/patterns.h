/* Patterns' instances and messages. The includer declares the numbers of pattern_store.def, with
 * GS_ before each name. GS_STORE names the store; without it, the includer defines gs_the_store.
 *
 * Each instance, box and letter is a row of values, known by the address of its first slot. Rows
 * are used again but never given back, so a stale one can always be read. */
#ifndef GS_PATTERNS_RUNTIME
#define GS_PATTERNS_RUNTIME

/* Slots below 0 are the store's own. An instance's are the one that came after it last time, its
 * neighbours, its bucket's next, and the number of its delayed letters. */
enum { GS_HINT = -1, GS_NEWER = -2, GS_OLDER = -3, GS_CHAIN = -4, GS_WAITING = -5 };
/* A letter's. A box keeps the ends of its queue and its length in the first three. */
enum { GS_NEXT = -1, GS_TO = -2, GS_LAST = -2, GS_TO_SERIAL = -3, GS_QUEUED = -3, GS_SLOTS = -4 };

enum { GS_OWN_SLOTS = 5, GS_BUCKETS = 16384, GS_CHUNK = 1 << 20 };

typedef struct gs_table {
    gs_int gs_latest, gs_oldest, gs_newest, gs_count;
    gs_int gs_first_spare, gs_last_spare, gs_spares;
    gs_int gs_buckets;
} gs_table;

typedef struct gs_store {
    gs_table gs_tables[GS_PATTERN_MAX_COUNT];
    gs_int gs_serial, gs_room, gs_room_left, gs_delayed_letters, gs_spare_letter;
    int gs_busy;
} gs_store;

#ifndef GS_STORE
static gs_store *gs_the_store(void);
#elif defined GS_BAKED
GS_ONE_COPY gs_store GS_STORE = {{{0}}};
GS_INLINE gs_store *gs_the_store(void) { return &GS_STORE; }
#else
#define GS_QUOTE(gs_name) #gs_name
#define GS_NAME_OF(gs_name) GS_QUOTE(gs_name)
static gs_store *GS_STORE;
GS_INLINE gs_store *gs_the_store(void) {
    gs_store *gs_all = __atomic_load_n(&GS_STORE, __ATOMIC_RELAXED);
    if (GS_LIKELY(gs_all)) return gs_all;
    gs_all = (gs_store *)gs_shared(GS_NAME_OF(GS_STORE), sizeof *gs_all);
    __atomic_store_n(&GS_STORE, gs_all, __ATOMIC_RELAXED);
    return gs_all;
}
#endif

GS_INLINE gs_value *gs_slot(gs_int gs_row, gs_int gs_index) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the lowered form holds a row as an int. */
    return (gs_value *)(__INTPTR_TYPE__)gs_row + gs_index;
}
GS_INLINE gs_int *gs_word(gs_int gs_row, gs_int gs_index) { return &gs_slot(gs_row, gs_index)->i; }
#define GS_PEEK(gs_place) __atomic_load_n(gs_place, __ATOMIC_RELAXED)
#define GS_POKE(gs_place, gs_a) __atomic_store_n(gs_place, gs_a, __ATOMIC_RELAXED)

/* Null if it stays busy. */
GS_APART_HELPER gs_store *gs_hold(void) {
    gs_store *gs_all = gs_the_store();
    return gs_all && gs_take_turn(&gs_all->gs_busy) ? gs_all : 0;
}
GS_INLINE void gs_let_go(gs_store *gs_all) {
    __atomic_store_n(&gs_all->gs_busy, 0, __ATOMIC_RELEASE);
}

/* Zeroed, or 0 when there is no memory. */
GS_APART_HELPER gs_int gs_new_row(gs_store *gs_all, gs_int gs_slots) {
    gs_int gs_size = (GS_OWN_SLOTS + gs_slots) * (gs_int)sizeof(gs_value);
    if (gs_all->gs_room_left < gs_size) {
        void *gs_chunk = gs_new_pages(GS_CHUNK);
        if (!gs_chunk) return 0;
        gs_all->gs_room = (__INTPTR_TYPE__)gs_chunk;
        gs_all->gs_room_left = GS_CHUNK;
    }
    gs_all->gs_room += gs_size;
    gs_all->gs_room_left -= gs_size;
    return gs_all->gs_room - gs_slots * (gs_int)sizeof(gs_value);
}

/* The link that holds the object's instance, or else the 0 at the end of its bucket. */
GS_APART_HELPER gs_int *gs_link_to(const gs_table *gs_own, gs_int gs_object) {
    gs_uint gs_hash = (gs_uint)gs_object * __extension__ 0x9e3779b97f4a7c15ull;
    gs_int *gs_hook = gs_word(gs_own->gs_buckets, (gs_int)(gs_hash >> 50));
    while (*gs_hook && *gs_word(*gs_hook, GS_SLOT_OBJECT) != gs_object)
        gs_hook = gs_word(*gs_hook, GS_CHAIN);
    return gs_hook;
}

GS_APART_HELPER gs_int gs_add_instance(gs_store *gs_all, gs_table *gs_own, gs_int gs_slots) {
    gs_int gs_it = gs_own->gs_first_spare, gs_index;
    if (gs_own->gs_count == GS_PATTERN_MAX_INSTANCES) return 0;
    if (gs_own->gs_spares > GS_PATTERN_RESTING) {
        gs_own->gs_first_spare = *gs_word(gs_it, GS_NEWER);
        gs_own->gs_spares--;
        for (gs_index = -GS_OWN_SLOTS; gs_index < gs_slots; gs_index++)
            GS_POKE(gs_word(gs_it, gs_index), 0);
    } else if (!(gs_it = gs_new_row(gs_all, gs_slots))) {
        return 0;
    }
    *gs_word(gs_it, GS_SLOT_PATTERN) = gs_own - gs_all->gs_tables;
    *gs_word(gs_it, GS_SLOT_SERIAL) = ++gs_all->gs_serial;
    *gs_word(gs_it, GS_OLDER) = gs_own->gs_newest;
    *(gs_own->gs_newest ? gs_word(gs_own->gs_newest, GS_NEWER) : &gs_own->gs_oldest) = gs_it;
    gs_own->gs_count++;
    return gs_own->gs_newest = gs_it;
}

GS_APART_HELPER __attribute__((__cold__)) gs_int gs_look_up(gs_int gs_pattern, gs_int gs_object,
                                                            int gs_starts, gs_int gs_slots) {
    gs_store *gs_all = gs_hold();
    gs_table *gs_own;
    gs_int gs_it = 0;
    if (!gs_all) return 0;
    gs_own = &gs_all->gs_tables[gs_pattern];
    if (!gs_own->gs_buckets) gs_own->gs_buckets = gs_new_row(gs_all, GS_BUCKETS);
    if (gs_own->gs_buckets) {
        gs_int *gs_hook = gs_link_to(gs_own, gs_object);
        if (!*gs_hook && gs_starts && (*gs_hook = gs_add_instance(gs_all, gs_own, gs_slots)))
            GS_POKE(gs_word(*gs_hook, GS_SLOT_OBJECT), gs_object);
        gs_it = *gs_hook;
    }
    gs_let_go(gs_all);
    return gs_it;
}

GS_INLINE int gs_is_for(gs_int gs_it, gs_int gs_object) {
    return gs_it && GS_PEEK(gs_word(gs_it, GS_SLOT_OBJECT)) == gs_object &&
           (gs_object || GS_PEEK(gs_word(gs_it, GS_SLOT_STATE)) > 0);
}

/* A game ticks its objects in the same order each frame, and does much with each before the next.
 * So the one after the latest, or else the latest, is usually right, with no lock and no hash. */
GS_INLINE gs_int gs_instance(gs_int gs_pattern, gs_int gs_object, int gs_lookup, gs_int gs_slots) {
    gs_store *gs_all = gs_the_store();
    gs_int gs_latest, gs_it;
    int gs_in_turn = gs_lookup == GS_LOOKUP_IN_TURN;
    if (!GS_LIKELY(gs_all)) return 0;
    gs_latest = GS_PEEK(&gs_all->gs_tables[gs_pattern].gs_latest);
    gs_it = GS_LIKELY(gs_latest) && gs_in_turn ? GS_PEEK(gs_word(gs_latest, GS_HINT)) : gs_latest;
    if (!GS_LIKELY(gs_is_for(gs_it, gs_object))) {
        gs_it = gs_look_up(gs_pattern, gs_object, gs_lookup, gs_slots);
        if (gs_latest && gs_in_turn) GS_POKE(gs_word(gs_latest, GS_HINT), gs_it);
    }
    if (gs_in_turn) GS_POKE(&gs_all->gs_tables[gs_pattern].gs_latest, gs_it);
    return gs_it;
}

GS_INLINE gs_int gs_oldest(gs_int gs_pattern) {
    gs_store *gs_all = gs_the_store();
    return gs_all ? GS_PEEK(&gs_all->gs_tables[gs_pattern].gs_oldest) : 0;
}

GS_INLINE gs_int gs_new_letter(gs_store *gs_all, gs_int gs_slots) {
    gs_int gs_it = gs_all->gs_spare_letter;
    if (gs_it)
        gs_all->gs_spare_letter = *gs_word(gs_it, GS_NEXT);
    else if (!(gs_it = gs_new_row(gs_all, gs_slots)))
        return 0;
    *gs_word(gs_it, GS_NEXT) = *gs_word(gs_it, GS_QUEUED) = 0;
    *gs_word(gs_it, GS_SLOTS) = gs_slots;
    return gs_it;
}

/* Frees it, and returns the next. */
GS_INLINE gs_int gs_free_letter(gs_store *gs_all, gs_int gs_it) {
    gs_int gs_next = *gs_word(gs_it, GS_NEXT);
    *gs_word(gs_it, GS_NEXT) = gs_all->gs_spare_letter;
    gs_all->gs_spare_letter = gs_it;
    return gs_next;
}

GS_INLINE void gs_copy_letter(gs_int gs_to, gs_int gs_from) {
    __builtin_memcpy(gs_slot(gs_to, 0), gs_slot(gs_from, 0),
                     (__SIZE_TYPE__)*gs_word(gs_from, GS_SLOTS) * sizeof(gs_value));
}

GS_APART_HELPER void gs_end_instance(gs_int gs_it) {
    gs_store *gs_all = gs_hold();
    if (!gs_all) return;
    if (*gs_word(gs_it, GS_SLOT_STATE) >= 0) {
        gs_table *gs_own = &gs_all->gs_tables[*gs_word(gs_it, GS_SLOT_PATTERN)];
        gs_int gs_older = *gs_word(gs_it, GS_OLDER), gs_newer = *gs_word(gs_it, GS_NEWER);
        gs_int *gs_delayed = gs_word(gs_it, GS_SLOT_DELAYED);
        *gs_link_to(gs_own, *gs_word(gs_it, GS_SLOT_OBJECT)) = *gs_word(gs_it, GS_CHAIN);
        *(gs_older ? gs_word(gs_older, GS_NEWER) : &gs_own->gs_oldest) = gs_newer;
        *(gs_newer ? gs_word(gs_newer, GS_OLDER) : &gs_own->gs_newest) = gs_older;
        while (*gs_delayed) *gs_delayed = gs_free_letter(gs_all, *gs_delayed);
        gs_all->gs_delayed_letters -= *gs_word(gs_it, GS_WAITING);
        GS_POKE(gs_word(gs_it, GS_SLOT_OBJECT), 0);
        GS_POKE(gs_word(gs_it, GS_SLOT_STATE), GS_STATE_ENDED);
        *gs_word(gs_it, GS_SLOT_SERIAL) = 0;
        *(gs_own->gs_spares++ ? gs_word(gs_own->gs_last_spare, GS_NEWER)
                              : &gs_own->gs_first_spare) = gs_it;
        gs_own->gs_last_spare = gs_it;
        gs_own->gs_count--;
    }
    gs_let_go(gs_all);
}

GS_APART_HELPER gs_int gs_box(gs_int gs_slots) {
    gs_store *gs_all = gs_hold();
    gs_int gs_it;
    if (!gs_all) return 0;
    gs_it = gs_new_letter(gs_all, gs_slots);
    gs_let_go(gs_all);
    return gs_it;
}

GS_INLINE void gs_queue(gs_int gs_own, gs_int gs_letter) {
    gs_int gs_last = *gs_word(gs_own, GS_NEXT) ? *gs_word(gs_own, GS_LAST) : gs_own;
    *gs_word(gs_letter, GS_NEXT) = 0;
    ++*gs_word(gs_own, GS_QUEUED);
    *gs_word(gs_last, GS_NEXT) = *gs_word(gs_own, GS_LAST) = gs_letter;
}

GS_INLINE int gs_post_one(gs_store *gs_all, gs_int gs_own, gs_int gs_to) {
    int gs_at_once = *gs_word(gs_own, GS_SLOT_DELAY) < 0;
    gs_int gs_letter, *gs_hook = gs_word(gs_to, GS_SLOT_DELAYED);
    if (*gs_word(gs_to, GS_SLOT_STATE) < 0) return 1;
    if (gs_at_once ? *gs_word(gs_own, GS_QUEUED) >= GS_PATTERN_MAX_LETTERS
                   : *gs_word(gs_to, GS_WAITING) == GS_PATTERN_MAX_WAITING ||
                         gs_all->gs_delayed_letters == GS_PATTERN_MAX_LETTERS)
        return 0;
    if (!(gs_letter = gs_new_letter(gs_all, *gs_word(gs_own, GS_SLOTS)))) return 0;
    gs_copy_letter(gs_letter, gs_own);
    *gs_word(gs_letter, GS_TO) = gs_to;
    *gs_word(gs_letter, GS_TO_SERIAL) = *gs_word(gs_to, GS_SLOT_SERIAL);
    if (gs_at_once) {
        gs_queue(gs_own, gs_letter);
        return 1;
    }
    /* Times are never negative, so their bits are in their order. */
    gs_slot(gs_letter, GS_SLOT_DELAY)->f =
        gs_float_add(gs_slot(gs_to, GS_SLOT_AGE)->f, gs_slot(gs_own, GS_SLOT_DELAY)->f);
    while (*gs_hook && *gs_word(*gs_hook, GS_SLOT_DELAY) <= *gs_word(gs_letter, GS_SLOT_DELAY))
        gs_hook = gs_word(*gs_hook, GS_NEXT);
    *gs_word(gs_letter, GS_NEXT) = *gs_hook;
    *gs_hook = gs_letter;
    ++*gs_word(gs_to, GS_WAITING);
    gs_all->gs_delayed_letters++;
    return 1;
}

GS_APART_HELPER int gs_post(gs_int gs_own, gs_int gs_pattern, gs_int gs_only) {
    gs_store *gs_all = gs_hold();
    gs_int gs_to;
    int gs_done = 1;
    if (!gs_all) return 0;
    gs_to = gs_only ? gs_only : gs_all->gs_tables[gs_pattern].gs_oldest;
    for (; gs_to && gs_done; gs_to = gs_only ? 0 : *gs_word(gs_to, GS_NEWER))
        gs_done = gs_post_one(gs_all, gs_own, gs_to);
    gs_let_go(gs_all);
    return gs_done;
}

GS_APART_HELPER void gs_due(gs_int gs_own, gs_int gs_it, double gs_time) {
    gs_store *gs_all = gs_hold();
    gs_int *gs_delayed = gs_word(gs_it, GS_SLOT_DELAYED);
    if (!gs_all) return;
    while (*gs_delayed && gs_float_less_equal(gs_slot(*gs_delayed, GS_SLOT_DELAY)->f, gs_time)) {
        gs_int gs_letter = *gs_delayed;
        *gs_delayed = *gs_word(gs_letter, GS_NEXT);
        --*gs_word(gs_it, GS_WAITING);
        gs_all->gs_delayed_letters--;
        gs_queue(gs_own, gs_letter);
    }
    gs_let_go(gs_all);
}

GS_APART_HELPER gs_int gs_take(gs_int gs_own) {
    gs_int gs_to = 0, *gs_first = gs_word(gs_own, GS_NEXT);
    gs_store *gs_all = *gs_first ? gs_hold() : 0;
    if (!gs_all) return 0;
    for (; *gs_first && !gs_to; *gs_first = gs_free_letter(gs_all, *gs_first)) {
        --*gs_word(gs_own, GS_QUEUED);
        gs_to = *gs_word(*gs_first, GS_TO);
        if (*gs_word(gs_to, GS_SLOT_SERIAL) != *gs_word(*gs_first, GS_TO_SERIAL)) gs_to = 0;
        gs_copy_letter(gs_own, *gs_first);
    }
    gs_let_go(gs_all);
    return gs_to;
}

GS_APART_HELPER void gs_drop(gs_int gs_own) {
    gs_store *gs_all = gs_hold();
    if (!gs_all) return;
    while (gs_own) gs_own = gs_free_letter(gs_all, gs_own);
    gs_let_go(gs_all);
}
#endif

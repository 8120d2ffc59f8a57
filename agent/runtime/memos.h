/* The memos of `scale` and `carry`, which schemas/services.def describes: one hash table for the
 * whole game, which pushed advice shares. */
#ifndef GS_MEMOS
#define GS_MEMOS

enum { GS_MOST_MEMOS = 1 << 18, GS_MEMO_BUCKET_BITS = 16 };

/* Links count from 1, so that 0 is the end of a bucket. */
typedef struct gs_memo {
    gs_int gs_owner, gs_key;
    double gs_mark, gs_kept;
    unsigned gs_next;
} gs_memo;

typedef struct gs_memo_table {
    unsigned gs_buckets[1 << GS_MEMO_BUCKET_BITS];
    gs_memo gs_all[GS_MOST_MEMOS];
} gs_memo_table;

typedef struct gs_memos {
    gs_memo_table *gs_pages;
    unsigned gs_count;
    int gs_busy;
} gs_memos;

#ifdef GS_BAKED
GS_ONE_COPY gs_memos gs_only_memos = {0, 0, 0};
GS_INLINE gs_memos *gs_the_memos(void) { return &gs_only_memos; }
#else
GS_APART_HELPER gs_memos *gs_the_memos(void) {
    static gs_memos *gs_known;
    gs_memos *gs_own = __atomic_load_n(&gs_known, __ATOMIC_ACQUIRE);
    if (gs_own) return gs_own;
    gs_own = (gs_memos *)gs_shared("gs_memos", sizeof *gs_own);
    __atomic_store_n(&gs_known, gs_own, __ATOMIC_RELEASE);
    return gs_own;
}
#endif

GS_INLINE void gs_close_memos(gs_memos *gs_own) {
    __atomic_store_n(&gs_own->gs_busy, 0, __ATOMIC_RELEASE);
}

/* Null when they are busy, or there is no memory. */
GS_APART_HELPER gs_memos *gs_open_memos(void) {
    gs_memos *gs_own = gs_the_memos();
    if (!gs_own || !gs_take_turn(&gs_own->gs_busy)) return 0;
    if (!gs_own->gs_pages) gs_own->gs_pages = (gs_memo_table *)gs_new_pages(sizeof(gs_memo_table));
    if (gs_own->gs_pages) return gs_own;
    gs_close_memos(gs_own);
    return 0;
}

/* The link that holds a memo, or else the 0 at the end of its bucket. */
GS_APART_HELPER unsigned *gs_memo_link(gs_memo_table *gs_in, gs_int gs_owner, gs_int gs_key) {
    gs_uint gs_hash = (gs_uint)(gs_owner ^ gs_key) * __extension__ 0x9e3779b97f4a7c15ull;
    unsigned *gs_hook = &gs_in->gs_buckets[gs_hash >> (64 - GS_MEMO_BUCKET_BITS)];
    while (*gs_hook) {
        gs_memo *gs_it = &gs_in->gs_all[*gs_hook - 1];
        if (gs_it->gs_owner == gs_owner && gs_it->gs_key == gs_key) break;
        gs_hook = &gs_it->gs_next;
    }
    return gs_hook;
}

GS_APART_HELPER double gs_recall(gs_int gs_owner, gs_int gs_key, double gs_mark) {
    double gs_none = gs_float_of_bits(~GS_SIGN);
    gs_memos *gs_own = gs_open_memos();
    unsigned gs_number;
    if (!gs_own) return gs_none;
    gs_number = *gs_memo_link(gs_own->gs_pages, gs_owner, gs_key);
    if (gs_number) {
        const gs_memo *gs_it = &gs_own->gs_pages->gs_all[gs_number - 1];
        if (gs_float_equal(gs_it->gs_mark, gs_mark)) gs_mark = gs_it->gs_kept;
    } else if (gs_own->gs_count == GS_MOST_MEMOS) {
        gs_mark = gs_none;
    }
    gs_close_memos(gs_own);
    return gs_mark;
}

/* A new memo that keeps its own mark would change no answer, so it takes no room. */
GS_APART_HELPER void gs_remember(gs_int gs_owner, gs_int gs_key, double gs_mark, double gs_kept) {
    gs_memos *gs_own = gs_open_memos();
    unsigned *gs_hook;
    if (!gs_own) return;
    gs_hook = gs_memo_link(gs_own->gs_pages, gs_owner, gs_key);
    if (!*gs_hook && !gs_float_equal(gs_mark, gs_kept) && gs_own->gs_count < GS_MOST_MEMOS)
        *gs_hook = ++gs_own->gs_count;
    if (*gs_hook) {
        gs_memo *gs_it = &gs_own->gs_pages->gs_all[*gs_hook - 1];
        gs_it->gs_owner = gs_owner;
        gs_it->gs_key = gs_key;
        gs_it->gs_mark = gs_mark;
        gs_it->gs_kept = gs_kept;
    }
    gs_close_memos(gs_own);
}
#endif

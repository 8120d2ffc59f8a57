/* Memory and a lock, for what advice keeps from one run to the next. */
#ifndef GS_ROOM
#define GS_ROOM

extern void *gs_libc_map(void *, __SIZE_TYPE__, int, int, int, long) __asm__("mmap");
extern int gs_libc_yield(void) __asm__("sched_yield");

/* Zeroed, or null. It comes straight from the system, since malloc may be the game's own and
 * advised. A page costs nothing until it is touched. */
GS_INLINE void *gs_new_pages(__SIZE_TYPE__ gs_size) {
    int gs_errno = *gs_libc_errno();
    void *gs_pages = gs_libc_map(0, gs_size, 3 /* read, write */, 0x22 /* private */, -1, 0);
    *gs_libc_errno() = gs_errno;
    return (__INTPTR_TYPE__)gs_pages == -1 ? 0 : gs_pages;
}

/* Returns 0 if the lock stays busy, as it does when a signal handler has interrupted its holder. */
GS_INLINE int gs_take_turn(int *gs_busy) {
    int gs_tries;
    for (gs_tries = 0; gs_tries < 100000; gs_tries++) {
        if (!__atomic_exchange_n(gs_busy, 1, __ATOMIC_ACQUIRE)) return 1;
        gs_libc_yield();
    }
    return 0;
}
#endif

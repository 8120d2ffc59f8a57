/* Keeps advice from running again while it is inside a call that it made to the game.
 *
 * A longjmp or an exception can leave that call without a word, so a raised guard proves nothing.
 * It records which frame raised it, and counts only while that frame is still on the stack. */
#ifndef GS_GUARD
#define GS_GUARD

/* Where a frame starts, and where it returns to. `gs_frame` is 0 while the guard is down. */
typedef struct gs_guard {
    __UINTPTR_TYPE__ gs_frame, gs_return;
} gs_guard;

#define GS_THIS_FRAME ((__UINTPTR_TYPE__)__builtin_dwarf_cfa())
#define GS_GUARD_RAISE(gs_it)                                                                      \
    ((gs_it).gs_frame = GS_THIS_FRAME,                                                             \
     (gs_it).gs_return = (__UINTPTR_TYPE__)__builtin_return_address(0))
#define GS_GUARD_LOWER(gs_it) ((gs_it).gs_frame = 0)
#define GS_GUARD_HOLDS(gs_it) ((gs_it).gs_frame && gs_guard_is_live(&(gs_it), GS_THIS_FRAME))

extern int gs_unwind(int (*)(void *, void *), void *) __asm__("_Unwind_Backtrace");
extern __UINTPTR_TYPE__ gs_unwind_frame(void *) __asm__("_Unwind_GetCFA");
extern __UINTPTR_TYPE__ gs_unwind_return(void *) __asm__("_Unwind_GetIP");

/* Visits frames from the newest, and lowers the guard on passing its place without meeting it. */
static __inline__ GS_UNTRACED GS_UNUSED int gs_guard_visit(void *gs_context, void *gs_data) {
    gs_guard *gs_it = (gs_guard *)gs_data;
    __UINTPTR_TYPE__ gs_frame = gs_unwind_frame(gs_context);
    if (gs_frame < gs_it->gs_frame) return 0;
    if (gs_frame > gs_it->gs_frame || gs_unwind_return(gs_context) != gs_it->gs_return)
        gs_it->gs_frame = 0;
    return 1;
}

/* In a game built without unwind tables the walk stops short, and the guard then holds until the
 * advice is next reached from no deeper in the stack. */
static __inline__ GS_UNTRACED GS_UNUSED int gs_guard_is_live(gs_guard *gs_it,
                                                             __UINTPTR_TYPE__ gs_frame) {
    if (gs_frame >= gs_it->gs_frame)
        gs_it->gs_frame = 0;
    else
        gs_unwind(gs_guard_visit, gs_it);
    return gs_it->gs_frame != 0;
}
#endif

/* For C++, from C++98 on: a result that may not exist yet, and arguments that are handed on. */
#ifndef GS_OBJECTS
#define GS_OBJECTS

/* These two are only ever asked for their types. */
template <class gs_T> gs_T gs_copy_of(gs_T);
template <class gs_T> gs_T &gs_some();
#define GS_TYPE_OF_COPY(gs_a) __typeof__(gs_copy_of(gs_a))

template <int gs_number> struct gs_tag {};

#if __cplusplus >= 201103L
#define GS_MOVE(gs_type, gs_a) static_cast<gs_type &&>(gs_a)

/* How to hand an argument on and still have it: by a copy where there is one, and else by a move.
 */
template <class gs_T, bool = __is_constructible(gs_T, gs_T &)> struct gs_lent {
    typedef gs_T &gs_type;
};
template <class gs_T> struct gs_lent<gs_T, false> { typedef gs_T &&gs_type; };
#define GS_LEND(gs_declared, gs_a) static_cast<typename gs_lent<gs_declared>::gs_type>(gs_a)
#else
#define GS_MOVE(gs_type, gs_a) gs_a
#endif

/* Room for what a call gives. `gs_make` fills it with a zero if it is empty, and tells whether it
 * could. The comma keeps a call's value, and lets a call that has none pass. */
template <class gs_T> class gs_kept {
    struct gs_box {
        gs_T gs_it;
        gs_box() : gs_it() {}
        gs_box(gs_T &gs_from, gs_tag<0>) : gs_it(GS_MOVE(gs_T, gs_from)) {}
        template <class gs_F> gs_box(gs_F &gs_call, gs_tag<1>) : gs_it(gs_call()) {}
        static void *operator new(__SIZE_TYPE__, void *gs_room) { return gs_room; }
        static void operator delete(void *, void *) {}
    };
    char gs_room[sizeof(gs_T)] __attribute__((__aligned__(__alignof__(gs_T))));
    gs_box *gs_at;
    gs_T *gs_seen; /* In place of that: the function's own result, on its way to the caller. */

    gs_kept(const gs_kept &);
    void gs_zero(gs_tag<0>) {}
    void gs_zero(gs_tag<1>) { gs_at = new (gs_room) gs_box(); }

  public:
    gs_kept() : gs_at(0), gs_seen(0) {}
    ~gs_kept() { gs_clear(); }
    void gs_clear() {
        gs_box *gs_old = gs_at;
        gs_at = 0;
        if (gs_old) gs_old->~gs_box();
    }
    bool gs_make() {
        if (!gs_at) gs_zero(gs_tag<__is_constructible(gs_T)>());
        return gs_at != 0;
    }
    gs_T &operator,(gs_T gs_from) {
        gs_clear();
        return (gs_at = new (gs_room) gs_box(gs_from, gs_tag<0>()))->gs_it;
    }
    template <class gs_F> void gs_call(gs_F gs_function) {
        gs_clear();
        gs_at = new (gs_room) gs_box(gs_function, gs_tag<1>());
    }
    void gs_see(const volatile gs_T &gs_own) {
        gs_seen = const_cast<gs_T *>(__builtin_addressof(gs_own));
    }
    gs_T &gs_get() { return gs_seen ? *gs_seen : gs_at->gs_it; }
    gs_T gs_take() { return GS_MOVE(gs_T, gs_at->gs_it); }
};

template <class gs_T> class gs_kept<const gs_T> : public gs_kept<gs_T> {};

template <class gs_T> class gs_kept<gs_T &> {
    gs_T *gs_at;

  public:
    gs_kept() : gs_at(0) {}
    void gs_clear() { gs_at = 0; }
    bool gs_make() { return gs_at != 0; }
    gs_T &operator,(gs_T &gs_from) { return *(gs_at = __builtin_addressof(gs_from)); }
    template <class gs_F> void gs_call(gs_F gs_function) {
        gs_T &gs_given = gs_function();
        gs_at = __builtin_addressof(gs_given);
    }
    gs_T &gs_get() { return *gs_at; }
    gs_T &gs_take() { return *gs_at; }
};

#if __cplusplus >= 201103L
template <class gs_T> class gs_kept<gs_T &&> : public gs_kept<gs_T &> {
  public:
    gs_T &operator,(gs_T &&gs_from) { return gs_kept<gs_T &>::operator,(gs_from); }
    template <class gs_F> void gs_call(gs_F gs_function) { operator,(gs_function()); }
    gs_T &&gs_take() { return GS_MOVE(gs_T, this->gs_get()); }
};
#endif

template <> class gs_kept<void> {
  public:
    void gs_clear() {}
    bool gs_make() { return true; }
    template <class gs_F> void gs_call(gs_F gs_function) { gs_function(); }
    gs_kept &gs_get() { return *this; }
    void gs_take() {}
};

#if __cplusplus >= 201103L
/* The start of the thread's record of exceptions, in the ABI that gcc and clang share. A program
 * that never throws may lack it. */
struct gs_exceptions {
    void *gs_caught;
    unsigned gs_uncaught;
};
extern gs_exceptions *gs_libc_exceptions() __asm__("__cxa_get_globals") __attribute__((__weak__));
GS_INLINE unsigned gs_in_flight() {
    return gs_libc_exceptions ? gs_libc_exceptions()->gs_uncaught : 0;
}

/* Calls a function as its scope ends, unless an exception is what ends it. */
template <class gs_F> struct gs_afterwards {
    gs_F &gs_function;
    unsigned gs_before;
    ~gs_afterwards() noexcept(false) {
        if (gs_in_flight() == gs_before) gs_function();
    }
};

/* Three ways to give a body's result to the caller, with advice in between and no copy or move.
 * An object that is named is made in the caller's room by both compilers, but must be movable. One
 * that is never named need not be, but the advice cannot see it. A number is simply kept. */
enum { GS_NAMED, GS_UNNAMED, GS_KEPT, GS_BEST };

template <class gs_T> struct gs_plain { typedef gs_T gs_type; };
template <class gs_T> struct gs_plain<const gs_T> { typedef gs_T gs_type; };

template <class gs_T, class gs_B, class gs_A>
gs_T gs_pass_on(gs_tag<GS_NAMED>, gs_kept<gs_T> &gs_room, gs_B gs_body, gs_A gs_after) {
    typename gs_plain<gs_T>::gs_type gs_own = gs_body();
    gs_room.gs_see(gs_own);
    gs_after();
    return gs_own;
}
template <class gs_T, class gs_B, class gs_A>
gs_T gs_pass_on(gs_tag<GS_UNNAMED>, gs_kept<gs_T> &, gs_B gs_body, gs_A gs_after) {
    gs_afterwards<gs_A> gs_last = {gs_after, gs_in_flight()};
    return gs_body();
}
template <class gs_T, class gs_B, class gs_A>
gs_T gs_pass_on(gs_tag<GS_KEPT>, gs_kept<gs_T> &gs_room, gs_B gs_body, gs_A gs_after) {
    gs_room.gs_call(gs_body);
    gs_after();
    return gs_room.gs_take();
}

/* Pushed DURING advice needs a result that can be moved, which an instance of a template may lack.
 */
template <class gs_T, bool = __is_class(gs_T)> struct gs_movable {
    static const bool gs_is = true;
};
template <class gs_T> struct gs_movable<gs_T, true> {
    static const bool gs_is = __is_constructible(gs_T, gs_T &&);
};
template <class gs_T> gs_T gs_take_pushed(gs_kept<gs_T> &gs_room, gs_tag<1>) {
    return gs_room.gs_take();
}
template <class gs_T> gs_T gs_take_pushed(gs_kept<gs_T> &, gs_tag<0>) { __builtin_unreachable(); }

template <class gs_T> gs_T &&gs_some_temporary() noexcept;
template <class gs_T> void gs_accept(gs_T) noexcept;
template <class gs_T, bool gs_does = noexcept(gs_accept<gs_T>(gs_some_temporary<gs_T>()))>
gs_tag<gs_does ? GS_NAMED : GS_UNNAMED> gs_way_by_move(int);
template <class gs_T> gs_tag<GS_UNNAMED> gs_way_by_move(long);

/* Only a name also tells a return from a cancelled thread, or from LuaJIT's errors, so it is used
 * wherever the class is sure to allow it. */
template <class gs_T, int gs_way, bool = __is_class(gs_T) || __is_union(gs_T)>
struct gs_way_for : gs_tag<gs_way> {};
template <class gs_T> struct gs_way_for<gs_T, GS_BEST, true> : decltype(gs_way_by_move<gs_T>(0)) {};
template <class gs_T, int gs_way> struct gs_way_for<gs_T, gs_way, false> : gs_tag<GS_KEPT> {};
#endif

/* Tells a function that its own advice is calling it, until the call is over. */
struct gs_reentry {
    bool *gs_flag;
    explicit gs_reentry(bool *gs_at) : gs_flag(gs_at) { *gs_flag = true; }
    ~gs_reentry() { *gs_flag = false; }
};
GS_INLINE bool gs_reentered(bool *gs_flag) {
    bool gs_was = *gs_flag;
    *gs_flag = false;
    return gs_was;
}

struct gs_rest_list {
    __builtin_va_list gs_list;
    ~gs_rest_list() { __builtin_va_end(gs_list); }
};

/* A std::string, or a view, which may lack its NUL. */
template <class gs_T> void gs_text_of_string(char *gs_out, const gs_T &gs_a) {
    __SIZE_TYPE__ gs_count = gs_a.size() < GS_TEXT_SIZE ? gs_a.size() : GS_TEXT_SIZE - 1;
    if (gs_count) __builtin_memcpy(gs_out, gs_a.data(), gs_count);
    gs_out[gs_count] = 0;
}
#endif

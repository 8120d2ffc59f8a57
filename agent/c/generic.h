/* For advice on C++ templates, where the compiler chooses what to do for each instance. */
#ifndef GS_GENERIC
#define GS_GENERIC

enum { GS_IS_OTHER, GS_IS_BOOL, GS_IS_INT, GS_IS_FLOAT, GS_IS_TEXT, GS_IS_STRING, GS_IS_POINTER };

template <class gs_T> struct gs_kind : gs_tag<__is_enum(gs_T) ? GS_IS_INT : GS_IS_OTHER> {};
template <class gs_T> struct gs_kind<const gs_T> : gs_kind<gs_T> {};
template <class gs_T> struct gs_kind<gs_T *> : gs_tag<GS_IS_POINTER> {};
template <__SIZE_TYPE__ gs_size> struct gs_kind<char[gs_size]> : gs_tag<GS_IS_TEXT> {};
/* clang-format off */
template <template <class, class, class> class gs_S, template <class> class gs_Traits, class gs_A>
struct gs_kind<gs_S<char, gs_Traits<char>, gs_A> > : gs_tag<GS_IS_STRING> {};

#define GS_KIND(gs_type, gs_is) template <> struct gs_kind<gs_type> : gs_tag<GS_IS_##gs_is> {};
GS_KIND(bool, BOOL) GS_KIND(char *, TEXT) GS_KIND(const char *, TEXT)
GS_KIND(float, FLOAT) GS_KIND(double, FLOAT) GS_KIND(long double, FLOAT)
GS_KIND(char, INT) GS_KIND(signed char, INT) GS_KIND(unsigned char, INT) GS_KIND(wchar_t, INT)
GS_KIND(short, INT) GS_KIND(unsigned short, INT) GS_KIND(int, INT) GS_KIND(unsigned, INT)
GS_KIND(long, INT) GS_KIND(unsigned long, INT)
GS_KIND(long long, INT) GS_KIND(unsigned long long, INT)
    /* clang-format on */

    template <int gs_is>
    int gs_number_of(gs_tag<gs_is>) {
    return gs_is == GS_IS_STRING ? GS_IS_TEXT : gs_is;
}
template <class gs_T> int gs_kind_of(const gs_T &) { return gs_number_of(gs_kind<gs_T>()); }

/* The object whose field is wanted, through a pointer if need be. */
template <class gs_T> gs_T &gs_object(gs_T &gs_a) { return gs_a; }
template <class gs_T> gs_T &gs_object(gs_T *&gs_a) { return *gs_a; }
template <class gs_T> gs_T &gs_object(gs_T *const &gs_a) { return *gs_a; }

/* A copy of a value of any type, as far as advice can tell values apart. */
class gs_any {
    const gs_run *gs_now;
    unsigned gs_line;
    int gs_is;
    gs_int gs_i;
    double gs_f;
    char gs_s[GS_TEXT_SIZE];

    template <class gs_T> void gs_load(const gs_T &, gs_tag<GS_IS_OTHER>) { gs_i = 1; }
    template <class gs_T> void gs_load(gs_T gs_a, gs_tag<GS_IS_INT>) { gs_i = (gs_int)gs_a; }
    template <class gs_T> void gs_load(gs_T gs_a, gs_tag<GS_IS_POINTER>) { gs_i = (gs_int)gs_a; }
    template <class gs_T> void gs_load(gs_T gs_a, gs_tag<GS_IS_FLOAT>) { gs_f = (double)gs_a; }
    template <class gs_T> void gs_load(const gs_T &gs_a, gs_tag<GS_IS_STRING>) {
        gs_text_of_string(gs_s, gs_a);
        gs_i = 1;
    }
    void gs_load(bool gs_a, gs_tag<GS_IS_BOOL>) { gs_i = gs_a; }
    void gs_load(const char *gs_a, gs_tag<GS_IS_TEXT>) {
        if (gs_a) gs_text_copy(gs_s, gs_a);
        gs_i = gs_a != 0;
    }

    bool gs_fits(bool gs_does) const {
        if (!gs_does) gs_run_fault(gs_now, gs_line, GS_FAULT_TYPE);
        return gs_does;
    }
    bool gs_is_number() const { return gs_is >= GS_IS_BOOL && gs_is <= GS_IS_FLOAT; }
    gs_int gs_fit(gs_int gs_least, gs_int gs_most) const {
        return gs_is == GS_IS_FLOAT ? gs_float_fit(gs_now, gs_line, gs_f, gs_least, gs_most)
                                    : gs_int_fit(gs_now, gs_line, gs_i, gs_least, gs_most);
    }

    template <class gs_T, int gs_n> void gs_put(gs_T &, gs_tag<gs_n>) const { gs_fits(false); }
    template <class gs_T> void gs_put(gs_T &gs_to, gs_tag<GS_IS_BOOL>) const { gs_to = gs_bool(); }
    template <class gs_T> void gs_put(gs_T &gs_to, gs_tag<GS_IS_INT>) const {
        bool gs_signed = (gs_T)-1 < (gs_T)0;
        int gs_bits = (int)sizeof(gs_T) * 8 - gs_signed;
        gs_int gs_most = GS_INT_MAX >> (gs_bits < 63 ? 63 - gs_bits : 0);
        if (gs_fits(gs_is_number())) gs_to = (gs_T)gs_fit(gs_signed ? -gs_most - 1 : 0, gs_most);
    }
    template <class gs_T> void gs_put(gs_T &gs_to, gs_tag<GS_IS_FLOAT>) const {
        if (gs_fits(gs_is_number())) gs_to = (gs_T)gs_float();
    }
    template <class gs_T> void gs_put(gs_T &gs_to, gs_tag<GS_IS_STRING>) const {
        if (gs_fits(gs_is == GS_IS_TEXT)) gs_to = gs_s;
    }
    template <class gs_T> void gs_put(gs_T &gs_to, gs_tag<GS_IS_POINTER>) const {
        if (gs_fits(gs_is == GS_IS_POINTER && !gs_i)) gs_to = 0;
    }

  public:
    gs_any() : gs_now(0), gs_line(0), gs_is(GS_IS_INT), gs_i(0), gs_f(0) { gs_s[0] = 0; }
    template <class gs_T>
    gs_any(const gs_run *gs_in, unsigned gs_at, const gs_T &gs_a)
        : gs_now(gs_in), gs_line(gs_at), gs_is(gs_kind_of(gs_a)), gs_i(0), gs_f(0) {
        gs_s[0] = 0;
        gs_load(gs_a, gs_kind<gs_T>());
    }

    bool gs_bool() const { return gs_is == GS_IS_FLOAT ? !gs_float_equal(gs_f, 0) : gs_i != 0; }
    gs_int gs_whole() const { return gs_fits(gs_is_number()) ? gs_fit(GS_INT_MIN, GS_INT_MAX) : 0; }
    double gs_float() const {
        return !gs_fits(gs_is_number()) ? 0 : gs_is == GS_IS_FLOAT ? gs_f : (double)gs_i;
    }
    const char *gs_text() const { return gs_fits(gs_is == GS_IS_TEXT) ? gs_s : ""; }
    bool gs_equal(const gs_any &gs_b) const {
        if (gs_is_number() && gs_b.gs_is_number() && gs_is != gs_b.gs_is)
            return gs_float_equal(gs_float(), gs_b.gs_float());
        return gs_fits(gs_is != GS_IS_OTHER || gs_b.gs_is != GS_IS_OTHER) && gs_i == gs_b.gs_i &&
               gs_float_equal(gs_f, gs_b.gs_f) && gs_text_equal(gs_s, gs_b.gs_s) &&
               (gs_is == gs_b.gs_is || !gs_i);
    }

    template <class gs_T> void gs_store(gs_T &gs_to) const { gs_put(gs_to, gs_kind<gs_T>()); }
    template <class gs_T> void gs_store(const gs_T &) const { gs_fits(false); }
    /* As an argument, it becomes what the parameter is. */
    template <class gs_T> operator gs_T() const {
        gs_T gs_made = gs_T();
        gs_store(gs_made);
        return gs_made;
    }
};
#endif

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
    bool gs_wide; /* An unsigned 64-bit number, whose bits are in gs_i. */
    gs_int gs_i;
    double gs_f;
    char gs_s[GS_TEXT_SIZE];

    template <class gs_T> void gs_load(const gs_T &, gs_tag<GS_IS_OTHER>) { gs_i = 1; }
    template <class gs_T> void gs_load(gs_T gs_a, gs_tag<GS_IS_INT>) {
        gs_i = (gs_int)gs_a;
        gs_wide = sizeof gs_a == sizeof gs_i && (gs_T)0 < (gs_T)-1;
    }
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
        if (gs_is == GS_IS_FLOAT) return gs_float_fit(gs_now, gs_line, gs_f, gs_least, gs_most);
        bool gs_too_large = gs_wide && gs_i < 0 && gs_most < GS_INT_MAX;
        return gs_int_fit(gs_now, gs_line, gs_too_large ? GS_INT_MAX : gs_i, gs_least, gs_most);
    }
    /* A float from 2 to the 63 up, less 2 to the 64, is exactly the int that has its bits. */
    gs_int gs_fit_wide() const {
        double gs_half = gs_float_of_bits(GS_TWO_TO(63)), gs_all = gs_float_of_bits(GS_TWO_TO(64));
        if (gs_is == GS_IS_FLOAT && gs_float_less_equal(gs_half, gs_f))
            return gs_float_fit(gs_now, gs_line, gs_float_subtract(gs_f, gs_all), GS_INT_MIN, -1);
        return gs_wide ? gs_i : gs_fit(0, GS_INT_MAX);
    }

    template <class gs_T, int gs_n> void gs_put(gs_T &, gs_tag<gs_n>) const { gs_fits(false); }
    template <class gs_T> void gs_put(gs_T &gs_to, gs_tag<GS_IS_BOOL>) const { gs_to = gs_bool(); }
    template <class gs_T> void gs_put(gs_T &gs_to, gs_tag<GS_IS_INT>) const {
        bool gs_signed = (gs_T)-1 < (gs_T)0;
        int gs_bits = (int)sizeof(gs_T) * 8 - gs_signed;
        gs_int gs_most = GS_INT_MAX >> (gs_bits < 63 ? 63 - gs_bits : 0);
        if (!gs_fits(gs_is_number())) return;
        gs_to =
            (gs_T)(gs_bits == 64 ? gs_fit_wide() : gs_fit(gs_signed ? -gs_most - 1 : 0, gs_most));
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
    gs_any() : gs_now(0), gs_line(0), gs_is(GS_IS_INT), gs_wide(), gs_i(0), gs_f(0) { gs_s[0] = 0; }
    template <class gs_T>
    gs_any(const gs_run *gs_in, unsigned gs_at, const gs_T &gs_a)
        : gs_now(gs_in), gs_line(gs_at), gs_is(gs_kind_of(gs_a)), gs_wide(), gs_i(0), gs_f(0) {
        gs_s[0] = 0;
        gs_load(gs_a, gs_kind<gs_T>());
    }

    gs_any &gs_unsigned_if(bool gs_holds) { return gs_wide = gs_holds, *this; }
    bool gs_is_unsigned() const { return gs_wide; }

    bool gs_bool() const { return gs_is == GS_IS_FLOAT ? !gs_float_equal(gs_f, 0) : gs_i != 0; }
    double gs_if_float() const { return gs_is == GS_IS_FLOAT ? gs_f : 0; }
    gs_int gs_whole() const { return gs_fits(gs_is_number()) ? gs_fit(GS_INT_MIN, GS_INT_MAX) : 0; }
    double gs_float() const {
        if (!gs_fits(gs_is_number())) return 0;
        return gs_is == GS_IS_FLOAT ? gs_f : gs_wide ? (double)(gs_uint)gs_i : (double)gs_i;
    }
    const char *gs_text() const { return gs_fits(gs_is == GS_IS_TEXT) ? gs_s : ""; }
    void gs_words(char *gs_out) const {
        if (gs_is == GS_IS_FLOAT)
            gs_text_of_float(gs_out, gs_f);
        else if (gs_is == GS_IS_INT)
            gs_text_of_digits(gs_out, gs_wide ? gs_i : gs_int_abs(gs_i), !gs_wide && gs_i < 0);
        else
            gs_text_copy(gs_out, gs_is != GS_IS_BOOL ? gs_text() : gs_i ? "true" : "false");
    }
#ifdef GS_ABI
    void gs_record_as(const char *gs_name) const {
        if (gs_is == GS_IS_FLOAT)
            gs_round_record(gs_name, gs_f);
        else if (gs_is == GS_IS_INT)
            gs_round_record_wide(gs_name, gs_i, gs_wide);
        else if (gs_is == GS_IS_BOOL)
            gs_round_record_bool(gs_name, gs_bool());
        else if (gs_fits(gs_is == GS_IS_TEXT))
            gs_round_record_text(gs_name, gs_s);
    }
#endif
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

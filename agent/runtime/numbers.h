/* Arithmetic that gives the same answers under any of the game's compiler flags. */
#ifndef GS_NUMBERS
#define GS_NUMBERS

#define GS_INT_MAX __INT64_MAX__
#define GS_INT_MIN (-GS_INT_MAX - 1)

/* Integers wrap, which C allows only of unsigned ones. */
#define GS_WRAPPING(gs_a, gs_operator, gs_b) ((gs_int)((gs_uint)(gs_a)gs_operator(gs_uint)(gs_b)))

GS_INLINE gs_int gs_int_add(gs_int gs_a, gs_int gs_b) { return GS_WRAPPING(gs_a, +, gs_b); }
GS_INLINE gs_int gs_int_subtract(gs_int gs_a, gs_int gs_b) { return GS_WRAPPING(gs_a, -, gs_b); }
GS_INLINE gs_int gs_int_multiply(gs_int gs_a, gs_int gs_b) { return GS_WRAPPING(gs_a, *, gs_b); }
GS_INLINE gs_int gs_int_shift_left(gs_int gs_a, gs_int gs_b) { return GS_WRAPPING(gs_a, <<, gs_b); }
GS_INLINE gs_int gs_int_shift_right(gs_int gs_a, gs_int gs_b) { return gs_a >> gs_b; }
GS_INLINE gs_int gs_int_negate(gs_int gs_a) { return gs_int_subtract(0, gs_a); }
GS_INLINE gs_int gs_int_abs(gs_int gs_a) { return gs_a < 0 ? gs_int_negate(gs_a) : gs_a; }
GS_INLINE gs_int gs_int_min(gs_int gs_a, gs_int gs_b) { return gs_b < gs_a ? gs_b : gs_a; }
GS_INLINE gs_int gs_int_max(gs_int gs_a, gs_int gs_b) { return gs_b > gs_a ? gs_b : gs_a; }

#if defined __x86_64__
#define GS_FLOAT_REGISTER "+x"
#elif defined __aarch64__
#define GS_FLOAT_REGISTER "+w"
#else
#define GS_FLOAT_REGISTER "+m"
#endif

/* Costs no instruction, and hides a number from the optimiser, which then cannot fuse, reorder or
 * simplify the operations on either side of it. */
GS_INLINE double gs_opaque(double gs_a) {
    __asm__("" : GS_FLOAT_REGISTER(gs_a));
    return gs_a;
}

/* -ffast-math assumes that there is no NaN, infinity or negative zero, so these are told by their
 * bits. Without its sign, a larger double has larger bits, and a NaN the largest. */
#define GS_SIGN ((gs_uint)1 << 63)
#define GS_TWO_TO(gs_power) ((gs_uint)(1023 + (gs_power)) << 52)

GS_INLINE gs_uint gs_float_bits(double gs_a) {
    gs_value gs_both;
    gs_both.f = gs_a;
    __asm__("" : "+r"(gs_both.u));
    return gs_both.u;
}
GS_INLINE double gs_float_of_bits(gs_uint gs_bits) {
    gs_value gs_both;
    __asm__("" : "+r"(gs_bits));
    gs_both.u = gs_bits;
    return gs_both.f;
}

/* Where the processor can be asked directly, that is quicker and just as safe. */
#if defined __x86_64__ && defined __GCC_ASM_FLAG_OUTPUTS__
#ifdef __AVX__
#define GS_COMPARE "vucomisd {%1, %2|%2, %1}"
#else
#define GS_COMPARE "ucomisd {%1, %2|%2, %1}"
#endif
GS_INLINE int gs_float_is_nan(double gs_a) {
    int gs_holds;
    __asm__(GS_COMPARE : "=@ccp"(gs_holds) : "x"(gs_a), "x"(gs_a));
    return gs_holds;
}
GS_INLINE int gs_float_less(double gs_a, double gs_b) {
    int gs_holds;
    __asm__(GS_COMPARE : "=@cca"(gs_holds) : "x"(gs_a), "x"(gs_b));
    return gs_holds;
}
GS_INLINE int gs_float_less_equal(double gs_a, double gs_b) {
    int gs_holds;
    __asm__(GS_COMPARE : "=@ccae"(gs_holds) : "x"(gs_a), "x"(gs_b));
    return gs_holds;
}
#else
GS_INLINE int gs_float_is_nan(double gs_a) {
    return (gs_float_bits(gs_a) & ~GS_SIGN) > GS_TWO_TO(1024);
}
GS_INLINE int gs_float_less(double gs_a, double gs_b) {
    return !gs_float_is_nan(gs_a) && !gs_float_is_nan(gs_b) && gs_opaque(gs_a) < gs_opaque(gs_b);
}
GS_INLINE int gs_float_less_equal(double gs_a, double gs_b) {
    return !gs_float_is_nan(gs_a) && !gs_float_is_nan(gs_b) && gs_opaque(gs_a) <= gs_opaque(gs_b);
}
#endif

GS_INLINE double gs_float_add(double gs_a, double gs_b) {
    return gs_opaque(gs_opaque(gs_a) + gs_opaque(gs_b));
}
GS_INLINE double gs_float_subtract(double gs_a, double gs_b) {
    return gs_opaque(gs_opaque(gs_a) - gs_opaque(gs_b));
}
GS_INLINE double gs_float_multiply(double gs_a, double gs_b) {
    return gs_opaque(gs_opaque(gs_a) * gs_opaque(gs_b));
}
GS_INLINE double gs_float_negate(double gs_a) {
    return gs_float_of_bits(gs_float_bits(gs_a) ^ GS_SIGN);
}
GS_INLINE double gs_float_abs(double gs_a) {
    return gs_float_of_bits(gs_float_bits(gs_a) & ~GS_SIGN);
}
GS_INLINE double gs_float_with_sign(double gs_a, double gs_sign) {
    return gs_float_of_bits(gs_float_bits(gs_a) | (gs_float_bits(gs_sign) & GS_SIGN));
}

GS_INLINE int gs_float_equal(double gs_a, double gs_b) {
    return gs_float_less_equal(gs_a, gs_b) && gs_float_less_equal(gs_b, gs_a);
}
GS_INLINE int gs_float_not_equal(double gs_a, double gs_b) { return !gs_float_equal(gs_a, gs_b); }
GS_INLINE int gs_float_greater(double gs_a, double gs_b) { return gs_float_less(gs_b, gs_a); }
GS_INLINE int gs_float_greater_equal(double gs_a, double gs_b) {
    return gs_float_less_equal(gs_b, gs_a);
}
GS_INLINE double gs_float_min(double gs_a, double gs_b) {
    return gs_float_less(gs_b, gs_a) ? gs_b : gs_a;
}
GS_INLINE double gs_float_max(double gs_a, double gs_b) {
    return gs_float_less(gs_a, gs_b) ? gs_b : gs_a;
}

/* To the nearest, with ties away from zero, for a number that fits. It adds the double just below
 * a half: a whole half would carry that very double up to 1. */
GS_INLINE gs_int gs_float_round(double gs_a) {
    return (gs_int)gs_float_add(gs_a, __builtin_copysign(0.5 - __DBL_EPSILON__ / 4, gs_a));
}

/* From 2 to the 52 up, every double is whole. */
GS_INLINE double gs_float_truncate(double gs_a) {
    if ((gs_float_bits(gs_a) & ~GS_SIGN) >= GS_TWO_TO(52)) return gs_a;
    return gs_float_with_sign((double)(gs_int)gs_a, gs_a);
}
GS_INLINE double gs_float_floor(double gs_a) {
    double gs_whole = gs_float_truncate(gs_a);
    return gs_float_less(gs_a, gs_whole) ? gs_float_subtract(gs_whole, 1) : gs_whole;
}

/* The C library, under names that neither clash with its headers nor invite the compiler to put
 * an approximation in its place. */
extern int *gs_libc_errno(void) __asm__("__errno_location");
extern double gs_libc_sqrt(double) __asm__("sqrt");
extern double gs_libc_exp(double) __asm__("exp");
extern double gs_libc_log(double) __asm__("log");
extern double gs_libc_pow(double, double) __asm__("pow");

GS_INLINE double gs_float_call(double (*gs_given)(double), double gs_a) {
    double (*volatile gs_function)(double) = gs_given;
    int gs_errno = *gs_libc_errno();
    gs_a = gs_function(gs_a);
    *gs_libc_errno() = gs_errno;
    return gs_a;
}
GS_INLINE double gs_float_sqrt(double gs_a) { return gs_float_call(gs_libc_sqrt, gs_a); }
GS_INLINE double gs_float_exp(double gs_a) { return gs_float_call(gs_libc_exp, gs_a); }
GS_INLINE double gs_float_log(double gs_a) { return gs_float_call(gs_libc_log, gs_a); }
GS_INLINE double gs_float_pow(double gs_a, double gs_b) {
    double (*volatile gs_function)(double, double) = gs_libc_pow;
    int gs_errno = *gs_libc_errno();
    gs_a = gs_function(gs_a, gs_b);
    *gs_libc_errno() = gs_errno;
    return gs_a;
}
#endif

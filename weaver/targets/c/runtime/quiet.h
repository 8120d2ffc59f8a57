/* Generated code stands between GS_QUIET and GS_LOUD. The weaver has checked it, and a game that
 * treats warnings as errors must still build. */
#ifndef GS_QUIET
#define GS_PRAGMA(gs_words) _Pragma(#gs_words)
#define GS_IGNORE(gs_warning) GS_PRAGMA(GCC diagnostic ignored gs_warning)
#define GS_LOUD GS_PRAGMA(GCC diagnostic pop)

/* clang-format off */
#ifdef __clang__
#define GS_QUIET GS_PRAGMA(GCC diagnostic push) GS_IGNORE("-Weverything")
#else
#define GS_QUIET GS_PRAGMA(GCC diagnostic push) GS_IGNORE("-Wpragmas") GS_IGNORE("-Wpedantic") \
    GS_IGNORE("-Wlong-long") GS_IGNORE("-Woverlength-strings") GS_IGNORE("-Wattributes") \
    GS_IGNORE("-Wconversion") GS_IGNORE("-Wsign-conversion") GS_IGNORE("-Wfloat-equal") \
    GS_IGNORE("-Wcast-qual") GS_IGNORE("-Wbad-function-cast") \
    GS_IGNORE("-Wmissing-field-initializers") \
    GS_IGNORE("-Wunused-parameter") GS_IGNORE("-Wvarargs") GS_QUIET_CPP
#endif

#ifndef __cplusplus
#define GS_QUIET_CPP
#else
#define GS_QUIET_CPP GS_IGNORE("-Wold-style-cast") GS_IGNORE("-Wuseless-cast") \
    GS_IGNORE("-Wzero-as-null-pointer-constant") GS_IGNORE("-Weffc++") GS_IGNORE("-Wshadow") \
    GS_IGNORE("-Wshadow=local") GS_IGNORE("-Wshadow=compatible-local") GS_IGNORE("-Wextra") \
    GS_IGNORE("-Wunused-local-typedefs") \
    GS_IGNORE("-Wignored-qualifiers") GS_IGNORE("-Wconditionally-supported") \
    GS_IGNORE("-Wc++20-extensions") GS_IGNORE("-Wnoexcept") GS_IGNORE("-Wmissing-declarations") \
    GS_IGNORE("-Wvolatile") GS_IGNORE("-Wsign-promo") GS_IGNORE("-Wsubobject-linkage")
#endif

/* The same, and what advice may provoke by naming the game's own things. */
#ifdef __clang__
#define GS_QUIETER GS_QUIET
#else
#define GS_QUIETER GS_QUIET GS_IGNORE("-Waddress") GS_IGNORE("-Waddress-of-packed-member") \
    GS_IGNORE("-Warray-bounds") GS_IGNORE("-Wbool-compare") GS_IGNORE("-Wcast-align") \
    GS_IGNORE("-Wcast-function-type") GS_IGNORE("-Wdeprecated-declarations") \
    GS_IGNORE("-Wdouble-promotion") GS_IGNORE("-Wduplicated-branches") GS_IGNORE("-Wformat") \
    GS_IGNORE("-Wformat-extra-args") GS_IGNORE("-Wformat-nonliteral") \
    GS_IGNORE("-Wformat-overflow") GS_IGNORE("-Wformat-security") \
    GS_IGNORE("-Wformat-truncation") GS_IGNORE("-Wformat-zero-length") \
    GS_IGNORE("-Winfinite-recursion") GS_IGNORE("-Wlogical-op") GS_IGNORE("-Wmissing-braces") \
    GS_IGNORE("-Wnonnull") GS_IGNORE("-Wnull-dereference") GS_IGNORE("-Wstringop-overflow") \
    GS_IGNORE("-Wstringop-overread") GS_IGNORE("-Wtautological-compare") \
    GS_IGNORE("-Wtype-limits") GS_IGNORE("-Wunused-but-set-variable") \
    GS_IGNORE("-Wunused-label") GS_IGNORE("-Wunused-result") GS_IGNORE("-Wunused-variable")
#endif

/* What a compiler says of a variable and not of a constant. A tuned number can bring these out in
 * any expression around it, so they stay off to the end of the unit. */
#define GS_QUIET_NUMBERS GS_QUIET_OWN_NUMBERS GS_IGNORE("-Wconversion") \
    GS_IGNORE("-Wsign-conversion") GS_IGNORE("-Wfloat-conversion") GS_IGNORE("-Wsign-compare") \
    GS_IGNORE("-Wdouble-promotion") GS_IGNORE("-Wfloat-equal") GS_IGNORE("-Wpedantic") \
    GS_IGNORE("-Wchar-subscripts") GS_IGNORE("-Wbad-function-cast") GS_IGNORE("-Wunused-value") \
    GS_IGNORE("-Wunused-macros") GS_IGNORE("-Wformat-overflow") GS_IGNORE("-Wformat-truncation")
#ifdef __clang__
#define GS_QUIET_OWN_NUMBERS GS_IGNORE("-Wunknown-warning-option") GS_IGNORE("-Wc++11-narrowing") \
    GS_IGNORE("-Wunneeded-internal-declaration") GS_IGNORE("-Wglobal-constructors") \
    GS_IGNORE("-Wmisleading-indentation") GS_IGNORE("-Wstatic-in-inline")
#else
#define GS_QUIET_OWN_NUMBERS GS_IGNORE("-Wpragmas") GS_IGNORE("-Wnarrowing") \
    GS_IGNORE("-Warith-conversion") GS_IGNORE("-Wmaybe-uninitialized") GS_IGNORE("-Wuseless-cast") \
    GS_IGNORE("-Warray-bounds") GS_IGNORE("-Wstringop-overflow") GS_IGNORE("-Wjump-misses-init") \
    GS_IGNORE("-Wmisleading-indentation")
#endif

/* The old body of a variadic function has lost its format attribute. */
#define GS_QUIET_FORMATS GS_PRAGMA(GCC diagnostic push) GS_IGNORE("-Wformat-nonliteral") \
    GS_IGNORE("-Wmissing-format-attribute")
/* clang-format on */
#endif

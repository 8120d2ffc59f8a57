#include "weaver/targets/c/clang/flags.h"

#include <clang-c/Index.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const CCompile *compile;
    Strings out;
} Flags;

/* Options whose value is either joined to them or the next argument. The toolchain accounts for
 * the first few, and all of them count when the compiler could not be asked. */
static const char *const with_value[] = {"-I",         "-isystem", "--sysroot", "-isysroot",
                                         "-target",    "-D",       "-U",        "-iquote",
                                         "-idirafter", "-include", "-imacros"};
enum { KNOWN_TO_TOOLCHAIN = 5 };

/* Options that change the language without a macro that says so. */
static const char *const kept[] = {"-std=*",
                                   "-ansi",
                                   "-fno-operator-names",
                                   "-fno-access-control",
                                   "-trigraphs",
                                   "-fshort-enums",
                                   "-f*ms-extensions",
                                   "-fdeclspec",
                                   "-fblocks",
                                   "-fno-asm",
                                   "-fms-compatibility",
                                   "-fenable-matrix",
                                   "--target=*",
                                   "-f*dollars-in-identifiers"};

/* Options whose value might be taken for an option. */
static const char *const dropped_with_value[] = {"-Xlinker",       "-Xassembler", "-Xclang",
                                                 "-Xpreprocessor", "-mllvm",      "-include-pch"};

/* Options that a macro gives away: one for when it is defined, and one for when it is not. */
static const struct {
    const char *macro, *with, *without;
    bool only_cpp;
} revealed[] = {
    {"__CHAR_UNSIGNED__", "-funsigned-char", "-fsigned-char", false},
    {"__i386__", "-m32", NULL, false},
    {"__EXCEPTIONS", "-fexceptions", "-fno-exceptions", true},
    {"__GXX_RTTI", "-frtti", "-fno-rtti", true},
    {"__cpp_char8_t", "-fchar8_t", "-fno-char8_t", true},
    {"__cpp_sized_deallocation", "-fsized-deallocation", "-fno-sized-deallocation", true},
    {"__cpp_aligned_new", "-faligned-allocation", NULL, true},
};

/* With these, gcc's C++ library would use kinds of float that libclang lacks. */
static const char *const gcc_float_macros[] = {"__STDCPP_*FLOAT*", "__BFLT16_*", "__FLT32*",
                                               "__FLT64*", "__FLT128_*"};
/* The C library takes these for keywords of gcc's: in C from version 7, and in C++ from 13. */
static const char *const gcc_float_types[] = {
    "-D_Float32=float",        "-D_Float64=double",       "-D_Float32x=double",
    "-D_Float64x=long double", "-D_Float128=long double",
};

static const char *const c23_keywords[] = {
    "-Dbool=_Bool",           "-Dtrue=((_Bool)1)",
    "-Dfalse=((_Bool)0)",     "-Dconstexpr=const",
    "-Dnullptr=((void *)0)",  "-Dalignas=_Alignas",
    "-Dalignof=_Alignof",     "-Dstatic_assert=_Static_assert",
    "-Dtypeof_unqual=typeof", "-Dthread_local=_Thread_local"};

static void add(Flags *flags, const char *flag) { LIST_PUSH(flags->arena, &flags->out, flag); }

static void add_all(Flags *flags, const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++) add(flags, list[i]);
}

static bool fits_any(const char *word, const char *const *patterns, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], word, 0) == 0) return true;
    return false;
}

/* The number that the compiler defines a macro as, or else 0. */
static long macro_value(const CToolchain *toolchain, const char *name) {
    for (size_t i = toolchain->macros.count; i-- > 0;) {
        const CPredefined *macro = &toolchain->macros.items[i];
        if (strcmp(macro->name, name) == 0)
            return macro->value ? strtol(macro->value, NULL, 10) : 0;
    }
    return 0;
}

/* The driver would trade a forced header for gcc's precompiled one, which it cannot read. */
static void add_forced(Flags *flags, const char *header) {
    add_all(flags, (const char *[]){"-Xclang", "-include", "-Xclang", header}, 4);
}

/* clang tells a source of its sanitizers through __has_feature, and not with macros. */
static bool shows_in_features(const CCompile *compile, const char *flag) {
    return compile->toolchain && compile->toolchain->is_clang &&
           fnmatch("-f*sanitize=*", flag, 0) == 0;
}

static void add_given(Flags *flags) {
    const CCompile *compile = flags->compile;
    for (size_t i = 0; i < compile->flags.count; i++) {
        const char *flag = compile->flags.items[i];
        size_t option = 0;
        while (option < COUNT_OF(with_value) &&
               strncmp(flag, with_value[option], strlen(with_value[option])) != 0)
            option++;
        /* A compiler passes over the other language's standard. */
        if (strncmp(flag, "-std=", 5) == 0 && compile->is_cpp != (strstr(flag, "++") != NULL))
            continue;
        if (fits_any(flag, dropped_with_value, COUNT_OF(dropped_with_value))) {
            i++;
        } else if (option < COUNT_OF(with_value)) {
            const char *value = flag + strlen(with_value[option]);
            if (!value[0] && ++i < compile->flags.count) value = compile->flags.items[i];
            if (compile->toolchain && option < KNOWN_TO_TOOLCHAIN) continue;
            if (strcmp(with_value[option], "-include") == 0)
                add_forced(flags, value);
            else
                add_all(flags, (const char *[]){with_value[option], value + (value[0] == '=')}, 2);
        } else if (fits_any(flag, kept, COUNT_OF(kept)) || shows_in_features(compile, flag)) {
            add(flags, flag);
        }
    }
}

/* A draft has a number between those of two standards, and counts as the later one. */
static const char *standard_of(Flags *flags, const CToolchain *toolchain) {
    static const struct {
        bool is_cpp;
        long above;
        const char *name;
    } standards[] = {
        /* libclang 16 does not know C++26. */
        {true, 202302, CINDEX_VERSION_MINOR > 63 ? "++2c" : "++2b"},
        {true, 202002, "++2b"},
        {true, 201703, "++20"},
        {true, 201402, "++17"},
        {true, 201103, "++14"},
        {true, 199711, "++11"},
        {true, -1, "++98"},
        {false, 201710, "2x"},
        {false, 201112, "17"},
        {false, 199901, "11"},
        {false, 199409, "99"},
        {false, -1, "89"},
    };
    bool is_cpp = flags->compile->is_cpp;
    long number = macro_value(toolchain, is_cpp ? "__cplusplus" : "__STDC_VERSION__");
    size_t i = 0;
    while (standards[i].is_cpp != is_cpp ||
           (standards[i].above >= 0 && number <= standards[i].above))
        i++;
    return arena_printf(flags->arena, "-std=%s%s",
                        macro_value(toolchain, "__STRICT_ANSI__") ? "c" : "gnu", standards[i].name);
}

static void add_language(Flags *flags, const CToolchain *toolchain) {
    if (toolchain->target) add(flags, arena_printf(flags->arena, "--target=%s", toolchain->target));
    add(flags, standard_of(flags, toolchain));
    for (size_t i = 0; i < COUNT_OF(revealed); i++) {
        const char *flag =
            macro_value(toolchain, revealed[i].macro) ? revealed[i].with : revealed[i].without;
        if (flag && (flags->compile->is_cpp || !revealed[i].only_cpp)) add(flags, flag);
    }
    if (!macro_value(toolchain, "__STDC_HOSTED__")) add(flags, "-ffreestanding");
    if (macro_value(toolchain, "__SIZEOF_WCHAR_T__") == 2) add(flags, "-fshort-wchar");
    if (!flags->compile->is_cpp && macro_value(toolchain, "__GNUC_GNU_INLINE__"))
        add(flags, "-fgnu89-inline");
}

/* The compiler's macros take the place of libclang's, so that each #if goes the same way. */
static void add_macros(Flags *flags, const CToolchain *toolchain) {
    Arena *arena = flags->arena;
    bool is_cpp = flags->compile->is_cpp;
    add(flags, "-undef");
    for (size_t i = 0; i < toolchain->macros.count; i++) {
        const CPredefined *macro = &toolchain->macros.items[i];
        if (is_cpp && !toolchain->is_clang &&
            fits_any(macro->name, gcc_float_macros, COUNT_OF(gcc_float_macros)))
            continue;
        add(flags, macro->value ? arena_printf(arena, "-D%s=%s", macro->name, macro->value)
                                : arena_printf(arena, "-U%s", macro->name));
    }
    if (toolchain->is_clang) return;
    add(flags, "-D__malloc__(...)=__malloc__");
    if (macro_value(toolchain, "__GNUC__") >= (is_cpp ? 13 : 7))
        add_all(flags, gcc_float_types, COUNT_OF(gcc_float_types));
}

/* A compiler's own headers use its builtins, so libclang's own are searched in their place. The
 * compiler's come last, for those that libclang lacks, such as quadmath.h and omp.h. */
static void add_folders(Flags *flags, const CToolchain *toolchain) {
    add(flags, toolchain->own_folder ? "-nostdlibinc" : "-nostdinc");
    add(flags, "-nostdinc++");
    const char *option = "-I";
    for (size_t i = 0; i < toolchain->folders.count; i++) {
        const CFolder *folder = &toolchain->folders.items[i];
        if (folder->is_system && option[1] == 'I') option = "-isystem";
        if (folder->path == toolchain->own_folder)
            option = "-idirafter";
        else
            add_all(flags, (const char *[]){folder->is_quoted ? "-iquote" : option, folder->path},
                    2);
    }
    if (toolchain->own_folder) add_all(flags, (const char *[]){option, toolchain->own_folder}, 2);
    for (size_t i = 0; i < toolchain->forced.count; i++)
        add_forced(flags, toolchain->forced.items[i]);
}

CStandIns c_flags_stand_ins(Arena *arena, const CCompile *compile) {
    CStandIns all = {0};
    for (size_t i = 0; i < compile->stand_ins.count; i++)
        LIST_PUSH(arena, &all, compile->stand_ins.items[i]);
    if (!compile->toolchain || !compile->toolchain->own_folder) return all;
    /* libclang's stdatomic.h gives way to any that comes later, unless it is freestanding. */
    CStandIn atomics = {arena_printf(arena, "%s/stdatomic.h", compile->toolchain->own_folder),
                        "#pragma push_macro(\"__STDC_HOSTED__\")\n"
                        "#include <stdint.h>\n"
                        "#define __STDC_HOSTED__ 0\n"
                        "#undef __CLANG_STDATOMIC_H\n"
                        "#include <stdatomic.h>\n"
                        "#pragma pop_macro(\"__STDC_HOSTED__\")\n"};
    LIST_PUSH(arena, &all, atomics);
    return all;
}

/* Each standard's flag ends in its year, or in the name that it had as a draft. */
static int year_of(Strings flags) {
    static const struct {
        const char *pattern;
        int year;
    } standards[] = {{"-ansi", 1998},         {"-std=*++98", 1998}, {"-std=*++03", 1998},
                     {"-std=*++0x", 2011},    {"-std=*++11", 2011}, {"-std=*++1[4y]", 2014},
                     {"-std=*++1[7z]", 2017}, {"-std=*++2?", 2020}};
    for (size_t i = flags.count; i-- > 0;)
        for (size_t j = 0; j < COUNT_OF(standards); j++)
            if (fnmatch(standards[j].pattern, flags.items[i], 0) == 0) return standards[j].year;
    return 2017; /* libclang's own default. */
}

Strings c_flags_for_libclang(Arena *arena, const CCompile *compile, int *cpp_year) {
    Flags flags = {.arena = arena, .compile = compile};
    const char *always[] = {compile->is_cpp ? "-xc++" : "-xc", "-Wno-everything", "-ferror-limit=0",
                            "-fno-spell-checking"};
    add_all(&flags, always, COUNT_OF(always));
    if (compile->toolchain) add_folders(&flags, compile->toolchain);
    add_given(&flags);
    if (compile->toolchain) {
        add_language(&flags, compile->toolchain);
        add_macros(&flags, compile->toolchain);
    }
    *cpp_year = compile->is_cpp ? year_of(flags.out) : 0;
    return flags.out;
}

bool c_flags_allow_old_c(Arena *arena, const CCompile *compile, Strings *out) {
    const CToolchain *toolchain = compile->toolchain;
    if (!toolchain || macro_value(toolchain, "__STDC_VERSION__") <= 201710) return false;
    Flags flags = {arena, compile, *out};
    add(&flags, "-std=gnu17");
    /* Earlier compilers took the draft's name without its keywords. */
    if (macro_value(toolchain, "__GNUC__") >= 13 || macro_value(toolchain, "__clang_major__") >= 15)
        add_all(&flags, c23_keywords, COUNT_OF(c23_keywords));
    else
        add(&flags, "-D__STDC_VERSION__=201710L");
    *out = flags.out;
    return true;
}

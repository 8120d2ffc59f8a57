#include "weaver/c/flags.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Options whose value is either joined to them or the next argument. */
static const char *const with_value[] = {
    "-I",           "-D",         "-U",
    "-include",     "-imacros",   "-isystem",
    "-iquote",      "-idirafter", "-iwithprefixbefore",
    "-iwithprefix", "-iprefix",   "--sysroot",
    "-isysroot",    "-target",    "--target",
};

/* Options that change what the preprocessor or the parser sees. */
static const char *const kept[] = {
    "-std=*",
    "-ansi",
    "-O",
    "-O[0-3sgz]",
    "-Ofast",
    "-nostdinc",
    "-nostdinc++",
    "-stdlib=*",
    "-fexceptions",
    "-fno-exceptions",
    "-f*rtti",
    "-f*char8_t",
    "-fno-operator-names",
    "-fno-access-control",
    "-undef",
    "-trigraphs",
    "-pthread",
    "-fpi[ce]",
    "-fPI[CE]",
    "-f*signed-char",
    "-fshort-enums",
    "-fshort-wchar",
    "-f*fast-math",
    "-f*ms-extensions",
    "-f*gnu89-inline",
    "-ffreestanding",
    "-fblocks",
    "-fno-asm",
    "-m32",
    "-m64",
    "-march=*",
    "-msse[2-4]*",
    "-mssse3",
    "-mavx",
    "-mavx2",
    "-mavx512f",
    "-mfma",
    "-mbmi*",
    "-mpopcnt",
    "-mf16c",
    "-maes",
};

/* Options whose value might be taken for an option. */
static const char *const dropped_with_value[] = {"-Xlinker", "-Xassembler", "-Xclang", "-mllvm",
                                                 "-include-pch"};

/* Standards that newer compilers know by another name. */
static const struct {
    const char *given, *known;
} renamed[] = {{"-std=c23", "-std=c2x"},
               {"-std=gnu23", "-std=gnu2x"},
               {"-std=c++23", "-std=c++2b"},
               {"-std=gnu++23", "-std=gnu++2b"}};

/* What the C library's headers expect of a recent gcc, and libclang lacks. */
static const char *const gcc_features[] = {
    "-U__clang__",
    "-U__clang_major__",
    "-U__clang_minor__",
    "-U__llvm__",
    "-D__malloc__(...)=__malloc__",
};
static const char *const gcc_c_features[] = {
    "-D_Float32=float",        "-D_Float64=double",       "-D_Float32x=double",
    "-D_Float64x=long double", "-D_Float128=long double",
};

static const char *first_match(const char *flag, const char *const *patterns, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], flag, 0) == 0) return patterns[i];
    return NULL;
}

static const char *option_with_value(const char *flag) {
    for (size_t i = 0; i < COUNT_OF(with_value); i++)
        if (strncmp(flag, with_value[i], strlen(with_value[i])) == 0) return with_value[i];
    return NULL;
}

static const char *language_flag(const CCompile *compile) {
    return compile->is_cpp ? "-xc++" : "-xc";
}

/* Runs the compiler for its predefined macros, and returns a stream of them. */
static FILE *start_compiler(Arena *arena, const CCompile *compile, pid_t *child) {
    const char *question[] = {"-E", "-dM", "-nostdinc", language_flag(compile), "/dev/null", NULL};
    Strings words = {0};
    for (size_t i = 0; i < compile->compiler.count; i++)
        LIST_PUSH(arena, &words, compile->compiler.items[i]);
    for (size_t i = 0; i < COUNT_OF(question); i++) LIST_PUSH(arena, &words, question[i]);

    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, compile->folder);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    int failed = posix_spawnp(child, words.items[0], &actions, NULL, (char **)words.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *macros = failed ? NULL : fdopen(ends[0], "r");
    if (!macros) close(ends[0]);
    return macros;
}

static void read_macro(const char *line, const char *start, long *value) {
    if (strncmp(line, start, strlen(start)) == 0) *value = strtol(line + strlen(start), NULL, 10);
}

/* Sources ask which compiler reads them, and the branch to weave is the one that it will take. */
static void pose_as_compiler(Arena *arena, const CCompile *compile, Strings *out) {
    pid_t child;
    FILE *macros = compile->compiler.count ? start_compiler(arena, compile, &child) : NULL;
    if (!macros) return;
    long clang = 0, major = 0, minor = 0, standard = 0;
    for (char line[256]; fgets(line, sizeof line, macros);) {
        read_macro(line, "#define __clang__ ", &clang);
        read_macro(line, "#define __cplusplus ", &standard);
        read_macro(line, "#define __GNUC__ ", &major);
        read_macro(line, "#define __GNUC_MINOR__ ", &minor);
    }
    fclose(macros);
    waitpid(child, NULL, 0);
    if (standard)
        LIST_PUSH(arena, out,
                  arena_printf(arena, "-std=gnu++%ld",
                               standard / 100 % 100 == 97 ? 98 : standard / 100 % 100));
    if (clang || major < 7) return;
    LIST_PUSH(arena, out, arena_printf(arena, "-fgnuc-version=%ld.%ld", major, minor));
    for (size_t i = 0; i < COUNT_OF(gcc_features); i++) LIST_PUSH(arena, out, gcc_features[i]);
    for (size_t i = 0; !compile->is_cpp && i < COUNT_OF(gcc_c_features); i++)
        LIST_PUSH(arena, out, gcc_c_features[i]);
}

static void add_flag(Arena *arena, const char *flag, Strings *out) {
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (strcmp(flag, renamed[i].given) == 0) flag = renamed[i].known;
    if (option_with_value(flag) || first_match(flag, kept, COUNT_OF(kept)) ||
        fnmatch("-Wp,-[DUI]*", flag, 0) == 0)
        LIST_PUSH(arena, out, flag);
}

static void add_pair(Arena *arena, const char *option, const char *value, Strings *out) {
    /* The driver would trade a forced header for gcc's precompiled one, which it cannot read. */
    bool past_driver = strcmp(option, "-include") == 0;
    if (past_driver) LIST_PUSH(arena, out, "-Xclang");
    LIST_PUSH(arena, out, option);
    if (past_driver) LIST_PUSH(arena, out, "-Xclang");
    LIST_PUSH(arena, out, value);
}

/* Each standard's flag ends in its year, or in the name that it had as a draft. */
static int year_of(Strings flags) {
    static const struct {
        const char *pattern;
        int year;
    } standards[] = {{"-ansi", 1998},         {"-std=*++98", 1998},    {"-std=*++03", 1998},
                     {"-std=*++0x", 2011},    {"-std=*++11", 2011},    {"-std=*++1[4y]", 2014},
                     {"-std=*++1[7z]", 2017}, {"-std=*++2[0ab]", 2020}};
    for (size_t i = flags.count; i-- > 0;)
        for (size_t j = 0; j < COUNT_OF(standards); j++)
            if (fnmatch(standards[j].pattern, flags.items[i], 0) == 0) return standards[j].year;
    return 2014; /* libclang's own default. */
}

Strings c_flags_for_libclang(Arena *arena, const CCompile *compile, int *cpp_year) {
    const char *always[] = {language_flag(compile), "-Wno-everything", "-ferror-limit=0",
                            "-fno-spell-checking"};
    Strings out = {0};
    for (size_t i = 0; i < COUNT_OF(always); i++) LIST_PUSH(arena, &out, always[i]);
    pose_as_compiler(arena, compile, &out);

    const Strings *flags = &compile->flags;
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i], *option = option_with_value(flag);
        /* A compiler passes over the other language's standard. */
        if (strncmp(flag, "-std=", 5) == 0 && compile->is_cpp != (strstr(flag, "++") != NULL))
            continue;
        if (first_match(flag, dropped_with_value, COUNT_OF(dropped_with_value))) {
            i++;
        } else if (!option || strcmp(flag, option) != 0) {
            add_flag(arena, flag, &out);
        } else if (++i < flags->count) {
            add_pair(arena, flag, flags->items[i], &out);
        }
    }
    *cpp_year = compile->is_cpp ? year_of(out) : 0;
    return out;
}

bool c_flags_allow_old_c(Arena *arena, Strings *flags) {
    static const char *const as_c17[] = {"-std=gnu17",
                                         "-Dbool=_Bool",
                                         "-Dtrue=((_Bool)1)",
                                         "-Dfalse=((_Bool)0)",
                                         "-Dnullptr=((void *)0)",
                                         "-Dconstexpr=const",
                                         "-Dalignas=_Alignas",
                                         "-Dalignof=_Alignof",
                                         "-Dstatic_assert=_Static_assert",
                                         "-Dthread_local=_Thread_local"};
    bool is_c23 = false;
    for (size_t i = 0; i < flags->count; i++)
        is_c23 |= !fnmatch("-std=*[cu]2x", flags->items[i], 0);
    if (!is_c23) return false;
    for (size_t i = 0; i < COUNT_OF(as_c17); i++) LIST_PUSH(arena, flags, as_c17[i]);
    return true;
}

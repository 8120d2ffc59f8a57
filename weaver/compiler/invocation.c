#include "weaver/compiler/invocation.h"

#include <string.h>

#include "base/os/path.h"
#include "weaver/compiler/response.h"
#include "weaver/compiler/wrapper.h"
#include "weaver/language/model/languages.h"
#include "weaver/language/model/words.h"

/* How an option takes its value. */
typedef enum { SWITCH, JOINED, SEPARATE, EITHER } Shape;

typedef struct {
    const char *flag;
    Shape shape;
    Role role;
    Stage stage;
} KnownOption;

#define OPTION(flag, shape, role)                                                                  \
    { flag, shape, role, STAGE_LINK }
#define STOP(flag, shape, stage)                                                                   \
    { flag, shape, ROLE_STAGE, stage }

/* The first row that fits is taken. Any other word with a dash is a switch that passes through. */
static const KnownOption known_options[] = {
    STOP("-c", SWITCH, STAGE_COMPILE),
    STOP("-S", SWITCH, STAGE_COMPILE),
    STOP("--precompile", SWITCH, STAGE_COMPILE),
    STOP("-E", SWITCH, STAGE_PREPROCESS),
    STOP("-fsyntax-only", SWITCH, STAGE_PREPROCESS),
    STOP("--analyze", SWITCH, STAGE_PREPROCESS),
    STOP("-M", SWITCH, STAGE_DEPENDENCIES),
    STOP("-MM", SWITCH, STAGE_DEPENDENCIES),
    STOP("-###", SWITCH, STAGE_NONE),
    STOP("--version", SWITCH, STAGE_NONE),
    STOP("--help", JOINED, STAGE_NONE),
    STOP("-print-", JOINED, STAGE_NONE),
    STOP("--print-", JOINED, STAGE_NONE),
    STOP("-dumpversion", SWITCH, STAGE_NONE),
    STOP("-dumpmachine", SWITCH, STAGE_NONE),
    OPTION("-x", EITHER, ROLE_LANGUAGE),
    OPTION("-o", EITHER, ROLE_OUTPUT),
    OPTION("--output=", JOINED, ROLE_OUTPUT),
    OPTION("--output", SEPARATE, ROLE_OUTPUT),
    OPTION("-D", EITHER, ROLE_DEFINE),
    OPTION("-I", EITHER, ROLE_INCLUDE_FOLDER),
    OPTION("--include-directory=", JOINED, ROLE_INCLUDE_FOLDER),
    OPTION("--include-directory", SEPARATE, ROLE_INCLUDE_FOLDER),
    OPTION("-iquote", EITHER, ROLE_QUOTE_FOLDER),
    OPTION("-isystem", EITHER, ROLE_SYSTEM_FOLDER),
    OPTION("-idirafter", EITHER, ROLE_SYSTEM_FOLDER),
    OPTION("-include-pch", SEPARATE, ROLE_PRECOMPILED),
    OPTION("-include", EITHER, ROLE_FORCED_INCLUDE),
    OPTION("--include=", JOINED, ROLE_FORCED_INCLUDE),
    OPTION("--include", SEPARATE, ROLE_FORCED_INCLUDE),
    OPTION("-imacros", EITHER, ROLE_FORCED_INCLUDE),
    OPTION("-ffile-prefix-map=", JOINED, ROLE_PREFIX_MAP),
    OPTION("-fdebug-prefix-map=", JOINED, ROLE_PREFIX_MAP),
    OPTION("-fmacro-prefix-map=", JOINED, ROLE_PREFIX_MAP),
    OPTION("-MD", SWITCH, ROLE_DEPFILE_SWITCH),
    OPTION("-MMD", SWITCH, ROLE_DEPFILE_SWITCH),
    OPTION("-MF", EITHER, ROLE_DEPFILE),
    OPTION("-Wp,-MD,", JOINED, ROLE_DEPFILE_BOTH),
    OPTION("-Wp,-MMD,", JOINED, ROLE_DEPFILE_BOTH),
    OPTION("-MT", EITHER, ROLE_DEPFILE_DETAIL),
    OPTION("-MQ", EITHER, ROLE_DEPFILE_DETAIL),
    OPTION("-MJ", EITHER, ROLE_COMMAND_RECORD),
    OPTION("-MP", SWITCH, ROLE_DEPFILE_DETAIL),
    OPTION("-save-temps", JOINED, ROLE_BY_PRODUCT),
    OPTION("--save-temps", JOINED, ROLE_BY_PRODUCT),
    OPTION("-fdump-", JOINED, ROLE_BY_PRODUCT),
    OPTION("-fdeps-", JOINED, ROLE_BY_PRODUCT),
    OPTION("-ftime-", JOINED, ROLE_BY_PRODUCT),
    OPTION("-fmodule-output", JOINED, ROLE_BY_PRODUCT),
    OPTION("-aux-info", SEPARATE, ROLE_BY_PRODUCT),
    OPTION("--serialize-diagnostics", SEPARATE, ROLE_BY_PRODUCT),
    OPTION("-H", SWITCH, ROLE_BY_PRODUCT),
    OPTION("-P", SWITCH, ROLE_BY_PRODUCT),
    OPTION("-l", EITHER, ROLE_LIBRARY),
    OPTION("-L", EITHER, ROLE_LIBRARY_FOLDER),
    OPTION("-Wl,", JOINED, ROLE_LINKER),
    OPTION("-Xlinker", SEPARATE, ROLE_LINKER),
};

/* These matter only because the word after them is not an input file. */
static const char *const flags_with_values[] = {
    "-A",
    "-B",
    "-F",
    "-T",
    "-U",
    "-e",
    "-u",
    "-z",
    "-Xassembler",
    "-Xclang",
    "-Xpreprocessor",
    "-arch",
    "-cxx-isystem",
    "-dumpbase",
    "-dumpbase-ext",
    "-dumpdir",
    "-imultilib",
    "-iprefix",
    "-isysroot",
    "-ivfsoverlay",
    "-iwithprefix",
    "-iwithprefixbefore",
    "-iwithsysroot",
    "-mllvm",
    "-resource-dir",
    "-rpath",
    "-specs",
    "-target",
    "-wrapper",
    "--config",
    "--define-macro",
    "--param",
    "--specs",
    "--std",
    "--sysroot",
    "--undefine-macro",
    NULL,
};

static const char *const other_sources[] = {".m", ".mm", ".S", ".sx", NULL};

static KnownOption find_option(const char *word) {
    for (size_t i = 0; i < COUNT_OF(known_options); i++) {
        const KnownOption *known = &known_options[i];
        size_t length = strlen(known->flag);
        bool may_join = known->shape == JOINED || known->shape == EITHER;
        if (strncmp(word, known->flag, length) == 0 && (may_join || !word[length])) return *known;
    }
    return (KnownOption)OPTION(word, words_have(flags_with_values, word) ? SEPARATE : SWITCH,
                               ROLE_OTHER);
}

bool invocation_knows_source(const char *path) {
    return strcmp(path_extension(path), ".c") == 0 ||
           words_have(language_traits(LANGUAGE_CPP)->sources, path_extension(path));
}

bool invocation_is_cpp(const Invocation *invocation, const char *source) {
    const char *language = "none", *extension = path_extension(source);
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const CompilerArg *argument = &invocation->arguments.items[i];
        if (argument->role == ROLE_LANGUAGE) language = argument->value;
        if (!argument->flag[0] && strcmp(argument->value, source) == 0) break;
    }
    if (strcmp(language, "none") != 0) return strncmp(language, "c++", 3) == 0;
    /* g++ and clang++ take a .c file for C++. */
    return strstr(path_base(invocation->compiler.items[invocation->compiler.count - 1]), "++") ||
           language_of_extension(extension) == language_traits(LANGUAGE_CPP) ||
           strcmp(extension, ".ii") == 0;
}

static Role input_role(const char *path, const char *language) {
    if (language && strcmp(language, "none") != 0) {
        if (words_have((const char *[]){"c", "c++", "c++-module", NULL}, language))
            return ROLE_C_SOURCE;
        if (strstr(language, "cpp-output")) return ROLE_C_PREPROCESSED;
        return strcmp(language, "assembler") == 0 ? ROLE_LINK_INPUT : ROLE_OTHER_SOURCE;
    }
    const char *extension = path_extension(path);
    if (invocation_knows_source(path)) return ROLE_C_SOURCE;
    if (strcmp(extension, ".i") == 0 || strcmp(extension, ".ii") == 0) return ROLE_C_PREPROCESSED;
    const LanguageTraits *traits = language_of_extension(extension);
    bool is_header = traits && words_have(traits->headers, extension);
    return is_header || words_have(other_sources, extension) ? ROLE_OTHER_SOURCE : ROLE_LINK_INPUT;
}

/* CMake gives clang a precompiled header as "-Xclang -include -Xclang FILE". */
static bool is_wrapped_include(const char *const *words, size_t left) {
    return left >= 4 && strcmp(words[0], "-Xclang") == 0 && strcmp(words[2], "-Xclang") == 0 &&
           (strcmp(words[1], "-include") == 0 || strcmp(words[1], "-include-pch") == 0);
}

/* Reads one option, and returns how many words it took. */
static size_t read_option(Invocation *invocation, const char *const *words, size_t left,
                          CompilerArg *out) {
    if (is_wrapped_include(words, left)) {
        *out = (CompilerArg){find_option(words[1]).role, words[1], words[3], true};
        return 4;
    }
    KnownOption known = find_option(words[0]);
    *out = (CompilerArg){known.role, known.flag, words[0] + strlen(known.flag), false};
    if (known.stage > invocation->stage) invocation->stage = known.stage;
    if (known.shape != SEPARATE && (known.shape != EITHER || out->value[0])) return 1;
    if (left == 1) {
        invocation->stage = STAGE_NONE;
        return 1;
    }
    out->value = words[1];
    out->separate = true;
    return 2;
}

static void read_arguments(Arena *arena, Invocation *invocation, const Strings *words) {
    const char *language = NULL;
    for (size_t i = 0; i < words->count;) {
        const char *word = words->items[i];
        CompilerArg argument = {input_role(word, language), "", word, false};
        if (word[0] == '-' && word[1]) {
            i += read_option(invocation, words->items + i, words->count - i, &argument);
        } else {
            i++;
        }
        if (argument.role == ROLE_LANGUAGE) language = argument.value;
        LIST_PUSH(arena, &invocation->arguments, argument);
    }
}

Invocation invocation_read(Arena *arena, const char *folder, Strings words) {
    Invocation invocation = {.folder = folder, .words = words};
    size_t start = wrapper_count_words(words);
    for (size_t i = 0; i < start; i++) LIST_PUSH(arena, &invocation.compiler, words.items[i]);
    for (size_t i = start; i < words.count; i++) {
        invocation.has_response_file |= words.items[i][0] == '@';
        invocation.drained_pipe |=
            response_expand(arena, folder, words.items[i], &invocation.expanded);
    }
    read_arguments(arena, &invocation, &invocation.expanded);
    return invocation;
}

const char *invocation_value(const Invocation *invocation, Role role) {
    for (size_t i = invocation->arguments.count; i--;)
        if (invocation->arguments.items[i].role == role)
            return invocation->arguments.items[i].value;
    return NULL;
}

Strings invocation_values(Arena *arena, const Invocation *invocation, Role role) {
    Strings values = {0};
    for (size_t i = 0; i < invocation->arguments.count; i++)
        if (invocation->arguments.items[i].role == role)
            LIST_PUSH(arena, &values, invocation->arguments.items[i].value);
    return values;
}

const char *invocation_real_path(Arena *arena, const Invocation *invocation, const char *path) {
    const char *real = path_real(arena, path_join(arena, invocation->folder, path));
    return real ? real : "";
}

bool invocation_has(const Invocation *invocation, const char *flag) {
    for (size_t i = 0; i < invocation->arguments.count; i++)
        if (strcmp(invocation->arguments.items[i].flag, flag) == 0) return true;
    return false;
}

Strings invocation_flags(Arena *arena, const Invocation *invocation) {
    Strings flags = {0};
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const CompilerArg *argument = &invocation->arguments.items[i];
        if (role_says_how(argument->role)) argument_add_words(arena, argument, &flags);
    }
    return flags;
}

Strings invocation_dry_run(Arena *arena, const Invocation *invocation, const char *stage_flag) {
    Strings words = {0}, flags = invocation_flags(arena, invocation);
    Strings sources = invocation_values(arena, invocation, ROLE_C_SOURCE);
    strings_append(arena, &words, invocation->compiler);
    LIST_PUSH(arena, &words, stage_flag);
    if (invocation_is_clang(arena, invocation)) LIST_PUSH(arena, &words, "-Qunused-arguments");
    strings_append(arena, &words, flags);
    for (size_t i = 0; i < sources.count; i++) {
        LIST_PUSH(arena, &words, invocation_is_cpp(invocation, sources.items[i]) ? "-xc++" : "-xc");
        LIST_PUSH(arena, &words, sources.items[i]);
    }
    return words;
}

Strings invocation_depfiles(Arena *arena, const Invocation *invocation) {
    Strings files = {0};
    const char *both = invocation_value(invocation, ROLE_DEPFILE_BOTH);
    const char *named = invocation_value(invocation, ROLE_DEPFILE);
    const char *output = invocation_value(invocation, ROLE_OUTPUT);
    bool only_rule = invocation->stage == STAGE_DEPENDENCIES;
    if (!both && !only_rule && !invocation_value(invocation, ROLE_DEPFILE_SWITCH)) return files;

    if (both) {
        LIST_PUSH(arena, &files, arena_copy(arena, both, strcspn(both, ",")));
    } else if (named) {
        LIST_PUSH(arena, &files, named);
    } else if (only_rule) {
        LIST_PUSH(arena, &files, output ? output : "-");
    } else if (output) {
        LIST_PUSH(arena, &files, path_with_extension(arena, output, ".d"));
    } else {
        /* On its way to a.out, gcc calls the file for x.c a-x.d. */
        bool prefixed = invocation->stage == STAGE_LINK && !invocation_is_clang(arena, invocation);
        Strings sources = invocation_values(arena, invocation, ROLE_C_SOURCE);
        for (size_t i = 0; i < sources.count; i++) {
            const char *name = path_with_extension(arena, path_base(sources.items[i]), ".d");
            LIST_PUSH(arena, &files, name);
            if (prefixed) LIST_PUSH(arena, &files, arena_printf(arena, "a-%s", name));
        }
    }
    return files;
}

bool invocation_is_clang(Arena *arena, const Invocation *invocation) {
    for (size_t i = 0; i < COUNT_OF(invocation->toolchains); i++)
        if (invocation->toolchains[i]) return invocation->toolchains[i]->is_clang;
    const char *name = invocation->compiler.items[invocation->compiler.count - 1];
    if (strstr(path_base(name), "clang")) return true;
    Strings places = path_search(arena, name);
    for (size_t i = 0; i < places.count; i++) {
        const char *real = path_real(arena, places.items[i]);
        if (real && !wrapper_is_known(real)) return strstr(path_base(real), "clang");
    }
    return false;
}

bool role_says_how(Role role) {
    return role == ROLE_OTHER || role == ROLE_DEFINE || role == ROLE_FORCED_INCLUDE ||
           role_names_folder(role);
}

bool role_names_folder(Role role) {
    return role == ROLE_QUOTE_FOLDER || role == ROLE_INCLUDE_FOLDER || role == ROLE_SYSTEM_FOLDER;
}

bool role_names_path(Role role) {
    return role == ROLE_C_SOURCE || role == ROLE_FORCED_INCLUDE || role_names_folder(role);
}

void argument_add_words(Arena *arena, const CompilerArg *argument, Strings *words) {
    if (argument->separate) LIST_PUSH(arena, words, argument->flag);
    const char *joined = argument->separate ? "" : argument->flag;
    LIST_PUSH(arena, words, arena_printf(arena, "%s%s", joined, argument->value));
}

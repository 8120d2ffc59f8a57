/* Reads a gcc or clang command line. */
#pragma once

#include "base/arena.h"
#include "weaver/targets/c/clang/toolchain.h"

/* Where the compiler stops. When a command asks for several, the one listed last here wins. */
typedef enum {
    STAGE_LINK,
    STAGE_COMPILE,
    STAGE_PREPROCESS,   /* Or only check the syntax. */
    STAGE_DEPENDENCIES, /* Print a rule for make. */
    STAGE_NONE,         /* A probe such as --version, or a command that is cut short. */
} Stage;

typedef enum {
    ROLE_OTHER,
    ROLE_C_SOURCE, /* C or C++. */
    ROLE_C_PREPROCESSED,
    ROLE_OTHER_SOURCE, /* Assembly, Objective-C, or a header to precompile. */
    ROLE_LINK_INPUT,
    ROLE_LANGUAGE,
    ROLE_OUTPUT,
    ROLE_STAGE,
    ROLE_DEFINE,
    ROLE_QUOTE_FOLDER,
    ROLE_INCLUDE_FOLDER,
    ROLE_SYSTEM_FOLDER,
    ROLE_FORCED_INCLUDE,
    ROLE_PRECOMPILED,
    ROLE_PREFIX_MAP,
    ROLE_DEPFILE_SWITCH, /* Asks for a dependency file. */
    ROLE_DEPFILE,        /* Names it. */
    ROLE_DEPFILE_BOTH,
    ROLE_DEPFILE_DETAIL,
    ROLE_COMMAND_RECORD, /* Names a file in which clang writes down the command. */
    ROLE_BY_PRODUCT,     /* Changes only what else the compiler writes or prints. */
    ROLE_LIBRARY,
    ROLE_LIBRARY_FOLDER,
    ROLE_LINKER, /* Words for the linker itself. */
} Role;

/* One option with its value, or one input file. */
typedef struct {
    Role role;
    const char *flag;  /* Empty for an input file. */
    const char *value; /* Empty for a switch. */
    bool separate;     /* The value is a word of its own. */
} CompilerArg;

typedef LIST(CompilerArg) CompilerArgs;

typedef struct {
    const char *folder; /* Real: where the compiler runs. */
    Strings words;      /* As given, from the compiler's name on. */
    Strings compiler;   /* Its name, after any wrappers such as ccache. */
    Strings expanded;   /* The words after those, with each response file read. */
    CompilerArgs arguments;
    Stage stage;
    bool has_response_file;
    bool drained_pipe; /* A response file was a pipe, so the compiler would find it empty. */
    const CToolchain *toolchains[2]; /* For C and C++, once toolchain_learn has them. */
} Invocation;

Invocation invocation_read(Arena *arena, const char *folder, Strings words);

/* The value of the last argument with this role, or NULL. */
const char *invocation_value(const Invocation *invocation, Role role);
Strings invocation_values(Arena *arena, const Invocation *invocation, Role role);
/* The real path of a file as the compiler would find it, or empty when there is none. */
const char *invocation_real_path(Arena *arena, const Invocation *invocation, const char *path);
bool invocation_has(const Invocation *invocation, const char *flag);
/* The words that say how to compile, without those that say what, or where to. */
Strings invocation_flags(Arena *arena, const Invocation *invocation);
/* The command, for its C sources alone, stopping at `stage_flag` and writing no file. */
Strings invocation_dry_run(Arena *arena, const Invocation *invocation, const char *stage_flag);
/* The dependency files that the command writes. */
Strings invocation_depfiles(Arena *arena, const Invocation *invocation);
/* Whether the command takes the source for C++, or would if it came last. */
bool invocation_is_cpp(const Invocation *invocation, const char *source);
/* By its extension: a source in C or C++, as against a header. */
bool invocation_knows_source(const char *path);
/* Until a toolchain says, it looks along PATH, since "cc" may be either. */
bool invocation_is_clang(Arena *arena, const Invocation *invocation);

/* Whether the argument says how to compile, and not what, or where to. */
bool role_says_how(Role role);
bool role_names_folder(Role role);
/* Whether the value is a file or folder from which the compiler reads C. */
bool role_names_path(Role role);
void argument_add_words(Arena *arena, const CompilerArg *argument, Strings *words);

#include "weaver/cc/linking.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/library.h"
#include "base/os/path.h"
#include "schemas/stamp.h"
#include "weaver/compiler/response.h"
#include "weaver/project/binary.h"
#include <stdio.h>

/* How the names of the agent's functions start. A symbol table has them as plain text even when
 * the object is made for -flto, with its strings compressed. */
static const char *const agent_symbols[] = {"gs_register", "gs_round_",    "gs_declare_",
                                            "gs_param_",   "gs_report",    "gs_set_",
                                            "gs_player",   "gs_difficulty"};

typedef struct {
    Arena *arena;
    Linking linking;
    Strings files, libraries;
} Inputs;

/* A thin archive only points at its members, so it has to be taken on trust. */
static bool calls_agent(Binary binary) {
    if (binary.length >= 8 && memcmp(binary.bytes, "!<thin>\n", 8) == 0) return true;
    if (!binary_holds(binary, "gs_", 3)) return false;
    for (size_t i = 0; i < COUNT_OF(agent_symbols); i++)
        if (binary_holds(binary, agent_symbols[i], strlen(agent_symbols[i]))) return true;
    return binary_holds(binary, "\0gs_", 4);
}

static void inspect_file(Linking *linking, const char *path) {
    Arena arena = {0};
    Binary binary = binary_open(&arena, path);
    bool registers = binary_holds(binary, "\0gs_register", sizeof "\0gs_register");
    if (registers) linking->unbaked = path;
    if (!binary_is_linked(binary)) {
        linking->needs_agent = linking->needs_agent || calls_agent(binary);
    } else if (registers) {
        Strings needed = binary_dynamic(&arena, binary, DT_NEEDED);
        linking->for_library |= !strings_have(&needed, AGENT_LIBRARY);
        linking->needs_agent |= linking->for_library;
    }
    arena_free(&arena);
}

/* The system's own folders hold nothing woven, and their libraries are large. */
static void inspect_library(Inputs *inputs, const char *name) {
    Arena *arena = inputs->arena;
    for (size_t i = 0; i < inputs->linking.folders.count; i++) {
        const char *folder = inputs->linking.folders.items[i];
        if (path_below("/usr/lib", folder)) continue;
        if (name[0] == ':') inspect_file(&inputs->linking, path_join(arena, folder, name + 1));
        inspect_file(&inputs->linking, arena_printf(arena, "%s/lib%s.a", folder, name));
        inspect_file(&inputs->linking, arena_printf(arena, "%s/lib%s.so", folder, name));
    }
}

static void add_folders(Inputs *inputs, const char *list) {
    for (char *rest = list ? arena_strdup(inputs->arena, list) : NULL; rest;)
        strings_include(inputs->arena, &inputs->linking.folders, strsep(&rest, ":"));
}

static void read_linker_word(Inputs *inputs, const char *word) {
    const char *value = strchr(word, '=');
    if (strncmp(word, "-L", 2) == 0)
        add_folders(inputs, word + 2);
    else if (strncmp(word, "-l", 2) == 0)
        LIST_PUSH(inputs->arena, &inputs->libraries, word + 2);
    else if (strstr(word, "-build-id"))
        inputs->linking.has_build_id = true;
    else if (strstr(word, "-rpath") && value)
        add_folders(inputs, value + 1);
    else if (word[0] != '-' && path_is_file(word))
        LIST_PUSH(inputs->arena, &inputs->files, word);
    else if (word[0] != '-')
        add_folders(inputs, word);
}

static void read_linker_words(Inputs *inputs, const char *list) {
    Strings words = {0};
    for (char *rest = arena_strdup(inputs->arena, list); rest;) {
        const char *word = strsep(&rest, ",");
        /* A pipe is left for the linker to read. */
        if (word[0] != '@' || path_is_file(word + 1))
            response_expand(inputs->arena, "", word, &words);
    }
    for (size_t i = 0; i < words.count; i++) read_linker_word(inputs, words.items[i]);
}

Linking linking_inspect(Arena *arena, const Invocation *invocation) {
    const char *output = invocation_value(invocation, ROLE_OUTPUT);
    Inputs inputs = {
        .arena = arena,
        .linking = {.output = output ? output : "a.out",
                    .folders = invocation_values(arena, invocation, ROLE_LIBRARY_FOLDER),
                    .is_static = invocation_has(invocation, "-static") ||
                                 invocation_has(invocation, "--static") ||
                                 invocation_has(invocation, "-static-pie")},
        .files = invocation_values(arena, invocation, ROLE_LINK_INPUT),
        .libraries = invocation_values(arena, invocation, ROLE_LIBRARY),
    };
    Strings direct = invocation_values(arena, invocation, ROLE_LINKER);
    for (size_t i = 0; i < direct.count; i++) read_linker_words(&inputs, direct.items[i]);
    add_folders(&inputs, getenv("LIBRARY_PATH"));
    add_folders(&inputs, "/usr/local/lib");

    for (size_t i = 0; i < inputs.libraries.count; i++)
        inspect_library(&inputs, inputs.libraries.items[i]);
    for (size_t i = 0; i < inputs.files.count; i++) {
        inspect_file(&inputs.linking, inputs.files.items[i]);
        if (strstr(path_base(inputs.files.items[i]), ".so"))
            strings_include(arena, &inputs.linking.folders,
                            path_folder(arena, inputs.files.items[i]));
    }
    return inputs.linking;
}

static void add_linker_word(Arena *arena, Strings *words, const char *word) {
    LIST_PUSH(arena, words, "-Xlinker");
    LIST_PUSH(arena, words, word);
}

bool linking_add_agent(Arena *arena, const Linking *linking, Strings *words, Error *error) {
    const char *folder = install_path(arena, "lib", error);
    if (!folder) return false;
    /* The build id is how the server tells one build of a game from the next. */
    if (!linking->has_build_id) add_linker_word(arena, words, "--build-id");
    add_linker_word(arena, words, arena_printf(arena, "-rpath=%s", folder));
    add_linker_word(arena, words, "--push-state");
    add_linker_word(arena, words, "-Bdynamic");
    add_linker_word(arena, words, linking->for_library ? "--no-as-needed" : "--as-needed");
    add_linker_word(arena, words, path_join(arena, folder, AGENT_LIBRARY));
    LIST_PUSH(arena, words, "-lm");
    add_linker_word(arena, words, "--pop-state");
    return true;
}

/* The guard's unwinder is linked in, so that a C game gains no library. C++ has it already. */
void linking_add_baked(Arena *arena, const Invocation *invocation, Strings *words) {
    const Strings *compiler = &invocation->compiler;
    if (!strstr(path_base(compiler->items[compiler->count - 1]), "++"))
        LIST_PUSH(arena, words, "-lgcc_eh");
    LIST_PUSH(arena, words, "-Wl,--push-state,--as-needed,-lm,--pop-state");
}

bool linking_was_needless(Arena *arena, const Linking *linking) {
    Binary output = binary_open(arena, linking->output);
    Strings needed = binary_dynamic(arena, output, DT_NEEDED);
    return binary_is_linked(output) && !strings_have(&needed, AGENT_LIBRARY);
}

/* Writing in place leaves the build id as the linker made it. */
bool linking_fill_stamps(Arena *arena, const Linking *linking, Error *error) {
    const char *path = linking->output;
    Binary binary = binary_open(arena, path);
    Strings blanks = binary_strings(arena, binary, STAMP_BLANK);
    if (!blanks.count) return true;
    char stamp[sizeof STAMP_BLANK];
    stamp_format(stamp_now(0), stamp);
    FILE *file = fopen(path, "r+b");
    bool ok = file;
    for (size_t i = 0; ok && i < blanks.count; i++)
        ok = fseek(file, blanks.items[i] - binary.bytes, SEEK_SET) == 0 && fputs(stamp, file) >= 0;
    if (file && fclose(file) != 0) ok = false;
    return ok || error_from_errno(error, "cannot write %s", path);
}

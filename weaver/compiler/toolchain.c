#include "weaver/compiler/toolchain.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/path.h"
#include "weaver/compiler/question.h"

static const char *after(const char *start, const char *line) {
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

/* Macros that no header made come from "<built-in>" and "<command line>". */
static void read_macros(Arena *arena, const char *output, CToolchain *out) {
    bool in_header = false;
    for (const char *line, *rest; (line = question_next_line(arena, &output));) {
        LineMarker marker;
        if (question_read_marker(arena, line, &marker)) {
            bool is_header = marker.file[0] != '<';
            if (is_header && marker.enters && !in_header)
                LIST_PUSH(arena, &out->forced, marker.file);
            in_header = is_header;
        } else if (!in_header && (rest = after("#define ", line))) {
            size_t length = strcspn(rest, " ");
            CPredefined macro = {arena_copy(arena, rest, length), rest + length + !!rest[length]};
            out->is_clang |= strcmp(macro.name, "__clang__") == 0;
            LIST_PUSH(arena, &out->macros, macro);
        } else if (!in_header && (rest = after("#undef ", line))) {
            LIST_PUSH(arena, &out->macros, (CPredefined){rest, NULL});
        }
    }
}

/* The real paths of the folders that -I and CPATH give. */
static Strings given_folders(Arena *arena, const Invocation *invocation) {
    Strings given = invocation_values(arena, invocation, ROLE_INCLUDE_FOLDER);
    const char *variable = getenv("CPATH");
    for (size_t i = 0; i < invocation->compiler.count; i++)
        if (after("CPATH=", invocation->compiler.items[i]))
            variable = after("CPATH=", invocation->compiler.items[i]);
    for (char *rest = variable ? arena_strdup(arena, variable) : NULL; rest;)
        LIST_PUSH(arena, &given, strsep(&rest, ":"));
    Strings real = {0};
    for (size_t i = 0; i < given.count; i++)
        LIST_PUSH(arena, &real, invocation_real_path(arena, invocation, given.items[i]));
    return real;
}

/* The -I of a wrapper shows only in the command that the driver prints. */
static bool is_system_folder(Arena *arena, const char *messages, const char *folder) {
    return !strstr(messages, arena_printf(arena, " -I %s ", folder)) &&
           !strstr(messages, arena_printf(arena, " -I %s/ ", folder)) &&
           !strstr(messages, arena_printf(arena, " -I \"%s\" ", folder));
}

static bool read_folders(Arena *arena, const Invocation *invocation, const char *messages,
                         CToolchain *out) {
    enum { BEFORE, QUOTED, ANGLED } part = BEFORE;
    Strings given = given_folders(arena, invocation);
    for (const char *line, *rest = messages; (line = question_next_line(arena, &rest));) {
        if (after("Target: ", line)) {
            out->target = after("Target: ", line);
        } else if (after("#include ", line)) {
            part = after("#include <", line) ? ANGLED : QUOTED;
        } else if (after("End of search list.", line)) {
            return true;
        } else if (part != BEFORE && line[0] == ' ') {
            CFolder folder = {.path = line + 1, .is_quoted = part == QUOTED};
            folder.is_system =
                part == ANGLED && is_system_folder(arena, messages, folder.path) &&
                !strings_have(&given, invocation_real_path(arena, invocation, folder.path));
            LIST_PUSH(arena, &out->folders, folder);
        }
    }
    return false;
}

/* The headers that come with a compiler are those that only it can write, such as stdarg.h. */
static void find_own_folder(Arena *arena, const Invocation *invocation, CToolchain *out) {
    for (size_t i = 0; i < out->folders.count && !out->own_folder; i++) {
        const CFolder *folder = &out->folders.items[i];
        const char *path = path_join(arena, invocation->folder, folder->path);
        if (folder->is_system && path_is_file(path_join(arena, path, "stdarg.h")))
            out->own_folder = folder->path;
    }
}

void toolchain_learn(Arena *arena, Invocation *invocation, const char *source) {
    bool is_cpp = invocation_is_cpp(invocation, source);
    if (invocation->toolchains[is_cpp]) return;
    Strings question = question_start(arena, invocation);
    question_add(arena, &question,
                 (const char *[]){"-E", "-dD", "-v", is_cpp ? "-xc++" : "-xc", "/dev/null", NULL});
    CompilerAnswer answer;
    CToolchain *toolchain = ARENA_NEW(arena, CToolchain);
    if (!question_recall(arena, invocation, question, NULL, &answer) ||
        !read_folders(arena, invocation, answer.messages, toolchain))
        return;
    read_macros(arena, answer.output, toolchain);
    find_own_folder(arena, invocation, toolchain);
    if (toolchain->macros.count) invocation->toolchains[is_cpp] = toolchain;
}

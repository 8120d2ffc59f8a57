#include "weaver/compiler/precompiled.h"

#include <string.h>

#include "base/os/path.h"
#include "weaver/compiler/depfile.h"
#include "weaver/compiler/question.h"

static CompilerArg *first_with(const Invocation *invocation, Role role) {
    for (size_t i = 0; i < invocation->arguments.count; i++)
        if (invocation->arguments.items[i].role == role) return &invocation->arguments.items[i];
    return NULL;
}

/* Asked for the prerequisites of an empty source, both compilers look into the precompiled file. */
static const char *ask_for_header(Arena *arena, const Invocation *invocation, const char *language,
                                  const CompilerArg *argument, const char *file) {
    Strings question = question_start(arena, invocation);
    if (argument->role == ROLE_FORCED_INCLUDE && !invocation_is_clang(arena, invocation))
        question_add(arena, &question, (const char *[]){"-fpch-deps", "-fpch-preprocess", NULL});
    argument_add_words(arena, argument, &question);
    question_add(arena, &question, (const char *[]){"-M", language, "/dev/null", NULL});
    CompilerAnswer answer;
    if (!question_recall(arena, invocation, question, file, &answer)) return NULL;
    Strings read = depfile_prerequisites(arena, answer.output);
    for (size_t i = 1; i < read.count; i++)
        if (strcmp(path_base(read.items[i]), "stdc-predef.h") != 0)
            return *invocation_real_path(arena, invocation, read.items[i]) ? read.items[i] : NULL;
    return NULL;
}

/* With clang, the -D flags that a header was precompiled with reach every source that uses it. */
static Strings ask_for_defines(Arena *arena, const Invocation *invocation, const char *file) {
    Strings question = {0}, defines = {0};
    strings_append(arena, &question, invocation->compiler);
    question_add(arena, &question, (const char *[]){"-module-file-info", file, NULL});
    CompilerAnswer answer;
    if (!question_recall(arena, invocation, question, file, &answer)) return defines;
    const char *rest = strstr(answer.output, "Predefined macros:");
    for (const char *line; rest && (line = question_next_line(arena, &rest));) {
        line += strspn(line, " ");
        if (strncmp(line, "-D", 2) == 0) LIST_PUSH(arena, &defines, line + 2);
    }
    return defines;
}

/* clang reads the file of -include-pch before any -include. CMake gives the header as both. */
static void undo_named(Arena *arena, Invocation *invocation, const char *language,
                       const CompilerArg *named) {
    const char *header = ask_for_header(arena, invocation, language, named, named->value);
    if (!header) return;
    CompilerArgs arguments = {0};
    Strings defines = ask_for_defines(arena, invocation, named->value);
    for (size_t i = 0; i < defines.count; i++)
        LIST_PUSH(arena, &arguments, (CompilerArg){ROLE_DEFINE, "-D", defines.items[i], false});
    LIST_PUSH(arena, &arguments, (CompilerArg){ROLE_FORCED_INCLUDE, "-include", header, true});
    const char *real = invocation_real_path(arena, invocation, header);
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const CompilerArg *argument = &invocation->arguments.items[i];
        bool is_again = argument->role == ROLE_FORCED_INCLUDE &&
                        strcmp(invocation_real_path(arena, invocation, argument->value), real) == 0;
        if (argument->role != ROLE_PRECOMPILED && !is_again)
            LIST_PUSH(arena, &arguments, *argument);
    }
    invocation->arguments = arguments;
}

/* "-include x.h" also finds x.h.gch, and Meson and qmake keep that where there is no x.h. */
static void undo_found(Arena *arena, Invocation *invocation, const char *language,
                       CompilerArg *forced) {
    Strings folders = {0};
    LIST_PUSH(arena, &folders, "");
    strings_append(arena, &folders, invocation_values(arena, invocation, ROLE_QUOTE_FOLDER));
    strings_append(arena, &folders, invocation_values(arena, invocation, ROLE_INCLUDE_FOLDER));
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = path_join(arena, folders.items[i], forced->value);
        if (*invocation_real_path(arena, invocation, path)) return;
        const char *file =
            invocation_real_path(arena, invocation, arena_printf(arena, "%s.gch", path));
        if (!file[0])
            file = invocation_real_path(arena, invocation, arena_printf(arena, "%s.pch", path));
        const char *header =
            file[0] ? ask_for_header(arena, invocation, language, forced, file) : NULL;
        if (!header) continue;
        forced->value = header;
        return;
    }
}

void precompiled_undo(Arena *arena, Invocation *invocation, const char *source) {
    const char *language = invocation_is_cpp(invocation, source) ? "-xc++" : "-xc";
    const CompilerArg *named = first_with(invocation, ROLE_PRECOMPILED);
    CompilerArg *forced = first_with(invocation, ROLE_FORCED_INCLUDE);
    if (named)
        undo_named(arena, invocation, language, named);
    else if (forced)
        undo_found(arena, invocation, language, forced);
}

void precompiled_add_origin(Arena *arena, const Invocation *invocation, Strings *words) {
    const char *output = invocation_value(invocation, ROLE_OUTPUT);
    if (output && strstr(output, ".gch") && !invocation_depfiles(arena, invocation).count &&
        !invocation_is_clang(arena, invocation))
        question_add(arena, words, (const char *[]){"-MD", "-MF", "/dev/null", NULL});
}

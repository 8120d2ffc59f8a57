#include "weaver/compiler/question.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/os.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "weaver/language/model/words.h"

enum {
    /* A wrapper may read files that we know nothing of, so no answer is trusted for long. */
    FRESH_SECONDS = 30,
    /* Answers share this many files, so the cache never needs to be cleaned. */
    CACHE_FILES = 251,
};

/* These differ from one compile of a build to the next, and mean nothing to a compiler. */
static const char *const restless_variables[] = {
    "MAKE", "MFLAGS=", "OLDPWD=", "SHLVL=", "_=", NULL};

Strings question_start(Arena *arena, const Invocation *invocation) {
    Strings words = {0};
    strings_append(arena, &words, invocation->compiler);
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const CompilerArg *argument = &invocation->arguments.items[i];
        if (role_says_how(argument->role) && argument->role != ROLE_FORCED_INCLUDE)
            argument_add_words(arena, argument, &words);
    }
    /* With -Werror, clang would refuse the flags that only a compile or a link uses. */
    LIST_PUSH(arena, &words, "-w");
    return words;
}

void question_add(Arena *arena, Strings *question, const char *const *words) {
    for (; *words; words++) LIST_PUSH(arena, question, *words);
}

bool question_ask(Arena *arena, const Invocation *invocation, Strings question,
                  CompilerAnswer *out) {
    ProcessStreams streams = {arena_text(arena), arena_text(arena), arena_text(arena)};
    bool answered = process_ask(arena, invocation->folder, question, &streams);
    *out = (CompilerAnswer){text_string(streams.output), text_string(streams.messages)};
    return answered;
}

/* The first "gcc" on PATH may be ccache, which runs the second. */
static uint64_t hash_programs(Arena *arena, uint64_t key, const Invocation *invocation) {
    for (size_t i = 0; i < invocation->compiler.count; i++) {
        Strings places = path_search(arena, invocation->compiler.items[i]);
        for (size_t j = 0; j < places.count; j++)
            key = fs_hash(key, fs_status(path_join(arena, invocation->folder, places.items[j])));
    }
    return key;
}

static uint64_t hash_environment(uint64_t key) {
    for (char *const *variable = os_environment(); *variable; variable++)
        if (!words_start(restless_variables, *variable)) key = hash_string(key, *variable);
    return key;
}

/* The compiler passes over a folder that is not there, and a build may yet make it. */
static uint64_t hash_folders(Arena *arena, uint64_t key, const Invocation *invocation) {
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const CompilerArg *argument = &invocation->arguments.items[i];
        if (!role_names_folder(argument->role)) continue;
        bool exists = path_is_folder(path_join(arena, invocation->folder, argument->value));
        key = hash_bytes(key, &exists, sizeof exists);
    }
    return key;
}

/* A file of the cache holds the key, the output and the messages, with a NUL between each two. */
static bool read_answer(Arena *arena, const char *path, const char *key, CompilerAnswer *out) {
    if (llabs(time(NULL) - fs_status(path).modified.seconds) > FRESH_SECONDS) return false;
    const Text *kept = path_read(arena, path, NULL);
    if (!kept || kept->length < HASH_TEXT_SIZE || strcmp(text_string(kept), key) != 0) return false;
    out->output = kept->data + HASH_TEXT_SIZE;
    out->messages = out->output + strlen(out->output) + 1;
    return out->messages <= kept->data + kept->length;
}

static void keep_answer(Arena *arena, const char *path, const char *key,
                        const CompilerAnswer *answer) {
    Text *kept = arena_text(arena);
    text_printf(kept, "%s%c%s%c%s", key, 0, answer->output, 0, answer->messages);
    if (!kept->failed && folder_make(path_folder(arena, path), NULL))
        file_write(path, kept->data, kept->length, NULL);
}

bool question_recall(Arena *arena, const Invocation *invocation, Strings question,
                     const char *about, CompilerAnswer *out) {
    uint64_t hash = hash_environment(hash_string(HASH_START, invocation->folder));
    hash = hash_folders(arena, hash_programs(arena, hash, invocation), invocation);
    for (size_t i = 0; i < question.count; i++) hash = hash_string(hash, question.items[i]);
    if (about) hash = fs_hash(hash, fs_status(path_join(arena, invocation->folder, about)));

    char key[HASH_TEXT_SIZE];
    hash_format(hash, key);
    const char *path =
        path_in_cache(arena, arena_printf(arena, "compilers/%d", (int)(hash % CACHE_FILES)));
    if (path && read_answer(arena, path, key, out)) return true;
    if (!question_ask(arena, invocation, question, out)) return false;
    if (path) keep_answer(arena, path, key, out);
    return true;
}

bool question_read_marker(Arena *arena, const char *line, LineMarker *out) {
    if (strncmp(line, "# ", 2) != 0 || !isdigit((unsigned char)line[2])) return false;
    char *at;
    out->line = (unsigned)strtoul(line + 2, &at, 10);
    if (strncmp(at, " \"", 2) != 0) return false;
    char *name = arena_strdup(arena, at), *end = name;
    for (at += 2; *at && *at != '"'; at++) {
        if (*at == '\\' && strspn(at + 1, "01234567") >= 3) {
            *end++ = (char)((at[1] - '0') << 6 | (at[2] - '0') << 3 | (at[3] - '0'));
            at += 3;
        } else {
            at += *at == '\\' && at[1];
            *end++ = *at;
        }
    }
    *end = '\0';
    out->file = name;
    out->enters = strncmp(at, "\" 1", 3) == 0;
    return true;
}

const char *question_next_line(Arena *arena, const char **text) {
    if (!**text) return NULL;
    size_t length = strcspn(*text, "\n");
    const char *line = arena_copy(arena, *text, length);
    *text += length + ((*text)[length] == '\n');
    return line;
}

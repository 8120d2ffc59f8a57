/* The part of process.h that is the same on every system. */
#include "base/os/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/path.h"
#include "base/os/port.h"

static const char *scratch;

const char *process_scratch(Arena *arena, uint64_t key, Error *error) {
    if (scratch) return scratch;
    port_defer_signals();
    const char *parent = path_real(arena, path_temporary());
    for (;; key++) {
        char name[HASH_TEXT_SIZE];
        const char *path = arena_printf(arena, "%s/gamespect-%s", parent ? parent : P_tmpdir,
                                        hash_format(key, name));
        if (fs_make_folder(path)) return scratch = path;
        if (errno == EEXIST) continue;
        error_from_errno(error, "cannot make the temporary folder %s", path);
        return NULL;
    }
}

void process_finish(void) {
    if (scratch) folder_remove(scratch, NULL);
    scratch = NULL;
    port_raise_deferred();
}

void shell_add_word(Text *out, const char *word) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=,./:@%";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    text_add(out, quote);
    for (; *word; word++) *word == '\'' ? text_add(out, "'\\''") : text_add_char(out, *word);
    text_add(out, quote);
}

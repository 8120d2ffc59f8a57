#include "server/pull/texts.h"

#include <string.h>

#include "base/file.h"
#include "server/pull/rewrite.h"
#include "server/push/files.h"

static const char *version_of(const char *text, char hash[HASH_TEXT_SIZE]) {
    return hash_format(hash_string(HASH_START, text), hash);
}

/* A file that has had only one text was never changed by a push. */
static bool was_pushed(const Texts *texts, const char *name, const char *text) {
    char hash[HASH_TEXT_SIZE];
    const cJSON *version;
    cJSON_ArrayForEach(version, texts->versions) {
        if (cJSON_IsString(version) && !strcmp(version->valuestring, name) &&
            strcmp(version->string, version_of(text, hash)) != 0)
            return true;
    }
    return false;
}

static const char *new_text(Texts *texts, const Source *source) {
    const char *text = json_get_string(files_find(texts->files, source->name), "text", NULL);
    if (!text || !strcmp(text, source->text) || !was_pushed(texts, source->name, text)) return NULL;
    char hash[HASH_TEXT_SIZE];
    if (texts->overwrite || json_get(texts->versions, version_of(source->text, hash))) return text;
    LIST_PUSH(
        texts->arena, &texts->warnings,
        arena_printf(texts->arena,
                     "%s is neither as it was built nor as it was pushed, so it keeps its own "
                     "advice; --overwrite takes what was last pushed",
                     source->path));
    return NULL;
}

bool texts_write(Texts *texts, Error *error) {
    Arena *arena = texts->arena;
    Strings paths = {0}, contents = {0};
    for (size_t i = 0; i < texts->set->sources.count; i++) {
        const Source *source = texts->set->sources.items[i];
        const char *text = new_text(texts, source);
        if (!text) continue;
        LIST_PUSH(arena, &texts->written, source->path);
        if (texts->rehearsal) continue;
        const char *path = rewrite_writable_path(arena, source->path, error);
        if (!path) return error_prefix(error, "nothing was written");
        LIST_PUSH(arena, &paths, path);
        LIST_PUSH(arena, &contents, text);
    }
    for (size_t i = 0; i < paths.count; i++)
        if (!file_write(paths.items[i], contents.items[i], strlen(contents.items[i]), error))
            return false;
    return true;
}

#include "server/pull/texts.h"

#include <string.h>
#include <strings.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "server/pull/rewrite.h"
#include "server/push/diff.h"
#include "server/push/files.h"
#include "weaver/language/manifest/manifest.h"

#define WARN(texts, ...)                                                                           \
    LIST_PUSH((texts)->arena, &(texts)->warnings, arena_printf((texts)->arena, __VA_ARGS__))

static const char *path_of(const cJSON *file) { return json_get_string(file, "path", ""); }
static const char *text_of(const cJSON *file) { return json_get_string(file, "text", ""); }

/* The text that mine was most likely made from. A tie goes against the pushed one, so that a clash
 * is seen. */
static const char *ancestor(const Texts *texts, const char *mine, const cJSON *pushed) {
    const char *nearest = text_of(pushed);
    size_t least = diff_make(texts->arena, nearest, mine).size;
    const cJSON *version;
    cJSON_ArrayForEach(version, json_get(texts->history, "versions")) {
        if (strcmp(path_of(version), path_of(pushed)) != 0 ||
            !strcmp(text_of(version), text_of(pushed)))
            continue;
        Arena scratch = {0};
        size_t size = diff_make(&scratch, text_of(version), mine).size;
        if (size <= least) least = size, nearest = text_of(version);
        arena_free(&scratch);
    }
    return nearest;
}

static void merge(Texts *texts, Source *source, const cJSON *pushed) {
    const char *base = ancestor(texts, source->text, pushed);
    const char *text = diff_merge(texts->arena, base, source->text, text_of(pushed));
    if (!text && texts->overwrite) text = text_of(pushed);
    if (!text)
        WARN(texts,
             "%s and the push changed the same lines, so the file keeps its own advice; "
             "--overwrite takes what was pushed",
             source->path);
    if (!text || text == source->text) return;
    source->text = text;
    source->length = strlen(text);
    LIST_PUSH(texts->arena, &texts->changed, *source);
}

/* A name from the server may only add a file of ours, below a folder that holds aspects. */
static bool may_create(const char *name, SourceKind kind) {
    const char *ending = strrchr(name, '.');
    if (!ending || *name == '.' || *name == '/' || strstr(name, "/.")) return false;
    return kind == SOURCE_TABLE ? source_names_table(name) : !strcasecmp(ending, ".gs");
}

/* A table goes beside the aspect that names it, and an aspect into a folder that was given. */
static bool create(Texts *texts, const cJSON *file, const cJSON *mine) {
    Arena *arena = texts->arena;
    bool is_table = !strcmp(json_get_string(file, "kind", ""), "table");
    SourceKind kind = is_table ? SOURCE_TABLE : SOURCE_ASPECT;
    for (size_t i = 0; i < texts->sources.count; i++) {
        Source near = texts->sources.items[i];
        const cJSON *aligned = cJSON_GetArrayItem(mine, (int)i);
        const char *folder = source_beside(arena, aligned ? path_of(aligned) : near.name, "");
        if (near.kind != SOURCE_ASPECT || strncmp(path_of(file), folder, strlen(folder)) != 0)
            continue;
        const char *name = path_of(file) + strlen(folder);
        if (is_table ? !strstr(near.text, name) : !texts->set->folders.count) continue;
        Source source = {kind, source_beside(arena, near.path, name), path_of(file), text_of(file),
                         strlen(text_of(file))};
        if (!may_create(name, kind) || path_exists(source.path)) return false;
        LIST_PUSH(arena, &texts->sources, source);
        LIST_PUSH(arena, &texts->changed, source);
        return true;
    }
    return false;
}

static void add_others(Texts *texts, const cJSON *mine, const char *kind) {
    const cJSON *file;
    cJSON_ArrayForEach(file, json_get(texts->history, "files")) {
        const cJSON *built = files_find(json_get(texts->history, "built"), path_of(file));
        if (strcmp(json_get_string(file, "kind", ""), kind) != 0 ||
            files_find(mine, path_of(file)) || (built && !strcmp(text_of(built), text_of(file))))
            continue;
        if (built || !create(texts, file, mine))
            WARN(texts, "%s was pushed, and is not among the files given", path_of(file));
    }
}

void texts_plan(Texts *texts) {
    Arena *arena = texts->arena;
    const cJSON *files = json_get(texts->history, "files");
    const cJSON *given = json_keep(arena, manifest_files(texts->set));
    const cJSON *mine = files_align(arena, files, given);
    const cJSON *as_built = files_align(arena, json_get(texts->history, "built"), given);
    for (size_t i = 0; i < texts->set->sources.count; i++) {
        Source source = *texts->set->sources.items[i];
        const cJSON *pushed = files_find(files, path_of(cJSON_GetArrayItem(mine, (int)i)));
        if (pushed)
            merge(texts, &source, pushed);
        else if (source.kind == SOURCE_ASPECT &&
                 files_find(json_get(texts->history, "built"),
                            path_of(cJSON_GetArrayItem(as_built, (int)i))))
            WARN(texts, "the push dropped %s; delete it to build what is running", source.path);
        LIST_PUSH(arena, &texts->sources, source);
    }
    add_others(texts, mine, "aspect");
    add_others(texts, mine, "table");
}

static const char *path_to_write(Arena *arena, const char *path, Error *error) {
    if (path_exists(path)) return rewrite_writable_path(arena, path, error);
    return folder_make(source_beside(arena, path, "."), error) ? path : NULL;
}

bool texts_write(Texts *texts, bool dry_run, Error *error) {
    if (!texts->changed.count) return true;
    Arena *arena = texts->arena;
    texts->set = rewrite_parse(arena, texts->sources.items, texts->sources.count, texts->resolver,
                               "with the pushed advice", error);
    if (!texts->set) return error_prefix(error, "nothing was written");
    Strings paths = {0};
    for (size_t i = 0; !dry_run && i < texts->changed.count; i++) {
        const char *path = path_to_write(arena, texts->changed.items[i].path, error);
        if (!path) return error_prefix(error, "nothing was written");
        LIST_PUSH(arena, &paths, path);
    }
    for (size_t i = 0; i < paths.count; i++) {
        const Source *source = &texts->changed.items[i];
        if (!file_write(paths.items[i], source->text, source->length, error)) return false;
    }
    return true;
}

/* Finding and reading an aspect set's files. */
#include "weaver/language/load/loader.h"

#include <string.h>
#include <strings.h>

#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/path.h"

enum { MAX_FOLDER_DEPTH = 16 };

static const char *const endings[] = {[SOURCE_ASPECT] = ".gs", [SOURCE_SPEC] = ".cspect"};

static const Source *find_named(const AspectSet *set, const char *name) {
    for (size_t i = 0; i < set->sources.count; i++)
        if (!strcmp(set->sources.items[i]->name, name)) return set->sources.items[i];
    return NULL;
}

bool loader_accepts(Loader *loader, const Source *source) {
    Diagnostics *diagnostics = loader->diagnostics;
    if (loader->set->sources.count >= ASPECTS_MAX_FILES)
        return diagnose_error(diagnostics, (Span){0}, "an aspect set has at most %d files",
                              ASPECTS_MAX_FILES);
    if (source->length > SOURCE_MAX_SIZE)
        return diagnose_error(diagnostics, (Span){0}, "%s is larger than %d bytes", source->path,
                              SOURCE_MAX_SIZE);
    const char *nul = memchr(source->text, 0, source->length);
    return !nul || diagnose_error(diagnostics, span_at(source, (size_t)(nul - source->text), 1),
                                  "this file holds a zero byte, as UTF-16 does; save it as UTF-8");
}

/* `from` is where the file was asked for, if that was in another file. */
static const Source *read_source(Loader *loader, SourceKind kind, const char *path,
                                 const char *name, Span from) {
    AspectSet *set = loader->set;
    for (size_t i = 0; i < set->sources.count; i++)
        if (set->sources.items[i]->kind == kind &&
            fs_is_same(fs_status(set->sources.items[i]->path), fs_status(path)))
            return set->sources.items[i];

    Text *text = arena_text(loader->arena);
    Error error;
    if (!file_read(path, SOURCE_MAX_SIZE, text, &error)) {
        diagnose_error(loader->diagnostics, from, "%s", error.message);
        return NULL;
    }
    Source *source = ARENA_NEW(loader->arena, Source);
    *source = (Source){kind, path, name, text_string(text), text->length};
    if (!loader_accepts(loader, source)) return NULL;
    /* Files of one name from two folders must stay apart in the manifest. */
    for (int copy = 2; find_named(set, source->name); copy++)
        source->name = arena_printf(loader->arena, "%d/%s", copy, name);
    LIST_PUSH(loader->arena, &set->sources, source);
    return source;
}

/* Returns how many files it found. Links to folders are not followed, so it cannot circle. */
static size_t search(Loader *loader, SourceKind kind, const char *folder, const char *prefix,
                     int depth) {
    Strings entries;
    Error error;
    if (!fs_list(loader->arena, folder, &entries, &error))
        diagnose_error(loader->diagnostics, (Span){0}, "%s", error.message);
    LIST_PUSH(loader->arena, &loader->set->folders, folder);
    size_t found = 0;
    for (size_t i = 0; i < entries.count; i++) {
        const char *entry = entries.items[i];
        if (entry[0] == '.') continue;
        const char *path = path_join(loader->arena, folder, entry);
        const char *name = arena_printf(loader->arena, "%s%s", prefix, entry);
        if (fs_link_status(path).kind == FS_FOLDER && depth < MAX_FOLDER_DEPTH) {
            found +=
                search(loader, kind, path, arena_printf(loader->arena, "%s/", name), depth + 1);
        } else if (!strcasecmp(path_extension(entry), endings[kind])) {
            read_source(loader, kind, path, name, (Span){0});
            found++;
        }
    }
    return found;
}

void loader_find(Loader *loader, Strings paths, SourceKind kind) {
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = arena_strdup(loader->arena, paths.items[i]);
        if (!path_is_folder(path))
            read_source(loader, kind, path, path_base(path), (Span){0});
        else if (!search(loader, kind, path, "", 0))
            diagnose_error(loader->diagnostics, (Span){0}, "%s holds no %s file", path,
                           endings[kind]);
    }
}

const Source *loader_table(Loader *loader, const Literal *literal) {
    const Source *aspect = literal->span.source;
    const char *written = literal->value.s;
    bool absolute = *written == '/';
    const char *path = absolute ? written : source_beside(loader->arena, aspect->path, written);
    const char *name =
        source_beside(loader->arena, aspect->name, absolute ? path_base(written) : written);
    if (!loader->given) return read_source(loader, SOURCE_TABLE, path, name, literal->span);

    for (size_t i = 0; i < loader->set->sources.count; i++) {
        const Source *source = loader->set->sources.items[i];
        if (source->kind == SOURCE_TABLE &&
            (!strcmp(source->path, path) || (absolute && !strcmp(source->name, name))))
            return source;
    }
    diagnose_error(loader->diagnostics, literal->span, "%s is not among the files given", path);
    return NULL;
}

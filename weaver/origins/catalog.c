#include "weaver/origins/catalog.h"

#include <string.h>

#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/path.h"
#include "weaver/language/model/words.h"
#include "weaver/project/project.h"
#include "weaver/survey/numbers.h"

enum { LARGEST_FILE = 64 << 20 };

static uint64_t status_of(const char *path) { return fs_hash(HASH_START, fs_status(path)); }

static void watch(Catalog *catalog, const char *path) {
    LIST_PUSH(catalog->arena, &catalog->watched,
              (Watched){.path = path, .status = status_of(path)});
}

typedef struct {
    Strings sources, folders;
    uint64_t hash;
} Contents;

static Contents read_folder(Arena *arena, const char *folder) {
    Contents contents = {.hash = HASH_START};
    Strings names = {0};
    fs_list(arena, folder, &names, NULL);
    bool descends = !project_is_shared_folder(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = path_join(arena, folder, name);
        if (name[0] == '.') continue;
        if (descends && project_is_source_folder(arena, path))
            LIST_PUSH(arena, &contents.folders, path);
        else if (language_of_extension(path_extension(name)) && path_is_file(path))
            LIST_PUSH(arena, &contents.sources, path);
        else
            continue;
        contents.hash = hash_string(contents.hash, name);
    }
    return contents;
}

/* A build that writes its objects among the sources changes the folder's status all the time. */
bool watched_is_fresh(Arena *arena, Watched watched) {
    return status_of(watched.path) == watched.status ||
           (watched.contents && read_folder(arena, watched.path).hash == watched.contents);
}

static GameFile *new_file(Catalog *catalog, const char *path, const char *name) {
    GameFile *file = ARENA_NEW(catalog->arena, GameFile);
    const char *real = path_real(catalog->arena, path);
    file->source = (Source){.path = real ? real : path, .name = name};
    return file;
}

static void add_folder(Catalog *catalog, const char *folder) {
    Arena *arena = catalog->arena;
    uint64_t status = status_of(folder);
    Contents contents = read_folder(arena, folder);
    LIST_PUSH(arena, &catalog->watched, (Watched){folder, status, contents.hash});
    LIST_PUSH(arena, &catalog->folders, folder);
    for (size_t i = 0; i < contents.sources.count; i++) {
        const char *path = contents.sources.items[i];
        GameFile *file = new_file(catalog, path, path_below(catalog->root, path));
        watch(catalog, path);
        /* A link to another of the game's files would make each of its numbers two. */
        if (strcmp(file->source.path, path) != 0 && path_below(catalog->root, file->source.path))
            continue;
        file->language = language_of_extension(path_extension(path))->language;
        catalog->has_cpp |= file->language == LANGUAGE_CPP;
        LIST_PUSH(arena, &catalog->files, file);
    }
    for (size_t i = 0; i < contents.folders.count; i++)
        add_folder(catalog, contents.folders.items[i]);
}

Catalog catalog_open(Arena *arena, const char *root) {
    Catalog catalog = {.arena = arena, .root = root};
    add_folder(&catalog, root);
    return catalog;
}

static bool read_text(Arena *arena, GameFile *file, Error *error) {
    if (file->source.text) return true;
    Text *text = arena_text(arena);
    bool ok = file_read(file->source.path, LARGEST_FILE, text, error);
    file->source.text = ok ? text_string(text) : "";
    file->source.length = ok ? text->length : 0;
    return ok;
}

static Entries *entries_of(Catalog *catalog, const char *word) {
    size_t number = names_number(catalog->arena, &catalog->words, word);
    if (number == catalog->by_word.count)
        LIST_PUSH(catalog->arena, &catalog->by_word, (Entries){0});
    return &catalog->by_word.items[number];
}

static void list_script(Catalog *catalog, GameFile *file) {
    Diagnostics diagnostics = {.arena = catalog->arena};
    Error error;
    const Target *target = target_load(language_traits(file->language)->module, &error);
    if (!target) {
        file->fault = arena_strdup(catalog->arena, error.message);
        return;
    }
    file->rules = target->tokens;
    if (!target->numbers || target->numbers(&file->source, &diagnostics, &file->listed)) return;
    file->listed = (FileNumbers){0};
    file->fault = "it does not parse";
}

static void list_file(Catalog *catalog, GameFile *file) {
    file->is_listed = true;
    if (file->language & LANGUAGES_NATIVE) {
        bool is_cpp = catalog->has_cpp && strcmp(path_extension(file->source.name), ".c") != 0;
        file->rules = tokens_rules_of_c(is_cpp);
        survey_numbers(catalog->arena, &file->source, is_cpp, &file->listed);
    } else {
        list_script(catalog, file);
    }
    for (size_t i = 0; i < file->listed.holders.count; i++) {
        const Holder *holder = file->listed.holders.items[i];
        const char *word = words_last_part(holder->name);
        Entries *entries = entries_of(catalog, word);
        LIST_PUSH(catalog->arena, entries, (Entry){file, holder});
        if (!holder->tag || !strcmp(words_last_part(holder->tag), word)) continue;
        entries = entries_of(catalog, words_last_part(holder->tag));
        LIST_PUSH(catalog->arena, entries, (Entry){file, holder});
    }
}

/* With NULL, all. */
static void list_mentions(Catalog *catalog, const char *word) {
    for (size_t i = 0; i < catalog->files.count; i++) {
        GameFile *file = catalog->files.items[i];
        if (!file->is_listed && read_text(catalog->arena, file, NULL) &&
            (!word || words_mention(file->source.text, file->source.length, word)))
            list_file(catalog, file);
    }
}

Entries catalog_find(Catalog *catalog, const char *word) {
    if (*word && !names_have(&catalog->asked, word)) list_mentions(catalog, word);
    names_number(catalog->arena, &catalog->asked, word);
    return *entries_of(catalog, word);
}

void catalog_list_all(Catalog *catalog) { list_mentions(catalog, NULL); }

static Strings places_of_data(Catalog *catalog, Name name) {
    Arena *arena = catalog->arena;
    const char *aspects = path_real(arena, source_beside(arena, name.span.source->path, "."));
    const char *likeliest[] = {catalog->root, aspects};
    Strings places = {0};
    for (size_t i = 0; !places.count && i < COUNT_OF(likeliest) && likeliest[i]; i++) {
        const char *path = path_join(arena, likeliest[i], name.text);
        watch(catalog, path);
        if (path_is_file(path)) LIST_PUSH(arena, &places, path_real(arena, path));
    }
    if (places.count) return places;
    for (size_t i = 0; i < catalog->folders.count; i++) {
        const char *path = path_join(arena, catalog->folders.items[i], name.text);
        if (!path_is_file(path)) continue;
        watch(catalog, path);
        strings_include(arena, &places, path_real(arena, path));
    }
    return places;
}

const GameFile *catalog_data(Catalog *catalog, Name name, Diagnostics *diagnostics) {
    Strings places = places_of_data(catalog, name);
    if (places.count != 1) {
        diagnose_error(diagnostics, name.span, "there is %s file %s in %s",
                       places.count ? "more than one" : "no", name.text, catalog->root);
        for (size_t i = 0; i < places.count; i++) diagnose_note(diagnostics, "%s", places.items[i]);
        return NULL;
    }
    const char *path = places.items[0], *below = path_below(catalog->root, path);
    for (size_t i = 0; i < catalog->data.count; i++)
        if (!strcmp(catalog->data.items[i]->source.path, path)) return catalog->data.items[i];
    GameFile *file = new_file(catalog, path, below ? below : path_base(path));
    Error error;
    bool ok = read_text(catalog->arena, file, &error);
    if (ok && memchr(file->source.text, 0, file->source.length))
        ok = error_set(&error, ERROR_INVALID, "%s holds a zero byte, so it is not text in UTF-8",
                       file->source.name);
    if (ok) LIST_PUSH(catalog->arena, &catalog->data, file);
    if (!ok) diagnose_error(diagnostics, name.span, "%s", error.message);
    return ok ? file : NULL;
}

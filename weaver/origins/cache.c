/* Every compile reads the cache, and JSON would cost it several milliseconds. So a file is a *tape*
 * of structs as they lie in memory, each followed by what it points to, and ends with its own hash.
 * Only the program that wrote it reads it. One set of functions does both, so they cannot differ.
 */
#include "weaver/origins/cache.h"

#include <string.h>

#include "base/json_build.h"
#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/library.h"
#include "base/os/path.h"

/* Answers share this many files, so the cache never needs to be cleaned. */
enum { CACHE_FILES = 61 };

typedef struct {
    Arena *arena;
    Text *out;      /* When writing. */
    const char *at; /* When reading. */
} Tape;

static void pass_bytes(Tape *tape, void *bytes, size_t size) {
    if (tape->out) {
        text_add_bytes(tape->out, bytes, size);
    } else {
        memcpy(bytes, tape->at, size);
        tape->at += size;
    }
}

/* Its struct has passed already, so a reader's pointer is stale, but shows whether it was NULL. */
static void pass_text(Tape *tape, const char **text) {
    if (!*text) return;
    if (tape->out) {
        text_add_bytes(tape->out, *text, strlen(*text) + 1);
    } else {
        *text = tape->at;
        tape->at += strlen(*text) + 1;
    }
}

/* Returns where they now are. */
static void *pass_items(Tape *tape, const void *items, size_t count, size_t size) {
    if (!count) return NULL;
    void *own = tape->out ? (void *)items : arena_alloc(tape->arena, count, size);
    pass_bytes(tape, own, count * size);
    return own;
}

#define PASS_LIST(tape, list)                                                                      \
    (pass_bytes(tape, &(list)->count, sizeof(size_t)), (list)->capacity = (list)->count,           \
     (list)->items = pass_items(tape, (list)->items, (list)->count, sizeof *(list)->items))

static void pass_strings(Tape *tape, Strings *strings) {
    PASS_LIST(tape, strings);
    for (size_t i = 0; i < strings->count; i++) pass_text(tape, &strings->items[i]);
}

static void pass_origin(Tape *tape, Origin *origin) {
    GameNumber *number = &origin->number;
    Holder *holder = pass_items(tape, number->holder, 1, sizeof *holder);
    number->holder = holder;
    if (!tape->out) holder->parent = NULL;
    const char **texts[] = {&holder->name,    &holder->tag,      &holder->type, &holder->comment,
                            &number->comment, &number->spelling, &origin->type, &origin->file,
                            &origin->path,    &origin->text};
    for (size_t i = 0; i < COUNT_OF(texts); i++) pass_text(tape, texts[i]);
    PASS_LIST(tape, &number->steps);
    for (size_t i = 0; i < number->steps.count; i++) pass_text(tape, &number->steps.items[i].key);
}

static void pass_axis(Tape *tape, Axis *axis) {
    pass_text(tape, &axis->name);
    if (!axis->names) return;
    Strings names = {0};
    for (const cJSON *name = tape->out ? axis->names->child : NULL; name; name = name->next)
        LIST_PUSH(tape->arena, &names, name->valuestring);
    pass_strings(tape, &names);
    if (!tape->out)
        axis->names =
            json_keep(tape->arena, cJSON_CreateStringArray(names.items, (int)names.count));
}

static void pass_answer(Tape *tape, AspectSet *set) {
    pass_strings(tape, &set->game_files);
    for (size_t i = 0; i < set->params.count; i++) {
        From *from = set->params.items[i]->from;
        Param *param = &set->params.items[i]->param;
        if (!from) continue;
        pass_bytes(tape, &param->type, sizeof param->type);
        pass_bytes(tape, &param->axis_count, sizeof param->axis_count);
        pass_bytes(tape, param->axes, sizeof param->axes);
        for (int j = 0; j < param->axis_count; j++) pass_axis(tape, &param->axes[j]);
        PASS_LIST(tape, &from->origins);
        for (size_t j = 0; j < from->origins.count; j++) pass_origin(tape, &from->origins.items[j]);
    }
}

static void pass_watched(Tape *tape, WatchList *watched) {
    PASS_LIST(tape, watched);
    for (size_t i = 0; i < watched->count; i++) pass_text(tape, &watched->items[i].path);
}

static const char *path_of(Arena *arena, uint64_t key) {
    return path_in_cache(arena, arena_printf(arena, "numbers/%d", (int)(key % CACHE_FILES)));
}

uint64_t cache_key(Arena *arena, const char *root, const AspectSet *set) {
    const char *program = install_path(arena, "bin/gamespect", NULL);
    uint64_t key = fs_hash(hash_string(HASH_START, root), fs_status(program ? program : ""));
    key = hash_string(key, GAMESPECT_VERSION);
    for (size_t i = 0; i < set->sources.count; i++) {
        const char *path = path_real(arena, set->sources.items[i]->path);
        key = hash_string(hash_string(key, path ? path : ""), set->sources.items[i]->text);
    }
    return key;
}

bool cache_recall(Arena *arena, uint64_t key, AspectSet *set) {
    const char *path = path_of(arena, key);
    size_t length = 0;
    Tape tape = {.arena = arena, .at = path ? fs_map(arena, path, &length) : NULL};
    if (!tape.at || length < sizeof key) return false;
    length -= sizeof key;
    uint64_t seal = hash_bytes(key, tape.at, length);
    if (memcmp(tape.at + length, &seal, sizeof seal) != 0) return false;

    WatchList watched = {0};
    pass_watched(&tape, &watched);
    for (size_t i = 0; i < watched.count; i++)
        if (!watched_is_fresh(arena, watched.items[i])) return false;
    pass_answer(&tape, set);
    return true;
}

void cache_keep(Catalog *catalog, uint64_t key, AspectSet *set) {
    Arena *arena = catalog->arena;
    Tape tape = {.arena = arena, .out = arena_text(arena)};
    pass_watched(&tape, &catalog->watched);
    pass_answer(&tape, set);
    uint64_t seal = hash_bytes(key, tape.out->data, tape.out->length);
    pass_bytes(&tape, &seal, sizeof seal);
    const char *path = path_of(arena, key);
    if (path && !tape.out->failed && folder_make(path_folder(arena, path), NULL))
        file_write(path, tape.out->data, tape.out->length, NULL);
}

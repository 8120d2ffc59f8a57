#include "agent/saved.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "agent/agent.h"
#include "agent/intern.h"
#include "agent/link.h"
#include "base/file.h"
#include "base/hash.h"

static const char *read_player(const char *path) {
    Text text = {0};
    const char *player = NULL;
    if (file_read(path, TEXT_SIZE, &text, NULL) && text.length && *settings_trim(text.data))
        player = intern_text(settings_trim(text.data));
    text_free(&text);
    return player;
}

const char *saved_player(void) {
    const char *state = agent.settings.state, *player = NULL;
    char path[DISK_PATH_SIZE], made[24];
    if (state && (player = read_player(disk_join(path, state, "player")))) return player;

    uint64_t random = agent.epoch;
    system_random(&random, sizeof random);
    size_t length = (size_t)snprintf(made, sizeof made, "p-%012" PRIx64 "\n", random >> 16);
    /* When two games start for the first time together, the one that makes the file decides. An
     * empty file is one that a full disk left. */
    if (state && disk_allows(length) && folder_make(state, NULL) &&
        !disk_write(path, true, 0, made, length) && !(player = read_player(path)))
        disk_write(path, false, 0, made, length);
    return player ? player : intern_text(settings_trim(made));
}

/* Games of one name and address have a folder, in which each project has a file that is named by
 * its marks. Bots and people are tuned apart, so their values are kept apart too. */
typedef struct {
    const Project *project;
    char folder[DISK_PATH_SIZE];
    char newest[DISK_PATH_SIZE]; /* Of the project's files. */
} Shelf;

static Shelf find_shelf(const Label *label) {
    const Settings *settings = &agent.settings;
    uint64_t place[] = {label->address, settings->audience, settings->no_tuner};
    char name[HASH_TEXT_SIZE];
    Shelf shelf = {.project = &label->project};
    hash_format(hash_bytes(hash_string(HASH_START, agent.game), place, sizeof place), name);
    disk_join(shelf.folder, settings->saved, name);
    return shelf;
}

static bool is_own_file(const Shelf *shelf, const char *name, char path[DISK_PATH_SIZE]) {
    Project project;
    disk_join(path, shelf->folder, name);
    return project_parse(name, &project) && project_is_same(&project, shelf->project);
}

static void find_newest(void *context, const char *name) {
    Shelf *shelf = context;
    char path[DISK_PATH_SIZE];
    if (is_own_file(shelf, name, path) &&
        disk_status(path).changed >= disk_status(shelf->newest).changed)
        memcpy(shelf->newest, path, sizeof path);
}

static void remove_older(void *context, const char *name) {
    Shelf *shelf = context;
    char path[DISK_PATH_SIZE];
    if (is_own_file(shelf, name, path) && strcmp(path, shelf->newest) != 0) disk_remove(path);
}

/* Builds are sent different values when an override or a push is for only some of them. So the
 * values are also kept for each of the latest aspect sets, in a file that is named by its hash. */
static char *path_of_set(const Shelf *shelf, uint64_t aspects, char path[DISK_PATH_SIZE]) {
    char name[HASH_TEXT_SIZE];
    return disk_join(path, shelf->folder, hash_format(aspects, name));
}

typedef struct {
    const char *folder;
    size_t count;
    char oldest[DISK_PATH_SIZE];
} SetFiles;

static void count_set(void *context, const char *name) {
    SetFiles *files = context;
    char path[DISK_PATH_SIZE];
    uint64_t aspects;
    if (strlen(name) != HASH_TEXT_SIZE - 1 || !hash_parse(name, &aspects)) return;
    disk_join(path, files->folder, name);
    if (!files->count++ || disk_status(path).changed < disk_status(files->oldest).changed)
        memcpy(files->oldest, path, sizeof path);
}

static void write_for_set(const Shelf *shelf, uint64_t aspects, const Text *text) {
    enum { MAX_SETS = 32 };
    char path[DISK_PATH_SIZE];
    SetFiles files = {.folder = shelf->folder};
    if (!disk_status(path_of_set(shelf, aspects, path)).exists)
        disk_each(shelf->folder, count_set, &files);
    if (files.count >= MAX_SETS) disk_remove(files.oldest);
    file_write(path, text->data, text->length, NULL);
}

static cJSON *read_file(const char *path) {
    enum { MAX_SIZE = LINK_MAX_MESSAGE + 1024 };
    Text text = {0};
    cJSON *saved = NULL;
    if (*path && file_read(path, MAX_SIZE, &text, NULL))
        saved = json_parse(text_string(&text), text.length, NULL);
    text_free(&text);
    return saved;
}

static bool has_hash(const cJSON *saved, const char *name, uint64_t wanted) {
    uint64_t hash;
    return hash_parse(json_get_string(saved, name, ""), &hash) && hash == wanted;
}

static bool is_partial(const cJSON *saved) {
    return json_get_bool(json_get(saved, "values"), "partial", false);
}

cJSON *saved_read(Label *label, uint64_t aspects) {
    if (!agent.settings.saved) return NULL;
    Shelf shelf = find_shelf(label);
    disk_each(shelf.folder, find_newest, &shelf);
    cJSON *saved = read_file(shelf.newest), *own = NULL, *values = NULL;
    if (hash_parse(json_get_string(saved, "store", ""), &label->store)) {
        char path[DISK_PATH_SIZE];
        if (cJSON_IsObject(json_get(saved, "values")) && !has_hash(saved, "aspects", aspects))
            own = read_file(path_of_set(&shelf, aspects, path));
        bool takes_own =
            has_hash(own, "store", label->store) && (is_partial(saved) || is_partial(own));
        values = cJSON_DetachItemFromObjectCaseSensitive(takes_own ? own : saved, "values");
    }
    cJSON_Delete(saved);
    cJSON_Delete(own);
    return values;
}

void saved_write(const Label *label, uint64_t aspects, const char *values) {
    if (!agent.settings.saved || !folder_make(agent.settings.saved, NULL)) return;
    Shelf shelf = find_shelf(label);
    char name[PROJECT_TEXT_SIZE];
    disk_make_folder(shelf.folder);
    disk_join(shelf.newest, shelf.folder, project_format(&label->project, name));
    Text text = {0};
    text_printf(&text,
                "{\"store\":\"%016" PRIx64 "\",\"aspects\":\"%016" PRIx64 "\",\"values\":%s}",
                label->store, aspects, values);
    if (!text.failed && file_write(shelf.newest, text.data, text.length, NULL)) {
        disk_each(shelf.folder, remove_older, &shelf);
        write_for_set(&shelf, aspects, &text);
    }
    text_free(&text);
}

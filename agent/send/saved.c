#include "agent/send/saved.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "agent/core/intern.h"
#include "agent/core/settings.h"
#include "agent/record/recording.h"
#include "base/hash.h"
#include "base/os/file.h"
#include "spool/send/websocket.h"

static const char *read_player(const char *path) {
    Text text = {0};
    const char *player = NULL;
    if (file_read(path, TEXT_SIZE, &text, NULL) && text.length && *settings_trim(text.data))
        player = intern_text(settings_trim(text.data));
    text_free(&text);
    return player;
}

const char *saved_player(void) {
    const char *state = settings.state, *player = NULL;
    char path[DISK_PATH_SIZE], made[24];
    if (state && (player = read_player(disk_join(path, state, "player")))) return player;

    uint64_t random = recording.epoch;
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
    const ProjectMarks *project;
    char folder[DISK_PATH_SIZE];
    char newest[DISK_PATH_SIZE]; /* Of the project's files. */
} SavedFiles;

static SavedFiles find_files(const Label *label) {
    uint64_t place[] = {label->address, settings.audience, settings.no_tuner};
    char name[HASH_TEXT_SIZE];
    SavedFiles own = {.project = &label->project};
    hash_format(hash_bytes(hash_string(HASH_START, settings.game), place, sizeof place), name);
    disk_join(own.folder, settings.saved, name);
    return own;
}

static bool is_own_file(const SavedFiles *own, const char *name, char path[DISK_PATH_SIZE]) {
    ProjectMarks project;
    disk_join(path, own->folder, name);
    return project_parse(name, &project) && project_is_same(&project, own->project);
}

static void find_newest(void *context, const char *name) {
    SavedFiles *own = context;
    char path[DISK_PATH_SIZE];
    if (is_own_file(own, name, path) &&
        disk_status(path).changed >= disk_status(own->newest).changed)
        memcpy(own->newest, path, sizeof path);
}

static void remove_older(void *context, const char *name) {
    SavedFiles *own = context;
    char path[DISK_PATH_SIZE];
    if (is_own_file(own, name, path) && strcmp(path, own->newest) != 0) disk_remove(path);
}

/* Builds are sent different values when an override or a push is for only some of them. So the
 * values are also kept for each of the latest aspect sets, in a file that is named by its hash. */
static char *path_of_set(const SavedFiles *own, uint64_t aspects, char path[DISK_PATH_SIZE]) {
    char name[HASH_TEXT_SIZE];
    return disk_join(path, own->folder, hash_format(aspects, name));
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

static void write_for_set(const SavedFiles *own, uint64_t aspects, const Text *text) {
    enum { MAX_SETS = 32 };
    char path[DISK_PATH_SIZE];
    SetFiles files = {.folder = own->folder};
    if (!disk_status(path_of_set(own, aspects, path)).exists)
        disk_each(own->folder, count_set, &files);
    if (files.count >= MAX_SETS) disk_remove(files.oldest);
    file_write(path, text->data, text->length, NULL);
}

static cJSON *read_file(const char *path) {
    enum { MAX_SIZE = WEBSOCKET_MAX_MESSAGE + 1024 };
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
    if (!settings.saved) return NULL;
    SavedFiles own = find_files(label);
    disk_each(own.folder, find_newest, &own);
    cJSON *saved = read_file(own.newest), *of_set = NULL, *values = NULL;
    if (hash_parse(json_get_string(saved, "store", ""), &label->store)) {
        char path[DISK_PATH_SIZE];
        if (cJSON_IsObject(json_get(saved, "values")) && !has_hash(saved, "aspects", aspects))
            of_set = read_file(path_of_set(&own, aspects, path));
        bool prefers_set =
            has_hash(of_set, "store", label->store) && (is_partial(saved) || is_partial(of_set));
        values = cJSON_DetachItemFromObjectCaseSensitive(prefers_set ? of_set : saved, "values");
    }
    cJSON_Delete(saved);
    cJSON_Delete(of_set);
    return values;
}

void saved_write(const Label *label, uint64_t aspects, const char *values) {
    if (!settings.saved || !folder_make(settings.saved, NULL)) return;
    SavedFiles own = find_files(label);
    char name[PROJECT_TEXT_SIZE];
    disk_make_folder(own.folder);
    disk_join(own.newest, own.folder, project_format(&label->project, name));
    Text text = {0};
    text_printf(&text,
                "{\"store\":\"%016" PRIx64 "\",\"aspects\":\"%016" PRIx64 "\",\"values\":%s}",
                label->store, aspects, values);
    if (!text.failed && file_write(own.newest, text.data, text.length, NULL)) {
        disk_each(own.folder, remove_older, &own);
        write_for_set(&own, aspects, &text);
    }
    text_free(&text);
}

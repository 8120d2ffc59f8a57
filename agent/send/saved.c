#include "agent/send/saved.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/core/intern.h"
#include "agent/send/link.h"
#include "base/hash.h"
#include "base/os/file.h"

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
    const ProjectMarks *project;
    char folder[DISK_PATH_SIZE];
    char newest[DISK_PATH_SIZE]; /* Of the project's files. */
} SavedFiles;

static SavedFiles find_saved_files(const Label *label) {
    const Settings *settings = &agent.settings;
    uint64_t place[] = {label->address, settings->audience, settings->no_tuner};
    char name[HASH_TEXT_SIZE];
    SavedFiles saved_files = {.project = &label->project};
    hash_format(hash_bytes(hash_string(HASH_START, agent.game), place, sizeof place), name);
    disk_join(saved_files.folder, settings->saved, name);
    return saved_files;
}

static bool is_own_file(const SavedFiles *saved_files, const char *name,
                        char path[DISK_PATH_SIZE]) {
    ProjectMarks project;
    disk_join(path, saved_files->folder, name);
    return project_parse(name, &project) && project_is_same(&project, saved_files->project);
}

static void find_newest(void *context, const char *name) {
    SavedFiles *saved_files = context;
    char path[DISK_PATH_SIZE];
    if (is_own_file(saved_files, name, path) &&
        disk_status(path).changed >= disk_status(saved_files->newest).changed)
        memcpy(saved_files->newest, path, sizeof path);
}

static void remove_older(void *context, const char *name) {
    SavedFiles *saved_files = context;
    char path[DISK_PATH_SIZE];
    if (is_own_file(saved_files, name, path) && strcmp(path, saved_files->newest) != 0)
        disk_remove(path);
}

/* Builds are sent different values when an override or a push is for only some of them. So the
 * values are also kept for each of the latest aspect sets, in a file that is named by its hash. */
static char *path_of_set(const SavedFiles *saved_files, uint64_t aspects,
                         char path[DISK_PATH_SIZE]) {
    char name[HASH_TEXT_SIZE];
    return disk_join(path, saved_files->folder, hash_format(aspects, name));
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

static void write_for_set(const SavedFiles *saved_files, uint64_t aspects, const Text *text) {
    enum { MAX_SETS = 32 };
    char path[DISK_PATH_SIZE];
    SetFiles files = {.folder = saved_files->folder};
    if (!disk_status(path_of_set(saved_files, aspects, path)).exists)
        disk_each(saved_files->folder, count_set, &files);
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
    SavedFiles saved_files = find_saved_files(label);
    disk_each(saved_files.folder, find_newest, &saved_files);
    cJSON *saved = read_file(saved_files.newest), *own = NULL, *values = NULL;
    if (hash_parse(json_get_string(saved, "store", ""), &label->store)) {
        char path[DISK_PATH_SIZE];
        if (cJSON_IsObject(json_get(saved, "values")) && !has_hash(saved, "aspects", aspects))
            own = read_file(path_of_set(&saved_files, aspects, path));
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
    SavedFiles saved_files = find_saved_files(label);
    char name[PROJECT_TEXT_SIZE];
    disk_make_folder(saved_files.folder);
    disk_join(saved_files.newest, saved_files.folder, project_format(&label->project, name));
    Text text = {0};
    text_printf(&text,
                "{\"store\":\"%016" PRIx64 "\",\"aspects\":\"%016" PRIx64 "\",\"values\":%s}",
                label->store, aspects, values);
    if (!text.failed && file_write(saved_files.newest, text.data, text.length, NULL)) {
        disk_each(saved_files.folder, remove_older, &saved_files);
        write_for_set(&saved_files, aspects, &text);
    }
    text_free(&text);
}

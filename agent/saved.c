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

cJSON *saved_read(Label *label) {
    enum { MAX_SIZE = LINK_MAX_MESSAGE + 1024 };
    if (!agent.settings.saved) return NULL;
    Shelf shelf = find_shelf(label);
    disk_each(shelf.folder, find_newest, &shelf);
    Text text = {0};
    cJSON *saved = NULL;
    if (*shelf.newest && file_read(shelf.newest, MAX_SIZE, &text, NULL))
        saved = json_parse(text_string(&text), text.length, NULL);
    text_free(&text);
    cJSON *values = NULL;
    if (hash_parse(json_get_string(saved, "store", ""), &label->store))
        values = cJSON_DetachItemFromObjectCaseSensitive(saved, "values");
    cJSON_Delete(saved);
    return values;
}

void saved_write(const Label *label, const char *values) {
    if (!agent.settings.saved || !folder_make(agent.settings.saved, NULL)) return;
    Shelf shelf = find_shelf(label);
    char name[PROJECT_TEXT_SIZE];
    disk_make_folder(shelf.folder);
    disk_join(shelf.newest, shelf.folder, project_format(&label->project, name));
    Text text = {0};
    text_printf(&text, "{\"store\":\"%016" PRIx64 "\",\"values\":%s}", label->store, values);
    if (!text.failed && file_write(shelf.newest, text.data, text.length, NULL))
        disk_each(shelf.folder, remove_older, &shelf);
    text_free(&text);
}

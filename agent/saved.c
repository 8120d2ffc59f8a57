#include "agent/saved.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "agent/agent.h"
#include "agent/intern.h"
#include "agent/link.h"
#include "agent/values.h"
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

/* A game's name is anyone's text, so the file is named by its hash. Each audience gets its own
 * values from the tuner, and so has its own file. */
static char *values_path(char out[DISK_PATH_SIZE]) {
    const Settings *settings = &agent.settings;
    uint64_t hash = hash_string(HASH_START, agent.game);
    if (settings->audience != AUDIENCE_PEOPLE)
        hash = hash_string(hash, audience_name(settings->audience));
    if (settings->no_tuner) hash = hash_string(hash, "no tuner");
    snprintf(out, DISK_PATH_SIZE, "%s/values-%016" PRIx64 ".json", settings->state, hash);
    return out;
}

cJSON *saved_values(void) {
    char path[DISK_PATH_SIZE];
    Text text = {0};
    cJSON *message = NULL;
    if (agent.settings.state && file_read(values_path(path), LINK_MAX_MESSAGE, &text, NULL))
        message = json_parse(text_string(&text), text.length, NULL);
    text_free(&text);
    return message;
}

void saved_keep_values(void) {
    const char *state = agent.settings.state;
    if (!state) return;
    Text text = {0};
    agent_lock();
    json_print(&text, values_latest());
    agent_unlock();

    char path[DISK_PATH_SIZE];
    if (!text.failed && folder_make(state, NULL))
        file_write(values_path(path), text.data, text.length, NULL);
    text_free(&text);
}

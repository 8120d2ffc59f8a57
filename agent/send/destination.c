#include "agent/send/destination.h"

#include <string.h>

#include "agent/core/settings.h"
#include "agent/record/recording.h"
#include "agent/record/round.h"
#include "agent/send/saved.h"
#include "agent/values/values.h"

/* A server on the game's own machine answers, or is seen to be away, within a millisecond or two.
 */
enum { LOCAL_ANSWER_MS = 250 };

typedef enum { ANSWER_NONE, ANSWER_NO_OBJECTION, ANSWER_OTHER_STORE } Answer;

/* Under the agent's lock. Once the session has started, only the delivery thread changes the label.
 */
static Label label;
static cJSON *recalled;     /* Saved values that have yet to be put into force. */
static bool plays_on_saved; /* They have been. */
static bool is_admitted;    /* A server has had some of the session. */

static uint64_t aspect_set; /* A hash that stands for the one that the game was woven from. */
static uint32_t answer;     /* How the first attempt to connect went. */

static uint64_t hash_if_any(const char *text) { return text ? hash_string(HASH_START, text) : 0; }

void destination_find(const cJSON *aspects, const char *build, const char *folder) {
    label.address = settings.has_server ? endpoint_hash(&settings.server) : 0;
    uint64_t *marks = label.project.marks;
    marks[MARK_FOLDER] = hash_if_any(folder);
    marks[MARK_NAMES] = hash_if_any(build);
    if (aspects) project_mark_aspects(&label.project, aspects);
    marks[MARK_KEY] = hash_if_any(settings.key);
    marks[MARK_SERVER] = endpoint_is_local(&settings.server) ? 0 : label.address;
    aspect_set = hash_string(HASH_START, json_get_string(aspects, "hash", ""));
    if (label.address) recalled = saved_read(&label, aspect_set);
}

void destination_describe(Text *hello) { label_print(hello, &label); }

static bool changes_anything(const cJSON *values) {
    return json_get_int(values, "revision", 0) || cJSON_GetArraySize(json_get(values, "layers")) ||
           cJSON_GetArraySize(json_get(values, "sampling"));
}

void destination_recall_values(void) {
    cJSON *values = SWAP(recalled, NULL);
    /* They may be out of date, which a run that must repeat cannot risk. */
    plays_on_saved = settings.mode == MODE_LIVE && changes_anything(values);
    /* A developer's own address serves one database after another, so it is worth asking first. */
    if (plays_on_saved && label.store && endpoint_is_local(&settings.server))
        system_await(&answer, ANSWER_NONE, system_steady_ms() + LOCAL_ANSWER_MS);
    plays_on_saved &= LOAD(answer) != ANSWER_OTHER_STORE;
    (plays_on_saved ? values_receive : cJSON_Delete)(values);
}

static void give_answer(Answer given) {
    if (CLAIM(answer, ANSWER_NONE, given)) system_wake(&answer);
}

void destination_is_away(void) { give_answer(ANSWER_NO_OBJECTION); }

/* The project's next run starts afresh, with the store that the address serves now. */
static void remember(uint64_t store) {
    static uint64_t remembered;
    Label met = label;
    met.store = store;
    if (SWAP(remembered, store) != store) saved_write(&met, aspect_set, "null");
}

bool destination_admit(uint64_t store) {
    bool is_new = store != label.store, is_other = is_new && label.store;
    give_answer(is_other ? ANSWER_OTHER_STORE : ANSWER_NO_OBJECTION);
    agent_lock();
    bool stays = is_other && (is_admitted || (plays_on_saved && round_has_begun()));
    if (is_other && !stays && plays_on_saved) values_receive(cJSON_CreateObject());
    if (!stays) label.store = store;
    is_admitted |= !stays;
    agent_unlock();

    if (is_new) remember(store);
    if (is_new && !stays) label_set_store(&recording.folder, store);
    if (stays)
        AGENT_WARN_ONCE("%s now serves another database than the one that this session began with, "
                        "so the session stays in %s; start the game again to report there",
                        settings.server.authority, recording.folder.spool);
    return !stays;
}

bool destination_is(uint64_t store) { return store == label.store; }

static bool is_meant_for_here(const Label *other) {
    if (other->store) return other->store == label.store;
    if (!project_is_same(&other->project, &label.project)) return false;
    if (other->address) return other->address == label.address;
    /* It had no address. With a key, it was not meant for a server that the game needs none for. */
    return !other->project.marks[MARK_KEY] || settings.key;
}

bool destination_takes(const SpoolReader *session) {
    if (strcmp(spool_game(session), settings.game) != 0) return false;
    const Label *other = spool_label(session);
    if (!other || is_meant_for_here(other)) return true;
    if (folder_add_flag(spool_folder(session),
                        "told=", hash_bytes(HASH_START, &label, sizeof label)))
        AGENT_WARN_ONCE("earlier sessions of '%s' were played for another server, database or "
                        "project, and stay in %s; gamespect import takes them",
                        settings.game, recording.folder.spool);
    return false;
}

void destination_save_values(void) {
    Text values = {0};
    agent_lock();
    json_print(&values, values_latest());
    agent_unlock();
    if (!values.failed) saved_write(&label, aspect_set, text_string(&values));
    text_free(&values);
}

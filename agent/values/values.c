#include "agent/values/values.h"

#include <inttypes.h>
#include <string.h>

#include "agent/core/events.h"
#include "agent/core/intern.h"
#include "agent/core/settings.h"
#include "agent/record/messages.h"
#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/record/round.h"
#include "agent/record/sites.h"
#include "agent/values/layers.h"
#include "agent/values/numbers.h"

#define NORMAL "Normal"

/* Live parameters follow the latest message, and the rest the one that is held. Most of the time
 * the two are one. */
static cJSON *latest, *held;
static const char *player = "player", *difficulty = NORMAL, *label;
static const char *next_player, *next_difficulty; /* Assigned during a round. */
static const char *unknown_difficulty;            /* From the settings, until a set declares it. */
static bool rounds_began;

const char *values_player(void) { return LOAD(player); }
const char *values_difficulty(void) { return LOAD(difficulty); }
const char *values_next_player(void) { return next_player ? next_player : player; }
const cJSON *values_latest(void) { return latest; }

static int64_t revision_of(const cJSON *message) {
    int64_t revision = json_get_int(message, "revision", 0);
    return revision > 0 ? revision : 0;
}

/* After a restore a number may be given out again, and the moment tells the two apart. */
static int64_t published_of(const cJSON *message) {
    int64_t published = json_get_int(message, "published", 0);
    return published > 0 && published < INT64_C(1) << 53 ? published : 0;
}

static void print_revision(Text *out, const cJSON *message) {
    text_printf(out, ",\"revision\":%" PRId64, revision_of(message));
    if (published_of(message)) text_printf(out, ",\"published\":%" PRId64, published_of(message));
}

static const char *spelling_in(const cJSON *aspects, const char *name) {
    return json_get_string(params_difficulty(aspects, name), "name", NULL);
}

/* Gives a difficulty's name as it was declared, or NULL. */
static const char *find_difficulty(const char *name) {
    if (text_equal_folded(name, NORMAL)) return NORMAL;
    const char *found = NULL;
    for (const DeclaredSet *set = params_sets(); set && !found; set = set->next)
        found = spelling_in(set->json, name);
    return found;
}

void values_start(const char *first_player, const cJSON *aspects) {
    layers_start(settings.set);
    if (first_player) STORE(player, first_player);
    const char *wanted = unknown_difficulty = settings.difficulty;
    const char *spelt = wanted ? spelling_in(aspects, wanted) : NULL;
    if (spelt && (spelt = intern_text(spelt))) STORE(difficulty, spelt);
}

/* Sends `state`, if it has changed. */
static void tell_state(void) {
    static struct ToldState {
        int64_t process; /* A forked child has yet to tell anything. */
        int64_t revision, published, pending;
        const char *player, *difficulty;
    } told;
    struct ToldState now = {
        recording.process, revision_of(held), published_of(held), revision_of(latest), player,
        difficulty};
    if (memcmp(&now, &told, sizeof now) == 0) return;
    Text *out = messages_begin("state");
    text_printf(out, ",\"time\":%" PRIu64, recording_now());
    print_revision(out, held);
    if (now.pending != now.revision || published_of(latest) != now.published)
        text_printf(out, ",\"pending\":%" PRId64, now.pending);
    else
        messages_string("pending", NULL);
    messages_string("player", player);
    /* A server that has forgotten the last player has no name to compare this one with. */
    if (told.player && strcmp(told.player, player) != 0) text_add(out, ",\"new_player\":true");
    messages_string("difficulty", difficulty);
    if (messages_end(STREAM_EVENTS)) told = now;
}

static void hold_latest(void) {
    if (held != latest) cJSON_Delete(held);
    held = latest;
}

static Circumstances under(const cJSON *message) {
    return (Circumstances){
        message, player, difficulty, label, event_advice_arrives(message), settings.no_tuner};
}

static bool is_for_player(const cJSON *message) {
    return strcmp(json_get_string(message, "player", ""), player) == 0;
}

static void print_tuned(Text *out) {
    Circumstances now = under(held), next = under(latest);
    const char *comma = "";
    text_add(out, ",\"tuned\":[");
    for (Slot *slot = params_slots(); slot; slot = slot->next) {
        slot->is_tuned |= !slot->is_idle && layers_are_tuned(slot, slot->param.live ? next : now);
        if (!slot->is_tuned) continue;
        text_add(out, comma);
        json_print_string(out, slot->param.name);
        comma = ",";
    }
    text_add_char(out, ']');
}

/* Adds the `split` that a message, which may be NULL, puts the player in, and what is `tuned`. */
static void print_sources(Text *out, const cJSON *message) {
    int64_t split = is_for_player(message) ? json_get_int(message, "split", 0) : 0;
    text_printf(out, ",\"split\":%" PRId64, split > 0 ? split : 0);
    print_tuned(out);
}

static void describe_round(Text *out) {
    messages_string("player", player);
    messages_string("difficulty", difficulty);
    const char *cohort = json_get_string(held, "cohort", NULL);
    char fitted[TEXT_SIZE];
    if (cohort && is_for_player(held)) messages_string("cohort", text_fit(fitted, cohort));
    for (Slot *slot = params_slots(); slot; slot = slot->next) slot->is_tuned = false;
    print_sources(out, held);
    print_revision(out, held);
    text_add(out, ",\"params\":");
    params_print(out, false);
}

static void tell_change(void) {
    Text *out = round_begin_change();
    if (!out) return;
    print_revision(out, latest);
    print_sources(out, latest);
    text_add(out, ",\"params\":");
    params_print(out, true);
    messages_end(STREAM_EVENTS);
}

static void refresh(void) {
    if (!rounds_began) hold_latest();
    Circumstances now = under(held), next = under(latest);
    bool changed = false, waiting = now.pushed.program != next.pushed.program;
    for (Slot *slot = params_slots(); slot; slot = slot->next) {
        const Value *cells = layers_resolve(slot, slot->param.live ? &next : &now);
        if (held != latest && !waiting) waiting = layers_resolve(slot, &next) != cells;
        slot->is_idle = !slot->is_built && !params_declared(now.pushed.set, slot);
        changed |= slot->changed = !slot->is_idle && (cells != slot->cells || slot->is_new);
        slot->cells = cells;
        slot->is_new = false;
    }
    /* A revision that leaves nothing for the next round is in force already. */
    if (!waiting) hold_latest();
    params_publish();
    numbers_tell_watchers();
    event_advice_applies(now.pushed);
    if (changed) tell_change();
    tell_state();
}

void values_receive(cJSON *message) {
    if (!message) return;
    sites_sample(json_get(message, "sampling"));
    if (latest != held) cJSON_Delete(latest);
    latest = message;
    refresh();
}

void values_follow_declaration(void) {
    const char *found = unknown_difficulty ? find_difficulty(unknown_difficulty) : NULL;
    if (found) {
        unknown_difficulty = NULL;
        STORE(*(LOAD(recording.round) ? &next_difficulty : &difficulty), found);
    }
    refresh();
    numbers_follow_declaration();
}

void values_begin_round(const char *new_label) {
    if (next_player) STORE(player, next_player);
    if (next_difficulty) STORE(difficulty, next_difficulty);
    next_player = next_difficulty = NULL;
    label = new_label;
    rounds_began = true;
    hold_latest();
    refresh();
    values_name_unknown();
    round_open(label, describe_round);
}

void values_settle(void) {
    if (!params_have_rounds()) round_open_implicit(describe_round);
    tell_state();
}

void values_inherit(void) {
    sites_sample_again();
    numbers_report_afresh();
    tell_state();
    round_inherit(describe_round);
}

void values_name_unknown(void) {
    static bool named;
    if (named) return;
    named = true;
    layers_name_unknown();
    if (unknown_difficulty && !find_difficulty(unknown_difficulty))
        agent_warn("GAMESPECT_DIFFICULTY: there is no difficulty '%s'", unknown_difficulty);
}

/* Assigns the player or the difficulty: now, or for the next round. */
static void assign(const char **current, const char **next, const char *value) {
    *next = LOAD(recording.round) ? value : NULL;
    if (*next || strcmp(*current, value) == 0) return;
    STORE(*current, value);
    refresh();
}

bool values_set_player(const char *name) {
    const char *kept = intern_text(name);
    bool is_new = kept && strcmp(kept, values_next_player()) != 0;
    if (kept) assign(&player, &next_player, kept);
    if (is_new) progress_ask(kept);
    return is_new && !rounds_began;
}

bool values_set_difficulty(const char *name) {
    const char *found = find_difficulty(name);
    if (!found) return false;
    unknown_difficulty = NULL;
    assign(&difficulty, &next_difficulty, found);
    return true;
}

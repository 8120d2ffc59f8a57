#include "agent/api/session.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "agent/api/code.h"
#include "agent/api/fork.h"
#include "agent/core/intern.h"
#include "agent/core/warning.h"
#include "agent/record/messages.h"
#include "agent/record/progress.h"
#include "agent/record/recent.h"
#include "agent/record/rings.h"
#include "agent/record/round.h"
#include "agent/send/collector.h"
#include "agent/send/destination.h"
#include "agent/send/saved.h"
#include "agent/send/threads.h"
#include "agent/values/layers.h"
#include "agent/values/params.h"
#include "agent/values/values.h"
#include "spool/age.h"

enum { PROTOCOL = 1 };

static bool loaded, started, settled;
static const char *script_name, *script_folder;
static Text build; /* The members of `hello` that describe it, which a forked child repeats. */

__attribute__((constructor(101))) static void on_load(void) {
    STORE(loaded, true);
    warning_find_stream();
    fork_watch();
}

bool session_can_start(void) { return LOAD(loaded); }

/* Without a spool the session goes to tmpfs, where it at least outlasts a crash. */
static bool create_folder(void) {
    uint64_t random[2] = {agent.epoch, (uint64_t)agent.process};
    system_random(random, sizeof random);
    char id[SPOOL_ID_SIZE], root[DISK_NAME_SIZE], spare[DISK_PATH_SIZE];
    snprintf(id, sizeof id, "%016" PRIx64 "%016" PRIx64, random[0], random[1]);

    Settings *settings = &agent.settings;
    Error error = {.message = "there is no state folder; set GAMESPECT_SPOOL"};
    if (settings->spool && folder_create(&agent.folder, settings->spool, id, &error)) return true;
    bool made = disk_memory_root(root, true) &&
                folder_create(&agent.folder, disk_join(spare, root, "spool"), id, NULL);
    agent_warn("%s; %s", error.message,
               made ? "what is not delivered is kept in memory" : "this session is not recorded");
    if (settings->spool_limit > SPILL_LIMIT) settings->spool_limit = SPILL_LIMIT;
    return made;
}

bool session_make_files(void) {
    if (!create_folder()) return false;
    recent_open();
    agent.mapped.session = disk_map_new(agent.folder.memory, "board", 0, sizeof(SessionRecord));
    if (agent.mapped.session)
        agent.mapped.session->magic = MAPPED_MAGIC;
    else
        session_discard_files();
    return agent.mapped.session;
}

void session_discard_files(void) {
    STORE(agent.reporting, false);
    folder_destroy(&agent.folder);
    folder_release(&agent.folder);
}

bool session_say_hello(void) {
    STORE(agent.reporting, true);
    uint64_t secret[2] = {agent.epoch, (uint64_t)agent.process};
    system_random(secret, sizeof secret);
    Text *out = messages_begin("hello");
    text_printf(out, ",\"protocol\":%d,\"agent\":\"" GAMESPECT_VERSION "\",\"session\":\"%s\"",
                PROTOCOL, agent.folder.id);
    text_add(out, text_string(&build));
    age_describe_start(out, (int64_t)agent_now());
    text_printf(out, ",\"secret\":\"%016" PRIx64 "%016" PRIx64 "\"", secret[0], secret[1]);
    destination_describe(out);
    messages_string("game", agent.game);
    messages_string("player", values_player());
    messages_string("difficulty", values_difficulty());
    if (agent.settings.build) messages_string("build_name", agent.settings.build);
    messages_string("audience", audience_name(agent.settings.audience));
    if (agent.settings.no_tuner) text_add(out, ",\"tuner\":false");
    if (agent.settings.trial) messages_string("trial", agent.settings.trial);
    return messages_end(STREAM_HEAD);
}

static void start_reporting(void) {
    if (build.failed || !session_make_files()) return;
    if (!session_say_hello()) {
        session_discard_files();
        return;
    }
    round_use_record(&agent.mapped.session->round);
    threads_start();
    progress_ask(values_player());
}

void session_stand_in(const char *name, const char *folder) {
    if (started) return;
    if (name) script_name = intern_text(name);
    if (folder) script_folder = intern(folder, strlen(folder) + 1);
}

void session_start(const cJSON *aspects) {
    if (started) return;
    started = true;
    agent.epoch = system_steady_ns();
    agent.process = system_process_id();

    char program[DISK_PATH_SIZE], folder[DISK_PATH_SIZE];
    system_program_path(program, sizeof program);
    const char *slash = strrchr(program, '/');
    snprintf(folder, sizeof folder, "%.*s", slash ? (int)(slash - program) : 0, program);
    const char *name = slash ? slash + 1 : program_invocation_short_name;
    text_fit(agent.game, json_get_string(aspects, "game", script_name ? script_name : name));

    const Settings *settings = &agent.settings;
    settings_load(&agent.settings, script_folder ? script_folder : folder);
    layers_start(settings->set);
    bool off = settings->mode == MODE_OFF;
    values_start(settings->player || off ? settings->player : saved_player(), aspects);
    if (off) return;
    code_describe(&build, aspects);
    /* An interpreter's own folder and build say nothing of the game that it runs. */
    bool is_script = script_name || script_folder;
    destination_find(aspects, is_script ? NULL : build.data, is_script ? script_folder : folder);
    start_reporting();
    destination_recall_values();
}

void session_settle(void) {
    SignalHold hold;
    progress_await_values();
    if (LOAD(settled) || !agent_enter(&hold)) return;
    if (!SWAP(settled, true)) {
        if (!params_have_rounds()) round_open_implicit();
        values_tell_state();
    }
    agent_leave(&hold);
}

bool session_ensure(void) {
    SignalHold hold;
    if (LOAD(settled)) return true;
    if (!session_can_start() || !agent_enter(&hold)) return false;
    session_start(NULL);
    agent_leave(&hold);
    session_settle();
    return true;
}

bool session_enter(SignalHold *hold) {
    fork_inherit();
    return session_ensure() && agent_enter(hold);
}

/* The lowest priority runs last, after the game's own destructors, which may still hit. */
__attribute__((destructor(101))) static void on_unload(void) {
    SignalHold hold;
    if (!agent_enter(&hold)) return;
    bool own = started && agent.process == system_process_id();
    if (own) values_name_unknown();
    bool was_reporting = own && LOAD(agent.reporting);
    if (was_reporting) {
        round_close_at_exit();
        round_keep_copy();
        round_use_copy();
        STORE(agent.mapped.session->ended, ENDING_EXIT);
        STORE(agent.reporting, false);
        STORE(agent.exiting, true);
        rings_cancel_reserved();
        collector_wake();
    }
    agent_leave(&hold);
    if (!was_reporting || !progress_await_delivery() || !agent_enter(&hold)) return;
    if (LOAD(pace.stored)) folder_destroy(&agent.folder);
    agent_leave(&hold);
}

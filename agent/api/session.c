#include "agent/api/session.h"

#include <stdio.h>
#include <string.h>

#include "agent/api/code.h"
#include "agent/core/events.h"
#include "agent/core/intern.h"
#include "agent/core/settings.h"
#include "agent/record/fork.h"
#include "agent/record/messages.h"
#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/record/rings.h"
#include "agent/record/round.h"
#include "agent/send/delivery.h"
#include "agent/send/destination.h"
#include "agent/send/saved.h"
#include "agent/send/threads.h"
#include "agent/values/numbers.h"
#include "agent/values/values.h"
#include "spool/age.h"

enum { PROTOCOL = 1 };

static bool loaded, started, settled;
static const char *script_name, *script_folder;
static Text build; /* The members of `hello` that describe it, which a forked child repeats. */

__attribute__((constructor(101))) static void on_load(void) {
    STORE(loaded, true);
    agent_find_error_stream();
    fork_watch();
}

bool session_can_start(void) { return LOAD(loaded); }

static bool say_hello(void) {
    char secret[SPOOL_ID_SIZE];
    messages_open();
    recording_switch_on();
    Text *out = messages_begin("hello");
    text_printf(out, ",\"protocol\":%d,\"agent\":\"" GAMESPECT_VERSION "\",\"session\":\"%s\"",
                PROTOCOL, recording.folder.id);
    text_add(out, text_string(&build));
    age_describe_start(out, (int64_t)recording_now());
    messages_string("secret", recording_random_id(secret));
    destination_describe(out);
    messages_string("game", settings.game);
    messages_string("player", values_player());
    messages_string("difficulty", values_difficulty());
    if (settings.build) messages_string("build_name", settings.build);
    messages_string("audience", audience_name(settings.audience));
    if (settings.no_tuner) text_add(out, ",\"tuner\":false");
    if (settings.trial) messages_string("trial", settings.trial);
    return messages_end(STREAM_HEAD) && messages_repeat_head();
}

/* With the session's files made, starts the rest. `go_on` takes up the round and the values. */
static void start_reporting(void (*go_on)(void)) {
    if (!say_hello()) {
        recording_discard();
        return;
    }
    go_on();
    threads_start();
    progress_ask(values_next_player());
}

void event_child_reports(void) {
    delivery_reset();
    if (fork_make_files()) start_reporting(values_inherit);
}

void session_stand_in(const char *name, const char *folder) {
    if (started) return;
    if (name) script_name = intern_text(name);
    if (folder) script_folder = intern(folder, strlen(folder) + 1);
}

void session_start(const cJSON *aspects) {
    if (started) return;
    started = true;
    recording_start_clock();

    char program[DISK_PATH_SIZE], folder[DISK_PATH_SIZE];
    system_program_path(program, sizeof program);
    const char *slash = strrchr(program, '/');
    snprintf(folder, sizeof folder, "%.*s", slash ? (int)(slash - program) : 0, program);
    const char *name = slash ? slash + 1 : system_program_name();
    settings_load(json_get_string(aspects, "game", script_name ? script_name : name),
                  script_folder ? script_folder : folder);

    bool off = settings.mode == MODE_OFF;
    values_start(settings.player || off ? settings.player : saved_player(), aspects);
    if (off) return;
    code_describe(&build, aspects);
    /* An interpreter's own folder and build say nothing of the game that it runs. */
    bool is_script = script_name || script_folder;
    destination_find(aspects, is_script ? NULL : build.data, is_script ? script_folder : folder);
    if (!build.failed && recording_make_files()) start_reporting(round_use_mapped);
    destination_recall_values();
}

void session_settle(void) {
    SignalHold hold;
    progress_await_values();
    if (LOAD(settled) || !agent_enter(&hold)) return;
    if (!SWAP(settled, true)) values_settle();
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
    recording_begin_in_child();
    return session_ensure() && agent_enter(hold);
}

/* The lowest priority runs last, after the game's own destructors, which may still hit. */
__attribute__((destructor(101))) static void on_unload(void) {
    SignalHold hold;
    if (!agent_enter(&hold)) return;
    bool own = started && recording.process == system_process_id();
    if (own) values_name_unknown();
    bool was_reporting = own && LOAD(recording.is_on);
    if (was_reporting) {
        numbers_report_reads();
        round_close_at_exit();
        recording_stop_at_exit();
        rings_cancel_reserved();
        progress_wake_collector();
    }
    agent_leave(&hold);
    if (!was_reporting || !progress_await_delivery() || !agent_enter(&hold)) return;
    if (progress_get(PROGRESS_STORED)) folder_destroy(&recording.folder);
    agent_leave(&hold);
}

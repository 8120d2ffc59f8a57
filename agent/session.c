#include "agent/session.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "agent/code.h"
#include "agent/collector.h"
#include "agent/delivery.h"
#include "agent/intern.h"
#include "agent/journal.h"
#include "agent/lanes.h"
#include "agent/layers.h"
#include "agent/pace.h"
#include "agent/params.h"
#include "agent/round.h"
#include "agent/saved.h"
#include "agent/values.h"
#include "schemas/spool/age.h"

enum { PROTOCOL = 1 };

static bool loaded, started, settled;
static const char *script_name, *script_folder;

/* The forking thread's. The lock is held across a fork, so that the child finds all in order. */
static Shield fork_shield;
static _Thread_local bool forking __attribute__((tls_model("initial-exec")));

static void before_fork(void) {
    Shield shield;
    forking = agent_enter(&shield);
    if (!forking) return;
    fork_shield = shield;
    agent_lock_leaf();
    round_keep_copy();
}

static void after_fork(void) {
    if (!forking) return;
    Shield shield = fork_shield;
    agent_unlock_leaf();
    agent_leave(&shield);
}

/* The child keeps its values and runs its advice, and leaves the parent's session alone. */
static void detach_child(void) {
    gs_thread.lane = NULL;
    if (SWAP(agent.reporting, false)) {
        round_use_copy();
        delivery_abandon();
    }
    after_fork();
}

__attribute__((constructor(101))) static void on_load(void) {
    STORE(loaded, true);
    pthread_atfork(before_fork, after_fork, detach_child);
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

static bool say_hello(const cJSON *aspects) {
    uint64_t secret[2] = {agent.epoch, (uint64_t)agent.process};
    system_random(secret, sizeof secret);
    Text *out = journal_begin("hello");
    text_printf(out, ",\"protocol\":%d,\"agent\":\"" GAMESPECT_VERSION "\",\"session\":\"%s\"",
                PROTOCOL, agent.folder.id);
    code_describe(out, aspects);
    age_describe_start(out, (int64_t)agent_now());
    text_printf(out, ",\"secret\":\"%016" PRIx64 "%016" PRIx64 "\"", secret[0], secret[1]);
    journal_string("game", agent.game);
    journal_string("player", values_player());
    journal_string("difficulty", values_difficulty());
    if (agent.settings.build) journal_string("build_name", agent.settings.build);
    journal_string("audience", audience_name(agent.settings.audience));
    if (agent.settings.no_tuner) text_add(out, ",\"tuner\":false");
    if (agent.settings.trial) journal_string("trial", agent.settings.trial);
    return journal_end(STREAM_HEAD);
}

static void start_reporting(const cJSON *aspects) {
    if (!create_folder()) return;
    Board *board = agent.mapped.board =
        disk_map_new(agent.folder.memory, "board", 0, sizeof *board);
    if (board) board->magic = MAPPED_MAGIC;
    STORE(agent.reporting, true);
    if (!board || !say_hello(aspects)) {
        STORE(agent.reporting, false);
        folder_destroy(&agent.folder);
        return;
    }
    round_use_record(&board->round);
    delivery_start();
    collector_start();
    pace_ask(values_player());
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
    /* Saved values may be another database's, which a run that must repeat cannot risk. */
    if (settings->mode == MODE_LIVE) values_receive(saved_values());
    if (!off) start_reporting(aspects);
}

void session_settle(void) {
    Shield shield;
    pace_await_values();
    if (LOAD(settled) || !agent_enter(&shield)) return;
    if (!SWAP(settled, true)) {
        if (!params_have_rounds()) round_open_implicit();
        values_tell_state();
    }
    agent_leave(&shield);
}

bool session_ensure(void) {
    Shield shield;
    if (LOAD(settled)) return true;
    if (!session_can_start() || !agent_enter(&shield)) return false;
    session_start(NULL);
    agent_leave(&shield);
    session_settle();
    return true;
}

bool session_enter(Shield *shield) { return session_ensure() && agent_enter(shield); }

/* The lowest priority runs last, after the game's own destructors, which may still hit. */
__attribute__((destructor(101))) static void on_unload(void) {
    Shield shield;
    if (!agent_enter(&shield)) return;
    bool own = started && agent.process == system_process_id();
    if (own) values_name_unknown();
    bool was_reporting = own && LOAD(agent.reporting);
    if (was_reporting) {
        round_close_at_exit();
        round_keep_copy();
        round_use_copy();
        agent.mapped.board->ended = true;
        STORE(agent.reporting, false);
        STORE(agent.exiting, true);
        lanes_revoke();
        collector_wake();
    }
    agent_leave(&shield);
    if (!was_reporting || !pace_await_delivery() || !agent_enter(&shield)) return;
    if (LOAD(pace.stored)) folder_destroy(&agent.folder);
    agent_leave(&shield);
}

#include "server/net/monitor.h"

#include <stdio.h>
#include <string.h>

#include "base/os/clock.h"
#include "base/os/thread.h"
#include "base/plain.h"
#include "server/store/room.h"
#include "server/store/secret.h"

enum {
    CHECK_MS = 250,
    SILENCE_MS = 3000, /* A check that takes this long is a database that does not answer. */
    FAILURE_MS = 7000, /* How long a failed write counts. Games and beats try again sooner. */
};

typedef enum { HEALTH_WELL, HEALTH_FULL, HEALTH_SILENT, HEALTH_GONE } Health;

struct Monitor {
    Hub *hub;
    Store *store;
    Thread *thread;
    Condition *work;

    /* Under the hub's lock. */
    bool stopping;
    int64_t asked, begun, done; /* Numbers of checks. */
    int64_t begun_at;
    Health health;
    Error error; /* Why it is not well. */
    GrantList grants;
    /* The latest write that failed. Smaller ones may succeed meanwhile, and prove nothing. */
    int64_t failed_bytes, failed_at;
};

void server_say(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (text.data) fprintf(stderr, "gamespect: %s\n", plain_text(text.data));
    text_free(&text);
}

static void lock(Monitor *monitor) { lock_take(monitor->hub->lock); }
static void unlock(Monitor *monitor) { lock_release(monitor->hub->lock); }

static Health inspect(Monitor *monitor, int64_t wanted_bytes, GrantList *grants, Error *error) {
    if (!store_grant_list(monitor->store, monitor->grants.stamp, grants, error))
        return store_is_gone(monitor->store) ? HEALTH_GONE : HEALTH_SILENT;
    store_keep_spare(monitor->store);
    return store_fits(monitor->store, wanted_bytes, error) ? HEALTH_WELL : HEALTH_FULL;
}

/* Needs the lock, and gives it up meanwhile. */
static void check(Monitor *monitor) {
    monitor->begun++;
    monitor->begun_at = clock_steady_ms();
    int64_t wanted_bytes = monitor->failed_bytes;
    unlock(monitor);
    GrantList grants = {0};
    Error error = {0};
    Health health = inspect(monitor, wanted_bytes, &grants, &error);
    if (health != monitor->health)
        server_say("%s", health == HEALTH_WELL ? "the database is well again" : error.message);
    lock(monitor);
    if (health == HEALTH_WELL && clock_steady_ms() - monitor->failed_at >= FAILURE_MS)
        monitor->failed_bytes = 0;
    if (grants.stamp) {
        arena_free(&monitor->grants.arena);
        monitor->grants = grants;
    }
    /* Room that has come back is proof enough that a full disk is over. */
    if (health == HEALTH_WELL && monitor->health == HEALTH_FULL) monitor->failed_at = 0;
    monitor->health = health;
    monitor->error = error;
    if (monitor->asked > monitor->done && monitor->hub->context)
        lws_cancel_service(monitor->hub->context);
    monitor->done = monitor->begun;
}

static void run(void *argument) {
    Monitor *monitor = argument;
    lock(monitor);
    while (!monitor->stopping) {
        if (monitor->asked <= monitor->done)
            condition_wait_until(monitor->work, clock_steady_ms() + CHECK_MS);
        if (!monitor->stopping) check(monitor);
    }
    unlock(monitor);
}

static void release(Monitor *monitor) {
    store_close(monitor->store);
    arena_free(&monitor->grants.arena);
}

Monitor *monitor_start(Arena *arena, Hub *hub, Store *store, Error *error) {
    Monitor *monitor = ARENA_NEW(arena, Monitor);
    *monitor = (Monitor){.hub = hub, .store = store};
    monitor->work = condition_new(arena, hub->lock);
    lock(monitor);
    check(monitor);
    unlock(monitor);
    if ((monitor->thread = thread_start(run, monitor, error))) return monitor;
    release(monitor);
    return NULL;
}

void monitor_stop(Monitor *monitor) {
    lock(monitor);
    monitor->stopping = true;
    condition_wake_one(monitor->work);
    unlock(monitor);
    thread_join(monitor->thread);
    store_keep_spare(monitor->store);
    release(monitor);
}

int64_t monitor_ask(Monitor *monitor) {
    lock(monitor);
    int64_t check = monitor->asked = monitor->begun + 1;
    condition_wake_one(monitor->work);
    unlock(monitor);
    return check;
}

/* Needs the lock. */
static bool has_waited(const Monitor *monitor, int64_t ms) {
    return monitor->begun > monitor->done && clock_steady_ms() - monitor->begun_at >= ms;
}

bool monitor_has_answered(Monitor *monitor, int64_t check) {
    lock(monitor);
    bool answered = monitor->done >= check || has_waited(monitor, MONITOR_PATIENCE_MS);
    unlock(monitor);
    return answered;
}

bool monitor_find_grant(Monitor *monitor, Arena *arena, const char *secret, Grant *out,
                        Error *error) {
    const char *hash = secret_hash(arena, secret);
    bool found = false;
    lock(monitor);
    for (size_t i = 0; !found && i < monitor->grants.entries.count; i++) {
        const HashedGrant *entry = &monitor->grants.entries.items[i];
        if (!(found = strcmp(entry->hash, hash) == 0)) continue;
        *out = entry->grant;
        out->name = arena_strdup(arena, out->name);
        if (out->game) out->game = arena_strdup(arena, out->game);
    }
    bool is_unsure = monitor->health >= HEALTH_SILENT || has_waited(monitor, MONITOR_PATIENCE_MS);
    unlock(monitor);
    if (found) return true;
    if (is_unsure)
        return error_set(error, ERROR_SYSTEM,
                         "the database does not answer, so this token or key cannot be checked");
    return error_set(error, ERROR_DENIED,
                     "this server knows no such token or key, or has revoked it");
}

bool monitor_grant_stands(Monitor *monitor, int64_t id) {
    bool stands = false;
    lock(monitor);
    for (size_t i = 0; !stands && i < monitor->grants.entries.count; i++)
        stands = monitor->grants.entries.items[i].grant.id == id;
    unlock(monitor);
    return stands;
}

const char *monitor_trouble(Monitor *monitor) {
    static const char *const words[] = {[HEALTH_FULL] = "the database's disk is full",
                                        [HEALTH_SILENT] = "the database does not answer",
                                        [HEALTH_GONE] = "the database was deleted or replaced"};
    lock(monitor);
    const char *trouble = words[has_waited(monitor, SILENCE_MS) ? HEALTH_SILENT : monitor->health];
    if (!trouble && monitor->failed_at && clock_steady_ms() - monitor->failed_at < FAILURE_MS)
        trouble = "the database cannot be written";
    unlock(monitor);
    return trouble;
}

bool monitor_has_store(Monitor *monitor, Error *error) {
    lock(monitor);
    bool has_store = monitor->health != HEALTH_GONE;
    if (!has_store) *error = monitor->error;
    unlock(monitor);
    return has_store;
}

void monitor_note_write(Monitor *monitor, int64_t bytes, bool stored) {
    lock(monitor);
    if (bytes >= monitor->failed_bytes) {
        monitor->failed_bytes = stored ? 0 : bytes;
        monitor->failed_at = 0;
    }
    if (!stored) monitor->failed_at = clock_steady_ms();
    unlock(monitor);
}

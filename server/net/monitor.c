#include "server/net/monitor.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/clock.h"
#include "base/os/thread.h"
#include "server/net/state.h"
#include "server/store/room.h"
#include "server/store/secret.h"

enum {
    LOOK_MS = 250,
    SILENCE_MS = 3000, /* A look that takes this long is a database that does not answer. */
    FAILURE_MS = 7000, /* How long a failed write counts. Games and beats try again sooner. */
};

typedef enum { SEEN_WELL, SEEN_FULL, SEEN_SILENT, SEEN_GONE } Seen;

struct Lookout {
    Hub *hub;
    Store *store;
    Arena arena;
    Thread *thread;
    Condition *work;

    /* Under the hub's lock. */
    bool stopping;
    int64_t asked, begun, done; /* Numbers of looks. */
    int64_t begun_at;
    Seen seen;
    Error error; /* Why it is not well. */
    Roster roster;
    /* The latest write that failed. Smaller ones may succeed meanwhile, and prove nothing. */
    int64_t failed_bytes, failed_at;
};

static void lock(Lookout *lookout) { lock_take(lookout->hub->lock); }
static void unlock(Lookout *lookout) { lock_release(lookout->hub->lock); }

static Seen inspect(Lookout *lookout, int64_t wanted_bytes, Roster *roster, Error *error) {
    if (!store_roster(lookout->store, lookout->roster.stamp, roster, error))
        return store_is_gone(lookout->store) ? SEEN_GONE : SEEN_SILENT;
    store_keep_spare(lookout->store);
    return store_fits(lookout->store, wanted_bytes, error) ? SEEN_WELL : SEEN_FULL;
}

/* Needs the lock, and gives it up meanwhile. */
static void look(Lookout *lookout) {
    lookout->begun++;
    lookout->begun_at = clock_steady_ms();
    int64_t wanted_bytes = lookout->failed_bytes;
    unlock(lookout);
    Roster roster = {0};
    Error error = {0};
    Seen seen = inspect(lookout, wanted_bytes, &roster, &error);
    if (seen != lookout->seen)
        server_say("%s", seen == SEEN_WELL ? "the database is well again" : error.message);
    lock(lookout);
    if (seen == SEEN_WELL && clock_steady_ms() - lookout->failed_at >= FAILURE_MS)
        lookout->failed_bytes = 0;
    if (roster.stamp) {
        arena_free(&lookout->roster.arena);
        lookout->roster = roster;
    }
    /* Room that has come back is proof enough that a full disk is over. */
    if (seen == SEEN_WELL && lookout->seen == SEEN_FULL) lookout->failed_at = 0;
    lookout->seen = seen;
    lookout->error = error;
    if (lookout->asked > lookout->done && lookout->hub->context)
        lws_cancel_service(lookout->hub->context);
    lookout->done = lookout->begun;
}

static void run(void *argument) {
    Lookout *lookout = argument;
    lock(lookout);
    while (!lookout->stopping) {
        if (lookout->asked <= lookout->done)
            condition_wait_until(lookout->work, clock_steady_ms() + LOOK_MS);
        if (!lookout->stopping) look(lookout);
    }
    unlock(lookout);
}

static void release(Lookout *lookout) {
    arena_free(&lookout->arena);
    store_close(lookout->store);
    arena_free(&lookout->roster.arena);
    free(lookout);
}

Lookout *lookout_start(Hub *hub, Store *store, Error *error) {
    Lookout *lookout = calloc(1, sizeof *lookout);
    if (!lookout) {
        store_close(store);
        error_no_memory(error);
        return NULL;
    }
    *lookout = (Lookout){.hub = hub, .store = store};
    lookout->work = condition_new(&lookout->arena, hub->lock);
    lock(lookout);
    look(lookout);
    unlock(lookout);
    if ((lookout->thread = thread_start(run, lookout, error))) return lookout;
    release(lookout);
    return NULL;
}

void lookout_stop(Lookout *lookout) {
    lock(lookout);
    lookout->stopping = true;
    condition_wake_one(lookout->work);
    unlock(lookout);
    thread_join(lookout->thread);
    store_keep_spare(lookout->store);
    release(lookout);
}

int64_t lookout_ask(Lookout *lookout) {
    lock(lookout);
    int64_t look = lookout->asked = lookout->begun + 1;
    condition_wake_one(lookout->work);
    unlock(lookout);
    return look;
}

/* Needs the lock. */
static bool has_waited(const Lookout *lookout, int64_t ms) {
    return lookout->begun > lookout->done && clock_steady_ms() - lookout->begun_at >= ms;
}

bool lookout_has_answered(Lookout *lookout, int64_t look) {
    lock(lookout);
    bool answered = lookout->done >= look || has_waited(lookout, LOOKOUT_PATIENCE_MS);
    unlock(lookout);
    return answered;
}

bool lookout_find_grant(Lookout *lookout, Arena *arena, const char *secret, Grant *out,
                        Error *error) {
    const char *hash = secret_hash(arena, secret);
    bool found = false;
    lock(lookout);
    for (size_t i = 0; !found && i < lookout->roster.entries.count; i++) {
        const RosterEntry *entry = &lookout->roster.entries.items[i];
        if (!(found = strcmp(entry->hash, hash) == 0)) continue;
        *out = entry->grant;
        out->name = arena_strdup(arena, out->name);
        if (out->game) out->game = arena_strdup(arena, out->game);
    }
    bool is_unsure = lookout->seen >= SEEN_SILENT || has_waited(lookout, LOOKOUT_PATIENCE_MS);
    unlock(lookout);
    if (found) return true;
    if (is_unsure)
        return error_set(error, ERROR_SYSTEM,
                         "the database does not answer, so this token or key cannot be checked");
    return error_set(error, ERROR_DENIED,
                     "this server knows no such token or key, or has revoked it");
}

bool lookout_grant_stands(Lookout *lookout, int64_t id) {
    bool stands = false;
    lock(lookout);
    for (size_t i = 0; !stands && i < lookout->roster.entries.count; i++)
        stands = lookout->roster.entries.items[i].grant.id == id;
    unlock(lookout);
    return stands;
}

const char *lookout_trouble(Lookout *lookout) {
    static const char *const words[] = {[SEEN_FULL] = "the database's disk is full",
                                        [SEEN_SILENT] = "the database does not answer",
                                        [SEEN_GONE] = "the database was deleted or replaced"};
    lock(lookout);
    const char *trouble = words[has_waited(lookout, SILENCE_MS) ? SEEN_SILENT : lookout->seen];
    if (!trouble && lookout->failed_at && clock_steady_ms() - lookout->failed_at < FAILURE_MS)
        trouble = "the database cannot be written";
    unlock(lookout);
    return trouble;
}

bool lookout_has_store(Lookout *lookout, Error *error) {
    lock(lookout);
    bool has_store = lookout->seen != SEEN_GONE;
    if (!has_store) *error = lookout->error;
    unlock(lookout);
    return has_store;
}

void lookout_note_write(Lookout *lookout, int64_t bytes, bool stored) {
    lock(lookout);
    if (bytes >= lookout->failed_bytes) {
        lookout->failed_bytes = stored ? 0 : bytes;
        lookout->failed_at = 0;
    }
    if (!stored) lookout->failed_at = clock_steady_ms();
    unlock(lookout);
}

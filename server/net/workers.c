#include "server/net/workers.h"

#include "base/os/thread.h"
#include "server/net/response.h"
#include "server/net/writer.h"
#include "server/routes/routes.h"

/* An export holds its thread for as long as its reader takes, so threads are added on demand.
 * There are more than one token's connections can take up. */
enum { MAX_WORKERS = 128 };

struct Workers {
    Server *server;
    Condition *work;
    ApiJob *first, *last;
    size_t unfinished, count;
    bool stopping;
    Thread *threads[MAX_WORKERS];
};

ApiJob *job_new(Peer *peer) {
    Arena arena = {0};
    ApiJob *job = ARENA_NEW(&arena, ApiJob);
    *job = (ApiJob){.arena = arena, .peer = peer_hold(peer), .request.arena = &job->arena};
    return job;
}

void job_free(ApiJob *job) {
    peer_release(job->peer);
    text_free(&job->body);
    Arena arena = job->arena;
    arena_free(&arena);
}

typedef struct {
    Sink sink;
    Peer *peer;
    bool begun;
} ChunkSink;

static bool write_chunk(Sink *sink, const char *bytes, size_t length, Error *error) {
    ChunkSink *stream = (ChunkSink *)sink;
    bool ok = stream->begun || response_begin_chunks(stream->peer, sink->content_type);
    stream->begun = true;
    return (ok && (!length || response_send_chunk(stream->peer, bytes, length))) ||
           error_set(error, ERROR_CONFLICT, "the reader has gone");
}

static bool is_gone(Sink *sink) { return peer_backlog(((ChunkSink *)sink)->peer) == SIZE_MAX; }

static bool read_body(ApiJob *job, Error *error) {
    if (job->body.failed) return error_no_memory(error);
    if (!job->body.length) return true;
    cJSON *body = json_parse(job->body.data, job->body.length, error);
    job->request.body = json_keep(&job->arena, body);
    if (!body) return error_prefix(error, "the body");
    return cJSON_IsObject(body) || error_set(error, ERROR_INVALID, "the body must be an object");
}

static void run(Server *server, Store **store, ApiJob *job) {
    ChunkSink stream = {.sink = {write_chunk, JSON_TYPE, is_gone}, .peer = job->peer};
    Error error = {ERROR_SYSTEM, "out of memory"};
    cJSON *answer = NULL;
    bool has_store = monitor_has_store(server->monitor, &error);
    if (has_store && !*store) *store = store_open(server->db, STORE_EXISTING, &error);
    job->request.store = *store;
    job->request.sink = &stream.sink;
    bool ok =
        has_store && *store && read_body(job, &error) && api_call(&job->request, &answer, &error);
    if (!ok && error.kind == ERROR_SYSTEM) server_say("%s: %s", job->request.path, error.message);
    if (job->request.body) writer_nudge(server->writer);

    if (answer)
        response_send_json(job->peer, HTTP_STATUS_OK, answer);
    else if (!ok && !stream.begun)
        response_send_error(job->peer, api_status(error.kind), &error);
    else if (ok && write_chunk(&stream.sink, "", 0, NULL))
        response_send_chunk(job->peer, "", 0);
    peer_finish(job->peer);
    cJSON_Delete(answer);
}

static void work(void *argument) {
    Workers *workers = argument;
    Lock *lock = workers->server->hub.lock;
    Store *store = NULL;
    lock_take(lock);
    while (workers->first || !workers->stopping) {
        ApiJob *job = workers->first;
        if (!job) {
            condition_wait(workers->work);
            continue;
        }
        workers->first = job->next;
        lock_release(lock);
        if (peer_backlog(job->peer) != SIZE_MAX) run(workers->server, &store, job);
        job_free(job);
        lock_take(lock);
        workers->unfinished--;
    }
    lock_release(lock);
    store_close(store);
}

Workers *workers_new(Server *server) {
    Workers *workers = ARENA_NEW(&server->arena, Workers);
    workers->server = server;
    workers->work = condition_new(&server->arena, server->hub.lock);
    return workers;
}

void workers_add(Workers *workers, ApiJob *job) {
    lock_take(workers->server->hub.lock);
    *(workers->first ? &workers->last->next : &workers->first) = job;
    workers->last = job;
    if (++workers->unfinished > workers->count && workers->count < MAX_WORKERS &&
        (workers->threads[workers->count] = thread_start(work, workers, NULL)))
        workers->count++;
    condition_wake_one(workers->work);
    lock_release(workers->server->hub.lock);
}

void workers_stop(Workers *workers) {
    lock_take(workers->server->hub.lock);
    workers->stopping = true;
    condition_wake_all(workers->work);
    lock_release(workers->server->hub.lock);
    for (size_t i = 0; i < workers->count; i++) thread_join(workers->threads[i]);
}

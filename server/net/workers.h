/* The threads that answer the API, each with its own connection to the store. */
#pragma once

#include "server/net/state.h"

/* A request that has been let in. It lives in its own arena. */
typedef struct ApiJob {
    Arena arena;
    struct ApiJob *next;
    Peer *peer;
    Request request;
    Text body;
} ApiJob;

ApiJob *job_new(Peer *peer);
void job_free(ApiJob *job);

typedef struct Workers Workers;

Workers *workers_new(Server *server);
/* Takes the job over. */
void workers_add(Workers *workers, ApiJob *job);
/* Waits for the jobs that have begun, whose connections should be closed first. */
void workers_stop(Workers *workers);

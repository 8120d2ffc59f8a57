/* The threads that answer the API, each with its own connection to the store. */
#pragma once

#include "server/net/state.h"

/* A request that has been let in. It lives in its own arena. */
typedef struct Job {
    Arena arena;
    struct Job *next;
    Peer *peer;
    Request request;
    Text body;
} Job;

Job *job_new(Peer *peer);
void job_free(Job *job);

typedef struct Workers Workers;

Workers *workers_new(Server *server);
/* Takes the job over. */
void workers_add(Workers *workers, Job *job);
/* Waits for the jobs that have begun, whose connections should be closed first. */
void workers_stop(Workers *workers);

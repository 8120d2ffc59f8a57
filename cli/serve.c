#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "cli/data.h"
#include "server/edge/server.h"

/* Each game holds a socket, and the usual limit is near a thousand. */
static void allow_many_files(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max < SERVER_MAX_FILES ? files.rlim_max : SERVER_MAX_FILES;
    setrlimit(RLIMIT_NOFILE, &files);
}

static int run(const Args *args, Error *error) {
    /* The server's threads inherit the mask, so the signals wait for sigwait. */
    sigset_t stoppers;
    sigemptyset(&stoppers);
    sigaddset(&stoppers, SIGINT);
    sigaddset(&stoppers, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stoppers, NULL);
    allow_many_files();

    ServerOptions options = {.db = args_value(args, "db", DEFAULT_DB),
                             .listen = args_value(args, "listen", SERVER_DEFAULT_LISTEN),
                             .make_token = true};
    Server *server = server_start(&options, error);
    if (!server) return EXIT_FAILURE;
    printf("http://%s/?token=%s\n", server_authority(server), server_token(server));
    fflush(stdout);
    fprintf(stderr, "Open that address for the dashboard. Games report to ws://%s, into %s.\n",
            server_authority(server), options.db);

    int received;
    sigwait(&stoppers, &received);
    server_stop(server);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_serve = {
    .usage = "[--listen HOST:PORT] [--db FILE]",
    .details = "The first line of output is the dashboard's address. It holds a token that lets\n"
               "you in, and is also what other commands take as --server.",
    .options = (const Option[]){{0, "listen", "HOST:PORT",
                                 "Where, on loopback (default " SERVER_DEFAULT_LISTEN
                                 "). Port 0 picks a free one."},
                                DB_OPTION,
                                {0}},
    .run = run,
};

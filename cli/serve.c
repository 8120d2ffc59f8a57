/* gamespect serve: runs the server until a signal stops it. */
#include <stdio.h>
#include <stdlib.h>

#include "base/os/os.h"
#include "cli/amounts.h"
#include "cli/data.h"
#include "server/net/server.h"

static bool read_options(const Args *args, ServerOptions *out, Error *error) {
    *out = (ServerOptions){.db = data_db(args),
                           .listen = args_value(args, "listen", SERVER_DEFAULT_LISTEN),
                           .url = args_value(args, "url", NULL),
                           .tls_certificate = args_value(args, "tls-cert", NULL),
                           .tls_key = args_value(args, "tls-key", NULL),
                           .make_token = true};
    if (!out->tls_certificate != !out->tls_key)
        return error_set(error, ERROR_INVALID, "give --tls-cert and --tls-key together");
    return args_size(args, "max-key-size", &out->key_size, error) &&
           args_int(args, "max-rate", 1, 1000000, &out->rate, error) &&
           args_int(args, "max-games", 1, SERVER_MAX_FILES, &out->games, error);
}

static void greet(Arena *arena, const Server *server, const char *db) {
    Address address = server_address(server, arena);
    const char *s = address.secure ? "s" : "", *token = server_token(server);
    printf("http%s://%s/%s%s\n", s, address.authority, token ? "?token=" : "", token ? token : "");
    fflush(stdout);
    if (token)
        fputs("Open that address for the dashboard.", stderr);
    else
        fprintf(stderr,
                "Listening on %s. People need gamespect token add, and games gamespect key add.",
                server_authority(server));
    fprintf(stderr, "%sGames report to ws%s://%s, into %s.\n", token ? " " : "\n", s,
            address.authority, db);
    if (!token && !address.secure)
        fputs("gamespect: warning: without TLS, keys and tokens cross the network readable\n",
              stderr);
}

static int run(const Args *args, Error *error) {
    ServerOptions options;
    if (!read_options(args, &options, error)) return EXIT_USAGE;

    /* Each game holds a socket, and the usual limit is near a thousand. */
    os_prepare_to_serve(SERVER_MAX_FILES);

    Server *server = server_start(&options, error);
    if (!server) return EXIT_FAILURE;
    greet(args->arena, server, store_public_name(args->arena, options.db));

    os_await_stop();
    server_stop(server);
    return EXIT_SUCCESS;
}

MODULE_EXPORT const Command command_serve = {
    .usage = "[--listen HOST:PORT] [--url URL] [--tls-cert FILE --tls-key FILE]",
    .details = "The first line of output is the dashboard's address. It holds a token that lets\n"
               "you in, and is also what other commands take as --server.\n\n"
               "Beyond loopback, or with --url, the server is shared: it prints no token, people\n"
               "need one from gamespect token, and games need a key from gamespect key.",
    .options =
        (const Option[]){
            {0, "listen", "HOST:PORT",
             "Where (default " SERVER_DEFAULT_LISTEN "). Port 0 picks a free one."},
            {0, "url", "URL", "The address that others use, by name or through a proxy."},
            {0, "tls-cert", "FILE", "Speak TLS, with this PEM chain of certificates."},
            {0, "tls-key", "FILE", "The certificate's private key."},
            {0, "max-games", "N", "Games connected with one key (default 4096)."},
            {0, "max-rate", "N", "Requests a second from one key or token (default 500)."},
            {0, "max-key-size", "SIZE", "What one key may store (default: as much as is free)."},
            DB_OPTION,
            {0}},
    .run = run,
};

/* gamespect import: stores the sessions in a spool that was carried over from another machine. */
#include <stdio.h>
#include <stdlib.h>

#include "base/os/path.h"
#include "cli/data.h"
#include "client/play/deliver.h"
#include "server/net/server.h"

typedef struct {
    const char *spool, *id;
} Found;

typedef LIST(Found) Spooled;

/* People carry over the spool, the state folder around it, or one session's folder. */
static bool find_sessions(Arena *arena, const char *path, Spooled *out, Error *error) {
    const char *inner = arena_printf(arena, "%s/spool", path);
    const char *spool = path_exists(inner) ? inner : path;
    const char *whole = path_real(arena, path);
    if (whole && path_exists(path_join(arena, whole, "lock"))) {
        LIST_PUSH(arena, out, (Found){arena_printf(arena, "%s/..", whole), path_base(whole)});
        return true;
    }
    Text ids = {0};
    bool ok = spool_list(spool, &ids, error) &&
              (ids.length || error_set(error, ERROR_NOT_FOUND, "%s holds no sessions", path));
    for (size_t at = 0; ok && at < ids.length; at += SPOOL_ID_SIZE)
        LIST_PUSH(arena, out, (Found){spool, arena_strdup(arena, ids.data + at)});
    text_free(&ids);
    return ok;
}

static bool import_all(Arena *arena, const Spooled *sessions, const Address *address,
                       DeliveryKind kind, Error *error) {
    size_t stored = 0;
    for (size_t i = 0; i < sessions->count; i++) {
        const Found *found = &sessions->items[i];
        Error failure;
        if (deliver_session(found->spool, found->id, address, kind, &failure))
            stored++;
        else
            fprintf(stderr, "gamespect: session %s: %s\n", found->id,
                    data_plain(arena, failure.message));
    }
    printf("imported %zu session%s\n", stored, stored == 1 ? "" : "s");
    return stored == sessions->count || error_set(error, ERROR_INVALID, "%zu of %zu not imported",
                                                  sessions->count - stored, sessions->count);
}

static int run(const Args *args, Error *error) {
    ClientOptions options;
    if (!data_options(args, &options, error)) return EXIT_USAGE;
    Spooled sessions = {0};
    for (size_t i = 0; i < args->operands.count; i++)
        if (!find_sessions(args->arena, args->operands.items[i], &sessions, error))
            return EXIT_FAILURE;

    Server *own = NULL;
    if (!options.server &&
        !(own = server_start(&(ServerOptions){.db = options.db, .listen = "127.0.0.1:0"}, error)))
        return EXIT_FAILURE;
    Address address;
    DeliveryKind kind = args_has(args, "all") ? DELIVER_COPY_ANYWHERE : DELIVER_COPY;
    bool ok =
        address_parse(args->arena, own ? server_authority(own) : options.server, &address, error) &&
        import_all(args->arena, &sessions, &address, kind, error);
    if (own) server_stop(own);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

MODULE_EXPORT const Command command_import = {
    .usage = "[--all] SPOOL...",
    .details = "SPOOL is a copy of ~/.local/state/gamespect/spool from the machine where the game\n"
               "ran. It is kept, and importing it again stores nothing twice.",
    .options = (const Option[]){{0, "all", NULL,
                                 "Also take sessions that were played for another database."},
                                DB_OPTION,
                                SERVER_OPTION,
                                {0}},
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = run,
};

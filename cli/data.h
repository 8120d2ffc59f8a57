/* What the commands that read or change stored data share: options, requests and printing. */
#pragma once

#include "cli/args.h"
#include "client/api/client.h"

#define DEFAULT_DB "gamespect.db"

enum { DATA_CHANGES_SHOWN = 12 };

/* clang-format off */
#define DB_OPTION {0, "db", "DB", "A file (default " DEFAULT_DB "), or a postgresql:// address."}
#define SERVER_OPTION {0, "server", "ADDRESS", "A running server, by the address that it printed."}
#define DATA_OPTIONS DB_OPTION, SERVER_OPTION, {0, "game", "NAME", "The game, if there are several."}
#define SCOPE_OPTIONS                                                                              \
    {0, "audience", "NAME", "Only the play of people, bots or trials."},                           \
    {0, "build", "NAME", "Only this build's, by its name or hash."},                               \
    {0, "session", "ID", "Only this session's."},                                                  \
    {0, "player", "NAME", "Only this player's."},                                                  \
    {0, "since", "TIME", "Only from this time on, as in 2026-03-14T22:30, or 12h for that long ago."}, \
    {0, "until", "TIME", "Only before this time."}
#define REVISION_OPTIONS                                                                           \
    {'m', "note", "TEXT", "Why, for the history."},                                                \
    {0, "based-on", "N", "Fail unless the latest revision is still N."}
/* clang-format on */

/* What --db says, or else GAMESPECT_DB, or else DEFAULT_DB. */
const char *data_db(const Args *args);
/* Reads DATA_OPTIONS. */
bool data_options(const Args *args, ClientOptions *out, Error *error);
Client *data_client(const Args *args, Error *error);
/* For files that may name their game, and so say which one of a database's is meant. */
Client *data_client_for(const Args *args, const char *game, Error *error);
/* For a command with one request to make: client_ask, on a client of its own. */
const cJSON *data_ask(const Args *args, const char *path, cJSON *query, cJSON *body, Error *error);

/* Reads SCOPE_OPTIONS, and the other options named, into a query. NULL ends `names`. */
cJSON *data_query(const Args *args, const char *const *names, Error *error);
/* Sends the answer to `query` and any `body`, which it takes over, to standard output. Then it asks
 * the same of the route `notices`, unless that is NULL, and prints what the answer left out. */
bool data_stream(const Args *args, const char *path, const char *notices, cJSON *query, cJSON *body,
                 Error *error);

/* Posts `body`, which it takes over, with REVISION_OPTIONS, and prints the revision that results.
 * Returns the exit status. */
int data_publish(const Args *args, Client *client, const char *path, cJSON *body, Error *error);

/* Prints an answer's `notices` and `warnings` to standard error. */
void data_print_notices(const cJSON *answer);
/* Prints a revision's changes, one on a line, and no more than `limit`. */
void data_print_changes(const cJSON *changes, int limit);
/* Prints JSON on one line of standard output. */
void data_print_json(const cJSON *json);
/* Text from a game or a person, with nothing left in it that a terminal would act on. */
const char *data_plain(Arena *arena, const char *text);
/* A value as a person would type it. */
const char *data_show(Arena *arena, const cJSON *value);
const char *data_member(Arena *arena, const cJSON *object, const char *name);
/* An object's `created`, in local time, as in 2026-03-14 22:30:00. */
const char *data_created(Arena *arena, const cJSON *object);

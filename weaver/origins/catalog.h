/* The sources below a game's top folder, and what they hold. A file is listed only once a name is
 * asked for that its text mentions. */
#pragma once

#include "base/names.h"
#include "weaver/survey/tokens.h"

typedef struct {
    Source source;     /* Its path is real. It has no text until it is needed. */
    Language language; /* 0 for a data file. */
    bool is_listed;
    const char *fault; /* Why it could not be listed, or NULL. */
    TokenRules rules;
    FileNumbers listed;
} GameFile;

typedef struct {
    const GameFile *file;
    const Holder *holder;
} Entry;
typedef LIST(Entry) Entries;

/* A path that the result rests on, and how it stood before it was read. */
typedef struct {
    const char *path;
    uint64_t status;
    uint64_t contents; /* For a folder, a hash of the names of its sources and folders. Else 0. */
} Watched;
typedef LIST(Watched) WatchList;

typedef struct {
    Arena *arena;
    const char *root;
    LIST(GameFile *) files, data;
    Strings folders;
    WatchList watched;
    bool has_cpp;
    NameSet words, asked;
    LIST(Entries) by_word; /* By the word's number. */
} Catalog;

Catalog catalog_open(Arena *arena, const char *root);
/* The holders whose name, or tag, ends in this word. */
Entries catalog_find(Catalog *catalog, const char *word);
/* Lists the files that are left, for an error that suggests a name. */
void catalog_list_all(Catalog *catalog);
/* A data file: below the root, beside the aspect, or else in just one of the game's folders. */
const GameFile *catalog_data(Catalog *catalog, Name name, Diagnostics *diagnostics);

/* Whether it would give the same today. */
bool watched_is_fresh(Arena *arena, Watched watched);

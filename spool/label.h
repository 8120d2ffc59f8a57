/* A session's *label* says where it is meant to go. It is spooled as a member of `hello`, and is
 * taken out before that is sent. All of it is hashes, in which 0 stands for none. */
#pragma once

#include "base/hash.h"
#include "base/json.h"
#include "spool/folder.h"

/* A project has no name but its game's, which many share. So it is known by *marks*: things that
 * two builds of one project are likely to have in common, and two projects are not. */
typedef enum {
    MARK_FOLDER, /* Where the game lies. */
    MARK_NAMES,  /* Of its aspects, parameters and pointcuts; or with no aspects, its build. */
    MARK_TITLE,  /* Its first aspect's name, if the aspects name the game. */
    MARK_KEY,
    MARK_SERVER, /* Its address, unless that is on the game's own machine. */
    MARK_COUNT
} Mark;

typedef struct {
    uint64_t marks[MARK_COUNT];
} ProjectMarks;

typedef struct {
    ProjectMarks project;
    uint64_t address; /* 0 when the settings gave no usable one. */
    uint64_t store;   /* The identity of the database that was last met there. */
} Label;

enum { PROJECT_TEXT_SIZE = MARK_COUNT * HASH_TEXT_SIZE };

/* Sets the marks that a woven aspect set gives. */
void project_mark_aspects(ProjectMarks *project, const cJSON *aspects);
/* Whether two games of one name share a mark. */
bool project_is_same(const ProjectMarks *a, const ProjectMarks *b);
char *project_format(const ProjectMarks *project, char out[PROJECT_TEXT_SIZE]);
bool project_parse(const char *text, ProjectMarks *out);

/* Adds the member to a `hello` that is being printed. */
void label_print(Text *out, const Label *label);
void label_remove(cJSON *hello);
/* Fails for a session of release 0.1.0, which has none. */
bool label_read(const cJSON *hello, const Folder *folder, Label *out);
/* Records the store that a running session has met, in place of the one in its `hello`. */
void label_set_store(const Folder *folder, uint64_t store);

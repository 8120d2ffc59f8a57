/* Asks the game's compiler about itself, through the same wrappers and with the same flags. */
#pragma once

#include "weaver/compiler/invocation.h"

typedef struct {
    const char *output, *messages;
} CompilerAnswer;

/* The compiler's words and the flags that say how to compile, without any that write a file or
 * bring a header in. The question's own words go after them. */
Strings question_start(Arena *arena, const Invocation *invocation);
void question_add(Arena *arena, Strings *question, const char *const *words);

/* False means that the compiler failed, or could not be run. */
bool question_ask(Arena *arena, const Invocation *invocation, Strings question,
                  CompilerAnswer *out);
/* The same, for a question that every compile of a build would ask again. The answer is kept in
 * the user's cache folder, and holds while the environment, the compiler's programs and the file
 * `about`, which may be NULL, stay as they are. */
bool question_recall(Arena *arena, const Invocation *invocation, Strings question,
                     const char *about, CompilerAnswer *out);

/* A line marker, such as `# 12 "ship.h" 1`, says where the preprocessor's next line is from. */
typedef struct {
    const char *file;
    unsigned line;
    bool enters; /* The file has just been included. */
} LineMarker;

bool question_read_marker(Arena *arena, const char *line, LineMarker *out);
/* Takes the next line off the front of `text`, or returns NULL at its end. */
const char *question_next_line(Arena *arena, const char **text);

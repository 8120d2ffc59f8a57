/* What the text of a C file shows without preprocessing it: what it includes, and which words
 * might name a function that it defines. Every branch of an #if counts. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *name; /* NULL when a macro gives it. */
    size_t offset;    /* Of the name in the text. */
    bool quoted, next;
} OutlineInclude;

/* A name made with ##. An end that comes from an argument is empty. */
typedef struct {
    const char *start, *end;
} OutlinePaste;

typedef struct {
    const char *name;
    Strings words; /* In its replacement. */
    LIST(OutlinePaste) pastes;
} OutlineMacro;

/* A word outside all function bodies. If it is a macro, it may define anything. */
typedef struct {
    const char *text;
    unsigned line;
    bool may_be_defined; /* False for what is plainly a prototype, a type or a variable. */
    bool has_body; /* Parameters and a body follow it. Only preprocessed text is sure to show. */
} OutlineWord;

typedef struct {
    LIST(OutlineInclude) includes;
    LIST(OutlineMacro) macros;
    LIST(OutlineWord) words;
    bool is_once;   /* It has #pragma once. */
    bool renumbers; /* It has #line. */
    bool is_module; /* It is the interface of a C++ module. */
    bool imports;   /* It seems to import one, or to implement it. */
} Outline;

/* A NUL follows the text. In C++ any braces may be a class's or a namespace's, so the words inside
 * them all count. */
Outline outline_read(Arena *arena, const char *text, size_t length, bool is_cpp);

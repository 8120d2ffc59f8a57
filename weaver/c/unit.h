/* One translation unit, as libclang read it: its files, declarations and macros. */
#pragma once

#include <clang-c/Index.h>

#include "weaver/c/target.h"

typedef struct {
    CXFile handle;
    const char *path;    /* Real. */
    const char *spelled; /* As libclang found it. */
    const char *name;    /* In the project, or NULL for a file from outside. */
    const char *text;
    size_t length;
    bool is_source;
} CFile;

/* A byte of a file. Whatever a macro makes is at the place where the macro is used. */
typedef struct {
    CFile *file; /* NULL for what the compiler or its flags define. */
    size_t offset;
    unsigned line;
} CPlace;

typedef LIST(CXCursor) CCursors;

typedef struct {
    const char *name;
    bool takes_arguments;
} CMacro;

typedef struct {
    Arena *arena;
    const CRequest *request;
    Strings flags;
    CXIndex index;
    CXTranslationUnit parsed;
    LIST(CFile *) files;
    CCursors declarations; /* Those at the top level, in order. */
    LIST(CMacro) macros;   /* Every definition, wherever it is and however long it lasts. */
} CUnit;

/* The unit lives until the arena is freed. */
bool c_unit_parse(Arena *arena, const CRequest *request, CUnit *unit, Error *error);
/* Parses the declarations again, with some files changed. NULL when libclang fails. */
CXTranslationUnit c_unit_parse_with(CUnit *unit, struct CXUnsavedFile *files, size_t count);

CPlace c_unit_place(const CUnit *unit, CXSourceLocation location);
CPlace c_unit_start(const CUnit *unit, CXCursor cursor);
CPlace c_unit_end(const CUnit *unit, CXCursor cursor);
/* The last macro of that name, or NULL. */
const CMacro *c_unit_macro(const CUnit *unit, const char *name);

/* Moves one of libclang's strings into the arena. */
const char *c_string(Arena *arena, CXString string);
CCursors c_children(Arena *arena, CXCursor parent);

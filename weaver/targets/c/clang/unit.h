/* One translation unit, as libclang read it: its files, declarations and macros. */
#pragma once

#include "weaver/targets/c/clang/cursor.h"
#include "weaver/targets/c/clang/request.h"

typedef struct {
    CXFile handle;
    const char *path;    /* Real. */
    const char *spelled; /* As libclang found it. */
    const char *name;    /* In the project, or NULL for a file from outside. */
    const char *text;
    size_t length;
    bool is_source;
    unsigned inclusions; /* How many times it was read. */
} CFile;

/* A byte of a file. Whatever a macro makes is at the place where the macro is used. */
typedef struct {
    CFile *file; /* NULL for what the compiler or its flags define. */
    size_t offset;
    unsigned line;
} CPlace;

typedef struct {
    const char *name;
    bool takes_arguments;
} CMacro;

/* A function that a project file defines, and the index of the declaration that holds it. */
typedef struct {
    CXCursor cursor;
    size_t order;
} CDefined;

typedef struct {
    Arena *arena;
    const CRequest *request;
    int cpp_year; /* Of the C++ standard in force, such as 1998, or 0 for C. */
    Strings flags;
    CXIndex index;
    CXTranslationUnit parsed;
    const char *ignored_error; /* As in CRequest. */
    LIST(CFile *) files;
    CCursors declarations; /* Those at the top level and in namespaces, in order. */
    LIST(CDefined) functions;
    LIST(CMacro) macros; /* Every definition, wherever it is and however long it lasts. */
} CUnit;

/* The unit lives until the arena is freed. */
bool c_unit_parse(Arena *arena, const CRequest *request, CUnit *unit, Error *error);
/* Parses again, and in C only the declarations, with some files changed. NULL when libclang fails.
 */
CXTranslationUnit c_unit_parse_with(CUnit *unit, struct CXUnsavedFile *files, size_t count);

CPlace c_unit_place(const CUnit *unit, CXSourceLocation location);
CPlace c_unit_spelled(const CUnit *unit, CXSourceLocation location);
CPlace c_unit_start(const CUnit *unit, CXCursor cursor);
CPlace c_unit_end(const CUnit *unit, CXCursor cursor);
/* The last macro of that name, or NULL. */
const CMacro *c_unit_macro(const CUnit *unit, const char *name);
/* Which lines of the project libclang read, so that what it passed over can be checked. */
CCoverage c_unit_coverage(const CUnit *unit);

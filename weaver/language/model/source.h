/* The files that designers write, and places in them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

enum { SOURCE_MAX_SIZE = 1 << 20 };

typedef enum { SOURCE_ASPECT, SOURCE_SPEC, SOURCE_TABLE } SourceKind;

typedef struct {
    SourceKind kind;
    const char *path; /* As it was opened: for messages and dependency files. */
    const char *name; /* Never absolute: for manifests and generated code. */
    const char *text; /* The file's own bytes, and a NUL. */
    size_t length;
} Source;

/* As manifests spell it. */
const char *source_kind_name(SourceKind kind);
/* Where `relative` leads from the folder of the file at `path`. */
const char *source_beside(Arena *arena, const char *path, const char *relative);
/* Whether its ending is a table's. */
bool source_names_table(const char *path);

/* A run of bytes. A zeroed Span is nowhere. */
typedef struct {
    const Source *source;
    uint32_t offset, length;
    uint32_t line; /* Of the first byte, from 1. */
} Span;

/* From the start of `first` to the end of `last`. */
Span span_join(Span first, Span last);
char *span_text(Arena *arena, Span span);
/* Finds the line by counting, so it suits errors better than loops. */
Span span_at(const Source *source, size_t offset, size_t length);

/* Small questions about libclang's cursors. */
#pragma once

#include <clang-c/Index.h>

#include "base/arena.h"

typedef LIST(CXCursor) CCursors;

/* Moves one of libclang's strings into the arena. */
const char *c_string(Arena *arena, CXString string);
/* The name that the source gives it, which may be empty. */
const char *c_name(Arena *arena, CXCursor cursor);
CCursors c_children(Arena *arena, CXCursor parent);
/* Every cursor of one kind below it, at any depth. */
CCursors c_descendants(Arena *arena, CXCursor parent, enum CXCursorKind kind);
CCursors c_parameters(Arena *arena, CXCursor function);
/* A declaration as libclang would write it, with its attributes and without its body. */
const char *c_declaration_text(Arena *arena, CXCursor cursor);

/* These two include templates. */
bool c_is_function(CXCursor cursor);
bool c_is_class(CXCursor cursor);
/* extern "C". */
bool c_is_linkage(CXCursor cursor);
/* Of a field, through any anonymous structs around it. */
bool c_is_in_union(CXCursor field);
bool c_is_deleted(CXCursor function);

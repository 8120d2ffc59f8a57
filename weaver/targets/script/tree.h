/* Syntax trees from tree-sitter, over a source's own bytes. */
#pragma once

#include <tree_sitter/api.h>

#include "weaver/language/model/diagnostics.h"

/* No tree is deeper, so one may be walked by recursion. */
enum { TREE_MAX_DEPTH = 2000 };

/* Parses `bytes`: the source's text, or a copy of the same length with whatever the grammar cannot
 * read blanked out. Bytes that are not UTF-8 pass as letters. When the source does not parse, it
 * says where and returns false. The tree lives in the diagnostics' arena. */
bool tree_parse(const TSLanguage *grammar, const char *language, const Source *source,
                const char *bytes, Diagnostics *diagnostics, TSNode *root);

/* These take a null node too, which is of no type and has no fields or children. */
bool tree_is(TSNode node, const char *type);
TSNode tree_field(TSNode node, const char *name);
/* The first child of this type. */
TSNode tree_child(TSNode node, const char *type);

/* The named children, comments aside. Asking tree-sitter for each by number takes square time. */
typedef LIST(TSNode) TreeNodes;
TreeNodes tree_children(Arena *arena, TSNode node);

Span tree_span(const Source *source, TSNode node);
char *tree_text(Arena *arena, const Source *source, TSNode node);

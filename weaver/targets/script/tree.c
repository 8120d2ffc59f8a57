#include "weaver/targets/script/tree.h"

#include <string.h>

static void release_tree(void *tree) { ts_tree_delete(tree); }

/* tree-sitter takes a NUL for the end, and stops a token at a byte that is not UTF-8. */
static const char *readable(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_copy(arena, bytes, length);
    for (size_t at = 0; (at += utf8_valid_length(copy + at, length - at)) < length;) copy[at] = '_';
    for (size_t at = 0; at < length; at++)
        if (!copy[at]) copy[at] = '_';
    return copy;
}

static bool is_too_deep(TSNode root, TSNode *deepest) {
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    int depth = 0;
    while (depth >= 0 && depth < TREE_MAX_DEPTH) {
        if (ts_tree_cursor_goto_first_child(&cursor)) {
            depth++;
            continue;
        }
        while (!ts_tree_cursor_goto_next_sibling(&cursor) && depth-- > 0)
            ts_tree_cursor_goto_parent(&cursor);
    }
    *deepest = ts_tree_cursor_current_node(&cursor);
    ts_tree_cursor_delete(&cursor);
    return depth >= 0;
}

/* The innermost part of the first stretch that made no sense. */
static TSNode first_error(TSNode root) {
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    TSNode found = root;
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;) {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        bool is_wrong = ts_node_has_error(node) || tree_is(node, "ERROR");
        if (is_wrong) found = node;
        more = is_wrong ? ts_tree_cursor_goto_first_child(&cursor)
                        : ts_tree_cursor_goto_next_sibling(&cursor);
    }
    ts_tree_cursor_delete(&cursor);
    return found;
}

bool tree_parse(const TSLanguage *grammar, const char *language, const Source *source,
                const char *bytes, Diagnostics *diagnostics, TSNode *root) {
    Arena scratch = {0};
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, grammar);
    TSTree *tree = ts_parser_parse_string(parser, NULL, readable(&scratch, bytes, source->length),
                                          (uint32_t)source->length);
    ts_parser_delete(parser);
    arena_free(&scratch);
    if (!tree)
        return diagnose_error(diagnostics, (Span){0}, "this tree-sitter cannot read our %s grammar",
                              language);
    *root = ts_tree_root_node(arena_defer(diagnostics->arena, release_tree, tree));

    TSNode wrong;
    if (is_too_deep(*root, &wrong))
        return diagnose_error(diagnostics, tree_span(source, wrong),
                              "this is nested more than %d deep", TREE_MAX_DEPTH);
    if (!ts_node_has_error(*root)) return true;
    wrong = first_error(*root);
    if (ts_node_is_missing(wrong))
        return diagnose_error(diagnostics, tree_span(source, wrong),
                              "this does not parse as %s: '%s' is missing", language,
                              ts_node_type(wrong));
    return diagnose_error(diagnostics, tree_span(source, wrong), "this does not parse as %s",
                          language);
}

bool tree_is(TSNode node, const char *type) {
    return !ts_node_is_null(node) && strcmp(ts_node_type(node), type) == 0;
}

TSNode tree_field(TSNode node, const char *name) {
    return ts_node_is_null(node) ? node
                                 : ts_node_child_by_field_name(node, name, (uint32_t)strlen(name));
}

TSNode tree_child(TSNode node, const char *type) {
    for (uint32_t i = 0; !ts_node_is_null(node) && i < ts_node_child_count(node); i++)
        if (tree_is(ts_node_child(node, i), type)) return ts_node_child(node, i);
    return (TSNode){0};
}

TreeNodes tree_children(Arena *arena, TSNode node) {
    TreeNodes children = {0};
    if (ts_node_is_null(node) || !ts_node_named_child_count(node)) return children;
    TSTreeCursor cursor = ts_tree_cursor_new(node);
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
         more = ts_tree_cursor_goto_next_sibling(&cursor)) {
        TSNode child = ts_tree_cursor_current_node(&cursor);
        if (ts_node_is_named(child) && !tree_is(child, "comment"))
            LIST_PUSH(arena, &children, child);
    }
    ts_tree_cursor_delete(&cursor);
    return children;
}

Span tree_span(const Source *source, TSNode node) {
    uint32_t start = ts_node_start_byte(node);
    return (Span){source, start, ts_node_end_byte(node) - start, ts_node_start_point(node).row + 1};
}

char *tree_text(Arena *arena, const Source *source, TSNode node) {
    return span_text(arena, tree_span(source, node));
}

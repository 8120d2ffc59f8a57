#include "weaver/targets/csharp/file.h"

#include "weaver/print/edits.h"
#include <string.h>

const TSLanguage *tree_sitter_c_sharp(void);

static void find_directives(Arena *arena, CsFile *file) {
    static const struct {
        const char *word;
        int kind;
    } words[] = {{"if", DIRECTIVE_IF},
                 {"elif", DIRECTIVE_ELSE},
                 {"else", DIRECTIVE_ELSE},
                 {"endif", DIRECTIVE_END}};
    const char *text = file->source->text;
    const char *line = text + edits_first_offset(text, file->source->length);
    for (uint32_t number = 1; *line; number++) {
        const char *at = line + strspn(line, " \t"), *end = line + strcspn(line, "\r\n");
        for (size_t i = 0; *at == '#' && i < COUNT_OF(words); i++)
            if (!strncmp(at + 1 + strspn(at + 1, " \t"), words[i].word, strlen(words[i].word)))
                LIST_PUSH(arena, &file->directives,
                          (CsDirective){words[i].kind, (uint32_t)(line - text),
                                        (uint32_t)(end - text), number});
        line = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    }
}

/* A shader in a string has directives too. */
static void drop_quoted_directives(CsFile *file) {
    size_t kept = 0;
    for (size_t i = 0; i < file->directives.count; i++) {
        CsDirective directive = file->directives.items[i];
        const char *type = ts_node_type(
            ts_node_descendant_for_byte_range(file->root, directive.start, directive.end));
        if (!strstr(type, "string") && strcmp(type, "comment") != 0)
            file->directives.items[kept++] = directive;
    }
    file->directives.count = kept;
}

static void blank(char *bytes, uint32_t start, uint32_t end) {
    for (uint32_t at = start; at < end; at++)
        if (bytes[at] != '\n') bytes[at] = ' ';
}

static void blank_later_branches(Arena *arena, CsFile *file, char *bytes) {
    const CsDirective *first = NULL;
    int depth = 0;
    for (size_t i = 0; i < file->directives.count; i++) {
        const CsDirective *directive = &file->directives.items[i];
        if (!first && directive->kind == DIRECTIVE_ELSE) first = directive;
        if (first && directive->kind == DIRECTIVE_IF) depth++;
        if (!first || directive->kind != DIRECTIVE_END || depth-- > 0) continue;
        blank(bytes, first->start, directive->start);
        LIST_PUSH(arena, &file->unread,
                  (Span){file->source, first->start, directive->start - first->start, first->line});
        first = NULL;
        depth = 0;
    }
}

static bool parse(CsFile *file, const char *bytes, Diagnostics *diagnostics) {
    return tree_parse(tree_sitter_c_sharp(), "C#", file->source, bytes, diagnostics, &file->root);
}

/* The grammar takes an #if only around whole declarations, statements and expressions. A file that
 * has one elsewhere is read with its branches run together, or else with the first of each. */
static bool parse_branches(CsFile *file, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const Source *source = file->source;
    Diagnostics trial = {.arena = arena};
    if (!file->directives.count) return parse(file, source->text, diagnostics);
    if (parse(file, source->text, &trial)) return true;
    char *bytes = arena_copy(arena, source->text, source->length);
    for (size_t i = 0; i < file->directives.count; i++)
        blank(bytes, file->directives.items[i].start, file->directives.items[i].end);
    if (parse(file, bytes, &trial)) return true;
    blank_later_branches(arena, file, bytes);
    return parse(file, bytes, diagnostics);
}

CsFile *cs_file_parse(const Source *source, const char *path, Diagnostics *diagnostics) {
    size_t plain = strlen(source->text);
    if (plain < source->length) {
        diagnose_error(diagnostics, span_at(source, plain, 0),
                       "this file holds a zero byte; if it is UTF-16, save it as UTF-8");
        return NULL;
    }
    CsFile *file = ARENA_NEW(diagnostics->arena, CsFile);
    *file = (CsFile){.source = source, .path = path};
    find_directives(diagnostics->arena, file);
    if (!parse_branches(file, diagnostics)) return NULL;
    drop_quoted_directives(file);
    return file;
}

bool cs_file_splits_directive(const CsFile *file, uint32_t start, uint32_t end) {
    int depth = 0;
    for (size_t i = 0; i < file->directives.count; i++) {
        const CsDirective *directive = &file->directives.items[i];
        if (directive->start < start || directive->start >= end) continue;
        if (directive->kind != DIRECTIVE_IF && !depth) return true;
        depth += (directive->kind == DIRECTIVE_IF) - (directive->kind == DIRECTIVE_END);
    }
    return depth != 0;
}

const char *cs_text(Arena *arena, const CsFile *file, TSNode node) {
    return ts_node_is_null(node) ? "" : tree_text(arena, file->source, node);
}

const char *cs_words(Arena *arena, const CsFile *file, TSNode node) {
    char *words = arena_strdup(arena, cs_text(arena, file, node)), *end = words;
    for (const char *at = words; *at;) {
        const char *next = at + strspn(at, " \t\r\n");
        if (!strncmp(next, "//", 2)) next += strcspn(next, "\r\n");
        if (!strncmp(next, "/*", 2)) next = strstr(next + 2, "*/") + 2;
        if (next == at)
            *end++ = *next++;
        else if (end > words && end[-1] != ' ')
            *end++ = ' ';
        at = next;
    }
    *end = '\0';
    return words;
}

const char *cs_name(Arena *arena, const CsFile *file, TSNode node) {
    const char *text = cs_text(arena, file, node);
    return text + (*text == '@');
}

bool cs_has_modifier(const CsFile *file, TSNode node, const char *word) {
    for (uint32_t i = 0; !ts_node_is_null(node) && i < ts_node_child_count(node); i++) {
        TSNode child = ts_node_child(node, i);
        Span span = tree_span(file->source, child);
        if (tree_is(child, "modifier") && span.length == strlen(word) &&
            !memcmp(file->source->text + span.offset, word, span.length))
            return true;
    }
    return false;
}

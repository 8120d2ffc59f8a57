#include "weaver/language/model/source.h"

#include <string.h>
#include <strings.h>

Span span_join(Span first, Span last) {
    uint32_t end = last.offset + last.length;
    if (end > first.offset) first.length = end - first.offset;
    return first;
}

char *span_text(Arena *arena, Span span) {
    return arena_copy(arena, span.source->text + span.offset, span.length);
}

Span span_at(const Source *source, size_t offset, size_t length) {
    Span span = {source, (uint32_t)offset, (uint32_t)length, 1};
    for (const char *at = source->text; at < source->text + offset; at++)
        span.line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
    return span;
}

const char *source_kind_name(SourceKind kind) {
    static const char *const names[] = {"aspect", "spec", "table"};
    return names[kind];
}

const char *source_beside(Arena *arena, const char *path, const char *relative) {
    const char *slash = strrchr(path, '/');
    return arena_printf(arena, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, relative);
}

bool source_names_table(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && (!strcasecmp(ending, ".csv") || !strcasecmp(ending, ".tsv"));
}

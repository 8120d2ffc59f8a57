#include "weaver/origins/search.h"

#include <string.h>

#include "weaver/language/model/numeral.h"

/* How much of a long line is kept on each side of a number. */
enum { MARGIN = 100 };

NumberHit *search_add_data(Search *search, const GameFile *file, const char *at) {
    bool is_signed = *at == '-';
    size_t length = numeral_length(at + is_signed, 0), offset = (size_t)(at - file->source.text);
    GameNumber number = {.is_whole = true,
                         .offset = (uint32_t)offset,
                         .length = (uint32_t)length + is_signed,
                         .spelling = arena_copy(search->arena, at, length + is_signed)};
    if (!length || !numeral_read(number.spelling, 0, &number.type, &number.value)) return NULL;

    /* Hits come in order, so lines are counted on from the one before. */
    const GameNumber *last =
        search->hits.count ? &search->hits.items[search->hits.count - 1].number : NULL;
    if (last && last->offset > offset) last = NULL;
    size_t counted = last ? last->offset : 0;
    Source rest = {.text = file->source.text + counted};
    number.line = (last ? last->line - 1 : 0) + span_at(&rest, offset - counted, 0).line;

    Holder *holder = ARENA_NEW(search->arena, Holder);
    *holder = (Holder){.kind = HOLDER_DATA, .name = search->from->pattern.text};
    number.holder = holder;
    LIST_PUSH(search->arena, &search->hits, (NumberHit){.file = file, .number = number});
    return &search->hits.items[search->hits.count - 1];
}

static void add_plain(Text *out, const char *from, const char *to) {
    size_t before = out->length;
    text_add_utf8(out, from, (size_t)(to - from));
    for (size_t i = before; i < out->length; i++)
        if ((unsigned char)out->data[i] < ' ' || out->data[i] == '\x7f') out->data[i] = ' ';
}

const char *search_line(Arena *arena, const GameFile *file, size_t offset, size_t length,
                        uint32_t *column) {
    const char *text = file->source.text, *at = text + offset, *start = at, *end = at + length;
    while (start > text && at - start < MARGIN && !strchr("\r\n", start[-1])) start--;
    while (start < at && (strchr(" \t", *start) || (*start & 0xc0) == 0x80)) start++;
    while (!strchr("\r\n", *end) && (end < at + length + MARGIN || (*end & 0xc0) == 0x80)) end++;
    while (end > at + length && strchr(" \t", end[-1])) end--;
    Text *line = arena_text(arena);
    add_plain(line, start, at);
    if (column) *column = (uint32_t)line->length;
    add_plain(line, at, end);
    return text_string(line);
}

void search_note(const Search *search, const GameFile *file, size_t offset) {
    diagnose_note(search->diagnostics, "%s:%u: %s", file->source.name,
                  span_at(&file->source, offset, 0).line,
                  search_line(search->arena, file, offset, 0, NULL));
}

void search_note_hits(const Search *search) {
    size_t count = search->hits.count;
    for (size_t i = 0; i < count && i < NOTES_SHOWN; i++)
        search_note(search, search->hits.items[i].file, search->hits.items[i].number.offset);
    if (count > NOTES_SHOWN)
        diagnose_note(search->diagnostics, "and %zu more", count - NOTES_SHOWN);
}

#include "weaver/print/edits.h"

#include <string.h>

#include "weaver/print/code.h"

static int turn_of(const SourceEdit *edit) {
    return edit->end > edit->start ? 2 : (edit->wraps > 0) - (edit->wraps < 0);
}

static bool goes_before(const SourceEdit *added, const SourceEdit *other) {
    if (added->start != other->start) return added->start < other->start;
    if (turn_of(added) != turn_of(other)) return turn_of(added) < turn_of(other);
    return added->wraps < 0 ? added->wraps >= other->wraps : added->wraps > other->wraps;
}

/* They come nearly in order, so this seldom moves any. */
void edits_add(Arena *arena, SourceEdits *edits, SourceEdit edit) {
    LIST_PUSH(arena, edits, edit);
    SourceEdit *at = &edits->items[edits->count - 1];
    for (; at > edits->items && goes_before(&edit, at - 1); at--) *at = at[-1];
    *at = edit;
}

void edits_wrap(Arena *arena, SourceEdits *edits, size_t start, size_t end, const char *before,
                const char *after) {
    ptrdiff_t length = (ptrdiff_t)(end - start);
    edits_add(arena, edits, (SourceEdit){start, start, before, .wraps = length});
    edits_add(arena, edits, (SourceEdit){end, end, after, .wraps = -length});
}

const char *edits_take(Arena *arena, SourceEdits *edits, const char *text, size_t start,
                       size_t end) {
    Text taken = {0};
    size_t done = start, kept = 0;
    for (size_t i = 0; i < edits->count; i++) {
        SourceEdit edit = edits->items[i];
        bool is_inside = (edit.start > start || (edit.start == start && turn_of(&edit) > 0)) &&
                         (edit.start < end || (edit.start == end && turn_of(&edit) < 0));
        if (!is_inside) {
            edits->items[kept++] = edit;
            continue;
        }
        text_add_bytes(&taken, text + done, edit.start - done);
        text_add(&taken, edit.text);
        done = edit.end;
    }
    edits->count = kept;
    text_add_bytes(&taken, text + done, end - done);
    return code_keep(arena, &taken);
}

size_t edits_first_offset(const char *text, size_t length) {
    return length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

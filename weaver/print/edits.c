#include "weaver/print/edits.h"

#include <string.h>

/* They come nearly in order, so this seldom moves any. */
void edits_add(Arena *arena, SourceEdits *edits, SourceEdit edit) {
    LIST_PUSH(arena, edits, edit);
    SourceEdit *at = &edits->items[edits->count - 1];
    for (; at > edits->items && at[-1].start > edit.start; at--) *at = at[-1];
    *at = edit;
}

size_t edits_first_offset(const char *text, size_t length) {
    return length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

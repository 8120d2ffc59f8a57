#include "server/push/diff.h"

#include <string.h>

enum { MAX_LOOK_AHEAD = 400, TELLING_LENGTH = 12 };

static Lines lines_of(Arena *arena, const char *text) {
    Lines lines = {0};
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        LIST_PUSH(arena, &lines, (Line){text, length - (length && text[length - 1] == '\r')});
    }
    return lines;
}

static bool meet(Lines a, size_t i, Lines b, size_t j) {
    if (i >= a.count || j >= b.count) return i == a.count && j == b.count;
    return a.items[i].length == b.items[j].length &&
           !memcmp(a.items[i].start, b.items[j].start, a.items[i].length);
}

/* A lone brace says little, so a short line counts only if the next agrees too. */
static bool agree(Lines a, size_t i, Lines b, size_t j) {
    if (!meet(a, i, b, j)) return false;
    if (i == a.count) return true;
    size_t indent = strspn(a.items[i].start, " \t");
    return a.items[i].length >= indent + TELLING_LENGTH || meet(a, i + 1, b, j + 1);
}

static void find_agreement(Lines a, size_t *i, Lines b, size_t *j) {
    for (size_t far = 1; far < MAX_LOOK_AHEAD; far++)
        for (size_t x = *i, y = *j + far; x <= *i + far; x++, y--) {
            if (!agree(a, x, b, y)) continue;
            *i = x, *j = y;
            return;
        }
    *i = a.count, *j = b.count;
}

Diff diff_make(Arena *arena, const char *before, const char *after) {
    Lines a = lines_of(arena, before), b = lines_of(arena, after);
    Diff diff = {.before = a, .after = b};
    for (size_t i = 0, j = 0;;) {
        while (i < a.count && meet(a, i, b, j)) i++, j++;
        if (meet(a, i, b, j)) return diff;
        size_t from = i, to = j;
        find_agreement(a, &i, b, &j);
        LIST_PUSH(arena, &diff.hunks, (Hunk){{from, i}, {to, j}});
        diff.size += i - from + j - to;
    }
}

static bool same_change(const Diff *a, Hunk x, const Diff *b, Hunk y) {
    size_t count = x.after.to - x.after.from;
    bool same = x.before.from == y.before.from && x.before.to == y.before.to &&
                count == y.after.to - y.after.from;
    for (size_t i = 0; same && i < count; i++)
        same = meet(a->after, x.after.from + i, b->after, y.after.from + i);
    return same;
}

static void add_lines(Text *out, Lines lines, LineRun run, const char *line_end) {
    for (size_t i = run.from; i < run.to && i < lines.count; i++) {
        text_add_bytes(out, lines.items[i].start, lines.items[i].length);
        text_add(out, line_end);
    }
}

const char *diff_merge(Arena *arena, const char *base, const char *mine, const char *theirs) {
    Diff own = diff_make(arena, base, mine), other = diff_make(arena, base, theirs);
    const char *line_end = strstr(mine, "\r\n") ? "\r\n" : "\n";
    Text *merged = arena_text(arena);
    size_t done = 0, shift = 0; /* Line n of the base is my line n + shift, which may wrap. */
    bool changed = false;
    for (size_t i = 0, passed = 0; i < other.hunks.count; i++) {
        Hunk hunk = other.hunks.items[i];
        bool have = false;
        for (; passed < own.hunks.count; passed++) {
            Hunk edit = own.hunks.items[passed];
            bool together = edit.before.from == hunk.before.from;
            if (!together && edit.before.from >= hunk.before.to) break;
            if (same_change(&own, edit, &other, hunk))
                have = true;
            else if (together || edit.before.to > hunk.before.from)
                return NULL;
            shift = edit.after.to - edit.before.to;
        }
        if (have) continue;
        add_lines(merged, own.after, (LineRun){done, hunk.before.from + shift}, line_end);
        add_lines(merged, other.after, hunk.after, line_end);
        done = hunk.before.to + shift;
        changed = true;
    }
    add_lines(merged, own.after, (LineRun){done, own.after.count}, line_end);
    return changed ? text_string(merged) : mine;
}

#include "weaver/targets/script/listing.h"

#include <stdlib.h>
#include <string.h>

#include "weaver/language/model/numeral.h"

struct LineComment {
    const char *text; /* Of the comment that starts on the line, or NULL. */
    bool is_alone;    /* No code comes before it. */
};

/* The first line of a comment, without its marks, or the tags of C#'s documentation. */
static const char *words_of(Arena *arena, const char *comment) {
    const char *at = comment + strspn(comment, "-/*[=");
    char *words = arena_copy(arena, at, strcspn(at, "\r\n")), *end = words;
    for (at = words; *at; at++) {
        if (*at == '<' && !strncmp(comment, "///", 3) && strchr(at, '>'))
            at = strchr(at, '>');
        else if (end > words || *at != ' ')
            *end++ = *at;
    }
    const char *marks = !strncmp(comment, "--[", 3) ? "]=- \t" : "-/*= \t";
    while (end > words && strchr(marks, end[-1])) end--;
    *end = '\0';
    return words;
}

static void note_comment(NumberListing *listing, TSNode node) {
    TSPoint start = ts_node_start_point(node);
    const char *line = listing->source->text + ts_node_start_byte(node) - start.column;
    listing->comments[start.row] = (struct LineComment){
        words_of(listing->arena, tree_text(listing->arena, listing->source, node)),
        strspn(line, " \t") >= start.column};
}

NumberListing listing_start(Arena *arena, const Source *source, Language language, TSNode root,
                            FileNumbers *out) {
    NumberListing listing = {
        arena, source, language, out,
        arena_alloc(arena, ts_node_end_point(root).row + 1, sizeof *listing.comments)};
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    for (bool more = true; more;) {
        TSNode node = ts_tree_cursor_current_node(&cursor);
        if (tree_is(node, "comment")) note_comment(&listing, node);
        if (ts_tree_cursor_goto_first_child(&cursor)) continue;
        while (more && !ts_tree_cursor_goto_next_sibling(&cursor))
            more = ts_tree_cursor_goto_parent(&cursor);
    }
    ts_tree_cursor_delete(&cursor);
    return listing;
}

static const char *comment_beside(const NumberListing *listing, uint32_t row) {
    const char *text = listing->comments[row].text;
    return text && *text ? text : NULL;
}

static const char *comment_above(const NumberListing *listing, uint32_t row) {
    const char *text = NULL;
    while (row-- > 0 && listing->comments[row].is_alone) {
        const char *line = comment_beside(listing, row);
        if (line) text = text ? arena_printf(listing->arena, "%s %s", line, text) : line;
    }
    return text;
}

Holder *listing_hold(NumberListing *listing, Holder holder, TSNode name, TSNode value) {
    uint32_t row = ts_node_start_point(name).row;
    holder.line = row + 1;
    holder.start = holder.end = holder.name_offset = ts_node_start_byte(name);
    if (!ts_node_is_null(value)) {
        holder.start = ts_node_start_byte(value);
        holder.end = ts_node_end_byte(value);
    }
    holder.comment = comment_beside(listing, row);
    if (!holder.comment) holder.comment = comment_above(listing, row);
    holder.place = PLACE_UNKNOWN;
    Holder *kept = ARENA_NEW(listing->arena, Holder);
    *kept = holder;
    LIST_PUSH(listing->arena, &listing->out->holders, kept);
    return kept;
}

static void add_steps(Arena *arena, const CellTrail *trail, GameNumber *number) {
    if (!trail) return;
    add_steps(arena, trail->before, number);
    LIST_PUSH(arena, &number->steps, trail->step);
}

bool listing_add(NumberListing *listing, NumberPlace place, TSNode node) {
    Span span = tree_span(listing->source, node);
    const char *text = listing->source->text + span.offset;
    size_t sign = *text == '-';
    if (sign + numeral_length(text + sign, listing->language) != span.length) return false;
    GameNumber number = {place.holder,
                         .is_whole = place.is_whole,
                         .offset = span.offset,
                         .length = span.length,
                         .line = span.line,
                         .spelling = span_text(listing->arena, span),
                         .comment = comment_beside(listing, span.line - 1)};
    if (!numeral_read(number.spelling, listing->language, &number.type, &number.value))
        return false;
    add_steps(listing->arena, place.trail, &number);
    if (place.holder) LIST_PUSH(listing->arena, &listing->out->numbers, number);
    return true;
}

static int by_name_offset(const void *a, const void *b) {
    const Holder *first = *(const Holder *const *)a, *second = *(const Holder *const *)b;
    return (first->name_offset > second->name_offset) - (first->name_offset < second->name_offset);
}

static int by_offset(const void *a, const void *b) {
    const GameNumber *first = a, *second = b;
    return (first->offset > second->offset) - (first->offset < second->offset);
}

void listing_finish(NumberListing *listing) {
    LIST_SORT(listing->out->holders, by_name_offset);
    LIST_SORT(listing->out->numbers, by_offset);
}

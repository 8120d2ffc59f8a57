/* Adds settings to a difficulty, laid out like their neighbours. */
#include <string.h>

#include "server/pull/rewrite.h"
#include "weaver/language/parse/lexer.h"

static const char blanks[] = " \t";

static size_t end_of(Span span) { return span.offset + span.length; }

static size_t line_start(const Source *source, size_t offset) {
    while (offset && !strchr("\r\n", source->text[offset - 1])) offset--;
    return offset;
}

static const char *indentation_at(Arena *arena, const Source *source, size_t offset) {
    const char *line = source->text + line_start(source, offset);
    return arena_copy(arena, line, strspn(line, blanks));
}

/* What to put before an addition, and where. */
typedef struct {
    Span place;
    const char *lead;
} Opening;

/* A new line below the one that `offset` is in, with the same line end, if only a comment follows
 * there. Otherwise a space at `offset` itself. */
static Opening open_after(Arena *arena, const Source *source, size_t offset,
                          const char *indentation) {
    const char *rest = source->text + offset, *next = rest + strspn(rest, blanks);
    const char *end = rest + strcspn(rest, "\r\n");
    if (next != end && strncmp(next, "//", 2) != 0)
        return (Opening){span_at(source, offset, 0), " "};
    return (Opening){
        span_at(source, (size_t)(end - source->text), 0),
        arena_printf(arena, "%.*s%s", strncmp(end, "\r\n", 2) ? 1 : 2, end, indentation)};
}

/* The first token that ends at or after an offset. */
static const Token *token_reaching(Arena *arena, const Source *source, size_t offset) {
    const Token *token = lexer_run(arena, source);
    while (end_of(token->span) < offset) token++;
    return token;
}

/* After the last token in the block, and indented like the first. */
static Opening open_in_block(Arena *arena, const Difficulty *block) {
    const Source *source = block->span.source;
    const Token *first = token_reaching(arena, source, end_of(block->name.span)) + 2;
    const Token *closer = first;
    while (end_of(closer->span) < end_of(block->span)) closer++;
    const char *outer = indentation_at(arena, source, block->span.offset);
    const char *inner = first != closer && first->starts_line
                            ? indentation_at(arena, source, first->span.offset)
                            : arena_printf(arena, "%s%s", outer, *outer ? outer : "    ");
    return open_after(arena, source, end_of(closer[-1].span), inner);
}

static Opening open_below_declaration(Arena *arena, const Variable *variable) {
    Span literal = variable->from ? variable->from->span : variable->initial.literal->span;
    const Token *token = token_reaching(arena, literal.source, end_of(literal));
    while (strcmp(token->text, ";") != 0) token++;
    return open_after(arena, literal.source, end_of(token->span),
                      indentation_at(arena, literal.source, variable->name.span.offset));
}

/* The difficulty's block in the parameter's own aspect, or else its first. Normal may have none. */
static const Difficulty *find_block(const AspectSet *set, const char *name, const Aspect *aspect) {
    const Difficulty *found = NULL;
    for (size_t i = 0; i < set->difficulties.count; i++) {
        const Difficulty *block = set->difficulties.items[i];
        if (!strcmp(block->name.text, name) && (!found || block->aspect == aspect)) found = block;
    }
    return found;
}

void rewrite_add_settings(Rewrite *rewrite, const char *difficulty, const Variable *variable,
                          Strings lines) {
    Arena *arena = rewrite->arena;
    const Difficulty *block = find_block(rewrite->set, difficulty, variable->aspect);
    Opening opening = block ? open_in_block(arena, block) : open_below_declaration(arena, variable);
    Text *text = arena_text(arena), *summary = arena_text(arena);
    text_printf(summary, "added to %s:", difficulty);
    if (!block) text_printf(text, "%sdifficulty %s {", opening.lead, difficulty);
    for (size_t i = 0; i < lines.count; i++) {
        text_printf(text, "%s%s", block ? opening.lead : " ", lines.items[i]);
        text_printf(summary, " %s", lines.items[i]);
    }
    if (!block) text_add(text, " }");
    LIST_PUSH(arena, &rewrite->patches,
              (Patch){opening.place, text_string(text), text_string(summary)});
}

/* Patterns in code, such as "damage = $*(roll()+1)". They match tokens, so spaces and comments do
 * not matter. */
#include <stdlib.h>
#include <string.h>

#include "weaver/origins/search.h"

typedef LIST(CodeToken) Tokens;

/* All that start before `stop`, and `extra` more. The last is a CODE_END. */
static Tokens cut(Arena *arena, CodeLexer lexer, const char *stop, size_t extra) {
    Tokens tokens = {0};
    for (CodeToken token; (token = tokens_next(&lexer)).kind != CODE_END;) {
        if (token.kind == CODE_LINE_END) continue;
        if (token.start >= stop && !extra--) break;
        LIST_PUSH(arena, &tokens, token);
    }
    LIST_PUSH(arena, &tokens, (CodeToken){.start = lexer.end, .kind = CODE_END});
    return tokens;
}

static int by_offset(const void *offset, const void *element) {
    const GameNumber *number = element;
    uint32_t at = *(const uint32_t *)offset;
    return at < number->offset ? -1 : at >= number->offset + number->length;
}

/* Where the pattern has the minus sign, as in "speed = -$", the number is what follows that. */
static bool number_at(const GameFile *file, uint32_t offset, GameNumber *out) {
    const FileNumbers *listed = &file->listed;
    const GameNumber *number = listed->numbers.count
                                   ? bsearch(&offset, listed->numbers.items, listed->numbers.count,
                                             sizeof *number, by_offset)
                                   : NULL;
    if (!number) return false;
    *out = *number;
    uint32_t skipped = offset - number->offset;
    if (!skipped) return true;
    if (skipped != strspn(number->spelling, "- \t")) return false;
    out->offset += skipped;
    out->length -= skipped;
    out->spelling += skipped;
    out->is_whole = false;
    out->value = out->type == VALUE_INT ? (Value){.u = -out->value.u} : (Value){.f = -out->value.f};
    return true;
}

static bool match_at(Arena *arena, Entry entry, const CodeToken *wanted, const CodeToken *token,
                     GameNumbers *out) {
    const char *text = entry.file->source.text;
    for (; wanted->kind != CODE_END; wanted++) {
        if (!tokens_is(wanted, "$")) {
            if (token->length != wanted->length ||
                memcmp(token->start, wanted->start, token->length) != 0)
                return false;
            token++;
            continue;
        }
        GameNumber number;
        if (!number_at(entry.file, (uint32_t)(token->start - text), &number) ||
            number.offset >= entry.holder->end)
            return false;
        LIST_PUSH(arena, out, number);
        while (token->start < text + number.offset + number.length) token++;
    }
    return true;
}

GameNumbers pattern_find(Arena *arena, Entry entry, const char *pattern) {
    const Source *source = &entry.file->source;
    const Holder *holder = entry.holder;
    size_t length = strlen(pattern);
    Tokens wanted =
        cut(arena, tokens_start(entry.file->rules, pattern, length), pattern + length, 0);
    CodeLexer lexer = tokens_start(entry.file->rules, source->text, source->length);
    bool with_name = holder->name_offset && holder->name_offset < holder->start;
    lexer.at = lexer.counted = source->text + (with_name ? holder->name_offset : holder->start);
    Tokens tokens = cut(arena, lexer, source->text + holder->end, wanted.count);

    GameNumbers found = {0};
    for (const CodeToken *token = tokens.items; token->kind != CODE_END; token++) {
        size_t before = found.count;
        /* "$" alone fits -5 at its sign, and again at its digit. */
        const GameNumber *last = before ? &found.items[before - 1] : NULL;
        if (!match_at(arena, entry, wanted.items, token, &found) ||
            (last && found.count > before &&
             found.items[before].offset < last->offset + last->length))
            found.count = before;
    }
    return found;
}

typedef struct {
    const GameFile *file;
    uint32_t offset;
    size_t distance;
} Nearby;

static int by_distance(const void *a, const void *b) {
    const Nearby *first = a, *second = b;
    if (first->distance != second->distance) return first->distance < second->distance ? -1 : 1;
    return (int)first->offset - (int)second->offset;
}

/* How many of the pattern's tokens the line lacks. */
static size_t count_missing(Tokens wanted, const char *line) {
    size_t missing = 0;
    for (const CodeToken *token = wanted.items; token->kind != CODE_END; token++)
        if (!memmem(line, strlen(line), token->start, token->length))
            missing += token->kind == CODE_WORD ? 3 : 1;
    return missing;
}

void pattern_note_nearest(const Search *search, Entries entries) {
    Arena *arena = search->arena;
    const char *pattern = search->from->pattern.text ? search->from->pattern.text : "";
    size_t length = strlen(pattern);
    Tokens wanted = cut(arena, tokens_start((TokenRules){0}, pattern, length), pattern + length, 0);
    LIST(Nearby) lines = {0};
    for (const Entry *entry = entries.items; entry < LIST_END(&entries); entry++) {
        uint32_t last_line = 0;
        for (size_t i = 0; i < entry->file->listed.numbers.count; i++) {
            const GameNumber *number = &entry->file->listed.numbers.items[i];
            if (number->offset < entry->holder->start || number->offset >= entry->holder->end ||
                number->line == last_line)
                continue;
            last_line = number->line;
            const char *line = search_line(arena, entry->file, number->offset, 0, NULL);
            LIST_PUSH(arena, &lines,
                      (Nearby){entry->file, number->offset, count_missing(wanted, line)});
        }
        if (!last_line) search_note(search, entry->file, entry->holder->name_offset);
    }
    LIST_SORT(lines, by_distance);
    for (size_t i = 0; i < lines.count && i < NOTES_SHOWN; i++)
        search_note(search, lines.items[i].file, lines.items[i].offset);
}

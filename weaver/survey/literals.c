#include "weaver/survey/literals.h"

#include <ctype.h>
#include <string.h>

#include "weaver/language/model/numeral.h"

enum { LONGEST_COMMENT = 1000 };

typedef struct {
    CellStep steps[LITERALS_MAX_NESTING];
    size_t count;
} CellPath;

/* The words of comments, with one space for each gap and for the marks that start a line. */
static const char *comment_words(Arena *arena, const char *at, const char *end) {
    if (end - at > LONGEST_COMMENT) return NULL;
    char *words = arena_alloc(arena, (size_t)(end - at) + 1, 1), *out = words;
    for (bool starts_line = true; at < end; at++) {
        bool is_gap = isspace((unsigned char)*at) || (starts_line && strchr("/*!<=", *at));
        starts_line = *at == '\n' || (starts_line && is_gap);
        if (!is_gap || (out > words && out[-1] != ' ')) *out++ = is_gap ? (char)' ' : *at;
    }
    while (out > words && strchr(" */", out[-1])) *--out = '\0';
    return *words ? words : NULL;
}

static const char *comment_beside(Lister *lister, const CodeToken *token) {
    if (token->line == lister->commented_line) return lister->comment;
    lister->commented_line = token->line;
    while (token[1].kind != CODE_END && token[1].line == token->line) token++;
    const char *at = token->start + token->length;
    at += strspn(at, " \t");
    const char *end = at[0] != '/'   ? NULL
                      : at[1] == '*' ? strstr(at, "*/")
                      : at[1] == '/' ? at + strcspn(at, "\n")
                                     : NULL;
    return lister->comment = end ? comment_words(lister->arena, at, end) : NULL;
}

static const char *line_start(const char *text, const char *at) {
    while (at > text && at[-1] != '\n') at--;
    return at;
}

/* The comments that have the lines just above to themselves, if `at` starts its own. */
static const char *comment_above(const Lister *lister, const char *at) {
    const char *text = lister->text;
    while (at > text && strchr(" \t", at[-1])) at--;
    if (at == text || at[-1] != '\n') return NULL;
    const char *top = at;
    for (bool in_block = false; top > text && at - top <= LONGEST_COMMENT;) {
        const char *line = line_start(text, top - 1), *first = line + strspn(line, " \t");
        size_t length = (size_t)(top - line);
        bool opens = strncmp(first, "/*", 2) == 0;
        if (!opens && memmem(line, length, "/*", 2)) return NULL;
        in_block |= memmem(line, length, "*/", 2) != NULL;
        if (!in_block && strncmp(first, "//", 2) != 0) break;
        top = line;
        if (opens) break;
    }
    return comment_words(lister->arena, top, at);
}

Holder *literals_add_holder(Lister *lister, HolderKind kind, const char *qualified,
                            const CodeToken *first, const CodeToken *name) {
    Holder *holder = ARENA_NEW(lister->arena, Holder);
    uint32_t offset = (uint32_t)(name->start - lister->text);
    *holder = (Holder){kind,
                       qualified,
                       .comment = comment_beside(lister, name),
                       .line = name->line,
                       .name_offset = offset,
                       .start = offset,
                       .end = offset,
                       .place = PLACE_UNKNOWN};
    if (!holder->comment) holder->comment = comment_above(lister, first->start);
    LIST_PUSH(lister->arena, &lister->out->holders, holder);
    return holder;
}

static bool has_sign(const CodeToken *number) {
    const CodeToken *minus = number - 1;
    if (!tokens_is(minus, "-") ||
        minus->start + 1 + strspn(minus->start + 1, " \t") != number->start)
        return false;
    const CodeToken *before = minus - 1;
    if (before->kind == CODE_WORD) return tokens_is_among(before, " return case else ");
    return !tokens_is_among(before, " ) ] ++ -- ") && before->kind != CODE_LITERAL;
}

static CodeTokens without_brackets(CodeTokens value) {
    for (int depth = 0; depth < LITERALS_MAX_NESTING && value.first < value.end &&
                        value.first->kind == '(' && tokens_closer(value.first) == value.end - 1;
         depth++)
        value = (CodeTokens){value.first + 1, value.end - 1};
    return value;
}

/* With no path, the tokens are not a value of their own. */
static void add_literals(Lister *lister, const Holder *holder, CodeTokens tokens,
                         const CellPath *path) {
    if (path) tokens = without_brackets(tokens);
    for (const CodeToken *token = tokens.first; token < tokens.end; token++) {
        bool may_start = token->kind == CODE_LITERAL || token->kind == '.';
        size_t length = may_start ? numeral_length(token->start, lister->language) : 0;
        if (!length) continue;
        const CodeToken *first = token - (token > tokens.first && has_sign(token));
        const char *end = token->start + length;
        /* The lexer cuts 1e-5 and .5 into several tokens. */
        while (token + 1 < tokens.end && token[1].start < end) token++;
        GameNumber number = {holder,
                             .is_whole = path && first == tokens.first && token + 1 == tokens.end,
                             .offset = (uint32_t)(first->start - lister->text),
                             .length = (uint32_t)(end - first->start),
                             .line = first->line,
                             .comment = comment_beside(lister, token)};
        number.spelling = arena_copy(lister->arena, first->start, number.length);
        if (!numeral_read(number.spelling, lister->language, &number.type, &number.value)) continue;
        if (path && path->count) {
            number.steps.count = number.steps.capacity = path->count;
            number.steps.items = arena_alloc(lister->arena, path->count, sizeof(CellStep));
            memcpy(number.steps.items, path->steps, path->count * sizeof(CellStep));
        }
        LIST_PUSH(lister->arena, &lister->out->numbers, number);
    }
}

void literals_add(Lister *lister, const Holder *holder, CodeTokens tokens) {
    add_literals(lister, holder, tokens, NULL);
}

static void mark_value(const Lister *lister, Holder *holder, CodeTokens value) {
    if (value.first >= value.end) return;
    holder->start = (uint32_t)(value.first->start - lister->text);
    holder->end = (uint32_t)(value.end[-1].start - lister->text) + value.end[-1].length;
}

void literals_add_value(Lister *lister, Holder *holder, CodeTokens value) {
    static const CellPath none;
    mark_value(lister, holder, value);
    add_literals(lister, holder, value, &none);
}

const CodeToken *literals_value_end(const CodeToken *at, const CodeToken *end) {
    for (; at < end && !strchr(",;)]}", at->kind); at++) {
        const CodeToken *last = tokens_group_end(at);
        /* In a value, `<` compares or shifts unless what follows shows it to be a template's. */
        if (at->kind != '<' || (at[1].kind != '<' && tokens_is_among(last + 1, " ( { :: ")))
            at = last;
    }
    return at < end ? at : end;
}

bool literals_in_doubt(const Lister *lister, const CodeToken *from, const CodeToken *to) {
    for (size_t i = 0; i < lister->doubts.count && lister->doubts.items[i] < to->start; i++)
        if (lister->doubts.items[i] > from->start) return true;
    return false;
}

static CellStep read_index(const Lister *lister, const CodeToken *open, const CodeToken *close) {
    const char *text = tokens_text(lister->arena, open + 1, close);
    ValueType type;
    Value value;
    if (numeral_read(text, lister->language, &type, &value) && type == VALUE_INT)
        return (CellStep){NULL, value.i};
    return (CellStep){text, PLACE_UNKNOWN};
}

/* Adds the steps of `[IMP].hp =`, and returns the token after. Without those, returns `first`. */
static const CodeToken *read_designators(const Lister *lister, const CodeToken *first,
                                         CellPath *path) {
    size_t depth = path->count;
    const CodeToken *at = first;
    while (path->count < LITERALS_MAX_NESTING && strchr(".[", at->kind) && at->kind != CODE_END) {
        const CodeToken *last = at->kind == '[' ? tokens_closer(at) : at + 1;
        if (last->kind == CODE_END) break;
        path->steps[path->count++] =
            at->kind == '[' ? read_index(lister, at, last)
                            : (CellStep){tokens_text(lister->arena, last, last + 1), PLACE_UNKNOWN};
        at = last + 1;
    }
    if (tokens_is(at, "=")) return at + 1;
    path->count = depth;
    return first;
}

/* The brace of `{…}`, `Gun{…}` or `(Gun){…}`, when that is the whole value. Otherwise NULL. */
static const CodeToken *list_of(CodeTokens value) {
    const CodeToken *at = value.first;
    while (at < value.end && strchr("a:<(", at->kind)) at = tokens_group_end(at) + 1;
    return at < value.end && at->kind == '{' && tokens_closer(at) == value.end - 1 ? at : NULL;
}

static void add_cells(Lister *lister, const Holder *holder, CodeTokens value, CellPath *path) {
    const CodeToken *brace = path->count < LITERALS_MAX_NESTING ? list_of(value) : NULL;
    if (!brace) {
        add_literals(lister, holder, value, path);
        return;
    }
    size_t depth = path->count;
    int64_t place = 0;
    for (const CodeToken *at = brace + 1, *end; at < value.end - 1; at = end + 1) {
        end = literals_value_end(at, value.end - 1);
        if (literals_in_doubt(lister, at - 1, at)) place = PLACE_UNKNOWN;
        at = read_designators(lister, at, path);
        if (path->count == depth) path->steps[path->count++] = (CellStep){NULL, place};
        add_cells(lister, holder, (CodeTokens){at, end}, path);
        place = path->count == depth + 1 ? path->steps[depth].place : PLACE_UNKNOWN;
        place += place != PLACE_UNKNOWN && place != INT64_MAX;
        path->count = depth;
    }
}

void literals_add_cells(Lister *lister, Holder *holder, CodeTokens value) {
    mark_value(lister, holder, value);
    /* A std::array may have a second pair of braces, for the plain array inside it. */
    const CodeToken *brace = list_of(value);
    if (brace && holder->type && strstr(holder->type, "array<") && brace[1].kind == '{' &&
        tokens_closer(brace + 1) == value.end - 2)
        value = (CodeTokens){brace + 1, value.end - 1};
    CellPath path;
    path.count = 0;
    add_cells(lister, holder, value, &path);
}

/* Reads from after the word `define` to the end of its line. */
static void add_macro(Lister *lister, CodeLexer *lexer, const CodeToken *hash) {
    LIST(CodeToken) line = {0};
    CodeToken end = {.kind = CODE_END};
    LIST_PUSH(lister->arena, &line, end);
    for (CodeToken token; !tokens_ends_line(token = tokens_next(lexer));)
        LIST_PUSH(lister->arena, &line, token);
    LIST_PUSH(lister->arena, &line, end);
    CodeToken *name = line.items + 1;
    if (name->kind != CODE_WORD) return;
    Holder *macro = literals_add_holder(lister, HOLDER_MACRO,
                                        tokens_text(lister->arena, name, name + 1), hash, name);
    bool has_parameters = name->start[name->length] == '(';
    CodeToken *last = has_parameters ? name + (tokens_closer(name + 1) - name) : name;
    if (last->kind == CODE_END) return;
    /* The value has nothing before it, so a minus that starts it is a sign. */
    last->kind = CODE_END;
    literals_add_value(lister, macro, (CodeTokens){last + 1, line.items + line.count - 1});
}

void literals_add_macros(Lister *lister, size_t length) {
    CodeLexer lexer =
        tokens_start(tokens_rules_of_c(lister->language == LANGUAGE_CPP), lister->text, length);
    int dead = 0; /* How many #ifs are open, from an `#if 0` inward. */
    for (CodeToken hash; (hash = tokens_next(&lexer)).kind != CODE_END;) {
        if (hash.kind != '#') continue;
        CodeToken token = tokens_next(&lexer);
        bool opens = strncmp(token.start, "if", 2) == 0;
        if (dead) {
            dead +=
                opens - (tokens_is(&token, "endif") || (dead == 1 && tokens_is(&token, "else")));
        } else if (tokens_is(&token, "define")) {
            add_macro(lister, &lexer, &hash);
            continue;
        } else if (opens || tokens_is(&token, "include")) {
            token = tokens_next(&lexer);
            dead = opens && *token.start == '0';
            if (!dead) LIST_PUSH(lister->arena, &lister->doubts, hash.start);
        }
        if (dead == 1 && tokens_is(&token, "elif")) {
            dead = 0;
            LIST_PUSH(lister->arena, &lister->doubts, hash.start);
        }
        while (!tokens_ends_line(token)) token = tokens_next(&lexer);
    }
}

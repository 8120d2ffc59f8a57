/* Finds C and C++ functions by what stands before each brace. Macros are not expanded, so a word in
 * capitals is taken for one wherever that makes sense of a declaration. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "weaver/survey/definitions.h"

enum { MAX_NESTING = 100 };

typedef struct {
    Arena *arena;
    ScanDefinitions found;
} DefinitionReader;

/* What has been seen of one declaration. */
typedef struct {
    const CodeToken *start;
    const CodeToken *keyword;     /* `namespace`, `class` or the like. */
    const CodeToken *name, *open; /* A function's own name, and its parameters' parenthesis. */
    bool is_settled;              /* No later parenthesis holds the parameters. */
    bool is_value;                /* An `=` has come, so braces are an initialiser. */
    bool initialises;             /* A constructor's `:` has come. */
} Head;

static bool is_capitals(const CodeToken *token) {
    for (unsigned i = 0; i < token->length; i++)
        if (islower((unsigned char)token->start[i])) return false;
    return token->kind == CODE_WORD && token->length > 2;
}

static HostKind kind_of(const CodeToken *first, const CodeToken *end) {
    HostKind kind = HOST_OPAQUE;
    for (const CodeToken *token = first; token < end; token++) {
        if (strchr("*&[(<", token->kind)) return HOST_OPAQUE;
        if (tokens_is_among(token, " float double "))
            kind = HOST_FLOAT;
        else if (tokens_is_among(token, " int short long unsigned size_t int16_t int32_t int64_t "
                                        "uint16_t uint32_t uint64_t int32 uint32 int64 "))
            kind = HOST_INT;
    }
    return kind;
}

static ScanParameter read_parameter(Arena *arena, const CodeToken *first, const CodeToken *end) {
    const CodeToken *stop = first;
    while (stop < end && !tokens_is(stop, "=")) stop = tokens_group_end(stop) + 1;
    if (stop < end) end = stop;
    const CodeToken *last = end - 1;
    bool named = last > first && last->kind == CODE_WORD && last[-1].kind != ':' &&
                 !tokens_is_among(last, " int char long short double const ") &&
                 !(last == first + 1 && tokens_is_among(first, " const struct enum "));
    const CodeToken *type_end = named ? last : end;
    return (ScanParameter){tokens_text(arena, type_end, end), tokens_text(arena, first, type_end),
                           kind_of(first, type_end)};
}

static const char *read_parameters(Arena *arena, const CodeToken *open, ScanDefinition *out) {
    const CodeToken *close = tokens_closer(open), *first = open + 1;
    if (tokens_is(first, "void") && first + 1 == close) return "void";
    Text *list = arena_text(arena);
    for (const CodeToken *token = first; first < close;) {
        if (token < close && token->kind != ',') {
            token = tokens_group_end(token) + 1;
            continue;
        }
        ScanParameter parameter = read_parameter(arena, first, token < close ? token : close);
        text_printf(list, "%s%s", list->length ? ", " : "", parameter.type);
        LIST_PUSH(arena, &out->parameters, parameter);
        first = ++token;
    }
    return text_string(list);
}

/* Moves back over `Owner::` or `Owner<T>::`, to the owner. NULL when there is none. */
static const CodeToken *owner_before(const CodeToken *token, const CodeToken *limit) {
    if (token - limit < 2 || !tokens_is(token - 1, "::")) return NULL;
    token -= 2;
    for (int depth = 0; token > limit && (depth || token->kind == '>'); token--)
        depth += (token->kind == '>') - (token->kind == '<');
    return token->kind == CODE_WORD ? token : NULL;
}

static const char *result_type(Arena *arena, const CodeToken *first, const CodeToken *end) {
    static const char *const specifiers =
        " static inline extern virtual explicit constexpr friend template __inline __inline__ ";
    while (first < end) {
        bool is_macro = first->kind == CODE_WORD &&
                        (first[1].kind == '('
                             ? !tokens_is(first, "decltype")
                             : is_capitals(first) && first + 1 < end && first[1].kind == CODE_WORD);
        if (!is_macro && !strchr("[(<0", first->kind) && !tokens_is_among(first, specifiers)) break;
        first = tokens_group_end(first) + 1;
    }
    return tokens_text(arena, first, end);
}

static void add_function(DefinitionReader *reader, const char *scope, const Head *head,
                         const CodeToken *brace) {
    Arena *arena = reader->arena;
    const CodeToken *first = head->name - (head->name[-1].kind == '~');
    const char *name = tokens_text(arena, first, head->open);
    if (!tokens_is(head->name, "operator")) name = tokens_text(arena, first, head->name + 1);
    int depth = 0;
    for (const CodeToken *owner;
         depth++ < MAX_NESTING && (owner = owner_before(first, head->start)); first = owner)
        name = arena_printf(arena, "%.*s::%s", (int)owner->length, owner->start, name);

    const char *result = result_type(arena, head->start, first);
    if (!*result && is_capitals(first) && first == head->name) return;
    ScanDefinition definition = {.name = arena_printf(arena, "%s%s", scope, name),
                                 .line = head->name->line,
                                 .body = {brace + 1, tokens_closer(brace)},
                                 .own_name = head->name};
    const char *list = read_parameters(arena, head->open, &definition);
    if (!*result) result = "void";
    const char *gap = strchr("*&", result[strlen(result) - 1]) ? "" : " ";
    definition.signature = arena_printf(arena, "%s%s(%s)", result, gap, list);
    LIST_PUSH(arena, &reader->found, definition);
}

/* The name after `class` or `namespace`: the last word before any base class. */
static const char *inner_scope(Arena *arena, const char *scope, const CodeToken *keyword,
                               const CodeToken *brace) {
    const char *inner = scope;
    int words = 0;
    for (const CodeToken *token = keyword + 1;
         token < brace && !tokens_is(token, ":") && words++ < MAX_NESTING;
         token = tokens_group_end(token) + 1)
        if (token->kind == CODE_WORD && !tokens_is(token, "final"))
            inner = arena_printf(arena, "%s%.*s::", tokens_is(token - 1, "::") ? inner : scope,
                                 (int)token->length, token->start);
    return inner;
}

/* Returns the last token that it took. */
static const CodeToken *take_token(Head *head, const CodeToken *token) {
    static const char *const not_names = " noexcept throw decltype alignas requires sizeof void "
                                         "__attribute__ __declspec __asm__ asm ";
    if (head->is_settled || head->is_value) return tokens_group_end(token);
    if (tokens_is(token, "operator")) {
        const CodeToken *open = token + (token[1].kind == '(' && token[2].kind == ')' ? 3 : 1);
        while (!strchr("(;{", open->kind)) open++;
        if (open->kind != '(') return open - 1;
        head->name = token;
        head->open = open;
        return tokens_group_end(open);
    }
    if (tokens_is_among(token, " namespace class struct union enum ")) {
        bool is_enum_class = tokens_is(token - 1, "enum");
        *head = (Head){head->start, .keyword = token - is_enum_class};
    } else if (token->kind == CODE_WORD && !tokens_is_among(token, not_names)) {
        const CodeToken *open = token[1].kind == '<' ? tokens_group_end(token + 1) + 1 : token + 1;
        bool is_macro = is_capitals(token) && (head->name || head->keyword == token - 1);
        if (open->kind != '(' || is_macro) return token;
        head->name = token;
        head->open = open;
        return tokens_group_end(open);
    } else if (head->name && tokens_is_among(token, " : -> requires ")) {
        head->is_settled = true;
        head->initialises = token->kind == ':';
    }
    head->is_value = tokens_is(token, "=");
    return tokens_group_end(token);
}

static bool ends_label(const CodeToken *token) {
    return tokens_is(token, ":") &&
           tokens_is_among(token - 1, " public protected private slots signals ");
}

static void read_scope(DefinitionReader *reader, const char *scope, CodeTokens tokens, int depth) {
    Head head = {.start = tokens.first};
    /* In `int f(a) int a; {` a semicolon parts the head from its body. */
    Head old_style = {0};
    for (const CodeToken *token = tokens.first; token < tokens.end; token++) {
        bool initialiser = head.is_value || (head.initialises && strchr("a>", token[-1].kind));
        if (token->kind == '{' && !initialiser) {
            if (token == head.start && old_style.name) head = old_style;
            bool opens_scope =
                head.keyword ? !tokens_is(head.keyword, "enum") : token[-1].kind == CODE_LITERAL;
            if (head.name)
                add_function(reader, scope, &head, token);
            else if (opens_scope && depth < MAX_NESTING)
                read_scope(reader,
                           head.keyword ? inner_scope(reader->arena, scope, head.keyword, token)
                                        : scope,
                           (CodeTokens){token + 1, tokens_closer(token)}, depth + 1);
            token = tokens_group_end(token);
            old_style = (Head){0};
        } else if (token->kind == ';' && head.name) {
            old_style = tokens_closer(head.open)[1].kind == CODE_WORD ? head : (Head){0};
        } else if (token->kind != ';' && token->kind != '}' && !ends_label(token)) {
            token = take_token(&head, token);
            continue;
        }
        head = (Head){.start = token + 1};
    }
}

ScanDefinitions definitions_in_c(Arena *arena, CodeTokens tokens) {
    DefinitionReader reader = {.arena = arena};
    read_scope(&reader, "", tokens, 0);
    return reader.found;
}

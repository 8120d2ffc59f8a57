#include "weaver/survey/outline.h"

#include <string.h>

#include "weaver/survey/tokens.h"

typedef struct {
    Arena *arena;
    const char *text;
    CodeLexer lexer;
    bool is_cpp;
    Outline outline;
    LIST(CodeToken) code;   /* All but the directives. */
    int depth;              /* Of braces. */
    LIST(int) conditionals; /* The depth at each open #if. */
    bool unbalanced;        /* Braces do not tell where function bodies are. */
} Outliner;

static const char *token_text(Outliner *reader, CodeToken token) {
    return arena_copy(reader->arena, token.start, token.length);
}

static void read_include(Outliner *reader, bool next) {
    tokens_skip_blanks(&reader->lexer);
    OutlineInclude include = {.quoted = *reader->lexer.at == '"', .next = next};
    if (include.quoted || *reader->lexer.at == '<') {
        const char *name = reader->lexer.at + 1;
        size_t length = strcspn(name, include.quoted ? "\"\n" : ">\n");
        include.name = arena_copy(reader->arena, name, length);
        include.offset = name - reader->text;
    }
    LIST_PUSH(reader->arena, &reader->outline.includes, include);
    if (include.name && !include.quoted) reader->lexer.at += strlen(include.name) + 1;
}

/* What a token is known to add to a pasted name. */
static const char *fixed_text(Outliner *reader, const Strings *parameters, CodeToken token) {
    const char *text = token_text(reader, token);
    bool varies = strings_have(parameters, text) || strncmp(text, "__VA_", 5) == 0;
    return token.kind == CODE_WORD && !varies ? text : "";
}

/* Reads "## b ## c" after `first`, from its second character on, and returns the token after. */
static CodeToken read_paste(Outliner *reader, const Strings *parameters, CodeToken first,
                            OutlineMacro *macro) {
    CodeToken last, after;
    do {
        reader->lexer.at++;
        last = tokens_next(&reader->lexer);
        after = tokens_ends_line(last) ? last : tokens_next(&reader->lexer);
    } while (after.kind == '#' && after.start[1] == '#');
    OutlinePaste paste = {fixed_text(reader, parameters, first),
                          fixed_text(reader, parameters, last)};
    /* The comma of ", ## __VA_ARGS__" makes no name. */
    if (first.kind != ',') LIST_PUSH(reader->arena, &macro->pastes, paste);
    return after;
}

/* Returns the token that ends the line. */
static CodeToken read_macro(Outliner *reader) {
    CodeToken token = tokens_next(&reader->lexer);
    if (token.kind != CODE_WORD) return token;
    OutlineMacro macro = {.name = token_text(reader, token)};
    Strings parameters = {0};
    if (*reader->lexer.at == '(')
        while (!tokens_ends_line(token = tokens_next(&reader->lexer)) && token.kind != ')')
            if (token.kind == CODE_WORD)
                LIST_PUSH(reader->arena, &parameters, token_text(reader, token));
    while (!tokens_ends_line(token)) {
        CodeToken previous = token;
        token = tokens_next(&reader->lexer);
        if (token.kind == '#' && token.start[1] == '#')
            token = read_paste(reader, &parameters, previous, &macro);
        if (token.kind == CODE_WORD)
            LIST_PUSH(reader->arena, &macro.words, token_text(reader, token));
    }
    LIST_PUSH(reader->arena, &reader->outline.macros, macro);
    return token;
}

static void end_branch(Outliner *reader, bool is_last) {
    if (!reader->conditionals.count) return;
    reader->unbalanced |=
        reader->conditionals.items[reader->conditionals.count - 1] != reader->depth;
    reader->conditionals.count -= is_last;
}

/* Looks ahead, so that the end of the line is still to come. */
static bool is_once_next(const Outliner *reader) {
    CodeLexer ahead = reader->lexer;
    CodeToken token = tokens_next(&ahead);
    return tokens_is(&token, "once");
}

static void read_directive(Outliner *reader) {
    CodeToken token = tokens_next(&reader->lexer);
    if (tokens_is(&token, "include") || tokens_is(&token, "import"))
        read_include(reader, false);
    else if (tokens_is(&token, "include_next"))
        read_include(reader, true);
    else if (tokens_is(&token, "define"))
        token = read_macro(reader);
    else if (tokens_is(&token, "line") || token.kind == CODE_LITERAL)
        reader->outline.renumbers = true;
    else if (tokens_is(&token, "pragma"))
        reader->outline.is_once |= is_once_next(reader);
    else if (strncmp(token.start, "if", 2) == 0)
        LIST_PUSH(reader->arena, &reader->conditionals, reader->depth);
    else if (strncmp(token.start, "el", 2) == 0 || tokens_is(&token, "endif"))
        end_branch(reader, tokens_is(&token, "endif"));
    while (!tokens_ends_line(token)) token = tokens_next(&reader->lexer);
}

static void read_tokens(Outliner *reader) {
    for (CodeToken token; (token = tokens_next(&reader->lexer)).kind != CODE_END;) {
        if (token.kind == '#')
            read_directive(reader);
        else if (token.kind != CODE_LINE_END)
            LIST_PUSH(reader->arena, &reader->code, token);
        reader->depth += (token.kind == '{') - (token.kind == '}');
        reader->unbalanced |= reader->depth < 0;
    }
    reader->unbalanced |= reader->depth != 0;
}

static const CodeToken *skip_parentheses(const CodeToken *token) {
    if (token->kind == '(') token = tokens_closer(token);
    return token + (token->kind != CODE_END);
}

/* `word` has a token before it, and the tokens after it close with CODE_END. */
static bool may_be_defined(const CodeToken *word, bool in_parentheses) {
    const CodeToken *next = word + 1;
    if (next->kind == '(') {
        if (in_parentheses) return true;
        next = skip_parentheses(next);
        while (tokens_is(next, "__attribute__")) next = skip_parentheses(next + 1);
        return next->kind != ';' && next->kind != ',';
    }
    /* As in "void (hit)(int)" and "HANDLER(hit, int)". */
    if (in_parentheses)
        return (word[-1].kind == '(' || word[-1].kind == ',') &&
               (next->kind == ')' || next->kind == ',');
    /* As in "void hit PARAMETERS {" and "void hit PROTO((int)) {". */
    return word[-1].kind == CODE_WORD && next->kind == CODE_WORD &&
           (next[1].kind == '{' || (next[1].kind == '(' && next[2].kind == '('));
}

/* Tells a definition from a declaration or a call by what follows the parameters. */
static bool may_be_defined_in_cpp(const CodeToken *word, bool in_parentheses) {
    const CodeToken *next = word + 1;
    if (tokens_is(word, "operator")) return true;
    if (next->kind == '<')
        while (!strchr("(;{", next->kind)) next++;
    if (next->kind != '(') return may_be_defined(word, in_parentheses);
    const char *ends = "{:;=),";
    for (; !strchr(ends, next->kind); next = next->kind == '(' ? skip_parentheses(next) : next + 1)
        if (next->kind == '>') ends = "{;";
    return next->kind == '{' || next->kind == ':' ||
           (next->kind == '=' && tokens_is(next + 1, "default")) ||
           (next->kind == ')' && (word[-1].kind == '*' || word[-1].kind == '&'));
}

/* The words that parentheses and then braces may follow, though they name no function. */
static const char keywords[] = " if for while switch catch alignas decltype requires __attribute__ "
                               "__typeof__ typeof explicit _Alignas _Atomic __declspec ";

/* The brace that opens the body of the function that `word` names, or NULL. */
static const CodeToken *find_body(const Outliner *reader, const CodeToken *word) {
    const CodeToken *next = word + 1;
    if (tokens_is(word, "operator") || next->kind == '<')
        while (!strchr("(;{", next->kind)) next++;
    if (next->kind != '(' || tokens_is_among(word, keywords)) return NULL;
    next = skip_parentheses(next);
    /* Semicolons come before an old-style body, and commas before a constructor's. */
    bool is_old = !reader->is_cpp && next->kind == CODE_WORD && next->start[0] != '_' &&
                  !tokens_is(next, "asm");
    const char *ends = is_old ? "{" : "{;=,)}";
    for (; !strchr(ends, next->kind); next = next->kind == '(' ? skip_parentheses(next) : next + 1)
        if (next->kind == ':' || next->kind == '>') ends = "{;";
    return next->kind == '{' ? next : NULL;
}

/* "module" and "import" are keywords only at the start of a line, and before a name. */
static void note_modules(Outliner *reader, const CodeToken *word) {
    const char *start = tokens_is(word - 1, "export") ? word[-1].start : word->start;
    while (start > reader->text && strchr(" \t\xEF\xBB\xBF", start[-1])) start--;
    if (start > reader->text && start[-1] != '\n') return;
    bool names_module = tokens_is(word, "module") && word[1].kind == CODE_WORD;
    reader->outline.is_module |= names_module && tokens_is(word - 1, "export");
    reader->outline.imports |=
        names_module || (tokens_is(word, "import") && strchr("a0<:", word[1].kind));
}

static void list_words(Outliner *reader) {
    int braces = 0, parentheses = 0;
    const CodeToken *body = reader->code.items;
    for (const CodeToken *token = reader->code.items + 1; token->kind != CODE_END; token++) {
        braces += (token->kind == '{') - (token->kind == '}');
        parentheses += (token->kind == '(') - (token->kind == ')');
        if (token->kind != CODE_WORD || (braces && !reader->unbalanced && !reader->is_cpp))
            continue;
        if (reader->is_cpp && !braces) note_modules(reader, token);
        OutlineWord word = {
            token_text(reader, *token), token->line,
            .may_be_defined =
                (reader->is_cpp ? may_be_defined_in_cpp : may_be_defined)(token, parentheses > 0)};
        const CodeToken *brace =
            word.may_be_defined && !parentheses && token > body ? find_body(reader, token) : NULL;
        word.has_body = brace;
        if (brace) body = brace;
        LIST_PUSH(reader->arena, &reader->outline.words, word);
    }
}

Outline outline_read(Arena *arena, const char *text, size_t length, bool is_cpp) {
    Outliner reader = {arena, text, tokens_start(tokens_rules_of_c(is_cpp), text, length),
                       .is_cpp = is_cpp};
    LIST_PUSH(arena, &reader.code, (CodeToken){text, .kind = CODE_END});
    read_tokens(&reader);
    LIST_PUSH(arena, &reader.code, (CodeToken){text + length, .kind = CODE_END});
    list_words(&reader);
    return reader.outline;
}

/* Tells from the tokens around it what each name or literal is used for. No type is known here, so
 * whatever might have to be a constant is taken to be one. */
#include <string.h>

#include "weaver/scan/ledger.h"

static TokenUse *use_of(const Passage *passage, const CodeToken *token) {
    return &passage->uses[token - passage->tokens.first];
}

static void mark(const Passage *passage, const CodeToken *first, const CodeToken *end,
                 TokenRole role) {
    for (; first < end; first++) use_of(passage, first)->roles |= role;
}

static bool is_constexpr(const CodeToken *name) {
    for (const CodeToken *token = name; !strchr(";{}", token->kind); token--)
        if (tokens_is_among(token, " constexpr consteval constinit ")) return true;
    return false;
}

static bool is_static_constructor(const CodeToken *name) {
    return tokens_is(name - 1, "static") && name[1].kind == '(';
}

static void mark_holder(const LedgerFile *file, const Holder *holder) {
    const Passage *code = &file->code;
    const char *text = file->source.text;
    const CodeToken *name = tokens_from(code->tokens, text + holder->name_offset),
                    *first = tokens_from(code->tokens, text + holder->start),
                    *end = tokens_from(code->tokens, text + holder->end);
    if (name == code->tokens.end || holder->kind == HOLDER_MACRO || holder->kind == HOLDER_RECORD)
        return;
    mark(code, name, name + 1, ROLE_DECLARED);
    bool is_local = holder->kind == HOLDER_LOCAL, is_native = !file->file.target;
    bool is_function = holder->kind == HOLDER_FUNCTION;
    bool runs = is_function ||
                (is_local && !holder->is_static && (is_native || !holder->is_const)) ||
                (!is_native && !holder->is_const && use_of(code, name)->function);
    if (!runs || (is_native ? is_constexpr : is_static_constructor)(name))
        mark(code, first, end, ROLE_FIXED);
    for (const CodeToken *token = first; token < end; token++) {
        if (is_function) use_of(code, token)->function = holder;
        if (is_local && holder->is_const) use_of(code, token)->constant = holder;
    }
    for (const CodeToken *open = name + 1; is_native && open->kind == '[';) {
        const CodeToken *close = tokens_group_end(open);
        mark(code, open, close, ROLE_FIXED);
        open = close + 1;
    }
}

/* Outside functions a name is either being declared again, as by `extern`, or is fixed. */
static void mark_outside_functions(const Passage *code) {
    const CodeToken *close = code->tokens.first;
    for (const CodeToken *token = code->tokens.first; token < code->tokens.end; token++) {
        TokenUse *use = use_of(code, token);
        if (use->function) continue;
        if (token->kind == '(' && token >= close) close = tokens_group_end(token);
        bool is_declared = tokens_is(token + 1, "=") ||
                           (!(use->roles & ROLE_FIXED) && token >= close &&
                            strchr("a*&,", token[-1].kind) && strchr(";[,", token[1].kind));
        use->roles |= is_declared ? ROLE_DECLARED : ROLE_FIXED;
    }
}

static bool ends_operand(const CodeToken *token) {
    return strchr("a0)]", token->kind) && !tokens_is(token, "return");
}

/* In C++ a constant may narrow inside braces, and a variable may not. */
static bool opens_initialiser(const CodeToken *brace) {
    return strchr("a=,(>]", brace[-1].kind) &&
           !tokens_is_among(brace - 1, " else do try const noexcept override final mutable ");
}

static bool opens_template(const CodeToken *open) {
    const CodeToken *close = tokens_group_end(open);
    for (const CodeToken *token = open; token < close; token++)
        if (tokens_is_among(token, " && || ? -> ")) return false;
    return close > open;
}

static void mark_group(const Ledger *ledger, Language language, const Passage *passage,
                       const CodeToken *open) {
    const LedgerEntry *callee =
        open->kind == '(' ? ledger_find(ledger, open[-1].start, open[-1].length) : NULL;
    TokenRole role = 0;
    if (open->kind == '[')
        role = ROLE_INDEX;
    else if (open->kind == '(' && tokens_is(open - 1, "for"))
        role = ROLE_CODE;
    else if (open->kind == '('
                 ? (callee && callee->fixes_arguments) ||
                       tokens_is_among(open - 1, " assert static_assert _Static_assert "
                                                 "sizeof alignas asm __asm__ nameof "
                                                 "decltype constexpr __attribute__ ")
                 : language == LANGUAGE_CPP &&
                       (open->kind == '{' ? opens_initialiser : opens_template)(open))
        role = ROLE_FIXED;
    if (role) mark(passage, open, tokens_group_end(open), role);
}

/* What stands before a name, its owners apart. */
static const CodeToken *before_path(const CodeToken *token) {
    while (tokens_is_among(token - 1, " . :: -> ") && token[-2].kind == CODE_WORD) token -= 2;
    return token - 1;
}

/* `side` leads away from the name or the literal, since a shift is two tokens. */
static bool is_code_mark(const CodeToken *token, int side) {
    if (strchr("<>", token->kind) && token->kind != CODE_END)
        return token[side].kind == token->kind;
    return tokens_is_among(token, " & | ^ ~ &= |= ^= == != ~= ");
}

static unsigned roles_by_neighbours(const CodeToken *token) {
    const CodeToken *before = before_path(token), *after = token + 1;
    unsigned roles = is_code_mark(before, -1) || is_code_mark(after, 1) ? ROLE_CODE : 0;
    if (tokens_is_among(after, " = += -= *= /= ++ -- ") || tokens_is_among(before, " ++ -- "))
        roles |= ROLE_WRITTEN;
    bool is_addressed = tokens_is(before, "&") && before->start + 1 == before[1].start &&
                        (before[-1].kind == ')' || !ends_operand(before - 1)) && after->kind != '[';
    if ((is_addressed && token->kind == CODE_WORD) || tokens_is_among(before, " is ref out not ") ||
        tokens_is(after, "=>") || before->kind == '#' || after->kind == '#')
        roles |= ROLE_FIXED;
    return roles;
}

void roles_mark(const Ledger *ledger, const LedgerFile *file, const Holder *macro,
                Passage *passage) {
    CodeTokens tokens = passage->tokens;
    passage->uses =
        arena_alloc(ledger->arena, (size_t)(tokens.end - tokens.first) + 1, sizeof(TokenUse));
    for (size_t i = 0; !macro && i < file->numbers.holders.count; i++)
        mark_holder(file, file->numbers.holders.items[i]);
    if (!macro) mark_outside_functions(passage);

    for (const CodeToken *token = tokens.first; token < tokens.end; token++) {
        TokenUse *use = use_of(passage, token);
        if (macro) use->constant = macro;
        if (!macro && !use->function) continue;
        if (strchr("a0", token->kind)) use->roles |= roles_by_neighbours(token);
        if (strchr("([{<", token->kind)) mark_group(ledger, file->file.language, passage, token);
        if (macro && tokens_is_among(token, " static enum constexpr "))
            mark(passage, token, tokens.end, ROLE_FIXED);
        if (!tokens_is(token, "case")) continue;
        const CodeToken *colon = token;
        while (colon < tokens.end && !tokens_is_among(colon, " : ; ")) colon++;
        mark(passage, token, colon, ROLE_FIXED);
    }
}

/* A composition spec. Unlike an aspect file it is made of lines. */
#include "weaver/language/parse/parser.h"

#include <ctype.h>
#include <string.h>

static bool on_line(const Parser *parser) { return !parser->lost && !parser->token->starts_line; }

/* language = the name of one in language_table, in any case */
static unsigned parse_language(Parser *parser) {
    const LanguageTraits *named = language_named(parser->token->text);
    if (!named || !parser->token[1].spaced || token_is(parser->token + 1, "(")) return 0;
    parser->token++;
    return named->language;
}

/* Nothing is done with a return type, but a misspelt language must not pass for part of one. */
static void refuse_misspelt_language(Parser *parser) {
    const Token *token = parser->token;
    if (strspn(token->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != strlen(token->text)) return;
    Suggestion suggestion = {.typed = token->text};
    const char *known = "";
    for (const LanguageTraits *row = language_table; row->name; row++) {
        suggest_consider(&suggestion, row->name);
        char *word = arena_strdup(parser->arena, row->name);
        for (char *at = word; *at; at++) *at = (char)toupper((unsigned char)*at);
        const char *between = !*known ? "" : row[1].name ? ", " : " or ";
        known = arena_printf(parser->arena, "%s%s%s", known, between, word);
    }
    if (suggestion.best) parser_fail(parser, token->span, "unknown language: use %s", known);
}

/* The function's name is the run of tokens with no spaces before the first parenthesis. Any `*` or
 * `&` at its start belongs to the return type, when there is one. */
static const Token *find_function(const Token *start) {
    const Token *name = start;
    for (const Token *token = start; !token_is(token, "("); token++) {
        if (token->kind == TOKEN_END || (token != start && token->starts_line)) return NULL;
        if (token->spaced) name = token;
    }
    while (name != start && (token_is(name, "*") || token_is(name, "&")) &&
           !token_is(name + 1, "("))
        name++;
    return name;
}

static bool is_lone_word(const Formal *formal) {
    return !formal->name.text && formal->type.name &&
           strlen(formal->type.name) == formal->type.span.length;
}

/* Lua has no types, so there a lone word is a name. `self` takes no position. */
static void name_lone_words(Signature *signature) {
    size_t kept = 0;
    for (size_t i = 0; i < signature->formals.count; i++) {
        Formal formal = signature->formals.items[i];
        if (is_lone_word(&formal)) {
            if (i == 0 && !strcmp(formal.type.name, "self")) continue;
            formal.name = (Name){formal.type.name, formal.type.span};
            formal.type.name = NULL;
        }
        signature->formals.items[kept++] = formal;
    }
    signature->formals.count = kept;
}

static void parse_dispatch(Parser *parser, SpecEntry *entry) {
    const Token *token = parser->token++;
    entry->dispatch = token->value.u;
    size_t count = entry->signature.formals.count;
    if (entry->dispatch < 1 || entry->dispatch > count)
        parser_fail(parser, token->span,
                    "this number must be the parameter that holds the script function's name, "
                    "counted from 1; the signature lists %zu",
                    count);
}

/* entry = [language] [phase] [type] pattern signature ["const"] [INTEGER] {pattern} */
static void parse_entry(Parser *parser, unsigned language) {
    SpecEntry *entry = ARENA_NEW(parser->arena, SpecEntry);
    entry->languages = language ? language : LANGUAGES_NATIVE;
    Span first = parser->token[language ? -1 : 0].span;
    const Token *function = find_function(parser->token);
    if (!function || (language && parser->token->starts_line)) {
        parser_fail(parser, first,
                    "expected a function and its parameters on this line, as in "
                    "'C void hit(int amount) hurt'");
        return;
    }
    if (parser->token < function) entry->has_phase = parse_phase(parser, &entry->phase);
    if (parser->token < function && !language) refuse_misspelt_language(parser);
    for (; parser->token < function; parser->token++)
        if (parser->token->kind == TOKEN_BAD) parser_wanted(parser, "a type");

    entry->function = parse_pattern(parser, "a function's name");
    entry->signature = parse_signature(parser);
    if (on_line(parser)) parser_accept(parser, "const");
    if (on_line(parser) && parser->token->kind == TOKEN_INT) parse_dispatch(parser, entry);
    while (on_line(parser) && !parser_accept(parser, ";") &&
           parser_has_room(parser, entry->pointcuts.count, ASPECTS_MAX_ITEMS, "names")) {
        LIST_PUSH(parser->arena, &entry->pointcuts, parse_pattern(parser, "a pointcut's name"));
        if (on_line(parser)) parser_accept(parser, ",");
    }
    if (language_traits(language)->is_untyped && !entry->dispatch)
        name_lone_words(&entry->signature);
    PARSER_ADD(parser, &parser->set->specs, ASPECTS_MAX_DECLARATIONS, "entries", entry);
}

/* bind = [language] "BIND" expression "=" pattern */
static void parse_bind(Parser *parser, unsigned language) {
    SpecBind *bind = ARENA_NEW(parser->arena, SpecBind);
    bind->languages = language ? language : LANGUAGES_NATIVE;
    bind->expression = parse_up_to(parser, "=");
    if (!on_line(parser)) parser_fail(parser, parser->token[-1].span, "expected a name after this");
    bind->name = parse_pattern(parser, "a name");
    if (strchr(bind->name.text, '*'))
        parser_fail(parser, bind->name.span, "a bound name cannot hold a wildcard");
    if (on_line(parser)) parser_accept(parser, ";");
    PARSER_ADD(parser, &parser->set->binds, ASPECTS_MAX_DECLARATIONS, "BIND lines", bind);
}

static const char *const hook_words[HOOK_KINDS] = {"NAME", "SKIP", "READ", "WRITE"};

/* The words are not reserved: `READ file(int)` is a function with a return type. */
static bool sees_hook(const Parser *parser, HookKind *kind) {
    for (*kind = HOOK_NAME; *kind < HOOK_KINDS; ++*kind)
        if (parser_sees(parser, hook_words[*kind]))
            return token_is(parser->token + 1, "{") ||
                   (parser->token[1].kind == TOKEN_WORD && token_is(parser->token + 2, "{"));
    return false;
}

/* hook = [language] ("NAME" | "SKIP" | ("READ" | "WRITE") type) block */
static void parse_hook(Parser *parser, unsigned language, HookKind kind) {
    const Token *start = parser->token++;
    SpecHook *hook = ARENA_NEW(parser->arena, SpecHook);
    *hook = (SpecHook){language ? language : LANGUAGES_NATIVE, kind, .advice.quiet = true};
    for (Type type = TYPE_BOOL; kind >= HOOK_READ && !hook->type.name && type < TYPE_GAME; type++)
        if (parser_sees(parser, type_word(type))) hook->type = parse_type(parser);
    if (kind >= HOOK_READ && !hook->type.name) parser_wanted(parser, "bool, int, float or string");
    const Token *body = parser->token;
    hook->advice.body = parse_block(parser);
    hook->advice.span = parser_since(parser, start);
    for (; body < parser->token; body++)
        if (token_is(body, "report") && body[1].kind == TOKEN_WORD)
            parser_fail(parser, body->span, "a hook has no hit to report in");
    PARSER_ADD(parser, &parser->set->hooks, ASPECTS_MAX_ITEMS, "hooks", hook);
}

/* file = {(entry | bind | hook) LINE_END} */
void parse_spec_file(Parser *parser) {
    while (parser->token->kind != TOKEN_END && !parser->diagnostics->left_out) {
        const Token *start = parser->token;
        unsigned language = parse_language(parser);
        HookKind kind;
        if (sees_hook(parser, &kind))
            parse_hook(parser, language, kind);
        else
            (parser_accept(parser, "BIND") ? parse_bind : parse_entry)(parser, language);
        if (on_line(parser)) parser_wanted(parser, "the end of the line");
        if (parser->token == start) parser->token++;
        while (!parser->token->starts_line) parser->token++;
        parser->lost = false;
    }
}

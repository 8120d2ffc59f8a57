/* What follows `from` in a parameter that stands for numbers in the game's files. */
#include "weaver/language/parse/parser.h"

/* row = "[" [INTEGER | STRING | WORD {("::" | ".") WORD}] "]" */
static FromPart parse_row(Parser *parser) {
    const Token *start = parser->token;
    FromPart part = {.place = PLACE_UNKNOWN, .bracketed = true};
    if (start->kind == TOKEN_STRING)
        part.name.text = parser->token++->value.s;
    else if (start->kind == TOKEN_WORD)
        part.name = parse_pattern(parser, "a row, or an enum");
    else if (!parser_sees(parser, "]"))
        part.place = parse_integer(parser, "a row, or an enum");
    part.name.span = parser_since(parser, start);
    parser_expect(parser, "]");
    return part;
}

static FromPart parse_part(Parser *parser) {
    return (FromPart){.name = parse_word(parser, "a name of the game's"), .place = PLACE_UNKNOWN};
}

/* holder = ["::"] WORD {("::" | ":" | ".") WORD | row} */
static void parse_holder(Parser *parser, From *from) {
    from->is_outermost = parser_accept(parser, "::");
    LIST_PUSH(parser->arena, &from->parts, parse_part(parser));
    while (parser_has_room(parser, from->parts.count, ASPECTS_MAX_NESTING, "parts in a name")) {
        FromPart part;
        if (parser_accept(parser, "["))
            part = parse_row(parser);
        else if (parser_accept(parser, "::") || parser_accept(parser, ":") ||
                 parser_accept(parser, "."))
            part = parse_part(parser);
        else
            return;
        LIST_PUSH(parser->arena, &from->parts, part);
    }
}

static const char *even_text(Arena *arena, const Token *token, const Token *end) {
    Text *text = arena_text(arena);
    for (; token < end; token++) {
        if (token->kind == TOKEN_STRING && !token_is(token - 1, "[")) text_add_char(text, ' ');
        text_add_bytes(text, token->span.source->text + token->span.offset, token->span.length);
    }
    return text_string(text);
}

/* from = "file" STRING STRING | holder [STRING] */
From *parse_from(Parser *parser) {
    const Token *start = parser->token;
    From *from = ARENA_NEW(parser->arena, From);
    if (parser_sees(parser, "file") && start[1].kind == TOKEN_STRING) {
        parser->token++;
        from->file = parse_string(parser, "a file's path");
        from->pattern =
            parse_string(parser, "a pattern such as \"Gravity = $\", or a path in JSON");
    } else {
        parse_holder(parser, from);
        if (parser->token->kind == TOKEN_STRING) from->pattern = parse_string(parser, "a pattern");
    }
    from->span = parser_since(parser, start);
    from->text = even_text(parser->arena, start, parser->token);
    return from;
}

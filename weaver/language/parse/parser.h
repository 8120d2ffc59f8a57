/* What the files of the parser share. Each rule of the grammar is a function, below its rule.
 *
 * After an error the parser is `lost`: it accepts no token and reports nothing, so every rule runs
 * to its end and returns something harmless. parser_recover then finds the next statement or
 * declaration. A set with errors is never checked, so no one reads what a lost rule returned. */
#pragma once

#include "weaver/language/model/pattern.h"
#include "weaver/language/parse/lexer.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    AspectSet *set;
    const Token *token; /* The next one. */
    bool lost;
    int depth;
    Pattern *pattern; /* What it is inside, or NULL. */
    State *state;
} Parser;

/* Add a file's declarations to the set. */
void parse_aspect_file(Parser *parser);
void parse_spec_file(Parser *parser);

void parse_param(Parser *parser, const Aspect *aspect, const Token *start);
From *parse_from(Parser *parser);
void parse_var(Parser *parser, const Aspect *aspect, const Token *start);
void parse_difficulty(Parser *parser, const Aspect *aspect, const Token *start);
void parse_goal(Parser *parser, const Aspect *aspect, const Token *start);
void parse_target(Parser *parser, Difficulty *difficulty);
void parse_action(Parser *parser, const Aspect *aspect, const Token *start);
void parse_declarations(Parser *parser, const Aspect *aspect);
void parse_object(Parser *parser);
/* Takes a declaration if it is one that only a pattern has. */
bool parse_behaviour(Parser *parser);
const Statement *parse_block(Parser *parser);
const Expression *parse_expression(Parser *parser);
/* An expression, and the mark that must follow it. */
const Expression *parse_up_to(Parser *parser, const char *mark);
/* A bool, string or signed number, or NULL when none is next. */
Literal *parse_scalar(Parser *parser);
int64_t parse_integer(Parser *parser, const char *what);
/* One that is not empty. */
Name parse_string(Parser *parser, const char *what);
/* Call it with `in` next. */
void parse_files(Parser *parser, Names *globs);
Name parse_word(Parser *parser, const char *what);
Name parse_pattern(Parser *parser, const char *what);
TypeName parse_type(Parser *parser);
Signature parse_signature(Parser *parser);
/* Takes a phase if one is next. */
bool parse_phase(Parser *parser, Phase *out);

bool token_is(const Token *token, const char *text);
bool parser_sees(const Parser *parser, const char *text);
bool parser_accept(Parser *parser, const char *text);
void parser_expect(Parser *parser, const char *text);
/* Whether a list that `closer` ends has another item. */
bool parser_before(const Parser *parser, const char *closer);
/* From the token `start` to the last one taken. */
Span parser_since(const Parser *parser, const Token *start);

void parser_fail(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* Fails with "expected WHAT, found ...". */
void parser_wanted(Parser *parser, const char *what);
/* Fails, and returns false, when a list of `count` has no room for another. */
bool parser_has_room(Parser *parser, size_t count, size_t limit, const char *what);
/* Adds an item to a list, or fails at its limit. */
#define PARSER_ADD(parser, list, limit, what, item)                                                \
    (parser_has_room(parser, (list)->count, limit, what) ? LIST_PUSH((parser)->arena, list, item)  \
                                                         : (void)0)
/* Takes the separator if it is next, and says whether another item follows the `count` so far. */
bool parser_continues(Parser *parser, const char *separator, size_t count, const char *what);
/* Goes one level deeper, or fails at the limit. The caller lowers `depth` again either way. */
bool parser_descend(Parser *parser);
/* If the parser is lost, skips the rest of the statement or declaration that began at `start`. */
void parser_recover(Parser *parser, const Token *start);

/* The body of advice as it was written, before any name in it has a meaning. */
#pragma once

#include "weaver/language/model/aspects.h"

typedef enum {
    EXPRESSION_LITERAL, /* `literal`: a bool, number or string. */
    EXPRESSION_NAME,    /* `name`, which starts with "::" when it must be the game's. */
    EXPRESSION_MEMBER,  /* a mark name, where the mark is "." or "->" */
    EXPRESSION_INDEX,   /* a[b] */
    EXPRESSION_CALL,    /* a(arguments) */
    EXPRESSION_UNARY,   /* mark a */
    EXPRESSION_BINARY,  /* a mark b */
    EXPRESSION_CHOICE,  /* a ? b : c */
} ExpressionKind;

typedef struct Expression {
    ExpressionKind kind;
    Span span;
    const Literal *literal;
    Name name;
    const char *mark;
    const struct Expression *a, *b, *c;
    LIST(const struct Expression *) arguments;
    bool has_call; /* So evaluating it may change what was read before it. */
    int depth;
} Expression;

typedef enum {
    STATEMENT_BLOCK,  /* { statements } */
    STATEMENT_LOCAL,  /* type name = value; The value may be NULL. */
    STATEMENT_ASSIGN, /* target = value; With a `mark` such as "+", target += value; */
    STATEMENT_SCALE,  /* scale target by value; */
    STATEMENT_CALL,   /* value; */
    STATEMENT_IF,     /* if (value) body else otherwise */
    STATEMENT_FOR,    /* for name in value..limit body */
    STATEMENT_RETURN, /* return value; The value may be NULL. */
    STATEMENT_REPORT, /* report name = value; */
    STATEMENT_GOTO,   /* goto name; */
    STATEMENT_WAIT,   /* wait value; With a `mark`, wait until value; */
    STATEMENT_SEND,   /* send value to target after limit; The value is a call of `name`. */
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    Span span; /* Its first token. */
    TypeName type;
    Name name;
    const char *mark;
    const Expression *target, *value, *limit;
    const struct Statement *body, *otherwise;
    LIST(const struct Statement *) statements;
} Statement;

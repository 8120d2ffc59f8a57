/* Patterns, messages and actions: behaviour as states. See docs/patterns.md.
 *
 * No target knows of them. Each function that a pattern names gets one piece of AFTER advice, in
 * which the blocks that its call can run are lowered, and an instance is a record of slots. */
#pragma once

#include "weaver/language/model/syntax.h"

enum {
#define NUMBER(name, value) name = (value),
#include "schemas/pattern_store.def"
    PATTERN_MAX_STATES = 63,
    PATTERN_MAX_SLOTS = 4096,
    PATTERN_MAX_TURNS = 200000, /* The messages and transitions that one call may cause. */
};

typedef int Lookup; /* One of the LOOKUP_ numbers. */

/* A kind is one of these, or a message's. */
enum { KIND_START = -2, KIND_CALL, KIND_NONE };

/* In place of a wait's number: the block is to run from its start on the next tick. */
enum { WAIT_TO_START = -1 };

/* A bit for each state's number. */
typedef uint64_t StateSet;
#define STATE_BIT(number) ((StateSet)1 << (number))

typedef struct State {
    Name name;
    const char *description;
    size_t number; /* From 1. */
    Name base_name;
    const struct State *base;
    Names ignores;
} State;

typedef struct {
    Name name;
    size_t number;              /* From 1. */
    int64_t kind;               /* What stands for it in a box. */
    const Signature *signature; /* NULL when no handler names its values. */
    bool is_sent, is_delayed;
} PatternMessage;

typedef enum {
    TERM_CALL,    /* on name(signature) */
    TERM_MESSAGE, /* on message name(signature) */
    TERM_WHEN,    /* when (value) */
    TERM_AFTER,   /* after value */
    TERM_EVERY,   /* every value */
    TERM_CLOCK,   /* clock name(signature) by value; The value may be NULL. */
    TERM_ENDS,    /* ends name(signature); */
} TermKind;

typedef struct {
    TermKind kind;
    Span span;
    Name name; /* The keyword, for those that name nothing. */
    Signature signature;
    const Expression *value;
    const Advice *advice; /* What is woven into the function. */
    const PatternMessage *message;
    size_t slot; /* That an event has come or a timer has fired, or 0 when it need not be kept. */
} Term;
typedef LIST(Term *) Terms;

/* One way for a trigger to fire: terms that must all hold. */
typedef struct {
    Terms terms;
    size_t events; /* How many are calls or messages. With none, it is tried on each tick. */
    StateSet states;
} Way;

/* A name that is in sight at a wait. */
typedef struct {
    Name name;
    TypeName type;
    bool is_counter; /* Then its loop's limit is in the next slot. */
    size_t slot;     /* 0 for one of the game's values, which cannot be kept. */
} KeptName;

/* A block or loop that a wait is inside. */
typedef struct {
    const Statement *statement;
    size_t next; /* In a block: the statement to go on from. */
    size_t kept; /* How many names were in sight outside it. */
} Enclosure;

typedef struct {
    const Statement *statement;
    LIST(Enclosure) path; /* From the outermost. */
    LIST(KeptName) kept;
} Wait;

typedef enum { HANDLER_ENTER, HANDLER_EXIT, HANDLER_UPDATE, HANDLER_TRIGGER } HandlerKind;

typedef struct {
    HandlerKind kind;
    const State *state; /* NULL outside the states. */
    Name label;         /* What an override or `ignores` calls it. */
    Span head;
    LIST(Way) ways;
    int64_t priority;
    const Statement *body;
    StateSet states; /* Where it holds. */
    LIST(Wait) waits;
    size_t slot; /* The number of the wait that it is in, from 1. The next slot says until when. */
} Handler;

/* What may take an instance from one of some states to another. */
typedef struct {
    StateSet from;
    const State *to; /* NULL for the previous one. */
    Span cause;
} Edge;

typedef struct Pattern {
    const Aspect *aspect;
    size_t index;
    Formal object; /* Its name's text is NULL when there is one instance for the game. */
    LIST(State *) states;
    LIST(Handler *) handlers; /* Triggers come in the order in which they win. */
    Terms clocks, ends;
    LIST(Edge) edges;
    Variable state; /* The enum that `state` is a value of. */
    size_t slot_count;
    size_t room;    /* The slots that an instance has, which under --hot is more than it uses. */
    int64_t layout; /* Under --hot, a hash of what its slots mean. */
} Pattern;

/* An `action`, or with a `value` a `condition`. Each use is replaced by its text. */
typedef struct Action {
    Name name;
    const Pattern *pattern; /* That it is declared in, or NULL. */
    Signature signature;
    const Statement *body;
    const Expression *value;
    Span span;
} Action;

/* What an aspect set holds beside its aspects. */
typedef struct Behaviour {
    LIST(Pattern *) patterns; /* In the aspects' order. */
    LIST(Action *) actions;
    LIST(const Statement *) sends;
    LIST(PatternMessage *) messages; /* Those that are handled. */
    size_t box_slots;
} Behaviour;

/* Each gives NULL when there is none of that name. */
const Pattern *pattern_named(const AspectSet *set, const char *name);
const State *pattern_state(const Pattern *pattern, const char *name);
PatternMessage *pattern_message(const AspectSet *set, const char *name);
const Action *pattern_action(const AspectSet *set, const char *name);
/* The state of that name, or NULL after an error. */
const State *pattern_need_state(Diagnostics *diagnostics, const Pattern *pattern, Name name);

/* A pattern that declares none has one state, with no name. */
StateSet pattern_all_states(const Pattern *pattern);
/* Where something that is declared in `state`, which may be NULL, holds unless it is overridden. */
StateSet pattern_reach(const Pattern *pattern, const State *state, const char *name);
bool pattern_handles(const Pattern *pattern, const PatternMessage *message);
/* How many slots a value of this type takes. */
size_t pattern_width(TypeName type);

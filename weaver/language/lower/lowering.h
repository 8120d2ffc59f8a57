/* What the files of the checker share. It checks and lowers in one walk over the syntax.
 *
 * After an error an expression becomes *unknown*, which fits everywhere, so one mistake gives one
 * message. Advice also gets a *dry run*, with no game, where all the game's names are unknown too.
 */
#pragma once

#include "weaver/language/lower/lowered.h"
#include "weaver/language/model/pattern.h"

/* A test that must hold before a place of the game's is touched. */
typedef struct Guard {
    const Node *test;
    Fault fault;
    const struct Guard *earlier;
} Guard;

/* What an expression has become so far. One of the game's is not yet read, so that it can still be
 * assigned, indexed or passed by reference. */
typedef struct {
    const Node *node;
    Span span;
    const Guard *guards;
    const char *fixed;       /* Why it cannot be assigned, or NULL. */
    Type declared;           /* What the pointcut says that an argument is, or TYPE_VOID. */
    const Variable *choices; /* It is a value of this enum. */
    const char *choice;      /* It is this choice, written out. */
    const Variable *table; /* It is this table, with too few indexes; `node` is the cell so far. */
    int indexed;
    const Axis *rows; /* It is the number of a named row, whose place there is `row`. */
    const Node *row;
    bool lasting; /* A string that is never freed. */
} Operand;

/* A call of one of the game's functions, whose overload is still to be chosen. */
typedef struct {
    Operand callee;
    const Operand *arguments;
    size_t count;
    bool is_discarded;
    Span span;
} GameCall;

typedef struct {
    const Local *local;
    int depth;
    bool is_counter;
    const Node *limit; /* A counter's. */
    bool is_lost;      /* It was one of the game's values, before a wait. */
    Span declared;
} NamedLocal;

/* What the block that is being lowered can see, and where it can go. */
typedef struct BlockFrame {
    const struct BlockFrame *caller;
    const Action *action;
    size_t first_binding; /* Those before it are its caller's. */
    bool is_apart;        /* It knows the call's arguments only by `term`'s names, if at all. */
    const Term *term;
    const Pattern *pattern; /* Whose instance it has, or NULL. */
    const Handler *handler;
    StateSet states;    /* That the instance may be in. */
    Step *leave, *stop; /* The scopes that `return`, and `goto` or `wait`, leave. */
} BlockFrame;

typedef struct {
    const Pattern *pattern;
    Edge edge;
} PatternEdge;

typedef struct {
    Name name;
    ValueType type;
} ReportedName;

/* Which ints a local or a report is seen to take. */
typedef enum { WIDTH_SIGNED, WIDTH_UNSIGNED, WIDTH_BOTH } Width;

typedef struct {
    Span name;
    Width width;
} Widened;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const AspectSet *set;
    const Advice *advice;
    const HostFunction *function;
    Host *host;
    Lowered *out;

    const LanguageTraits *traits; /* Of the function's language. */
    Block *block;                 /* Where steps go. */
    unsigned line;
    LIST(NamedLocal) scope;
    int depth;
    const Expression *discarded; /* The call whose result no one wants. */
    bool in_bind;                /* Inside a BIND's expression, where every name is the game's. */
    const Node *loop_steps;
    LIST(ReportedName) reports;
    LIST(Step *) report_steps;
    LIST(Widened) widened; /* When it grows, the advice is lowered again. */
    bool failed;

    BlockFrame frame;
    struct PatternMachine *machine; /* Once it touches a pattern. */
    size_t scopes, action_uses;

    bool dry_run;
    bool alone; /* A dry run that no game will follow. */
    Strings game_names;
    Strings metrics; /* As in AspectSet. */
    LIST(PatternEdge) edges;
} Lowering;

extern const HostType host_unknown;

/* advice.c */
const Lowered *lower_run(Lowering *lowering);
void lower_body(Lowering *lowering);
Operand lower_argument(Lowering *lowering, size_t index, Span span);
Operand lower_result(Lowering *lowering, Span span);

/* emit.c: making nodes and steps. */
Node *emit_node(Lowering *lowering, Op op, Type type, const Node *a, const Node *b);
Node *emit_game(Lowering *lowering, Op op, const HostType *type, const Node *a);
const Node *emit_constant(Lowering *lowering, Type type, Value value);
const Node *emit_int(Lowering *lowering, int64_t value);
const Node *emit_text(Lowering *lowering, const char *text);
const Node *emit_zero(Lowering *lowering, Type type, const HostType *host);
const Node *emit_local(Lowering *lowering, const char *name, Type type, const HostType *host);
Step *emit_step(Lowering *lowering, StepKind kind, const Node *target, const Node *value);
void emit_fault(Lowering *lowering, Fault fault);
/* The node's value in a new temporary. emit_stable leaves a constant or local as it is. */
const Node *emit_copy(Lowering *lowering, const Node *node);
const Node *emit_stable(Lowering *lowering, const Node *node);
const Node *emit_choice(Lowering *lowering, const Node *test, const Node *yes, const Node *no);
const Guard *emit_guard(Lowering *lowering, const Guard *earlier, const Node *test, Fault fault);
const Node *emit_not(Lowering *lowering, const Node *test);
/* The operand's guards, and then that it is not null. */
const Guard *emit_guard_null(Lowering *lowering, Operand operand);
/* Sends further steps to where the guards hold. Where they fail, `zeroed` becomes zero unless it
 * is NULL. Returns the block to go back to. */
Block *emit_guarded(Lowering *lowering, const Guard *guards, const Node *zeroed);
/* The node's value, or zero where the guards fail. */
const Node *emit_read(Lowering *lowering, const Node *node, const Guard *guards);
/* Sends further steps to where the test holds. Returns the block to go back to. */
Block *emit_when(Lowering *lowering, const Node *test);
void emit_exit(Lowering *lowering, Step *scope);
const Node *emit_compare(Lowering *lowering, Op op, const Node *a, int64_t b);
/* That an index is not negative, and is below `end` unless that is NULL. */
const Node *emit_in_bounds(Lowering *lowering, const Node *index, const Node *end);
const Node *emit_slot(Lowering *lowering, const Node *record, size_t slot, Type type);
/* Follows a call into the game, which may have begun a round. */
void emit_refresh(Lowering *lowering);
void emit_services(Lowering *lowering, Service service, const Node *target,
                   const Node *const *arguments, size_t count);
/* Returns the result, or NULL when it has none. Either argument may be NULL. */
const Node *emit_service(Lowering *lowering, Service service, const Node *a, const Node *b);

/* convert.c: from one type to another. */
Operand operand_of(const Node *node, Span span);
Operand operand_unknown(Lowering *lowering, Span span);
Operand operand_fail(Lowering *lowering, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
bool operand_is(Operand operand, HostKind kind);
bool operand_is_unknown(Operand operand);
bool operand_is_text(Operand operand);
bool operand_is_null(Operand operand);
/* It is a call's own value, and HostType's `is_given`. */
bool operand_is_given(Operand operand);
const char *operand_describe(Lowering *lowering, Operand operand);
/* Reads the game's bool or number as ours, and leaves anything else as it is. */
Operand operand_load(Lowering *lowering, Operand operand);
/* Keeps the value that it has now, because a call comes before its use. */
Operand operand_hold(Lowering *lowering, Operand operand);
/* A bool, int, float or string, as a report or a round's record takes. */
Operand operand_plain(Lowering *lowering, Operand operand);
const Node *as_bool(Lowering *lowering, Operand operand);
const Node *as_number(Lowering *lowering, Operand operand);
const Node *as_float(Lowering *lowering, Operand operand);
const Node *as_int(Lowering *lowering, Operand operand, int64_t min, int64_t max);
/* An int that says how many, or which: one that is too large is the highest. */
const Node *as_count(Lowering *lowering, Operand operand);
const Node *as_string(Lowering *lowering, Operand operand);
/* Also writes a number or a bool out. */
const Node *as_words(Lowering *lowering, Operand operand);
const Node *as_choice(Lowering *lowering, Operand operand, const Variable *variable);
const Node *as_type(Lowering *lowering, Operand operand, Type type);

/* unsigned.c: *wide* ints, which are those with an `is_unsigned`. */
const Node *wide_marked(Lowering *lowering, const Node *bits, const Node *is_unsigned);
const Node *wide_unsigned(Lowering *lowering, const Node *bits);
/* Any operation on two ints, of which at least one is wide. */
const Node *wide_operation(Lowering *lowering, Op op, const Node *left, const Node *right);
const Node *wide_abs(Lowering *lowering, const Node *node);
const Node *wide_as_float(Lowering *lowering, const Node *node);
const Node *wide_as_words(Lowering *lowering, const Node *node);
/* The nearest ordinary int. The second counts a fault when that is another number. */
const Node *wide_capped(Lowering *lowering, const Node *node);
const Node *wide_fit_signed(Lowering *lowering, const Node *node);
/* The nearest unsigned 64-bit number to any int or float, with the same fault. */
const Node *wide_fit_unsigned(Lowering *lowering, const Node *number);
/* What the local or report that is declared at `name` takes, and a note of one more value. */
Width wide_width(const Lowering *lowering, Span name);
void wide_note(Lowering *lowering, Span name, const Node *value);
/* A named int, as wide as it has been seen to need. */
const Node *wide_local(Lowering *lowering, Name name);
/* The local `place`, made wide enough for either value. */
const Node *wide_for_both(Lowering *lowering, const Node *place, const Node *a, const Node *b);
/* Follows each store, and does for a wide local what its bits alone do not. */
void wide_store(Lowering *lowering, const Node *place, const Node *value);

/* store.c: into the game, and into places. */
bool same_host_type(const HostType *a, const HostType *b);
/* The result keeps guards when it is still a place of the game's, such as a record. */
Operand as_game(Lowering *lowering, Operand operand, const HostType *type);
/* A guard that a float is no NaN, for which it is made stable. NULL for what never is one. */
const Guard *operand_guard_nan(Lowering *lowering, Operand *operand);
/* Notes that an argument or the result may change. */
void lower_note_change(Lowering *lowering, const Node *place);
void lower_store(Lowering *lowering, Operand target, Operand value);
/* The place that a statement changes. If it cannot be changed, this says why and is unknown. */
Operand lower_target(Lowering *lowering, const Expression *expression);
void lower_assignment(Lowering *lowering, const Statement *statement);

/* name.c and place.c */
/* Whether the expression is this name, and no local, argument or parameter has taken it. */
bool lower_is_builtin(Lowering *lowering, const Expression *expression, const char *name);
/* In a dry run, adds a name to those that the game will be asked for. */
void lower_note_name(Lowering *lowering, const char *name);
bool lower_bound_name(Lowering *lowering, const Expression *expression, Operand *out);
/* Finds the function's parameter that the advice's formal number `position`, from 0, is for. */
bool lower_find_formal(const Lowering *lowering, size_t position, size_t *index);
Operand lower_local(Lowering *lowering, const NamedLocal *binding, Span span);
const Node *lower_var_place(Lowering *lowering, const Variable *variable);
Operand lower_name(Lowering *lowering, const Expression *expression);
Operand lower_symbol(Lowering *lowering, Op op, const HostSymbol *symbol, const Node *owner,
                     Span span);
Operand lower_deref(Lowering *lowering, Operand pointer);
/* The counted array or list that a pointer refers to. Anything else is returned as it is. */
Operand lower_counted(Lowering *lowering, Operand operand);
Operand lower_address(Lowering *lowering, Operand place);
Operand lower_member(Lowering *lowering, const Expression *expression);
Operand lower_index(Lowering *lowering, const Expression *expression);

/* table.c: parameters and vars that are tables. */
Operand table_index(Lowering *lowering, Operand table, const Expression *expression);
/* What is left of a table after one more index, whose `place` counts from 0 and is in range. */
Operand table_step(Lowering *lowering, Operand table, const Node *place);
/* The index that leads to a place on an axis, and the name of a named row. */
Operand table_row(Lowering *lowering, const Axis *axis, const Node *place, Span span);
const Node *table_row_name(Lowering *lowering, const Axis *axis, const Node *place);
void table_note_rows(Lowering *lowering, const Param *param);

/* scale.c */
void lower_scale(Lowering *lowering, const Statement *statement);
/* Of `*=` and `/=`, where `scale` was likely meant. */
void lower_warn_of_compounding(Lowering *lowering, const Statement *statement, const Node *place);
/* What `carry` gives. */
const Node *lower_carry(Lowering *lowering, const Node *number, Span call);

/* balance.c. It says whether the call was its own to lower. */
bool lower_balance_call(Lowering *lowering, const Expression *call, Operand *out);

/* object.c. A *handle* is an object with an operator->. What is not the kind of object that
 * one of these is for gives false or NULL, or comes back as it is. */
/* Asks a method's `check`. `argument` is the call's only one, or NULL. */
const Guard *object_check(Lowering *lowering, Operand callee, const Operand *argument);
/* Comes before that, and gives NULL unless the key is an integer that may not fit. */
const Guard *object_check_key(Lowering *lowering, Operand callee, Operand key);
bool object_index(Lowering *lowering, Operand owner, Operand index, Span span, Operand *out);
const Node *object_length(Lowering *lowering, Operand object);
/* What a handle points at, its pointer, and something that is true when it is set. */
const HostType *object_target(Lowering *lowering, Operand handle);
Operand object_pointer(Lowering *lowering, Operand handle);
Operand object_truth(Lowering *lowering, Operand handle);

/* expression.c */
/* Says that a table lacks an index. */
Operand lower_refuse_table(Lowering *lowering, Operand table);
/* lower_value refuses what has no value: a whole table, or a call that gives nothing. */
Operand lower_operand(Lowering *lowering, const Expression *expression);
Operand lower_value(Lowering *lowering, const Expression *expression);
Operand lower_operator(Lowering *lowering, const char *mark, Operand a, Operand b, Span span);
/* An operation on two numbers, which are both made floats if either is one. */
const Node *lower_arithmetic(Lowering *lowering, Op op, Operand a, Operand b);

/* call.c and builtin.c. The last three say whether it was theirs to lower. */
Operand lower_invoke(Lowering *lowering, GameCall call);
Operand lower_call(Lowering *lowering, const Expression *written);
Operand *lower_arguments(Lowering *lowering, const Expression *call);
bool lower_check_count(Lowering *lowering, const Expression *call, size_t least, size_t most);
void lower_suggest_builtins(Suggestion *suggestion);
/* Gives a difficulty that is written out the spelling of its declaration. */
Operand lower_difficulty_name(Lowering *lowering, Operand name);
bool lower_builtin_call(Lowering *lowering, const Expression *call, Operand *out);
bool lower_builtin_member(Lowering *lowering, const Expression *member, Operand *out);
bool lower_builtin_store(Lowering *lowering, const Expression *target, const char *mark,
                         Operand value);

/* statement.c */
void lower_statement(Lowering *lowering, const Statement *statement);
/* Returns false when they end in a wait, so that what follows them is not reached. */
bool lower_statements(Lowering *lowering, const Statement *const *statements, size_t count);
void lower_declare(Lowering *lowering, TypeName type, Name name, Operand value);
/* Declares a local with the value's own type, which any other may hide. */
NamedLocal *lower_bind_copy(Lowering *lowering, Name name, const Node *value);
void lower_loop(Lowering *lowering, const Statement *statement, const Node *from,
                const Node *limit);
/* Says that steps from here on may run more than once. */
void lower_count_steps(Lowering *lowering);
void lower_report_value(Lowering *lowering, Name name, Operand value);
const HostType *lower_find_type(Lowering *lowering, TypeName name);

/* Patterns and actions: see pattern_machine.h. The last three say whether it was theirs to lower.
 */
void lower_behaviour(Lowering *lowering);
void lower_first_values(Lowering *lowering, const Pattern *pattern);
void lower_goto(Lowering *lowering, const Statement *statement);
void lower_wait(Lowering *lowering, const Statement *statement);
void lower_send(Lowering *lowering, const Statement *send);
bool lower_pattern_name(Lowering *lowering, Name name, Operand *out);
bool lower_pattern_member(Lowering *lowering, const Expression *member, Operand *out);
bool lower_action_call(Lowering *lowering, const Expression *call, Operand *out);

/* bake.c. The same advice with no hit, fault, alert or record, with the baked rules in place of the
 * agent's services, and with a constant for each parameter that is not a table and is the same in
 * every difficulty. `lowering` is one that has not yet run. */
const Lowered *bake_advice(Lowering lowering, const Lowered *lowered);

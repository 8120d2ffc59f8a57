/* Prints the lowered form's nodes as Lua expressions. */
#pragma once

#include "weaver/language/lower/lowered.h"
#include "weaver/targets/lua/code.h"

/* How many values a function returns, as far as its source shows. */
typedef enum { LUA_RESULTS_NONE, LUA_RESULTS_ONE, LUA_RESULTS_ANY } LuaResults;

/* The function that the statements stand in. `this` is `self`, and the result `gs_result`. */
typedef struct {
    Strings arguments; /* Their names, by position. */
    LuaResults results;
    const char *proceed; /* For DURING: the call that runs the function. */
    bool reports;        /* False under --bake. */
    bool is_pushed;      /* It stands elsewhere, and finds the game's names in `gs_game`. */
} LuaFrame;

typedef struct {
    Arena *arena;
    LuaCode *code;
    const Lowered *lowered;
    const LuaFrame *frame;
    size_t site;
    size_t temporaries;
    Strings readable;  /* The fields that are known to be readable at this point. */
    const char *leave; /* Where a value of the wrong type leads. */
    bool left;         /* Whether anything has gone there. */
} LuaPrinter;

/* Any checks that the node needs are printed first, as statements, which may declare locals. */
const char *lua_expression(LuaPrinter *printer, const Node *node);
/* The same, as a name that is cheap and safe to repeat. */
const char *lua_named(LuaPrinter *printer, const Node *node);
/* A number of ours, or any other value, on its way into the game in place of `old`. */
const char *lua_stored(LuaPrinter *printer, const Node *value, const char *old);
/* An OP_VAR's number and type, as the runtime takes them. */
const char *lua_var(LuaPrinter *printer, const Node *var);
/* An OP_SLOT's row, index and type, as the runtime takes them. */
const char *lua_slot(LuaPrinter *printer, const Node *slot);
/* The key of an OP_FIELD or OP_ELEMENT, as a value. */
const char *lua_place_key(LuaPrinter *printer, const Node *place);
/* Reads the place from an owner that has been named already. */
const char *lua_read_from(LuaPrinter *printer, const Node *place, const char *owner);
/* The game's value of this name as one of our types. */
const char *lua_from_game(LuaPrinter *printer, const char *name, Type type, unsigned line);
/* Counts a fault, and leaves, when `condition` holds. */
void lua_refuse_if(LuaPrinter *printer, const char *condition, unsigned line);

/* TYPE_INT or TYPE_FLOAT when the pointcut says so, or else TYPE_VOID. Such an argument is checked
 * once, on entry, and from then on read from its copy. */
Type lua_number_type(const LuaPrinter *printer, size_t argument);
const char *lua_number_copy(const LuaPrinter *printer, size_t argument);

/* Lua allows a function 200 locals, so those past this many live in the table gs_more. */
enum { LUA_MAX_LOCALS = 50 };
const char *lua_local_name(Arena *arena, const Local *local);
const char *lua_constant(Arena *arena, Type type, Value value);
/* The letter by which the bindings know a type: b, i, f or s. */
char lua_type_letter(ValueType type);

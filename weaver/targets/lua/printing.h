/* What advice.c and expression.c share. */
#pragma once

#include "weaver/targets/lua/advice.h"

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
} Printer;

/* Any checks that the node needs are printed first, as statements, which may declare locals. */
const char *lua_expression(Printer *printer, const Node *node);
/* The same, as a name that is cheap and safe to repeat. */
const char *lua_named(Printer *printer, const Node *node);
/* A number of ours, or any other value, on its way into the game in place of `old`. */
const char *lua_stored(Printer *printer, const Node *value, const char *old);
/* An OP_SLOT's row, index and type, as the runtime takes them. */
const char *lua_slot(Printer *printer, const Node *slot);
/* The key of an OP_FIELD or OP_ELEMENT, as a value. */
const char *lua_place_key(Printer *printer, const Node *place);
/* Reads the place from an owner that has been named already. */
const char *lua_read_from(Printer *printer, const Node *place, const char *owner);
/* The game's value of this name as one of our types. */
const char *lua_from_game(Printer *printer, const char *name, Type type, unsigned line);
/* Counts a fault, and leaves, when `condition` holds. */
void lua_refuse_if(Printer *printer, const char *condition, unsigned line);

/* TYPE_INT or TYPE_FLOAT when the pointcut says so, or else TYPE_VOID. Such an argument is checked
 * once, on entry, and from then on read from its copy. */
Type lua_number_type(const Printer *printer, size_t argument);
const char *lua_number_copy(const Printer *printer, size_t argument);

/* Lua allows a function 200 locals, so those past this many live in the table gs_more. */
enum { LUA_MAX_LOCALS = 50 };
const char *lua_local_name(Arena *arena, const Local *local);

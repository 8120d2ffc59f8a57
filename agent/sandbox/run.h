/* One run of one piece of pushed advice, in a coroutine of the thread's own Lua.
 *
 * The game is never called from inside Lua. To proceed or to call it the coroutine yields, so that
 * a longjmp or an exception leaves behind only a coroutine that nobody resumes. */
#pragma once

#include "agent/sandbox/library.h"
#include "agent/sandbox/program.h"
#include "spool/atomics.h"

/* The compiled advice's own runtime, so that the two cannot differ. */
/* clang-format off */
#include "agent/runtime/numbers.h"
#include "agent/runtime/core.h"
#include "agent/runtime/text.h"
#include "agent/runtime/guard.h"
#include "agent/runtime/room.h"
/* clang-format on */

enum { MAX_ADVICE = 2000, KNOWN_IDENTITIES = 64, NO_CLASS = -1, REQUEST_PROCEED = -1 };

typedef struct {
    gs_int address;
    int class;
} Object;

typedef struct AdviceRun {
    lua_State *coroutine;
    struct Interpreter *interpreter;
    struct AdviceRun *next, *next_free;
    uintptr_t place;  /* Of the C frame that has taken it, or 0 while it is free. */
    uint64_t serial;  /* Changes when it is taken, which may be from a frame that looked dead. */
    bool is_counting; /* Its coroutine has the hook. */

    const ChainPiece *piece;
    gs_reach *reach;
    void *frame;
    gs_run now;
    const char *failure;
    uint64_t steps, began;
    gs_int box;

    /* What it has yielded for: an operation, or REQUEST_PROCEED. */
    int request, answer_register;
    gs_value io[REACH_MAX_INPUTS + 1];

    size_t identity_count;
    int16_t classes[REACH_MAX_REGISTERS];
    gs_int addresses[REACH_MAX_REGISTERS];
    Object identities[KNOWN_IDENTITIES]; /* The latest that it has made. */
    char texts[REACH_MAX_INPUTS + 1][GS_TEXT_SIZE];
} AdviceRun;

/* RUN_SKIPPED: the advice is inside a call of its own. RUN_FAILED: it has not proceeded, and what
 * was compiled must run in its place. */
typedef enum { RUN_DONE, RUN_SKIPPED, RUN_FAILED } RunResult;
RunResult run_piece(const ChainPiece *piece, gs_reach *reach, void *frame);

/* interpreter.c: a thread's Lua, and the budgets. */
typedef struct Interpreter {
    lua_State *state;
    const Program *program; /* The one that it last loaded from. */
    AdviceRun *runs, *free_runs;
    size_t run_count, taken_count, sweep_at, bytes;
    bool is_busy, is_loading, is_full, is_spoilt;
    gs_guard guards[MAX_ADVICE];
} Interpreter;

/* NULL when this thread cannot run Lua now, as in a signal handler that has interrupted it. */
Interpreter *interpreter_get(void);
/* A run with the piece's function on its coroutine. When that is NULL, `failure` may say why. */
AdviceRun *interpreter_take(Interpreter *interpreter, const ChainPiece *piece, uintptr_t place,
                            const char **failure);
void interpreter_release(AdviceRun *run, bool is_clean);
bool interpreter_charge(AdviceRun *run, unsigned steps);

/* calls.c, objects.c and instances.c: all that the Lua can call. */
extern const luaL_Reg value_calls[], object_calls[], instance_calls[];

static inline AdviceRun *run_of(lua_State *L) { return *(AdviceRun **)lua_getextraspace(L); }
/* gs_run_refresh, as one of the agent's own atomics. */
static inline void run_refresh(gs_run *now) { now->gs_snapshot = LOAD(*now->gs_bound->params); }
_Noreturn void run_fail(lua_State *L, const char *why);
/* Each fails the run unless the argument is what it asks for. */
gs_int take_int(lua_State *L, int at);
size_t take_index(lua_State *L, int at, size_t count);
double take_float(lua_State *L, int at);
const char *take_text(lua_State *L, int at);
int push_value(lua_State *L, ValueType type, gs_value value);

/* Pushes what an operation left in `io`, through the register `into` if it is an object. */
int objects_push(AdviceRun *run, int code, gs_value value, int into);
bool objects_may_start(const AdviceRun *run, size_t pattern, gs_int identity);
int objects_own(lua_State *L, size_t pattern, gs_int address);
void instances_drop_box(AdviceRun *run);

/* Each thread has a Lua of its own, with no library opened, and keeps its coroutines for reuse. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "agent/core/agent.h"
#include "agent/sandbox/run.h"

enum {
    MAX_STEPS = 50 * 1000 * 1000, /* Lua's instructions, in one run. */
    MAX_CPU_MS = 1000,            /* Between two calls to the game, since a step can be slow. */
    STEPS_BETWEEN_CHECKS = 2000,
    MAX_BYTES = 16 << 20,
    MAX_BLOCK_BYTES = 256 << 10, /* While it runs, which bounds what one step can take. */
    MAX_RUNS = 4096,             /* Inside one another. */
    FIRST_SWEEP = 64,
};

static _Thread_local Interpreter *own __attribute__((tls_model("initial-exec")));
static bool watches_threads;

/* The game's malloc may itself be advised. */
static void *reallocate(void *old, size_t size) {
    int saved_errno = errno, was_inside = gs_thread.inside;
    gs_thread.inside = true;
    void *block = size ? realloc(old, size) : (free(old), NULL);
    gs_thread.inside = was_inside;
    errno = saved_errno;
    return block;
}

static void *zeroed(size_t size) {
    void *block = reallocate(NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

/* One refusal is final, or code that lived at the limit could collect garbage for ever. */
static void *allocate(void *data, void *old, size_t old_size, size_t size) {
    Interpreter *interpreter = data;
    if (!old) old_size = 0;
    if (size > old_size) {
        interpreter->is_full |= size - old_size > MAX_BYTES - interpreter->bytes ||
                                (size > MAX_BLOCK_BYTES && !interpreter->is_loading);
        if (interpreter->is_full) return NULL;
    }
    void *block = reallocate(old, size);
    if (block || !size) interpreter->bytes += size - old_size;
    return block;
}

static void close_state(Interpreter *interpreter) {
    if (interpreter->state) lua.close(interpreter->state);
    interpreter->state = NULL;
    interpreter->is_full = interpreter->is_spoilt = false;
    /* A frame that looked dead may yet come back to see whether its run is still its own. */
    for (AdviceRun *run = interpreter->runs; run; run = run->next) run->coroutine = NULL;
}

static void end_thread(void *data) {
    Interpreter *interpreter = data;
    own = NULL;
    close_state(interpreter);
    for (AdviceRun *run = interpreter->runs, *next; run; run = next) {
        next = run->next;
        reallocate(run, 0);
    }
    reallocate(interpreter, 0);
}

__attribute__((constructor)) static void watch_threads(void) {
    watches_threads = system_watch_threads(end_thread);
}

Interpreter *interpreter_get(void) {
    if (GS_LIKELY(own)) return own->is_busy ? NULL : own;
    if (!LOAD(lua.is_loaded) || !watches_threads || !(own = zeroed(sizeof *own))) return NULL;
    own->sweep_at = FIRST_SWEEP;
    gs_thread.inside = true;
    system_watch_this_thread(own);
    gs_thread.inside = false;
    return own;
}

bool interpreter_charge(AdviceRun *run, unsigned steps) {
    if ((run->steps += steps) > MAX_STEPS) run->failure = "it went past its budget of steps";
    return !run->failure;
}

static void count_steps(lua_State *L, lua_Debug *unused) {
    (void)unused;
    AdviceRun *run = run_of(L);
    uint64_t now = system_thread_cpu_ns();
    if (!run->began) run->began = now;
    if (!interpreter_charge(run, STEPS_BETWEEN_CHECKS)) run_fail(L, run->failure);
    if (now - run->began > MAX_CPU_MS * UINT64_C(1000000))
        run_fail(L, "it went past its budget of time");
}

void interpreter_release(AdviceRun *run, bool is_clean) {
    Interpreter *interpreter = run->interpreter;
    if (!is_clean) lua.resetthread(run->coroutine);
    lua.settop(run->coroutine, 0);
    run->place = 0;
    run->serial++;
    run->next_free = interpreter->free_runs;
    interpreter->free_runs = run;
    interpreter->taken_count--;
}

/* A run whose frame was no higher on the stack than this one has been left by a longjmp or an
 * exception, unless the game has fibers. */
static void sweep(Interpreter *interpreter, uintptr_t place) {
    for (AdviceRun *run = interpreter->runs; run; run = run->next) {
        if (!run->place || run->place > place) continue;
        instances_drop_box(run);
        interpreter_release(run, false);
    }
    interpreter->sweep_at = FIRST_SWEEP + 2 * interpreter->taken_count;
    if (interpreter->sweep_at > MAX_RUNS) interpreter->sweep_at = MAX_RUNS;
}

static AdviceRun *take_run(Interpreter *interpreter, uintptr_t place) {
    if (!interpreter->free_runs && interpreter->taken_count >= interpreter->sweep_at)
        sweep(interpreter, place);
    AdviceRun *run = interpreter->free_runs;
    if (run) return interpreter->free_runs = run->next_free, run;
    if (interpreter->run_count == MAX_RUNS || !(run = zeroed(sizeof *run))) return NULL;
    run->interpreter = interpreter;
    run->next = interpreter->runs;
    interpreter->run_count++;
    return interpreter->runs = run;
}

static const luaL_Reg *const call_tables[] = {value_calls, object_calls, instance_calls};

/* The calls become the function's upvalues, and the cached values its arguments. */
static void wrap(const ChainPiece *piece, Text *out) {
    const char *separator = "local ";
    for (size_t i = 0; i < sizeof call_tables / sizeof *call_tables; i++)
        for (const luaL_Reg *call = call_tables[i]; call->name; call++, separator = ", ")
            text_printf(out, "%s%s", separator, call->name);
    text_add(out, " = ... return function(");
    for (int i = 0; i < piece->read_count; i++) text_printf(out, "%sv%d", i ? ", " : "", i + 1);
    text_printf(out, ") %s\nend", piece->lua);
}

/* Code that is a whole chunk by itself cannot close the function that it is wrapped in, so none of
 * it runs here. */
static void load_piece(lua_State *L, const ChainPiece *piece, const Text *wrapped) {
    if (lua.loadbufferx(L, piece->lua, strlen(piece->lua), "=", "t") != LUA_OK ||
        lua.loadbufferx(L, wrapped->data, wrapped->length, "=", "t") != LUA_OK)
        lua.error(L);
    int count = 0;
    for (size_t i = 0; i < sizeof call_tables / sizeof *call_tables; i++)
        for (const luaL_Reg *call = call_tables[i]; call->name; call++, count++) {
            if (!lua.checkstack(L, 1)) lua.error(L);
            lua.pushcclosure(L, call->func, 0);
        }
    lua.callk(L, count, 1, 0, NULL);
    lua.rawsetp(L, LUA_REGISTRYINDEX, piece);
}

typedef struct {
    AdviceRun *run;
    const ChainPiece *piece;
    Text wrapped;
} Equipping;

static int equip_protected(lua_State *L) {
    const Equipping *equipping = lua.touserdata(L, 1);
    AdviceRun *run = equipping->run;
    if (!run->coroutine) {
        lua_State *coroutine = lua.newthread(L);
        lua.rawsetp(L, LUA_REGISTRYINDEX, run);
        *(AdviceRun **)lua_getextraspace(coroutine) = run;
        run->coroutine = coroutine;
        run->is_counting = false;
    }
    if (lua.rawgetp(L, LUA_REGISTRYINDEX, equipping->piece) != LUA_TFUNCTION)
        load_piece(L, equipping->piece, &equipping->wrapped);
    return 0;
}

/* A shortage of memory is not held against the piece. */
static __attribute__((cold)) bool equip(AdviceRun *run, const ChainPiece *piece,
                                        const char **failure) {
    Interpreter *interpreter = run->interpreter;
    Equipping equipping = {.run = run, .piece = piece};
    int saved_errno = errno, status = LUA_ERRMEM;
    gs_thread.inside = interpreter->is_loading = true;
    wrap(piece, &equipping.wrapped);
    if (!interpreter->state) interpreter->state = lua.newstate(allocate, interpreter);
    if (interpreter->state && !equipping.wrapped.failed) {
        lua.pushcclosure(interpreter->state, equip_protected, 0);
        lua.pushlightuserdata(interpreter->state, &equipping);
        status = lua.pcallk(interpreter->state, 1, 0, 0, 0, NULL);
        lua.settop(interpreter->state, 0);
    }
    text_free(&equipping.wrapped);
    gs_thread.inside = interpreter->is_loading = false;
    errno = saved_errno;
    if (interpreter->is_full)
        *failure = "it went past its budget of memory";
    else if (status != LUA_OK && status != LUA_ERRMEM)
        *failure = "Lua cannot load it";
    interpreter->is_spoilt |= status != LUA_OK;
    return status == LUA_OK;
}

/* What an earlier program or a failed piece left behind goes as soon as no run is using it. */
static __attribute__((cold)) void start_afresh(Interpreter *interpreter, const Program *program,
                                               uintptr_t place) {
    if (interpreter->taken_count) sweep(interpreter, place);
    interpreter->is_full = false;
    interpreter->is_spoilt = true;
    interpreter->program = program;
    if (!interpreter->taken_count) close_state(interpreter);
}

static bool push_function(const AdviceRun *run, const ChainPiece *piece) {
    if (!run->coroutine) return false;
    if (lua.rawgetp(run->coroutine, LUA_REGISTRYINDEX, piece) == LUA_TFUNCTION &&
        (piece->read_count < LUA_MINSTACK - 1 || lua.checkstack(run->coroutine, REACH_MAX_CACHED)))
        return true;
    lua.settop(run->coroutine, 0);
    return false;
}

AdviceRun *interpreter_take(Interpreter *interpreter, const ChainPiece *piece, uintptr_t place,
                            const char **failure) {
    if (interpreter->is_spoilt || interpreter->program != piece->program)
        start_afresh(interpreter, piece->program, place);
    AdviceRun *run = take_run(interpreter, place);
    if (!run) return NULL;
    if (!push_function(run, piece) && !(equip(run, piece, failure) && push_function(run, piece))) {
        run->next_free = interpreter->free_runs;
        interpreter->free_runs = run;
        return NULL;
    }
    if (run->is_counting == piece->is_straight) {
        run->is_counting = !piece->is_straight;
        lua.sethook(run->coroutine, count_steps, run->is_counting ? LUA_MASKCOUNT : 0,
                    STEPS_BETWEEN_CHECKS);
    }
    run->place = place;
    interpreter->taken_count++;
    return run;
}

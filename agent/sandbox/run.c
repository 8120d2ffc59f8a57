#include "agent/sandbox/run.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* What a yield costs, so that the budget also bounds calls to the game. */
enum { STEPS_FOR_A_REQUEST = 50 };

static unsigned failed_line(const AdviceRun *run) {
    lua_Debug frame;
    int64_t line = run->piece->line;
    for (int level = 0; lua.getstack(run->coroutine, level, &frame); level++)
        if (lua.getinfo(run->coroutine, "l", &frame) && frame.currentline > 0 &&
            json_as_int(cJSON_GetArrayItem(run->piece->lines, frame.currentline - 1), &line))
            break;
    return (unsigned)line;
}

static void switch_off(const ChainPiece *piece, unsigned line, const char *why) {
    char text[GS_TEXT_SIZE];
    if (__atomic_exchange_n(&((ChainPiece *)piece)->is_off, true, __ATOMIC_RELAXED)) return;
    snprintf(text, sizeof text, "Pushed advice is switched off: %s", why);
    gs_advice_alert(piece->program->binding, piece->site, line, text);
}

static void hand_over(AdviceRun *run) {
    const ChainPiece *piece = run->piece;
    for (int i = 0; i < piece->read_count; i++) {
        int read = piece->reads[i];
        if (read < 0) {
            push_value(run->coroutine, piece->program->set->slots[-1 - read]->param.type,
                       run->now.gs_snapshot[-1 - read]);
        } else {
            int code = piece->join->operations[read].gives;
            run->reach(run->frame, read, run->io);
            if (code == REACH_INT)
                lua.pushinteger(run->coroutine, run->io[0].i);
            else
                objects_push(run, code, run->io[0], i + 1);
        }
    }
}

/* Raises no error, since nothing would catch it. False for a value of another type. */
static inline bool returned(lua_State *L, int at, int code, gs_value *out) {
    int found = true;
    if (code == REACH_INT)
        out->i = lua.tointegerx(L, at, &found);
    else if (code == REACH_FLOAT)
        out->f = lua.tonumberx(L, at, &found);
    else if (lua.type(L, at) != (code == REACH_BOOL ? LUA_TBOOLEAN : LUA_TSTRING))
        out->i = found = false;
    else if (code == REACH_BOOL)
        out->i = lua.toboolean(L, at);
    else
        out->s = lua.tolstring(L, at, NULL);
    return found;
}

/* The function returns the hit's values, and then those that it writes back. */
static bool take_back(AdviceRun *run, int count) {
    static const int codes[] = {[VALUE_BOOL] = REACH_BOOL,
                                [VALUE_INT] = REACH_INT,
                                [VALUE_UINT] = REACH_INT,
                                [VALUE_FLOAT] = REACH_FLOAT,
                                [VALUE_STRING] = REACH_TEXT};
    const ChainPiece *piece = run->piece;
    const Layout *layout = &piece->program->layouts[piece->site];
    if (count != layout->count + piece->write_count) return false;
    gs_value values[LAYOUT_MAX_VALUES];
    for (int i = 0; i < piece->write_count; i++)
        if (!returned(run->coroutine, layout->count + i + 1,
                      piece->join->operations[piece->writes[i]].takes[0], &values[i]))
            return false;
    for (int i = 0; i < piece->write_count; i++)
        run->reach(run->frame, piece->writes[i], &values[i]);

    gs_uint absent = 0;
    bool is_stored = !piece->is_quiet, is_plain = !run->now.gs_ended;
    for (int i = 0; i < layout->count; i++) {
        bool is_present = returned(run->coroutine, i + 1, codes[layout->types[i]], &values[i]);
        absent |= (gs_uint)!is_present << i;
        is_stored |= is_present && (unsigned)i >= piece->first_report;
        is_plain &= layout->types[i] != VALUE_STRING;
    }
    if (is_stored && is_plain) gs_run_hit(&run->now, absent, values, layout->count);
    if (is_stored && !is_plain) gs_run_hit_any(&run->now, absent, values);
    return true;
}

/* The guard knows this call by its frame. */
static GS_APART void call_game(AdviceRun *run, gs_guard *guard) {
    GS_GUARD_RAISE(*guard);
    run->reach(run->frame, run->request, run->io);
    GS_GUARD_LOWER(*guard);
}

static int resume(AdviceRun *run, int count, int *results) {
    int saved_errno = errno;
    run->began = 0;
    int status = lua.resume(run->coroutine, NULL, count, results);
    errno = saved_errno;
    return status;
}

static RunResult fail(AdviceRun *run, bool has_proceeded) {
    const char *why = run->interpreter->is_full ? "it went past its budget of memory"
                      : run->failure            ? run->failure
                                                : "it did what advice cannot";
    switch_off(run->piece, failed_line(run), why);
    instances_drop_box(run);
    run->interpreter->is_spoilt = true;
    interpreter_release(run, false);
    return has_proceeded ? RUN_DONE : RUN_FAILED;
}

/* The interpreter is busy on the way in and out, and not while the game has the thread. */
static RunResult carry_on(AdviceRun *run) {
    Interpreter *interpreter = run->interpreter;
    const ChainPiece *piece = run->piece;
    uint64_t serial = run->serial;
    bool has_proceeded = false;
    int status, count = piece->read_count;
    while ((status = resume(run, count, &count)) == LUA_YIELD &&
           interpreter_charge(run, STEPS_FOR_A_REQUEST)) {
        int request = run->request;
        has_proceeded |= request == REQUEST_PROCEED;
        interpreter->is_busy = false;
        if (request == REQUEST_PROCEED)
            piece[1].link.gs_go(&piece[1].link, run->reach, run->frame);
        else
            call_game(run, &interpreter->guards[piece->advice]);
        interpreter->is_busy = true;
        if (run->serial != serial)
            return has_proceeded || !piece->is_during ? RUN_DONE : RUN_SKIPPED;
        count = request == REQUEST_PROCEED
                    ? 0
                    : objects_push(run, piece->join->operations[request].gives, run->io[0],
                                   run->answer_register);
    }
    if (status != LUA_OK || !take_back(run, count)) return fail(run, has_proceeded);
    if (run->box) instances_drop_box(run);
    interpreter_release(run, true);
    return RUN_DONE;
}

static void start(AdviceRun *run, const ChainPiece *piece, gs_reach *reach, void *frame) {
    run->piece = piece;
    run->reach = reach;
    run->frame = frame;
    run->now = (gs_run){piece->program->binding, .gs_site = piece->site};
    run->failure = NULL;
    run->steps = run->identity_count = run->box = 0;
    memset(run->classes, 0xff, piece->registers * sizeof *run->classes);
    run_refresh(&run->now);
    hand_over(run);
}

RunResult run_piece(const ChainPiece *piece, gs_reach *reach, void *frame) {
    Interpreter *interpreter = interpreter_get();
    if (!interpreter) return RUN_FAILED;
    if (GS_GUARD_HOLDS(interpreter->guards[piece->advice])) return RUN_SKIPPED;
    interpreter->is_busy = true;
    const char *failure = NULL;
    AdviceRun *run =
        interpreter_take(interpreter, piece, (uintptr_t)__builtin_frame_address(0), &failure);
    if (failure) switch_off(piece, piece->line, failure);
    if (run) start(run, piece, reach, frame);
    RunResult result = run ? carry_on(run) : RUN_FAILED;
    interpreter->is_busy = false;
    return result;
}

/* Arithmetic, parameters, vars and rounds, for the sandbox. No argument is trusted. */
#include <math.h>

#include "agent/sandbox/run.h"

#include "agent/runtime/memos.h"

void run_fail(lua_State *L, const char *why) {
    run_of(L)->failure = why;
    lua.pushnil(L);
    lua.error(L);
    __builtin_unreachable();
}

gs_int take_int(lua_State *L, int at) {
    int found;
    gs_int value = lua.tointegerx(L, at, &found);
    if (!found) run_fail(L, NULL);
    return value;
}

size_t take_index(lua_State *L, int at, size_t count) {
    gs_uint index = (gs_uint)take_int(L, at);
    if (index >= count) run_fail(L, NULL);
    return index;
}

double take_float(lua_State *L, int at) {
    int found;
    double value = lua.tonumberx(L, at, &found);
    if (!found) run_fail(L, NULL);
    return value;
}

const char *take_text(lua_State *L, int at) {
    if (lua.type(L, at) != LUA_TSTRING) run_fail(L, NULL);
    return lua.tolstring(L, at, NULL);
}

static int push_int(lua_State *L, gs_int value) { return lua.pushinteger(L, value), 1; }
static int push_float(lua_State *L, double value) { return lua.pushnumber(L, value), 1; }
static int push_bool(lua_State *L, bool value) { return lua.pushboolean(L, value), 1; }
static int push_text(lua_State *L, const char *text) { return lua.pushstring(L, text), 1; }

int push_value(lua_State *L, ValueType type, gs_value value) {
    switch (type) {
    case VALUE_BOOL: return push_bool(L, value.i != 0);
    case VALUE_FLOAT: return push_float(L, value.f);
    case VALUE_STRING: return push_text(L, value.s);
    default: return push_int(L, value.i);
    }
}

static gs_run *now(lua_State *L) { return &run_of(L)->now; }
static unsigned line(lua_State *L) { return (unsigned)take_int(L, 1); }

/* Takes the line, a number, and the least and most that fit. */
static int fit(lua_State *L) {
    gs_int least = take_int(L, 3), most = take_int(L, 4);
    if (lua.isinteger(L, 2))
        return push_int(L, gs_int_fit(now(L), line(L), take_int(L, 2), least, most));
    return push_int(L, gs_float_fit(now(L), line(L), take_float(L, 2), least, most));
}

static int divide(lua_State *L) {
    if (lua.isinteger(L, 2))
        return push_int(L, gs_int_divide(now(L), line(L), take_int(L, 2), take_int(L, 3)));
    return push_float(L, gs_float_divide(now(L), line(L), take_float(L, 2), take_float(L, 3)));
}

static int remainder_of(lua_State *L) {
    return push_int(L, gs_int_remainder(now(L), line(L), take_int(L, 2), take_int(L, 3)));
}

static int least(lua_State *L) {
    if (lua.isinteger(L, 1)) return push_int(L, gs_int_min(take_int(L, 1), take_int(L, 2)));
    return push_float(L, gs_float_min(take_float(L, 1), take_float(L, 2)));
}

static int most(lua_State *L) {
    if (lua.isinteger(L, 1)) return push_int(L, gs_int_max(take_int(L, 1), take_int(L, 2)));
    return push_float(L, gs_float_max(take_float(L, 1), take_float(L, 2)));
}

static int magnitude(lua_State *L) {
    if (lua.isinteger(L, 1)) return push_int(L, gs_int_abs(take_int(L, 1)));
    return push_float(L, fabs(take_float(L, 1)));
}

static int shift_right(lua_State *L) {
    return push_int(L, take_int(L, 1) >> (take_int(L, 2) & 63));
}
static int floor_of(lua_State *L) { return push_float(L, floor(take_float(L, 1))); }
static int whole_part(lua_State *L) { return push_float(L, trunc(take_float(L, 1))); }
static int root(lua_State *L) { return push_float(L, sqrt(take_float(L, 1))); }
static int exp_of(lua_State *L) { return push_float(L, gs_float_exp(take_float(L, 1))); }
static int log_of(lua_State *L) { return push_float(L, gs_float_log(take_float(L, 1))); }
static int single(lua_State *L) { return push_float(L, (float)take_float(L, 1)); }

static int words(lua_State *L) {
    char *text = run_of(L)->texts[0];
    if (lua.isinteger(L, 1))
        gs_text_of_int(text, take_int(L, 1));
    else
        gs_text_of_float(text, take_float(L, 1));
    return push_text(L, text);
}

static int join(lua_State *L) {
    char *text = run_of(L)->texts[0];
    gs_text_join(text, take_text(L, 1), take_text(L, 2));
    return push_text(L, text);
}

/* Takes its number, and a cell. */
static int param(lua_State *L) {
    const DeclaredSet *set = run_of(L)->piece->program->set;
    size_t index = take_index(L, 1, set->slot_count);
    const Param *declared = &set->slots[index]->param;
    gs_value value = now(L)->gs_snapshot[index];
    if (declared->axis_count) value = value.cells[take_index(L, 2, declared->cell_count)];
    return push_value(L, declared->type, value);
}

static unsigned take_var(lua_State *L, ValueType *type) {
    const Program *program = run_of(L)->piece->program;
    size_t index = take_index(L, 1, program->var_count);
    *type = program->var_types[index];
    return (unsigned)index;
}

static int get(lua_State *L) {
    ValueType type;
    unsigned var = take_var(L, &type);
    if (type != VALUE_STRING) return push_value(L, type, (gs_value){gs_run_get_int(now(L), var)});
    gs_run_get_text(now(L), var, run_of(L)->texts[0]);
    return push_text(L, run_of(L)->texts[0]);
}

static int set(lua_State *L) {
    ValueType type;
    unsigned var = take_var(L, &type);
    if (type == VALUE_STRING)
        gs_run_set_text(now(L), var, take_text(L, 2));
    else if (type == VALUE_FLOAT)
        gs_run_set_float(now(L), var, take_float(L, 2));
    else
        gs_run_set_int(now(L), var, type == VALUE_BOOL ? lua.toboolean(L, 2) : take_int(L, 2));
    return 0;
}

static int add(lua_State *L) {
    ValueType type;
    unsigned var = take_var(L, &type);
    if (type == VALUE_FLOAT) gs_run_add_float(now(L), var, take_float(L, 2));
    if (type == VALUE_INT) gs_run_add_int(now(L), var, take_int(L, 2));
    return 0;
}

static int recall(lua_State *L) {
    return push_float(L, gs_recall(take_int(L, 1), take_int(L, 2), take_float(L, 3)));
}

static int remember(lua_State *L) {
    return gs_remember(take_int(L, 1), take_int(L, 2), take_float(L, 3), take_float(L, 4)), 0;
}

static int fault(lua_State *L) {
    gs_run_fault(now(L), line(L), (int)take_index(L, 2, GS_FAULT_STORM + 1));
    return 0;
}

static int round_record(lua_State *L) {
    const char *name = take_text(L, 1);
    if (lua.gettop(L) > 2)
        gs_round_record_wide(name, take_int(L, 2), lua.toboolean(L, 3));
    else if (lua.type(L, 2) == LUA_TSTRING)
        gs_round_record_text(name, take_text(L, 2));
    else if (lua.type(L, 2) == LUA_TBOOLEAN)
        gs_round_record_bool(name, lua.toboolean(L, 2));
    else if (lua.isinteger(L, 2))
        gs_round_record_int(name, take_int(L, 2));
    else
        gs_round_record(name, take_float(L, 2));
    return 0;
}

static int round_close(lua_State *L) {
    if (lua.gettop(L) > 1)
        gs_run_round_close_by(now(L), lua.toboolean(L, 1), take_float(L, 2));
    else
        gs_run_round_close(now(L), lua.gettop(L) ? lua.toboolean(L, 1) : -1);
    return 0;
}

static int proceed(lua_State *L) {
    if (!run_of(L)->piece->is_during) run_fail(L, NULL);
    run_of(L)->request = REQUEST_PROCEED;
    return lua.yieldk(L, 0, 0, NULL);
}

static int refresh(lua_State *L) { return run_refresh(now(L)), 0; }
static int alert(lua_State *L) { return gs_run_alert(now(L), line(L), take_text(L, 2)), 0; }

/* A function for each direct service. */
#define BOOL(place) lua.toboolean(L, place)
#define INT(place) take_int(L, place)
#define FLOAT(place) take_float(L, place)
#define STRING(place) take_text(L, place)
#define GIVE_VOID(call) ((void)L, (call), 0)
#define GIVE_BOOL(call) push_bool(L, call)
#define GIVE_INT(call) push_int(L, call)
#define GIVE_FLOAT(call) push_float(L, call)
#define GIVE_STRING(call) push_text(L, call)
#define DIRECT(id, name, result, arguments, ...)                                                   \
    static int call_##name(lua_State *L) { return GIVE_##result(gs_##name arguments); }
#define RUNTIME(...)
#include "schemas/services.def"

const luaL_Reg value_calls[] = {
    {"fit", fit},
    {"divide", divide},
    {"remainder", remainder_of},
    {"min", least},
    {"max", most},
    {"abs", magnitude},
    {"shift_right", shift_right},
    {"floor", floor_of},
    {"truncate", whole_part},
    {"sqrt", root},
    {"exp", exp_of},
    {"log", log_of},
    {"single", single},
    {"words", words},
    {"join", join},
    {"param", param},
    {"params", refresh},
    {"get", get},
    {"set", set},
    {"add", add},
    {"recall", recall},
    {"remember", remember},
    {"fault", fault},
    {"alert", alert},
    {"proceed", proceed},
    {"round_record", round_record},
    {"round_close", round_close},
#define DIRECT(id, name, ...) {#name, call_##name},
#define RUNTIME(...)
#include "schemas/services.def"
    {NULL, NULL},
};

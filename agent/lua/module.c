/* The agent for Lua 5.4. It links no Lua of its own, and so runs on the game's. ffi.lua gives
 * LuaJIT the same functions. A type is a letter: b, i, f or s. */
#include <lauxlib.h>
#include <math.h>
#include <string.h>

#include "schemas/gamespect_abi.h"
#include "schemas/site.h"
#include "spool/atomics.h"

/* Each of these functions has the binding as its first upvalue. */
static gs_binding *binding_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }

static unsigned number_at(lua_State *L, int index) { return (unsigned)lua_tointeger(L, index); }
static const char *text_at(lua_State *L, int index) { return luaL_checkstring(L, index); }

static int push(lua_State *L, char type, gs_value value) {
    switch (type) {
    case 'b': lua_pushboolean(L, value.i != 0); break;
    case 'i': lua_pushinteger(L, value.i); break;
    case 'f': lua_pushnumber(L, value.f); break;
    default: lua_pushstring(L, value.s); break;
    }
    return 1;
}

/* False for a value that is absent, or not of the type. A bool passes for a float. */
static inline bool take(lua_State *L, int index, char type, gs_value *out) {
    /* Only advice's own values are integers, so no string gets here to pass for one. */
    int is_integer;
    if (type == 'i') return out->i = lua_tointegerx(L, index, &is_integer), is_integer;
    int found = lua_type(L, index);
    if (found == LUA_TNUMBER && type == 'f')
        out->f = lua_tonumber(L, index);
    else if (found == LUA_TBOOLEAN && type == 'b')
        out->i = lua_toboolean(L, index);
    else if (found == LUA_TBOOLEAN && type == 'f')
        out->f = lua_toboolean(L, index);
    else if (found == LUA_TSTRING && type == 's')
        out->s = lua_tostring(L, index);
    else
        return out->u = 0, false;
    return true;
}

typedef struct {
    gs_binding *binding;
    unsigned number, count;
    bool has_text;
    char types[LAYOUT_MAX_VALUES];
} HitSite;

/* Takes the values, and then the number of a round that the advice ended. */
static int hit(lua_State *L) {
    const HitSite *site = lua_touserdata(L, lua_upvalueindex(1));
    gs_value values[LAYOUT_MAX_VALUES];
    gs_uint absent = 0;
    for (unsigned i = 0; i < site->count; i++)
        if (!take(L, (int)i + 1, site->types[i], &values[i])) absent |= (gs_uint)1 << i;
    if (site->has_text || lua_gettop(L) > (int)site->count)
        gs_hit_any(site->binding, site->number, absent, values,
                   lua_tointeger(L, (int)site->count + 1));
    else
        gs_script_hit(site->binding, site->number, absent, values, site->count);
    return 0;
}

typedef struct {
    gs_binding *binding;
    const gs_value *seen;
} ParamReader;

enum { READER = 1, PARAM_TABLE, PARAM_LIST };

static const char *text_field(lua_State *L, int table, const char *name) {
    lua_getfield(L, table, name);
    return text_at(L, -1);
}

/* Stores the value in the table at index 1, as the description at index 2 says. */
static void copy_param(lua_State *L, gs_value value) {
    char type = text_field(L, 2, "type")[0];
    lua_getfield(L, 2, "cells");
    int cells = (int)lua_tointeger(L, -1);
    lua_getfield(L, 2, "name");
    if (cells)
        lua_createtable(L, cells, 1);
    else
        push(L, type, value);
    for (int i = 0; i < cells; i++) {
        push(L, type, value.cells[i]);
        lua_rawseti(L, -2, i);
    }
    lua_rawset(L, 1);
}

/* Takes a number with a bit set for each value that must be an integer, and then the values. */
static bool are_numbers(lua_State *L) {
    int top = lua_gettop(L);
    lua_Integer integers = top ? lua_tointeger(L, 1) : 0;
    for (int i = 2; i <= top; i++)
        if (integers >> (i - 2) % 63 & 1 ? !lua_isinteger(L, i) : lua_type(L, i) != LUA_TNUMBER)
            return false;
    return true;
}

/* Gives the current snapshot as a table, which is made once for each snapshot. Given what
 * are_numbers takes, it gives nothing unless they are. */
static int params(lua_State *L) {
    if (!are_numbers(L)) return 0;
    ParamReader *reader = lua_touserdata(L, lua_upvalueindex(READER));
    const gs_value *snapshot = LOAD(*reader->binding->params);
    if (snapshot != reader->seen) {
        lua_settop(L, 0);
        lua_newtable(L);
        for (int i = 0; lua_rawgeti(L, lua_upvalueindex(PARAM_LIST), i + 1) != LUA_TNIL; i++) {
            copy_param(L, snapshot[i]);
            lua_settop(L, 1);
        }
        lua_copy(L, 1, lua_upvalueindex(PARAM_TABLE));
        reader->seen = snapshot;
    }
    lua_pushvalue(L, lua_upvalueindex(PARAM_TABLE));
    return 1;
}

/* These three take the var's number, its type, and a value. */
static int get(lua_State *L) {
    char type = text_at(L, 2)[0], text[GS_TEXT_SIZE];
    gs_value value = {.s = text};
    if (type == 's')
        gs_var_text(binding_of(L), number_at(L, 1), text);
    else
        value.u = __atomic_load_n(&binding_of(L)->vars[number_at(L, 1)]->u, __ATOMIC_RELAXED);
    return push(L, type, value);
}

static int set(lua_State *L) {
    char type = text_at(L, 2)[0];
    gs_value value;
    take(L, 3, type, &value);
    if (type == 's')
        gs_var_set_text(binding_of(L), number_at(L, 1), value.s);
    else
        __atomic_store_n(&binding_of(L)->vars[number_at(L, 1)]->u, value.u, __ATOMIC_RELAXED);
    return 0;
}

static int add(lua_State *L) {
    gs_value *var = binding_of(L)->vars[number_at(L, 1)];
    if (text_at(L, 2)[0] == 'f')
        gs_script_add_float(var, lua_tonumber(L, 3));
    else
        gs_script_add_int(var, lua_tointeger(L, 3));
    return 0;
}

static int note_read(lua_State *L) { return gs_note_read(binding_of(L), number_at(L, 1)), 0; }

static int fault(lua_State *L) {
    gs_fault(binding_of(L), number_at(L, 1), number_at(L, 2), (int)number_at(L, 3));
    return 0;
}

/* Takes a site, a line and a number, as run.round does in runtime.lua. */
static int to_nearest(lua_State *L) {
    double x = lua_tonumber(L, 3);
    lua_Integer whole;
    if (fabs(x) < 0x1p52) {
        whole = (lua_Integer)(x + copysign(0x1.fffffffffffffp-2 /* Just under a half. */, x));
    } else if (lua_isinteger(L, 3) || (x >= -0x1p63 && x < 0x1p63)) {
        whole = lua_tointeger(L, 3);
    } else {
        gs_fault(binding_of(L), number_at(L, 1), number_at(L, 2),
                 isnan(x) ? GS_FAULT_NAN : GS_FAULT_CLAMP);
        whole = x > 0 ? LUA_MAXINTEGER : x < 0 ? LUA_MININTEGER : 0;
    }
    return lua_pushinteger(L, whole), 1;
}

/* Takes the game's old value and a float, as run.like does. */
static int like(lua_State *L) {
    double x = lua_tonumber(L, 2);
    lua_Integer whole;
    bool is_whole = lua_numbertointeger(x, &whole) && (double)whole == x && (whole || !signbit(x));
    if (is_whole && (lua_isinteger(L, 1) || lua_type(L, 1) != LUA_TNUMBER))
        lua_pushinteger(L, whole);
    return 1;
}

static int alert(lua_State *L) {
    gs_advice_alert(binding_of(L), number_at(L, 1), number_at(L, 2), text_at(L, 3));
    return 0;
}

static int round_record(lua_State *L) {
    const char *name = text_at(L, 1);
    switch (text_at(L, 3)[0]) {
    case 'b': gs_round_record_bool(name, lua_toboolean(L, 2)); break;
    case 'i': gs_round_record_int(name, lua_tointeger(L, 2)); break;
    case 'f': gs_round_record(name, lua_tonumber(L, 2)); break;
    default: gs_round_record_text(name, text_at(L, 2)); break;
    }
    return 0;
}

static int round_close(lua_State *L) {
    double margin = lua_tonumber(L, 2);
    int won = lua_isnone(L, 1) ? -1 : lua_toboolean(L, 1);
    lua_pushinteger(L, gs_round_close(won, lua_isnone(L, 2) ? NULL : &margin));
    return 1;
}

/* Takes a join's number, and gives a mark that changes with what is pushed to it. */
static int pushed(lua_State *L) {
    const char *text = gs_script_pushed(binding_of(L), number_at(L, 1));
    return text ? lua_pushlightuserdata(L, (void *)text) : lua_pushnil(L), 1;
}

static int pushed_text(lua_State *L) { return lua_pushstring(L, lua_touserdata(L, 1)), 1; }

/* A function for each direct service. */
#define BOOL(place) lua_toboolean(L, place)
#define INT(place) lua_tointeger(L, place)
#define FLOAT(place) lua_tonumber(L, place)
#define STRING(place) text_at(L, place)
#define GIVE_VOID(call) ((void)L, (call), 0)
#define GIVE_BOOL(call) (lua_pushboolean(L, call), 1)
#define GIVE_INT(call) (lua_pushinteger(L, call), 1)
#define GIVE_FLOAT(call) (lua_pushnumber(L, call), 1)
#define GIVE_STRING(call) (lua_pushstring(L, call), 1)
#define DIRECT(id, name, result, arguments, ...)                                                   \
    static int call_##name(lua_State *L) { return GIVE_##result(gs_##name arguments); }
#define RUNTIME(...)
#include "schemas/services.def"

static const luaL_Reg functions[] = {
    {"get", get},
    {"set", set},
    {"add", add},
    {"note_read", note_read},
    {"fault", fault},
    {"round", to_nearest},
    {"like", like},
    {"alert", alert},
    {"pushed", pushed},
    {"pushed_text", pushed_text},
    {"round_record", round_record},
    {"round_close", round_close},
#define DIRECT(id, name, ...) {#name, call_##name},
#define RUNTIME(...)
#include "schemas/services.def"
    {NULL, NULL},
};

enum { UNIT = 1, AGENT };

static void add_params(lua_State *L, gs_binding *binding) {
    *(ParamReader *)lua_newuserdatauv(L, sizeof(ParamReader), 0) = (ParamReader){binding, NULL};
    lua_newtable(L);
    lua_getfield(L, UNIT, "params");
    lua_pushcclosure(L, params, 3);
    lua_setfield(L, AGENT, "params");
    lua_pushboolean(L, true);
    lua_setfield(L, AGENT, "tests_numbers");
}

static void add_sites(lua_State *L, gs_binding *binding) {
    lua_getfield(L, UNIT, "sites");
    for (int i = 0; lua_rawgeti(L, -1, i + 1) != LUA_TNIL; i++) {
        const char *types = text_at(L, -1);
        lua_pushfstring(L, "hit%d", i);
        HitSite *site = lua_newuserdatauv(L, sizeof *site, 0);
        *site = (HitSite){binding, (unsigned)i, (unsigned)strnlen(types, LAYOUT_MAX_VALUES),
                          .has_text = strchr(types, 's')};
        memcpy(site->types, types, site->count);
        lua_pushcclosure(L, hit, 1);
        lua_rawset(L, AGENT);
        lua_pop(L, 1);
    }
}

/* Takes the table that describes a woven file. Gives its functions, or nothing if it is refused. */
__attribute__((visibility("default"))) int gamespect_lua54_open(lua_State *L);
int gamespect_lua54_open(lua_State *L) {
    lua_getfield(L, UNIT, "abi");
    int abi = (int)lua_tointeger(L, -1);
    gs_binding *binding =
        gs_script_register(abi, text_field(L, UNIT, "aspects"), text_field(L, UNIT, "fragment"),
                           text_field(L, UNIT, "game"), text_field(L, UNIT, "folder"));
    if (!binding) return 0;
    lua_settop(L, UNIT);
    luaL_newlibtable(L, functions);
    lua_pushlightuserdata(L, binding);
    luaL_setfuncs(L, functions, 1);
    add_params(L, binding);
    add_sites(L, binding);
    lua_settop(L, AGENT);
    return 1;
}

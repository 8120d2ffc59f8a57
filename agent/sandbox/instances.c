/* Patterns, for the sandbox, over the store that the compiled advice uses. An instance is a light
 * userdata, which Lua cannot make, and the run's one box is the number 1. */
#include <stdio.h>
#include <string.h>

#include "agent/sandbox/run.h"

#include "agent/runtime/patterns.h"

enum { THE_BOX = 1, TEXT_SLOTS = GS_TEXT_SIZE / sizeof(gs_value) };

static _Thread_local gs_store *store __attribute__((tls_model("initial-exec")));

static gs_store *gs_the_store(void) { return store; }

/* Every call here starts with this. */
static const Program *open_store(const AdviceRun *run) {
    Program *program = run->piece->program;
    if (!(store = LOAD(program->store))) {
        char name[64];
        snprintf(name, sizeof name, "gs_store_%s", json_get_string(program->json, "base", ""));
        STORE(program->store, store = gs_shared(name, sizeof *store));
    }
    return program;
}

static size_t take_pattern(lua_State *L, int at) {
    return take_index(L, at, open_store(run_of(L))->pattern_count);
}

static gs_int take_instance(lua_State *L, int at) {
    const Program *program = open_store(run_of(L));
    gs_int row = lua.type(L, at) == LUA_TLIGHTUSERDATA ? (intptr_t)lua.touserdata(L, at) : 0;
    if (!row || (size_t)*gs_word(row, GS_SLOT_PATTERN) >= program->pattern_count) run_fail(L, NULL);
    return row;
}

static gs_int take_box(lua_State *L) {
    open_store(run_of(L));
    if (!run_of(L)->box) run_fail(L, NULL);
    return run_of(L)->box;
}

static int push_instance(lua_State *L, gs_int row) {
    if (row)
        lua.pushlightuserdata(L, gs_slot(row, 0));
    else
        lua.pushinteger(L, 0);
    return 1;
}

/* Those that link an instance to its object and to others are the store's own. */
static bool may_write(const gs_value *row, size_t index) {
    return index > GS_SLOT_SERIAL ||
           (index != GS_SLOT_OBJECT && index != GS_SLOT_DELAYED && index < GS_SLOT_PATTERN &&
            (index != GS_SLOT_STATE || row[index].i >= 0));
}

/* Takes an instance or the box, and a slot's number. NULL for one that is not to be written. */
static gs_value *take_slot(lua_State *L, size_t width, bool writes) {
    const Program *program = run_of(L)->piece->program;
    if (lua.isinteger(L, 1))
        return gs_slot(take_box(L), (gs_int)take_index(L, 2, program->message_slots - width + 1));
    gs_value *row = gs_slot(take_instance(L, 1), 0);
    size_t index = take_index(L, 2, program->patterns[row[GS_SLOT_PATTERN].i].slots - width + 1);
    if (width > 1 && index <= GS_SLOT_SERIAL) run_fail(L, NULL);
    if (writes && index == GS_SLOT_STATE && take_int(L, 3) < 0) run_fail(L, NULL);
    return !writes || may_write(row, index) ? &row[index] : NULL;
}

static int slot(lua_State *L) {
    int code = (int)take_index(L, 3, REACH_TEXT + 1);
    if (code != REACH_TEXT) return objects_push(run_of(L), code, *take_slot(L, 1, false), 0);
    const char *text = (const char *)take_slot(L, TEXT_SLOTS, false);
    lua.pushlstring(L, text, strnlen(text, VALUE_MAX_STRING));
    return 1;
}

static int set_slot(lua_State *L) {
    int type = lua.type(L, 3);
    gs_value *place = take_slot(L, type == LUA_TSTRING ? TEXT_SLOTS : 1, true);
    if (!place) return 0;
    if (type == LUA_TSTRING)
        gs_text_copy((char *)place, take_text(L, 3));
    else if (type == LUA_TBOOLEAN || lua.isinteger(L, 3))
        place->i = type == LUA_TBOOLEAN ? lua.toboolean(L, 3) : take_int(L, 3);
    else
        place->f = take_float(L, 3);
    return 0;
}

/* Takes a pattern, an identity, and a LOOKUP_ number. */
static int instance(lua_State *L) {
    const AdviceRun *run = run_of(L);
    size_t pattern = take_pattern(L, 1), lookup = take_index(L, 3, GS_LOOKUP_IN_TURN + 1);
    gs_int identity = take_int(L, 2);
    if (lookup && run->piece->program->patterns[pattern].has_object &&
        !objects_may_start(run, pattern, identity))
        run_fail(L, NULL);
    return push_instance(L, gs_instance((gs_int)pattern, identity, (int)lookup,
                                        (gs_int)run->piece->program->patterns[pattern].slots));
}

static int own_object(lua_State *L) {
    gs_int row = take_instance(L, 1);
    return objects_own(L, (size_t)*gs_word(row, GS_SLOT_PATTERN),
                       GS_PEEK(gs_word(row, GS_SLOT_OBJECT)));
}

static int oldest(lua_State *L) { return push_instance(L, gs_oldest((gs_int)take_pattern(L, 1))); }
static int end_instance(lua_State *L) { return gs_end_instance(take_instance(L, 1)), 0; }

static int box(lua_State *L) {
    AdviceRun *run = run_of(L);
    const Program *program = open_store(run);
    if (!run->box && program->pattern_count) run->box = gs_box((gs_int)program->message_slots);
    lua.pushinteger(L, run->box ? THE_BOX : 0);
    return 1;
}

static int post(lua_State *L) {
    gs_int only = lua.isinteger(L, 3) ? 0 : take_instance(L, 3);
    lua.pushboolean(L, gs_post(take_box(L), (gs_int)take_pattern(L, 2), only));
    return 1;
}

static int due(lua_State *L) {
    return gs_due(take_box(L), take_instance(L, 2), take_float(L, 3)), 0;
}
static int take(lua_State *L) { return push_instance(L, gs_take(take_box(L))); }
static int drop(lua_State *L) { return instances_drop_box(run_of(L)), 0; }

void instances_drop_box(AdviceRun *run) {
    if (!run->box) return;
    open_store(run);
    gs_drop(run->box);
    run->box = 0;
}

const luaL_Reg instance_calls[] = {
    {"slot", slot},         {"set_slot", set_slot},
    {"instance", instance}, {"own_object", own_object},
    {"oldest", oldest},     {"end_instance", end_instance},
    {"box", box},           {"post", post},
    {"due", due},           {"take", take},
    {"drop", drop},         {NULL, NULL},
};

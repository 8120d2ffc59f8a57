/* The game's objects, for the sandbox. Their addresses stay in the run's registers, each with its
 * class, so Lua can neither make one up nor keep one past its run. */
#include <string.h>

#include "agent/sandbox/run.h"

static int take_register(lua_State *L, int at) {
    int number = (int)take_index(L, at, run_of(L)->piece->registers);
    if (!number) run_fail(L, NULL);
    return number;
}

static Object take_object(lua_State *L, int at) {
    const AdviceRun *run = run_of(L);
    size_t number = take_index(L, at, run->piece->registers);
    if (run->classes[number] == NO_CLASS) return (Object){0, NO_CLASS};
    return (Object){run->addresses[number], run->classes[number]};
}

static int push_object(AdviceRun *run, Object object, int into) {
    run->addresses[into] = object.address;
    run->classes[into] = (int16_t)(object.address ? object.class : NO_CLASS);
    lua.pushinteger(run->coroutine, object.address ? into : 0);
    return 1;
}

int objects_push(AdviceRun *run, int code, gs_value value, int into) {
    static const ValueType types[] = {[REACH_BOOL] = VALUE_BOOL,
                                      [REACH_INT] = VALUE_INT,
                                      [REACH_FLOAT] = VALUE_FLOAT,
                                      [REACH_TEXT] = VALUE_STRING};
    if (reach_is_object(code)) return push_object(run, (Object){value.i, reach_class(code)}, into);
    return code == REACH_NOTHING ? 0 : push_value(run->coroutine, types[code], value);
}

/* The game may keep text that is written out in the advice, or is a parameter's. */
static const char *lasting_copy(const AdviceRun *run, const char *text) {
    const Program *program = run->piece->program;
    for (size_t i = 0; i < program->text_count; i++)
        if (!strcmp(program->texts[i], text)) return program->texts[i];
    for (size_t i = 0; i < program->set->slot_count; i++) {
        const Param *param = &program->set->slots[i]->param;
        const gs_value *value = &run->now.gs_snapshot[i];
        if (param->axis_count) value = value->cells;
        for (size_t cell = 0; param->type == VALUE_STRING && cell < param->cell_count; cell++)
            if (!strcmp(value[cell].s, text)) return value[cell].s;
    }
    return NULL;
}

static gs_value take_input(lua_State *L, const Operation *operation, int index) {
    AdviceRun *run = run_of(L);
    int code = operation->takes[index], at = index + 2;
    if (code == REACH_BOOL) return (gs_value){.i = lua.toboolean(L, at)};
    if (code == REACH_INT) return (gs_value){.i = take_int(L, at)};
    if (code == REACH_FLOAT) return (gs_value){.f = take_float(L, at)};
    if (code == REACH_TEXT)
        return (gs_value){.s = gs_text_copy(run->texts[index], take_text(L, at))};
    if (code & REACH_OR_TEXT && lua.type(L, at) == LUA_TSTRING) {
        const char *text = take_text(L, at), *lasting = lasting_copy(run, text);
        if (!lasting && !operation->is_call) run_fail(L, NULL);
        return (gs_value){.s = lasting ? lasting : gs_text_copy(run->texts[index], text)};
    }
    Object object = take_object(L, at);
    if (object.address ? object.class != reach_class(code) : !(code & REACH_OR_NULL))
        run_fail(L, NULL);
    return (gs_value){.i = object.address};
}

/* Takes an operation's number, its inputs, and if it gives an object, the register for that. */
static int perform(lua_State *L) {
    AdviceRun *run = run_of(L);
    const HotJoin *join = run->piece->join;
    int number = (int)take_index(L, 1, join->operation_count);
    const Operation *operation = &join->operations[number];
    for (int i = 0; i < operation->count; i++) run->io[i] = take_input(L, operation, i);
    int into = reach_is_object(operation->gives) ? take_register(L, operation->count + 2) : 0;
    if (operation->is_call) {
        run->request = number;
        run->answer_register = into;
        return lua.yieldk(L, 0, 0, NULL);
    }
    gs_value *text = &run->io[operation->count];
    text->s = run->texts[operation->count];
    if (!run->reach(run->frame, number, run->io))
        run_fail(L, "it went outside an array, or the elements that built advice reaches");
    return objects_push(run, operation->gives, operation->gives == REACH_TEXT ? *text : run->io[0],
                        into);
}

static int move(lua_State *L) {
    return push_object(run_of(L), take_object(L, 1), take_register(L, 2));
}

static int same(lua_State *L) {
    lua.pushboolean(L, take_object(L, 1).address == take_object(L, 2).address);
    return 1;
}

/* An identity is an address, so it leads back to an object only if this run made it from one. */
static int identity(lua_State *L) {
    AdviceRun *run = run_of(L);
    Object object = take_object(L, 1);
    run->identities[run->identity_count++ % KNOWN_IDENTITIES] = object;
    lua.pushinteger(L, object.address);
    return 1;
}

static int class_with_identity(const AdviceRun *run, gs_int address) {
    for (size_t i = 0; address && i < run->identity_count && i < KNOWN_IDENTITIES; i++)
        if (run->identities[i].address == address) return run->identities[i].class;
    return NO_CLASS;
}

/* This and objects_own take a class and a register after their first argument. */
static int object(lua_State *L) {
    gs_int address = take_int(L, 1);
    int class = class_with_identity(run_of(L), address);
    return push_object(run_of(L), (Object){class == take_int(L, 2) ? address : 0, class},
                       take_register(L, 3));
}

bool objects_may_start(const AdviceRun *run, size_t pattern, gs_int address) {
    int class = class_with_identity(run, address);
    return class != NO_CLASS && run->piece->join->class_patterns[class][pattern];
}

int objects_own(lua_State *L, size_t pattern, gs_int address) {
    AdviceRun *run = run_of(L);
    size_t class = take_index(L, 2, run->piece->join->class_count);
    if (!run->piece->join->class_patterns[class][pattern]) run_fail(L, NULL);
    return push_object(run, (Object){address, (int)class}, take_register(L, 3));
}

const luaL_Reg object_calls[] = {{"op", perform},        {"move", move},     {"same", same},
                                 {"identity", identity}, {"object", object}, {NULL, NULL}};

#include "weaver/targets/lua/hot.h"

#include <string.h>

#include "weaver/language/lower/hot.h"
#include "weaver/language/manifest/joinpoint.h"

/* These lead to files, processes, bytecode or raw memory, whatever the built aspects do with them.
 */
static const char out_of_reach[] =
    " _G _ENV collectgarbage coroutine debug dofile ffi getfenv getmetatable io jit load loadfile "
    "loadstring love os package pcall rawget rawset require self setfenv setmetatable string table "
    "xpcall ";

static void add_members(JoinPoint *point, const AspectSet *set, Host *host, cJSON *json,
                        const HostType *owner) {
    Strings names = set->hot->members.all;
    cJSON *list = cJSON_AddArrayToObject(json, "members");
    for (size_t i = 0; i < names.count; i++)
        joinpoint_add_symbol(point, list, names.items[i],
                             host->member(host, owner, names.items[i]));
}

static void print_accessors(LuaCode *code, Strings names, const bool *is_fixed) {
    lua_code_open(code, "get = function(gs_name)");
    for (size_t i = 0; i < names.count; i++)
        lua_code_line(code, "if gs_name == \"%s\" then return %s end", names.items[i],
                      names.items[i]);
    code->depth--;
    lua_code_line(code, "end,");
    lua_code_open(code, "set = function(gs_name, gs_value)");
    for (size_t i = 0; i < names.count; i++)
        if (!is_fixed[i])
            lua_code_line(code, "if gs_name == \"%s\" then %s = gs_value end", names.items[i],
                          names.items[i]);
    code->depth--;
    lua_code_line(code, "end,");
}

const cJSON *lua_hot_describe(const AspectSet *set, Host *host, const HostFunction *function,
                              Lowerings advice, LuaCode *code) {
    Arena *arena = code->arena;
    JoinPoint point = {.arena = arena};
    joinpoint_start(&point, function, advice,
                    1 << PHASE_BEFORE | 1 << PHASE_DURING | 1 << PHASE_AFTER);
    add_members(&point, set, host, point.json, &host_dynamic);
    cJSON *globals = cJSON_AddArrayToObject(point.json, "globals");
    Strings named = joinpoint_game_names(arena, set), reached = {0};
    bool *is_fixed = arena_alloc(arena, named.count, sizeof *is_fixed);
    for (size_t i = 0; i < named.count; i++) {
        const char *name = named.items[i];
        const HostSymbol *symbol = strstr(out_of_reach, arena_printf(arena, " %s ", name))
                                       ? NULL
                                       : host->find(host, function, name);
        if (!symbol) continue;
        add_members(&point, set, host, joinpoint_add_symbol(&point, globals, name, symbol),
                    symbol->type);
        is_fixed[reached.count] = symbol->fixed || symbol->type->is_const;
        LIST_PUSH(arena, &reached, name);
    }
    print_accessors(code, reached, is_fixed);
    return joinpoint_finish(&point);
}

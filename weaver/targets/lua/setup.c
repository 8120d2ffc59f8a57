#include "weaver/targets/lua/setup.h"

#include <string.h>

#include "base/embedded.h"
#include "schemas/gamespect_abi.h"
#include "weaver/language/lower/bake.h"
#include "weaver/language/lower/hot.h"

extern const Embedded lua_runtime[];

static const char store_numbers[] =
#define NUMBER(name, value) "local " #name " = " #value "\n"
#include "schemas/pattern_store.def"
    ;

/* Each file of weaver/targets/lua/runtime/ becomes a local function. One that names a slot starts
 * with the numbers of pattern_store.def. */
static void print_part(LuaCode *code, const char *function, const char *file) {
    const Embedded *part = lua_runtime;
    while (strcmp(part->name, file) != 0) part++;
    lua_code_line(code, "local function %s(...)\n%s%send\n", function,
                  strstr(part->start, "SLOT_") ? store_numbers : "", part->start);
}

static void print_string(LuaCode *code, const char *name, const char *text) {
    lua_code_line(code, "%s = %s,", name, lua_quote(code->arena, text));
}

/* Each direct service's types, as letters: its result's, and then its arguments'. */
static void print_services(LuaCode *code) {
    lua_code_line(code, "services = {");
    for (const ServiceRow *row = services; row < services + SERVICE_TOTAL; row++) {
        char letters[SERVICE_MAX_ARGUMENTS + 2] = {*type_word(row->result)};
        for (size_t i = 0; row->arguments[i]; i++) letters[i + 1] = *type_word(row->arguments[i]);
        if (row->is_direct) lua_code_line(code, "  %s = \"%s\",", row->name, letters);
    }
    lua_code_line(code, "},");
}

static void print_unit(LuaCode *code, const Weave *weave, const LuaJoin *join) {
    Arena *arena = code->arena;
    const AspectSet *set = join->aspects;
    lua_code_line(code, "abi = %d,", GS_ABI);
    print_string(code, "game", weave->game);
    print_string(code, "aspects", manifest_aspects(arena, set));
    const char *fragment = manifest_fragment(arena, set, LANGUAGE_LUA, join->source->name,
                                             join->sites.items, join->sites.count);
    print_string(code, "fragment", arena_printf(arena, "%s%s", weave->stamp, fragment));
    print_services(code);
    lua_code_line(code, "params = {");
    for (size_t i = 0; i < set->params.count; i++) {
        const Param *param = &set->params.items[i]->param;
        lua_code_line(code, "  { name = %s, type = \"%c\"%s },", lua_quote(arena, param->name),
                      lua_type_letter(param->type),
                      param->axis_count ? arena_printf(arena, ", cells = %zu", param->cell_count)
                                        : "");
    }
    lua_code_line(code, "},");
    lua_code_line(code, "sites = {");
    for (size_t i = 0; i < join->sites.count; i++) {
        const Lowered *lowered = join->sites.items[i].lowered;
        char letters[LAYOUT_MAX_VALUES + 1] = {0};
        for (size_t j = 0; j < lowered->values.count; j++)
            letters[j] = lua_type_letter(lowered->values.items[j].type);
        lua_code_line(code, "  \"%s\",", letters);
    }
    lua_code_line(code, "},");
}

static void print_hot(LuaCode *code, const AspectSet *set) {
    static const char *const parts[] = {"screen", "membrane", "facade"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        print_part(code, parts[i], arena_printf(code->arena, "%s.lua", parts[i]));
    print_part(code, "add_pushed", "pushed.lua");
    lua_code_line(code, "unit.members = {}");
    for (size_t i = 0; i < set->hot->members.all.count; i++)
        lua_code_line(code, "unit.members%s = true",
                      lua_key(code->arena, set->hot->members.all.items[i]));
    lua_code_line(code, "local parts = { runtime = runtime,");
    lua_code_line(code, "  screen = screen, membrane = membrane, facade = facade%s }",
                  set->behaviour->patterns.count ? ", add_patterns = add_patterns" : "");
    lua_code_line(code, "if gs_run then add_pushed(gs_run, shared, lua, unit, parts) end");
}

static const char *constant(Arena *arena, const Param *param, Value value) {
    return lua_constant(arena, type_of_value(param->type), value);
}

static void print_baked_param(LuaCode *code, const Param *param, const Value *values) {
    Text cells = {0};
    for (size_t i = 0; i < param->cell_count; i++)
        text_printf(&cells, "%s%s", i ? ", " : "", constant(code->arena, param, values[i]));
    lua_code_line(code, param->axis_count ? "    [%s] = { [0] = %s }," : "    [%s] = %s,",
                  lua_quote(code->arena, param->name), text_string(&cells));
    text_free(&cells);
}

static void print_baked_unit(LuaCode *code, const AspectSet *set) {
    lua_code_line(code, "row_var = %zu,", set->baked->row_var);
    lua_code_line(code, "vars = {");
    for (size_t i = 0; i < set->baked->vars.count; i++) {
        const Variable *var = set->baked->vars.items[i];
        lua_code_line(code, "  [%zu] = %s,", i,
                      constant(code->arena, &var->param, var->initial.values[0]));
    }
    lua_code_line(code, "},");
    lua_code_line(code, "rows = {");
    for (size_t i = 0; i < set->baked->difficulties.count; i++) {
        lua_code_line(code, "  [%zu] = {", i);
        for (size_t j = 0; j < set->params.count; j++)
            print_baked_param(code, &set->params.items[j]->param, set->baked->values[i][j]);
        lua_code_line(code, "  },");
    }
    lua_code_line(code, "},");
}

/* Declares `lua`: what library.lua has kept for files that were woven alike, or takes now. */
static void print_library(LuaCode *code, const Weave *weave, const LuaJoin *join) {
    bool baked = join->aspects->baked;
    print_part(code, "library", "library.lua");
    print_part(code, "bits", "bits.lua");
    print_part(code, "connect", baked ? "baked.lua" : "connect.lua");
    if (!baked) print_part(code, "open_with_ffi", "ffi.lua");
    lua_code_line(code, "local key, place = \"gamespect %s %s\", {", baked ? "baked" : "live",
                  join->aspects->hash);
    code->depth++;
    print_string(code, "file", join->source->name);
    if (!baked) print_string(code, "library", weave->library);
    code->depth--;
    lua_code_line(code, "}");
    lua_code_line(code, "local lua = %s(\"\")[key]",
                  join->usage->reaches_string_metatable ? "string and string[key] or " : "");
    lua_code_open(code, "if not lua or lua.key ~= key then");
    lua_code_line(code, "lua = library(key, place, { bits = bits, connect = connect%s })",
                  baked ? "" : ", open_with_ffi = open_with_ffi");
    lua_code_end(code);
}

const char *lua_setup(const Weave *weave, const LuaJoin *join) {
    const AspectSet *set = join->aspects;
    LuaCode code = {.arena = join->arena};
    print_library(&code, weave, join);
    if (!join->sites.count && !join->tuned.count) return lua_code_readable(&code, "");

    bool has_patterns = set->behaviour->patterns.count > 0;
    print_part(&code, "runtime", "runtime.lua");
    if (has_patterns) print_part(&code, "add_patterns", "patterns.lua");
    lua_code_open(&code, "local unit = {");
    set->baked ? print_baked_unit(&code, set) : print_unit(&code, weave, join);
    code.depth--;
    lua_code_line(&code, "}");
    lua_code_line(&code, "local shared = lua and lua.shared");
    lua_code_line(&code, "local agent = lua and lua.connect(unit, shared)");
    lua_code_line(&code, "gs_run = agent and runtime(agent, shared, lua)");
    if (aspects_have_origins(set, LANGUAGE_LUA)) {
        print_part(&code, "add_numbers", "numbers.lua");
        lua_code_line(&code, "if gs_run then add_numbers(gs_run, shared, lua) end");
    }
    if (has_patterns) lua_code_line(&code, "if gs_run then add_patterns(gs_run, shared, lua) end");
    if (set->hot) print_hot(&code, set);
    return lua_code_readable(&code, "");
}

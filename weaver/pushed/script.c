#include "weaver/pushed/script.h"

#include "weaver/lua/advice.h"

/* Only the sources can say whether a member is called with its owner. */
static const Node *unknown_callee(Block block) {
    for (size_t i = 0; i < block.count; i++) {
        const Step *step = block.items[i];
        if (step->kind == STEP_CALL && step->value->op == OP_FIELD && !step->value->symbol->handle)
            return step->value;
        const Node *inside = unknown_callee(step->body);
        if (inside || (inside = unknown_callee(step->otherwise))) return inside;
    }
    return NULL;
}

bool script_print(const Lowered *lowered, const Stored *stored, size_t site, cJSON *piece,
                  Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const Node *callee = unknown_callee(lowered->body);
    if (callee)
        return diagnose_error(diagnostics, lowered->match.pointcut->span,
                              "this needs a rebuild: the built aspects do not name '%s'",
                              callee->symbol->name);
    const HostFunction *function = &stored->function;
    LuaFrame frame = {.results = LUA_RESULTS_ANY, .reports = true};
    const char *list = function->self ? "self" : "";
    for (size_t i = 0; i < function->parameters.count; i++) {
        LIST_PUSH(arena, &frame.arguments, arena_printf(arena, "gs_argument%zu", i + 1));
        list = lua_list(arena, list, frame.arguments.items[i]);
    }
    if (function->variadic) list = lua_list(arena, list, "...");
    if (lowered->match.advice->phase == PHASE_DURING)
        frame.proceed = arena_printf(arena, "gs_next(%s)", list);
    LuaCode code = {.arena = arena};
    lua_advice_print(&code, lowered, site, &frame);
    return json_put(piece, "lua", json_string(lua_code_readable(&code, "")));
}

#include "weaver/targets/pushed/script.h"

#include "weaver/targets/lua/advice.h"

static bool is_unnamed(const Node *node) {
    return node && node->op == OP_FIELD && !node->symbol->handle;
}

static const Node *unnamed_owner(const Node *node) {
    if (!node) return NULL;
    if ((node->op == OP_FIELD || node->op == OP_ELEMENT) && is_unnamed(node->a)) return node->a;
    const Node *inside = unnamed_owner(node->a);
    return inside ? inside : unnamed_owner(node->b);
}

/* A member that the built aspects do not name can only be a scalar, so is not called or looked in.
 */
static const Node *unnamed_in(Block block) {
    const Node *found = NULL;
    for (size_t i = 0; !found && i < block.count; i++) {
        const Step *step = block.items[i];
        if (step->kind == STEP_CALL && is_unnamed(step->value)) return step->value;
        if (!(found = unnamed_owner(step->value)) && !(found = unnamed_owner(step->target)) &&
            !(found = unnamed_in(step->body)))
            found = unnamed_in(step->otherwise);
    }
    return found;
}

bool script_print(const Lowered *lowered, const Stored *stored, size_t site, cJSON *piece,
                  Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const Node *unnamed = unnamed_in(lowered->body);
    if (unnamed)
        return diagnose_error(diagnostics, lowered->match.pointcut->span,
                              "this needs a rebuild: the built aspects do not name '%s'",
                              unnamed->symbol->name);
    LuaFrame frame;
    Phase phase = lowered->match.advice->phase;
    const char *list = lua_pushed_frame(arena, &stored->function, &frame);
    if (phase == PHASE_DURING) frame.proceed = arena_printf(arena, "gs_next(%s)", list);
    LuaCode code = {.arena = arena};
    lua_advice_print(&code, lowered, site, &frame);
    if (phase != PHASE_DURING)
        lua_code_line(&code, "return %s", phase == PHASE_AFTER ? "gs_result" : list);
    return json_put(piece, "lua", json_string(lua_code_readable(&code, "")));
}

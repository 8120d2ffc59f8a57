/* BEFORE advice goes at the top of the body. For the other phases the function becomes a wrapper,
 * and its body a closure that is made once, beside it:
 *
 *     do local gs_body
 *       function Ship:hit(n) BEFORE local gs_result = gs_body(self, n) AFTER return gs_result end
 *       gs_body = function(self, n) ... end
 *     end
 *
 * Either way advice stands where the function does, and so sees the same locals. */
#include "weaver/targets/lua/join.h"

#include <string.h>

#include "weaver/language/lower/hot.h"
#include "weaver/language/manifest/joinpoint.h"
#include "weaver/targets/lua/syntax.h"

/* A jump in LuaJIT spans at most 32,767 instructions, which a file this long could come to. */
enum { LONGEST_JUMP_BYTES = 50000 };

typedef struct {
    LuaJoin *join;
    Lowerings advice;
    LuaFrame frame;
    const char *list;     /* Every parameter, `self` and `...` too. */
    const char *own_list; /* The same without the implied ones, which the body does not declare. */
} FunctionJoin;

static void insert(LuaJoin *join, size_t offset, const char *text) {
    edits_add(join->arena, &join->edits, (SourceEdit){offset, offset, .text = text});
}

/* Of two parameters with one name, as in `function(_, _)`, the first needs another. */
static void name_parameters(FunctionJoin *joint, const LuaFunction *function) {
    LuaJoin *join = joint->join;
    const HostFunction *host = &function->host;
    TreeNodes nodes = tree_children(join->arena, tree_field(function->node, "parameters"));
    size_t declared = host->parameters.count - function->implied;
    joint->list = host->self ? "self" : "";
    for (size_t i = 0; i < declared; i++) {
        const char *name = host->parameters.items[i].name;
        size_t twin = i + 1;
        while (twin < declared && strcmp(host->parameters.items[twin].name, name) != 0) twin++;
        if (twin < declared) {
            const char *suffix = arena_printf(join->arena, "_gs%zu", i + 1);
            insert(join, ts_node_end_byte(nodes.items[i + (host->self && !function->is_method)]),
                   suffix);
            name = arena_printf(join->arena, "%s%s", name, suffix);
        }
        LIST_PUSH(join->arena, &joint->frame.arguments, name);
        joint->list = code_list(join->arena, joint->list, name);
    }
    joint->own_list = host->variadic ? code_list(join->arena, joint->list, "...") : joint->list;

    /* The engine passes the implied ones, so they are added under names that hide nothing. */
    size_t end = host->variadic ? ts_node_start_byte(nodes.items[nodes.count - 1])
                                : ts_node_end_byte(tree_field(function->node, "parameters")) - 1;
    for (size_t i = declared; i < host->parameters.count; i++) {
        const char *name = arena_printf(join->arena, "gs_implied%zu", i + 1);
        const char *before = !host->variadic && (nodes.count || i) ? ", " : "";
        insert(join, end,
               arena_printf(join->arena, "%s%s%s", before, name, host->variadic ? ", " : ""));
        LIST_PUSH(join->arena, &joint->frame.arguments, name);
        joint->list = code_list(join->arena, joint->list, name);
    }
    if (host->variadic) joint->list = code_list(join->arena, joint->list, "...");
}

/* Advice may use any of the game's variables, so those that are tuned are written first. */
static void print_follow(const LuaJoin *join, LuaCode *code) {
    if (aspects_have_origins(join->aspects, LANGUAGE_LUA))
        lua_code_line(code, "if gs_run then gs_run.follow() end");
}

static void print_advice(FunctionJoin *joint, LuaCode *code, const Lowered *lowered,
                         const char *proceed) {
    LuaJoin *join = joint->join;
    LuaCode own = {.arena = join->arena};
    joint->frame.proceed = proceed;
    if (!join->aspects->hot) print_follow(join, code);
    lua_advice_print(&own, lowered, join->sites.count, &joint->frame);
    LIST_PUSH(join->arena, &join->sites,
              (ManifestSite){lowered, .code = lua_code_readable(&own, "")});
    lua_code_append(code, &own);
}

static size_t count_phase(const FunctionJoin *joint, Phase phase) {
    return advice_in_phase(joint->join->arena, joint->advice, phase).count;
}

static void print_phase(FunctionJoin *joint, LuaCode *code, Phase phase) {
    Lowerings own = advice_in_phase(code->arena, joint->advice, phase);
    for (size_t i = 0; i < own.count; i++) print_advice(joint, code, own.items[i], NULL);
}

/* The closure at this depth: a piece of DURING advice, or inside them all the function's body. */
static const char *closure_name(const FunctionJoin *joint, size_t depth) {
    if (depth == count_phase(joint, PHASE_DURING)) return "gs_body";
    return arena_printf(joint->join->arena, "gs_during%zu", depth + 1);
}

static const char *closure_call(const FunctionJoin *joint, size_t depth) {
    return arena_printf(joint->join->arena, "%s(%s)", closure_name(joint, depth), joint->list);
}

/* From the wrapper's first statement to the head of the body's closure. */
static void print_wrapper(FunctionJoin *joint, LuaCode *code) {
    lua_code_line(code, "if not gs_run then return gs_body(%s) end", joint->list);
    print_phase(joint, code, PHASE_BEFORE);
    if (count_phase(joint, PHASE_AFTER)) {
        lua_results_keep(code, joint->frame.results, closure_call(joint, 0));
        print_phase(joint, code, PHASE_AFTER);
        lua_results_return(code, joint->frame.results);
    } else {
        lua_code_line(code, "return %s", closure_call(joint, 0));
    }
    lua_code_end(code);
    for (size_t i = 0, depth = 0; i < joint->advice.count; i++) {
        if (joint->advice.items[i]->match.advice->phase != PHASE_DURING) continue;
        lua_code_open(code, "%s = function(%s)", closure_name(joint, depth), joint->list);
        print_advice(joint, code, joint->advice.items[i], closure_call(joint, ++depth));
        lua_code_end(code);
    }
    lua_code_line(code, "gs_body = function(%s)", joint->own_list);
}

/* These lead to files, processes, bytecode or raw memory, whatever the built aspects do with them.
 */
static const char out_of_reach[] =
    " _G _ENV collectgarbage coroutine debug dofile ffi getfenv getmetatable io jit load loadfile "
    "loadstring love os package pcall rawget rawset require self setfenv setmetatable string table "
    "xpcall ";

static void add_members(JoinPoint *point, const LuaJoin *join, cJSON *json, const HostType *owner) {
    Strings names = join->aspects->hot->members.all;
    cJSON *list = cJSON_AddArrayToObject(json, "members");
    for (size_t i = 0; i < names.count; i++)
        joinpoint_add_symbol(point, list, names.items[i],
                             join->host->member(join->host, owner, names.items[i]));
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

/* Prints the members of a hot function's join that reach the game's names (see runtime/pushed.lua),
 * and gives its entry in the manifest. */
static const cJSON *describe_hot(const LuaJoin *join, const HostFunction *function,
                                 Lowerings advice, LuaCode *code) {
    Arena *arena = code->arena;
    JoinPoint point = {.arena = arena};
    joinpoint_start(&point, function, advice,
                    1 << PHASE_BEFORE | 1 << PHASE_DURING | 1 << PHASE_AFTER);
    add_members(&point, join, point.json, &host_dynamic);
    cJSON *globals = cJSON_AddArrayToObject(point.json, "globals");
    Strings named = joinpoint_game_names(arena, join->aspects), reached = {0};
    bool *is_fixed = arena_alloc(arena, named.count, sizeof *is_fixed);
    for (size_t i = 0; i < named.count; i++) {
        const char *name = named.items[i];
        const HostSymbol *symbol = strstr(out_of_reach, arena_printf(arena, " %s ", name))
                                       ? NULL
                                       : join->host->find(join->host, function, name);
        if (!symbol) continue;
        add_members(&point, join, joinpoint_add_symbol(&point, globals, name, symbol),
                    symbol->type);
        is_fixed[reached.count] = symbol->fixed || symbol->type->is_const;
        LIST_PUSH(arena, &reached, name);
    }
    print_accessors(code, reached, is_fixed);
    return joinpoint_finish(&point);
}

/* Under --hot the wrapper hands all to the runtime, and each piece of advice is a closure. */
static void print_hot_wrapper(FunctionJoin *joint, const LuaFunction *function, LuaCode *code) {
    static const char *const firsts[] = {[PHASE_DURING] = "gs_next", [PHASE_AFTER] = "gs_result"};
    LuaJoin *join = joint->join;
    Arena *arena = join->arena;
    const char *comma = *joint->list ? ", " : "",
               *names = lua_pushed_frame(arena, &function->host, NULL);
    lua_code_line(code, "if not gs_run then return gs_join.body(%s) end", joint->list);
    print_follow(join, code);
    lua_code_line(code, "return gs_run.advise(gs_join%s%s)", comma, joint->list);
    lua_code_end(code);
    lua_code_open(code, "gs_join = { number = %zu, list = \"%s%s\",", join->hot_count++, comma,
                  names);
    const cJSON *json = describe_hot(join, &function->host, joint->advice, code);
    for (size_t i = 0; i < joint->advice.count; i++) {
        Phase phase = joint->advice.items[i]->match.advice->phase;
        lua_code_open(code, "{ phase = %d, function(%s%s%s)", phase + 1,
                      firsts[phase] ? firsts[phase] : "", firsts[phase] ? comma : "", joint->list);
        print_advice(joint, code, joint->advice.items[i],
                     phase == PHASE_DURING ? arena_printf(arena, "gs_next(%s)", joint->list)
                                           : NULL);
        if (phase != PHASE_DURING)
            lua_code_line(code, "return %s", phase == PHASE_AFTER ? "gs_result" : joint->list);
        code->depth--;
        lua_code_line(code, "end },");
    }
    join->sites.items[join->sites.count - 1].join = json;
    code->depth--;
    lua_code_line(code, "}");
    lua_code_line(code, "gs_join.body = function(%s)", joint->own_list);
}

static const char *closure_names(const FunctionJoin *joint) {
    if (joint->join->aspects->hot) return "gs_join";
    const char *names = "";
    for (size_t i = 0; i <= count_phase(joint, PHASE_DURING); i++)
        names = code_list(joint->join->arena, names, closure_name(joint, i));
    return names;
}

/* Declares the closures around the function. Returns what must precede the wrapper's statements. */
static const char *enclose(const FunctionJoin *joint, const LuaFunction *function) {
    LuaJoin *join = joint->join;
    Arena *arena = join->arena;
    const char *names = closure_names(joint);
    size_t start = ts_node_start_byte(function->node), end = ts_node_end_byte(function->node);
    if (tree_is(function->node, "function_definition")) {
        /* A next statement that starts with a parenthesis must not be read as another call. */
        edits_wrap(arena, &join->edits, start, end,
                   arena_printf(arena, "(function() local %s local gs_wrapper = ", names),
                   " return gs_wrapper end)() or nil");
        return "";
    }
    insert(join, end, " end");
    /* A local must be declared outside the block, so it starts as an empty function. */
    if (tree_is(ts_node_child(function->node, 0), "local"))
        return arena_printf(arena, " end do local %s function %s(%s)", names, function->host.name,
                            joint->list);
    insert(join, start, arena_printf(arena, " do local %s ", names));
    return "";
}

void lua_join_function(LuaJoin *join, const LuaFunction *function, Lowerings advice) {
    Arena *arena = join->arena;
    FunctionJoin joint = {
        join, advice,
        .frame = {.results = function->body->results, .reports = !join->aspects->baked}};
    name_parameters(&joint, function);
    LuaCode code = {.arena = arena, .depth = 1};
    const char *head = "";
    if (join->aspects->hot) {
        head = enclose(&joint, function);
        print_hot_wrapper(&joint, function, &code);
    } else if (count_phase(&joint, PHASE_BEFORE) == advice.count && !function->is_crowded &&
               !(function->implied && function->host.variadic)) {
        print_phase(&joint, &code, PHASE_BEFORE);
    } else {
        head = enclose(&joint, function);
        print_wrapper(&joint, &code);
    }
    insert(join, ts_node_end_byte(tree_field(function->node, "parameters")),
           arena_printf(arena, "%s%s", head, lua_code_flat(&code)));

    lua_code_line(&join->readable, "%s", "");
    lua_code_line(&join->readable, "Line %u: %s(%s)", function->host.line, function->host.name,
                  joint.list);
    lua_code_append(&join->readable, &code);
}

const char *lua_place_argument(Arena *arena, size_t index) {
    return arena_printf(arena, "gs_argument%zu", index + 1);
}

const char *lua_join_place(LuaJoin *join, const LuaFunction *place, Lowerings advice,
                           const char *body) {
    Arena *arena = join->arena;
    const HostFunction *host = &place->host;
    FunctionJoin joint = {
        join, advice, .frame = {.results = place->body->results, .reports = !join->aspects->baked},
        .list = host->self ? "self" : ""};
    for (size_t i = 0; i < host->parameters.count; i++) {
        LIST_PUSH(arena, &joint.frame.arguments, lua_place_argument(arena, i));
        joint.list = code_list(arena, joint.list, joint.frame.arguments.items[i]);
    }
    joint.own_list = joint.list = host->variadic ? code_list(arena, joint.list, "...") : joint.list;
    bool wraps = join->aspects->hot || count_phase(&joint, PHASE_BEFORE) < advice.count;
    LuaCode code = {.arena = arena};
    if (wraps) lua_code_line(&code, "local %s", closure_names(&joint));
    lua_code_open(&code, "local function gs_place(%s)", joint.list);
    if (join->aspects->hot)
        print_hot_wrapper(&joint, place, &code);
    else if (wraps)
        print_wrapper(&joint, &code);
    else
        print_phase(&joint, &code, PHASE_BEFORE);
    lua_code_line(&code, "%s end", body);

    lua_code_line(&join->readable, "%s", "");
    lua_code_line(&join->readable, "Line %u: %s", host->line, host->signature);
    lua_code_append(&join->readable, &code);
    return lua_code_flat(&code);
}

static bool can_jump_over(const LuaJoin *join) {
    size_t length = join->source->length;
    for (size_t i = 0; i < join->tuned.count; i++) length += strlen(join->tuned.items[i].text);
    return length < LONGEST_JUMP_BYTES;
}

/* The game's code stays the main chunk where it can, since strict.lua and its like ask. */
void lua_join_start(LuaJoin *join) {
    const Source *source = join->source;
    for (size_t i = 0; i < join->tuned.count; i++)
        LIST_PUSH(join->arena, &join->edits, join->tuned.items[i]);
    insert(join, lua_syntax_start(source->text, source->length),
           can_jump_over(join) ? "local gs_run goto gs_setup ::gs_game:: do "
                               : "local gs_run local function gs_game(...) ");
}

void lua_join_finish(LuaJoin *join, const char *setup) {
    const Source *source = join->source;
    bool jumps = can_jump_over(join);
    insert(
        join, source->length,
        arena_printf(join->arena,
                     "\nend%s\n\n"
                     "-- gamespect wove this file. The advice above is kept to one line, so that "
                     "line numbers stay.\n-- Here it is again, for reading.\n%s\n%sdo\n%send\n%s\n",
                     jumps ? " do return end" : "", lua_code_readable(&join->readable, "-- "),
                     jumps ? "::gs_setup::\n" : "", setup,
                     jumps ? "goto gs_game" : "return gs_game(...)"));
}

void lua_join_apply(const LuaJoin *join, const char *bytes, Text *out) {
    size_t done = 0;
    for (size_t i = 0; i < join->edits.count; i++) {
        const SourceEdit *edit = &join->edits.items[i];
        text_add_bytes(out, bytes + done, edit->start - done);
        text_add(out, edit->text);
        done = edit->end;
    }
}

#include "weaver/targets/lua/host.h"

#include <string.h>

typedef struct {
    Host host;
    Arena *arena;
    const LuaUsage *usage;
} LuaHost;

/* The handle of a value that was reached by names alone. */
typedef struct {
    const char *name; /* Qualified. */
    bool is_library;  /* It starts at a global that the sources do not make, such as `love`. */
} NamePath;

static const char libraries[] = " _G assert bit collectgarbage coroutine error io jit love math os "
                                "print select string table tonumber tostring type utf8 ";

static HostSymbol *new_symbol(Arena *arena, const char *name, const LuaName *usage, NamePath path) {
    HostType *type = ARENA_NEW(arena, HostType);
    *type = host_dynamic;
    type->likely = lua_only_kind(usage ? usage->kinds : 0);
    type->is_const = usage && usage->is_const;
    if (path.name) type->handle = memcpy(ARENA_NEW(arena, NamePath), &path, sizeof path);
    HostSymbol *symbol = ARENA_NEW(arena, HostSymbol);
    *symbol = (HostSymbol){SYMBOL_VARIABLE, name, .type = type};
    return symbol;
}

static const LuaName *locals_of(const HostFunction *function) {
    return ((const LuaFunction *)function->handle)->body->locals;
}

static const HostSymbol *find(Host *host, const HostFunction *from, const char *name) {
    const LuaHost *lua = (LuaHost *)host;
    Arena *arena = lua->arena;
    bool is_hidden = host_has_parameter(from, name);
    const LuaName *usage = lua_locals_find(locals_of(from), name);
    if (usage && is_hidden) return NULL;
    const char *scope = usage ? from->file : "";
    if (!usage) usage = lua_names_find(&lua->usage->globals, name);
    if (!usage && !strstr(libraries, arena_printf(arena, " %s ", name))) return NULL;

    bool is_assigned = usage && usage->is_assigned;
    HostSymbol *symbol = new_symbol(arena, is_hidden ? arena_printf(arena, "_G.%s", name) : name,
                                    usage, (NamePath){name, !is_assigned});
    symbol->scope = scope;
    if (!is_assigned)
        symbol->fixed =
            arena_printf(arena, "the sources never do; if you mean it, write _G[\"%s\"]", name);
    return symbol;
}

/* Advice writes every call with a dot, so the sources must say which ones need Lua's colon. */
static bool takes_owner(const LuaUsage *usage, NamePath path, const LuaName *field) {
    const LuaName *own = path.name ? lua_names_find(&usage->functions, path.name) : NULL;
    if (own) return own->is_method;
    if (path.is_library) return false;
    return !field || field->is_method || (!field->is_function && !field->is_assigned);
}

static const char *never_assigned(const LuaHost *lua, const char *name) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < lua->usage->fields.all.count; i++)
        if (lua->usage->fields.all.items[i]->is_assigned)
            suggest_consider(&suggestion, lua->usage->fields.all.items[i]->name);
    if (suggestion.best)
        return arena_printf(lua->arena, "the sources never assign such a field; did you mean '%s'?",
                            suggestion.best);
    return arena_printf(
        lua->arena, "the sources never assign such a field; if you mean it, write [\"%s\"]", name);
}

static const HostSymbol *member(Host *host, const HostType *owner, const char *name) {
    const LuaHost *lua = (LuaHost *)host;
    NamePath path = owner->handle ? *(const NamePath *)owner->handle : (NamePath){0};
    if (path.name && strcmp(path.name, "_G") == 0) {
        const LuaName *global = lua_names_find(&lua->usage->globals, name);
        return new_symbol(lua->arena, name, global,
                          (NamePath){name, !global || !global->is_assigned});
    }
    if (path.name) path.name = arena_printf(lua->arena, "%s::%s", path.name, name);
    const LuaName *field = lua_names_find(&lua->usage->fields, name);
    HostSymbol *symbol = new_symbol(lua->arena, name, field, path);
    symbol->takes_owner = takes_owner(lua->usage, path, field);
    if (!field || !field->is_assigned) symbol->fixed = never_assigned(lua, name);
    return symbol;
}

static const HostType *any_type(Host *host, const HostFunction *from, const char *name) {
    (void)host, (void)from, (void)name;
    return &host_dynamic;
}

static void suggest(Host *host, const HostFunction *from, const HostType *owner,
                    Suggestion *suggestion) {
    (void)owner;
    const LuaNames *globals = &((LuaHost *)host)->usage->globals;
    for (const LuaName *local = locals_of(from); local; local = local->outer)
        suggest_consider(suggestion, local->name);
    for (size_t i = 0; i < globals->all.count; i++)
        suggest_consider(suggestion, globals->all.items[i]->name);
}

Host *lua_host_new(const LuaUsage *usage) {
    LuaHost *lua = ARENA_NEW(usage->arena, LuaHost);
    *lua = (LuaHost){{.find = find, .member = member, .type = any_type, .suggest = suggest},
                     usage->arena,
                     usage};
    return &lua->host;
}

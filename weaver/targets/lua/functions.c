#include "weaver/targets/lua/functions.h"

#include <string.h>

#include "weaver/print/code.h"
#include "weaver/targets/lua/syntax.h"

const TSLanguage *tree_sitter_lua(void);

typedef struct {
    Arena *arena;
    const char *path;
    LuaFile *file;
} FunctionSearch;

static const char *qualify(Arena *arena, const char *outer, const char *name) {
    return outer && name ? arena_printf(arena, "%s::%s", outer, name) : name;
}

/* The text of a string that could have been written as a name. */
static const char *key_of(Arena *arena, const Source *source, TSNode key) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    TSNode content = tree_is(key, "string") ? tree_field(key, "content") : (TSNode){0};
    const char *text = ts_node_is_null(content) ? "" : tree_text(arena, source, content);
    return text[0] && !text[strspn(text, letters)] ? text : NULL;
}

const char *lua_name_of(Arena *arena, const Source *source, TSNode expression) {
    if (tree_is(expression, "identifier")) return tree_text(arena, source, expression);
    const char *last = NULL;
    if (tree_is(expression, "dot_index_expression"))
        last = tree_text(arena, source, tree_field(expression, "field"));
    else if (tree_is(expression, "method_index_expression"))
        last = tree_text(arena, source, tree_field(expression, "method"));
    else if (tree_is(expression, "bracket_index_expression"))
        last = key_of(arena, source, tree_field(expression, "field"));
    if (!last) return NULL;
    return qualify(arena, lua_name_of(arena, source, tree_field(expression, "table")), last);
}

static void add_function(FunctionSearch *search, TSNode node, const char *name) {
    Arena *arena = search->arena;
    const Source *source = search->file->source;
    LuaFunction *function = ARENA_NEW(arena, LuaFunction);
    function->node = node;
    function->is_method = tree_is(tree_field(node, "name"), "method_index_expression");
    HostFunction *host = &function->host;
    *host = (HostFunction){.language = LANGUAGE_LUA,
                           .name = name,
                           .file = source->name,
                           .path = search->path,
                           .line = ts_node_start_point(tree_field(node, "parameters")).row + 1,
                           .result = &host_dynamic,
                           .self = function->is_method ? &host_dynamic : NULL,
                           .handle = function};

    const char *list = "";
    TreeNodes parameters = tree_children(arena, tree_field(node, "parameters"));
    for (size_t i = 0; i < parameters.count; i++) {
        const char *word = tree_text(arena, source, parameters.items[i]);
        if (i == 0 && !host->self && strcmp(word, "self") == 0) {
            host->self = &host_dynamic;
            continue;
        }
        if (tree_is(parameters.items[i], "vararg_expression"))
            host->variadic = true;
        else
            LIST_PUSH(arena, &host->parameters, (HostParameter){word, &host_dynamic});
        list = code_list(arena, list, word);
    }
    host->signature = arena_printf(arena, "function (%s)", list);
    LIST_PUSH(arena, &search->file->functions, function);
}

const char *lua_field_name(Arena *arena, const Source *source, TSNode field) {
    TSNode key = tree_field(field, "name");
    bool is_bare =
        tree_is(key, "identifier") && ts_node_start_byte(key) == ts_node_start_byte(field);
    return is_bare ? tree_text(arena, source, key) : key_of(arena, source, key);
}

static bool is_choice(TSNode node) {
    return tree_is(node, "binary_expression") &&
           (tree_is(tree_child(node, "or"), "or") || tree_is(tree_child(node, "and"), "and"));
}

/* `name` is what the node's value is stored as, or NULL. A table keeps it through a call, as in
 * `Ship = class {...}`, and a function does not, since a callback is not what the call gives. */
static void visit(FunctionSearch *search, TSNode node, const char *name) {
    Arena *arena = search->arena;
    const Source *source = search->file->source;
    if (tree_is(node, "assignment_statement")) {
        TSNode targets = tree_child(node, "variable_list");
        TreeNodes places = tree_children(arena, targets);
        TreeNodes values = tree_children(arena, tree_child(node, "expression_list"));
        for (size_t i = 0, at = 0; i < values.count; i++, at++) {
            if (at < places.count && tree_is(places.items[at], "attribute")) at++;
            visit(search, values.items[i],
                  at < places.count ? lua_name_of(arena, source, places.items[at]) : NULL);
        }
        visit(search, targets, NULL);
        return;
    }
    if (tree_is(node, "function_declaration"))
        add_function(search, node, lua_name_of(arena, source, tree_field(node, "name")));
    else if (tree_is(node, "function_definition") && name)
        add_function(search, node, name);
    else if (tree_is(node, "field"))
        name = qualify(arena, name, lua_field_name(arena, source, node));

    bool is_call = tree_is(node, "function_call") || tree_is(node, "arguments");
    bool hands_on = is_call || tree_is(node, "field") || tree_is(node, "table_constructor") ||
                    tree_is(node, "parenthesized_expression") || is_choice(node);
    TreeNodes children = tree_children(arena, node);
    for (size_t i = 0; i < children.count; i++) {
        bool is_callback = is_call && tree_is(children.items[i], "function_definition");
        visit(search, children.items[i], hands_on && !is_callback ? name : NULL);
    }
}

Span lua_line_span(const Source *source, unsigned line) {
    const char *at = source->text, *end = at + source->length;
    for (const char *next = at; line > 1 && next + 1 < end; next++) {
        if (*next != '\n' && (*next != '\r' || next[1] == '\n')) continue;
        at = next + 1;
        line--;
    }
    at += strspn(at, " \t");
    return span_at(source, (size_t)(at - source->text), strcspn(at, " \t\r\n"));
}

bool lua_file_read(const Source *source, const char *path, Diagnostics *diagnostics, LuaFile *out) {
    Arena *arena = diagnostics->arena;
    *out = (LuaFile){source, .path = path};
    const char *plain = lua_syntax_plain(arena, source->text, source->length);
    unsigned line;
    const char *why = lua_syntax_error(arena, plain, source->length, &line);
    if (why && strlen(source->text) < source->length)
        why = "it holds a zero byte, as UTF-16 does; save it as UTF-8";
    if (why)
        return diagnose_error(diagnostics, lua_line_span(source, line),
                              "this does not parse as Lua: %s", why);
    if (!tree_parse(tree_sitter_lua(), "Lua", source, plain, diagnostics, &out->root)) return false;
    visit(&(FunctionSearch){arena, path, out}, out->root, NULL);
    return true;
}

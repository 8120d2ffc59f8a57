/* The functions of Lua and C#, as their targets list them, so that a scan gives each the name that
 * it is woven by. */
#include "weaver/scan/definitions.h"
#include "weaver/targets/csharp/functions.h"
#include "weaver/targets/lua/functions.h"

static const ScanToken *token_from(ScanTokens tokens, const char *place) {
    while (tokens.first < tokens.end) {
        const ScanToken *middle = tokens.first + (tokens.end - tokens.first) / 2;
        if (middle->start < place)
            tokens.first = middle + 1;
        else
            tokens.end = middle;
    }
    return tokens.first;
}

typedef struct {
    Diagnostics diagnostics;
    const Source *source;
    ScanTokens tokens;
    ScanDefinitions *out;
} Reader;

/* The body lies between two offsets in the source. */
static void add(Reader *reader, const HostFunction *function, uint32_t start, uint32_t end) {
    Arena *arena = reader->diagnostics.arena;
    ScanDefinition definition = {function->name, function->signature, function->line,
                                 .body = {token_from(reader->tokens, reader->source->text + start),
                                          token_from(reader->tokens, reader->source->text + end)}};
    for (size_t i = 0; i < function->parameters.count; i++) {
        const HostParameter *parameter = &function->parameters.items[i];
        HostKind kind = parameter->type->kind;
        bool may_be_number = kind == HOST_INT || kind == HOST_FLOAT ||
                             (kind == HOST_DYNAMIC && function->language == LANGUAGE_LUA);
        LIST_PUSH(arena, &definition.parameters,
                  (ScanParameter){parameter->name ? parameter->name : "", parameter->type->spelling,
                                  may_be_number ? kind : HOST_OPAQUE});
    }
    LIST_PUSH(arena, reader->out, definition);
}

static bool read_lua(Reader *reader) {
    LuaFile file = {0};
    if (!lua_file_read(reader->source, reader->source->path, &reader->diagnostics, &file))
        return false;
    for (size_t i = 0; i < file.functions.count; i++) {
        const LuaFunction *function = file.functions.items[i];
        add(reader, &function->host, ts_node_end_byte(tree_field(function->node, "parameters")),
            ts_node_end_byte(function->node));
    }
    return true;
}

static bool read_csharp(Reader *reader) {
    CsFunctions functions = {0};
    if (!cs_functions_in(reader->source, reader->source->path, &reader->diagnostics, &functions))
        return false;
    for (size_t i = 0; i < functions.count; i++) {
        const CsFunction *function = functions.items[i];
        add(reader, &function->host, function->body_start, function->body_end);
    }
    return true;
}

bool definitions_in_script(Arena *arena, Language language, const Source *source, ScanTokens tokens,
                           ScanDefinitions *out, Error *error) {
    Reader reader = {{.arena = arena}, source, tokens, out};
    if (language == LANGUAGE_LUA ? read_lua(&reader) : read_csharp(&reader)) return true;
    const Diagnostic *first = &reader.diagnostics.list.items[0];
    return error_set(error, ERROR_INVALID, "%s:%u: %s", source->path, first->span.line,
                     first->message);
}

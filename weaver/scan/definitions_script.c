/* Lua's functions, as its target lists them, so that a scan gives each the name that it is woven
 * by. */
#include "weaver/lua/functions.h"
#include "weaver/scan/definitions.h"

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

static ScanDefinition describe(Arena *arena, const HostFunction *function) {
    ScanDefinition definition = {function->name, function->signature, .line = function->line};
    for (size_t i = 0; i < function->parameters.count; i++) {
        const HostParameter *parameter = &function->parameters.items[i];
        HostKind kind = parameter->type->kind;
        bool may_be_number = kind == HOST_INT || kind == HOST_FLOAT || kind == HOST_DYNAMIC;
        LIST_PUSH(arena, &definition.parameters,
                  (ScanParameter){parameter->name ? parameter->name : "", parameter->type->spelling,
                                  may_be_number ? kind : HOST_OPAQUE});
    }
    return definition;
}

static bool refuse(const Source *source, const Diagnostics *diagnostics, Error *error) {
    const Diagnostic *first = &diagnostics->list.items[0];
    return error_set(error, ERROR_INVALID, "%s:%u: %s", source->path, first->span.line,
                     first->message);
}

bool definitions_in_lua(Arena *arena, const Source *source, ScanTokens tokens, ScanDefinitions *out,
                        Error *error) {
    Diagnostics diagnostics = {.arena = arena};
    LuaFile file = {0};
    if (!lua_file_read(source, source->path, &diagnostics, &file))
        return refuse(source, &diagnostics, error);
    for (size_t i = 0; i < file.functions.count; i++) {
        const LuaFunction *function = file.functions.items[i];
        ScanDefinition definition = describe(arena, &function->host);
        uint32_t start = ts_node_end_byte(tree_field(function->node, "parameters"));
        definition.body =
            (ScanTokens){token_from(tokens, source->text + start),
                         token_from(tokens, source->text + ts_node_end_byte(function->node))};
        LIST_PUSH(arena, out, definition);
    }
    return true;
}

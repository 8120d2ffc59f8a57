/* The functions of a source as its target lists them, so that a scan gives each the name that it is
 * woven by. */
#include "weaver/scan/definitions.h"

static const CodeToken *token_from(CodeTokens tokens, const char *place) {
    while (tokens.first < tokens.end) {
        const CodeToken *middle = tokens.first + (tokens.end - tokens.first) / 2;
        if (middle->start < place)
            tokens.first = middle + 1;
        else
            tokens.end = middle;
    }
    return tokens.first;
}

static ScanDefinition define(Arena *arena, const HostFunction *function, CodeTokens body) {
    ScanDefinition definition = {function->name, function->signature, function->line, .body = body};
    bool is_untyped = language_traits(function->language)->is_untyped;
    for (size_t i = 0; i < function->parameters.count; i++) {
        const HostParameter *parameter = &function->parameters.items[i];
        HostKind kind = parameter->type->kind;
        bool may_be_number =
            kind == HOST_INT || kind == HOST_FLOAT || (kind == HOST_DYNAMIC && is_untyped);
        LIST_PUSH(arena, &definition.parameters,
                  (ScanParameter){parameter->name ? parameter->name : "", parameter->type->spelling,
                                  may_be_number ? kind : HOST_OPAQUE});
    }
    return definition;
}

bool definitions_in_script(Arena *arena, const Target *target, const Source *source,
                           CodeTokens tokens, ScanDefinitions *out, Error *error) {
    Diagnostics diagnostics = {.arena = arena};
    FunctionBodies bodies = {0};
    if (!target->list(source, &diagnostics, &bodies))
        return error_set(error, ERROR_INVALID, "%s:%u: %s", source->path,
                         diagnostics.list.items[0].span.line, diagnostics.list.items[0].message);
    for (size_t i = 0; i < bodies.count; i++) {
        CodeTokens body = {token_from(tokens, source->text + bodies.items[i].start),
                           token_from(tokens, source->text + bodies.items[i].end)};
        LIST_PUSH(arena, out, define(arena, bodies.items[i].function, body));
    }
    return true;
}

/* For each function, a summary holds its ScanFacts and then its strings, each with a NUL. */
#include "weaver/scan/summary.h"

#include <string.h>

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "weaver/scan/appraisal.h"

enum { MAX_SOURCE_SIZE = 16 << 20 };

#define STRINGS_OF(function)                                                                       \
    {                                                                                              \
        &(function).name, &(function).signature, &(function).knob, &(function).changes,            \
            &(function).calls                                                                      \
    }

static void pack(ScanFunction function, Text *out) {
    const char **strings[] = STRINGS_OF(function);
    text_add_bytes(out, &function.facts, sizeof function.facts);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        text_add_utf8(out, *strings[i], strlen(*strings[i]));
        text_add_char(out, '\0');
    }
}

static bool summarise(Arena *arena, const ScanFile *file, Text *out, Error *error) {
    Text *source = arena_text(arena);
    if (!file_read(file->name, MAX_SOURCE_SIZE, source, error)) return false;
    const char *text = text_string(source);
    if (strlen(text) < source->length)
        return error_set(error, ERROR_INVALID,
                         "%s holds NUL bytes, as UTF-16 does; save it as UTF-8", file->name);
    TokenRules rules =
        file->target ? file->target->tokens : tokens_rules_of_c(file->language == LANGUAGE_CPP);
    CodeTokens tokens = tokens_read(arena, rules, text, source->length);
    Source script = {
        .path = file->name, .name = file->name, .text = text, .length = source->length};
    ScanDefinitions definitions = {0};
    if (!file->target)
        definitions = definitions_in_c(arena, tokens);
    else if (!definitions_in_script(arena, file->target, &script, tokens, &definitions, error))
        return false;
    for (size_t i = 0; i < definitions.count; i++)
        pack(appraise(arena, &definitions.items[i]), out);
    return !out->failed || error_no_memory(error);
}

void summary_make(Arena *arena, ScanFile *file) {
    Arena scratch = {0};
    Text *summary = arena_text(&scratch);
    Error error = {0};
    if (summarise(&scratch, file, summary, &error)) {
        file->summary = arena_copy(arena, text_string(summary), summary->length);
        file->summary_size = summary->length;
        file->check = hash_bytes(HASH_START, file->summary, file->summary_size);
    } else {
        file->problem = arena_strdup(arena, error.message);
    }
    arena_free(&scratch);
}

void summary_unpack(Arena *arena, const ScanFile *file, ScanFunctions *out) {
    for (size_t at = 0; at < file->summary_size;) {
        ScanFunction *function = ARENA_NEW(arena, ScanFunction);
        function->file = file;
        memcpy(&function->facts, file->summary + at, sizeof function->facts);
        at += sizeof function->facts;
        const char **strings[] = STRINGS_OF(*function);
        for (size_t i = 0; i < COUNT_OF(strings); i++) {
            *strings[i] = file->summary + at;
            at += strlen(*strings[i]) + 1;
        }
        LIST_PUSH(arena, out, function);
    }
}

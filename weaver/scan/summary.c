/* For each function, a summary holds its ScanFacts and then its strings, each with a NUL. */
#include "weaver/scan/summary.h"

#include <string.h>

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/library.h"
#include "base/os/path.h"
#include "weaver/scan/appraisal.h"
#include "weaver/survey/definitions.h"
#include <stdlib.h>
#include <time.h>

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

/* Takes the functions as the target lists them, so that each has the name that it is woven by.
 * False when the source does not parse. */
static bool definitions_in_script(Arena *arena, const Target *target, const Source *source,
                                  CodeTokens tokens, ScanDefinitions *out, Error *error) {
    Diagnostics diagnostics = {.arena = arena};
    FunctionBodies bodies = {0};
    if (!target->list(source, &diagnostics, &bodies))
        return error_set(error, ERROR_INVALID, "%s:%u: %s", source->path,
                         diagnostics.list.items[0].span.line, diagnostics.list.items[0].message);
    for (size_t i = 0; i < bodies.count; i++) {
        CodeTokens body = {tokens_from(tokens, source->text + bodies.items[i].start),
                           tokens_from(tokens, source->text + bodies.items[i].end)};
        LIST_PUSH(arena, out, define(arena, bodies.items[i].function, body));
    }
    return true;
}

bool summary_read_source(Arena *arena, const ScanFile *file, Source *source, CodeTokens *tokens,
                         Error *error) {
    Text *bytes = arena_text(arena);
    if (!file_read(file->name, MAX_SOURCE_SIZE, bytes, error)) return false;
    const char *text = text_string(bytes);
    if (strlen(text) < bytes->length)
        return error_set(error, ERROR_INVALID,
                         "%s holds NUL bytes, as UTF-16 does; save it as UTF-8", file->name);
    TokenRules rules =
        file->target ? file->target->tokens : tokens_rules_of_c(file->language == LANGUAGE_CPP);
    *tokens = tokens_read(arena, rules, text, bytes->length);
    *source =
        (Source){.path = file->name, .name = file->name, .text = text, .length = bytes->length};
    return true;
}

static bool summarise(Arena *arena, const ScanFile *file, Text *out, Error *error) {
    Source script = {0};
    CodeTokens tokens = {0};
    if (!summary_read_source(arena, file, &script, &tokens, error)) return false;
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

/* Some file systems keep times no finer than this, so a second edit could leave no trace. */
enum { SETTLING_SECONDS = 2 };

/* The cache's file has one of these for each source, in order of their paths. The path and the
 * summary follow it. */
typedef struct {
    uint64_t stamp, check;
    uint32_t path_size, summary_size;
} CacheEntry;

static uint64_t stamp_module(Arena *arena, uint64_t seed, const char *name) {
    const char *path = install_path(arena, arena_printf(arena, "lib/gamespect/%s.so", name), NULL);
    return path ? fs_hash(seed, fs_status(path)) : seed;
}

/* A summary also depends on the modules that made it. */
static void stamp_files(Scan *scan) {
    uint64_t program = stamp_module(scan->arena, HASH_START, "scan");
    for (const LanguageTraits *row = language_table; row->name; row++)
        if (row->module) program = stamp_module(scan->arena, program, row->module);
    time_t now = time(NULL);
    for (size_t i = 0; i < scan->files.count; i++) {
        ScanFile *file = &scan->files.items[i];
        FsStatus status = fs_status(file->name);
        if (status.kind != FS_MISSING && llabs(now - status.modified.seconds) > SETTLING_SECONDS)
            file->stamp = fs_hash(program, status);
    }
}

/* NULL for a user with no home. */
static const char *cache_path(const Scan *scan) {
    Arena *arena = scan->arena;
    const char *here = path_real(arena, ".");
    if (!here) return NULL;
    uint64_t key = hash_string(hash_string(HASH_START, here), scan->build ? scan->build : "");
    for (size_t i = 0; i < scan->paths.count; i++) key = hash_string(key, scan->paths.items[i]);
    char name[HASH_TEXT_SIZE];
    return path_in_cache(arena, path_join(arena, "scan", hash_format(key, name)));
}

void summary_load_cache(Scan *scan) {
    stamp_files(scan);
    const char *path = cache_path(scan);
    Text *cache = arena_text(scan->arena);
    if (!path || !file_read(path, UINT32_MAX, cache, NULL)) return;
    ScanFile *file = scan->files.items, *end = file + scan->files.count;
    CacheEntry entry;
    for (size_t at = 0; cache->length - at >= sizeof entry;) {
        memcpy(&entry, cache->data + at, sizeof entry);
        const char *name = cache->data + at + sizeof entry;
        at += sizeof entry + entry.path_size + entry.summary_size;
        if (at > cache->length) return;
        while (file < end && strcmp(file->path, name) < 0) file++;
        const char *summary = name + entry.path_size;
        if (file == end || strcmp(file->path, name) != 0 || !file->stamp ||
            file->stamp != entry.stamp ||
            entry.check != hash_bytes(HASH_START, summary, entry.summary_size))
            continue;
        file->summary = summary;
        file->summary_size = entry.summary_size;
        file->check = entry.check;
    }
}

bool summary_save_cache(const Scan *scan, Error *error) {
    const char *path = cache_path(scan);
    if (!path) return true;
    Text *cache = arena_text(scan->arena);
    for (size_t i = 0; i < scan->files.count; i++) {
        const ScanFile *file = &scan->files.items[i];
        if (!file->summary || !file->stamp) continue;
        CacheEntry entry = {file->stamp, file->check, (uint32_t)strlen(file->path) + 1,
                            (uint32_t)file->summary_size};
        text_add_bytes(cache, &entry, sizeof entry);
        text_add_bytes(cache, file->path, entry.path_size);
        text_add_bytes(cache, file->summary, entry.summary_size);
    }
    if (cache->failed) return error_no_memory(error);
    return folder_make(path_folder(scan->arena, path), error) &&
           file_write(path, text_string(cache), cache->length, error);
}

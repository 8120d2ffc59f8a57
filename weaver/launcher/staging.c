#include "weaver/launcher/staging.h"

#include <string.h>

#include "weaver/launcher/depfile.h"
#include "weaver/launcher/path.h"
#include "weaver/launcher/process.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Headers that advice leaves alone are copied too. Through a link, the compiler's messages would
 * name the mirror. */
static const Text *with_line_directive(Arena *arena, const SurveyFile *file) {
    Text *copy = arena_text(arena);
    size_t mark = strncmp(file->text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    text_add(copy, "#line 1 \"");
    for (const char *c = file->spelled; *c; c++) {
        if (strchr("\"\\?", *c)) text_add_char(copy, '\\');
        text_add_char(copy, *c);
    }
    text_add(copy, "\"\n");
    text_add_bytes(copy, file->text + mark, file->length - mark);
    return copy;
}

/* An absolute path, as in CMake's unity builds, would lead out of the mirror. */
static bool put_file(Mirror *mirror, const Survey *survey, const char *path, const char *bytes,
                     size_t length, Error *error) {
    Outline outline = outline_read(mirror->arena, bytes, length);
    Text *copy = arena_text(mirror->arena);
    size_t done = 0;
    for (size_t i = 0; i < outline.includes.count; i++) {
        const OutlineInclude *include = &outline.includes.items[i];
        if (!include->name || include->name[0] != '/') continue;
        if (!strings_have(&survey->spellings, include->name)) continue;
        text_add_bytes(copy, bytes + done, include->offset - done);
        text_add(copy, mirror->absolute);
        done = include->offset;
    }
    text_add_bytes(copy, bytes + done, length - done);
    if (copy->failed) return error_no_memory(error);
    return mirror_put(mirror, path, text_string(copy), copy->length, error);
}

static bool put_unit(Mirror *mirror, const Survey *survey, const WovenFiles *woven, Error *error) {
    for (size_t i = 0; i < survey->files.count; i++) {
        const SurveyFile *file = survey->files.items[i];
        const WovenFile *changed = woven_find(woven, file->path);
        const Text *plain = changed ? NULL : with_line_directive(mirror->arena, file);
        if (!put_file(mirror, survey, file->path, changed ? changed->file.text : plain->data,
                      changed ? changed->file.length : plain->length, error))
            return false;
    }
    for (size_t i = 0; i < survey->spellings.count; i++)
        if (!mirror_route(mirror, survey->spellings.items[i], error)) return false;
    return true;
}

static bool put_files(Mirror *mirror, const Units *units, const WovenFiles *woven, Error *error) {
    for (size_t i = 0; i < units->count; i++)
        if (!put_unit(mirror, &units->items[i].survey, woven, error)) return false;
    /* A header that a macro names is known only from the parse. */
    for (size_t i = 0; i < woven->count; i++) {
        const CWovenFile *file = &woven->items[i].file;
        if (!mirror_put(mirror, file->path, file->text, file->length, error)) return false;
        if (!file->is_source && !mirror_route(mirror, file->spelled, error)) return false;
    }
    return true;
}

static void add_flag(Arena *arena, Invocation *out, Role role, const char *flag,
                     const char *value) {
    LIST_PUSH(arena, &out->arguments, (CompilerArg){role, flag, value, false});
}

/* The user's own maps must also fit the paths in the mirror. The last map that fits wins. */
static void add_prefix_maps(const Mirror *mirror, const Invocation *invocation, Invocation *out) {
    Arena *arena = mirror->arena;
    const char *flag = "-ffile-prefix-map=";
    add_flag(arena, out, ROLE_PREFIX_MAP, flag, arena_printf(arena, "%s/=/", mirror->absolute));
    add_flag(arena, out, ROLE_PREFIX_MAP, flag, arena_printf(arena, "%s=", mirror->relative));
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const CompilerArg *map = &invocation->arguments.items[i];
        if (map->role == ROLE_PREFIX_MAP)
            add_flag(arena, out, map->role, map->flag, mirror_path(mirror, map->value));
    }
}

bool staging_prepare(Mirror *mirror, const Invocation *invocation, const Units *units,
                     const WovenFiles *woven, Invocation *out, Error *error) {
    if (!put_files(mirror, units, woven, error)) return false;
    *out = (Invocation){
        .folder = invocation->folder, .compiler = invocation->compiler, .stage = invocation->stage};
    bool has_header_text = invocation_value(invocation, ROLE_FORCED_INCLUDE);
    size_t next_unit = 0;
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        CompilerArg argument = invocation->arguments.items[i];
        if (argument.role == ROLE_PRECOMPILED && has_header_text) continue;
        const SurveyFile *source =
            argument.role == ROLE_C_SOURCE ? units->items[next_unit++].survey.source : NULL;
        if (source && source->is_input) {
            /* Standard input looks for its headers in the current folder. */
            argument.value = mirror_path(mirror, source->path);
            add_flag(mirror->arena, out, ROLE_QUOTE_FOLDER, "-iquote", mirror->relative);
            if (!mirror_route(mirror, ".", error)) return false;
        } else if (role_names_path(argument.role) && mirror_holds(mirror, argument.value)) {
            if (!mirror_route(mirror, argument.value, error)) return false;
            argument.value = mirror_path(mirror, argument.value);
        }
        LIST_PUSH(mirror->arena, &out->arguments, argument);
    }
    add_prefix_maps(mirror, invocation, out);
    return mirror_fill(mirror, error);
}

bool staging_verify(const Mirror *mirror, const Invocation *staged, const WovenFiles *woven,
                    Error *error) {
    Arena *arena = mirror->arena;
    ProcessStreams streams = {.output = arena_text(arena), .messages = arena_text(arena)};
    process_run(arena, invocation_dry_run(arena, staged, "-M"), &streams, NULL);
    Strings read = depfile_prerequisites(arena, text_string(streams.output));
    for (size_t i = 0; i < read.count; i++) {
        const char *real = path_real(arena, read.items[i]);
        const WovenFile *missed = real ? woven_find(woven, real) : NULL;
        if (missed)
            return error_set(error, ERROR_INVALID,
                             "cannot weave %s: %s reaches it through CPATH or an absolute path in "
                             "a macro; give its folder with -I",
                             missed->name, missed->unit);
    }
    return true;
}

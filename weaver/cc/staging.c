#include "weaver/cc/staging.h"

#include <string.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "weaver/compiler/depfile.h"
#include "weaver/print/code.h"
#include "weaver/print/edits.h"

/* Headers that advice leaves alone are copied too. Through a link, the compiler's messages would
 * name the mirror. */
static const Text *with_line_directive(Arena *arena, const SurveyFile *file) {
    Text *copy = arena_text(arena);
    size_t mark = edits_first_offset(file->text, file->length);
    text_printf(copy, "#line 1 %s\n", c_quote(arena, file->spelled));
    text_add_bytes(copy, file->text + mark, file->length - mark);
    return copy;
}

/* An absolute path, as in CMake's unity builds, would lead out of the mirror. */
static bool put_file(Mirror *mirror, const Survey *survey, const char *path, const char *bytes,
                     size_t length, Error *error) {
    Outline outline = outline_read(mirror->arena, bytes, length, false);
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

static bool put_unit(Mirror *mirror, const Survey *survey, const UnitFiles *woven, Error *error) {
    for (size_t i = 0; i < survey->files.count; i++) {
        const SurveyFile *file = survey->files.items[i];
        const UnitFile *changed = woven_find(woven, file->path);
        if (file->is_fixed && !changed) continue;
        const Text *plain = changed ? NULL : with_line_directive(mirror->arena, file);
        if (!put_file(mirror, survey, file->path, changed ? changed->file.text : plain->data,
                      changed ? changed->file.length : plain->length, error))
            return false;
    }
    for (size_t i = 0; i < survey->twins.count; i++) {
        const SurveyTwin *twin = &survey->twins.items[i];
        if (!mirror_put_twin(mirror, twin->path, twin->first->path, error)) return false;
    }
    /* The mirror has these folders without their precompiled headers. */
    for (size_t i = 0; i < survey->precompiled.count; i++)
        if (!mirror_route(mirror, survey->precompiled.items[i], error)) return false;
    for (size_t i = 0; i < survey->spellings.count; i++)
        if (!mirror_route(mirror, survey->spellings.items[i], error)) return false;
    return true;
}

static bool put_files(Mirror *mirror, const Units *units, const UnitFiles *woven, Error *error) {
    for (size_t i = 0; i < units->count; i++)
        if (!put_unit(mirror, &units->items[i].survey, woven, error)) return false;
    /* A header that a macro names is known only from the parse. */
    for (size_t i = 0; i < woven->count; i++) {
        const WovenFile *file = &woven->items[i].file;
        if (!mirror_put(mirror, file->path, file->text, file->length, error)) return false;
        if (file->included_as && !mirror_route(mirror, file->included_as, error)) return false;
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

static bool gives_folder(Arena *arena, const Invocation *invocation, const char *folder) {
    const char *real = invocation_real_path(arena, invocation, folder);
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const CompilerArg *argument = &invocation->arguments.items[i];
        if (role_names_folder(argument->role) &&
            (strcmp(argument->value, folder) == 0 ||
             strcmp(invocation_real_path(arena, invocation, argument->value), real) == 0))
            return true;
    }
    return false;
}

/* A folder that a wrapper or CPATH gives is not ours to respell. But one that is also given as the
 * system's is searched only as that, which lets its double in the mirror take its place. With
 * `leading`, these are the folders that come before the command's own, and otherwise the rest. */
static bool add_hidden_folders(Mirror *mirror, const Unit *unit, bool leading, Invocation *out,
                               Error *error) {
    const CToolchain *toolchain = unit->survey.toolchain;
    bool is_before = true;
    for (size_t i = 0; toolchain && i < toolchain->folders.count; i++) {
        const CFolder *folder = &toolchain->folders.items[i];
        if (folder->is_system) continue;
        if (gives_folder(mirror->arena, unit->invocation, folder->path)) {
            is_before &= folder->is_quoted;
        } else if (is_before == leading && mirror_holds(mirror, folder->path)) {
            if (!mirror_route(mirror, folder->path, error)) return false;
            add_flag(mirror->arena, out, ROLE_INCLUDE_FOLDER, folder->is_quoted ? "-iquote" : "-I",
                     mirror_path(mirror, folder->path));
            add_flag(mirror->arena, out, ROLE_SYSTEM_FOLDER, "-idirafter", folder->path);
        }
    }
    return true;
}

bool staging_prepare(Mirror *mirror, const Invocation *invocation, const Units *units,
                     const UnitFiles *woven, Invocation *out, Error *error) {
    if (!put_files(mirror, units, woven, error)) return false;
    *out = (Invocation){
        .folder = invocation->folder, .compiler = invocation->compiler, .stage = invocation->stage};
    memcpy(out->toolchains, invocation->toolchains, sizeof out->toolchains);
    if (!add_hidden_folders(mirror, &units->items[0], true, out, error)) return false;
    size_t next_unit = 0;
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        CompilerArg argument = invocation->arguments.items[i];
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
    return add_hidden_folders(mirror, &units->items[0], false, out, error) &&
           mirror_fill(mirror, error);
}

bool staging_verify(const Mirror *mirror, const Invocation *staged, const UnitFiles *woven,
                    Error *error) {
    Arena *arena = mirror->arena;
    ProcessStreams streams = {.output = arena_text(arena), .messages = arena_text(arena)};
    process_run(arena, invocation_dry_run(arena, staged, "-M"), &streams, NULL);
    Strings read = depfile_prerequisites(arena, text_string(streams.output));
    for (size_t i = 0; i < read.count; i++) {
        const char *real = path_real(arena, read.items[i]);
        const UnitFile *missed = real ? woven_find(woven, real) : NULL;
        if (missed)
            return error_set(
                error, ERROR_INVALID,
                "cannot weave %s: %s reaches it by a path that a macro or a wrapper gives in "
                "full; name it from a folder given with -I",
                missed->name, missed->unit);
    }
    return true;
}

static const char *without(Arena *arena, const char *text, const char *part) {
    Text *out = arena_text(arena);
    for (const char *found; (found = strstr(text, part)); text = found + strlen(part))
        text_add_bytes(out, text, found - text);
    text_add(out, text);
    return text_string(out);
}

bool staging_mend_record(const Mirror *mirror, const char *path, Error *error) {
    Arena *arena = mirror->arena;
    if (!path_is_file(path)) return true;
    const Text *record = path_read(arena, path, error);
    if (!record) return false;
    /* The last two are what the first two leave of our own prefix maps. */
    const char *parts[] = {mirror->absolute, mirror->relative, ", \"-ffile-prefix-map=/=/\"",
                           ", \"-ffile-prefix-map==\""};
    const char *text = text_string(record);
    for (size_t i = 0; i < COUNT_OF(parts); i++) text = without(arena, text, parts[i]);
    return file_write(path, text, strlen(text), error);
}

#include "weaver/pack/libraries.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/library.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "weaver/cc/linking.h"
#include "weaver/language/model/words.h"
#include "weaver/project/binary.h"

#define LUA_MODULE "libgamespect-lua54.so"
#define LUA_LIBRARY "liblua5.4.so.0"

/* The C library's parts work only with the loader that they came with. */
static const char *const c_library[] = {"libc.so",       "libm.so",     "libdl.so",
                                        "libpthread.so", "librt.so",    "libresolv.so",
                                        "ld-linux",      "libgcc_s.so", NULL};
static const char *const system_folders[] = {"/lib", "/lib64", "/usr/lib", "/usr/lib64"};

typedef struct {
    Arena *arena;
    const char *folder; /* The pack's PACKED_LIBRARIES. */
    PackedFiles files;  /* The programs, then the libraries. */
    Strings names;      /* Of the libraries. */
} Bundle;

const char *run_tool(Arena *arena, const char *const *words, Error *error) {
    Strings command = {0};
    for (; *words; words++) LIST_PUSH(arena, &command, *words);
    ProcessStreams streams = {.output = arena_text(arena), .messages = arena_text(arena)};
    if (process_run(arena, command, &streams, error) == EXIT_SUCCESS)
        return text_string(streams.output);
    const char *said = text_string(streams.messages);
    if (*said) error_set(error, ERROR_SYSTEM, "%.*s", (int)strcspn(said, "\n"), said);
    return NULL;
}

static bool is_the_systems(const char *path) {
    for (size_t i = 0; i < COUNT_OF(system_folders); i++)
        if (path_below(system_folders[i], path)) return true;
    return false;
}

static bool add_library(Bundle *bundle, const char *name, const char *path, Error *error) {
    if (strings_have(&bundle->names, name) || words_start(c_library, name)) return true;
    PackedFile file = {path, path_join(bundle->arena, bundle->folder, name)};
    LIST_PUSH(bundle->arena, &bundle->names, name);
    LIST_PUSH(bundle->arena, &bundle->files, file);
    return run_tool(bundle->arena, (const char *[]){"cp", "--", path, file.copy, NULL}, error);
}

/* ldd prints "\tNAME => PATH (ADDRESS)" for all that a file loads, however indirectly. */
static bool add_loaded(Bundle *bundle, const char *file, bool systems_too, Error *error) {
    Arena *arena = bundle->arena;
    const char *listing = run_tool(arena, (const char *[]){"ldd", file, NULL}, error);
    if (!listing) return error_prefix(error, "cannot list the libraries of %s", file);
    for (char *rest = arena_strdup(arena, listing), *line; (line = strsep(&rest, "\n"));) {
        char *arrow = strstr(line, " => "), *address = strrchr(line, '(');
        if (!arrow) continue;
        *arrow = '\0';
        const char *name = line + strspn(line, "\t "), *path = arrow + strlen(" => ");
        if (strings_have(&bundle->names, name)) continue;
        if (!address)
            return error_set(error, ERROR_NOT_FOUND, "%s needs %s, which is not on this machine",
                             file, name);
        address[-1] = '\0';
        if ((systems_too || !is_the_systems(path)) && !add_library(bundle, name, path, error))
            return false;
    }
    return true;
}

static bool add_agent(Bundle *bundle, Error *error) {
    Arena *arena = bundle->arena;
    const char *own = install_path(arena, "lib", error);
    if (!own) return false;
    const char *agent = path_join(arena, own, AGENT_LIBRARY);
    if (!add_library(bundle, AGENT_LIBRARY, agent, error) ||
        !add_library(bundle, LUA_MODULE, path_join(arena, own, LUA_MODULE), error) ||
        !add_loaded(bundle, agent, true, error))
        return false;

    /* The agent loads Lua only for pushed advice, so ldd does not know of it. */
    const char *lua = library_locate(LUA_LIBRARY, error);
    return lua && add_library(bundle, LUA_LIBRARY, lua, error);
}

/* The way from a file to the libraries, then those of its own run paths that move with it. */
static const char *run_path(const Bundle *bundle, const char *file, Binary binary) {
    Arena *arena = bundle->arena;
    Text *path = arena_text(arena);
    text_add(path, "$ORIGIN");
    const char *at = path_folder(arena, file);
    for (; !path_below(at, bundle->folder); at = path_parent(arena, at)) text_add(path, "/..");
    if (*path_below(at, bundle->folder)) text_add(path, "/" PACKED_LIBRARIES);

    Strings own = binary_run_paths(arena, binary);
    for (size_t i = 0; i < own.count; i++)
        if (own.items[i][0] == '$') text_printf(path, ":%s", own.items[i]);
    return text_string(path);
}

static bool point_at_libraries(Bundle *bundle, PackedFile file, Strings *needs, Error *error) {
    Arena *arena = bundle->arena;
    Binary binary = binary_open(arena, file.original);
    Strings needed = binary_dynamic(arena, binary, DT_NEEDED);
    bool needs_bundle = false;
    for (size_t i = 0; i < needed.count; i++) {
        if (strings_have(&bundle->names, needed.items[i]))
            needs_bundle = true;
        else if (!words_start(c_library, needed.items[i]))
            strings_include(arena, needs, needed.items[i]);
    }
    if (!needs_bundle) return true;

    if (!fs_set_permissions(file.copy, fs_status(file.copy).permissions | FS_OWNER_WRITES))
        return error_from_errno(error, "cannot change %s", file.copy);
    const char *path = run_path(bundle, file.copy, binary);
    return run_tool(arena, (const char *[]){"patchelf", "--set-rpath", path, file.copy, NULL},
                    error);
}

bool libraries_pack(Arena *arena, const char *folder, PackedFiles programs, Strings *needs,
                    Error *error) {
    Bundle bundle = {arena, path_join(arena, folder, PACKED_LIBRARIES), .files = programs};
    bool ok = folder_make(bundle.folder, error) && add_agent(&bundle, error);
    for (size_t i = 0; ok && i < programs.count; i++)
        ok = add_loaded(&bundle, programs.items[i].original, false, error);
    for (size_t i = 0; ok && i < bundle.files.count; i++)
        ok = point_at_libraries(&bundle, bundle.files.items[i], needs, error);
    return ok;
}

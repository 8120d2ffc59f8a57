#include "weaver/pack/pack.h"

#include <elf.h>
#include <string.h>

#include "base/endpoint.h"
#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/path.h"
#include "weaver/pack/libraries.h"
#include "weaver/project/binary.h"

#define CONF "gamespect.conf"
#define AUTHORITIES "gamespect-ca.pem"

typedef struct {
    Arena *arena;
    const char *folder;
    PackedFiles programs; /* Linked programs and libraries, wherever they are in the pack. */
} Pack;

static bool add_setting(Text *conf, const char *name, const char *value, Error *error) {
    if (!value) return true;
    char quote = strchr(value, '"') ? '\'' : '"';
    if (strchr(value, quote) || strpbrk(value, "\r\n"))
        return error_set(error, ERROR_INVALID,
                         "--%s cannot hold a line end, or both kinds of quote", name);
    text_printf(conf, "%s = %c%s%c\n", name, quote, value, quote);
    return true;
}

/* The address is spelled anew, since the one that `serve` prints holds a person's token. */
static bool spell_settings(Arena *arena, const PackRequest *request, Text *conf, Error *error) {
    Endpoint server;
    const char *address = NULL;
    if (request->server) {
        if (!endpoint_parse(request->server, &server, error))
            return error_prefix(error, "--server");
        *strrchr(server.path, '/') = '\0';
        address = arena_printf(arena, "%s://%s%s", server.secure ? "wss" : "ws", server.authority,
                               server.path);
    }
    text_add(conf, "# Where and how this game reports its play.\n");
    return add_setting(conf, "server", address, error) &&
           add_setting(conf, "key", request->key, error) &&
           add_setting(conf, "build", request->build, error) &&
           add_setting(conf, "ca", request->authorities ? AUTHORITIES : NULL, error);
}

/* The game's own settings come first, so that a later line wins. */
static bool write_settings(const Pack *pack, const Text *settings, Error *error) {
    const char *path = path_join(pack->arena, pack->folder, CONF);
    Text *conf = arena_text(pack->arena);
    if (path_is_file(path) && !file_read(path, SIZE_MAX, conf, error)) return false;
    text_printf(conf, "%s%s", conf->length ? "\n" : "", text_string(settings));
    return file_write(path, conf->data, conf->length, error);
}

static bool is_dynamic(const char *path) {
    Arena arena = {0};
    Binary binary = binary_open(&arena, path);
    bool found = binary_is_linked(binary) && binary_dynamic(&arena, binary, DT_NEEDED).count;
    arena_free(&arena);
    return found;
}

static bool find_programs(Pack *pack, PackedFile file, Error *error) {
    Arena *arena = pack->arena;
    if (!path_is_folder(file.original)) {
        if (is_dynamic(file.original)) LIST_PUSH(arena, &pack->programs, file);
        return true;
    }
    Strings names;
    bool ok = fs_list(arena, file.original, &names, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        PackedFile inside = {path_join(arena, file.original, names.items[i]),
                             path_join(arena, file.copy, names.items[i])};
        ok = find_programs(pack, inside, error);
    }
    return ok;
}

/* Links are followed, since what they lead to is not on the tester's machine. */
static bool copy_in(Pack *pack, const char *path, const char *name, Error *error) {
    Arena *arena = pack->arena;
    PackedFile file = {path_real(arena, path), pack->folder};
    if (!file.original) return error_from_errno(error, "cannot read %s", path);
    if (path_below(file.original, pack->folder))
        return error_set(error, ERROR_INVALID, "the pack cannot be inside %s, which it holds",
                         path);
    if (name) file.copy = path_join(arena, pack->folder, name);
    if (name && path_exists(file.copy))
        return error_set(error, ERROR_CONFLICT, "two things in the pack would be named %s", name);
    return run_tool(arena, (const char *[]){"cp", "-RLT", file.original, file.copy, NULL}, error) &&
           find_programs(pack, file, error);
}

static const char *name_of(Arena *arena, const char *path) {
    const char *located = path_is_folder(path) ? path_real(arena, path) : path;
    return path_base(located);
}

/* Woven code calls the agent, and the static agent names its settings' file. */
static bool holds_woven_code(Arena *arena, const char *path) {
    Binary binary = binary_open(arena, path);
    return binary_holds(binary, "libgamespect.so", sizeof "libgamespect.so") ||
           binary_holds(binary, CONF, sizeof CONF);
}

/* A script or an assembly has to be taken on trust. */
static bool check_woven(const Pack *pack, const char *game, Error *error) {
    if (!is_dynamic(game)) return true;
    for (size_t i = 0; i < pack->programs.count; i++) {
        const char *program = pack->programs.items[i].original;
        const char *loaded = run_tool(pack->arena, (const char *[]){"ldd", program, NULL}, NULL);
        if (holds_woven_code(pack->arena, program) || (loaded && strstr(loaded, "libgamespect.so")))
            return true;
    }
    return error_set(error, ERROR_INVALID,
                     "%s would report nothing: it is not woven, or was woven with --bake", game);
}

static bool fill(Pack *pack, const PackRequest *request, Error *error) {
    for (size_t i = 0; i < request->paths.count; i++) {
        const char *path = request->paths.items[i];
        bool is_whole_game = i == 0 && path_is_folder(path);
        if (!copy_in(pack, path, is_whole_game ? NULL : name_of(pack->arena, path), error))
            return false;
    }
    return !request->authorities || copy_in(pack, request->authorities, AUTHORITIES, error);
}

bool pack_game(Arena *arena, const PackRequest *request, Strings *needs, Error *error) {
    Text *settings = arena_text(arena);
    if (!spell_settings(arena, request, settings, error)) return false;
    if (path_exists(request->output))
        return error_set(error, ERROR_CONFLICT, "%s exists; remove it, or name another folder",
                         request->output);
    if (!folder_make(request->output, error)) return false;

    Pack made = {.arena = arena, .folder = path_real(arena, request->output)};
    bool ok = fill(&made, request, error) && check_woven(&made, request->paths.items[0], error) &&
              libraries_pack(arena, made.folder, made.programs, needs, error) &&
              write_settings(&made, settings, error);
    if (!ok) folder_remove(made.folder, NULL);
    return ok;
}

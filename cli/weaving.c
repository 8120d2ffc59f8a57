#include "cli/weaving.h"

#include "base/os/path.h"

bool weaving_start(const Args *args, Weaver *out, Error *error) {
    *out = (Weaver){.arena = args->arena,
                    .folder = path_real(args->arena, "."),
                    .aspect_paths = args_values(args, "aspects"),
                    .spec_paths = args_values(args, "specs"),
                    .bake = args_has(args, "bake"),
                    .hot = args_has(args, "hot"),
                    .diagnostics = {.arena = args->arena}};
    if (!out->folder) return error_from_errno(error, "cannot find the current folder");
    if (out->bake && out->hot)
        return error_set(error, ERROR_INVALID, "a baked game has no agent to take --hot's advice");
    if (!out->aspect_paths.count)
        return error_set(error, ERROR_INVALID, "name an aspect file, or a folder of them, with -a");

    const char *root = args_value(args, "root", NULL);
    if (root && !path_is_folder(root))
        return error_set(error, ERROR_INVALID, "--root %s is not a folder", root);
    out->hints.root = root ? path_real(args->arena, root) : NULL;
    return true;
}

Job weaving_job(const Args *args, Weaver *weaver) {
    return (Job){.weaver = weaver,
                 .paths = args->operands,
                 .build = args_value(args, "build", NULL),
                 .flags = args->rest};
}

#include "weaver/survey/survey.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/path.h"

typedef struct {
    Arena *arena;
    const Invocation *invocation;
    Survey *survey;
    Strings search;     /* The folders for #include "...", in order. */
    size_t first_angle; /* Where those for #include <...> start. */
    const char *here;   /* How the compiler spells its own folder in front of a name. */
    bool is_clang, is_fixed, is_wide;
    Strings system;  /* The folders of -isystem and its like. */
    Strings foreign; /* The headers from outside the project that were found. */
} SurveyWalk;

static void follow_includes(SurveyWalk *walk, const SurveyFile *file);

static SurveyFile *add_file(SurveyWalk *walk, SurveyFile file, const Text *text) {
    file.index = walk->survey->files.count;
    file.is_fixed = walk->is_fixed;
    file.text = text_string(text);
    file.length = text->length;
    file.outline = outline_read(walk->arena, file.text, file.length, walk->survey->is_cpp);
    SurveyFile *added = ARENA_NEW(walk->arena, SurveyFile);
    *added = file;
    LIST_PUSH(walk->arena, &walk->survey->files, added);
    return added;
}

/* A link counts as the project's when either end is. So does whatever the build reaches by a
 * relative path, such as ../engine, since installed libraries are named by absolute ones. */
static const char *name_file(SurveyWalk *walk, const char *spelled, const char *path,
                             const char *real) {
    const Project *project = &walk->survey->project;
    const char *name = project_name(project, real);
    if (!name) name = project_name(project, path_located(walk->arena, path));
    if (!name && spelled[0] != '/') name = project_name_nearby(walk->arena, project, real);
    return name;
}

static bool is_dated_copy(const SurveyWalk *walk, const SurveyFile *file, const char *path,
                          FsStatus status) {
    if (walk->is_clang || !file->outline.is_once || file->status.size != status.size ||
        file->status.modified.seconds != status.modified.seconds)
        return false;
    const Text *text = path_read(walk->arena, path, NULL);
    return text && text->length == file->length &&
           memcmp(text->data, file->text, file->length) == 0;
}

/* Returns whether the file at `path` is one that has been seen. */
static bool revisit(SurveyWalk *walk, const char *spelled, const char *path, FsStatus status) {
    Survey *survey = walk->survey;
    for (size_t i = 0; i < survey->files.count; i++) {
        const SurveyFile *seen = survey->files.items[i];
        bool is_same = fs_is_same(seen->status, status);
        if (!is_same && !is_dated_copy(walk, seen, path, status)) continue;
        if (strcmp(seen->spelled, spelled) == 0) return true;
        LIST_PUSH(walk->arena, &survey->spellings, spelled);
        const char *real = is_same && status.names == 1 ? NULL : path_real(walk->arena, path);
        if (real && !survey_file(survey, real))
            LIST_PUSH(walk->arena, &survey->twins, (SurveyTwin){real, seen, !is_same});
        return true;
    }
    return false;
}

/* Returns whether there is such a file. */
static bool visit(SurveyWalk *walk, const char *spelled) {
    Survey *survey = walk->survey;
    const char *path = path_join(walk->arena, walk->invocation->folder, spelled);
    FsStatus status = fs_status(path);
    if (status.kind != FS_FILE) {
        /* Only the first header can be a precompiled one. */
        if (survey->files.count == 1 && path_exists(arena_printf(walk->arena, "%s.gch", path)))
            LIST_PUSH(walk->arena, &survey->precompiled, path_folder(walk->arena, spelled));
        return false;
    }
    if (revisit(walk, spelled, path, status)) return true;

    SurveyFile file = {spelled, path_real(walk->arena, path), .status = status};
    file.name = file.path ? name_file(walk, spelled, path, file.path) : NULL;
    file.is_outside = !file.name;
    if (file.is_outside && file.path && walk->is_wide)
        file.name =
            project_name_nearby(walk->arena, &survey->project, file.path) ? file.path : NULL;
    const Text *text = file.name ? path_read(walk->arena, path, NULL) : NULL;
    if (!text) {
        LIST_PUSH(walk->arena, &walk->foreign, spelled);
        return true;
    }
    LIST_PUSH(walk->arena, &survey->spellings, spelled);
    follow_includes(walk, add_file(walk, file, text));
    return true;
}

static void follow(SurveyWalk *walk, const OutlineInclude *include, const char *beside) {
    const char *name = include->name;
    if (!name) {
        walk->survey->incomplete = true;
        return;
    }
    walk->survey->uses_agent |= strcmp(path_base(name), "gamespect.h") == 0;
    bool looks_beside = (include->quoted && !include->next) || name[0] == '/';
    if (looks_beside && visit(walk, path_join(walk->arena, beside, name))) return;
    for (size_t i = include->quoted ? 0 : walk->first_angle; i < walk->search.count; i++)
        if (visit(walk, path_join(walk->arena, walk->search.items[i], name)) && !include->next)
            return;
    /* A system folder may hold links to the project's headers, or copies of them. */
    for (size_t i = 0; i < walk->system.count; i++)
        if (visit(walk, path_join(walk->arena, walk->system.items[i], name))) return;
}

static void follow_includes(SurveyWalk *walk, const SurveyFile *file) {
    const char *beside = path_folder(walk->arena, file->spelled);
    for (size_t i = 0; i < file->outline.includes.count; i++)
        follow(walk, &file->outline.includes.items[i], beside[0] ? beside : walk->here);
}

static void add_outside(SurveyWalk *walk, const char *folder) {
    const char *real = invocation_real_path(walk->arena, walk->invocation, folder);
    if (real[0]) LIST_PUSH(walk->arena, &walk->survey->project.outside, real);
}

/* The compiler's list of folders has those of its wrappers and of the environment too. */
static void read_folders(SurveyWalk *walk) {
    Arena *arena = walk->arena;
    const Invocation *invocation = walk->invocation;
    walk->system = invocation_values(arena, invocation, ROLE_SYSTEM_FOLDER);
    for (size_t i = 0; i < walk->system.count; i++) add_outside(walk, walk->system.items[i]);

    const CToolchain *toolchain = walk->survey->toolchain;
    for (size_t i = 0; toolchain && i < toolchain->folders.count; i++) {
        const CFolder *folder = &toolchain->folders.items[i];
        if (folder->is_system)
            add_outside(walk, folder->path);
        else
            LIST_PUSH(arena, &walk->search, folder->path);
        walk->first_angle += folder->is_quoted;
    }
    if (toolchain) return;
    walk->search = invocation_values(arena, invocation, ROLE_QUOTE_FOLDER);
    walk->first_angle = walk->search.count;
    strings_append(arena, &walk->search, invocation_values(arena, invocation, ROLE_INCLUDE_FOLDER));
    walk->survey->incomplete = getenv("CPATH");
}

/* The compiler's own macros, whose names start with an underscore, define no functions. */
static void read_defines(SurveyWalk *walk) {
    Text *text = arena_text(walk->arena);
    Strings given = invocation_values(walk->arena, walk->invocation, ROLE_DEFINE);
    for (size_t i = 0; i < given.count; i++) text_printf(text, "#define %s\n", given.items[i]);
    const CToolchain *toolchain = walk->survey->toolchain;
    for (size_t i = 0; toolchain && i < toolchain->macros.count; i++) {
        const CPredefined *macro = &toolchain->macros.items[i];
        if (macro->value && macro->name[0] != '_')
            text_printf(text, "#define %s %s\n", macro->name, macro->value);
    }
    walk->survey->command_line = outline_read(walk->arena, text_string(text), text->length, false);
}

static void follow_forced(SurveyWalk *walk, Strings headers) {
    for (size_t i = 0; i < headers.count; i++)
        follow(walk, &(OutlineInclude){.name = headers.items[i], .quoted = true}, ".");
}

/* A header from outside may be the twin of one that was met only later. */
static void revisit_foreign(SurveyWalk *walk) {
    for (size_t i = 0; i < walk->foreign.count; i++) {
        const char *spelled = walk->foreign.items[i];
        const char *path = path_join(walk->arena, walk->invocation->folder, spelled);
        FsStatus status = fs_status(path);
        if (status.kind != FS_MISSING) revisit(walk, spelled, path, status);
    }
}

/* The wider survey's lists go on from the survey's own, which are complete by now. */
static void widen(SurveyWalk *walk) {
    Survey *survey = walk->survey, *wider = ARENA_NEW(walk->arena, Survey);
    *wider = *survey;
    walk->survey = wider;
    walk->is_wide = true;
    for (size_t i = 0, count = walk->foreign.count; i < count; i++)
        visit(walk, walk->foreign.items[i]);
    if (wider->files.count > survey->files.count) survey->wider = wider;
}

static bool add_source(SurveyWalk *walk, const char *source, const char *path, Error *error) {
    const Text *text = path_read(walk->arena, path, error);
    if (!text) return false;
    SurveyFile file = {source, path_real(walk->arena, path), .name = NULL};
    if (!file.path) return error_from_errno(error, "cannot read %s", path);
    file.status = fs_status(path);
    file.is_input = strcmp(source, "-") == 0;
    if (file.is_input) {
        file.spelled = file.name = "<stdin>";
    } else {
        file.name = name_file(walk, "", path, file.path);
        if (!file.name) file.name = path_base(source);
        LIST_PUSH(walk->arena, &walk->survey->spellings, source);
    }
    add_file(walk, file, text);
    return true;
}

bool survey_take(Arena *arena, const Invocation *invocation, const ProjectHints *hints,
                 const char *source, const char *input_copy, Survey *out, Error *error) {
    const char *path = path_join(arena, invocation->folder, source);
    const char *folder = path_real(arena, path_folder(arena, path));
    if (!folder) return error_from_errno(error, "cannot read %s", source);
    *out = (Survey){.project = project_find(arena, hints, folder, invocation->folder),
                    .is_cpp = invocation_is_cpp(invocation, source)};
    SurveyWalk walk = {.arena = arena, .invocation = invocation, .survey = out};
    out->toolchain = invocation->toolchains[out->is_cpp];
    walk.is_clang = invocation_is_clang(arena, invocation);
    walk.here = walk.is_clang ? "." : "";
    read_folders(&walk);
    read_defines(&walk);

    if (!add_source(&walk, source, strcmp(source, "-") == 0 ? input_copy : path, error))
        return false;
    out->source = out->files.items[0];
    walk.is_fixed = true;
    if (out->toolchain) follow_forced(&walk, out->toolchain->forced);
    walk.is_fixed = false;
    follow_forced(&walk, invocation_values(arena, invocation, ROLE_FORCED_INCLUDE));
    follow_includes(&walk, out->source);
    revisit_foreign(&walk);
    widen(&walk);
    return true;
}

const char *survey_source_path(const Survey *survey) {
    return survey->source->is_input ? survey->source->path : survey->source->spelled;
}

const SurveyFile *survey_file(const Survey *survey, const char *path) {
    for (size_t i = 0; i < survey->files.count; i++)
        if (strcmp(survey->files.items[i]->path, path) == 0) return survey->files.items[i];
    for (size_t i = 0; i < survey->twins.count; i++)
        if (strcmp(survey->twins.items[i].path, path) == 0) return survey->twins.items[i].first;
    return NULL;
}

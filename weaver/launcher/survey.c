#include "weaver/launcher/survey.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "weaver/launcher/path.h"

typedef struct {
    Arena *arena;
    const Invocation *invocation;
    Survey *survey;
    Strings search;     /* The folders for #include "...", in order. */
    size_t first_angle; /* Where those for #include <...> start. */
    const char *here;   /* How the compiler spells its own folder in front of a name. */
} Walk;

static void follow_includes(Walk *walk, const SurveyFile *file);

static SurveyFile *add_file(Walk *walk, SurveyFile file, const Text *text) {
    file.text = text_string(text);
    file.length = text->length;
    file.outline = (walk->survey->is_cpp ? outline_read_cpp : outline_read)(walk->arena, file.text,
                                                                            file.length);
    SurveyFile *added = ARENA_NEW(walk->arena, SurveyFile);
    *added = file;
    LIST_PUSH(walk->arena, &walk->survey->files, added);
    return added;
}

/* A link counts as the project's when either end is. So does whatever the build reaches by a
 * relative path, such as ../engine, since installed libraries are named by absolute ones. */
static const char *name_file(Walk *walk, const char *spelled, const char *path, const char *real) {
    const Project *project = &walk->survey->project;
    const char *name = project_name(project, real);
    if (!name) name = project_name(project, path_located(walk->arena, path));
    if (!name && spelled[0] != '/') name = project_name_nearby(walk->arena, project, real);
    return name;
}

/* Returns whether there is such a file. */
static bool visit(Walk *walk, const char *spelled) {
    Survey *survey = walk->survey;
    const char *path = path_join(walk->arena, walk->invocation->folder, spelled);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
    for (size_t i = 0; i < survey->files.count; i++) {
        const SurveyFile *seen = survey->files.items[i];
        if (seen->inode != status.st_ino || seen->device != status.st_dev) continue;
        if (strcmp(seen->spelled, spelled) != 0)
            LIST_PUSH(walk->arena, &survey->spellings, spelled);
        return true;
    }

    SurveyFile file = {spelled, path_real(walk->arena, path), .device = status.st_dev,
                       .inode = status.st_ino};
    file.name = file.path ? name_file(walk, spelled, path, file.path) : NULL;
    const Text *text = file.name ? path_read(walk->arena, path, NULL) : NULL;
    if (!text) return true;
    LIST_PUSH(walk->arena, &survey->spellings, spelled);
    follow_includes(walk, add_file(walk, file, text));
    return true;
}

static void follow(Walk *walk, const OutlineInclude *include, const char *beside) {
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
}

static void follow_includes(Walk *walk, const SurveyFile *file) {
    const char *beside = path_folder(walk->arena, file->spelled);
    for (size_t i = 0; i < file->outline.includes.count; i++)
        follow(walk, &file->outline.includes.items[i], beside[0] ? beside : walk->here);
}

static void read_flags(Walk *walk) {
    Arena *arena = walk->arena;
    const Invocation *invocation = walk->invocation;
    walk->search = invocation_values(arena, invocation, ROLE_QUOTE_FOLDER);
    walk->first_angle = walk->search.count;
    walk->here = invocation_is_clang(arena, invocation) ? "." : "";

    Text *defines = arena_text(arena);
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        const CompilerArg *argument = &invocation->arguments.items[i];
        if (argument->role == ROLE_INCLUDE_FOLDER) LIST_PUSH(arena, &walk->search, argument->value);
        if (argument->role == ROLE_DEFINE) text_printf(defines, "#define %s\n", argument->value);
        if (argument->role != ROLE_SYSTEM_FOLDER) continue;
        const char *real = path_real(arena, path_join(arena, invocation->folder, argument->value));
        if (real) LIST_PUSH(arena, &walk->survey->project.outside, real);
    }
    walk->survey->command_line = outline_read(arena, text_string(defines), defines->length);
    walk->survey->incomplete = getenv("CPATH");
}

static bool add_source(Walk *walk, const char *source, const char *path, Error *error) {
    const Text *text = path_read(walk->arena, path, error);
    if (!text) return false;
    struct stat status;
    SurveyFile file = {source, path_real(walk->arena, path), .name = NULL};
    if (!file.path || stat(path, &status) != 0)
        return error_from_errno(error, "cannot read %s", path);
    file.device = status.st_dev;
    file.inode = status.st_ino;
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
    Walk walk = {.arena = arena, .invocation = invocation, .survey = out};
    read_flags(&walk);

    if (!add_source(&walk, source, strcmp(source, "-") == 0 ? input_copy : path, error))
        return false;
    out->source = out->files.items[0];
    Strings forced = invocation_values(arena, invocation, ROLE_FORCED_INCLUDE);
    for (size_t i = 0; i < forced.count; i++)
        follow(&walk, &(OutlineInclude){.name = forced.items[i], .quoted = true}, ".");
    follow_includes(&walk, out->source);
    return true;
}

const SurveyFile *survey_file(const Survey *survey, const char *path) {
    for (size_t i = 0; i < survey->files.count; i++)
        if (strcmp(survey->files.items[i]->path, path) == 0) return survey->files.items[i];
    return NULL;
}

typedef struct {
    const OutlineMacro *macro;
    const SurveyFile *tried_in; /* The file for which it has been expanded already. */
} Definition;

typedef struct {
    LIST(Definition) definitions; /* By name. One name may have several. */
    const SurveyWanted *wanted;
    bool pasted;
} Search;

static int by_name(const void *a, const void *b) {
    return strcmp(((const Definition *)a)->macro->name, ((const Definition *)b)->macro->name);
}

static void add_macros(Arena *arena, Search *search, const Outline *outline) {
    for (size_t i = 0; i < outline->macros.count; i++)
        LIST_PUSH(arena, &search->definitions, (Definition){&outline->macros.items[i], NULL});
}

/* Compares each end of the pasted name with the pattern's, as far as the nearest `*`. */
static bool paste_fits(const OutlinePaste *paste, const char *pattern) {
    for (size_t i = 0; paste->start[i] && pattern[i] != '*'; i++)
        if (paste->start[i] != pattern[i]) return false;
    size_t at = strlen(pattern);
    for (size_t left = strlen(paste->end); left && !(at && pattern[at - 1] == '*');)
        if (!at || paste->end[--left] != pattern[--at]) return false;
    return true;
}

/* The pasted name may also be that of a macro, which may then define anything. */
static bool may_paste_wanted(const Search *search, const OutlinePaste *paste) {
    for (size_t i = 0; i < search->wanted->patterns.count; i++)
        if (paste_fits(paste, search->wanted->patterns.items[i])) return true;
    for (size_t i = 0; i < search->definitions.count; i++)
        if (paste_fits(paste, search->definitions.items[i].macro->name)) return true;
    return false;
}

static bool may_expand_to_wanted(Search *search, const char *word, const SurveyFile *file) {
    if (!search->definitions.count) return false;
    Definition *first = search->definitions.items, *end = first + search->definitions.count;
    Definition key = {.macro = &(OutlineMacro){.name = word}};
    Definition *at = bsearch(&key, first, search->definitions.count, sizeof key, by_name);
    if (!at) return false;
    while (at > first && by_name(at - 1, &key) == 0) at--;
    for (; at < end && by_name(at, &key) == 0 && at->tried_in != file; at++) {
        at->tried_in = file;
        for (size_t i = 0; i < at->macro->pastes.count; i++)
            search->pasted |= may_paste_wanted(search, &at->macro->pastes.items[i]);
        for (size_t i = 0; i < at->macro->words.count; i++) {
            const char *inner = at->macro->words.items[i];
            if (search->wanted->wants(search->wanted->context, inner, file)) return true;
            if (may_expand_to_wanted(search, inner, file)) return true;
        }
    }
    return false;
}

SurveyAnswer survey_defines(Arena *arena, const Survey *survey, const SurveyWanted *wanted) {
    Search search = {.wanted = wanted};
    add_macros(arena, &search, &survey->command_line);
    for (size_t i = 0; i < survey->files.count; i++)
        add_macros(arena, &search, &survey->files.items[i]->outline);
    if (search.definitions.count)
        qsort(search.definitions.items, search.definitions.count, sizeof(Definition), by_name);

    for (size_t i = 0; i < survey->files.count; i++) {
        const SurveyFile *file = survey->files.items[i];
        for (size_t j = 0; j < file->outline.words.count; j++) {
            const OutlineWord *word = &file->outline.words.items[j];
            if (word->may_be_defined && wanted->wants(wanted->context, word->text, file))
                return SURVEY_LIKELY;
            if (may_expand_to_wanted(&search, word->text, file)) return SURVEY_LIKELY;
        }
    }
    return search.pasted || survey->incomplete ? SURVEY_CANNOT_TELL : SURVEY_NO;
}

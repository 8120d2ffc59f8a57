/* Applies a rewrite's patches: first in memory, to prove them, and then on the disk. */

#include "base/os/file.h"
#include "base/os/fs.h"
#include "base/os/path.h"
#include "server/pull/rewrite.h"
#include "server/pull/wanted.h"
#include "weaver/language/load/load.h"

/* Two parameters that share a table may patch one cell. The first wins, and the proof judges. */
static Source patched(const Rewrite *rewrite, const Source *source) {
    Text *text = arena_text(rewrite->arena);
    size_t done = 0;
    for (size_t i = 0; i < rewrite->patches.count; i++) {
        const Patch *patch = &rewrite->patches.items[i];
        if (patch->span.source != source || patch->span.offset < done) continue;
        text_add_bytes(text, source->text + done, patch->span.offset - done);
        text_add(text, patch->text);
        done = patch->span.offset + patch->span.length;
    }
    if (!text->length) return *source;
    text_add_bytes(text, source->text + done, source->length - done);
    return (Source){source->kind, source->path, source->name, text_string(text), text->length};
}

static bool check_knob(const Balance *wanted, const Balance *got, const Knob *knob, Error *error) {
    for (size_t i = 0; i < wanted->layers.count; i++) {
        const Layer *layer = &wanted->layers.items[i];
        const Layer *result = balance_layer(got, layer->difficulty, error);
        if (!result) return false;
        for (size_t cell = knob->first; cell < knob->first + knob->param.cell_count; cell++)
            if (!param_equal(&knob->param, balance_value(wanted, layer, cell),
                             balance_value(got, result, cell)))
                return error_set(error, ERROR_INVALID,
                                 "%s would have the wrong value in %s; if its CSV file is also "
                                 "used elsewhere, give it a copy of its own",
                                 balance_key(wanted->arena, knob, cell - knob->first),
                                 layer->difficulty ? layer->difficulty : "the base");
    }
    return true;
}

const AspectSet *rewrite_parse(Arena *arena, const Source *sources, size_t count, Resolver resolver,
                               const char *how, Error *error) {
    Diagnostics diagnostics = {.arena = arena};
    const AspectSet *set = aspects_parse_from(sources, count, resolver, &diagnostics);
    for (size_t i = 0; !set && i < diagnostics.list.count; i++) {
        const Diagnostic *fault = &diagnostics.list.items[i];
        if (fault->severity != SEVERITY_ERROR) continue;
        error_set(error, ERROR_INVALID, "%s, %s", how, fault->message);
        if (fault->span.source)
            error_prefix(error, "%s:%u", fault->span.source->path, fault->span.line);
        break;
    }
    return set;
}

static bool prove(const Rewrite *rewrite, const Source *sources, Error *error) {
    const AspectSet *set = rewrite_parse(rewrite->arena, sources, rewrite->set->sources.count,
                                         rewrite_resolver(rewrite), "with the new values", error);
    Balance got;
    if (!set || !wanted_read_files(rewrite->arena, set, &got, error)) return false;
    for (size_t i = 0; i < rewrite->balance->knobs.count; i++)
        if (!check_knob(rewrite->balance, &got, &rewrite->balance->knobs.items[i], error))
            return false;
    return true;
}

const char *rewrite_writable_path(Arena *arena, const char *path, Error *error) {
    const char *real = path_real(arena, path);
    if (!real || !fs_may_write(path_folder(arena, real)))
        error_from_errno(error, "cannot write %s", path);
    else if (!(fs_status(real).permissions & FS_WRITERS) || !fs_may_write(real))
        error_set(error, ERROR_DENIED, "%s is read-only", path);
    else
        return real;
    return NULL;
}

/* The set's own come first. */
static const Source *file_at(const Rewrite *rewrite, size_t index) {
    size_t own = rewrite->set->sources.count;
    return index < own ? rewrite->set->sources.items[index]
                       : &rewrite->game.items[index - own]->source;
}

/* Undoes the writes that came before one that failed. */
static bool put_back(const Rewrite *rewrite, const char *const *paths, size_t count, Error *error) {
    const char *stuck = NULL;
    for (size_t i = 0; i < count; i++) {
        const Source *old = file_at(rewrite, i);
        if (paths[i] && !file_write(paths[i], old->text, old->length, NULL)) stuck = old->path;
    }
    return stuck ? error_prefix(error, "%s keeps its new values, and others have none", stuck)
                 : error_prefix(error, "nothing was written");
}

bool rewrite_files(const Rewrite *rewrite, bool dry_run, Error *error) {
    size_t count = rewrite->set->sources.count + rewrite->game.count;
    Source *sources = arena_alloc(rewrite->arena, count, sizeof *sources);
    const char **paths = arena_alloc(rewrite->arena, count, sizeof *paths);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const Source *old = file_at(rewrite, i);
        sources[i] = patched(rewrite, old);
        if (dry_run || sources[i].text == old->text) continue;
        paths[i] = rewrite_writable_path(rewrite->arena, old->path, error);
        ok = paths[i];
    }
    if (!ok || !prove(rewrite, sources, error)) return error_prefix(error, "nothing was written");
    for (size_t i = 0; i < count; i++)
        if (paths[i] && !file_write(paths[i], sources[i].text, sources[i].length, error))
            return put_back(rewrite, paths, i, error);
    return true;
}

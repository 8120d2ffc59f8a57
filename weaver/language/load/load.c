#include "weaver/language/load/load.h"

#include <stdlib.h>
#include <string.h>

#include "base/os/path.h"
#include "weaver/language/load/loader.h"
#include "weaver/language/parse/parser.h"

static int by_name(const void *a, const void *b) {
    const Source *first = *(const Source *const *)a, *second = *(const Source *const *)b;
    return strcmp(first->name, second->name);
}

static int by_priority(const void *a, const void *b) {
    const Aspect *first = *(Aspect *const *)a, *second = *(Aspect *const *)b;
    if (first->priority != second->priority) return first->priority > second->priority ? -1 : 1;
    int files = by_name(&first->name.span.source, &second->name.span.source);
    return files ? files : (int)first->name.span.offset - (int)second->name.span.offset;
}

static int by_aspect(const void *a, const void *b) {
    const Advice *first = *(Advice *const *)a, *second = *(Advice *const *)b;
    int aspects = by_priority(&first->aspect, &second->aspect);
    /* AFTER advice runs in reverse, so an instance ends when all else has run. */
    int ends = (second->kind == ADVICE_ENDS) - (first->kind == ADVICE_ENDS);
    return aspects ? aspects : ends ? ends : (int)first->span.offset - (int)second->span.offset;
}

static int by_pattern(const void *a, const void *b) {
    return by_priority(&(*(Pattern *const *)a)->aspect, &(*(Pattern *const *)b)->aspect);
}

static void parse_sources(Loader *loader) {
    AspectSet *set = loader->set;
    LIST_SORT(set->sources, by_name);
    for (size_t i = 0; i < set->sources.count; i++) {
        const Source *source = set->sources.items[i];
        if (source->kind == SOURCE_TABLE) continue;
        if (!source->length)
            diagnose_warning(loader->diagnostics, (Span){0}, "%s is empty", source->path);
        Parser parser = {loader->arena, loader->diagnostics, set,
                         .token = lexer_run(loader->arena, source)};
        (source->kind == SOURCE_SPEC ? parse_spec_file : parse_aspect_file)(&parser);
    }
}

static void put_in_order(Loader *loader) {
    AspectSet *set = loader->set;
    for (size_t i = 0; i < set->aspects.count; i++) {
        Name name = set->aspects.items[i]->name;
        Aspect *const *first = set->aspects.items;
        while (strcmp((*first)->name.text, name.text) != 0) first++;
        if (*first != set->aspects.items[i])
            name_refuse_twin(loader->diagnostics, "the aspect ", name, (*first)->name);
    }
    LIST_SORT(set->aspects, by_priority);
    LIST_SORT(set->behaviour->patterns, by_pattern);
    loader_link_patterns(loader);
    LIST_SORT(set->advice, by_aspect);
    for (size_t i = 0; i < set->advice.count; i++) set->advice.items[i]->index = i;
}

/* Of a file's name only the last part counts, since a game's scripts and its C have different tops,
 * and are still woven with one set. */
static uint64_t hash_origins(uint64_t hash, const Variable *variable) {
    for (size_t i = 0; i < variable->from->origins.count; i++) {
        const Origin *origin = &variable->from->origins.items[i];
        uint64_t facts[] = {origin->number.line, origin->number.offset, origin->number.type,
                            origin->cell};
        hash = hash_string(hash_string(hash, path_base(origin->file)), origin->text);
        hash = hash_string(hash_bytes(hash, facts, sizeof facts), origin->number.spelling);
        hash = hash_string(hash, origin->type ? origin->type : "");
    }
    for (int i = 0; i < variable->param.axis_count; i++) {
        const cJSON *name;
        cJSON_ArrayForEach(name, variable->param.axes[i].names) {
            hash = hash_string(hash, name->valuestring);
        }
    }
    return hash;
}

bool aspects_are_resolved(const AspectSet *set) {
    for (size_t i = 0; i < set->params.count; i++)
        if (set->params.items[i]->from && !set->params.items[i]->from->origins.count) return false;
    return true;
}

static void seal(AspectSet *set) {
    LIST_SORT(set->sources, by_name);
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < set->sources.count; i++)
        hash = hash_string(hash_string(hash, set->sources.items[i]->name),
                           set->sources.items[i]->text);
    for (size_t i = 0; i < set->params.count; i++)
        if (set->params.items[i]->from) hash = hash_origins(hash, set->params.items[i]);
    hash_format(hash, set->hash);
}

/* What did not parse is missing from the set, so checking the rest would only mislead. */
static const AspectSet *finish(Loader *loader, Resolver resolver, size_t earlier_errors) {
    parse_sources(loader);
    if (loader->diagnostics->errors > earlier_errors) return NULL;
    put_in_order(loader);
    if (resolver.resolve && !aspects_are_resolved(loader->set))
        resolver.resolve(resolver.context, loader->set, loader->diagnostics);
    loader_check_values(loader);
    loader_check_advice(loader);
    loader_check_goals(loader);
    seal(loader->set);
    return loader->diagnostics->errors > earlier_errors ? NULL : loader->set;
}

static Loader new_loader(Diagnostics *diagnostics, bool given) {
    AspectSet *set = ARENA_NEW(diagnostics->arena, AspectSet);
    set->behaviour = ARENA_NEW(diagnostics->arena, Behaviour);
    return (Loader){diagnostics->arena, diagnostics, set, given};
}

const AspectSet *aspects_load_from(Strings aspect_paths, Strings spec_paths, Resolver resolver,
                                   Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    Loader loader = new_loader(diagnostics, false);
    loader_find(&loader, aspect_paths, SOURCE_ASPECT);
    loader_find(&loader, spec_paths, SOURCE_SPEC);
    return finish(&loader, resolver, errors);
}

const AspectSet *aspects_parse_from(const Source *sources, size_t count, Resolver resolver,
                                    Diagnostics *diagnostics) {
    size_t errors = diagnostics->errors;
    Loader loader = new_loader(diagnostics, true);
    Arena *arena = loader.arena;
    for (size_t i = 0; i < count; i++) {
        const Source *given = &sources[i];
        Source *source = ARENA_NEW(arena, Source);
        *source = (Source){given->kind, arena_strdup(arena, given->path),
                           arena_strdup(arena, given->name ? given->name : given->path),
                           arena_copy(arena, given->text, given->length), given->length};
        if (loader_accepts(&loader, source)) LIST_PUSH(arena, &loader.set->sources, source);
    }
    return finish(&loader, resolver, errors);
}

const AspectSet *aspects_load(Strings aspect_paths, Strings spec_paths, Diagnostics *diagnostics) {
    return aspects_load_from(aspect_paths, spec_paths, (Resolver){0}, diagnostics);
}

const AspectSet *aspects_parse(const Source *sources, size_t count, Diagnostics *diagnostics) {
    return aspects_parse_from(sources, count, (Resolver){0}, diagnostics);
}

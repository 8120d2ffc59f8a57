/* Patches to the game's own source and data, for parameters that come from there. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/os/path.h"
#include "server/pull/rewrite.h"
#include "weaver/language/load/origin.h"
#include "weaver/language/model/numeral.h"

static const GameText *find_text(const Rewrite *rewrite, const char *path) {
    for (size_t i = 0; i < rewrite->game.count; i++)
        if (!strcmp(rewrite->game.items[i]->real, path)) return rewrite->game.items[i];
    return NULL;
}

static const GameText *read_text(Rewrite *rewrite, const Origin *origin, Error *error) {
    Arena *arena = rewrite->arena;
    const GameText *known = find_text(rewrite, origin->path);
    if (known) return known;
    const Text *bytes = path_read(arena, origin->path, error);
    if (!bytes) return NULL;
    const char *here = path_real(arena, "."), *shown = here ? path_below(here, origin->path) : NULL;
    GameText *text = ARENA_NEW(arena, GameText);
    *text = (GameText){origin->path,
                       {.path = shown ? shown : origin->path,
                        .name = origin->path,
                        .text = text_string(bytes),
                        .length = bytes->length}};
    LIST_PUSH(arena, &rewrite->game, text);
    return text;
}

/* A literal has a type of its own, which a value must not change. */
static bool type_holds(const Variable *variable, const Origin *origin, int64_t value) {
    const GameNumber *number = &origin->number;
    int64_t min = INT64_MIN + 1, max = INT64_MAX;
    origins_narrow(variable, &min, &max);
    if (origin->language && !language_traits(origin->language)->is_untyped) {
        bool is_unsigned = strpbrk(number->spelling, "uU");
        bool is_wide = strpbrk(number->spelling, "lLzZ") || (origin->type && number->is_whole) ||
                       number->value.i != (int32_t)number->value.i;
        if (is_unsigned && value < 0) return false;
        if (!is_wide && value != (is_unsigned ? (int64_t)(uint32_t)value : (int32_t)value))
            return false;
    }
    return value >= min && value <= max;
}

/* The new numeral, with whatever it takes to mean the same there as the woven game's value. */
static const char *spell(Arena *arena, const Origin *origin, const char *at, Value value) {
    const GameNumber *number = &origin->number;
    Text *numeral = arena_text(arena);
    numeral_respell(numeral, number->spelling, origin->language, number->type, value);
    const char *text = text_string(numeral), *after = at + number->length;
    bool became_fraction = strpbrk(text, ".e") && !strpbrk(number->spelling, ".eEfFdDmM");
    if (origin->language == LANGUAGE_CSHARP && number->type == VALUE_FLOAT && became_fraction &&
        origin->type && strcmp(origin->type, "double") != 0)
        return arena_printf(arena, "%s%c", text, strcmp(origin->type, "decimal") ? 'f' : 'm');
    if (*text != '-' || *at == '-') return text;
    if (origin->language == LANGUAGE_LUA && after[strspn(after, " \t")] == '^')
        return arena_printf(arena, "(%s)", text);
    if (!number->offset || !strchr("+-", at[-1])) return text;
    return origin->language ? arena_printf(arena, " %s", text) : NULL;
}

static bool patch_origin(Rewrite *rewrite, const Variable *variable, const Origin *origin,
                         Value value, Error *error) {
    Arena *arena = rewrite->arena;
    const GameNumber *number = &origin->number;
    const GameText *file = read_text(rewrite, origin, error);
    if (!file) return false;
    const Source *source = &file->source;
    if (number->offset + number->length > source->length ||
        memcmp(source->text + number->offset, number->spelling, number->length) != 0)
        return error_set(error, ERROR_CONFLICT, "%s changed while it was being read", source->path);

    Text *key = arena_text(arena);
    param_key_print(key, &variable->param, origin->cell);
    const char *text = spell(arena, origin, source->text + number->offset, value);
    if (!text)
        return error_set(error, ERROR_INVALID, "%s:%u: %s cannot be negative after the sign there",
                         source->path, number->line, text_string(key));
    if (number->type == VALUE_INT && !type_holds(variable, origin, value.i))
        return error_set(error, ERROR_INVALID, "%s:%u: the game's type for %s cannot hold %" PRId64,
                         source->path, number->line, text_string(key), value.i);
    Span span = {source, number->offset, number->length, number->line};
    LIST_PUSH(arena, &rewrite->patches,
              (Patch){span, text,
                      arena_printf(arena, "%s: %s -> %s", text_string(key), number->spelling,
                                   text + (*text == ' '))});
    return true;
}

bool rewrite_origins(Rewrite *rewrite, const Variable *variable, const Cell *wanted, Error *error) {
    for (size_t i = 0; i < variable->from->origins.count; i++) {
        const Origin *origin = &variable->from->origins.items[i];
        Cell cell = wanted[origin->cell];
        if (cell.set && !param_equal(&variable->param, cell.value, origin->number.value) &&
            !patch_origin(rewrite, variable, origin, cell.value, error))
            return false;
    }
    return true;
}

/* Where the pattern has the bytes at `offset` of the game's text, or NULL. Apart from spaces the
 * two agree on each side of the $, so this walks both from there, forward or back. */
static const char *place_in_pattern(Span pattern, const Source *game, const GameNumber *number,
                                    size_t offset) {
    const char *first = pattern.source->text + pattern.offset, *last = first + pattern.length - 1;
    const char *own = memchr(first, '$', pattern.length), *sought = game->text + offset;
    int step = offset > number->offset ? 1 : -1;
    const char *at = game->text + number->offset + (step > 0 ? number->length - 1 : 0);
    while (own && at != sought) {
        do own += step;
        while (own > first && own < last && (isspace((unsigned char)*own) || *own == '\\'));
        do at += step;
        while (at != sought && (isspace((unsigned char)*at) || *at == '\\'));
        if (own == first || own == last || *own != *at) return NULL;
    }
    return own;
}

void rewrite_patterns(Rewrite *rewrite) {
    size_t count = rewrite->patches.count;
    for (size_t i = 0; i < rewrite->set->params.count; i++) {
        const Variable *variable = rewrite->set->params.items[i];
        if (!variable->from || !variable->from->pattern.text) continue;
        const Origin *origin = variable->from->origins.items;
        const GameText *file = find_text(rewrite, origin->path);
        Span pattern = variable->from->pattern.span;
        for (size_t j = 0; file && j < count; j++) {
            Patch patch = rewrite->patches.items[j];
            if (patch.span.source != &file->source || patch.span.offset == origin->number.offset)
                continue;
            const char *at =
                place_in_pattern(pattern, &file->source, &origin->number, patch.span.offset);
            if (!at || strncmp(at, file->source.text + patch.span.offset, patch.span.length) != 0)
                continue;
            patch.span =
                span_at(pattern.source, (size_t)(at - pattern.source->text), patch.span.length);
            patch.summary = arena_printf(rewrite->arena, "the pattern of %s follows %s",
                                         variable->name.text, patch.summary);
            LIST_PUSH(rewrite->arena, &rewrite->patches, patch);
        }
    }
}

static void read_patched(const Rewrite *rewrite, Origin *origin, ValueType type) {
    const GameText *file = find_text(rewrite, origin->path);
    for (size_t i = 0; file && i < rewrite->patches.count; i++) {
        const Patch *patch = &rewrite->patches.items[i];
        if (patch->span.source != &file->source || patch->span.offset != origin->number.offset)
            continue;
        GameNumber *number = &origin->number;
        const char *numeral = patch->text + strspn(patch->text, " (");
        number->spelling = arena_copy(rewrite->arena, numeral, strcspn(numeral, ")"));
        numeral_read(number->spelling, origin->language, &number->type, &number->value);
        origin_convert(origin, type);
    }
}

static void resolve_patched(const void *context, AspectSet *set, Diagnostics *diagnostics) {
    const Rewrite *rewrite = context;
    for (size_t i = 0; i < set->params.count; i++) {
        Variable *variable = set->params.items[i];
        if (!variable->from) continue;
        const Variable *old = aspects_variable(rewrite->set, variable->name.text);
        variable->param = old->param;
        for (size_t j = 0; j < old->from->origins.count; j++) {
            Origin origin = old->from->origins.items[j];
            read_patched(rewrite, &origin, old->param.type);
            LIST_PUSH(diagnostics->arena, &variable->from->origins, origin);
        }
    }
}

Resolver rewrite_resolver(const Rewrite *rewrite) { return (Resolver){resolve_patched, rewrite}; }

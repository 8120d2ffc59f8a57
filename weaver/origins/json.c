/* Paths in a JSON file: a JSON Pointer, in which a star stands for every member or item. cJSON
 * judges the file, and keeps no offsets, so this walks the text that it has accepted. */
#include <string.h>

#include "base/json_build.h"
#include "base/suggest.h"
#include "weaver/origins/search.h"
#include "weaver/print/edits.h"

typedef struct {
    Search *search;
    const GameFile *file;
    CellStep rows[PARAM_MAX_AXES];
    int axis_count;
    const char *where; /* The path so far, with no stars. */
} Walk;

static const char *past_spaces(const char *at) {
    while (*at && (unsigned char)*at <= ' ') at++;
    return at;
}

static const char *past_value(const char *at) {
    if (*at == '"') {
        for (at++; *at != '"'; at++) at += *at == '\\';
        return at + 1;
    }
    if (*at != '{' && *at != '[') return at + strcspn(at, ",]}");
    for (at++; *at != '}' && *at != ']';) at = strchr("\"{[", *at) ? past_value(at) : at + 1;
    return at + 1;
}

typedef struct {
    const char *name; /* An item's is its index. */
    const char *value;
} Member;
typedef LIST(Member) Members;

static Members members_of(Arena *arena, const char *at) {
    Members members = {0};
    char opener = *at;
    if (opener != '{' && opener != '[') return members;
    for (at = past_spaces(at + 1); *at != '}' && *at != ']'; at = past_spaces(at + (*at == ','))) {
        const char *name = arena_printf(arena, "%zu", members.count);
        if (opener == '{') {
            const char *end = past_value(at);
            name = cJSON_GetStringValue(json_keep(arena, json_parse(at, (size_t)(end - at), NULL)));
            at = past_spaces(past_spaces(end) + 1);
        }
        LIST_PUSH(arena, &members, (Member){name ? name : "", at});
        at = past_spaces(past_value(at));
    }
    return members;
}

/* In a JSON Pointer, ~1 is a slash and ~0 a tilde. */
static const char *unescaped(Arena *arena, const char *part, size_t length) {
    char *name = arena_alloc(arena, length + 1, 1), *to = name;
    for (const char *at = part; at < part + length; at++)
        *to++ = *at == '~' && (at[1] == '0' || at[1] == '1') ? "~/"[*++at - '0'] : *at;
    return name;
}

static bool refuse(Walk walk, const char *at, const char *what, const char *hint) {
    Diagnostics *diagnostics = walk.search->diagnostics;
    diagnose_error(diagnostics, walk.search->from->pattern.span, "in %s, %s %s%s",
                   walk.file->source.name, *walk.where ? walk.where : "the top", what,
                   diagnose_hint(diagnostics, hint));
    search_note(walk.search, walk.file, (size_t)(at - walk.file->source.text));
    return false;
}

static bool follow(Walk walk, const char *at, const char *path) {
    Arena *arena = walk.search->arena;
    if (!*path) {
        NumberHit *hit = search_add_data(walk.search, walk.file, at);
        if (!hit) return refuse(walk, at, "is not a number that a parameter can hold", NULL);
        memcpy(hit->rows, walk.rows, sizeof walk.rows);
        hit->axis_count = walk.axis_count;
        return true;
    }
    size_t length = strcspn(++path, "/");
    Suggestion suggestion = {.typed = unescaped(arena, path, length)};
    bool is_axis = !strcmp(suggestion.typed, "*");
    if (is_axis && walk.axis_count == PARAM_MAX_AXES)
        return refuse(walk, at, "would make a third axis", NULL);

    Members members = members_of(arena, at);
    NameSet taken = {0};
    for (size_t i = 0; i < members.count; i++) {
        const char *name = members.items[i].name;
        suggest_consider(&suggestion, name);
        if (!is_axis && strcmp(name, suggestion.typed) != 0) continue;
        Walk inner = walk;
        inner.where = arena_printf(arena, "%s/%s", walk.where, name);
        if (names_have(&taken, name))
            return refuse(inner, members.items[i].value, "is there twice", NULL);
        names_number(arena, &taken, name);
        if (is_axis)
            inner.rows[inner.axis_count++] = (CellStep){*at == '{' ? name : NULL, (int64_t)i};
        if (!follow(inner, members.items[i].value, path + length)) return false;
    }
    if (taken.all.count) return true;
    if (is_axis) return refuse(walk, at, "has no rows", NULL);
    return refuse(walk, at, arena_printf(arena, "has no '%s'", suggestion.typed), suggestion.best);
}

bool search_json(Search *search, const GameFile *file) {
    Name path = search->from->pattern;
    const Source *source = &file->source;
    size_t start = edits_first_offset(source->text, source->length);
    Error error;
    if (*path.text != '/')
        return diagnose_error(search->diagnostics, path.span,
                              "a pattern has a $ for its number, and a path in JSON starts with /");
    if (!json_keep(search->arena, json_parse(source->text + start, source->length - start, &error)))
        return diagnose_error(search->diagnostics, search->from->file.span, "%s: %s", source->name,
                              error.message);
    return follow((Walk){.search = search, .file = file, .where = ""},
                  past_spaces(source->text + start), path.text);
}

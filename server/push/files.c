#include "server/push/files.h"

#include <string.h>

#include "weaver/language/aspects.h"
#include "weaver/language/lexer.h"

enum { MAX_LOOK_AHEAD = 400, MAX_SHOWN_BYTES = 4000, MAX_CHANGES = 200 };

static const char *member(const cJSON *file, const char *name) {
    return json_get_string(file, name, "");
}

const cJSON *files_find(const cJSON *files, const char *path) {
    const cJSON *file;
    cJSON_ArrayForEach(file, files) {
        if (!strcmp(member(file, "path"), path)) return file;
    }
    return NULL;
}

static const char *file_of_aspect(const cJSON *set, const char *name) {
    const cJSON *aspect;
    cJSON_ArrayForEach(aspect, json_get(set, "aspects")) {
        if (!strcmp(member(aspect, "name"), name)) return member(aspect, "file");
    }
    return NULL;
}

/* A file may have been given another name, or be given from another folder than it was built. */
static void drop_namesakes(Arena *arena, const cJSON *current, const cJSON *file, cJSON *files) {
    Source source = {.text = member(file, "text"), .length = strlen(member(file, "text"))};
    for (const Token *token = lexer_run(arena, &source); token->kind != TOKEN_END; token++) {
        bool declares = !strcmp(token->text, "Aspect") || !strcmp(token->text, "Pattern");
        const char *path = declares ? file_of_aspect(current, token[1].text) : NULL;
        if (path) cJSON_Delete(cJSON_DetachItemViaPointer(files, (cJSON *)files_find(files, path)));
    }
}

static bool check_file(const cJSON *given, const cJSON *file, Error *error) {
    const char *path = member(file, "path"), *kind = json_get_string(file, "kind", "aspect");
    if (!*path || strlen(path) > VALUE_MAX_STRING || !json_get_string(file, "text", NULL))
        return error_set(error, ERROR_INVALID,
                         "each file needs a path of 1 to %d bytes, and a text", VALUE_MAX_STRING);
    if (strlen(member(file, "text")) > SOURCE_MAX_SIZE)
        return error_set(error, ERROR_LIMIT, "%s is larger than %d bytes", path, SOURCE_MAX_SIZE);
    if (files_find(given, path) != file)
        return error_set(error, ERROR_INVALID, "%s is given twice", path);
    for (SourceKind each = SOURCE_ASPECT; each <= SOURCE_TABLE; each++)
        if (!strcmp(source_kind_name(each), kind)) return true;
    return error_set(error, ERROR_INVALID, "%s: a kind is aspect, spec or table", path);
}

const cJSON *files_merge(Arena *arena, const cJSON *current, const cJSON *given, bool only,
                         Error *error) {
    if (!cJSON_IsArray(given) || cJSON_GetArraySize(given) > ASPECTS_MAX_FILES) {
        error_set(error, ERROR_INVALID, "files must be a list of up to %d", ASPECTS_MAX_FILES);
        return NULL;
    }
    const cJSON *old = json_get(current, "files"), *file;
    cJSON *files = arena_defer(arena, json_release, cJSON_CreateArray());
    cJSON_ArrayForEach(file, old) {
        if (!files_find(given, member(file, "path")) &&
            (!only || !strcmp(member(file, "kind"), "spec")))
            json_push(files, cJSON_Duplicate(file, true));
    }
    cJSON_ArrayForEach(file, given) {
        if (!check_file(given, file, error)) return NULL;
        if (!files_find(old, member(file, "path"))) drop_namesakes(arena, current, file, files);
    }
    cJSON_ArrayForEach(file, given) {
        json_push(files, cJSON_Duplicate(file, true));
    }
    return files;
}

typedef struct {
    const char *start;
    size_t length; /* Without its line end. */
} Line;

typedef LIST(Line) Lines;

static Lines lines_of(Arena *arena, const char *text) {
    Lines lines = {0};
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        LIST_PUSH(arena, &lines, (Line){text, length - (length && text[length - 1] == '\r')});
    }
    return lines;
}

static bool meet(Lines a, size_t i, Lines b, size_t j) {
    if (i >= a.count || j >= b.count) return i == a.count && j == b.count;
    return a.items[i].length == b.items[j].length &&
           !memcmp(a.items[i].start, b.items[j].start, a.items[i].length);
}

/* Moves on to the nearest place where two lines in a row agree, since a lone brace says little. */
static void find_agreement(Lines a, size_t *i, Lines b, size_t *j) {
    for (size_t far = 1; far < MAX_LOOK_AHEAD; far++)
        for (size_t x = *i, y = *j + far; x <= *i + far; x++, y--) {
            if (!meet(a, x, b, y) || (x < a.count && !meet(a, x + 1, b, y + 1))) continue;
            *i = x, *j = y;
            return;
        }
    *i = a.count, *j = b.count;
}

static cJSON *excerpt(Arena *arena, Lines lines, size_t from, size_t to) {
    if (from >= to || to > lines.count) return cJSON_CreateNull();
    const Line *first = &lines.items[from], *last = &lines.items[to - 1];
    size_t length = (size_t)(last->start - first->start) + last->length;
    bool is_cut = length > MAX_SHOWN_BYTES;
    if (is_cut) length = utf8_valid_length(first->start, MAX_SHOWN_BYTES);
    return json_string(arena_printf(arena, "%.*s%s", (int)length, first->start, is_cut ? "…" : ""));
}

static void compare_file(Arena *arena, const char *path, const cJSON *before, const cJSON *after,
                         cJSON *changes) {
    Lines a = lines_of(arena, member(before, "text")), b = lines_of(arena, member(after, "text"));
    for (size_t i = 0, j = 0;
         (i < a.count || j < b.count) && cJSON_GetArraySize(changes) < MAX_CHANGES;) {
        while (i < a.count && meet(a, i, b, j)) i++, j++;
        size_t from = i, to = j;
        if (meet(a, i, b, j)) return;
        find_agreement(a, &i, b, &j);
        cJSON *change = cJSON_CreateObject();
        json_put(change, "difficulty", cJSON_CreateNull());
        json_put(change, "key", json_string(arena_printf(arena, "%s:%zu", path, to + 1)));
        json_put(change, "from", excerpt(arena, a, from, i));
        json_put(change, "to", excerpt(arena, b, to, j));
        json_put(change, "text", cJSON_CreateTrue());
        json_push(changes, change);
    }
}

void files_compare(Arena *arena, const cJSON *before, const cJSON *after, cJSON *changes) {
    const cJSON *file;
    cJSON_ArrayForEach(file, before) {
        const char *path = member(file, "path");
        compare_file(arena, path, file, files_find(after, path), changes);
    }
    cJSON_ArrayForEach(file, after) {
        const char *path = member(file, "path");
        if (!files_find(before, path)) compare_file(arena, path, NULL, file, changes);
    }
}

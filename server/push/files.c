#include "server/push/files.h"

#include <string.h>

#include "base/json_build.h"
#include "server/push/diff.h"
#include "weaver/language/model/aspects.h"
#include "weaver/language/parse/lexer.h"

enum { MAX_SHOWN_BYTES = 4000, MAX_CHANGES = 200 };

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

static const Token *tokens_of(Arena *arena, const cJSON *file) {
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){.text = member(file, "text"), .length = strlen(member(file, "text"))};
    return lexer_run(arena, source);
}

static Strings aspects_in(Arena *arena, const cJSON *file) {
    Strings names = {0};
    if (strcmp(json_get_string(file, "kind", "aspect"), "aspect") != 0) return names;
    for (const Token *token = tokens_of(arena, file); token->kind != TOKEN_END; token++)
        if (!strcmp(token->text, "Aspect") || !strcmp(token->text, "Pattern"))
            LIST_PUSH(arena, &names, token[1].text);
    return names;
}

static bool overlap(Strings a, Strings b) {
    for (size_t i = 0; i < a.count; i++)
        if (strings_have(&b, a.items[i])) return true;
    return false;
}

/* Its tables are named from its folder, so they move with it. */
static void rename_file(Arena *arena, const cJSON *files, cJSON *file, const char *path) {
    for (const Token *token = tokens_of(arena, file); token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_STRING) continue;
        const cJSON *table =
            files_find(files, source_beside(arena, member(file, "path"), token->value.s));
        if (!strcmp(member(table, "kind"), "table"))
            json_put((cJSON *)table, "path",
                     json_string(source_beside(arena, path, token->value.s)));
    }
    json_put(file, "path", json_string(path));
}

const cJSON *files_align(Arena *arena, const cJSON *known, const cJSON *given) {
    cJSON *files = json_keep(arena, cJSON_Duplicate(given, true)), *file;
    const cJSON *other;
    LIST(Strings) declared = {0};
    cJSON_ArrayForEach(other, known) {
        LIST_PUSH(arena, &declared, aspects_in(arena, other));
    }
    cJSON_ArrayForEach(file, files) {
        Strings own = aspects_in(arena, file);
        const char *path = NULL;
        other = known ? known->child : NULL;
        for (size_t i = 0; other && i < declared.count; i++, other = other->next) {
            if (!overlap(own, declared.items[i])) continue;
            const cJSON *holder = files_find(files, member(other, "path"));
            if (holder == file || (!holder && !path)) path = member(other, "path");
        }
        if (path) rename_file(arena, files, file, path);
    }
    return files;
}

static bool is_replaced(Arena *arena, const cJSON *file, const cJSON *given, Strings aspects) {
    return files_find(given, member(file, "path")) || overlap(aspects_in(arena, file), aspects);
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
    Strings moved = {0}; /* The aspects of files that are given under names that are new. */
    cJSON_ArrayForEach(file, given) {
        if (!check_file(given, file, error)) return NULL;
        Strings own =
            files_find(old, member(file, "path")) ? (Strings){0} : aspects_in(arena, file);
        strings_append(arena, &moved, own);
    }
    given = files_align(arena, old, given);
    cJSON *files = json_keep(arena, cJSON_CreateArray());
    cJSON_ArrayForEach(file, old) {
        if (!is_replaced(arena, file, given, moved) &&
            (!only || !strcmp(member(file, "kind"), "spec")))
            json_push(files, cJSON_Duplicate(file, true));
    }
    cJSON_ArrayForEach(file, given) {
        json_push(files, cJSON_Duplicate(file, true));
    }
    return files;
}

static cJSON *excerpt(Arena *arena, Lines lines, LineRun run) {
    if (run.from >= run.to || run.to > lines.count) return cJSON_CreateNull();
    const Line *first = &lines.items[run.from], *last = &lines.items[run.to - 1];
    size_t length = (size_t)(last->start - first->start) + last->length;
    bool is_cut = length > MAX_SHOWN_BYTES;
    if (is_cut) length = utf8_valid_length(first->start, MAX_SHOWN_BYTES);
    return json_string(arena_printf(arena, "%.*s%s", (int)length, first->start, is_cut ? "…" : ""));
}

static void compare_file(Arena *arena, const char *path, const cJSON *before, const cJSON *after,
                         cJSON *changes) {
    Diff diff = diff_make(arena, member(before, "text"), member(after, "text"));
    for (size_t i = 0; i < diff.hunks.count && cJSON_GetArraySize(changes) < MAX_CHANGES; i++) {
        Hunk hunk = diff.hunks.items[i];
        json_push(changes, JSON_OBJECT({"difficulty", cJSON_CreateNull()},
                                       {"key", json_string(arena_printf(arena, "%s:%zu", path,
                                                                        hunk.after.from + 1))},
                                       {"from", excerpt(arena, diff.before, hunk.before)},
                                       {"to", excerpt(arena, diff.after, hunk.after)},
                                       {"text", cJSON_CreateTrue()}));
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

#include "weaver/compiler/depfile.h"

#include <string.h>

#include "base/os/file.h"
#include "base/os/path.h"

static const char *escape(Arena *arena, const char *path) {
    Text *out = arena_text(arena);
    for (; *path; path++) {
        if (strchr(" \t#", *path)) text_add_char(out, '\\');
        if (*path == '$') text_add_char(out, '$');
        text_add_char(out, *path);
    }
    return text_string(out);
}

/* Takes off each path's start, as far as the end of `prefix`. Compilers leave out a leading "./",
 * so that goes too. */
static const char *without_prefix(Arena *arena, const char *rules, const char *prefix) {
    Text *out = arena_text(arena);
    for (const char *found; (found = strstr(rules, prefix));) {
        const char *start = found;
        while (start > rules && (!strchr(" \t\n", start[-1]) ||
                                 (start[-1] == ' ' && start - rules > 1 && start[-2] == '\\')))
            start--;
        text_add_bytes(out, rules, start - rules);
        rules = found + strlen(prefix);
        while (strncmp(rules, "./", 2) == 0) rules += 2;
    }
    text_add(out, rules);
    return text_string(out);
}

/* The length of a rule, which may go on over lines that end in a backslash. */
static size_t rule_length(const char *rule) {
    size_t length = 0;
    while (rule[length] && rule[length] != '\n')
        length += rule[length] == '\\' && rule[length + 1] ? 2 : 1;
    return length;
}

static void read_rule(Arena *arena, const char *rule, size_t length, Strings *prerequisites) {
    Text *word = arena_text(arena);
    bool past_targets = false;
    for (size_t i = 0; i <= length; i++) {
        bool escaped = i + 1 < length && ((rule[i] == '\\' && strchr(" \t#", rule[i + 1])) ||
                                          (rule[i] == '$' && rule[i + 1] == '$'));
        if (escaped || !(strchr(" \t\n", rule[i]) || (rule[i] == '\\' && rule[i + 1] == '\n'))) {
            text_add_char(word, rule[i += escaped]);
        } else if (word->length) {
            if (past_targets) LIST_PUSH(arena, prerequisites, arena_strdup(arena, word->data));
            past_targets |= word->data[word->length - 1] == ':';
            text_clear(word);
        }
    }
}

/* Returns whether it added anything. */
static bool extend_rule(Arena *arena, const DepfileEdit *edit, const char *rule, size_t length,
                        Text *out) {
    Strings present = {0};
    /* gcc writes such a rule for each C++ module. */
    if (strncmp(rule, ".PHONY:", strlen(".PHONY:")) != 0) read_rule(arena, rule, length, &present);
    text_add_bytes(out, rule, length);
    size_t before = out->length;
    for (size_t i = 0; present.count && i < edit->prerequisites.count; i++)
        if (!strings_have(&present, edit->prerequisites.items[i]))
            text_printf(out, " \\\n %s", escape(arena, edit->prerequisites.items[i]));
    return out->length > before;
}

void depfile_edit(Arena *arena, const DepfileEdit *edit, const char *rules, Text *out) {
    for (size_t i = 0; i < edit->prefixes.count; i++)
        rules = without_prefix(arena, rules, escape(arena, edit->prefixes.items[i]));
    bool extended = false;
    while (*rules) {
        size_t length = rule_length(rules);
        extended |= extend_rule(arena, edit, rules, length, out);
        text_add_char(out, '\n');
        rules += length + (rules[length] == '\n');
    }
    /* Empty rules, as -MP writes them, let make go on when an aspect has been deleted. */
    for (size_t i = 0; extended && i < edit->prerequisites.count; i++)
        text_printf(out, "%s:\n", escape(arena, edit->prerequisites.items[i]));
}

bool depfile_edit_file(Arena *arena, const DepfileEdit *edit, const char *path, Error *error) {
    const char *real = path_real(arena, path);
    if (!real || !path_is_file(real) || path_below("/dev", path)) return true;
    const Text *rules = path_read(arena, real, error);
    if (!rules) return false;
    Text *edited = arena_text(arena);
    depfile_edit(arena, edit, text_string(rules), edited);
    if (edited->failed) return error_no_memory(error);
    return file_write(real, text_string(edited), edited->length, error);
}

Strings depfile_prerequisites(Arena *arena, const char *rules) {
    Strings prerequisites = {0};
    while (*rules) {
        size_t length = rule_length(rules);
        read_rule(arena, rules, length, &prerequisites);
        rules += length + (rules[length] == '\n');
    }
    return prerequisites;
}

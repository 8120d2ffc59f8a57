#include "weaver/targets/c/numbers/expansions.h"

#include <stdlib.h>
#include <string.h>

#include "weaver/language/model/words.h"

static bool has_knob(const CKnobList *list, const CKnob *knob) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == knob) return true;
    return false;
}

/* Returns whether any was new. */
static bool include_knobs(Arena *arena, CKnobList *list, CKnobList more) {
    size_t before = list->count;
    for (size_t i = 0; i < more.count; i++)
        if (!has_knob(list, more.items[i])) LIST_PUSH(arena, list, more.items[i]);
    return list->count > before;
}

static bool lies_in(CPlace place, CPlace start, size_t end) {
    return place.file == start.file && place.offset >= start.offset && place.offset < end;
}

static bool text_names(CPlace start, size_t end, const char *word) {
    return words_mention(start.file->text + start.offset, end - start.offset, word);
}

/* A macro reaches its own knobs, and those of each macro that it names. */
static void spread_knobs(Expansions *expansions, const MacroText *inner) {
    for (size_t i = 0; i < expansions->macros.count; i++) {
        MacroText *outer = &expansions->macros.items[i];
        if (strcmp(outer->name, inner->name) != 0 &&
            text_names(outer->start, outer->end, inner->name) &&
            include_knobs(expansions->knobs->arena, &outer->reached, inner->reached))
            spread_knobs(expansions, outer);
    }
}

/* A macro may stand for the name of another, whose arguments then follow it. */
static size_t past_arguments(CKnobs *knobs, CPlace end) {
    const char *rest = end.file->text + end.offset;
    if (end.offset >= end.file->length || rest[strspn(rest, " \t")] != '(') return end.offset;
    int depth = 0;
    for (CTokens tokens = knobs_tokens(knobs, end); tokens.at < tokens.end; tokens.at++)
        if (!(depth += token_nesting(tokens.at))) return tokens.at->offset + 1;
    return end.offset;
}

/* A file that is read twice has its expansions twice, and they count as the same. */
static Expansion *expansion_at(const Expansions *expansions, CPlace place) {
    for (size_t i = expansions->all.count; i-- > 0;)
        if (lies_in(place, expansions->all.items[i].start, expansions->all.items[i].end))
            return &expansions->all.items[i];
    return NULL;
}

static void add_macro_cursor(Expansions *expansions, CXCursor cursor) {
    CKnobs *knobs = expansions->knobs;
    CPlace start = c_unit_start(knobs->unit, cursor), end = c_unit_end(knobs->unit, cursor);
    if (start.file != end.file) return;
    if (cursor.kind == CXCursor_MacroDefinition) {
        MacroText macro = {c_name(knobs->arena, cursor), start, .end = end.offset};
        LIST_PUSH(knobs->arena, &expansions->macros, macro);
    } else if (cursor.kind == CXCursor_MacroExpansion) {
        const Expansion *last =
            expansions->all.count ? &expansions->all.items[expansions->all.count - 1] : NULL;
        if (last && lies_in(start, last->start, last->end)) return;
        if (start.file->inclusions > 1 && expansion_at(expansions, start)) return;
        LIST_PUSH(knobs->arena, &expansions->all,
                  (Expansion){cursor, start, .end = past_arguments(knobs, end)});
    }
}

static MacroText *macro_at(const Expansions *expansions, CPlace place) {
    for (size_t i = 0; i < expansions->macros.count; i++)
        if (lies_in(place, expansions->macros.items[i].start, expansions->macros.items[i].end))
            return &expansions->macros.items[i];
    return NULL;
}

Expansions expansions_gather(CKnobs *knobs, const SightingLists *found) {
    Expansions expansions = {knobs, .found = found};
    for (size_t i = 0; i < found->macros.count; i++)
        add_macro_cursor(&expansions, found->macros.items[i]);
    for (CKnob *knob = knobs->all.items; knob < LIST_END(&knobs->all); knob++) {
        if (knob->origin->number.holder->kind != HOLDER_MACRO) continue;
        MacroText *macro =
            macro_at(&expansions, (CPlace){(CFile *)knob->file, knob->origin->number.offset, 0});
        if (!macro) continue;
        LIST_PUSH(knobs->arena, &macro->reached, knob);
        spread_knobs(&expansions, macro);
    }
    return expansions;
}

const MacroText *expansions_macro_at(const Expansions *expansions, CPlace place) {
    return macro_at(expansions, place);
}

void expansions_note_literal(Expansions *expansions, CKnob *knob, CPlace use) {
    Expansion *expansion = expansion_at(expansions, use);
    if (expansion)
        include_knobs(expansions->knobs->arena, &expansion->seen, (CKnobList){&knob, 1, 1});
}

/* Whether # or ## has made a string or a number of these words in an expansion. An assertion's
 * message does not count, since a sound game never shows it. */
static bool is_made_text(const Expansions *expansions, const Expansion *expansion,
                         const char *words) {
    CKnobs *knobs = expansions->knobs;
    if (strcasestr(c_name(knobs->arena, expansion->cursor), "assert")) return false;
    for (size_t i = 0; i < expansions->found->texts.count; i++) {
        CXCursor text = expansions->found->texts.items[i];
        CPlace start = c_unit_start(knobs->unit, text);
        size_t end = c_unit_end(knobs->unit, text).offset;
        if (start.file != expansion->start.file || start.offset >= expansion->end ||
            end < expansion->start.offset)
            continue;
        if (text.kind != CXCursor_StringLiteral) {
            if (knobs_token_starts(knobs, text, words)) return true;
            continue;
        }
        const char *string = c_string(knobs->arena, clang_getCursorSpelling(text));
        if (!words_mention(string, strlen(string), words)) continue;
        bool is_typed = false;
        for (CTokens tokens = knobs_tokens(knobs, start);
             tokens.at < tokens.end && tokens.at->offset < expansion->end; tokens.at++)
            is_typed |=
                *tokens.at->text == '"' && words_mention(tokens.at->text, tokens.at->length, words);
        if (!is_typed) return true;
    }
    return false;
}

static const char turned_into_text[] = "turned into text by # or ##";

static bool has_read(const Read *reads, size_t count, Read read) {
    for (size_t i = 0; i < count; i++)
        if (lies_in(read.start, reads[i].start, reads[i].end)) return true;
    return false;
}

void expansions_add_read(Expansions *expansions, Read read, CPlace use) {
    CKnobs *knobs = expansions->knobs;
    Expansion *expansion = expansion_at(expansions, use);
    bool is_in_macro = macro_at(expansions, read.start);
    const char *words = arena_copy(knobs->arena, read.start.file->text + read.start.offset,
                                   read.end - read.start.offset);
    if (expansion && is_made_text(expansions, expansion, words)) {
        knobs_refuse_use(knobs, read.knob, use, turned_into_text);
        return;
    }
    if (is_in_macro && !expansion) {
        knobs_refuse_use(knobs, read.knob, use, "in a macro whose use cannot be followed");
        return;
    }
    if (!is_in_macro && !has_read(expansions->plain.items, expansions->plain.count, read))
        LIST_PUSH(knobs->arena, &expansions->plain, read);
    else if (is_in_macro && !has_read(expansion->reads.items, expansion->reads.count, read))
        LIST_PUSH(knobs->arena, &expansion->reads, read);
    else
        return;
    knobs_note_use(knobs, read.knob, use);
}

/* The word after the # of the directive that a token is in, or NULL. */
static const CToken *directive_of(const CFile *file, const CToken *token) {
    size_t start = token->offset;
    while (start &&
           (file->text[start - 1] != '\n' || (start > 1 && file->text[start - 2] == '\\') ||
            (start > 2 && memcmp(file->text + start - 3, "\\\r", 2) == 0)))
        start--;
    while (token[-1].length && token[-1].offset >= start) token--;
    return token_is(token, "#") ? token + 1 : NULL;
}

/* Why a knob that an expansion may reach, and did not bring into the tree, is half tuned. NULL
 * when it is only asked whether the macro is defined, or an argument has been dropped. */
static const char *explain_unseen(const Expansions *expansions, const Expansion *expansion,
                                  const CKnob *knob) {
    const CToken *name = knobs_tokens(expansions->knobs, expansion->start).at;
    const CToken *directive = directive_of(expansion->start.file, name);
    if (directive && (token_is(directive, "if") || token_is(directive, "elif"))) {
        const CToken *before = name - 1 - token_is(name - 1, "(");
        return token_is(before, "defined") ? NULL : "in an #if";
    }
    if (directive) return token_is(directive, "pragma") ? "in a #pragma" : NULL;
    if (is_made_text(expansions, expansion, knob->origin->number.spelling)) return turned_into_text;
    return name->offset + name->length == expansion->end
               ? "no part of an expression that the game runs"
               : NULL;
}

static void refuse_unseen(Expansions *expansions, const MacroText *macro) {
    CKnobs *knobs = expansions->knobs;
    for (size_t i = 0; i < expansions->all.count; i++) {
        const Expansion *expansion = &expansions->all.items[i];
        if (!text_names(expansion->start, expansion->end, macro->name)) continue;
        CXCursor definition = clang_getCursorReferenced(expansion->cursor);
        /* The name may have been given another meaning by now. */
        if (strcmp(c_name(knobs->arena, definition), macro->name) == 0 &&
            !lies_in(c_unit_start(knobs->unit, definition), macro->start, macro->end))
            continue;
        for (size_t j = 0; j < macro->reached.count; j++) {
            const CKnob *knob = macro->reached.items[j];
            if (has_knob(&expansion->seen, knob) || !knob_covers(knob, expansion->start)) continue;
            const char *what = explain_unseen(expansions, expansion, knob);
            if (what) knobs_refuse_use(knobs, knob, expansion->start, what);
        }
    }
}

static int by_offset(const void *a, const void *b) {
    const Read *first = a, *second = b;
    return (first->start.offset > second->start.offset) -
           (first->start.offset < second->start.offset);
}

static void add_redefinition(Text *out, const MacroText *macro, const Expansion *expansion) {
    const char *text = macro->start.file->text;
    size_t copied = macro->start.offset;
    /* Asking for the macro counts as a use of it, for -Wunused-macros. */
    text_printf(out, "#ifdef %s\n#pragma push_macro(\"%s\")\n#undef %s\n#define ", macro->name,
                macro->name, macro->name);
    for (size_t i = 0; i < expansion->reads.count; i++) {
        const Read *read = &expansion->reads.items[i];
        if (!lies_in(read->start, macro->start, macro->end)) continue;
        text_add_bytes(out, text + copied, read->start.offset - copied);
        text_printf(out, " %s%.*s%s", read->open, (int)(read->end - read->start.offset),
                    text + read->start.offset, read->close);
        copied = read->end;
    }
    text_add_bytes(out, text + copied, macro->end - copied);
    text_add(out, "\n#endif\n");
}

static void redefine_around(Expansions *expansions, Expansion *expansion) {
    Arena *arena = expansions->knobs->arena;
    Text *before = arena_text(arena), *after = arena_text(arena);
    Strings done = {0};
    LIST_SORT(expansion->reads, by_offset);
    for (size_t i = 0; i < expansion->reads.count; i++) {
        const MacroText *macro = macro_at(expansions, expansion->reads.items[i].start);
        if (strings_have(&done, macro->name)) continue;
        LIST_PUSH(arena, &done, macro->name);
        add_redefinition(before, macro, expansion);
        text_printf(after, "#pragma pop_macro(\"%s\")\n", macro->name);
    }
    CSplice *splice = c_splice_of(expansions->knobs->splices, expansion->start.file);
    c_splice_lines(splice, expansion->start.offset, text_string(before));
    c_splice_lines(splice, expansion->end, text_string(after));
}

/* The space keeps `return-1` two words. */
static void wrap(CKnobs *knobs, const Read *read) {
    edits_wrap(knobs->arena, &c_splice_of(knobs->splices, read->start.file)->edits,
               read->start.offset, read->end, arena_printf(knobs->arena, " %s", read->open),
               read->close);
}

void expansions_finish(Expansions *expansions) {
    for (size_t i = 0; i < expansions->macros.count; i++)
        if (expansions->macros.items[i].reached.count)
            refuse_unseen(expansions, &expansions->macros.items[i]);
    for (size_t i = 0; i < expansions->all.count; i++)
        if (expansions->all.items[i].reads.count)
            redefine_around(expansions, &expansions->all.items[i]);
    for (size_t i = 0; i < expansions->plain.count; i++)
        wrap(expansions->knobs, &expansions->plain.items[i]);
}

#include "weaver/scan/ledger.h"

#include <string.h>

#include "base/os/path.h"
#include "weaver/language/model/words.h"
#include "weaver/project/project.h"
#include "weaver/scan/summary.h"
#include "weaver/survey/numbers.h"

enum { LONGEST_NAME = 255 };

LedgerEntry *ledger_find(const Ledger *ledger, const char *name, size_t length) {
    char word[LONGEST_NAME + 1];
    if (length > LONGEST_NAME) return NULL;
    *(char *)mempcpy(word, name, length) = '\0';
    NameSet names = ledger->names;
    if (!names_have(&names, word)) return NULL;
    return &ledger->entries.items[names_number(ledger->arena, &names, word)];
}

/* A file that cannot be read is left out. The scan has named those that it was asked about. */
static void add_file(Ledger *ledger, const ScanFile *scanned, bool is_scanned) {
    Arena *arena = ledger->arena;
    const char *name = path_below(ledger->root, scanned->path);
    LedgerFile *file = ARENA_NEW(arena, LedgerFile);
    *file = (LedgerFile){*scanned, name ? name : scanned->name, .is_scanned = is_scanned};
    if (!summary_read_source(arena, scanned, &file->source, &file->code.tokens, &(Error){0}))
        return;
    const Target *target = scanned->target;
    if (!target)
        survey_numbers(arena, &file->source, scanned->language == LANGUAGE_CPP, &file->numbers);
    else if (!target->numbers ||
             !target->numbers(&file->source, &(Diagnostics){.arena = arena}, &file->numbers))
        return;
    LIST_PUSH(arena, &ledger->files, file);
    for (size_t i = 0; i < file->numbers.holders.count; i++) {
        const Holder *holder = file->numbers.holders.items[i];
        size_t number = names_number(arena, &ledger->names, words_last_part(holder->name));
        if (number == ledger->entries.count) LIST_PUSH(arena, &ledger->entries, (LedgerEntry){0});
        LIST_PUSH(arena, &ledger->entries.items[number].holders, (LedgerHolder){file, holder});
    }
    /* A script's table declares its columns by using them. */
    for (size_t i = 0; i < file->numbers.numbers.count; i++) {
        const GameNumber *number = &file->numbers.numbers.items[i];
        const char *key =
            number->steps.count ? number->steps.items[number->steps.count - 1].key : 0;
        if (key && names_number(arena, &ledger->names, key) == ledger->entries.count)
            LIST_PUSH(arena, &ledger->entries, (LedgerEntry){0});
    }
}

static CodeTokens read_tokens(Arena *arena, CodeLexer lexer) {
    LIST(CodeToken) tokens = {0};
    LIST_PUSH(arena, &tokens, (CodeToken){lexer.at, .kind = CODE_END});
    do LIST_PUSH(arena, &tokens, tokens_next(&lexer));
    while (tokens.items[tokens.count - 1].kind != CODE_END);
    return (CodeTokens){tokens.items + 1, tokens.items + tokens.count - 1};
}

static CodeTokens replacement_of(Arena *arena, const LedgerFile *file, const Holder *macro) {
    return read_tokens(arena,
                       tokens_start(tokens_rules_of_c(false), file->source.text + macro->start,
                                    macro->end - macro->start));
}

Passage ledger_replacement(const Ledger *ledger, const LedgerFile *file, const Holder *macro) {
    Passage passage = {.tokens = replacement_of(ledger->arena, file, macro)};
    roles_mark(ledger, file, macro, &passage);
    return passage;
}

static bool fixes_arguments(const Ledger *ledger, LedgerHolder macro) {
    const Holder *holder = macro.holder;
    const char *name = macro.file->source.text + holder->name_offset;
    if (holder->kind != HOLDER_MACRO || name[strlen(holder->name)] != '(') return false;
    Arena scratch = {0};
    CodeTokens tokens = replacement_of(&scratch, macro.file, holder);
    bool fixes = false;
    for (const CodeToken *token = tokens.first; !fixes && token < tokens.end; token++) {
        const LedgerEntry *inner = ledger_find(ledger, token->start, token->length);
        fixes = tokens_is_among(token, " # [ case static enum assert static_assert constexpr ") ||
                (inner && inner->fixes_arguments);
    }
    arena_free(&scratch);
    return fixes;
}

/* One macro may hand its arguments to another, so this goes on until nothing is learnt. */
static void find_fixing_macros(Ledger *ledger) {
    for (bool learnt = true; learnt;) {
        learnt = false;
        for (size_t i = 0; i < ledger->entries.count; i++) {
            LedgerEntry *entry = &ledger->entries.items[i];
            for (size_t j = 0; !entry->fixes_arguments && j < entry->holders.count; j++)
                learnt |= entry->fixes_arguments = fixes_arguments(ledger, entry->holders.items[j]);
        }
    }
}

static void add_use(Ledger *ledger, const LedgerFile *file, const CodeToken *token, TokenUse use) {
    if (token->kind != CODE_WORD || use.roles & ROLE_DECLARED) return;
    LedgerEntry *entry = ledger_find(ledger, token->start, token->length);
    if (entry) LIST_PUSH(ledger->arena, &entry->uses, (LedgerUse){file, use});
}

static void add_passage(Ledger *ledger, const LedgerFile *file, Passage passage) {
    for (const CodeToken *token = passage.tokens.first; token < passage.tokens.end; token++)
        add_use(ledger, file, token, passage.uses[token - passage.tokens.first]);
}

/* Every word of an #if, or of any other directive but #define and #include. */
static void add_directives(Ledger *ledger, const LedgerFile *file) {
    CodeLexer lexer =
        tokens_start(tokens_rules_of_c(false), file->source.text, file->source.length);
    for (CodeToken token; (token = tokens_next(&lexer)).kind != CODE_END;) {
        if (token.kind != '#') continue;
        token = tokens_next(&lexer);
        bool fixes = !tokens_is_among(&token, " define include ");
        while (!tokens_ends_line(token)) {
            token = tokens_next(&lexer);
            if (fixes) add_use(ledger, file, &token, (TokenUse){.roles = ROLE_FIXED});
        }
    }
}

static void add_uses(Ledger *ledger, LedgerFile *file) {
    roles_mark(ledger, file, NULL, &file->code);
    add_passage(ledger, file, file->code);
    if (file->file.target) return;
    add_directives(ledger, file);
    for (size_t i = 0; i < file->numbers.holders.count; i++)
        if (file->numbers.holders.items[i]->kind == HOLDER_MACRO)
            add_passage(ledger, file,
                        ledger_replacement(ledger, file, file->numbers.holders.items[i]));
}

bool ledger_read(const Scan *scan, Ledger *out, Error *error) {
    Arena *arena = scan->arena;
    const ScanFile *first = scan->files.items, *last = first + scan->files.count - 1;
    const char *top = scan_top(scan);
    bool is_native = false;
    for (const ScanFile *file = first; file <= last; file++) is_native |= !file->target;
    /* Scripts are woven a folder at a time, so nothing outside theirs matters. */
    const char *here = path_real(arena, ".");
    *out = (Ledger){
        arena, .root = is_native
                           ? project_find(arena, &(ProjectHints){.aspects = here}, top, here).root
                           : top};

    NameSet scanned = {0};
    for (const ScanFile *file = first; file <= last; file++) {
        names_number(arena, &scanned, file->path);
        add_file(out, file, true);
    }
    Scan whole = {arena, .messages = scan->messages};
    LIST_PUSH(arena, &whole.paths, out->root);
    if (is_native && !scan_find_files(&whole, error)) return false;
    for (size_t i = 0; i < whole.files.count; i++)
        if (!names_have(&scanned, whole.files.items[i].path))
            add_file(out, &whole.files.items[i], false);

    find_fixing_macros(out);
    for (size_t i = 0; i < out->files.count; i++) add_uses(out, out->files.items[i]);
    return true;
}

static void gather(Ledger *ledger, const char *name, const char *reach, const Holder *function,
                   Usage *usage) {
    LedgerEntry *entry = ledger_find(ledger, name, strlen(name));
    if (!entry || entry->visit == ledger->visits) return;
    entry->visit = ledger->visits;
    for (size_t i = 0; i < entry->uses.count; i++) {
        LedgerUse found = entry->uses.items[i];
        if (strncmp(found.file->name, reach, strlen(reach)) != 0) continue;
        if (function && found.use.function != function) continue;
        usage->roles |= found.use.roles;
        usage->count++;
        usage->codes += (found.use.roles & ROLE_CODE) != 0;
        if (found.use.function && found.file->is_scanned && !(found.use.roles & ROLE_WRITTEN))
            LIST_PUSH(ledger->arena, &usage->readers, found);
        const Holder *constant = found.use.constant;
        if (!constant) continue;
        /* Another function may have a local of the same name, which must be visited too. */
        const char *outer = words_last_part(constant->name);
        LedgerEntry *local = constant->parent ? ledger_find(ledger, outer, strlen(outer)) : NULL;
        if (local && constant->parent != function) local->visit = 0;
        gather(ledger, outer, reach, constant->parent, usage);
    }
}

Usage ledger_usage(Ledger *ledger, const char *name, const char *reach, const Holder *function) {
    Usage usage = {0};
    ledger->visits++;
    gather(ledger, name, reach, function, &usage);
    return usage;
}

/* Offers what an initialiser's cells hold: a list, a column of a table, or one record's member. */
#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/scan/offers.h"

typedef struct {
    Offering *offering;
    const LedgerFile *file;
    const Holder *holder;
    const GameNumber *numbers;
    size_t count;
    HolderAddress address;
    LedgerHolder record; /* The type of a row. Zeroed when that is no record of the game's. */
} Table;

static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length]) length++;
    return length;
}

/* Of the holders of that name and kind, the one whose file is nearest the table's. */
static LedgerHolder find_nearest(const Table *table, const char *name, HolderKind kind) {
    name = words_last_part(name);
    const LedgerEntry *entry = ledger_find(&table->offering->ledger, name, strlen(name));
    LedgerHolder best = {0};
    for (size_t i = 0; entry && i < entry->holders.count; i++) {
        LedgerHolder found = entry->holders.items[i];
        if (found.holder->kind == kind &&
            (!best.file || shared_length(found.file->name, table->file->name) >
                               shared_length(best.file->name, table->file->name)))
            best = found;
    }
    return best;
}

static const Holder *field_of(const Table *table, CellStep step) {
    const FileNumbers *listed = table->record.file ? &table->record.file->numbers : NULL;
    for (size_t i = 0; listed && i < listed->holders.count; i++) {
        const Holder *field = listed->holders.items[i];
        if (field->kind == HOLDER_FIELD && field->parent == table->record.holder &&
            (step.key ? strcmp(step.key, words_last_part(field->name)) == 0
                      : step.place == field->place && step.place != PLACE_UNKNOWN))
            return field;
    }
    return NULL;
}

static const char *column_of(const Table *table, const GameNumber *number) {
    CellStep step = number->steps.items[number->steps.count - 1];
    const Holder *field = field_of(table, step);
    return field ? words_last_part(field->name) : step.key;
}

static const CodeToken *name_token(const LedgerFile *file, const Holder *holder) {
    return tokens_from(file->code.tokens, file->source.text + holder->name_offset);
}

/* The enum to which the table's bound or its first row's key belongs, or else "". */
static const char *enum_of_rows(const Table *table) {
    const CodeToken *name = name_token(table->file, table->holder);
    const char *key = table->numbers->steps.items[0].key;
    if (!key && name[1].kind == '[' && name[2].kind == CODE_WORD && name[3].kind == ']')
        key = tokens_text(table->offering->scan->arena, name + 2, name + 3);
    const Holder *enumerator = key ? find_nearest(table, key, HOLDER_ENUMERATOR).holder : NULL;
    if (!enumerator || !enumerator->parent || strchr(enumerator->parent->name, '(')) return "";
    return words_last_part(enumerator->parent->name);
}

/* Takes the cells that are `depth` steps deep and, with a `column`, in that. */
static void add_cells(const Table *table, size_t depth, const char *column, const char *path) {
    Offering *offering = table->offering;
    const Holder *holder = table->holder,
                 *function = holder->kind == HOLDER_LOCAL ? holder->parent : 0;
    const char *own = words_last_part(holder->name);
    Offer offer = {depth == 1 && column ? OFFER_NAMED : OFFER_COLUMN,
                   table->file,
                   holder->line,
                   arena_printf(offering->scan->arena, "%s%s%s", table->address.name, path,
                                table->address.limit),
                   .subject = column ? column : own,
                   .owner = column     ? own
                            : function ? function->name
                                       : "",
                   .comment = column ? NULL : holder->comment,
                   .type = column ? NULL : holder->type};
    for (const GameNumber *number = table->numbers; number < table->numbers + table->count;
         number++) {
        const char *found = number->steps.count == depth ? column_of(table, number) : NULL;
        if (column && (!found || strcmp(found, column) != 0)) continue;
        if (number->steps.count != depth || !number->is_whole || !offer_take_value(&offer, number))
            return;
        if (offer.kind == OFFER_NAMED) offer.line = number->line, offer.comment = number->comment;
    }
    const Holder *field = column ? field_of(table, (CellStep){.key = column}) : NULL;
    if (field) {
        if (tokens_is(name_token(table->record.file, field) + 1, ":")) return;
        offer.type = field->type;
        if (!offer.comment) offer.comment = field->comment;
    }
    if (offer.type && (strchr(offer.type, '*') || strstr(offer.type, "bool") ||
                       find_nearest(table, offer.type, HOLDER_ENUM).holder))
        return;
    Usage usage = ledger_usage(&offering->ledger, own, table->address.reach, function);
    if (column) {
        /* A row may be read through a pointer anywhere, so the column's name tells the most. */
        if (!usage.count) return;
        usage = ledger_usage(&offering->ledger, column,
                             *table->address.limit ? table->address.reach : "", NULL);
        if (!table->file->file.target) usage.roles &= ~ROLE_FIXED;
    }
    if (offers_take_usage(offering, &offer, usage)) offers_add(offering, offer);
}

/* Whether it is built by a constructor, or must be known to the compiler. */
static bool is_out_of_reach(const Table *table) {
    const Holder *holder = table->holder;
    if (table->file->file.target) return false;
    for (const CodeToken *token = name_token(table->file, holder); !strchr(";{}", token->kind);
         token--)
        if (tokens_is_among(token, " constexpr thread_local _Thread_local __thread ")) return true;
    return holder->kind == HOLDER_FIELD || (holder->kind == HOLDER_LOCAL && !holder->is_static) ||
           !holder->type || strchr(holder->type, '<');
}

void offers_add_columns(Offering *offering, const LedgerFile *file, const GameNumber *numbers,
                        size_t count) {
    Arena *arena = offering->scan->arena;
    const Holder *holder = numbers->holder;
    Table table = {offering, file,  holder,
                   numbers,  count, .address = offers_address(offering, file, holder)};
    if (!table.address.name || is_out_of_reach(&table)) return;
    if (holder->type) table.record = find_nearest(&table, holder->type, HOLDER_RECORD);
    const char *rows = arena_printf(arena, "[%s]", enum_of_rows(&table));
    bool is_array = name_token(file, holder)[1].kind == '[';
    if (file->file.target ? !numbers->steps.items[0].key : is_array && !table.record.holder)
        add_cells(&table, 1, NULL, rows);

    NameSet seen = {0};
    for (const GameNumber *number = numbers; number < numbers + count; number++) {
        size_t depth = number->steps.count, known = seen.all.count;
        const char *column = depth == 1 || depth == 2 ? column_of(&table, number) : NULL;
        if (!column || (!file->file.target && depth != 1U + is_array)) continue;
        const char *path = arena_printf(arena, "%s.%s", depth == 2 ? rows : "", column);
        if (names_number(arena, &seen, path) == known) add_cells(&table, depth, column, path);
    }
}

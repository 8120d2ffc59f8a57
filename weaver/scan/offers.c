#include "weaver/scan/offers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "weaver/language/model/words.h"
#include "weaver/scan/appraisal.h"
#include "weaver/scan/trial.h"

/* A number that scores less is not offered. */
#define LEAST_SCORE 1.5
/* Each number of a name keeps this share of what the one before kept, down to the least. */
#define REPEAT_SHARE 0.88
#define LEAST_SHARE 0.5
/* A literal this large tends to mean "always" or "all of it". */
#define HUGE_LITERAL 1000
enum { LONGEST_PATTERN = 60 };

static bool is_writable(const char *text, const char *marks) {
    for (; *text; text++)
        if (!strchr(marks, *text) && !(*text >= '0' && *text <= '9') &&
            !((*text | ' ') >= 'a' && (*text | ' ') <= 'z'))
            return false;
    return true;
}

/* Whether another holder of the same name lies in a file whose name starts with `reach`. */
static bool has_twin(const LedgerEntry *entry, const Holder *holder, const char *reach) {
    for (size_t i = 0; i < entry->holders.count; i++) {
        LedgerHolder other = entry->holders.items[i];
        if (other.holder != holder && strcmp(other.holder->name, holder->name) == 0 &&
            strncmp(other.file->name, reach, strlen(reach)) == 0)
            return true;
    }
    return false;
}

HolderAddress offers_address(Offering *offering, const LedgerFile *file, const Holder *holder) {
    Arena *arena = offering->scan->arena;
    const char *own = words_last_part(holder->name), *slash = strrchr(file->name, '/');
    const LedgerEntry *entry = ledger_find(&offering->ledger, own, strlen(own));
    if (!entry || !is_writable(holder->name, "_:")) return (HolderAddress){0};
    bool is_private = holder->kind == HOLDER_FUNCTION || holder->kind == HOLDER_LOCAL ||
                      (file->file.language == LANGUAGE_LUA && holder->is_static) ||
                      (scan_is_compiled(&file->file) && !strchr(holder->name, ':') &&
                       (holder->is_static || holder->kind == HOLDER_MACRO));
    HolderAddress address = {.limit = "", .reach = is_private ? file->name : ""};
    if (has_twin(entry, holder, "")) {
        if (!is_private && slash)
            address.reach = arena_copy(arena, file->name, (size_t)(slash + 1 - file->name));
        if (has_twin(entry, holder, address.reach) || !is_writable(address.reach, "_-+./ "))
            return (HolderAddress){0};
        address.limit = arena_printf(arena, " in \"%s%s\"", address.reach, is_private ? "" : "*");
    }
    Text *name = arena_text(arena);
    for (const char *at = holder->name; *at; at += *at == ':' && at[1] ? 2 : 1)
        text_add_char(name, *at == ':' ? (char)'.' : *at);
    address.name = text_string(name);
    return address;
}

static const char *function_key(Arena *arena, const ScanFile *file, const char *name) {
    return arena_printf(arena, "%s %s", file->path, name);
}

ScanFunction *offers_function(Offering *offering, const LedgerFile *file, const Holder *holder) {
    Arena *arena = offering->scan->arena;
    const char *key = function_key(arena, &file->file, holder->name);
    if (!names_have(&offering->function_keys, key)) return NULL;
    return offering->functions.items[names_number(arena, &offering->function_keys, key)];
}

bool offers_take_usage(Offering *offering, Offer *offer, Usage usage) {
    if (usage.roles & (ROLE_FIXED | ROLE_INDEX) || 2 * usage.codes > usage.count) return false;
    for (size_t i = 0; i < usage.readers.count; i++) {
        LedgerUse use = usage.readers.items[i];
        ScanFunction *reader = offers_function(offering, use.file, use.use.function);
        if (reader) LIST_PUSH(offering->scan->arena, &offer->readers, reader);
    }
    return offer->readers.count;
}

bool offer_take_value(Offer *offer, const GameNumber *number) {
    double value = value_as_double(number->type, number->value);
    offer->least = offer->cells ? fmin(offer->least, value) : value;
    offer->most = offer->cells ? fmax(offer->most, value) : value;
    offer->cells++;
    offer->is_float |= number->type == VALUE_FLOAT;
    return !strpbrk(number->spelling, "xXbB") && fabs(value) < 1e9;
}

/* How surely a name is that of something to tune. */
static double worth_of(Meaning meaning) {
    const int *word = meaning.weights;
    return 1.5 * word[SENSE_QUANTITY] + word[SENSE_EVENT] + 0.5 * word[SENSE_THING] +
           fmax(word[SENSE_AMOUNT], word[SENSE_DIAL]);
}

static Meaning meaning_of(const char *name) {
    return name ? vocabulary_read(name, strlen(name)) : (Meaning){0};
}

static double setting_of(const char *name) { return appraise_setting(name, strlen(name)); }

static Category category_of(Meaning own, Meaning owner, const ScanFunction *reader) {
    Category best = reader->facts.category;
    int most = 0;
    for (Category category = CATEGORY_NONE + 1; category < CATEGORY_COUNT; category++) {
        int votes = 4 * own.categories[category] + owner.categories[category];
        if (votes > most) best = category, most = votes;
    }
    return best;
}

static int by_merit(const void *left, const void *right) {
    const ScanFunction *a = *(ScanFunction *const *)left, *b = *(ScanFunction *const *)right;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score)
                                : strcmp(a->name, b->name);
}

void offers_add(Offering *offering, Offer offer) {
    static const double kind_shares[] = {
        [OFFER_NAMED] = 1.3, [OFFER_ASSIGNED] = 0.7, [OFFER_COMPARED] = 0.45, [OFFER_COLUMN] = 1.5};
    Meaning own = meaning_of(offer.subject), owner = meaning_of(offer.owner);
    if (own.weights[SENSE_LABEL] || own.weights[SENSE_LAYOUT] ||
        own.weights[SENSE_MACHINERY] == 3 || (offer.least == 0 && offer.most == 0))
        return;
    LIST_SORT(offer.readers, by_merit);
    const ScanFunction *reader = offer.readers.items[0];

    /* That someone named a number, and the rules read it, is some evidence in itself. */
    double rules = fmin(log2(1 + reader->score), 4);
    double worth = fmax(worth_of(own), offer.kind == OFFER_NAMED ? rules / 3 : 0);
    if (worth == 0) return;
    worth += 0.25 * fmin(worth_of(owner), 6) + 0.25 * fmin(worth_of(meaning_of(offer.comment)), 6);
    offer.score = worth * (0.6 + rules / 3) * kind_shares[offer.kind] * setting_of(offer.subject) *
                  setting_of(offer.owner) * setting_of(offer.file->name) * setting_of(reader->name);
    if (offer.shown && offer.most >= HUGE_LITERAL) offer.score /= 2;
    if (offer.score < LEAST_SCORE) return;
    offer.category = category_of(own, owner, reader);
    Offer *kept = ARENA_NEW(offering->scan->arena, Offer);
    *kept = offer;
    LIST_PUSH(offering->scan->arena, &offering->offers, kept);
}

/* "$*FRACUNIT" for a macro of one number and little else. NULL when that is a mask or the like. */
static const char *pattern_in_macro(Offering *offering, const LedgerFile *file,
                                    const GameNumber *number) {
    Arena *arena = offering->scan->arena;
    const Holder *macro = number->holder;
    const char *text = file->source.text, *start = text + number->offset;
    const char *pattern =
        arena_printf(arena, "%.*s$%.*s", (int)(number->offset - macro->start), text + macro->start,
                     (int)(macro->end - number->offset - number->length), start + number->length);
    Passage passage = ledger_replacement(&offering->ledger, file, macro);
    unsigned roles = passage.uses[tokens_from(passage.tokens, start) - passage.tokens.first].roles;
    bool is_plain = strlen(pattern) <= LONGEST_PATTERN && is_writable(pattern, "_$()*/+- ") &&
                    strchr(pattern, '$') == strrchr(pattern, '$');
    return is_plain && !roles ? arena_printf(arena, " \"%s\"", pattern) : NULL;
}

/* The next enumerator would have to vary with it. */
static bool is_counted_on(const LedgerFile *file, const Holder *enumerator) {
    for (size_t i = 0; i + 1 < file->numbers.holders.count; i++) {
        const Holder *next = file->numbers.holders.items[i + 1];
        if (file->numbers.holders.items[i] == enumerator)
            return next->parent == enumerator->parent && next->start == next->end;
    }
    return false;
}

/* A holder with one number. */
static void add_named(Offering *offering, const LedgerFile *file, const GameNumber *number) {
    Arena *arena = offering->scan->arena;
    const Holder *holder = number->holder;
    const char *pattern = number->is_whole               ? ""
                          : holder->kind == HOLDER_MACRO ? pattern_in_macro(offering, file, number)
                                                         : NULL;
    HolderAddress address = offers_address(offering, file, holder);
    if (!pattern || !address.name) return;
    /* An enum with a name is a set of labels. */
    if (holder->kind == HOLDER_ENUMERATOR &&
        (is_counted_on(file, holder) || !holder->parent || !strchr(holder->parent->name, '(')))
        return;
    const char *own = words_last_part(holder->name);
    bool is_local = holder->kind == HOLDER_LOCAL;
    Offer offer = {OFFER_NAMED,
                   file,
                   number->line,
                   arena_printf(arena, "%s%s%s", address.name, pattern, address.limit),
                   .subject = own,
                   .owner = "",
                   .comment = holder->comment,
                   .type = holder->type};
    /* A namespace says less of a number than a class or a function does. */
    if (own > holder->name && (holder->parent || file->file.target))
        offer.owner = arena_copy(arena, holder->name, (size_t)(own - holder->name) - 2);
    Usage usage =
        ledger_usage(&offering->ledger, own, address.reach, is_local ? holder->parent : 0);
    /* A variable that the game assigns holds state, and its first value may never matter. */
    if (usage.roles & ROLE_WRITTEN && !holder->is_const && holder->kind != HOLDER_FIELD) {
        if (!is_local || fabs(value_as_double(number->type, number->value)) == 1) return;
        offer.kind = OFFER_ASSIGNED;
    }
    /* Where its name says nothing, one use as a flag is enough to take it for one. */
    if (usage.codes && worth_of(meaning_of(own)) == 0) return;
    if (offer_take_value(&offer, number) && offers_take_usage(offering, &offer, usage))
        offers_add(offering, offer);
}

static void add_file(Offering *offering, const LedgerFile *file) {
    const GameNumber *numbers = file->numbers.numbers.items;
    for (size_t i = 0, count; i < file->numbers.numbers.count; i += count) {
        const Holder *holder = numbers[i].holder;
        for (count = 1; i + count < file->numbers.numbers.count; count++)
            if (numbers[i + count].holder != holder) break;
        if (holder->kind == HOLDER_FUNCTION) continue;
        if (numbers[i].steps.count)
            offers_add_columns(offering, file, numbers + i, count);
        else if (count == 1)
            add_named(offering, file, numbers + i);
    }
    for (size_t i = 0; i < file->numbers.holders.count; i++)
        if (file->numbers.holders.items[i]->kind == HOLDER_FUNCTION)
            offers_add_literals(offering, file, file->numbers.holders.items[i]);
}

static int by_score(const void *left, const void *right) {
    const Offer *a = *(Offer *const *)left, *b = *(Offer *const *)right;
    if (a->score != b->score) return a->score > b->score ? -1 : 1;
    if (a->file != b->file) return strcmp(a->file->name, b->file->name);
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : strcmp(a->from, b->from);
}

/* Twenty kinds of score would otherwise fill the top. */
static void lower_repeats(Arena *arena, Offers offers) {
    NameSet subjects = {0};
    LIST(double) shares = {0};
    for (size_t i = 0; i < offers.count; i++) {
        size_t number = names_number(arena, &subjects, offers.items[i]->subject);
        if (number == shares.count) LIST_PUSH(arena, &shares, 1);
        offers.items[i]->score *= shares.items[number];
        shares.items[number] = fmax(shares.items[number] * REPEAT_SHARE, LEAST_SHARE);
    }
}

bool offers_find(const Scan *scan, Offering *out, Error *error) {
    Arena *arena = scan->arena;
    *out = (Offering){.scan = scan};
    if (!ledger_read(scan, &out->ledger, error)) return false;
    for (size_t i = 0; i < scan->functions.count; i++) {
        ScanFunction *function = scan->functions.items[i];
        const char *key = function_key(arena, function->file, function->name);
        if (names_number(arena, &out->function_keys, key) == out->functions.count)
            LIST_PUSH(arena, &out->functions, function);
    }
    for (size_t i = 0; i < out->ledger.files.count; i++) {
        const LedgerFile *file = out->ledger.files.items[i];
        if (file->is_scanned && !scan_is_third_party(scan, &file->file)) add_file(out, file);
    }
    LIST_SORT(out->offers, by_score);
    lower_repeats(arena, out->offers);
    LIST_SORT(out->offers, by_score);
    offers_name(arena, out->offers);
    return trial_resolve(out, error);
}

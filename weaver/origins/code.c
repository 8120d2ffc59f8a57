/* Finds the numbers that a name in the game's code means. The name's first parts find a holder, and
 * the rest lead through the holder's initialiser to its cells:
 *
 *     info.mobjinfo[mobjtype_t].spawnhealth
 *     holder------- axis------- field----- */
#include <string.h>

#include "base/suggest.h"
#include "weaver/language/match/match.h"
#include "weaver/language/model/words.h"
#include "weaver/origins/search.h"

static bool ends_with_name(const char *name, const char *ending) {
    size_t length = name ? strlen(name) : 0, own = strlen(ending);
    return length >= own && name && !strcmp(name + length - own, ending) &&
           (length == own || name[length - own - 1] == ':');
}

static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length]) length++;
    return length;
}

/* Of the enums, enumerators or records of one name, the one whose file is nearest to `near`. The
 * numbers' meaning rests on that file too. */
static const Entry *find_nearest(Search *search, HolderKind kind, const char *name,
                                 const GameFile *near) {
    if (!name) return NULL;
    Entries entries = catalog_find(search->catalog, words_last_part(name));
    const Entry *best = NULL;
    for (const Entry *entry = entries.items; entry < LIST_END(&entries); entry++) {
        const Holder *holder = entry->holder;
        if (holder->kind == kind &&
            (ends_with_name(holder->name, name) || ends_with_name(holder->tag, name)) &&
            (!best || shared_length(entry->file->source.name, near->source.name) >
                          shared_length(best->file->source.name, near->source.name)))
            best = entry;
    }
    if (best) strings_include(search->arena, &search->set->game_files, best->file->source.path);
    return best;
}

/* What the game's typedefs make of a type, where all of those with its name agree. */
static const char *plain_type(Search *search, const char *type) {
    static const char *const plain[] = {"char",     "short", "int",    "long", "signed",
                                        "unsigned", "float", "double", "auto", NULL};
    enum { LONGEST_CHAIN = 8 };
    for (int i = 0; i < LONGEST_CHAIN && type && !strchr(type, ' ') && !words_have(plain, type);
         i++) {
        Entries entries = catalog_find(search->catalog, words_last_part(type));
        const char *meant = NULL;
        for (const Entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
            const Holder *alias = entry->holder;
            if (alias->kind != HOLDER_ALIAS || !ends_with_name(alias->name, type)) continue;
            strings_include(search->arena, &search->set->game_files, entry->file->source.path);
            if (meant && strcmp(meant, alias->type) != 0) return type;
            meant = alias->type;
        }
        if (!meant) break;
        type = meant;
    }
    return type;
}

/* By its name or, with NULL, by its place. */
static const Holder *find_member(const Entry *owner, const char *name, int64_t place) {
    for (size_t i = 0; owner && i < owner->file->listed.holders.count; i++) {
        const Holder *member = owner->file->listed.holders.items[i];
        if (member->parent == owner->holder &&
            (member->kind == HOLDER_FIELD || member->kind == HOLDER_ENUMERATOR) &&
            (name ? ends_with_name(member->name, words_last_part(name))
                  : place != PLACE_UNKNOWN && member->place == place))
            return member;
    }
    return NULL;
}

/* What one part of the name asks of a cell's step. */
typedef struct {
    CellStep step;     /* With neither a key nor a place, any step will do, and is a row. */
    const Entry *rows; /* The enum that names those rows, or NULL. */
} Asked;

typedef struct {
    LIST(Asked) asked;
    const char *type; /* Of what the last of them leads to. */
} Route;

static Route plan_route(Search *search, Entry entry, size_t first_part) {
    Route route = {.type = entry.holder->type};
    for (size_t i = first_part; i < search->from->parts.count; i++) {
        const FromPart *part = &search->from->parts.items[i];
        const char *name = part->name.text;
        Asked asked = {.step = {name, part->place}};
        if (!part->bracketed) {
            const Holder *field =
                find_member(find_nearest(search, HOLDER_RECORD, route.type, entry.file), name, 0);
            if (field) asked.step.place = field->place;
            route.type = field ? field->type : NULL;
        } else if ((asked.rows = find_nearest(search, HOLDER_ENUM, name, entry.file))) {
            asked.step.key = NULL;
        } else {
            const Entry *row = find_nearest(search, HOLDER_ENUMERATOR, name, entry.file);
            if (row) asked.step.place = row->holder->place;
        }
        LIST_PUSH(search->arena, &route.asked, asked);
    }
    return route;
}

static bool add_row(NumberHit *hit, CellStep *step, const Entry *rows) {
    if (hit->axis_count == PARAM_MAX_AXES) return false;
    const Holder *row = find_member(rows, step->key, step->place);
    if (row) *step = (CellStep){words_last_part(row->name), row->place};
    hit->enums[hit->axis_count] = rows;
    hit->rows[hit->axis_count++] = *step;
    return true;
}

static bool take_step(NumberHit *hit, Asked asked, CellStep *step) {
    CellStep wanted = asked.step;
    if (!wanted.key && wanted.place == PLACE_UNKNOWN) return add_row(hit, step, asked.rows);
    bool fits = step->key && wanted.key
                    ? !strcmp(words_last_part(step->key), words_last_part(wanted.key))
                    : wanted.place != PLACE_UNKNOWN && step->place == wanted.place;
    if (!step->key) step->key = wanted.key;
    if (step->place == PLACE_UNKNOWN) step->place = wanted.place;
    return fits;
}

/* Steps that the name leaves out are axes. With a pattern, only as many as the parameter declares.
 */
static void consider(Search *search, Entry entry, const Route *route, GameNumber number) {
    bool has_pattern = search->from->pattern.text;
    if (number.steps.count < route->asked.count || (!has_pattern && !number.is_whole) ||
        ((!has_pattern || route->asked.count) && number.holder != entry.holder))
        return;
    NumberHit hit = {.file = entry.file, .number = number};
    if (number.steps.count == route->asked.count || !has_pattern)
        hit.type = number.holder == entry.holder ? route->type : number.holder->type;
    if (number.is_whole && entry.file->language & LANGUAGES_NATIVE)
        hit.type = plain_type(search, hit.type);
    hit.number.steps = (__typeof__(number.steps)){0};
    for (size_t i = 0; i < number.steps.count; i++) {
        CellStep step = number.steps.items[i];
        bool is_row = !has_pattern || hit.axis_count < search->variable->param.axis_count;
        if (i < route->asked.count ? !take_step(&hit, route->asked.items[i], &step)
                                   : is_row && !add_row(&hit, &step, NULL))
            return;
        LIST_PUSH(search->arena, &hit.number.steps, step);
    }
    LIST_PUSH(search->arena, &search->hits, hit);
}

/* False after an error. */
static bool search_holder(Search *search, Entry entry, size_t first_part) {
    const char *pattern = search->from->pattern.text;
    Route route = plan_route(search, entry, first_part);
    if (pattern) {
        GameNumbers found = pattern_find(search->arena, entry, pattern);
        for (size_t i = 0; i < found.count; i++) consider(search, entry, &route, found.items[i]);
        return true;
    }
    if (entry.holder->kind == HOLDER_FUNCTION) return true;
    size_t before = search->hits.count;
    for (size_t i = 0; i < entry.file->listed.numbers.count; i++)
        consider(search, entry, &route, entry.file->listed.numbers.items[i]);
    const Entry *record = find_nearest(search, HOLDER_RECORD, route.type, entry.file);
    if (!record || search->hits.count == before ||
        search->hits.items[before].number.steps.count == route.asked.count)
        return true;
    diagnose_error(search->diagnostics, search->from->span,
                   "this is made of %s, so name a field of it, as in table[].field",
                   record->holder->name);
    search_note(search, record->file, record->holder->name_offset);
    return false;
}

/* The first `count` parts, as a holder's name. */
static const char *name_of(const Search *search, size_t count) {
    Text *name = arena_text(search->arena);
    for (size_t i = 0; i < count; i++)
        text_printf(name, "%s%s", i ? "::" : "", search->from->parts.items[i].name.text);
    return text_string(name);
}

/* A holder inside the parameter's files hides those outside, and then one with exactly this name
 * hides those in a scope. One with no value is only a declaration. */
static int rank_of(const Search *search, Entry entry, const char *name) {
    const char *path = entry.file->source.path;
    bool is_exact = !strcmp(entry.holder->name, name);
    if (!is_exact && (search->from->is_outermost || !ends_with_name(entry.holder->name, name)))
        return 0;
    if (entry.holder->start == entry.holder->end) return 1;
    return 2 + is_exact + 2 * match_covers_use(search->variable, path);
}

static Entries find_holders(Search *search, const char *name) {
    Entries all = catalog_find(search->catalog, words_last_part(name)), best = {0};
    int best_rank = 1;
    for (size_t i = 0; i < all.count; i++) {
        int rank = rank_of(search, all.items[i], name);
        if (rank > best_rank) best.count = 0, best_rank = rank;
        if (rank == best_rank) LIST_PUSH(search->arena, &best, all.items[i]);
    }
    return best;
}

static bool refuse_unknown(Search *search, size_t words) {
    Catalog *catalog = search->catalog;
    const char *name = name_of(search, words), *word = words_last_part(name);
    catalog_list_all(catalog);
    Suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < catalog->words.all.count; i++)
        if (catalog->by_word.items[i].count)
            suggest_consider(&suggestion, catalog->words.all.items[i]);
    Entries nearest = catalog_find(catalog, word);
    if (!nearest.count && suggestion.best) nearest = catalog_find(catalog, suggestion.best);
    diagnose_error(
        search->diagnostics, search->from->span, "nothing in %s is called '%s'%s", catalog->root,
        name,
        diagnose_hint(search->diagnostics, nearest.count ? nearest.items[0].holder->name : NULL));
    for (size_t i = 0; i < nearest.count && i < NOTES_SHOWN; i++)
        search_note(search, nearest.items[i].file, nearest.items[i].holder->name_offset);
    for (size_t i = 0; i < catalog->files.count; i++) {
        const GameFile *file = catalog->files.items[i];
        if (file->fault && words_mention(file->source.text, file->source.length, word))
            diagnose_note(search->diagnostics, "%s has that word, but %s", file->source.name,
                          file->fault);
    }
    return false;
}

/* The fields, keys and locals that could have followed the holder's name. */
static const char *suggest_member(Search *search, Entry entry) {
    const From *from = search->from;
    Suggestion suggestion = {.typed = from->parts.items[from->parts.count - 1].name.text};
    if (!suggestion.typed) return NULL;
    const Entry *record = find_nearest(search, HOLDER_RECORD, entry.holder->type, entry.file);
    const Entry *owner = record ? record : &entry;
    for (size_t i = 0; i < owner->file->listed.holders.count; i++)
        if (owner->file->listed.holders.items[i]->parent == owner->holder)
            suggest_consider(&suggestion,
                             words_last_part(owner->file->listed.holders.items[i]->name));
    for (size_t i = 0; i < entry.file->listed.numbers.count; i++) {
        const GameNumber *number = &entry.file->listed.numbers.items[i];
        for (size_t j = 0; number->holder == entry.holder && j < number->steps.count; j++)
            if (number->steps.items[j].key)
                suggest_consider(&suggestion, number->steps.items[j].key);
    }
    return suggestion.best && strcmp(suggestion.best, suggestion.typed) != 0 ? suggestion.best
                                                                             : NULL;
}

static bool refuse_empty(Search *search, Entries entries, size_t first_part) {
    const From *from = search->from;
    const Holder *holder = entries.items[0].holder;
    const char *kind = holder_kind_name(holder->kind);
    Diagnostics *diagnostics = search->diagnostics;
    if (first_part < from->parts.count)
        diagnose_error(diagnostics, from->span, "the %s '%s' has no such number%s", kind,
                       holder->name,
                       diagnose_hint(diagnostics, suggest_member(search, entries.items[0])));
    else if (from->pattern.text)
        diagnose_error(diagnostics, from->pattern.span, "this matches nothing in the %s '%s'", kind,
                       holder->name);
    else if (holder->start == holder->end)
        diagnose_error(diagnostics, from->span,
                       "the %s '%s' is given no number where it is declared", kind, holder->name);
    else
        diagnose_error(diagnostics, from->span,
                       "the %s '%s' is not just a number; pick one in it with a pattern, as in "
                       "\"$ * SCALE\"",
                       kind, holder->name);
    if (entries.count > NOTES_SHOWN) entries.count = NOTES_SHOWN;
    pattern_note_nearest(search, entries);
    return false;
}

static bool have_one_name(Search *search, Entries entries, const char *name) {
    size_t other = 1;
    while (other < entries.count &&
           !strcmp(entries.items[other].holder->name, entries.items[0].holder->name))
        other++;
    if (other == entries.count) return true;
    diagnose_error(search->diagnostics, search->from->span,
                   "'%s' could be %zu things; write more of its name", name, entries.count);
    for (size_t i = 0; i < entries.count && i < NOTES_SHOWN; i++)
        diagnose_note(search->diagnostics, "%s:%u: %s", entries.items[i].file->source.name,
                      entries.items[i].holder->line, entries.items[i].holder->name);
    return false;
}

bool search_code(Search *search) {
    const From *from = search->from;
    size_t words = 0, longest = 0;
    while (words < from->parts.count && !from->parts.items[words].bracketed) words++;
    Entries nearest = {0};
    for (size_t count = words; count; count--) {
        const char *name = name_of(search, count);
        Entries entries = find_holders(search, name), holding = {0};
        if (entries.count && !longest) nearest = entries, longest = count;
        for (size_t i = 0; i < entries.count; i++) {
            size_t before = search->hits.count;
            if (!search_holder(search, entries.items[i], count)) return false;
            if (search->hits.count > before) LIST_PUSH(search->arena, &holding, entries.items[i]);
        }
        if (holding.count) return have_one_name(search, holding, name);
    }
    return longest ? refuse_empty(search, nearest, longest) : refuse_unknown(search, words);
}

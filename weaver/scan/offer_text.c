/* An offer's name, range and description, and the line that they make. */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "weaver/scan/listing.h"
#include "weaver/scan/offers.h"

enum { LONGEST_NAME = 56, LONGEST_DESCRIPTION = 160 };
/* A range reaches from this share of a value to this many times it. */
#define SPREAD 4.0

/* Adds a name's words in lower case, without those that are there. */
static void add_words(Arena *arena, const char *name, Strings *words) {
    Strings found = vocabulary_split(arena, name);
    for (size_t i = 0; i < found.count; i++) strings_include(arena, words, found.items[i]);
}

/* "gun_shot_damage" for the damage in P_GunShot. The words that come last say the most. */
static const char *join_words(Arena *arena, const char *owner, const char *subject) {
    Strings own = {0}, others = {0};
    add_words(arena, subject, &own);
    add_words(arena, owner, &others);
    const char *name = "";
    for (size_t i = own.count + others.count; i-- > 0;) {
        const char *word = i < others.count ? others.items[i] : own.items[i - others.count];
        if (i < others.count && strings_have(&own, word)) continue;
        if (strlen(name) + strlen(word) >= LONGEST_NAME) break;
        name = arena_printf(arena, "%s%s%s", word, *name ? "_" : "", name);
    }
    return isalpha((unsigned char)*name) ? name : arena_printf(arena, "number%s", name);
}

void offers_name(Arena *arena, Offers offers) {
    NameSet taken = {0};
    for (size_t i = 0; i < offers.count; i++) {
        Offer *offer = offers.items[i];
        const char *first = join_words(arena, offer->owner, offer->subject);
        /* Of two numbers of one name, the file says whose each is. */
        if (!*offer->owner && names_have(&taken, first)) {
            const char *slash = strrchr(offer->file->name, '/');
            const char *base = slash ? slash + 1 : offer->file->name;
            first = join_words(arena, arena_copy(arena, base, strcspn(base, ".")), offer->subject);
        }
        offer->name = first;
        for (int n = 2; names_have(&taken, offer->name); n++)
            offer->name = arena_printf(arena, "%s_%d", first, n);
        names_number(arena, &taken, offer->name);
    }
}

/* The most that the declared type holds, as far as its name tells. */
static double ceiling_of(const char *type) {
    static const struct {
        const char *word;
        double most;
    } ceilings[] = {{"uint8", 255},
                    {"Uint8", 255},
                    {"unsigned char", 255},
                    {"sbyte", 127},
                    {"byte", 255},
                    {"int8", 127},
                    {"char", 127},
                    {"uint16", 65535},
                    {"Uint16", 65535},
                    {"ushort", 65535},
                    {"unsigned short", 65535},
                    {"int16", 32767},
                    {"short", 32767}};
    for (size_t i = 0; type && i < COUNT_OF(ceilings); i++)
        if (strstr(type, ceilings[i].word)) return ceilings[i].most;
    return INT32_MAX;
}

/* As `from` will have it. Lua's numbers are ints for as long as their range is whole. */
static bool is_float(const Offer *offer) {
    return offer->is_float ||
           (offer->type && (strstr(offer->type, "float") || strstr(offer->type, "double")));
}

/* One end of a range. It never crosses zero, or reaches it, so a divisor stays safe. */
static void add_bound(const Offer *offer, double value, bool outward, Text *out) {
    double size = outward ? fabs(value) * SPREAD : fabs(value) / SPREAD;
    if (!is_float(offer)) size = fmin(ceil(size), fmax(ceiling_of(offer->type), fabs(value)));
    char digits[NUMBER_TEXT_SIZE];
    text_add(out, number_format(value < 0 ? -size : size, digits));
}

void offer_add_line(const Offer *offer, Text *out) {
    text_printf(out, "param %s from %s range ", offer->name, offer->from);
    add_bound(offer, offer->least, offer->least < 0, out);
    text_add(out, "..");
    add_bound(offer, offer->most, offer->most > 0, out);
    text_add_char(out, ';');
}

/* Code that was commented out, a rule of dashes, or the name again, describes nothing. */
static bool is_prose(const char *comment, const char *subject) {
    size_t letters = 0;
    for (const char *at = comment; *at; at++) letters += isalpha((unsigned char)*at) != 0;
    return 2 * letters > strlen(comment) && !strpbrk(comment, ";{}") &&
           !text_equal_folded(comment, subject) && !strstr(comment, "opyright");
}

static const char *describe_place(Arena *arena, const Offer *offer) {
    if (offer->shown) return arena_printf(arena, "In %s: %s", offer->owner, offer->shown);
    char *what = arena_strdup(arena, join_words(arena, "", offer->subject));
    for (char *gap; (gap = strchr(what, '_'));) *gap = ' ';
    if (!*offer->owner)
        return arena_printf(arena, "%s, as %s uses it.", what, offer->readers.items[0]->name);
    return arena_printf(arena, "%s %s %s.", what, offer->cells > 1 ? "for each row in" : "of",
                        offer->owner);
}

const char *offer_describe(Arena *arena, const Offer *offer) {
    bool has_words = offer->comment && is_prose(offer->comment, offer->subject);
    char *words = arena_strdup(arena, has_words ? offer->comment : describe_place(arena, offer));
    *words = (char)toupper((unsigned char)*words);
    char *stop = strstr(words, ". ");
    if (stop && strlen(words) > LONGEST_DESCRIPTION) stop[1] = '\0';
    if (strlen(words) > LONGEST_DESCRIPTION) words[LONGEST_DESCRIPTION] = '\0';
    Text *text = arena_text(arena);
    listing_add_plain(text, words);
    return text_string(text);
}

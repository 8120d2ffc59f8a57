#include "weaver/scan/vocabulary.h"

#include <ctype.h>
#include <string.h>

#include "base/names.h"

enum { LONGEST_WORD = 24, SHORTEST_PART = 3 };

typedef struct {
    Sense sense;
    Category category;
    int weight; /* 3: it nearly always has this sense in a game. 1: it often has another. */
    const char *words;
} WordGroup;

/* Words of the trade, across genres. No game's own names belong here. */
static const WordGroup groups[] = {
    {SENSE_EVENT, CATEGORY_DAMAGE, 3, "damage dmg hurt harm wound injure hit"},
    {SENSE_EVENT, CATEGORY_DAMAGE, 2,
     "attack strike melee collide collision explode explosion crush burn poison stun bleed parry"},
    {SENSE_EVENT, CATEGORY_DAMAGE, 1, "impact blast punch kick bite slash stab drown dodge crash"},
    {SENSE_EVENT, CATEGORY_HEALTH, 3, "kill die death heal revive"},
    {SENSE_EVENT, CATEGORY_HEALTH, 2, "regen regenerate resurrect dead"},
    {SENSE_EVENT, CATEGORY_WEAPONS, 2, "shoot shot fire reload"},
    {SENSE_EVENT, CATEGORY_WEAPONS, 1, "launch aim cast throw"},
    {SENSE_EVENT, CATEGORY_SPAWNING, 3, "spawn respawn summon"},
    {SENSE_EVENT, CATEGORY_ITEMS, 3, "pickup loot powerup"},
    {SENSE_EVENT, CATEGORY_ITEMS, 2, "give grant collect equip craft consume harvest"},
    {SENSE_EVENT, CATEGORY_ECONOMY, 3, "reward award buy sell purchase"},
    {SENSE_EVENT, CATEGORY_ECONOMY, 2, "earn spend pay trade"},
    {SENSE_EVENT, CATEGORY_PROGRESS, 2, "lose lost victory defeat won gameover levelup upgrade"},
    {SENSE_EVENT, CATEGORY_MOVEMENT, 2, "jump dash sprint knockback"},
    {SENSE_EVENT, CATEGORY_MOVEMENT, 1, "move walk climb swim accelerate brake steer teleport"},
    {SENSE_EVENT, CATEGORY_AI, 1, "chase flee patrol wander think pursue"},

    {SENSE_QUANTITY, CATEGORY_DAMAGE, 3, "damage dmg harm dps crit"},
    {SENSE_QUANTITY, CATEGORY_HEALTH, 3,
     "health hp hitpoint life lives armor armour shield stamina"},
    {SENSE_QUANTITY, CATEGORY_HEALTH, 2,
     "hull mana energy defense defence resistance hunger thirst oxygen durability morale"},
    {SENSE_QUANTITY, CATEGORY_WEAPONS, 3, "ammo ammunition cooldown"},
    {SENSE_QUANTITY, CATEGORY_WEAPONS, 2, "accuracy recoil fuel"},
    {SENSE_QUANTITY, CATEGORY_WEAPONS, 1, "power strength charge heat spread"},
    {SENSE_QUANTITY, CATEGORY_ECONOMY, 3, "score gold money coin cash currency price"},
    {SENSE_QUANTITY, CATEGORY_ECONOMY, 2, "cost income combo"},
    {SENSE_QUANTITY, CATEGORY_PROGRESS, 3, "xp experience difficulty"},
    {SENSE_QUANTITY, CATEGORY_PROGRESS, 1, "skill level wave stage rank"},
    {SENSE_QUANTITY, CATEGORY_MOVEMENT, 1, "speed velocity gravity friction thrust acceleration"},
    {SENSE_QUANTITY, CATEGORY_AI, 2, "aggro threat"},

    {SENSE_THING, CATEGORY_NONE, 2, "player hero avatar"},
    {SENSE_THING, CATEGORY_NONE, 1, "actor character pawn entity unit ship vehicle tower"},
    {SENSE_THING, CATEGORY_SPAWNING, 2, "enemy monster boss mob npc creature minion hazard trap"},
    {SENSE_THING, CATEGORY_WEAPONS, 2,
     "weapon gun bullet projectile missile rocket grenade bomb spell ability"},
    {SENSE_THING, CATEGORY_ITEMS, 2, "item inventory potion treasure buff debuff perk"},
    {SENSE_THING, CATEGORY_PROGRESS, 1, "quest mission checkpoint"},

    {SENSE_CHANGE, CATEGORY_NONE, 2,
     "add give take apply gain deal inflict increase decrease reduce drain restore boost"},
    {SENSE_CHANGE, CATEGORY_NONE, 1, "set use drop remove change modify calculate compute roll"},
    {SENSE_CHANGE, CATEGORY_SPAWNING, 1, "make create new generate place"},
    {SENSE_AMOUNT, CATEGORY_NONE, 2, "amount amt quantity bonus penalty multiplier chance points"},
    {SENSE_AMOUNT, CATEGORY_NONE, 1, "num count value rate factor duration radius force"},

    {SENSE_LABEL, CATEGORY_NONE, 2, "type kind id index idx slot mode flag class handle"},
    {SENSE_QUERY, CATEGORY_NONE, 2, "get is has can find check"},
    {SENSE_MACHINERY, CATEGORY_NONE, 3,
     "draw render paint blit print display show hud gui ui menu widget dialog font texture shader "
     "palette pixel gfx graphics video sound sfx audio music midi mixer voice socket packet net "
     "network serialize deserialize archive parse config debug test log alloc malloc editor "
     "cheat thirdparty vendor"},
    {SENSE_MACHINERY, CATEGORY_NONE, 2,
     "load save read write file init free cache buffer string text screen window sprite particle "
     "anim animation camera color colour keyboard mouse joystick thread"},

    {SENSE_DIAL, CATEGORY_NONE, 2,
     "speed gravity friction thrust drag acceleration rate range reach delay pause duration "
     "seconds "
     "interval period threshold odds probability chance mass grace capacity gap knockback"},
    {SENSE_DIAL, CATEGORY_NONE, 1,
     "time tics ticks turns max min limit base initial dist distance"},
    {SENSE_LAYOUT, CATEGORY_NONE, 1,
     "size width height len length mask bit shift offset version magic frame state key char pi "
     "angle ang dir x y z col row tile pos margin epsilon list entry"},
    {SENSE_DICE, CATEGORY_NONE, 1, "random rand rnd rng dice roll"},
};

/* Each word's number leads to what it means. Both last as long as the process. */
static Arena arena;
static NameSet words;
static LIST(Meaning) meanings;

static int larger(int a, int b) { return a > b ? a : b; }

/* This runs as the module loads, before any thread reads a name. */
__attribute__((constructor)) static void learn_words(void) {
    for (const WordGroup *group = groups; group < groups + COUNT_OF(groups); group++) {
        for (char *rest = arena_strdup(&arena, group->words); rest;) {
            size_t number = names_number(&arena, &words, strsep(&rest, " "));
            if (number == meanings.count) LIST_PUSH(&arena, &meanings, (Meaning){0});
            meanings.items[number].weights[group->sense] = group->weight;
            meanings.items[number].categories[group->category] = group->weight;
        }
    }
}

static const Meaning *look_up(const char *stem, size_t length, const char *ending) {
    char word[LONGEST_WORD + 2];
    strcpy(mempcpy(word, stem, length), ending); /* NOLINT(*strcpy): an ending is one letter. */
    return names_have(&words, word) ? &meanings.items[names_number(&arena, &words, word)] : NULL;
}

/* Also finds "enemies", "killed" and "firing". */
static const Meaning *look_up_inflected(const char *word, size_t length) {
    static const struct {
        const char *written, *plain;
    } endings[] = {{"", ""},    {"s", ""},   {"ies", "y"}, {"ed", ""},
                   {"ed", "e"}, {"ing", ""}, {"ing", "e"}};
    const Meaning *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(endings); i++) {
        size_t cut = strlen(endings[i].written);
        if ((!cut || length > cut + 1) && memcmp(word + length - cut, endings[i].written, cut) == 0)
            found = look_up(word, length - cut, endings[i].plain);
    }
    return found;
}

static void merge(Meaning *into, const Meaning *word) {
    for (int i = 0; i < SENSE_COUNT; i++)
        into->weights[i] = larger(into->weights[i], word->weights[i]);
    for (int i = 0; i < CATEGORY_COUNT; i++)
        into->categories[i] = larger(into->categories[i], word->categories[i]);
}

/* Older code runs words together, as in "maxhealth". Short words hide in too many others, as "hit"
 * does in "white", so one of those counts only beside another known word. */
static void read_word(Meaning *meaning, const char *word, size_t length) {
    const Meaning *whole = look_up_inflected(word, length);
    if (whole) merge(meaning, whole);
    for (size_t cut = 2; !whole && cut + 2 <= length; cut++) {
        const Meaning *head = cut < SHORTEST_PART ? NULL : look_up(word, cut, "");
        const Meaning *tail =
            length - cut < SHORTEST_PART ? NULL : look_up(word + cut, length - cut, "");
        if (head && (tail || cut > SHORTEST_PART + 1)) merge(meaning, head);
        if (tail && (head || length - cut > SHORTEST_PART)) merge(meaning, tail);
    }
}

/* "HUDText" parts before its T. */
static bool starts_word(const unsigned char *at, const unsigned char *end) {
    return isupper(*at) && (islower(at[-1]) || (at + 1 < end && islower(at[1])));
}

Meaning vocabulary_read(const char *name, size_t length) {
    Meaning meaning = {0};
    const unsigned char *at = (const unsigned char *)name, *end = at + length;
    while (at < end) {
        char word[LONGEST_WORD];
        size_t size = 0;
        while (at < end && isalpha(*at) && size < LONGEST_WORD && !(size && starts_word(at, end)))
            word[size++] = (char)tolower(*at++);
        if (size)
            read_word(&meaning, word, size);
        else
            at++;
    }
    return meaning;
}

/* Where "health" starts in "maxhealth". Otherwise 0. */
static size_t find_joint(const char *word, size_t length) {
    if (look_up_inflected(word, length)) return 0;
    for (size_t cut = SHORTEST_PART; cut + SHORTEST_PART < length; cut++)
        if (look_up(word + cut, length - cut, "") &&
            (look_up(word, cut, "") || length - cut > SHORTEST_PART + 1 || cut > SHORTEST_PART))
            return cut;
    return 0;
}

Strings vocabulary_split(Arena *into, const char *name) {
    Strings found = {0};
    const unsigned char *at = (const unsigned char *)name, *end = at + strlen(name);
    while (at < end) {
        char word[LONGEST_WORD];
        size_t size = 0;
        while (at < end && isalnum(*at) && size < LONGEST_WORD &&
               !(size > 1 && starts_word(at, end)))
            word[size++] = (char)tolower(*at++);
        size_t cut = find_joint(word, size);
        if (cut) LIST_PUSH(into, &found, arena_copy(into, word, cut));
        if (size > 1) LIST_PUSH(into, &found, arena_copy(into, word + cut, size - cut));
        at += !size;
    }
    return found;
}

bool vocabulary_is_damage(const char *name) {
    Meaning meaning = vocabulary_read(name, strlen(name));
    return meaning.categories[CATEGORY_DAMAGE] == 3;
}

const char *category_name(Category category) {
    static const char *const names[] = {"Other", "Damage",  "Health",   "Weapons",  "Spawning",
                                        "Items", "Economy", "Progress", "Movement", "AI"};
    return names[category];
}

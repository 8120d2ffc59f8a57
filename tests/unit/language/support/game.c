#include "tests/unit/language/support/game.h"

#include "weaver/language/load/load.h"
#include <string.h>

#define ITEMS(Type, ...)                                                                           \
    { (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}) / sizeof(Type), 0 }
#define NAMES(...) .names = ITEMS(const char *, __VA_ARGS__)
#define TAKES(...) .parameters = ITEMS(const HostType *, __VA_ARGS__)

static const HostType nothing = {HOST_VOID, "void", NAMES("void")};
static const HostType flag = {HOST_BOOL, "bool", NAMES("_Bool")};
static const HostType whole = {HOST_INT, "int", NAMES("int"), .bits = 32, .is_signed = true};
static const HostType fixed = {HOST_INT, "const int", NAMES("int"),
                               true,     .bits = 32,  .is_signed = true};
static const HostType byte = {HOST_INT, "byte", NAMES("byte", "unsigned char"), .bits = 8};
static const HostType bit = {HOST_INT, "unsigned int", NAMES("unsigned int"), .bits = 1};
static const HostType wide = {HOST_INT, "uint64_t", NAMES("uint64_t", "unsigned long"), .bits = 64};
static const HostType letter = {HOST_INT,          "char",         NAMES("char"), .bits = 8,
                                .is_signed = true, .is_char = true};
static const HostType real = {HOST_FLOAT, "float", NAMES("float"), .bits = 32};
static const HostType ship = {HOST_RECORD, "Ship", NAMES("Ship", "ship_s")};
static const HostType ship_pointer = {HOST_POINTER, "Ship *", .target = &ship};
static const HostType text = {HOST_POINTER, "const char *", .target = &letter};

static const HostSymbol fields[] = {
    {.name = "hull", .type = &whole},
    {.name = "armour", .type = &byte},
    {.name = "speed", .type = &real},
    {.name = "target", .type = &ship_pointer},
    {.name = "ammo", .type = &(HostType){HOST_ARRAY, "int[4]", .target = &whole, .length = 4}},
    {.name = "name", .type = &(HostType){HOST_ARRAY, "char[8]", .target = &letter, .length = 8}},
    {.name = "title", .type = &text},
    {.name = "ready", .type = &bit, .is_bit_field = true},
    {.name = "seed", .type = &wide},
    {.name = "id", .type = &fixed},
    {0},
};

static const HostSymbol globals[] = {
    {.name = "score", .type = &whole},
    {.name = "player", .type = &ship_pointer},
    {.name = "fleet", .type = &(HostType){HOST_ARRAY, "Ship[3]", .target = &ship, .length = 3}},
    {SYMBOL_CONSTANT, "MAX_HULL", .type = &whole},
    {SYMBOL_FUNCTION, "roll", .type = &(HostType){HOST_FUNCTION, "int (void)", .target = &whole}},
    {SYMBOL_FUNCTION, "heal",
     .type = &(HostType){HOST_FUNCTION, "void (Ship *, int)", .target = &nothing,
                         TAKES(&ship_pointer, &whole)}},
    {SYMBOL_FUNCTION, "say",
     .type = &(HostType){HOST_FUNCTION, "int (const char *, ...)", .target = &whole, TAKES(&text),
                         .variadic = true}},
    {0},
};

const HostFunction *const game_functions[] = {
    &(HostFunction){
        LANGUAGE_C, "hit", "src/ship.c", "/home/game/src/ship.c", 40, "int (Ship *, int)",
        ITEMS(HostParameter, {"ship", &ship_pointer}, {"amount", &whole}), .result = &whole},
    &(HostFunction){LANGUAGE_C, "tick", "src/loop/main.c", NULL, 7, "void (float, bool)",
                    ITEMS(HostParameter, {"dt", &real}, {"paused", &flag}), .result = &nothing},
    &(HostFunction){LANGUAGE_CPP, "Game::Boss::wound", "boss.cpp", NULL, 12, "void (int, Ship *)",
                    ITEMS(HostParameter, {"amount", &whole}, {"by", &ship_pointer}),
                    .result = &nothing, .self = &ship_pointer},
    &(HostFunction){LANGUAGE_LUA, "Player::wound", "player.lua", NULL, 3, "(amount)",
                    ITEMS(HostParameter, {"amount", &host_dynamic}), .result = &host_dynamic,
                    .self = &host_dynamic},
    NULL,
};

const HostFunction *game_function(const char *name) {
    const HostFunction *const *function = game_functions;
    while (*function && strcmp((*function)->name, name) != 0) function++;
    return *function;
}

static const HostSymbol *among(const HostSymbol *symbol, const char *name) {
    while (symbol->name && strcmp(symbol->name, name) != 0) symbol++;
    return symbol->name ? symbol : NULL;
}

static const HostSymbol *find(Host *host, const HostFunction *from, const char *name) {
    (void)host, (void)from;
    return among(globals, name);
}

static const HostSymbol *member(Host *host, const HostType *owner, const char *name) {
    (void)host;
    return owner == &ship ? among(fields, name) : NULL;
}

static const HostType *type(Host *host, const HostFunction *from, const char *name) {
    (void)host, (void)from;
    return host_is_named(&ship, name) ? &ship : NULL;
}

static void suggest(Host *host, const HostFunction *from, const HostType *owner,
                    Suggestion *suggestion) {
    (void)host, (void)from;
    for (const HostSymbol *symbol = owner ? fields : globals; symbol->name; symbol++)
        suggest_consider(suggestion, symbol->name);
}

Host game_host = {find, member, type, suggest};

Diagnostics *game_diagnostics(void) {
    static Diagnostics diagnostics;
    return &diagnostics;
}

const char *game_messages(void) {
    Text printed = {0};
    diagnostics_print(game_diagnostics(), &printed);
    const char *messages = arena_strdup(&unit_arena, text_string(&printed));
    text_free(&printed);
    return messages;
}

const AspectSet *game_try(const char *aspects, const char *spec) {
    Source sources[] = {{SOURCE_ASPECT, "a.gs", NULL, aspects, strlen(aspects)},
                        {SOURCE_SPEC, "a.cspect", NULL, spec, spec ? strlen(spec) : 0}};
    *game_diagnostics() = (Diagnostics){.arena = &unit_arena};
    return aspects_parse(sources, spec ? 2 : 1, game_diagnostics());
}

const AspectSet *game_load(const char *declarations, const char *spec) {
    const AspectSet *set =
        game_try(arena_printf(&unit_arena, "Aspect A { %s\n}", declarations), spec);
    ck_assert_msg(set, "%s", game_messages());
    return set;
}

const Lowered *game_weave(const AspectSet *set) {
    const Lowered *last = NULL;
    for (const HostFunction *const *function = game_functions; *function; function++) {
        Matches matches = match_function(&unit_arena, set, *function);
        for (size_t i = 0; i < matches.count; i++)
            last = lower_match(&unit_arena, set, &matches.items[i], &game_host, game_diagnostics());
    }
    return last;
}

#include "weaver/language/lower/hot.h"

#include <string.h>

#include "weaver/language/parse/lexer.h"

enum { SPARE_SLOTS = 128, SPARE_BOX_SLOTS = 40 };

static int64_t code_of(uint64_t hash) { return (int64_t)(hash >> 24) + 1; }

int64_t hot_code(const char *first, const char *second) {
    return code_of(hash_string(hash_string(HASH_START, first), second));
}

bool hot_names(const AspectSet *set, const char *word) {
    return names_have(&set->hot->words, word);
}

static bool is_own(const Pattern *pattern, const Variable *var) {
    return var->slot && var->aspect == pattern->aspect;
}

size_t hot_slots(const AspectSet *set, const Pattern *pattern) {
    size_t count = pattern->slot_count + HOT_SLOT_FIRST_VAR_NAME;
    for (size_t i = 0; i < set->vars.count; i++) count += is_own(pattern, set->vars.items[i]);
    return count;
}

static uint64_t mix(uint64_t hash, size_t number) {
    return hash_bytes(hash, &number, sizeof number);
}

static uint64_t hash_handler(uint64_t hash, const Handler *handler) {
    for (size_t i = 0; i < handler->ways.count; i++) {
        Terms terms = handler->ways.items[i].terms;
        for (size_t j = 0; j < terms.count; j++)
            if (terms.items[j]->slot)
                hash = mix(hash_string(mix(hash, terms.items[j]->slot), terms.items[j]->name.text),
                           handler->states);
    }
    for (size_t i = 0; i < handler->waits.count; i++) {
        const Wait *wait = &handler->waits.items[i];
        hash = mix(mix(mix(hash, handler->slot), handler->states), !wait->statement->mark);
        for (size_t j = 0; j < wait->kept.count; j++) {
            const KeptName *kept = &wait->kept.items[j];
            if (kept->slot) hash = hash_string(mix(hash, kept->slot), kept->type.name);
        }
    }
    return hash;
}

/* It changes with whatever gives a slot its meaning, and not with what the blocks do. */
static int64_t layout_of(const AspectSet *set, const Pattern *pattern) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < pattern->states.count; i++)
        hash = hash_string(hash, pattern->states.items[i]->name.text);
    for (size_t i = 0; i < set->vars.count; i++) {
        const Variable *var = set->vars.items[i];
        if (is_own(pattern, var)) hash = mix(hash_string(hash, var->name.text), var->param.type);
    }
    for (size_t i = 0; i < pattern->handlers.count; i++)
        hash = hash_handler(hash, pattern->handlers.items[i]);
    return code_of(hash);
}

/* A delayed message may outlast the aspects that sent it. */
static int64_t kind_of(const PatternMessage *message) {
    uint64_t hash = hash_string(HASH_START, message->name.text);
    for (size_t i = 0; message->signature && i < message->signature->formals.count; i++) {
        const char *type = message->signature->formals.items[i].type.name;
        hash = hash_string(hash, type ? type : "");
    }
    return code_of(hash);
}

static void gather_words(Arena *arena, const Source *source, Hot *hot) {
    if (source->kind == SOURCE_TABLE) return;
    for (const Token *token = lexer_run(arena, source); token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_WORD) names_number(arena, &hot->words, token->text);
        if (token[1].kind == TOKEN_WORD &&
            (!strcmp(token->text, ".") || !strcmp(token->text, "->")))
            names_number(arena, &hot->members, token[1].text);
    }
}

const AspectSet *hot_aspects(Arena *arena, const AspectSet *set, const AspectSet *built) {
    AspectSet *copy = ARENA_NEW(arena, AspectSet);
    Hot *hot = ARENA_NEW(arena, Hot);
    *copy = *set;
    copy->hot = hot;
    hash_format(hash_string(hash_string(HASH_START, set->hash), "hot"), copy->hash);
    for (size_t i = 0; i < set->sources.count; i++) gather_words(arena, set->sources.items[i], hot);

    Behaviour *behaviour = set->behaviour;
    for (size_t i = 0; i < behaviour->patterns.count; i++) {
        Pattern *pattern = behaviour->patterns.items[i];
        pattern->room = built ? built->behaviour->patterns.items[i]->room
                              : hot_slots(set, pattern) + SPARE_SLOTS;
        pattern->layout = layout_of(set, pattern);
    }
    for (size_t i = 0; i < behaviour->messages.count; i++)
        behaviour->messages.items[i]->kind = kind_of(behaviour->messages.items[i]);
    behaviour->box_slots =
        built ? built->behaviour->box_slots : behaviour->box_slots + SPARE_BOX_SLOTS;
    return copy;
}

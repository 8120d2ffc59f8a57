/* The words that games use for their rules, and those that they use for everything else. */
#pragma once

#include "base/arena.h"

typedef enum {
    CATEGORY_NONE,
    CATEGORY_DAMAGE,
    CATEGORY_HEALTH,
    CATEGORY_WEAPONS,
    CATEGORY_SPAWNING,
    CATEGORY_ITEMS,
    CATEGORY_ECONOMY,
    CATEGORY_PROGRESS,
    CATEGORY_MOVEMENT,
    CATEGORY_AI,
    CATEGORY_COUNT,
} Category;

typedef enum {
    SENSE_EVENT,     /* Something that happens in play: hurt, spawn. */
    SENSE_QUANTITY,  /* A number that a designer tunes: health, speed. */
    SENSE_THING,     /* What it happens to: player, bullet. */
    SENSE_CHANGE,    /* A verb that needs an object: add, give. */
    SENSE_AMOUNT,    /* A number of no stated kind: amount, bonus. */
    SENSE_LABEL,     /* A number that names something: type, id. */
    SENSE_QUERY,     /* A verb that changes nothing: get, is. */
    SENSE_MACHINERY, /* Not the rules: draw, socket. */
    /* Only numbers are judged by the rest. */
    SENSE_DIAL,   /* What a number that is tuned tends to measure: range, delay. */
    SENSE_LAYOUT, /* What one that is not does: size, mask. */
    SENSE_DICE,   /* A source of chance: random, roll. */
    SENSE_COUNT,
} Sense;

/* What the words of one name say. A weight is from 0, for no such word, to 3. */
typedef struct {
    int weights[SENSE_COUNT]; /* The highest of each sense. */
    int categories[CATEGORY_COUNT];
} Meaning;

/* Splits at underscores, capitals and anything that is not a letter. */
Meaning vocabulary_read(const char *name, size_t length);
/* A name's words in lower case, with their digits, and without letters that stand alone. */
Strings vocabulary_split(Arena *into, const char *name);
bool vocabulary_is_damage(const char *name);
/* "Other" for CATEGORY_NONE. */
const char *category_name(Category category);

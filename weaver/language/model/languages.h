/* The languages that games are written in, each with a row of traits. Lowering asks what is true of
 * a language, and never which one it is. */
#pragma once

#include <stdbool.h>

/* Each is a bit, so that an `unsigned` holds a set of them. */
typedef enum {
    LANGUAGE_C = 1 << 0,
    LANGUAGE_CPP = 1 << 1,
    LANGUAGE_LUA = 1 << 2,
    LANGUAGE_CSHARP = 1 << 3,
    LANGUAGE_SKOOKUM = 1 << 4,
    LANGUAGE_BLUEPRINT = 1 << 5,
} Language;
enum { LANGUAGES_NATIVE = LANGUAGE_C | LANGUAGE_CPP };

typedef struct {
    Language language;
    const char *name;   /* In manifests, and in any case in specs: "csharp". */
    const char *title;  /* In messages: "C#". */
    const char *module; /* Holds its target. NULL when only a dispatcher reaches it. */
    const char *const *sources, *const *headers; /* Extensions. Each list ends with NULL. */

    bool is_untyped;      /* No value has a declared type, and only a table has an address. */
    bool has_only_floats; /* Every number is a float, so a float may stand for an int. */
    bool has_short_ints;  /* An int may hold only 53 bits, so its runtime has its own random(). */
    bool has_references; /* An object is its own address, and the compiler checks an index on it. */
    bool has_templates;  /* A dynamic value has a template's type, which the compiler will know. */
    bool has_operators;  /* Methods can make an object act as an array, a map or a pointer. */
    bool is_never_hot;   /* Its woven code cannot take pushed advice. */
} LanguageTraits;

/* It ends with a row that has no name. */
extern const LanguageTraits language_table[];

/* For 0, that last row. */
const LanguageTraits *language_traits(Language language);
/* These give NULL when there is none. An extension has its dot, and ".h" is C's. */
const LanguageTraits *language_named(const char *name);
const LanguageTraits *language_of_extension(const char *extension);

/* The literal numbers in a game's files, which `param … from` makes into parameters.
 *
 * A *holder* is a named thing in whose text numbers stand. Each language lists the holders and the
 * numbers of one file from that file's text alone. An *origin* is one of those numbers that a
 * parameter stands for.
 *
 *     #define MELEERANGE (64*FRACUNIT)       a macro, of whose value 64 is a part
 *     float gravity = -9.8f;                 a global, of whose value -9.8f is the whole
 *     Gun guns[] = {{.damage = 5}, {7}};     a global with the cells [0].damage and [1][0] */
#pragma once

#include "schemas/value.h"
#include "weaver/language/model/languages.h"
#include "weaver/language/model/source.h"

typedef enum {
    HOLDER_MACRO,
    HOLDER_CONSTANT,   /* Outside any function, and declared never to change. */
    HOLDER_ENUMERATOR, /* Its parent is its enum. */
    HOLDER_GLOBAL,     /* Any other variable outside a function, a class's static ones included. */
    HOLDER_FIELD,      /* Its parent is its record. Its numbers are its default. */
    HOLDER_LOCAL,      /* Its parent is its function. */
    HOLDER_FUNCTION,
    HOLDER_ENUM,   /* It has no numbers of its own. Its enumerators may name a table's rows. */
    HOLDER_RECORD, /* A struct or class. The same, and its fields name a table's columns. */
    HOLDER_ALIAS,  /* A typedef or a `using`: another name for its `type`. */
    HOLDER_DATA,   /* A data file, which the game reads for itself. */
    HOLDER_KINDS,
} HolderKind;

/* As manifests and messages spell it. */
const char *holder_kind_name(HolderKind kind);

typedef struct Holder {
    HolderKind kind;
    /* Qualified with "::" in every language: "Player::JUMP_POWER", "new_level::odds". An enumerator
     * or a field is qualified by its enum or record, which takes its typedef's name if it has one.
     */
    const char *name;
    const char *tag; /* A second name of an enum or record, as in `struct tag`, or NULL. */
    const struct Holder *parent; /* Or NULL. An origin's holder does not keep it. */
    /* As declared, without `static`, `const`, `struct` or an array's bounds. NULL for none. */
    const char *type;
    const char *comment; /* Beside or above it, without its marks, or NULL. */
    uint32_t line;       /* Of its name, from 1. */
    uint32_t name_offset;
    uint32_t start, end; /* The offsets between which its value or body lies. Equal for none. */
    bool is_static, is_const;
    /* A field's place among those that an initialiser fills, from 0, or an enumerator's value. It
     * is PLACE_UNKNOWN when the text alone does not tell. */
    int64_t place;
} Holder;

#define PLACE_UNKNOWN INT64_MIN

/* One step from a table's initialiser toward a cell: into a row, a column or a member. */
typedef struct {
    const char *key; /* "hp" for `.hp = 5` or `hp = 5`, "IMP" for `[IMP] = 5`. NULL for none. */
    int64_t place;   /* As the language counts, so from 1 in Lua. Or PLACE_UNKNOWN. */
} CellStep;

/* Each literal is listed once, under the innermost holder. */
typedef struct {
    const Holder *holder;
    LIST(CellStep) steps; /* With any, it stands in a cell of the holder's initialiser. */
    bool is_whole;        /* It is all of the holder's value, or of the cell, but for brackets. */
    /* Its bytes, with its suffix, and with a minus sign before it that does not subtract. */
    uint32_t offset, length, line;
    const char *spelling;
    ValueType type; /* VALUE_INT or VALUE_FLOAT, by its spelling: see numeral.h. */
    Value value;
    const char *comment; /* On its own line, without its marks, or NULL. */
} GameNumber;

/* Both are in the order of the text. Holders with no number are listed too. */
typedef struct {
    LIST(const Holder *) holders;
    LIST(GameNumber) numbers;
} FileNumbers;

typedef struct {
    /* Its type and value are the parameter's: `float speed = 5` is a float. Its steps have both a
     * key and a place where the game's enums and records give them. */
    GameNumber number;
    const char *type;  /* Declared for the holder or, in a cell, for the field. NULL if unknown. */
    Language language; /* By the file's extension, so C for any ".h". 0 for a data file. */
    const char *file;  /* Its name in the project. */
    const char *path;  /* Real. NULL when the origin comes from a stored manifest. */
    const char *text;  /* Its line, or of a long line the part around it. */
    uint32_t column;   /* The offset of the spelling in `text`. */
    size_t cell;       /* Which of the parameter's cells it is. Several may be the same one. */
} Origin;

/* By cell, then by file and offset. No literal is the origin of two parameters. */
typedef LIST(Origin) Origins;

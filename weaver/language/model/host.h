/* What the language needs to know about a game, whatever the game is written in.
 *
 * A target fills in these structures and answers a Host's questions. The language only reads
 * them, and hands the same pointers back inside the lowered form, so each has a `handle` for the
 * target's own use. They must live as long as anything lowered from them. */
#pragma once

#include <stdint.h>

#include "base/arena.h"
#include "base/suggest.h"
#include "weaver/language/model/languages.h"

typedef enum {
    HOST_VOID,
    HOST_BOOL,
    HOST_INT, /* Integers of up to 64 bits, characters and enums. */
    HOST_FLOAT,
    HOST_STRING,  /* A string that owns its text, as C#'s does. `char *` is a HOST_POINTER. */
    HOST_POINTER, /* Also any other reference to an object that may be null. */
    HOST_ARRAY,
    HOST_RECORD,
    HOST_FUNCTION,
    HOST_DYNAMIC, /* Known only when the game runs. */
    HOST_OPAQUE,  /* Anything else. Advice can only pass it on. */
} HostKind;

typedef struct HostType HostType;
typedef LIST(const HostType *) HostTypes;

/* The kind is what is left when typedefs and references are looked through. A record's fields
 * are asked for one at a time, so types never form a cycle. */
struct HostType { /* NOLINT(*.Padding): grouped for the reader. */
    HostKind kind;
    const char *spelling; /* As the source has it: "const mobj_t *". */
    /* Every name that a pointcut may call it by, without `struct` or `const`: each typedef on the
     * way down, then the tag or the built-in name. {"mobj_t", "mobj_s"}, {"byte", "unsigned char"}.
     */
    Strings names;
    bool is_const;     /* Of a function: it is a const method. */
    bool is_reference; /* A C++ reference, or a `ref` or `out` parameter. */

    int bits; /* HOST_INT: the width, which for a bit-field is the field's. HOST_FLOAT too. */
    bool is_signed;
    bool is_char; /* Plain `char`: a pointer to it, or an array of it, can be read as text. */

    /* What a pointer points at, an array holds, or a function returns. */
    const HostType *target;
    int64_t length;       /* HOST_ARRAY: how many elements, or 0 when that is not known. */
    HostTypes parameters; /* HOST_FUNCTION. */
    size_t optional;      /* How many of the last parameters have defaults. */
    bool variadic;        /* Also a C function with no prototype. */

    /* A HOST_POINTER that stands for the object, or the reference, that a call gives. It is null
     * only when a fault kept the call from being made. */
    bool is_given;

    /* A HOST_ARRAY or HOST_RECORD of `target`s, whose length is known when the game runs. */
    bool is_counted;
    Strings bases; /* HOST_RECORD: the last of the `names` of each type that it derives from. */

    /* HOST_DYNAMIC: the one kind of value that the sources are seen to give it, or HOST_VOID. */
    HostKind likely;

    void *handle;
};

typedef struct {
    const char *name;     /* NULL or "" when the source gives none. */
    const HostType *type; /* As the body sees it: an array parameter is a pointer. */
} HostParameter;

/* Advice joins a function's body, or else a *place* inside one: a call, or a write to a field or a
 * global. A target presents each place as a small function, whose body makes the call or stores the
 * value. Its name is that of what is called or written, and its `self` is the object. */
typedef enum { JOIN_BODY, JOIN_CALL, JOIN_WRITE } JoinKind;

/* A function that advice could be woven into. */
typedef struct { /* NOLINT(*.Padding): grouped for the reader. */
    Language language;
    const char *name; /* Qualified with "::" in every language: "Ship::hit". */
    const char *file; /* Relative to the project: for manifests and messages. */
    const char *path; /* The whole path, which `in "glob"` is tried on. NULL means `file`. */
    unsigned line;
    const char *signature; /* "void (Ship *, int)". */
    LIST(HostParameter) parameters;
    bool variadic;
    const HostType *result; /* Never NULL. */
    const HostType *self;   /* The type of `this`, or NULL. */
    void *handle;

    /* The rest is for a place. */
    JoinKind kind;
    const char *holder; /* The name of the function that it stands in. */
    Strings aliases;    /* Its other names, as through a typedef or a base class. */
    size_t offset;      /* In its file. */
} HostFunction;

typedef enum {
    SYMBOL_VARIABLE, /* A global, a static member or a field. */
    SYMBOL_CONSTANT, /* An enumerator or a constant macro. Targets print its name. */
    SYMBOL_FUNCTION, /* A function or a method. Its type is a HOST_FUNCTION, or dynamic. */
} SymbolKind;

typedef struct HostSymbol { /* NOLINT(*.Padding): grouped for the reader. */
    SymbolKind kind;
    const char *name;
    const HostType *type;
    bool is_bit_field;
    bool overlaps;     /* It is in a union. */
    bool takes_owner;  /* A dynamic value's member that is called as a method. */
    const char *fixed; /* Why it cannot be assigned, when its kind and type do not say. */
    /* The method of the same object that says whether this one can be called, or NULL. It takes the
     * same key; or it gives the size that an index must be below; or for a method that takes
     * nothing, it is true. */
    const char *check;
    /* In a language without addresses, what tells a variable from others of its name: its class or
     * its file. NULL for one that belongs to an object. */
    const char *scope;
    const struct HostSymbol *overload; /* The next function of the same name. */
    void *handle;
} HostSymbol;

/* Put one first in the target's own structure. A question with no answer gives NULL. */
typedef struct Host Host;
struct Host {
    /* What `name`, which may hold "::", means inside the body of `from`, its parameters aside. */
    const HostSymbol *(*find)(Host *host, const HostFunction *from, const char *name);
    /* A field or method of a type that is not a pointer. A dynamic type has every member, and
     * NULL means only that nothing is known of this one. */
    const HostSymbol *(*member)(Host *host, const HostType *owner, const char *name);
    /* A typedef, tag or class, by its name without `struct`: for the types of advice's locals. */
    const HostType *(*type)(Host *host, const HostFunction *from, const char *name);
    /* Offers suggest_consider the members of `owner`, or when that is NULL the names that `find`
     * knows. The names must outlive the call. */
    void (*suggest)(Host *host, const HostFunction *from, const HostType *owner,
                    Suggestion *suggestion);
};

extern const HostType host_dynamic, host_void;

/* A type that the language makes itself, as for `&x`. It has no handle. */
const HostType *host_pointer_to(Arena *arena, const HostType *target);
/* A string, or a pointer to or array of plain `char`. */
bool host_is_text(const HostType *type);
bool host_is_number(const HostType *type);
/* Whether `name` is one of the type's names, or the last part of one after "::". */
bool host_is_named(const HostType *type, const char *name);
bool host_has_parameter(const HostFunction *function, const char *name);

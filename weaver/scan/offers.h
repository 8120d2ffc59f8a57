/* An *offer* is a number of the game's, or a column of them, with the `param` line that tunes it.
 *
 *     ledger -> named numbers, literals and columns -> appraisal -> names and ranges -> a trial
 */
#pragma once

#include "base/text.h"
#include "weaver/scan/ledger.h"

typedef enum {
    OFFER_NAMED,
    OFFER_ASSIGNED, /* A literal that sets an amount. */
    OFFER_COMPARED, /* One that only tests it, or is a die's number of sides. */
    OFFER_COLUMN,
} OfferKind;

typedef struct {
    OfferKind kind;
    const LedgerFile *file;
    unsigned line;
    const char *from;    /* What follows that word. */
    const char *subject; /* The name that says what it is: "damage". */
    const char *owner;   /* The name that says whose it is: "P_GunShot". Or empty. */
    const char *comment; /* From the source, or NULL. */
    const char *shown;   /* The code around a literal, or NULL. */
    const char *type;    /* As declared, or NULL. */
    bool is_float;
    double least, most; /* Of its values. */
    size_t cells;
    ScanFunctions readers; /* Likeliest first, once it is kept. */

    const char *name; /* The parameter's. */
    Category category;
    double score;
} Offer;

typedef LIST(Offer *) Offers;

typedef struct {
    const Scan *scan;
    Ledger ledger;
    Offers offers; /* Likeliest first. */

    NameSet function_keys;   /* Each is a path and a name. */
    ScanFunctions functions; /* By a key's number. */
} Offering;

/* The scan must have run. */
bool offers_find(const Scan *scan, Offering *out, Error *error);
/* `param … ;`, with no line end. */
void offer_add_line(const Offer *offer, Text *out);
/* The source's comment, or else a sentence that says where the number stands. */
const char *offer_describe(Arena *arena, const Offer *offer);

/* The steps of offers_find. */

/* How `from` names a holder, and which files it then reaches. */
typedef struct {
    const char *name;  /* NULL when nothing tells it from another of its name. */
    const char *limit; /* Empty, or ` in "GLOB"`. */
    const char *reach; /* The names of the files that may use it start so. */
} HolderAddress;

HolderAddress offers_address(Offering *offering, const LedgerFile *file, const Holder *holder);
/* The scanned function that a holder stands for, or NULL. */
ScanFunction *offers_function(Offering *offering, const LedgerFile *file, const Holder *holder);
/* Gives an offer its readers. False when the usage shows it to be fixed, unread, or no amount. */
bool offers_take_usage(Offering *offering, Offer *offer, Usage usage);
/* Adds one of an offer's values. False for a number that is written as masks are. */
bool offer_take_value(Offer *offer, const GameNumber *number);
/* Keeps the offer if it is likely enough. */
void offers_add(Offering *offering, Offer offer);
void offers_add_literals(Offering *offering, const LedgerFile *file, const Holder *function);
/* Takes all the numbers of one holder. */
void offers_add_columns(Offering *offering, const LedgerFile *file, const GameNumber *numbers,
                        size_t count);
void offers_name(Arena *arena, Offers offers);

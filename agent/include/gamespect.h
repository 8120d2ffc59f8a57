/* gamespect by hand: parameters, rounds and reports, for what an aspect cannot reach or for a game
 * that is not woven at all. Link with -lgamespect. There is nothing to start or stop.
 *
 *     const gs_param *damage = gs_declare_float("damage", 1, 0.25, 4, GS_NEXT_ROUND, "Rock hits.");
 *
 *     gs_round_begin("Level 1");
 *     hull -= 10 * gs_param_float(damage);
 *     gs_round_record("hull", hull);
 *     gs_round_end(hull > 0);
 *
 * Every function may be called from any thread, and leaves errno alone. Strings are copied, and cut
 * to 255 bytes. A string that is returned is never freed. */
#ifndef GAMESPECT_H
#define GAMESPECT_H

#ifdef GAMESPECT_BAKED
#error "--bake leaves out the agent: put gamespect.h and its calls inside #ifndef GAMESPECT_BAKED"
#endif

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Parameters. A name is letters, digits and underscores. Declaring one again, or one that an aspect
 * declares, gives the same parameter. A wrong declaration is named on standard error, and keeps the
 * value that it was given. Past 1,024 parameters the result is null, which reads as 0. */
typedef struct gs_param gs_param;

/* When a new value takes effect. */
enum { GS_NEXT_ROUND = 0, GS_LIVE = 1 };

/* `min` and `max` are inclusive; when they are equal there is no range. `description` is shown in
 * the dashboard, and may be null. */
const gs_param *gs_declare_bool(const char *name, int value, int when, const char *description);
const gs_param *gs_declare_int(const char *name, int64_t value, int64_t min, int64_t max, int when,
                               const char *description);
const gs_param *gs_declare_float(const char *name, double value, double min, double max, int when,
                                 const char *description);
const gs_param *gs_declare_text(const char *name, const char *value, int when,
                                const char *description);

/* The value now: a few loads, with no lock. A parameter of another type reads as 0, or "". */
int gs_param_bool(const gs_param *param);
int64_t gs_param_int(const gs_param *param);
double gs_param_float(const gs_param *param);
const char *gs_param_text(const gs_param *param);

/* NOLINTBEGIN(readability-redundant-declaration): woven code declares these too. */

/* Rounds. In a game that begins none, the session is one round. */

/* Closes an open round with no outcome, takes up new values, and opens a round. `label` names the
 * level, and may be null. */
void gs_round_begin(const char *label);
/* A round's metrics. The last of a name wins. These, and the next three, need an open round. */
void gs_round_record(const char *name, double value);
void gs_round_record_int(const char *name, int64_t value);
void gs_round_record_bool(const char *name, int value);
void gs_round_record_text(const char *name, const char *value);
void gs_round_end(int won);
/* `margin` runs from -1, a rout, to 1, a walkover. */
void gs_round_end_by(int won, double margin);
/* Ends the round with no outcome, as when the player leaves for the menu. */
void gs_round_abandon(void);
/* Discards the round. */
void gs_round_cancel(void);

int gs_round_active(void);
/* The number of the latest round, from 1, or 0 before the first. */
int64_t gs_round_number(void);
/* The round's length so far. It is wall time until the game sets it. */
double gs_round_seconds(void);
void gs_round_set_seconds(double seconds);

/* The session. A change works at once outside a round, and otherwise when the next one begins. */
const char *gs_player(void);
const char *gs_difficulty(void);
void gs_set_player(const char *name);
/* Returns 0, and changes nothing, unless the name is Normal or one that an aspect declares. */
int gs_set_difficulty(const char *name);

/* NOLINTEND(readability-redundant-declaration) */

/* Reports. Each is stored as one hit, of a pointcut called `name`.
 *
 *     gs_field fields[] = {gs_field_text("kind", "hold"), gs_field_float("x", x)};
 *     gs_report("pickup", fields, 2);
 */
typedef enum { GS_FIELD_BOOL, GS_FIELD_INT, GS_FIELD_FLOAT, GS_FIELD_TEXT } gs_field_type;

typedef struct {
    const char *name;
    gs_field_type type;
    union {
        int64_t i;
        double f;
        const char *s;
    } value;
} gs_field;

gs_field gs_field_bool(const char *name, int value);
gs_field gs_field_int(const char *name, int64_t value);
gs_field gs_field_float(const char *name, double value);
gs_field gs_field_text(const char *name, const char *value);

/* Takes up to 64 fields. A game may have 1,024 kinds of report, each a name with its fields' names
 * and types. Only the first report of a kind takes a lock or allocates. */
void gs_report(const char *name, const gs_field *fields, size_t count);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif

/* The goals in force for a build: those in its aspect files, with people's edits and pins. */
#pragma once

#include "base/hash.h"
#include "schemas/audience.h"
#include "server/tuner/levers.h"
#include "server/values/balance.h"

typedef enum {
    TUNER_ON,
    TUNER_SUGGEST, /* It decides, and sends games nothing. */
    TUNER_PAUSED,  /* It learns, and leaves the values where it last put them. */
} TunerMode;

typedef struct {
    Goal goal;
    const cJSON *declared, *edit; /* Its entry in the manifest, and what people changed, or NULL. */
    TunerMode mode;
    /* It has no levers when the goal names none, or one that does not fit this build. */
    LeverPath path;
    /* Names what is learned of each audience. Positions lose their meaning when a lever or its
     * range changes. */
    char models[AUDIENCE_COUNT][HASH_TEXT_SIZE];
    Strings notices; /* Why it moves less than it names. */
} Tuning;

typedef struct {
    const Balance *balance;
    LIST(Tuning) list; /* The files' first. A parameter belongs to the first goal that names it. */
    cJSON *pins;       /* The names of the parameters that are pinned, as an array. */
} Goals;

/* All of it lives in the arena. */
bool goals_load(Store *store, Arena *arena, const Balance *balance, Goals *out, Error *error);
/* The same with the balance of a build, or for 0 of the current one, at the latest revision. */
bool goals_of_build(Store *store, Arena *arena, int64_t game_id, int64_t build_id, Goals *out,
                    Error *error);
const Tuning *goals_find(const Goals *goals, const char *name, Error *error);
/* The first goal that names a parameter and fits the build, or NULL. */
const Tuning *goals_owner(const Goals *goals, const char *param);
const char *tuner_mode_name(TunerMode mode);

/* Whether any of its levers is free. */
bool tuning_moves(const Tuning *tuning);
/* Whether games get any of its values. */
bool tuning_sends(const Tuning *tuning);
/* Whether games get this lever's value from the goal, and a warning that it so hides `what`. */
bool tuning_sets(const Tuning *tuning, const Lever *lever);
const char *tuning_warning(Arena *arena, const Tuning *tuning, const Lever *lever,
                           const char *what);
/* Where the designer's values for a difficulty stand. */
Place tuning_home(const Tuning *tuning, const Balance *balance, const Layer *layer);

/* Reads a goal from its entry in the manifest and people's edit, of which one may be NULL. */
bool tuning_read(Arena *arena, const cJSON *declared, const cJSON *edit, Tuning *out, Error *error);
/* Finds its levers in a build. */
bool tuning_lay_path(const Balance *balance, Tuning *tuning, Error *error);
/* The members that people may change, as the API lists them. The caller owns the object. */
cJSON *tuning_settings(const Tuning *tuning);

/* A stand-in for woven code, and ways to run a game made of it and see what it reported. */
#pragma once

#include "agent/include/gamespect.h"
#include "schemas/block.h"
#include "schemas/gamespect_abi.h"
#include "tests/support/unit.h"

/* The unit's parameters and sites, in the manifest's order. */
enum { DAMAGE, SHIELDS, BOSS, WEATHER, MOTTO };
enum { SITE_NUMBERED, SITE_TEXT, SITE_WIDE };
enum { WIDE_VALUES = 40 };

/* Sets the variables for a game with no server, and its state in the test's folder. */
void rig_set_up(const char *mode);
gs_binding *rig_bind(void);
/* Binds another unit, whose aspect set is written with ' for ". */
gs_binding *rig_bind_other(const char *set);
uint64_t rig_key(unsigned site);
/* Hits SITE_NUMBERED, whose values are a series and a number in it. */
void rig_hit(gs_binding *binding, int64_t series, int64_t number);
/* Hands the agent a `values` message, written with ' for ". */
void rig_receive(const char *message);

/* Sends standard error to a file, which rig_warnings reads. */
void rig_catch_warnings(void);
const char *rig_warnings(void);

typedef struct {
    uint64_t key, time, absent;
    uint32_t thread, round;
    Value *values;
} SeenHit;

/* All that a server would store. Each hit is kept once, as the protocol says. */
typedef struct {
    LIST(cJSON *) messages;
    LIST(SeenHit) hits;
    LIST(uint64_t) next_numbers; /* By thread. */
} Report;

void report_add(Report *report, const void *bytes, size_t length);
/* Adds the spool's one session. */
void report_read_spool(Report *report);
/* The message of a type with this index, counted from the end if it is negative; or NULL. */
const cJSON *report_find(const Report *report, const char *type, int index);
/* `seen` or `dropped`, from a site's last count. */
int64_t report_count(const Report *report, unsigned site, const char *member);

/* Runs a game in a child process, which then exits. Returns its wait status. */
int rig_run(void (*game)(void));
/* The same with no server, and gives what it left in the spool. `signal` is what must end it. */
Report rig_play(void (*game)(void), int signal);
/* The same in lockstep, against a server that sends the `values` members that `layers` gives, anew
 * with every acknowledgement. */
Report rig_play_served(void (*game)(void), const char *(*layers)(int revision));

/* For a game's own checks, since Check's belong to the test's process. */
#define REQUIRE(condition) ((condition) ? (void)0 : rig_fail(#condition, __FILE__, __LINE__))
void rig_fail(const char *condition, const char *file, int line) __attribute__((noreturn));

/* The game's calls about rounds, its player and its difficulty. Any may be its first, and so start
 * the session. */
#include <math.h>

#include "agent/api/session.h"
#include "agent/core/intern.h"
#include "agent/core/settings.h"
#include "agent/include/gamespect.h"
#include "agent/record/progress.h"
#include "agent/record/recording.h"
#include "agent/record/round.h"
#include "agent/values/values.h"

void gs_round_begin(const char *label) {
    SignalHold hold;
    if (!session_enter(&hold)) return;
    round_abandon_unended();
    if (settings.mode == MODE_LOCKSTEP) {
        progress_ask(values_next_player());
        agent_leave(&hold);
        progress_await_values();
        agent_enter(&hold);
        round_abandon_unended();
    }
    values_begin_round(label ? intern_text(label) : NULL);
    agent_leave(&hold);
}

static void record_metric(const char *name, ValueType type, Value value) {
    SignalHold hold;
    if (!name || !*name || !session_enter(&hold)) return;
    round_put_metric(name, type, value);
    agent_leave(&hold);
}

void gs_round_record(const char *name, double value) {
    record_metric(name, VALUE_FLOAT, (Value){.f = value});
}

void gs_round_record_int(const char *name, gs_int value) {
    record_metric(name, VALUE_INT, (Value){.i = value});
}

void gs_round_record_wide(const char *name, gs_int value, int is_unsigned) {
    record_metric(name, is_unsigned ? VALUE_UINT : VALUE_INT, (Value){.i = value});
}

void gs_round_record_bool(const char *name, int value) {
    record_metric(name, VALUE_BOOL, (Value){.i = value != 0});
}

void gs_round_record_text(const char *name, const char *value) {
    record_metric(name, VALUE_STRING, (Value){.s = value});
}

gs_int gs_round_close(int won, const double *margin) {
    SignalHold hold;
    if (!session_enter(&hold)) return 0;
    uint32_t closed = round_end(won, margin);
    agent_leave(&hold);
    return closed;
}

void gs_round_end(int won) { gs_round_close(won != 0, NULL); }
void gs_round_end_by(int won, double margin) { gs_round_close(won != 0, &margin); }
void gs_round_abandon(void) { gs_round_close(-1, NULL); }

void gs_round_cancel(void) {
    SignalHold hold;
    if (!session_enter(&hold)) return;
    round_cancel();
    agent_leave(&hold);
}

int gs_round_active(void) { return LOAD(recording.round) != 0; }
gs_int gs_round_number(void) { return round_number(); }

double gs_round_seconds(void) {
    SignalHold hold;
    if (!session_enter(&hold)) return 0;
    double seconds = round_seconds();
    agent_leave(&hold);
    return seconds;
}

void gs_round_set_seconds(double seconds) {
    SignalHold hold;
    if (!isfinite(seconds) || !session_enter(&hold)) return;
    round_set_seconds(seconds);
    agent_leave(&hold);
}

const char *gs_player(void) {
    session_ensure();
    return values_player();
}

const char *gs_difficulty(void) {
    session_ensure();
    return values_difficulty();
}

void gs_set_player(const char *name) {
    SignalHold hold;
    if (!name || !*name || !session_enter(&hold)) return;
    bool applies_at_once = values_set_player(name);
    agent_leave(&hold);
    if (applies_at_once) progress_await_values();
}

int gs_set_difficulty(const char *name) {
    SignalHold hold;
    if (!name || !session_enter(&hold)) return false;
    bool found = values_set_difficulty(name);
    agent_leave(&hold);
    return found;
}

#include "agent/record/round.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "agent/api/session.h"
#include "agent/core/intern.h"
#include "agent/include/gamespect.h"
#include "agent/record/messages.h"
#include "agent/record/progress.h"
#include "agent/record/rings.h"
#include "agent/values/params.h"
#include "agent/values/values.h"

static RoundRecord copy, *record = &copy;
static uint32_t begun, changes;
static const char *open_label;
static uint64_t head_start; /* How long it had run, in milliseconds, when this session began. */

void round_use_record(RoundRecord *mapped) { record = mapped; }
void round_use_copy(void) { record = &copy; }

static size_t used_size(const RoundRecord *round) {
    return offsetof(RoundRecord, metrics) + round->metric_count * sizeof(Metric);
}

void round_keep_copy(void) {
    if (record != &copy) memcpy(&copy, record, used_size(record));
}

static void send_hits_to(uint32_t round) {
    STORE(agent.round, round);
    if (LOAD(agent.reporting)) rings_cancel_reserved();
}

static void tell_begin(void) {
    changes = 0;
    if (!LOAD(agent.reporting)) return;
    Text *out = messages_begin("round_begin");
    text_printf(out, ",\"round\":%u,\"time\":%" PRIu64, record->number, record->began);
    messages_string("label", open_label);
    values_describe(out);
    messages_end(STREAM_EVENTS);
}

static void open_round(uint32_t number, const char *label) {
    memset(record, 0, offsetof(RoundRecord, metrics));
    record->number = number;
    record->won = -1;
    record->began = agent_now();
    open_label = label;
    head_start = 0;
    tell_begin();
    STORE(record->open, true);
    send_hits_to(number);
}

void round_restart_clock(void) {
    head_start = record->number ? head_start + agent_now() - record->began : 0;
    record->began = 0;
}

void round_inherit(RoundRecord *mapped) {
    /* The round is the parent's, and counts here only if the child gives it an end. */
    if (copy.number) copy.status = ROUND_CANCELLED;
    if (copy.open) tell_begin();
    record = memcpy(mapped, &copy, used_size(&copy));
}

static double seconds_so_far(void) {
    if (record->has_seconds) return record->seconds;
    return (double)(head_start + agent_now() - record->began) / 1000;
}

/* The outcome is on the board before it is in the journal, so a crash at any point reports it. */
static uint32_t close_round(RoundStatus status) {
    if (!record->open) return 0;
    record->seconds = seconds_so_far();
    record->has_seconds = true;
    STORE(record->status, status);
    send_hits_to(0);
    if (LOAD(agent.reporting)) {
        round_record_print(messages_draft(), record, agent_now());
        messages_commit(STREAM_EVENTS);
    }
    STORE(record->open, false);
    return record->number;
}

void round_open_implicit(void) {
    if (!begun) open_round(0, NULL);
}

bool round_has_begun(void) { return begun || record->open || record->has_seconds; }

static void close_unended(void) {
    close_round(record->status == ROUND_CANCELLED ? ROUND_CANCELLED : ROUND_ABANDONED);
}

void round_close_at_exit(void) {
    if (record->number)
        close_unended();
    else
        close_round(ROUND_FINISHED);
}

void round_tell_change(const cJSON *values) {
    if (!record->open || !LOAD(agent.reporting)) return;
    Text *out = messages_begin("round_change");
    text_printf(out, ",\"round\":%u,\"number\":%u,\"time\":%" PRIu64, record->number, ++changes,
                agent_now());
    values_print_revision(out, values);
    values_print_sources(out, values);
    text_add(out, ",\"params\":");
    params_print(out, true);
    messages_end(STREAM_EVENTS);
}

/* The first real round replaces round 0, which so needs no end. */
static void abandon_round(void) {
    if (record->number) close_unended();
    STORE(record->open, false);
}

void gs_round_begin(const char *label) {
    SignalHold hold;
    if (!session_enter(&hold)) return;
    abandon_round();
    if (agent.settings.mode == MODE_LOCKSTEP) {
        progress_ask(values_next_player());
        agent_leave(&hold);
        progress_await_values();
        agent_enter(&hold);
        abandon_round();
    }
    label = label ? intern_text(label) : NULL;
    values_begin_round(label);
    open_round(ADD(begun, 1), label);
    agent_leave(&hold);
}

static void put_metric(const char *name, ValueType type, Value value) {
    char fitted[TEXT_SIZE];
    text_fit(fitted, name);
    uint32_t index = 0;
    while (index < record->metric_count && strcmp(record->metrics[index].name, fitted) != 0)
        index++;
    if (index == MAX_METRICS) {
        AGENT_WARN_ONCE("a round keeps %d metrics, so '%s' is not recorded", MAX_METRICS, fitted);
        return;
    }
    Metric *metric = &record->metrics[index];
    memcpy(metric->name, fitted, sizeof fitted);
    if (type == VALUE_STRING) text_fit(metric->text, value.s);
    metric->value = value;
    metric->type = type;
    if (index == record->metric_count) STORE(record->metric_count, index + 1);
}

static void record_metric(const char *name, ValueType type, Value value) {
    SignalHold hold;
    if (!name || !*name || !session_enter(&hold)) return;
    if (record->open) put_metric(name, type, value);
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
    if (record->open && won >= 0) {
        record->won = won != 0;
        record->has_margin = margin && !isnan(*margin);
        if (record->has_margin) record->margin = fmax(-1, fmin(1, *margin));
    }
    uint32_t closed = close_round(won < 0 ? ROUND_ABANDONED : ROUND_FINISHED);
    agent_leave(&hold);
    return closed;
}

void gs_round_end(int won) { gs_round_close(won != 0, NULL); }
void gs_round_end_by(int won, double margin) { gs_round_close(won != 0, &margin); }
void gs_round_abandon(void) { gs_round_close(-1, NULL); }

void gs_round_cancel(void) {
    SignalHold hold;
    if (!session_enter(&hold)) return;
    close_round(ROUND_CANCELLED);
    agent_leave(&hold);
}

int gs_round_active(void) { return LOAD(agent.round) != 0; }
gs_int gs_round_number(void) { return LOAD(begun); }

double gs_round_seconds(void) {
    SignalHold hold;
    if (!session_enter(&hold)) return 0;
    double seconds = record->open ? seconds_so_far() : record->seconds;
    agent_leave(&hold);
    return seconds;
}

void gs_round_set_seconds(double seconds) {
    SignalHold hold;
    if (!isfinite(seconds) || !session_enter(&hold)) return;
    if (record->open) {
        record->seconds = fmax(0, seconds);
        record->has_seconds = true;
    }
    agent_leave(&hold);
}

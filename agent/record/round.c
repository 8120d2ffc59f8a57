#include "agent/record/round.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "agent/core/intern.h"
#include "agent/record/messages.h"
#include "agent/record/recording.h"
#include "agent/record/rings.h"

static RoundRecord copy, *record = &copy;
static uint32_t begun, changes;
static const char *open_label;
static uint64_t head_start; /* How long it had run, in milliseconds, when this session began. */

void round_use_mapped(void) { record = &recording.mapped.session->round; }
void round_use_copy(void) { record = &copy; }

static size_t used_size(const RoundRecord *round) {
    return offsetof(RoundRecord, metrics) + round->metric_count * sizeof(Metric);
}

void round_keep_copy(void) {
    if (record != &copy) memcpy(&copy, record, used_size(record));
}

static void send_hits_to(uint32_t round) {
    STORE(recording.round, round);
    if (LOAD(recording.is_on)) rings_cancel_reserved();
}

static void tell_begin(RoundDescriber *describe) {
    changes = 0;
    if (!LOAD(recording.is_on)) return;
    Text *out = messages_begin("round_begin");
    text_printf(out, ",\"round\":%u,\"time\":%" PRIu64, record->number, record->began);
    messages_string("label", open_label);
    describe(out);
    messages_end(STREAM_EVENTS);
}

static void open_round(uint32_t number, const char *label, RoundDescriber *describe) {
    memset(record, 0, offsetof(RoundRecord, metrics));
    record->number = number;
    record->won = -1;
    record->began = recording_now();
    open_label = label;
    head_start = 0;
    tell_begin(describe);
    STORE(record->open, true);
    send_hits_to(number);
}

void round_restart_clock(void) {
    head_start = record->number ? head_start + recording_now() - record->began : 0;
    record->began = 0;
}

void round_inherit(RoundDescriber *describe) {
    /* The round is the parent's, and counts here only if the child gives it an end. */
    if (copy.number) copy.status = ROUND_CANCELLED;
    if (copy.open) tell_begin(describe);
    record = memcpy(&recording.mapped.session->round, &copy, used_size(&copy));
}

static double seconds_so_far(void) {
    if (record->has_seconds) return record->seconds;
    return (double)(head_start + recording_now() - record->began) / 1000;
}

/* The outcome is in the mapped record before it is in a message, so a crash at any point reports
 * it. */
static uint32_t close_round(RoundStatus status) {
    if (!record->open) return 0;
    record->seconds = seconds_so_far();
    record->has_seconds = true;
    STORE(record->status, status);
    send_hits_to(0);
    if (LOAD(recording.is_on)) {
        round_record_print(messages_draft(), record, recording_now());
        messages_commit(STREAM_EVENTS);
    }
    STORE(record->open, false);
    return record->number;
}

void round_open(const char *label, RoundDescriber *describe) {
    open_round(ADD(begun, 1), label, describe);
}

void round_open_implicit(RoundDescriber *describe) {
    if (!begun) open_round(0, NULL, describe);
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
    round_keep_copy();
    round_use_copy();
}

Text *round_begin_change(void) {
    if (!record->open || !LOAD(recording.is_on)) return NULL;
    Text *out = messages_begin("round_change");
    text_printf(out, ",\"round\":%u,\"number\":%u,\"time\":%" PRIu64, record->number, ++changes,
                recording_now());
    return out;
}

/* The first real round replaces round 0, which so needs no end. */
void round_abandon_unended(void) {
    if (record->number) close_unended();
    STORE(record->open, false);
}

void round_put_metric(const char *name, ValueType type, Value value) {
    if (!record->open) return;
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

uint32_t round_end(int won, const double *margin) {
    if (record->open && won >= 0) {
        record->won = won != 0;
        record->has_margin = margin && !isnan(*margin);
        if (record->has_margin) record->margin = fmax(-1, fmin(1, *margin));
    }
    return close_round(won < 0 ? ROUND_ABANDONED : ROUND_FINISHED);
}

void round_cancel(void) { close_round(ROUND_CANCELLED); }
uint32_t round_number(void) { return LOAD(begun); }
double round_seconds(void) { return record->open ? seconds_so_far() : record->seconds; }

void round_set_seconds(double seconds) {
    if (!record->open) return;
    record->seconds = fmax(0, seconds);
    record->has_seconds = true;
}

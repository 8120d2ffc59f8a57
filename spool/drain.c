#include "spool/drain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

enum { COUNTS_PER_MESSAGE = 4096 };

static const char *const round_statuses[] = {"crashed", "finished", "abandoned", "cancelled"};
static const char *const fault_kinds[] = {
    [GS_FAULT_DIVIDE] = "divide",         [GS_FAULT_NULL] = "null",
    [GS_FAULT_INDEX] = "index",           [GS_FAULT_NAN] = "nan",
    [GS_FAULT_CLAMP] = "clamp",           [GS_FAULT_STEPS] = "steps",
    [GS_FAULT_DIFFICULTY] = "difficulty", [GS_FAULT_TYPE] = "type",
    [GS_FAULT_STORM] = "storm",
};

void drain_free(Drain *drain) {
    if (drain->writer) block_writer_free(drain->writer);
    free(drain->block_sites);
    text_free(&drain->out);
}

Text *drain_begin(Drain *drain) {
    text_clear(&drain->out);
    text_add_bytes(&drain->out, &(SpoolFrame){0}, sizeof(SpoolFrame));
    return &drain->out;
}

bool drain_put(Drain *drain, SpoolStream stream) {
    Text *out = &drain->out;
    if (out->failed) return false;
    SpoolFrame frame = frame_for(stream, out->data + sizeof frame, out->length - sizeof frame);
    memcpy(out->data, &frame, sizeof frame);
    return segment_append(drain->folder, stream, out->data, out->length);
}

/* How many bytes at the start are whole frames of one stream. */
static size_t run_length(const char *frames, size_t length, SpoolStream *stream) {
    size_t run = 0;
    for (SpoolFrame frame; length - run >= sizeof frame; run += sizeof frame + frame.length) {
        memcpy(&frame, frames + run, sizeof frame);
        if (frame.stream > STREAM_EVENTS || frame.length > length - run - sizeof frame) break;
        if (run && frame.stream != *stream) break;
        *stream = frame.stream;
    }
    return run;
}

bool drain_log(Drain *drain, Log *log) {
    uint64_t head = LOAD(log->head);
    while (log->tail < head && head <= log->capacity) {
        const char *frames = (const char *)(log + 1) + log->tail;
        SpoolStream stream = STREAM_HEAD;
        size_t length = run_length(frames, head - log->tail, &stream);
        if (length && !segment_append(drain->folder, stream, frames, length)) return false;
        STORE(log->tail, length ? log->tail + length : head);
    }
    return true;
}

/* Mapped text is not trusted to end. */
static void print_text(Text *out, const char text[TEXT_SIZE]) {
    char copy[TEXT_SIZE] = "";
    memcpy(copy, text, TEXT_SIZE - 1);
    json_print_string(out, copy);
}

static void print_metrics(Text *out, const RoundRecord *round) {
    for (size_t i = 0; i < round->metric_count && i < MAX_METRICS; i++) {
        const Metric *metric = &round->metrics[i];
        if (i) text_add_char(out, ',');
        print_text(out, metric->name);
        text_add_char(out, ':');
        if (metric->type < VALUE_STRING)
            value_print_json(out, metric->type, metric->value);
        else
            print_text(out, metric->text);
    }
}

void round_record_print(Text *out, const RoundRecord *round, uint64_t time) {
    if (time < round->began) time = round->began;
    const char *won = round->won ? "true" : "false";
    text_printf(out,
                "{\"type\":\"round_end\",\"round\":%u,\"time\":%" PRIu64
                ",\"status\":\"%s\",\"won\":%s,\"seconds\":",
                round->number, time, round_statuses[round->status % COUNT_OF(round_statuses)],
                round->status == ROUND_FINISHED && round->won >= 0 ? won : "null");
    double elapsed = (double)(time - round->began) / 1000;
    json_print_float(out, round->has_seconds ? round->seconds : elapsed);
    if (round->has_margin) {
        text_add(out, ",\"margin\":");
        json_print_float(out, round->margin);
    }
    text_add(out, ",\"metrics\":{");
    print_metrics(out, round);
    text_add(out, "}}");
}

void end_print(Text *out, uint64_t time, Ending ending, bool is_incomplete) {
    text_printf(out, "{\"type\":\"end\",\"time\":%" PRIu64 ",\"status\":\"%s\"%s%s}", time,
                ending == ENDING_NONE ? "crashed" : "ended",
                ending == ENDING_DAEMON ? ",\"daemonised\":true" : "",
                is_incomplete ? ",\"incomplete\":true" : "");
}

bool drain_alerts(Drain *drain, uint64_t until) {
    SessionRecord *session = drain->mapped->session;
    if (until - session->alerts_sent > MAX_ALERTS) STORE(session->alerts_sent, until);
    for (; session->alerts_sent < until; ADD(session->alerts_sent, 1)) {
        const AlertRecord *alert = &session->alerts[session->alerts_sent % MAX_ALERTS];
        Text *out = drain_begin(drain);
        text_printf(out,
                    "{\"type\":\"alert\",\"number\":%" PRIu64 ",\"time\":%" PRIu64
                    ",\"round\":%u,\"key\":\"%016" PRIx64 "\",\"line\":%u,\"count\":%" PRIu64
                    ",\"text\":",
                    session->alerts_sent + 1, alert->time, alert->round, alert->key, alert->line,
                    alert->count);
        print_text(out, alert->text);
        text_add_char(out, '}');
        if (!drain_put(drain, STREAM_EVENTS)) return false;
    }
    return true;
}

static uint64_t tallied(const Mapped *mapped, uint32_t tally) {
    uint64_t sum = 0;
    for (size_t i = 0; tally && tally < GS_TALLIES && i < MAX_RINGS; i++) {
        const Ring *ring = LOAD(mapped->rings[i]);
        if (ring) sum += LOAD(ring->writer.tallies[tally]);
    }
    return sum;
}

/* Both printers give the number of entries. This one moves `id` past those that it printed. */
static size_t print_sites(Text *out, const Mapped *mapped, uint32_t *id) {
    size_t printed = 0;
    for (SiteRecord *site; printed < COUNTS_PER_MESSAGE && (site = mapped_site(mapped, *id));
         ++*id) {
        uint64_t dropped = LOAD(site->dropped), skipped = LOAD(site->skipped);
        uint64_t seen = site->stored + dropped + skipped + tallied(mapped, LOAD(site->tally));
        if (seen == site->said_seen && dropped == site->said_dropped) continue;
        text_printf(out,
                    "%s{\"key\":\"%016" PRIx64 "\",\"seen\":%" PRIu64 ",\"dropped\":%" PRIu64 "}",
                    printed++ ? "," : "", site->layout.key, seen, dropped);
        site->said_seen = seen;
        site->said_dropped = dropped;
    }
    return printed;
}

static size_t print_faults(Text *out, const Mapped *mapped) {
    size_t printed = 0;
    for (size_t i = 0; i < MAX_FAULTS; i++) {
        FaultRecord *fault = &mapped->session->faults[i];
        uint64_t count = LOAD(fault->count);
        if (count == fault->said) continue;
        uint64_t place = LOAD(fault->place), kind = place & UINT8_MAX;
        const SiteRecord *site = mapped_site(mapped, (uint32_t)place >> 8);
        if (!site || !kind || kind >= COUNT_OF(fault_kinds)) continue;
        text_printf(out,
                    "%s{\"key\":\"%016" PRIx64 "\",\"line\":%" PRIu64
                    ",\"kind\":\"%s\",\"count\":%" PRIu64 "}",
                    printed++ ? "," : "", site->layout.key, place >> 32, fault_kinds[kind], count);
        fault->said = count;
    }
    return printed;
}

void drain_forget_counts(Drain *drain) {
    SiteRecord *site;
    for (uint32_t id = 1; (site = mapped_site(drain->mapped, id)); id++) site->said_seen = 0;
    for (size_t i = 0; i < MAX_FAULTS; i++) drain->mapped->session->faults[i].said = 0;
}

bool drain_counts(Drain *drain, SpoolStream stream) {
    if (stream == STREAM_TOTALS) drain_forget_counts(drain);
    for (uint32_t id = 1; mapped_site(drain->mapped, id);) {
        Text *out = drain_begin(drain);
        text_printf(out, "{\"type\":\"counts\",\"time\":%" PRIu64 ",\"sites\":[",
                    LOAD(drain->mapped->session->time));
        size_t printed = print_sites(out, drain->mapped, &id);
        text_add(out, "],\"faults\":[");
        printed += print_faults(out, drain->mapped);
        text_add(out, "]}");
        if (printed && !drain_put(drain, stream)) {
            drain_forget_counts(drain);
            return false;
        }
    }
    return true;
}

static bool finish_rings(Drain *drain) {
    SessionRecord *session = drain->mapped->session;
    for (size_t i = 0; i < MAX_RINGS; i++) {
        Ring *ring = LOAD(drain->mapped->rings[i]);
        if (!ring) continue;
        uint64_t head = LOAD(ring->writer.head);
        while (ring->places[ring->current & 1].at < head)
            if (!drain_ring(drain, ring, head)) return false;
        uint64_t time = ring->places[ring->current & 1].time;
        if (time > LOAD(session->time)) STORE(session->time, time);
    }
    return true;
}

bool drain_finish(Drain *drain) {
    SessionRecord *session = drain->mapped->session;
    if (!finish_rings(drain) || !drain_alerts(drain, session->alerts_made)) return false;
    if (session->round.open) {
        /* The daemon has the round now. */
        if (session->ended == ENDING_DAEMON && session->round.status == ROUND_CRASHED)
            session->round.status = ROUND_CANCELLED;
        round_record_print(drain_begin(drain), &session->round, session->time);
        if (!drain_put(drain, STREAM_EVENTS)) return false;
    }
    if (!drain_counts(drain, STREAM_TOTALS)) return false;
    end_print(drain_begin(drain), session->time, session->ended, drain->is_incomplete);
    if (!drain_put(drain, STREAM_END)) return false;
    if (!drain->is_incomplete) segment_remove_recent(drain->folder);
    return true;
}

/* A trace in the Trace Event Format, which Perfetto opens. A session is a process, and its rounds
 * are slices on a track of their own. Times count from each session's start, so that sessions can
 * be compared side by side. */
#include <inttypes.h>

#include "server/query/field.h"
#include "server/routes/export/export.h"

/* Perfetto takes a thread's id for unique among all processes. */
enum { THREADS_PER_SESSION = 1000, ROUND_TRACK = 0 };

typedef struct {
    Export *export;
    HitSource *source;
    Text *out;
    size_t events;
} Trace;

static size_t find_session(Trace *trace, const Field *row) {
    return names_number(trace->source->arena, &trace->source->uids, row[0].value.s);
}

/* Leaves the event's object open. */
static void begin_event(Trace *trace, const char *kind, const char *name, size_t session,
                        uint32_t thread, int64_t time) {
    size_t process = (session + 1) * THREADS_PER_SESSION;
    text_printf(trace->out,
                "%s{\"ph\":\"%s\",\"pid\":%zu,\"tid\":%zu,\"ts\":%" PRId64 "%s,\"name\":",
                trace->events++ ? "," : "", kind, process, process + thread % THREADS_PER_SESSION,
                time, time ? "000" : "");
    json_print_string(trace->out, name);
}

static bool end_event(Trace *trace, Error *error) {
    text_add_char(trace->out, '}');
    return export_end_row(trace->export, error);
}

static bool end_with_row(Trace *trace, ScanKind kind, const Field *row, Error *error) {
    text_add(trace->out, ",\"args\":");
    field_print_row(trace->out, kind, row);
    return end_event(trace, error);
}

static bool give_name(Trace *trace, const char *what, size_t session, uint32_t thread,
                      const char *name, Error *error) {
    begin_event(trace, "M", what, session, thread, 0);
    text_add(trace->out, ",\"args\":{\"name\":");
    json_print_string(trace->out, name);
    text_add_char(trace->out, '}');
    return end_event(trace, error);
}

static bool write_session(void *context, const Field *row, Error *error) {
    Trace *trace = context;
    size_t session = find_session(trace, row);
    Text name = {0};
    text_printf(&name, "%s, %s, %.8s", scan_field(SCAN_SESSIONS, row, "game").value.s,
                scan_field(SCAN_SESSIONS, row, "player").value.s, row[0].value.s);
    bool ok = give_name(trace, "process_name", session, ROUND_TRACK, text_string(&name), error) &&
              give_name(trace, "thread_name", session, ROUND_TRACK, "rounds", error);
    text_free(&name);
    begin_event(trace, "i", "session", session, ROUND_TRACK, 0);
    return ok && end_with_row(trace, SCAN_SESSIONS, row, error);
}

static bool write_round(void *context, const Field *row, Error *error) {
    Trace *trace = context;
    size_t session = find_session(trace, row);
    const char *label = scan_field(SCAN_ROUNDS, row, "label").value.s;
    int64_t started = scan_field(SCAN_ROUNDS, row, "started").value.i;
    int64_t ended = scan_field(SCAN_ROUNDS, row, "ended").value.i;
    begin_event(trace, ended ? "X" : "B", label && label[0] ? label : "round", session, ROUND_TRACK,
                started - trace->source->sessions.items[session].started);
    if (ended) text_printf(trace->out, ",\"dur\":%.0f", (double)(ended - started) * 1000);
    return end_with_row(trace, SCAN_ROUNDS, row, error);
}

static bool write_alert(void *context, const Field *row, Error *error) {
    Trace *trace = context;
    begin_event(trace, "i", scan_field(SCAN_ALERTS, row, "text").value.s, find_session(trace, row),
                ROUND_TRACK, scan_field(SCAN_ALERTS, row, "time").value.i);
    text_add(trace->out, ",\"s\":\"p\",\"cat\":\"alert\"");
    return end_with_row(trace, SCAN_ALERTS, row, error);
}

static bool write_block(Trace *trace, HitWalk *walk, Error *error) {
    size_t session = (size_t)(walk->session - trace->source->sessions.items);
    for (WalkedHit at; walk_next_hit(walk, &at);) {
        const Site *site = trace->source->sites.items[at.site];
        begin_event(trace, "i", site->function[0] ? site->function : site->pointcut, session,
                    block_header(walk->reader)->thread, (int64_t)at.hit.time);
        text_add(trace->out, ",\"cat\":");
        json_print_string(trace->out, site->aspect);
        text_add(trace->out, ",\"args\":");
        field_print_values(trace->out, site, at.hit.absent, at.hit.values);
        if (!end_event(trace, error)) return false;
    }
    return true;
}

static bool write_hits(Trace *trace, Error *error) {
    HitWalk *walk = walk_new(trace->source->arena, trace->source);
    WalkStep step;
    walk_start(walk, NULL, &EVERY_HIT);
    while ((step = walk_next_block(walk, error)) == WALK_MORE && write_block(trace, walk, error))
        continue;
    return step == WALK_DONE;
}

static bool scan(Trace *trace, ScanKind kind, RowVisitor *visit, Error *error) {
    return store_scan(trace->source->store, kind, &trace->source->scope, visit, trace, error);
}

bool export_trace(Export *export, Error *error) {
    Trace trace = {export, export_source(export, error), .out = &export->out};
    text_add(trace.out, "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n");
    bool ok = trace.source && scan(&trace, SCAN_SESSIONS, write_session, error);
    if (ok && export->depth >= EXPORT_ROUNDS)
        ok = scan(&trace, SCAN_ROUNDS, write_round, error) &&
             scan(&trace, SCAN_ALERTS, write_alert, error);
    if (ok && export->depth == EXPORT_HITS) ok = write_hits(&trace, error);
    text_add(trace.out, "]}\n");
    return ok;
}

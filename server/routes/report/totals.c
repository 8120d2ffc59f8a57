/* What a report says of sessions, of what went wrong in them, and of their hits. */
#include "server/routes/report/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/stats/estimate.h"
#include "server/query/source.h"

enum { MOST_LISTED = 100 };

static const char *const statuses[] = {"live", "ended", "crashed", "lost"};
static const char *const counted[] = {"hits", "dropped"};

typedef struct {
    int64_t count, by_status[COUNT_OF(statuses)], sums[COUNT_OF(counted)];
    double seconds;
} Sessions;

/* Counts come from games, which may claim any number. */
static void add_counts(int64_t *sum, int64_t more) {
    if (__builtin_add_overflow(*sum, more, sum)) *sum = INT64_MAX;
}

static bool add_session(void *context, const Field *row, Error *error) {
    (void)error;
    Sessions *sessions = context;
    sessions->count++;
    sessions->seconds += scan_field(SCAN_SESSIONS, row, "seconds").value.f;
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        sessions->by_status[i] +=
            strcmp(scan_field(SCAN_SESSIONS, row, "status").value.s, statuses[i]) == 0;
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        add_counts(&sessions->sums[i], scan_field(SCAN_SESSIONS, row, counted[i]).value.i);
    return true;
}

cJSON *totals_of_sessions(const Report *report, const Scope *scope, Error *error) {
    Sessions sessions = {0};
    if (!store_scan(report->request->store, SCAN_SESSIONS, scope, add_session, &sessions, error))
        return NULL;
    cJSON *json = api_wrap("count", json_int(sessions.count));
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        json_put(json, statuses[i], json_int(sessions.by_status[i]));
    json_put(json, "seconds", json_float(round(sessions.seconds * 1000) / 1000));
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        json_put(json, counted[i], json_int(sessions.sums[i]));
    return json;
}

typedef struct {
    int64_t count; /* First, for most_first. */
    const char *text, *aspect;
    int64_t line, sessions;
    char latest[64]; /* The last session that had it. */
} Trouble;

typedef struct {
    Arena *arena;
    ScanKind kind;
    int64_t *count;
    Text *key;
    NameSet keys;
    LIST(Trouble) list;
} Troubles;

static int most_first(const void *a, const void *b) {
    int64_t of_a = *(const int64_t *)a, of_b = *(const int64_t *)b;
    return (of_a < of_b) - (of_a > of_b);
}

static bool add_trouble(void *context, const Field *row, Error *error) {
    (void)error;
    Troubles *troubles = context;
    Arena *arena = troubles->arena;
    ScanKind kind = troubles->kind;
    const char *text = scan_field(kind, row, kind == SCAN_ALERTS ? "text" : "kind").value.s;
    const char *aspect = scan_field(kind, row, "aspect").value.s;
    const char *session = scan_field(kind, row, "session").value.s;
    int64_t line = scan_field(kind, row, "line").value.i;
    text_clear(troubles->key);
    text_printf(troubles->key, "%s %" PRId64 " %s", aspect ? aspect : "", line, text);
    size_t number = names_number(arena, &troubles->keys, text_string(troubles->key));
    if (number == troubles->list.count)
        LIST_PUSH(arena, &troubles->list,
                  (Trouble){.text = arena_strdup(arena, text),
                            .aspect = aspect ? arena_strdup(arena, aspect) : NULL,
                            .line = line});
    Trouble *trouble = &troubles->list.items[number];
    add_counts(&trouble->count, scan_field(kind, row, "count").value.i);
    add_counts(troubles->count, scan_field(kind, row, "count").value.i);
    trouble->sessions += strcmp(trouble->latest, session) != 0;
    strncpy(trouble->latest, session, sizeof trouble->latest - 1);
    return true;
}

static void note_unlisted(const Report *report, size_t count, const char *kept) {
    if (count > MOST_LISTED)
        notices_add(report->notices, "The %d %s are listed, and %zu more are left out.",
                    MOST_LISTED, kept, count - MOST_LISTED);
}

cJSON *totals_of_trouble(const Report *report, ScanKind kind, int64_t *count, Error *error) {
    const Request *request = report->request;
    const Scope *scope = &report->side.scope;
    Troubles troubles = {request->arena, kind, count, .key = arena_text(request->arena)};
    *count = 0;
    if (!store_scan(request->store, kind, scope, add_trouble, &troubles, error)) return NULL;
    LIST_SORT(troubles.list, most_first);
    note_unlisted(report, troubles.list.count,
                  kind == SCAN_ALERTS ? "commonest alerts" : "commonest faults");
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < troubles.list.count && i < MOST_LISTED; i++) {
        const Trouble *trouble = &troubles.list.items[i];
        json_push(list, JSON_OBJECT({"text", json_string(trouble->text)},
                                    {"aspect", json_string(trouble->aspect)},
                                    {"line", json_int(trouble->line)},
                                    {"count", json_int(trouble->count)},
                                    {"sessions", json_int(trouble->sessions)},
                                    {"example", json_string(trouble->latest)}));
    }
    return list;
}

typedef struct {
    int64_t hits; /* First, for most_first. */
    const char *name;
    NameSet names;
    LIST(SiteSum) values; /* Numbered as `names` is. */
} Pointcut;

static void add_sum(Arena *arena, Pointcut *pointcut, const Site *site, const SiteSum *sum) {
    if (sum->position < 0) pointcut->hits += sum->count;
    if (sum->position < 0 || sum->position >= site->layout.count) return;
    size_t number = names_number(arena, &pointcut->names, site->names[sum->position]);
    if (number == pointcut->values.count)
        LIST_PUSH(arena, &pointcut->values, (SiteSum){.low = INFINITY, .high = -INFINITY});
    SiteSum *value = &pointcut->values.items[number];
    value->count += sum->count;
    value->total += sum->total;
    value->low = fmin(value->low, sum->low);
    value->high = fmax(value->high, sum->high);
}

static cJSON *pointcut_json(const Pointcut *pointcut) {
    cJSON *values = cJSON_CreateArray();
    for (size_t i = 0; i < pointcut->values.count; i++) {
        const SiteSum *sum = &pointcut->values.items[i];
        json_push(values,
                  JSON_OBJECT({"name", json_string(pointcut->names.all.items[i])},
                              {"n", json_int(sum->count)},
                              {"mean", estimate_number(sum->total / (double)sum->count)},
                              {"min", json_float(sum->low)}, {"max", json_float(sum->high)}));
    }
    return JSON_OBJECT({"pointcut", json_string(pointcut->name)},
                       {"hits", json_int(pointcut->hits)}, {"values", values});
}

cJSON *totals_of_pointcuts(const Report *report, Error *error) {
    const Request *request = report->request;
    const Scope *scope = &report->side.scope;
    Arena *arena = request->arena;
    HitSource *source = source_open(request->store, arena, scope, NULL, error);
    SiteSums sums;
    if (!source || !store_scan_sums(request->store, arena, scope, &sums, error)) return NULL;
    NameSet names = {0};
    LIST(Pointcut) pointcuts = {0};
    for (size_t i = 0, place; i < sums.count; i++) {
        if (!source_find_site(source, sums.items[i].key, &place)) continue;
        const Site *site = source->sites.items[place];
        size_t number = names_number(arena, &names, site->pointcut);
        if (number >= pointcuts.count)
            LIST_PUSH(arena, &pointcuts, (Pointcut){.name = site->pointcut});
        add_sum(arena, &pointcuts.items[number], site, &sums.items[i]);
    }
    LIST_SORT(pointcuts, most_first);
    note_unlisted(report, pointcuts.count, "busiest pointcuts");
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < pointcuts.count && i < MOST_LISTED; i++)
        json_push(list, pointcut_json(&pointcuts.items[i]));
    return list;
}

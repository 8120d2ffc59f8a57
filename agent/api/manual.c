/* Parameters and reports that a game declares through gamespect.h. Each becomes a part of the
 * manifest, and from there on is treated as if it had been woven. */
#include <string.h>

#include "agent/api/session.h"
#include "agent/api/unit.h"
#include "agent/core/intern.h"
#include "agent/include/gamespect.h"
#include "agent/record/recording.h"
#include "base/hash.h"

#define ASPECT "Game"

enum { MAX_PARAMS = 1024, MAX_REPORTS = 1024, REPORT_SLOTS = 2 * MAX_REPORTS };

struct gs_param {
    const gs_value *const *snapshot; /* Its set has no other parameter. NULL if it was refused. */
    Value given;
    ValueType type;
    uint64_t name; /* Hashed. */
};

typedef struct {
    const char *name, *description;
    ValueType type;
    int when;
    Value value, min, max;
    bool has_range;
} Declaration;

typedef struct {
    uint64_t hash;       /* 0 while the slot is free. */
    gs_binding *binding; /* NULL for a report that was refused. */
} ReportKind;

/* Not allocated, so that a game has its own values to run on however short memory is. */
static gs_param params[MAX_PARAMS];
static size_t param_count;
static ReportKind reports[REPORT_SLOTS];
static size_t report_count;

static void print_member(Text *out, const char *name, ValueType type, Value value) {
    char fitted[TEXT_SIZE];
    if (type == VALUE_STRING) value.s = text_fit(fitted, value.s);
    text_printf(out, ",\"%s\":", name);
    value_print_json(out, type, value);
}

static void print_text(Text *out, const char *name, const char *text) {
    print_member(out, name, VALUE_STRING, (Value){.s = text});
}

/* `entry` is the set's one parameter, or empty. */
static const DeclaredSet *declare_set(const Text *entry, Error *error) {
    char hash[HASH_TEXT_SIZE];
    Text set = {0};
    text_printf(&set,
                "{\"kind\":\"aspects\",\"hash\":\"%s\",\"manual\":true,\"rounds\":false,"
                "\"aspects\":[{\"name\":\"" ASPECT "\",\"categories\":[]}],\"params\":[%s],"
                "\"vars\":[],\"difficulties\":[],\"advice\":[],\"files\":[]}",
                hash_format(hash_string(HASH_START, text_string(entry)), hash), text_string(entry));
    const DeclaredSet *declared = NULL;
    if (set.failed || entry->failed)
        error_no_memory(error);
    else
        declared = unit_declare(set.data, error);
    text_free(&set);
    return declared;
}

static void bind_param(gs_param *param, const Declaration *declared) {
    Text entry = {0};
    text_printf(&entry, "{\"aspect\":\"" ASPECT "\",\"type\":\"%s\",\"live\":%s",
                value_type_name(declared->type), declared->when == GS_LIVE ? "true" : "false");
    print_text(&entry, "name", declared->name);
    if (declared->description) print_text(&entry, "description", declared->description);
    print_member(&entry, "default", declared->type, declared->value);
    if (declared->has_range) {
        print_member(&entry, "min", declared->type, declared->min);
        print_member(&entry, "max", declared->type, declared->max);
    }
    text_add_char(&entry, '}');
    Error error;
    const DeclaredSet *set = declare_set(&entry, &error);
    if (set) param->snapshot = &set->snapshot;
    if (!set && error.kind != ERROR_SYSTEM)
        agent_warn("the parameter '%s' cannot be tuned: %s", declared->name, error.message);
    text_free(&entry);
}

static const gs_param *add_param(const Declaration *declared) {
    uint64_t name = hash_string(HASH_START, declared->name);
    for (const gs_param *param = params; param < params + param_count; param++)
        if (param->name == name && param->type == declared->type) return param;
    if (param_count == MAX_PARAMS) {
        AGENT_WARN_ONCE("a game can declare %d parameters by hand, so '%s' reads as 0", MAX_PARAMS,
                        declared->name);
        return NULL;
    }
    gs_param *param = &params[param_count++];
    *param = (gs_param){.given = declared->value, .type = declared->type, .name = name};
    if (declared->type == VALUE_STRING) param->given.s = intern_text(declared->value.s);
    bind_param(param, declared);
    return param;
}

static const gs_param *declare(Declaration declared) {
    SignalHold hold;
    if (!declared.name) declared.name = "";
    recording_begin_in_child();
    if (!agent_enter(&hold)) return NULL;
    session_start(NULL);
    const gs_param *param = add_param(&declared);
    agent_leave(&hold);
    session_settle();
    return param;
}

const gs_param *gs_declare_bool(const char *name, int value, int when, const char *description) {
    return declare((Declaration){name, description, VALUE_BOOL, when, .value.i = value != 0});
}

const gs_param *gs_declare_int(const char *name, int64_t value, int64_t min, int64_t max, int when,
                               const char *description) {
    return declare((Declaration){
        name, description, VALUE_INT, when, {.i = value}, {.i = min}, {.i = max}, min != max});
}

const gs_param *gs_declare_float(const char *name, double value, double min, double max, int when,
                                 const char *description) {
    return declare((Declaration){
        name, description, VALUE_FLOAT, when, {.f = value}, {.f = min}, {.f = max}, min != max});
}

const gs_param *gs_declare_text(const char *name, const char *value, int when,
                                const char *description) {
    return declare((Declaration){name, description, VALUE_STRING, when, .value.s = value});
}

static Value read_param(const gs_param *param, ValueType type) {
    if (!param || param->type != type) return (Value){0};
    return param->snapshot ? (Value){.u = LOAD(*param->snapshot)->u} : param->given;
}

int gs_param_bool(const gs_param *param) { return (int)read_param(param, VALUE_BOOL).i; }
int64_t gs_param_int(const gs_param *param) { return read_param(param, VALUE_INT).i; }
double gs_param_float(const gs_param *param) { return read_param(param, VALUE_FLOAT).f; }

const char *gs_param_text(const gs_param *param) {
    const char *text = read_param(param, VALUE_STRING).s;
    return text ? text : "";
}

gs_field gs_field_bool(const char *name, int value) {
    return (gs_field){name, GS_FIELD_BOOL, {.i = value != 0}};
}

gs_field gs_field_int(const char *name, int64_t value) {
    return (gs_field){name, GS_FIELD_INT, {.i = value}};
}

gs_field gs_field_float(const char *name, double value) {
    return (gs_field){name, GS_FIELD_FLOAT, {.f = value}};
}

gs_field gs_field_text(const char *name, const char *value) {
    return (gs_field){name, GS_FIELD_TEXT, {.s = value}};
}

static bool check_fields(const gs_field *fields, size_t count, Error *error) {
    if (count > LAYOUT_MAX_VALUES)
        return error_set(error, ERROR_LIMIT, "it has more than %d fields", LAYOUT_MAX_VALUES);
    for (size_t i = 0; i < count; i++) {
        if (!fields[i].name || !*fields[i].name || fields[i].type > GS_FIELD_TEXT)
            return error_set(error, ERROR_INVALID, "field %zu needs a name and a type", i + 1);
        for (size_t j = 0; j < i; j++)
            if (strcmp(fields[i].name, fields[j].name) == 0)
                return error_set(error, ERROR_INVALID, "it has two fields '%s'", fields[i].name);
    }
    return true;
}

static gs_binding *bind_report(const char *aspect, const char *name, const gs_field *fields,
                               size_t count, Error *error) {
    static const ValueType types[] = {VALUE_BOOL, VALUE_INT, VALUE_FLOAT, VALUE_STRING};
    const DeclaredSet *set =
        check_fields(fields, count, error) ? declare_set(&(Text){0}, error) : NULL;
    if (!set) return NULL;
    Text fragment = {0};
    text_printf(&fragment,
                "{\"kind\":\"fragment\",\"aspects\":\"%s\",\"language\":\"c\",\"file\":\"\","
                "\"sites\":[{\"phase\":\"report\"",
                json_get_string(set->json, "hash", ""));
    print_text(&fragment, "aspect", aspect);
    print_text(&fragment, "pointcut", name);
    print_text(&fragment, "function", name);
    text_add(&fragment, ",\"values\":[");
    for (size_t i = 0; i < count; i++) {
        text_printf(&fragment, "%s{\"type\":\"%s\"", i ? "," : "",
                    value_type_name(types[fields[i].type]));
        print_text(&fragment, "name", fields[i].name);
        text_add_char(&fragment, '}');
    }
    text_add(&fragment, "]}]}");
    if (fragment.failed) error_no_memory(error);
    gs_binding *binding = fragment.failed ? NULL : unit_bind(set, fragment.data, error);
    text_free(&fragment);
    return binding;
}

/* Gives the report's slot, or the free one where it belongs. */
static ReportKind *find_report(uint64_t hash) {
    for (uint64_t at = hash >> 1;; at++) {
        uint64_t found = LOAD(reports[at % REPORT_SLOTS].hash);
        if (!found || found == hash) return &reports[at % REPORT_SLOTS];
    }
}

static void add_report(uint64_t hash, const char *aspect, const char *name, const gs_field *fields,
                       size_t count) {
    ReportKind *report = find_report(hash);
    if (report->hash) return;
    if (report_count == MAX_REPORTS) {
        AGENT_WARN_ONCE("a game can have %d kinds of report, so '%s' is ignored", MAX_REPORTS,
                        name);
        return;
    }
    Error error;
    report->binding = bind_report(aspect, name, fields, count, &error);
    if (!report->binding && error.kind == ERROR_SYSTEM) return;
    if (!report->binding) agent_warn("the report '%s' is ignored: %s", name, error.message);
    report_count++;
    STORE(report->hash, hash);
}

static void report_as(const char *aspect, const char *name, const gs_field *fields, size_t count) {
    gs_value values[LAYOUT_MAX_VALUES];
    uint64_t hash = hash_string(HASH_START + count, name);
    for (size_t i = 0; i < count && i < LAYOUT_MAX_VALUES; i++) {
        hash = hash_string(hash + fields[i].type, fields[i].name ? fields[i].name : "");
        values[i].i = fields[i].value.i;
    }
    hash |= 1;

    const ReportKind *report = find_report(hash);
    if (LOAD(report->hash) != hash) {
        SignalHold hold;
        if (!session_enter(&hold)) return;
        add_report(hash, aspect, name, fields, count);
        agent_leave(&hold);
        report = find_report(hash);
    }
    if (LOAD(report->hash) == hash && report->binding) gs_hit_any(report->binding, 0, 0, values, 0);
}

void gs_report(const char *name, const gs_field *fields, size_t count) {
    if (name && *name && (!count || fields)) report_as(ASPECT, name, fields, count);
}

void gs_transition(const char *pattern, gs_int instance, const char *from, const char *to,
                   double seconds) {
    gs_field fields[] = {gs_field_int("instance", instance), gs_field_text("from", from),
                         gs_field_text("to", to), gs_field_float("seconds", seconds)};
    report_as(pattern, pattern, fields, sizeof fields / sizeof *fields);
}

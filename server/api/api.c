#include "server/api/api.h"

#include <inttypes.h>

#include "base/number.h"

int api_status(ErrorKind kind) {
    static const int statuses[] = {
        [ERROR_NONE] = 500,     [ERROR_INVALID] = 400, [ERROR_NOT_FOUND] = 404,
        [ERROR_CONFLICT] = 409, [ERROR_DENIED] = 403,  [ERROR_LIMIT] = 413,
        [ERROR_SYSTEM] = 500};
    return statuses[kind];
}

bool sink_flush(Sink *sink, Text *text, Error *error) {
    if (text->failed) return error_no_memory(error);
    bool ok = sink->write(sink, text_string(text), text->length, error);
    text_clear(text);
    return ok;
}

const char *request_text(const Request *request, const char *name, const char *fallback) {
    const char *text = json_get_string(request->query, name, "");
    return text[0] ? text : fallback;
}

static bool refuse_int(const char *name, int64_t min, int64_t max, Error *error) {
    if (max == INT64_MAX)
        return error_set(error, ERROR_INVALID, "%s must be a whole number, %" PRId64 " or more",
                         name, min);
    return error_set(error, ERROR_INVALID, "%s must be a whole number from %" PRId64 " to %" PRId64,
                     name, min, max);
}

bool request_int(const Request *request, const char *name, int64_t min, int64_t max, int64_t *out,
                 Error *error) {
    const char *text = request_text(request, name, NULL);
    return !text || (number_parse_int(text, out) && *out >= min && *out <= max) ||
           refuse_int(name, min, max, error);
}

bool request_body_int(const Request *request, const char *name, int64_t min, int64_t max,
                      int64_t *out, Error *error) {
    return (json_as_int(json_get(request->body, name), out) && *out >= min && *out <= max) ||
           refuse_int(name, min, max, error);
}

const char *request_author(const Request *request) {
    return request->name ? request->name : json_get_string(request->body, "author", "dashboard");
}

cJSON *api_wrap(const char *name, cJSON *item) {
    cJSON *object = item ? cJSON_CreateObject() : NULL;
    return json_if(json_put(object, name, item), object);
}

void *api_refuse(Error *error, const char *why) {
    error_set(error, ERROR_INVALID, "%s", why);
    return NULL;
}

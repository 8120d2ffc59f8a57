#include "server/routes/routes.h"

#include <string.h>

extern const Route game_routes[], grant_routes[], housekeeping_routes[], value_routes[],
    export_routes[], query_routes[], report_routes[], metric_routes[], view_routes[],
    tuner_routes[], trial_routes[], push_routes[], cohort_routes[], force_routes[];

const Route *const api_areas[] = {
    game_routes,  grant_routes,  housekeeping_routes, value_routes, export_routes,
    query_routes, report_routes, metric_routes,       view_routes,  tuner_routes,
    trial_routes, push_routes,   cohort_routes,       force_routes, NULL,
};

static const Route *find_route(const Request *request, Error *error) {
    const Route *other_method = NULL;
    for (const Route *const *area = api_areas; *area; area++)
        for (const Route *route = *area; route->path; route++) {
            if (strcmp(route->path, request->path) != 0) continue;
            if (strcmp(route->method, request->method) == 0) return route;
            other_method = route;
        }
    if (other_method)
        error_set(error, ERROR_NOT_FOUND, "%s takes %s", request->path, other_method->method);
    else
        error_set(error, ERROR_NOT_FOUND, "there is no route %.200s", request->path);
    return NULL;
}

bool api_call(Request *request, cJSON **answer, Error *error) {
    *answer = NULL;
    const Route *route = find_route(request, error);
    if (!route) return false;
    if (request->role < route->role)
        return request->role == ROLE_VIEW
                   ? error_set(error, ERROR_DENIED, "this token may only view")
                   : error_set(error, ERROR_DENIED, "this needs a token with the role %s",
                               role_name(route->role));
    bool reads = route->only_reads || strcmp(route->method, "GET") == 0;
    store_begin(request->store, reads ? STORE_READ : STORE_WRITE);
    if (route->stream) return store_end(request->store, route->stream(request, error), error);
    *answer = store_end_json(request->store, route->answer(request, error), error);
    return *answer;
}

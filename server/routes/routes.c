/* Every table of routes. */
#include "server/api/api.h"

extern const Route game_routes[];
extern const Route grant_routes[];
extern const Route housekeeping_routes[];
extern const Route value_routes[];
extern const Route export_routes[];
extern const Route query_routes[];
extern const Route report_routes[];
extern const Route metric_routes[];
extern const Route view_routes[];
extern const Route tuner_routes[];
extern const Route cohort_routes[];
extern const Route force_routes[];
extern const Route trial_routes[];
extern const Route pull_routes[];
extern const Route push_routes[];

const Route *const api_areas[] = {
    game_routes,   grant_routes,  housekeeping_routes, value_routes, export_routes, query_routes,
    report_routes, metric_routes, view_routes,         tuner_routes, trial_routes,  pull_routes,
    push_routes,   cohort_routes, force_routes,        NULL,
};

/* The dashboard's views: GET /api/views/NAME. web/src/api/types.ts says what each takes and gives.
 * No answer grows with the number of hits or rounds stored. */
#pragma once

#include "server/api/request.h"
#include "server/outcomes/rounds.h"

/* How long a view may spend reading blocks before it answers with what it has. */
enum { VIEW_READING_MS = 250 };

/* An argument that must be given. */
const char *query_needs(const Request *request, const char *name, Error *error);
bool query_paging(const Request *request, Paging *out, Error *error);
/* Finds the game too. */
bool query_round_filter(const Request *request, RoundFilter *out, Error *error);
/* Reads the filter, and loads its rounds. */
bool query_rounds(const Request *request, RoundFilter *filter, Rounds *out, Error *error);
/* An array of sentences on the hits of a site that the filter's sessions lack. */
cJSON *query_notices(const Request *request, const RoundFilter *filter, const char *key,
                     Error *error);
/* Finds the site whose key is the argument `name`. */
bool query_site(const Request *request, int64_t game_id, const char *name, Site *out, Error *error);
/* The place among a site's values of one that is a number or a bool. */
bool query_site_value(const Site *site, const char *name, int *out, Error *error);

/* The answer of the view `departures`, for rounds that were loaded with `finds_last`. `risk` is how
 * often it may name a level that is no worse than the rest. */
cJSON *departures_json(const Rounds *rounds, double risk);

/* It lasts as long as the request. */
BlockReader *request_block_reader(const Request *request);

/* Reading an even sample of a site's hits, or all of them if there is time. */
typedef struct {
    uint64_t key;
    void (*visit)(void *context, const Hit *hit);
    void *context;
    size_t enough, count;
    double coverage; /* The share of the blocks that it read. */
} Sampler;
bool sampler_read(const Request *request, Sampler *sampler, Ids blocks, Error *error);

/* The routes, by the file that holds them. */
typedef cJSON *View(Request *request, Error *error);

View view_live, view_events;                                          /* live.c */
View view_facets, view_groups, view_compare;                          /* summaries.c */
View view_attention, view_departures, view_timeline, view_response;   /* each in its own */
View view_sessions, view_session, view_rounds, view_round, view_hits; /* sessions.c */
View view_histogram, view_heatmap;                                    /* explore.c */
View view_pointcuts, view_sites, view_site;                           /* sites.c */
View view_pattern;                                                    /* patterns.c */
View view_read_table;                                                 /* tables.c */
bool view_write_table(Request *request, Error *error);

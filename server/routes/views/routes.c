#include "server/routes/views/views.h"

#define VIEW(name)                                                                                 \
    { "GET", "/api/views/" #name, ROLE_VIEW, .answer = view_##name }

extern const Route view_routes[];

const Route view_routes[] = {
    VIEW(facets),
    VIEW(live),
    VIEW(events),
    VIEW(attention),
    VIEW(groups),
    VIEW(timeline),
    VIEW(compare),
    VIEW(response),
    VIEW(departures),
    VIEW(sessions),
    VIEW(session),
    VIEW(rounds),
    VIEW(round),
    VIEW(hits),
    VIEW(histogram),
    VIEW(heatmap),
    VIEW(pattern),
    VIEW(pointcuts),
    VIEW(sites),
    VIEW(site),
    {"POST", "/api/views/table", ROLE_EDIT, .answer = view_read_table},
    {"GET", "/api/views/table.csv", ROLE_VIEW, .stream = view_write_table},
    {0},
};

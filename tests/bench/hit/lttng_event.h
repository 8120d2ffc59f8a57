/* The same hit as an event of LTTng-UST, which reads this file several times. */
#undef LTTNG_UST_TRACEPOINT_PROVIDER
#define LTTNG_UST_TRACEPOINT_PROVIDER bench
#undef LTTNG_UST_TRACEPOINT_INCLUDE
#define LTTNG_UST_TRACEPOINT_INCLUDE "lttng_event.h"

#if !defined BENCH_TRACEPOINT || defined LTTNG_UST_TRACEPOINT_HEADER_MULTI_READ
#define BENCH_TRACEPOINT
#include <lttng/tracepoint.h>

// clang-format off
LTTNG_UST_TRACEPOINT_EVENT(bench, hit,
    LTTNG_UST_TP_ARGS(int, ship, int, amount, int, scaled),
    LTTNG_UST_TP_FIELDS(lttng_ust_field_integer(int, ship, ship)
                        lttng_ust_field_integer(int, amount, amount)
                        lttng_ust_field_integer(int, scaled, scaled)))
// clang-format on
#endif

#include <lttng/tracepoint-event.h>

#include "base/stats/batches.h"

#include <math.h>

#include "base/stats/distribution.h"

void batches_add(Batches *batches, Batch *batch, const Tally *part, const Tally *alike) {
    if (part->n == 0 || part->n == alike->n) return;
    double n = (double)part->n, share = n / (double)alike->n, distance = part->mean - alike->mean;
    batch->n += part->n;
    batch->distance += n * distance;
    batch->worth += n * (1 - share);
    batches->squares += part->squares + n * distance * distance;
    batches->df += n - share;
}

double batches_reach(const Batches *batches, double risk) {
    double between = 0, df = 0, worth = 0, pulls = 0;
    for (size_t i = 0; i < batches->count; i++) {
        const Batch *batch = &batches->items[i];
        pulls += batch->pull * batch->pull;
        if (!batch->n) continue;
        between += batch->distance * batch->distance / (double)batch->n;
        df += batch->worth / (double)batch->n;
        worth += batch->worth;
    }
    double df_inside = batches->df - df;
    if (df_inside < 0.5) return 0;
    double inside = fmax(0, batches->squares - between) / df_inside;
    if (!(fisher_tail(between / df / inside, df, df_inside) < ESTIMATE_RISK)) return 0;
    double of_a_batch = fmax(0, between - df * inside) / worth;
    return student_point(risk / 2, fmax(1, df)) * sqrt(of_a_batch * pulls);
}

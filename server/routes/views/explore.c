/* Histograms and heat maps, over a site's values or over rounds. */
#include "server/routes/views/views.h"

#include <math.h>
#include <string.h>

enum { MOST_VALUES = 1000 * 1000, HISTOGRAM_BINS = 60, HEAT_MAP_BINS = 64, MOST_COARSENING = 10 };

/* One axis: its values, and then its bins. */
typedef struct {
    const char *name;
    int position; /* Among the site's values. */
    LIST(double) values;
    double min, max;
    bool whole;
    double first_bin, step; /* The first bin starts at first_bin * step. */
    size_t bin_count;
} Dimension;

typedef struct {
    Arena *arena;
    Dimension axes[2];
    int axis_count;
    int64_t not_finite;
    double coverage;
    const cJSON *notices; /* On the hits that are not stored. NULL for rounds. */
} Binning;

static void sample_add(Binning *sample, const double point[2]) {
    if (!isfinite(point[0]) || !isfinite(point[1])) {
        sample->not_finite++;
        return;
    }
    LIST_PUSH(sample->arena, &sample->axes[0].values, point[0]);
    if (sample->axis_count == 2) LIST_PUSH(sample->arena, &sample->axes[1].values, point[1]);
}

static bool sample_rounds(const Request *request, const RoundFilter *filter, Binning *sample,
                          Error *error) {
    Rounds rounds;
    Outcome x, y;
    if (!rounds_load(request->store, request->arena, filter, &rounds, error) ||
        !rounds_outcome(&rounds, sample->axes[0].name, &x, error) ||
        !rounds_outcome(&rounds, sample->axes[sample->axis_count - 1].name, &y, error))
        return false;
    for (size_t i = 0; i < rounds.set.rows.count; i++)
        sample_add(sample, (double[]){x.values[i], y.values[i]});
    return true;
}

static void sample_hit(void *context, const Hit *hit) {
    Binning *sample = context;
    int x = sample->axes[0].position, y = sample->axes[sample->axis_count - 1].position;
    if ((hit->absent >> x | hit->absent >> y) & 1) return;
    sample_add(sample, (double[]){value_as_double(hit->layout->types[x], hit->values[x]),
                                  value_as_double(hit->layout->types[y], hit->values[y])});
}

static bool sample_hits(const Request *request, const RoundFilter *filter, Binning *sample,
                        Error *error) {
    Site site;
    Ids blocks;
    if (!query_site(request, filter->game_id, "source", &site, error)) return false;
    for (int i = 0; i < sample->axis_count; i++)
        if (!query_site_value(&site, sample->axes[i].name, &sample->axes[i].position, error))
            return false;
    if (!store_blocks_of_rounds(request->store, request->arena, filter,
                                request_text(request, "source", NULL), &blocks, error))
        return false;

    Sampler sampler = {site.layout.key, sample_hit, sample, .enough = MOST_VALUES};
    if (!sampler_read(request, &sampler, blocks, error)) return false;
    sample->coverage = sampler.coverage;
    sample->notices = request_keep(
        request, query_notices(request, filter, request_text(request, "source", NULL), error));
    return sample->notices;
}

/* A tiny nudge keeps 0.3 out of the bin below it when the step is 0.1. */
static double bin_number(double value, double step) { return floor(value / step + 1e-9); }

/* Widens an axis to hold the values of `seen`, which may be itself. */
static void stretch(Dimension *axis, const Dimension *seen) {
    for (size_t i = 0; i < seen->values.count; i++) {
        double value = seen->values.items[i];
        if (value < axis->min) axis->min = value;
        if (value > axis->max) axis->max = value;
        axis->whole = axis->whole && value == floor(value);
    }
}

static void set_step(Dimension *axis, double step) {
    axis->step = step;
    axis->first_bin = bin_number(axis->min, step);
    axis->bin_count = (size_t)(bin_number(axis->max, step) - axis->first_bin) + 1;
}

/* Takes the smallest step of 1, 2 or 5 times a power of ten that needs at most `most` bins. */
static void choose_step(Dimension *axis, size_t most) {
    double size = fmax(fabs(axis->min), fabs(axis->max));
    double least = axis->max / (double)most - axis->min / (double)most;
    least = fmax(least > 0 ? least : size / 100, fmax(size * 1e-12, axis->whole ? 1 : 1e-300));
    for (int power = (int)floor(log10(least));; power++) {
        for (const char *digit = "125"; *digit; digit++) {
            set_step(axis, (*digit - '0') * pow(10, power));
            if (axis->bin_count <= most) return;
        }
    }
}

/* Lays out the bins for all of `frame`, so that they are the same whatever part the sample is. */
static void choose_bins(Binning *sample, const Binning *frame, size_t most) {
    /* Few values in many bins show only noise. */
    double enough = (sample->axis_count == 1 ? 2 : 1.5) * sqrt((double)frame->axes[0].values.count);
    for (int i = 0; i < sample->axis_count; i++) {
        Dimension *axis = &sample->axes[i];
        axis->min = INFINITY;
        axis->max = -INFINITY;
        axis->whole = true;
        stretch(axis, axis);
        if (frame != sample) stretch(axis, &frame->axes[i]);
        choose_step(axis, (size_t)fmin((double)most, fmax(enough, 20)));
    }
}

/* A map's cells are square, unless it is so long and thin that this would leave only a line. */
static void square_cells(Dimension axes[2]) {
    double step = fmax(axes[0].step, axes[1].step);
    if (step > MOST_COARSENING * fmin(axes[0].step, axes[1].step)) return;
    set_step(&axes[0], step);
    set_step(&axes[1], step);
}

static cJSON *bins_json(const Dimension *axis) {
    if (axis->values.count == 0) return cJSON_CreateNull();
    return JSON_OBJECT({"start", json_float(axis->first_bin * axis->step)},
                       {"step", json_float(axis->step)}, {"count", json_uint(axis->bin_count)},
                       {"whole", cJSON_CreateBool(axis->whole)});
}

static cJSON *count_cells(const Binning *sample) {
    cJSON *cells = cJSON_CreateArray();
    size_t cell_count = 1, count = sample->axes[0].values.count;
    if (count == 0) return cells;
    for (int i = 0; i < sample->axis_count; i++) cell_count *= sample->axes[i].bin_count;
    int64_t *counts = arena_alloc(sample->arena, cell_count, sizeof *counts);
    for (size_t n = 0; n < count; n++) {
        size_t cell = 0;
        for (int i = sample->axis_count - 1; i >= 0; i--) {
            const Dimension *axis = &sample->axes[i];
            cell = cell * axis->bin_count +
                   (size_t)(bin_number(axis->values.items[n], axis->step) - axis->first_bin);
        }
        counts[cell]++;
    }
    for (size_t i = 0; i < cell_count; i++) json_push(cells, json_int(counts[i]));
    return cells;
}

static bool take_sample(const Request *request, const RoundFilter *filter, Binning *sample,
                        Error *error) {
    for (int i = 0; i < sample->axis_count; i++)
        if (!(sample->axes[i].name = query_needs(request, i ? "y" : "x", error))) return false;
    bool rounds = strcmp(request_text(request, "source", ""), "rounds") == 0;
    return (rounds ? sample_rounds : sample_hits)(request, filter, sample, error);
}

static cJSON *sample_json(const Binning *sample) {
    cJSON *answer = cJSON_CreateObject();
    json_put(answer, "counts", count_cells(sample));
    for (int i = 0; i < sample->axis_count; i++)
        json_put(answer, i ? "y" : "x", bins_json(&sample->axes[i]));
    json_put(answer, "counted", json_uint(sample->axes[0].values.count));
    json_put(answer, "not_finite", json_int(sample->not_finite));
    json_put(answer, "coverage", json_float(sample->coverage));
    json_put(answer, "notices",
             sample->notices ? cJSON_Duplicate(sample->notices, true) : cJSON_CreateArray());
    return answer;
}

/* Hoare's selection: reorders the values, and gives the one that sorting would put at `wanted`. */
static double select_value(double *values, ptrdiff_t count, ptrdiff_t wanted) {
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        double pivot = values[wanted];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot) left++;
            while (values[right] > pivot) right--;
            if (left > right) break;
            double moved = values[left];
            values[left++] = values[right];
            values[right--] = moved;
        }
        if (right < wanted) low = left;
        if (wanted < left) high = right;
    }
    return values[wanted];
}

static cJSON *stats_json(Dimension *axis) {
    ptrdiff_t count = (ptrdiff_t)axis->values.count;
    if (count == 0) return cJSON_CreateNull();
    double *values = axis->values.items, mean = 0;
    for (ptrdiff_t i = 0; i < count; i++) mean += values[i] / (double)count;
    double below = select_value(values, count, (count - 1) / 2);
    double above = select_value(values, count, count / 2);
    return JSON_OBJECT({"min", json_float(axis->min)},
                       {"median", json_float(below / 2 + above / 2)}, {"mean", json_float(mean)},
                       {"max", json_float(axis->max)});
}

cJSON *view_histogram(Request *request, Error *error) {
    RoundFilter filter;
    Binning sample = {request->arena, .axis_count = 1, .coverage = 1};
    if (!query_round_filter(request, &filter, error) ||
        !take_sample(request, &filter, &sample, error))
        return NULL;
    if (sample.axes[0].values.count) choose_bins(&sample, &sample, HISTOGRAM_BINS);
    cJSON *answer = sample_json(&sample);
    json_put(answer, "stats", stats_json(&sample.axes[0]));
    return answer;
}

cJSON *view_heatmap(Request *request, Error *error) {
    RoundFilter filter;
    Binning sample = {request->arena, .axis_count = 2, .coverage = 1}, whole = sample;
    if (!query_round_filter(request, &filter, error) ||
        !take_sample(request, &filter, &sample, error))
        return NULL;
    if (sample.axes[0].values.count == 0) return sample_json(&sample);

    bool filtered = !round_filter_passes_all(&filter);
    const RoundFilter none = {filter.game_id, .revision = REVISION_ANY,
                              .audience = filter.audience};
    if (filtered && !take_sample(request, &none, &whole, error)) return NULL;
    choose_bins(&sample, filtered ? &whole : &sample, HEAT_MAP_BINS);
    if (request_text(request, "square", NULL)) square_cells(sample.axes);
    return sample_json(&sample);
}

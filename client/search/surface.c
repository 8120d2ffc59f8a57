#include "client/search/surface.h"

#include <math.h>
#include <string.h>

#include "client/search/matrix.h"

/* With more parameters there are too many pairs to learn, and their effects count as bend. */
enum { MAX_PARAMS_WITH_PAIRS = 8, MAX_TERMS = 1 + 2 * SEARCH_MAX_PARAMS, PASSES = 10 };

/* What is expected before any run, in units across a whole range. */
static const double LEVEL_PRIOR = 5, SLOPE_PRIOR = 3, HINTED_SLOPE = 1, CURVE_PRIOR = 1.5,
                    BEND_PRIOR = 2;
/* Logits in one unit. */
static const double LOGIT_UNIT = 2.5;

typedef struct {
    double *terms;
    double mean, rounds, reach; /* `reach` is the distance to the sixth. */
    double level;               /* As last fitted. */
    double miss, chance;        /* Its residual and its variance for each unit of noise. */
} Row;

typedef struct {
    Surface *surface;
    const Objective *target;
    size_t param_count, size;
    LIST(Row) rows;
    double noise, bend;
    double weights[MAX_TERMS], precision[MAX_TERMS * MAX_TERMS];
} SurfaceFit;

double surface_value(const Surface *surface, double level) {
    level *= surface->unit;
    if (surface->scale == SCALE_LOGIT) return 1 / (1 + exp(-level));
    return surface->scale == SCALE_LOG ? exp(fmin(level, 700)) : level;
}

static double level_of(const Surface *surface, double value) {
    if (surface->scale == SCALE_LOGIT) value /= 1 - value;
    return (surface->scale == SCALE_LINEAR ? value : log(value)) / surface->unit;
}

/* How much the subject changes for a unit of level. */
static double steepness(const Surface *surface, double value) {
    if (surface->scale == SCALE_LOGIT) return surface->unit * value * (1 - value);
    return surface->unit * (surface->scale == SCALE_LOG ? value : 1);
}

static size_t write_terms(size_t count, const Position *point, const Position *centre,
                          double *out) {
    size_t size = 0;
    out[size++] = 1;
    for (size_t i = 0; i < count; i++) out[size++] = point->at[i] - centre->at[i];
    for (size_t i = 1; i <= count; i++)
        for (size_t j = count > MAX_PARAMS_WITH_PAIRS ? i : 1; j <= i; j++)
            out[size++] = out[i] * out[j];
    return size;
}

static void choose_scale(SurfaceFit *fit) {
    Surface *surface = fit->surface;
    double goal = fit->target->value, low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < fit->rows.count; i++) {
        low = fmin(low, fit->rows.items[i].mean);
        high = fmax(high, fit->rows.items[i].mean);
    }
    bool fraction = low >= 0 && high <= 1 && goal > 0 && goal < 1;
    surface->scale = fraction && (fit->target->is_rate || low == 0 || high == 1) ? SCALE_LOGIT
                     : low > 0 && goal > 0                                       ? SCALE_LOG
                                                                                 : SCALE_LINEAR;
    surface->unit = surface->scale == SCALE_LOGIT ? LOGIT_UNIT : 1;
    if (surface->scale != SCALE_LOGIT) {
        double width = level_of(surface, fmax(high, goal)) - level_of(surface, fmin(low, goal));
        surface->unit = fmax(width / 2, fit->target->tolerance / steepness(surface, goal));
    }
    surface->goal = level_of(surface, goal);
    surface->tolerance = fit->target->tolerance / steepness(surface, goal);
}

/* The subject is taken as straight near each run's fitted level, as in Fisher scoring. */
static void linearise(const Surface *surface, Row *row) {
    /* Further out, one surprising round would throw the whole fit. */
    double limit = surface->scale == SCALE_LOGIT ? 5 / surface->unit : INFINITY;
    double level = fmin(fmax(row->level, -limit), limit);
    double value = surface_value(surface, level), steep = steepness(surface, value);
    row->miss = (row->mean - value) / steep;
    if (surface->scale == SCALE_LOG) row->miss = fmin(row->miss, 3 / surface->unit);
    row->chance = (surface->scale == SCALE_LOGIT ? 1 / (steep * surface->unit) : 1) / row->rounds;
    bool beyond = (row->level - level) * row->miss > 0;
    if (!beyond) row->miss += level - row->level;
}

static double variance_of(const SurfaceFit *fit, const Row *row) {
    return fit->noise * row->chance + fit->bend * row->reach;
}

static void solve_weights(SurfaceFit *fit) {
    size_t size = fit->size;
    double *precision = memset(fit->precision, 0, size * size * sizeof *precision);
    for (size_t i = 0; i < size; i++) {
        bool is_slope = i && i <= fit->param_count;
        double deviation = !i ? LEVEL_PRIOR : is_slope ? SLOPE_PRIOR : CURVE_PRIOR;
        double guess = !i         ? fit->surface->goal
                       : is_slope ? HINTED_SLOPE * fit->target->hints[i - 1]
                                  : 0;
        precision[i * size + i] = 1 / (deviation * deviation);
        fit->weights[i] = guess / (deviation * deviation);
    }
    for (size_t r = 0; r < fit->rows.count; r++) {
        const Row *row = &fit->rows.items[r];
        double weight = 1 / variance_of(fit, row);
        for (size_t i = 0; i < size; i++) {
            double term = weight * row->terms[i];
            fit->weights[i] += term * (row->level + row->miss);
            for (size_t j = 0; j <= i; j++) precision[i * size + j] += term * row->terms[j];
        }
    }
    matrix_factor(precision, size);
    matrix_solve(precision, size, fit->weights);
}

/* Each run's squared residual, and the freedom that the fit leaves it, go to noise and to bend by
 * their parts in its variance. Each also starts with a little evidence of its own: a win or a loss
 * is known to be noisy, and anything else may be exact. */
static void learn_variances(SurfaceFit *fit) {
    double fine = fit->surface->tolerance / 20, terms[MAX_TERMS];
    double noise = fit->target->is_rate ? 4 : fine * fine,
           noise_runs = fit->target->is_rate ? 4 : .1;
    double bend = BEND_PRIOR * BEND_PRIOR, bend_runs = 1;
    for (size_t r = 0; r < fit->rows.count; r++) {
        Row *row = &fit->rows.items[r];
        double variance = variance_of(fit, row), part = fit->noise * row->chance / variance;
        double level = vector_dot(row->terms, fit->weights, fit->size);
        double miss = row->level + row->miss - level, squared = miss * miss / variance;
        memcpy(terms, row->terms, fit->size * sizeof *terms);
        double freedom = fmax(1 - matrix_spread(fit->precision, fit->size, terms) / variance, 0);
        noise += part * squared * fit->noise;
        noise_runs += part * freedom;
        bend += (1 - part) * squared * fit->bend;
        bend_runs += (1 - part) * freedom;
        row->level = level;
        linearise(fit->surface, row);
    }
    fit->noise = noise / noise_runs;
    fit->bend = bend / bend_runs;
}

static double deviation_of(const SurfaceFit *fit, size_t term) {
    double terms[MAX_TERMS] = {0};
    terms[term] = 1;
    return sqrt(matrix_spread(fit->precision, fit->size, terms));
}

static void add_row(Arena *arena, SurfaceFit *fit, const Trial *trial, Measure measure,
                    const Position *centre) {
    double terms[MAX_TERMS];
    fit->size = write_terms(fit->param_count, &trial->point, centre, terms);
    Row row = {
        memcpy(arena_alloc(arena, fit->size, sizeof *terms), terms, fit->size * sizeof *terms),
        measure.mean, measure.rounds,
        .reach = pow(vector_dot(terms + 1, terms + 1, fit->param_count), 3)};
    LIST_PUSH(arena, &fit->rows, row);
}

Surface surface_fit(const Problem *problem, size_t target, const Trials *trials,
                    const Position *centre) {
    Arena arena = {0};
    Surface surface = {0};
    SurfaceFit fit = {&surface, &problem->targets[target], problem->param_count,
                      .bend = BEND_PRIOR * BEND_PRIOR};
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i].measures[target].rounds > 0)
            add_row(&arena, &fit, &trials->items[i], trials->items[i].measures[target], centre);
    choose_scale(&fit);

    /* Noise that starts high stays high, since it can explain any bend. */
    fit.noise = fit.target->is_rate ? 1 : pow(surface.tolerance, 2);
    for (size_t i = 0; i < fit.rows.count; i++) {
        Row *row = &fit.rows.items[i];
        /* Half a round each way keeps a run of all wins finite. */
        double eased = (row->mean * row->rounds + 0.5) / (row->rounds + 1);
        row->level = level_of(&surface, surface.scale == SCALE_LOGIT ? eased : row->mean);
        linearise(&surface, row);
    }
    for (int pass = 0; pass < PASSES; pass++) {
        if (pass) learn_variances(&fit);
        solve_weights(&fit);
    }

    surface.level = fit.weights[0];
    surface.level_deviation = deviation_of(&fit, 0);
    for (size_t i = 0; i < problem->param_count; i++) {
        surface.slopes[i] = fit.weights[i + 1];
        surface.slope_deviations[i] = deviation_of(&fit, i + 1);
    }
    arena_free(&arena);
    return surface;
}

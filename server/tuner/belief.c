#include "server/tuner/belief.h"

#include <math.h>
#include <string.h>

/* The slopes run from a path that barely matters to one that is a cliff. */
static const double LEAST_SLOPE = 0.7, SLOPE_RATIO = 1.7;
/* The deviation of one round's change in skill. */
static const double wanders[WANDERS] = {0.0007, 0.008, 0.035};
/* Some rounds are won or lost whatever the values, and one of those must not upset a belief. */
static const double FLUKES = 0.01;
/* Evidence fades and has a floor, so that a guess which was wrong can come back. */
static const double MEMORY = 0.99, LEAST_EVIDENCE = -8;
/* Margins are read as if everyone had this slope. They then tell of skill alone, and a margin that
 * does not grow as the model would have it cannot bend the slope. */
static const double MARGIN_SLOPE = 8;
/* An amount counts for no more than this many deviations. */
static const double OUTLIER = 4;
/* The share of a lead by which a straight line is taken to miss a real game's curve. */
static const double BEND = 0.3;

/* A belief, unpacked for computing. */
typedef struct {
    struct {
        double slope, skill, variance, weight;
        double slope_distance; /* From the population's slope, in its deviations. */
    } at[GUESSES];
} Mixture;

/* How well one guess explains an observation. */
typedef struct {
    double log_likelihood;
    double rise, curvature; /* Its first derivative by skill, and minus its second. */
} GuessFit;

static double square(double x) { return x * x; }
static double clamp(double x, double low, double high) { return fmin(fmax(x, low), high); }
static double normal_below(double z) { return erfc(-z * M_SQRT1_2) / 2; }
static double normal_density(double z) { return exp(-z * z / 2) / sqrt(2 * M_PI); }
static double win_chance(double z) { return FLUKES + (1 - 2 * FLUKES) * normal_below(z); }

static double relied_skill(const Belief *belief, const Population *population) {
    double skill = 0;
    for (int i = 0; i < CURVE_TRAITS; i++) skill += belief->reliance[i] * population->traits[i];
    return skill;
}

static Mixture mixture_of(const Belief *belief, const Population *population) {
    const double *traits = population->traits;
    double relied = relied_skill(belief, population), total = 0;
    Mixture mixture;
    for (int i = 0; i < GUESSES; i++) {
        const Guess *guess = &belief->guesses[i];
        int steepness = i / WANDERS, wander = i % WANDERS;
        double log_slope = log(LEAST_SLOPE) + steepness * log(SLOPE_RATIO);
        double distance = (log_slope - traits[TRAIT_SLOPE]) / exp(traits[TRAIT_SLOPE_SPREAD]);
        double log_prior = wander * traits[TRAIT_WANDER] - square(distance) / 2;
        mixture.at[i].slope = exp(log_slope);
        mixture.at[i].skill = guess->skill + relied;
        mixture.at[i].variance = guess->variance;
        mixture.at[i].slope_distance = distance;
        total += mixture.at[i].weight = exp(log_prior + guess->evidence);
    }
    for (int i = 0; i < GUESSES; i++) mixture.at[i].weight /= total;
    return mixture;
}

static double lead_of(const Mixture *mixture, int i, double position) {
    return mixture->at[i].slope * (mixture->at[i].skill - position);
}

static double lead_variance(const Mixture *mixture, int i) {
    return square(mixture->at[i].slope) * mixture->at[i].variance;
}

static double mean_lead(const Mixture *mixture, double position) {
    double lead = 0;
    for (int i = 0; i < GUESSES; i++) lead += mixture->at[i].weight * lead_of(mixture, i, position);
    return lead;
}

/* The variance of the lead over the whole mixture. */
static double lead_spread(const Mixture *mixture, double position) {
    double mean = mean_lead(mixture, position), spread = 0;
    for (int i = 0; i < GUESSES; i++) {
        double off = lead_of(mixture, i, position) - mean;
        spread += mixture->at[i].weight * (square(off) + lead_variance(mixture, i));
    }
    return spread;
}

/* Gives each guess's weight once the observation is counted, and stores its evidence. */
static void weigh(Belief *belief, const Mixture *mixture, const GuessFit *fits, double *weights) {
    double best = -INFINITY, likeliest = -INFINITY, total = 0;
    for (int i = 0; i < GUESSES; i++) {
        best = fmax(best, belief->guesses[i].evidence + fits[i].log_likelihood);
        likeliest = fmax(likeliest, fits[i].log_likelihood);
    }
    for (int i = 0; i < GUESSES; i++) {
        double evidence = belief->guesses[i].evidence + fits[i].log_likelihood - best;
        belief->guesses[i].evidence = (float)fmax(evidence, LEAST_EVIDENCE);
        total += weights[i] = mixture->at[i].weight * exp(fits[i].log_likelihood - likeliest);
    }
    for (int i = 0; i < GUESSES; i++) weights[i] /= total;
}

/* Bayes's rule, with each guess brought back to a normal distribution by its moments. `score` has
 * what the caller knows of the population's gradient, and the rest is added here. */
static void absorb(Belief *belief, Population *population, const Mixture *mixture,
                   const GuessFit *fits, const double *weights, double score[TRAIT_COUNT]) {
    double rise = 0, convexity = 0, gain = 0;
    for (int i = 0; i < GUESSES; i++) {
        double shift = weights[i] - mixture->at[i].weight, distance = mixture->at[i].slope_distance;
        score[TRAIT_SLOPE] += shift * distance / exp(population->traits[TRAIT_SLOPE_SPREAD]);
        score[TRAIT_SLOPE_SPREAD] += shift * square(distance);
        score[TRAIT_WANDER] += shift * (i % WANDERS);
        rise += weights[i] * fits[i].rise;
        convexity += weights[i] * (square(fits[i].rise) - fits[i].curvature);
        gain += weights[i] * mixture->at[i].variance * fits[i].curvature;
    }
    /* Newcomers differ more than was thought if a member's rounds keep pulling the same way. */
    double start = belief->reliance[TRAIT_START];
    score[TRAIT_SPREAD] =
        exp(2.0 * belief->spread) * (2 * belief->pull * start * rise + square(start) * convexity);
    belief->pull += (float)(start * rise);
    for (int i = 0; i < CURVE_TRAITS; i++) {
        score[i] = belief->reliance[i] * rise;
        belief->reliance[i] *= (float)(1 - clamp(gain, 0, 1));
    }
    double relied = relied_skill(belief, population);
    for (int i = 0; i < GUESSES; i++) {
        double variance = mixture->at[i].variance;
        double skill = clamp(mixture->at[i].skill + variance * fits[i].rise, -10, 11);
        belief->guesses[i].skill = (float)(skill - relied);
        belief->guesses[i].variance = (float)(variance * (1 - variance * fits[i].curvature));
    }
    population_learn(population, score, belief->spread);
}

/* A sighting of `worth * (lead - centre)`, plus standard normal noise, inside a band. */
typedef struct {
    Band band;
    double centre, worth;
    double spread; /* The variance of leads about `centre`. The band widens with what it adds. */
    int side;      /* For a margin, 0 after a loss and 1 after a win. For the result itself, -1. */
} Sighting;

static void observe_band(Belief *belief, Population *population, const Mixture *mixture,
                         double position, Sighting sighting) {
    Band band = sighting.band;
    double by_fluke = FLUKES * 2 * (normal_below(band.high) - normal_below(band.low));
    double width = sqrt(1 + square(sighting.worth) * sighting.spread);
    GuessFit fits[GUESSES];
    double by_worth[GUESSES], weights[GUESSES], score[TRAIT_COUNT] = {0};
    for (int i = 0; i < GUESSES; i++) {
        double lead = lead_of(mixture, i, position) - sighting.centre;
        double deviation = sqrt(1 + square(sighting.worth) * lead_variance(mixture, i));
        double low = clamp((width * band.low - sighting.worth * lead) / deviation, -30, 30);
        double high = clamp((width * band.high - sighting.worth * lead) / deviation, -30, 30);
        double chance = by_fluke + (1 - 2 * FLUKES) * (normal_below(high) - normal_below(low));
        double at_low = (1 - 2 * FLUKES) * normal_density(low) / chance;
        double at_high = (1 - 2 * FLUKES) * normal_density(high) / chance;
        double first = (at_low - at_high) / deviation;
        double second = (low * at_low - high * at_high) / square(deviation);
        double by_skill = sighting.worth * mixture->at[i].slope;
        fits[i] =
            (GuessFit){log(chance), first * by_skill, (square(first) - second) * square(by_skill)};
        double by_width = -(second * square(deviation) + first * sighting.worth * lead) / width;
        by_worth[i] = first * lead + sighting.worth * (second * lead_variance(mixture, i) +
                                                       by_width * sighting.spread / width);
    }
    weigh(belief, mixture, fits, weights);
    for (int i = 0; sighting.side >= 0 && i < GUESSES; i++) {
        score[TRAIT_MARGIN_WORTH + sighting.side] += weights[i] * by_worth[i];
    }
    absorb(belief, population, mixture, fits, weights, score);
}

static void observe_result(Belief *belief, Population *population, Observation outcome) {
    Mixture mixture = mixture_of(belief, population);
    Band band = outcome.amount > 0 ? (Band){0, INFINITY} : (Band){-INFINITY, 0};
    observe_band(belief, population, &mixture, outcome.position, (Sighting){band, 0, 1, 0, -1});
}

/* A margin counts by its rank among wins or among losses, and only as far as that rank has been
 * seen to go with the lead. */
static void observe_margin(Belief *belief, Population *population, Observation outcome) {
    Mixture mixture = mixture_of(belief, population);
    for (int i = 0; i < GUESSES; i++) mixture.at[i].slope = MARGIN_SLOPE;
    int side = outcome.amount > 0;
    Margins *margins = &population->margins[side];
    double lead = mean_lead(&mixture, outcome.position);
    double lead_square = square(lead) + lead_spread(&mixture, outcome.position);
    Band band = margins_rank(margins, outcome.margin, lead, lead_square);
    if (isinf(band.low) && isinf(band.high)) return;

    double worth = population->traits[TRAIT_MARGIN_WORTH + side];
    double spread = fmax(margins->lead_square - square(margins->lead), 0);
    observe_band(belief, population, &mixture, outcome.position,
                 (Sighting){band, margins->lead, worth, spread, side});
}

static void observe_amount(Belief *belief, Population *population, Observation outcome) {
    double off = clamp(outcome.amount - population->origin, -1e300, 1e300);
    population_scale(population, off);
    if (population->unit == 0) return;

    Mixture mixture = mixture_of(belief, population);
    double expected = mean_lead(&mixture, outcome.position);
    double noise = population->noise + square(BEND * expected);
    double reach = OUTLIER * sqrt(noise + lead_spread(&mixture, outcome.position));
    double seen = clamp(off / population->unit, expected - reach, expected + reach);

    GuessFit fits[GUESSES];
    double surprises[GUESSES], weights[GUESSES], score[TRAIT_COUNT] = {0};
    for (int i = 0; i < GUESSES; i++) {
        double slope = mixture.at[i].slope, variance = noise + lead_variance(&mixture, i);
        double error = seen - lead_of(&mixture, i, outcome.position);
        fits[i] = (GuessFit){-(square(error) / variance + log(variance)) / 2,
                             error * slope / variance, square(slope) / variance};
        surprises[i] = (square(error) / variance - 1) * population->noise / variance;
    }
    weigh(belief, &mixture, fits, weights);
    absorb(belief, population, &mixture, fits, weights, score);

    double surprise = 0, rate = fmax(0.7 / sqrt((double)population->rounds + 1), 0.01);
    for (int i = 0; i < GUESSES; i++) surprise += weights[i] * surprises[i];
    population->noise = clamp(population->noise * (1 + rate * surprise), 1e-3, 1e6);
}

/* Moves the belief on to the next round. */
static void practise(Belief *belief, const Population *population) {
    double shares[CURVE_TRAITS];
    population_practice(population, belief->rounds++, shares);
    for (int i = 0; i < CURVE_TRAITS; i++) belief->reliance[i] += (float)shares[i];
    for (int i = 0; i < GUESSES; i++) {
        Guess *guess = &belief->guesses[i];
        guess->variance = (float)fmin(guess->variance + square(wanders[i % WANDERS]), 4);
        guess->evidence *= (float)MEMORY;
    }
}

void belief_start(Belief *belief, const Population *population) {
    memset(belief, 0, sizeof *belief);
    belief->reliance[TRAIT_START] = 1;
    belief->spread = (float)population->traits[TRAIT_SPREAD];
    double variance = exp(2.0 * belief->spread);
    for (int i = 0; i < GUESSES; i++) belief->guesses[i].variance = (float)variance;
}

void belief_update(Belief *belief, Population *population, Observation outcome) {
    if (population->binary) {
        observe_result(belief, population, outcome);
        if (isfinite(outcome.margin)) observe_margin(belief, population, outcome);
    } else {
        observe_amount(belief, population, outcome);
    }
    population->members += belief->rounds == 0;
    population->rounds++;
    practise(belief, population);
}

static double subject_of(const Population *population, double lead) {
    return population->binary ? win_chance(lead) : population->origin + population->unit * lead;
}

static double expect(const Mixture *mixture, const Population *population, double position) {
    if (!population->binary) return subject_of(population, mean_lead(mixture, position));
    double chance = 0;
    for (int i = 0; i < GUESSES; i++) {
        double z = lead_of(mixture, i, position) / sqrt(1 + lead_variance(mixture, i));
        chance += mixture->at[i].weight * win_chance(z);
    }
    return chance;
}

enum { HALVINGS = 20 };

double belief_aim(const Belief *belief, const Population *population, double target) {
    Mixture mixture = mixture_of(belief, population);
    double low = 0, high = 1;
    if (expect(&mixture, population, low) < target) return low;
    if (expect(&mixture, population, high) > target) return high;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(expect(&mixture, population, middle) > target ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

static double lead_quantile(const Mixture *mixture, double position, double share) {
    double low = -100, high = 100;
    for (int halving = 0; halving < HALVINGS; halving++) {
        double middle = (low + high) / 2, below = 0;
        for (int i = 0; i < GUESSES; i++) {
            double z = (middle - lead_of(mixture, i, position)) / sqrt(lead_variance(mixture, i));
            below += mixture->at[i].weight * normal_below(z);
        }
        *(below < share ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

Estimate belief_estimate(const Belief *belief, const Population *population, double position) {
    Mixture mixture = mixture_of(belief, population);
    return (Estimate){expect(&mixture, population, position),
                      subject_of(population, lead_quantile(&mixture, position, 0.05)),
                      subject_of(population, lead_quantile(&mixture, position, 0.95))};
}

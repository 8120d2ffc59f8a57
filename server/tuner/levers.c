#include "server/tuner/levers.h"

#include <math.h>

static double unit_clamp(double share) { return fmin(fmax(share, 0), 1); }

double lever_share(const Lever *lever, double value) {
    const Param *param = lever->param;
    double min = value_as_double(param->type, param->min),
           max = value_as_double(param->type, param->max);
    value = fmin(fmax(value, min), max);
    double share =
        min > 0 ? (log(value) - log(min)) / (log(max) - log(min)) : (value - min) / (max - min);
    return unit_clamp(lever->raises ? 1 - share : share);
}

double lever_value(const Lever *lever, double share) {
    const Param *param = lever->param;
    double min = value_as_double(param->type, param->min),
           max = value_as_double(param->type, param->max);
    if (lever->raises) share = 1 - share;
    if (share <= 0 || share >= 1) return share <= 0 ? min : max;

    double width = min > 0 ? log(max) - log(min) : max - min;
    double value = min > 0 ? exp(log(min) + share * width) : min + share * width;
    /* Digits finer than a thousandth of the path tell nobody anything. */
    double digits = 3 - floor(log10(min > 0 ? value * width : width));
    double scale = param->type == VALUE_INT ? 1 : pow(10, fmin(fmax(digits, 0), 300));
    return fmin(fmax(round(value * scale) / scale + 0.0, min), max);
}

double levers_position(const LeverPath *path, const Place *place) {
    double total = 0;
    for (size_t i = 0; i < path->count; i++) total += place->shares[i];
    return total / (double)path->count;
}

static Place shifted(const LeverPath *path, const Place *home, double shift) {
    Place place = *home;
    for (size_t i = 0; i < path->count; i++)
        if (path->levers[i].free) place.shares[i] = unit_clamp(home->shares[i] + shift);
    return place;
}

Place levers_place(const LeverPath *path, const Place *home, double position) {
    double low = -1, high = 1;
    Place first = shifted(path, home, low), last = shifted(path, home, high);
    if (position <= levers_position(path, &first)) return first;
    if (position >= levers_position(path, &last)) return last;
    for (int halving = 0; halving < 40; halving++) {
        double middle = (low + high) / 2;
        Place place = shifted(path, home, middle);
        *(levers_position(path, &place) < position ? &low : &high) = middle;
    }
    return shifted(path, home, high);
}

Place levers_step(const LeverPath *path, const Place *from, const Place *to, double step) {
    Place place = *to;
    for (size_t i = 0; i < path->count; i++)
        if (path->levers[i].free)
            place.shares[i] =
                fmin(fmax(to->shares[i], from->shares[i] - step), from->shares[i] + step);
    return place;
}

bool levers_same(const LeverPath *path, const Place *a, const Place *b) {
    for (size_t i = 0; i < path->count; i++) {
        const Lever *lever = &path->levers[i];
        if (lever->free && lever_value(lever, a->shares[i]) != lever_value(lever, b->shares[i]))
            return false;
    }
    return true;
}

bool levers_at_end(const LeverPath *path, const Place *place) {
    Place first = shifted(path, place, -1), last = shifted(path, place, 1);
    return levers_same(path, place, &first) || levers_same(path, place, &last);
}

size_t levers_read(const LeverPath *path, const cJSON *values, Place *place) {
    size_t found = 0;
    for (size_t i = 0; i < path->count; i++) {
        double value = json_get_float(values, path->levers[i].param->name, NAN);
        if (isnan(value)) continue;
        place->shares[i] = lever_share(&path->levers[i], value);
        found++;
    }
    return found;
}

static cJSON *value_json(const Param *param, double value) {
    if (param->type != VALUE_INT) return json_float(value);
    /* A double cannot hold every bound of an int, so the ends are taken from the range itself. */
    if (value >= (double)param->max.i) return json_int(param->max.i);
    return json_int(value <= (double)param->min.i ? param->min.i : (int64_t)value);
}

cJSON *levers_values(const LeverPath *path, const Place *place) {
    cJSON *values = cJSON_CreateObject();
    for (size_t i = 0; i < path->count; i++) {
        const Lever *lever = &path->levers[i];
        if (lever->free)
            json_put(values, lever->param->name,
                     value_json(lever->param, lever_value(lever, place->shares[i])));
    }
    return values;
}

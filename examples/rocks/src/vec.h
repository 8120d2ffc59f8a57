// Points and directions on a field whose edges wrap. Only operations that IEEE 754 rounds exactly
// are used, so a seed plays the same game with any compiler and maths library.
#ifndef ROCKS_VEC_H
#define ROCKS_VEC_H

#include <math.h>
#include <stdbool.h>

#define FIELD_WIDTH 960.0f
#define FIELD_HEIGHT 640.0f

typedef struct {
    float x, y;
} Vec;

static inline Vec vec_add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
static inline Vec vec_sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
static inline Vec vec_scale(Vec v, float by) { return (Vec){v.x * by, v.y * by}; }
static inline Vec vec_along(Vec from, Vec way, float by) {
    return vec_add(from, vec_scale(way, by));
}
static inline Vec vec_side(Vec v) { return (Vec){-v.y, v.x}; }
static inline float vec_dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
static inline float vec_cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
static inline float vec_length(Vec v) { return sqrtf(vec_dot(v, v)); }

static inline Vec vec_unit(Vec v) {
    float length = vec_length(v);
    return length > 0 ? vec_scale(v, 1 / length) : (Vec){1, 0};
}

// Turns clockwise by up to about one radian, through the tangent of half the angle.
static inline Vec vec_turn(Vec v, float angle) {
    float t = angle / 2 + angle * angle * angle / 24;
    return vec_scale(vec_along(vec_scale(v, 1 - t * t), vec_side(v), 2 * t), 1 / (1 + t * t));
}

// Brings a number that is less than one `size` astray back between `low` and `low + size`.
static inline float wrap(float value, float low, float size) {
    if (value < low) return value + size;
    return value >= low + size ? value - size : value;
}

static inline Vec vec_wrap(Vec v) {
    return (Vec){wrap(v.x, 0, FIELD_WIDTH), wrap(v.y, 0, FIELD_HEIGHT)};
}

// The distance along one axis, which may be shorter across the edge.
static inline float gap(float a, float b, float size) {
    return size / 2 - fabsf(size / 2 - fabsf(a - b));
}

static inline bool vec_within(Vec a, Vec b, float distance) {
    Vec apart = {gap(a.x, b.x, FIELD_WIDTH), gap(a.y, b.y, FIELD_HEIGHT)};
    return vec_dot(apart, apart) < distance * distance;
}

// The shortest way from one point to another.
static inline Vec vec_between(Vec from, Vec to) {
    return (Vec){wrap(to.x - from.x, -FIELD_WIDTH / 2, FIELD_WIDTH),
                 wrap(to.y - from.y, -FIELD_HEIGHT / 2, FIELD_HEIGHT)};
}

#endif

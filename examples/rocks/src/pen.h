// Draws as a vector monitor does: bright lines with a glow around them.
#ifndef ROCKS_PEN_H
#define ROCKS_PEN_H

#include <SDL.h>

#include "vec.h"

typedef SDL_Color Ink;

static inline Ink ink_faded(Ink ink, float share) {
    ink.a = (Uint8)(ink.a * SDL_clamp(share, 0, 1));
    return ink;
}

void pen_line(SDL_Renderer *renderer, Vec from, Vec to, Ink ink);
void pen_loop(SDL_Renderer *renderer, const Vec *points, int count, Ink ink);
void pen_ring(SDL_Renderer *renderer, Vec centre, float radius, Ink ink);
// Shades from `middle` at the centre to `rim` at the points, all of which the centre must see.
void pen_fill(SDL_Renderer *renderer, Vec centre, const Vec *points, int count, Ink middle,
              Ink rim);
void pen_glow(SDL_Renderer *renderer, Vec centre, float radius, Ink ink);

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

// Writes capitals and digits `height` tall, with their top at `at`.
void pen_text(SDL_Renderer *renderer, Vec at, float height, Align align, Ink ink, const char *text);

#endif

// The picture of a world. It only ever reads the world.
#ifndef ROCKS_VIEW_H
#define ROCKS_VIEW_H

#include "pen.h"
#include "world.h"

#define INK_SHIP ((Ink){130, 240, 255, 255})
#define INK_ROCK ((Ink){175, 185, 225, 255})
#define INK_BOSS ((Ink){255, 90, 140, 255})
#define INK_FIRE ((Ink){255, 190, 90, 255})
#define INK_GOOD ((Ink){120, 255, 160, 255})
#define INK_TEXT ((Ink){230, 236, 255, 255})

enum { MAX_SPARKS = 512 };

typedef struct {
    Body body;
    float seconds_left;
    Ink ink;
} Spark;

typedef struct {
    SDL_Renderer *renderer;
    Dice dice;
    float clock;
    float lead; // the time since the last tick, by which bodies are drawn ahead
    float shake, boss_flash;
    bool thrusting;
    int next_spark;
    Spark sparks[MAX_SPARKS];
} View;

// sparks.c
void sparks_from_events(View *view, const World *world);
void sparks_step(View *view, float seconds);
void sparks_draw(const View *view);

// view.c
void view_draw_sky(const View *view);
void view_draw_world(const View *view, const World *world);
void view_draw_ship_shape(const View *view, Vec at, Vec heading, Ink ink);

// hud.c
void hud_draw(const View *view, const World *world);
void hud_draw_banner(const View *view, Ink ink, const char *title, const char *hint);

#endif

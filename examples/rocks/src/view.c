#include "view.h"

enum { STARS = 170, ROCK_CORNERS = 11, BOSS_SPIKES = 9 };
static const float FULL_TURN = 6.2832f;

static Vec polar(Vec centre, float angle, float radius) {
    return vec_along(centre, (Vec){cosf(angle), sinf(angle)}, radius);
}

void view_draw_sky(const View *view) {
    SDL_SetRenderDrawColor(view->renderer, 7, 8, 20, 255);
    SDL_RenderClear(view->renderer);
    pen_glow(view->renderer, (Vec){230, 170}, 480, (Ink){70, 40, 150, 70});
    pen_glow(view->renderer, (Vec){790, 520}, 420, (Ink){10, 90, 130, 60});
    Dice dice = {0};
    for (int i = 0; i < STARS; i++) {
        float nearness = dice_between(&dice, 0.15f, 1);
        float x =
            fmodf(dice_between(&dice, 0, FIELD_WIDTH) + view->clock * 5 * nearness, FIELD_WIDTH);
        float size = nearness > 0.85f ? 2 : 1, twinkle = 0.8f + 0.2f * sinf(view->clock * 2 + i);
        SDL_SetRenderDrawColor(view->renderer, 200, 215, 255, (Uint8)(210 * nearness * twinkle));
        SDL_RenderFillRectF(view->renderer,
                            &(SDL_FRect){x, dice_between(&dice, 0, FIELD_HEIGHT), size, size});
    }
}

static void draw_rock(const View *view, Vec at, const void *thing) {
    const Rock *rock = thing;
    bool shard = rock->size == ROCK_SHARD;
    int count = shard ? 4 : ROCK_CORNERS;
    Dice dice = {rock->shape};
    float spin = view->clock * (shard ? 9 : dice_between(&dice, -1.2f, 1.2f));
    Vec outline[ROCK_CORNERS];
    for (int i = 0; i < count; i++) {
        float radius = rock->radius * dice_between(&dice, 0.78f, 1.14f);
        outline[i] = polar(at, spin + FULL_TURN * i / count, radius);
    }
    if (shard) pen_glow(view->renderer, at, 22, ink_faded(INK_BOSS, 0.45f));
    Vec lit = vec_along(at, (Vec){-1, -1}, rock->radius * 0.3f);
    pen_fill(view->renderer, lit, outline, count, (Ink){66, 70, 108, 255}, (Ink){20, 22, 42, 255});
    pen_loop(view->renderer, outline, count, shard ? INK_BOSS : INK_ROCK);
}

static void draw_shot(const View *view, Vec at, const void *thing) {
    const Shot *shot = thing;
    pen_glow(view->renderer, at, 9, ink_faded(INK_FIRE, 0.5f));
    pen_line(view->renderer, vec_along(at, shot->body.velocity, -0.02f), at,
             (Ink){255, 240, 190, 255});
}

static void draw_pickup(const View *view, Vec at, const void *thing) {
    const Pickup *pickup = thing;
    const struct {
        Ink ink;
        const char *letter;
    } looks[] = {[PICKUP_REPAIR] = {INK_GOOD, "H"},
                 [PICKUP_SHIELD] = {INK_SHIP, "S"},
                 [PICKUP_SPREAD] = {INK_FIRE, "W"}};
    Ink ink = ink_faded(looks[pickup->kind].ink, pickup->seconds_left / 2);
    pen_glow(view->renderer, at, 28, ink_faded(ink, 0.35f));
    pen_ring(view->renderer, at, 13 + sinf(view->clock * 6), ink);
    pen_text(view->renderer, (Vec){at.x, at.y - 6}, 12, ALIGN_CENTRE, ink,
             looks[pickup->kind].letter);
}

// It wears one spiked shell for each stage that it has left.
static void draw_boss(const View *view, Vec at, const void *thing) {
    const Boss *boss = thing;
    float presence = boss_solid(boss) ? 1 : 0.3f + 0.2f * sinf(view->clock * 20);
    Ink ink = ink_faded(view->boss_flash > 0.5f ? INK_TEXT : INK_BOSS, presence);
    pen_glow(view->renderer, at, BOSS_RADIUS * 2.2f, ink_faded(INK_BOSS, 0.35f * presence));
    for (int shell = 0; shell <= BOSS_STAGES - boss->stage; shell++) {
        float spin = view->clock * boss->stage * (shell % 2 ? -0.7f : 0.5f);
        Vec outline[2 * BOSS_SPIKES];
        for (int i = 0; i < 2 * BOSS_SPIKES; i++) {
            float radius = (BOSS_RADIUS - 13 * shell) * (i % 2 ? 0.82f : 1.1f);
            outline[i] = polar(at, spin + FULL_TURN * i / (2 * BOSS_SPIKES), radius);
        }
        pen_fill(view->renderer, at, outline, 2 * BOSS_SPIKES,
                 ink_faded((Ink){130, 25, 70, 255}, presence),
                 ink_faded((Ink){40, 10, 34, 255}, presence));
        pen_loop(view->renderer, outline, 2 * BOSS_SPIKES, ink);
    }
    Vec pupil = vec_along(at, vec_unit(boss->body.velocity), 5);
    pen_ring(view->renderer, at, 15, ink_faded(INK_FIRE, presence));
    pen_glow(view->renderer, pupil, 13, ink_faded((Ink){255, 240, 190, 255}, presence));
}

void view_draw_ship_shape(const View *view, Vec at, Vec heading, Ink ink) {
    static const Vec shape[] = {{1.4f, 0}, {-0.9f, 0.9f}, {-0.45f, 0}, {-0.9f, -0.9f}};
    Vec outline[SDL_arraysize(shape)];
    for (size_t i = 0; i < SDL_arraysize(shape); i++) {
        outline[i] = vec_along(vec_along(at, heading, shape[i].x * SHIP_RADIUS), vec_side(heading),
                               shape[i].y * SHIP_RADIUS);
    }
    pen_fill(view->renderer, at, outline, SDL_arraysize(shape), ink_faded(ink, 0.6f),
             ink_faded(ink, 0.15f));
    pen_loop(view->renderer, outline, SDL_arraysize(shape), ink);
}

static void draw_ship(const View *view, Vec at, const void *thing) {
    const Ship *ship = thing;
    if (view->thrusting) {
        Vec tail = vec_along(at, ship->heading, -9);
        Vec tip = vec_along(tail, ship->heading, -16 - 5 * sinf(view->clock * 50));
        pen_glow(view->renderer, vec_along(tail, ship->heading, -5), 16, ink_faded(INK_FIRE, 0.7f));
        pen_line(view->renderer, tail, tip, INK_FIRE);
    }
    float blink = ship->grace > 0 ? 0.6f + 0.4f * sinf(view->clock * 25) : 1;
    view_draw_ship_shape(view, at, ship->heading, ink_faded(INK_SHIP, blink));
    if (ship_shielded(ship))
        pen_ring(view->renderer, at, 25, ink_faded(INK_SHIP, ship->shield * 0.6f));
}

// Draws a thing where it is by now, and again on the far side when it lies across an edge.
static void place(const View *view, Body body, float radius, const void *thing,
                  void (*draw)(const View *, Vec, const void *)) {
    Vec jolt = {sinf(view->clock * 71), cosf(view->clock * 53)};
    Vec at = vec_along(vec_along(body.position, body.velocity, view->lead), jolt, view->shake);
    for (int column = -1; column <= 1; column++) {
        for (int row = -1; row <= 1; row++) {
            Vec copy = {at.x + column * FIELD_WIDTH, at.y + row * FIELD_HEIGHT};
            bool seen = copy.x > -radius && copy.x < FIELD_WIDTH + radius && copy.y > -radius &&
                        copy.y < FIELD_HEIGHT + radius;
            if (seen) draw(view, copy, thing);
        }
    }
}

void view_draw_world(const View *view, const World *world) {
    if (world->boss.health > 0)
        place(view, world->boss.body, BOSS_RADIUS * 2.2f, &world->boss, draw_boss);
    for (const Rock *rock = world->rocks; rock < world->rocks + world->rock_count; rock++) {
        place(view, rock->body, rock->radius + 16, rock, draw_rock);
    }
    for (int i = 0; i < world->pickup_count; i++) {
        place(view, world->pickups[i].body, 28, &world->pickups[i], draw_pickup);
    }
    for (int i = 0; i < world->shot_count; i++) {
        place(view, world->shots[i].body, 12, &world->shots[i], draw_shot);
    }
    if (world->ship.lives > 0) place(view, world->ship.body, 32, &world->ship, draw_ship);
    sparks_draw(view);
}

// The words and gauges over the picture.
#include <inttypes.h>
#include <stdio.h>

#include "view.h"

static const float MARGIN = 22;

static void fill(const View *view, SDL_FRect area, Ink ink) {
    SDL_SetRenderDrawColor(view->renderer, ink.r, ink.g, ink.b, ink.a);
    SDL_RenderFillRectF(view->renderer, &area);
}

static void gauge(const View *view, SDL_FRect area, float share, Ink ink) {
    fill(view, area, ink_faded(ink, 0.2f));
    area.w *= share;
    fill(view, area, ink);
}

static void draw_ship_state(const View *view, const Ship *ship) {
    Ink ink = ship->hull > FULL_HULL / 3 ? INK_GOOD : INK_BOSS;
    pen_text(view->renderer, (Vec){MARGIN, MARGIN}, 12, ALIGN_LEFT, INK_TEXT, "HULL");
    gauge(view, (SDL_FRect){MARGIN + 56, MARGIN + 1, 150, 10}, (float)ship->hull / FULL_HULL, ink);
    for (int i = 0; i < ship->lives; i++) {
        view_draw_ship_shape(view, (Vec){MARGIN + 11 + 30.0f * i, MARGIN + 42}, (Vec){0, -1},
                             INK_SHIP);
    }
}

void hud_draw(const View *view, const World *world) {
    char text[48];
    draw_ship_state(view, &world->ship);
    snprintf(text, sizeof text, "%06" PRId64, world->score);
    pen_text(view->renderer, (Vec){FIELD_WIDTH / 2, MARGIN}, 24, ALIGN_CENTRE, INK_TEXT, text);
    int left = LEVEL_SECONDS - (int)level_seconds(world);
    snprintf(text, sizeof text, "LEVEL %d   %d:%02d", world->level, left / 60, left % 60);
    pen_text(view->renderer, (Vec){FIELD_WIDTH - MARGIN, MARGIN}, 12, ALIGN_RIGHT, INK_TEXT, text);
    gauge(view, (SDL_FRect){FIELD_WIDTH - MARGIN - 164, MARGIN + 22, 164, 3}, level_progress(world),
          INK_SHIP);

    const Boss *boss = &world->boss;
    if (boss->health <= 0) return;
    for (int stage = 1; stage <= BOSS_STAGES; stage++) {
        float share =
            stage == boss->stage ? (float)boss->health / boss->full_health : stage > boss->stage;
        float x = FIELD_WIDTH / 2 + 130 * (BOSS_STAGES / 2.0f - stage);
        gauge(view, (SDL_FRect){x + 3, FIELD_HEIGHT - MARGIN - 8, 124, 8}, share, INK_BOSS);
    }
}

void hud_draw_banner(const View *view, Ink ink, const char *title, const char *hint) {
    fill(view, (SDL_FRect){0, 225, FIELD_WIDTH, 170}, (Ink){4, 5, 14, 200});
    pen_text(view->renderer, (Vec){FIELD_WIDTH / 2, 258}, 60, ALIGN_CENTRE, ink, title);
    pen_text(view->renderer, (Vec){FIELD_WIDTH / 2, 352}, 12, ALIGN_CENTRE, INK_TEXT, hint);
}

// Sparks and shaking: how the picture answers what happens in the world.
#include "view.h"

typedef struct {
    int sparks;
    float speed, shake;
    Ink ink;
} Burst;

static void burst(View *view, Vec position, Burst how) {
    view->shake = SDL_max(view->shake, how.shake);
    for (int i = 0; i < how.sparks; i++) {
        Vec direction = dice_direction(&view->dice);
        Vec velocity = vec_scale(direction, how.speed * dice_between(&view->dice, 0.2f, 1));
        float seconds = dice_between(&view->dice, 0.3f, 0.9f);
        view->sparks[view->next_spark] = (Spark){{position, velocity}, seconds, how.ink};
        view->next_spark = (view->next_spark + 1) % MAX_SPARKS;
    }
}

void sparks_from_events(View *view, const World *world) {
    const Burst bursts[] = {
        [EVENT_ROCK_BROKE] = {14, 220, 1.5f, INK_FIRE},  [EVENT_SHIP_HIT] = {20, 260, 8, INK_SHIP},
        [EVENT_SHIP_LOST] = {90, 420, 16, INK_SHIP},     [EVENT_BOSS_HIT] = {5, 200, 0, INK_BOSS},
        [EVENT_BOSS_CRACKED] = {140, 560, 14, INK_BOSS}, [EVENT_COLLECTED] = {24, 160, 0, INK_GOOD},
    };
    for (int i = 0; i < world->event_count; i++) {
        const Event *event = &world->events[i];
        burst(view, event->position, bursts[event->kind]);
        if (event->kind == EVENT_BOSS_HIT) view->boss_flash = 1;
    }
}

void sparks_step(View *view, float seconds) {
    view->clock += seconds;
    view->shake *= expf(-7 * seconds);
    view->boss_flash *= expf(-12 * seconds);
    float drag = expf(-2.2f * seconds);
    for (Spark *spark = view->sparks; spark < view->sparks + MAX_SPARKS; spark++) {
        if (spark->seconds_left <= 0) continue;
        spark->seconds_left -= seconds;
        spark->body.position = vec_along(spark->body.position, spark->body.velocity, seconds);
        spark->body.velocity = vec_scale(spark->body.velocity, drag);
    }
}

void sparks_draw(const View *view) {
    for (const Spark *spark = view->sparks; spark < view->sparks + MAX_SPARKS; spark++) {
        if (spark->seconds_left <= 0) continue;
        Vec head = spark->body.position, tail = vec_along(head, spark->body.velocity, -0.04f);
        pen_line(view->renderer, tail, head, ink_faded(spark->ink, spark->seconds_left * 2));
    }
}

// The game in a window: keys in, ticks at a fixed rate, and frames as fast as the screen shows
// them.
#include "window.h"

#include <stdio.h>

#include "bot.h"
#include "view.h"

typedef enum { SCENE_TITLE, SCENE_PLAY, SCENE_PAUSE, SCENE_RESULT, SCENE_QUIT } Scene;

typedef struct {
    const Options *options;
    Scene scene;
    float scene_seconds;
    float turn;
    bool fire_tapped; // so that a tap between two ticks still fires
    Bot bot;
    World world;
    View view;
} Game;

static void enter(Game *game, Scene scene) {
    game->scene = scene;
    game->scene_seconds = 0;
}

// A loss costs the score, and the level must be tried again.
static void start_next_level(Game *game) {
    World *world = &game->world;
    int level = world->level;
    if (game->scene == SCENE_TITLE) {
        level = SDL_max(game->options->level, 1);
    } else if (world->outcome == OUTCOME_WON) {
        level = level % LEVELS + 1;
    } else {
        world->score = 0;
    }
    level_start(world, level);
    enter(game, SCENE_PLAY);
}

// A result stays up for a moment, or a player who is still firing would never see it.
static bool awaits_start(const Game *game) {
    return game->scene == SCENE_TITLE || (game->scene == SCENE_RESULT && game->scene_seconds > 1);
}

static void press(Game *game, SDL_Keycode key) {
    bool go = key == SDLK_SPACE || key == SDLK_RETURN;
    if (key == SDLK_ESCAPE) {
        enter(game, SCENE_QUIT);
    } else if (game->scene == SCENE_PLAY) {
        game->fire_tapped |= key == SDLK_SPACE;
        if (key == SDLK_p) enter(game, SCENE_PAUSE);
    } else if (game->scene == SCENE_PAUSE && (go || key == SDLK_p)) {
        enter(game, SCENE_PLAY);
    } else if (go && awaits_start(game)) {
        start_next_level(game);
    }
}

static void read_events(Game *game) {
    for (SDL_Event event; game->scene != SCENE_QUIT && SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) enter(game, SCENE_QUIT);
        if (event.type == SDL_KEYDOWN && !event.key.repeat) press(game, event.key.keysym.sym);
        bool looked_away =
            event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST;
        if (looked_away && game->scene == SCENE_PLAY && !game->options->bot)
            enter(game, SCENE_PAUSE);
    }
}

// A turn starts gently, so that a tap is a fine adjustment.
static Controls read_controls(Game *game) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    float way = (held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D]) -
                (held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A]);
    game->turn = way * SDL_min(SDL_max(game->turn * way, 0) + 0.25f, 1);
    Controls controls = {.turn = game->turn,
                         .thrust = held[SDL_SCANCODE_UP] || held[SDL_SCANCODE_W],
                         .fire = held[SDL_SCANCODE_SPACE] || game->fire_tapped};
    game->fire_tapped = false;
    return controls;
}

static void advance(Game *game, float seconds) {
    View *view = &game->view;
    game->scene_seconds += seconds;
    if (game->options->bot && awaits_start(game)) start_next_level(game);
    if (game->scene != SCENE_PAUSE) sparks_step(view, seconds);
    if (game->scene != SCENE_PLAY) return;
    for (view->lead += seconds; view->lead >= TICK && game->scene == SCENE_PLAY;
         view->lead -= TICK) {
        Controls controls =
            game->options->bot ? bot_play(&game->bot, &game->world) : read_controls(game);
        world_step(&game->world, controls);
        view->thrusting = controls.thrust;
        sparks_from_events(view, &game->world);
        if (game->world.outcome == OUTCOME_OPEN) continue;
        level_finish(&game->world);
        enter(game, SCENE_RESULT);
    }
}

static void draw_result(const View *view, const World *world) {
    if (world->outcome != OUTCOME_WON) {
        const char *title = world->outcome == OUTCOME_WRECKED ? "WRECKED" : "OUT OF TIME";
        hud_draw_banner(view, INK_BOSS, title, "SPACE TO TRY AGAIN");
    } else if (world->level < LEVELS) {
        hud_draw_banner(view, INK_GOOD, "CLEARED", "SPACE FOR THE NEXT LEVEL");
    } else {
        hud_draw_banner(view, INK_FIRE, "VICTORY", "SPACE TO GO ROUND AGAIN");
    }
}

static void draw(const Game *game) {
    const View *view = &game->view;
    view_draw_sky(view);
    if (game->scene == SCENE_TITLE) {
        hud_draw_banner(view, INK_SHIP, "ROCKS", "ARROWS TO FLY    SPACE TO FIRE    P TO PAUSE");
        pen_text(view->renderer, (Vec){FIELD_WIDTH / 2, 430}, 12, ALIGN_CENTRE, INK_GOOD,
                 "H MENDS THE HULL    S IS A SHIELD    W IS WIDE FIRE");
        pen_text(view->renderer, (Vec){FIELD_WIDTH / 2, 490}, 18, ALIGN_CENTRE, INK_FIRE,
                 "PRESS SPACE");
    } else {
        view_draw_world(view, &game->world);
        hud_draw(view, &game->world);
    }
    if (game->scene == SCENE_PAUSE) hud_draw_banner(view, INK_SHIP, "PAUSED", "P TO GO ON");
    if (game->scene == SCENE_RESULT) draw_result(view, &game->world);
    SDL_RenderPresent(view->renderer);
}

static void run(const Options *options, SDL_Renderer *renderer) {
    Game game = {.options = options,
                 .bot = bot_new(options->skill, options->seed),
                 .world.dice = {options->seed},
                 .view.renderer = renderer};
    float speed = options->speed > 0 ? (float)options->speed : 1;
    Uint64 last = SDL_GetTicks64();
    for (read_events(&game); game.scene != SCENE_QUIT; read_events(&game)) {
        Uint64 now = SDL_GetTicks64();
        advance(&game, SDL_min(now - last, 100) / 1000.0f * speed); // a stall does not cost a ship
        last = now;
        draw(&game);
        if (SDL_GetTicks64() - now < 4) SDL_Delay(4); // for a screen that does not pace us
    }
}

bool window_play(const Options *options) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    bool opened = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                  SDL_CreateWindowAndRenderer(FIELD_WIDTH, FIELD_HEIGHT,
                                              SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI,
                                              &window, &renderer) == 0;
    if (opened) {
        SDL_SetWindowTitle(window, "Rocks");
        SDL_RenderSetLogicalSize(renderer, FIELD_WIDTH, FIELD_HEIGHT);
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
        run(options, renderer);
        SDL_DestroyRenderer(renderer);
        SDL_DestroyWindow(window);
    } else {
        fprintf(stderr, "rocks: cannot open a window: %s\n", SDL_GetError());
    }
    SDL_Quit();
    return opened;
}

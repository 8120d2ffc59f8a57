/* Plays Kobo Deluxe from inside, in place of three of SDL's functions, so that every run is the
 * same.
 *
 * Time is counted and never waited for. A tick is one pass of the game's loop over its events. The
 * bot goes through the menus by Return, flies at random, and after KOBO_TICKS prints a hash of
 * every tenth screen. KOBO_SKILL_STEPS moves that many lines down the skill menu. */
#include <SDL/SDL.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICK_MS = 30, MENU_PAUSE = 30, SKILL_MENU_TICK = 135, FLIGHT_TICK = 400, TURN_PAUSE = 15 };

static struct {
    Uint32 clock, dice;
    uint64_t hash;
    long tick;
    SDLKey arrow;
    SDL_Event events[16];
    int count, next; /* `next` passes `count` once the game has seen the end of a tick's events. */
} bot = {.clock = 1000, .dice = 1, .hash = 1469598103934665603u, .arrow = SDLK_UP, .next = 1};

static long setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

static void send(Uint8 type, SDLKey key) {
    bot.events[bot.count++].key = (SDL_KeyboardEvent){.type = type, .keysym.sym = key};
}

static void tap(SDLKey key) {
    send(SDL_KEYDOWN, key);
    send(SDL_KEYUP, key);
}

static void look(void) {
    const SDL_Surface *screen = SDL_GetVideoSurface();
    const Uint32 *pixel = screen->pixels, *end = pixel + screen->h * screen->pitch / sizeof *pixel;
    while (pixel < end) bot.hash = (bot.hash ^ *pixel++) * 1099511628211u;
}

static void turn(void) {
    send(SDL_KEYUP, bot.arrow);
    bot.dice = bot.dice * 1664525 + 1013904223;
    bot.arrow = (SDLKey[]){SDLK_UP, SDLK_LEFT, SDLK_DOWN, SDLK_RIGHT}[bot.dice >> 30];
    send(SDL_KEYDOWN, bot.arrow);
}

static void play_tick(void) {
    bot.count = bot.next = 0;
    bot.clock += TICK_MS;
    bot.tick++;
    if (bot.tick % 10 == 0) look();
    if (bot.tick >= setting("KOBO_TICKS")) {
        printf("SCREENS %016" PRIx64 "\n", bot.hash);
        exit(EXIT_SUCCESS);
    }
    for (long i = 0; bot.tick == SKILL_MENU_TICK && i < setting("KOBO_SKILL_STEPS"); i++)
        tap(SDLK_DOWN);
    if (bot.tick < FLIGHT_TICK && bot.tick % MENU_PAUSE == 0) tap(SDLK_RETURN);
    if (bot.tick >= FLIGHT_TICK && bot.tick % TURN_PAUSE == 0) turn();
}

Uint32 SDL_GetTicks(void) { return bot.clock++; }

void SDL_Delay(Uint32 ms) { bot.clock += ms; }

int SDL_PollEvent(SDL_Event *event) {
    if (bot.next > bot.count) play_tick();
    if (bot.next < bot.count) *event = bot.events[bot.next];
    return bot.next++ < bot.count;
}

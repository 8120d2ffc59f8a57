// The window, drawn with the pen from Rocks.
#include "screen.h"

#include <stdio.h>

#include "../rocks/src/pen.h"

static SDL_Window *window;
static SDL_Renderer *renderer;
static Uint64 shown_at;

static Ink ink(int colour) { return (Ink){colour >> 16, colour >> 8 & 255, colour & 255, 255}; }

void draw_box(float x, float y, float width, float height, int colour) {
    Vec corners[] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    Ink inside = ink_faded(ink(colour), 0.2f);
    pen_fill(renderer, corners[0], corners, 4, inside, inside);
    pen_loop(renderer, corners, 4, ink(colour));
}

void draw_disc(float x, float y, float radius, int colour) {
    pen_glow(renderer, (Vec){x, y}, radius * 1.6f, ink(colour));
    if (radius > 5) pen_ring(renderer, (Vec){x, y}, radius, ink(colour));
}

void draw_text(float x, float y, float height, int colour, const char *format, ...) {
    char text[80];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    pen_text(renderer, (Vec){x, y}, height, ALIGN_CENTRE, ink(colour), SDL_strupr(text));
}

bool screen_open(const char *title) {
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(SCREEN_WIDTH, SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE, &window,
                                    &renderer) != 0) {
        fprintf(stderr, "%s: cannot open a window: %s\n", title, SDL_GetError());
        return false;
    }
    SDL_SetWindowTitle(window, title);
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    shown_at = SDL_GetTicks64();
    return true;
}

bool screen_read(Stick *stick) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT) return false;
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    stick->x = held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT];
    stick->y = held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP];
    return !held[SDL_SCANCODE_ESCAPE];
}

float screen_show(void) {
    SDL_RenderPresent(renderer);
    SDL_SetRenderDrawColor(renderer, 8, 10, 22, 255);
    SDL_RenderClear(renderer);
    if (SDL_GetTicks64() - shown_at < 4) SDL_Delay(4); // for a screen that does not pace us
    Uint64 before = shown_at;
    shown_at = SDL_GetTicks64();
    return SDL_min(shown_at - before, 100) / 1000.0f; // a stall does not cost a life
}

void screen_close(void) { SDL_Quit(); }

// What the maze and Pong share: options, a fixed tick, a joystick, dice and a screen. Each is built
// with its aspects, since it has no behaviour without them.
#ifndef CABINET_H
#define CABINET_H

#include <stdbool.h>
#include <stddef.h>

#define TICK (1.0f / 64)

enum { SCREEN_WIDTH = 960, SCREEN_HEIGHT = 640 };
enum { WHITE = 0xe8eeff, GREY = 0x7f8aa8, BLUE = 0x4a7dff, RED = 0xff5468, GOLD = 0xffd04a };
enum { GREEN = 0x52e08a, ORANGE = 0xff9440 };

typedef struct {
    int x, y; // each -1, 0 or 1
} Stick;

typedef struct {
    const char *name;
    void (*start)(void);
    void (*tick)(Stick stick);
    void (*draw)(void);
} Cartridge;

extern bool bot_plays;
extern float bot_skill; // from 0 to 1

// Plays in a window, or with --bot prints the rounds won and a hash of all that was witnessed.
int cabinet_run(const Cartridge *cartridge, int argc, char **argv);
void game_over(bool won);
void witness(const void *bytes, size_t size);
float roll(void); // from 0 up to 1

void draw_box(float x, float y, float width, float height, int colour);
void draw_disc(float x, float y, float radius, int colour);
void draw_text(float x, float y, float height, int colour, const char *format, ...)
    __attribute__((format(printf, 5, 6)));

#endif

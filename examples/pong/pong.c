// Draws, reads keys and reports collisions. All that moves, scores or thinks is in pong.gs.
#include <math.h>

#include "../cabinet/cabinet.h"

typedef struct {
    float x, y; // of its centre
    float width, height;
    int score;
} Thing;

Thing ball, left, right;
const char *banner = "";

// What happens, for patterns to hear. Each is empty, since the game has no rules of its own.
void match_start(void) {}
void frame(float dt) { (void)dt; }
void player_steers(Thing *paddle, int way, float dt) { (void)paddle, (void)way, (void)dt; }
void robot_steers(Thing *paddle, float dt) { (void)paddle, (void)dt; }
void ball_meets_paddle(Thing *paddle) { (void)paddle; }
void ball_meets_wall(int way_back) { (void)way_back; }
void ball_passes(Thing *paddle) { (void)paddle; }

static bool overlap(const Thing *a, const Thing *b) {
    return 2 * fabsf(a->x - b->x) < a->width + b->width &&
           2 * fabsf(a->y - b->y) < a->height + b->height;
}

static void tick(Stick stick) {
    frame(TICK);
    if (bot_plays)
        robot_steers(&left, TICK);
    else
        player_steers(&left, stick.y, TICK);
    robot_steers(&right, TICK);

    if (overlap(&ball, &left)) ball_meets_paddle(&left);
    if (overlap(&ball, &right)) ball_meets_paddle(&right);
    if (ball.y < ball.height / 2) ball_meets_wall(1);
    if (ball.y > SCREEN_HEIGHT - ball.height / 2) ball_meets_wall(-1);
    if (ball.x < 0) ball_passes(&left);
    if (ball.x > SCREEN_WIDTH) ball_passes(&right);
    witness(&ball, sizeof ball);
}

static void draw_thing(const Thing *it, int colour) {
    draw_box(it->x - it->width / 2, it->y - it->height / 2, it->width, it->height, colour);
}

static void draw(void) {
    const float middle = SCREEN_WIDTH / 2.0f;
    for (int y = 10; y < SCREEN_HEIGHT; y += 40) draw_box(middle, y, 0, 20, GREY);
    draw_text(middle - 80, 40, 56, BLUE, "%d", left.score);
    draw_text(middle + 80, 40, 56, RED, "%d", right.score);
    draw_text(middle, 180, 28, GOLD, "%s", banner);
    draw_thing(&left, BLUE);
    draw_thing(&right, RED);
    draw_thing(&ball, WHITE);
}

int main(int argc, char **argv) {
    return cabinet_run(&(Cartridge){"pong", match_start, tick, draw}, argc, argv);
}

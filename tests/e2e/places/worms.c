#include <stdio.h>
#include <stdlib.h>

typedef struct worm {
    int health;
} Worm;

static int score;

static int roll(int sides) { return sides; }

static int set(int n) { return n; }

static void shoot(struct worm *worm) {
    worm->health -= 10;
    score++;
}

static void poison_all(Worm *worms) { worms[0].health = worms[0].health - 5; }

static void spawn(int n) { printf("%d %d\n", roll(12), abs(n)); }

int main(void) {
    Worm worm = {100};
    int i;
    for (i = 0; i < 4; i++) shoot(&worm);
    poison_all(&worm);
    worm.health -= 1;
    spawn(-4);
    printf("%d %d %d %d\n", worm.health, score, roll(12), set(1));
    return 0;
}

#include <stdio.h>

int fall(int health, int height);

static int health = 100;

static int climb(int rung) {
    health = fall(health, 30 * rung);
    printf("rung %d: %d\n", rung, health);
    return health > 0;
}

int main(void) {
    for (int rung = 1; rung <= 2; rung++) climb(rung);
    return 0;
}

/* A knight and an ogre trade blows, in three bouts. */
#include <stdbool.h>
#include <stdio.h>

typedef struct {
    int health;
} Knight;

static Knight knight;

static void begin_bout(int number) {
    knight.health = 50;
    printf("Bout %d: ", number);
}

static int ogre_strength(int number) { return 20 * number; }
static void knight_hurt(Knight *victim, int amount) { victim->health -= amount; }

static bool fight(int bout) {
    for (int ogre = ogre_strength(bout) - 10; ogre > 0 && knight.health > 0; ogre -= 10)
        knight_hurt(&knight, 11);
    return knight.health > 0;
}

int main(void) {
    for (int bout = 1; bout <= 3; bout++) {
        begin_bout(bout);
        bool won = fight(bout);
        printf("%s with %d\n", won ? "won" : "lost", knight.health);
    }
    return 0;
}

/* The game that every language case is woven into. A host in another language has the same names
 * and prints the same lines. */
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>

#define MAX_HULL 100
#define DRAG 0.25

typedef enum { SCOUT, FIGHTER, CARRIER } Kind;

typedef struct Ship {
    int hull;
    double speed;
    _Bool alive;
    Kind kind;
    char name[8];
    int cargo[3];
    struct Ship *target;
} Ship;

Ship fleet[2] = {{MAX_HULL, 1.5, 1, SCOUT, "Wren", {1, 2, 3}, &fleet[1]},
                 {40, 0.5, 0, CARRIER, "Ark", {4, 5, 6}, NULL}};
Ship *player = &fleet[0], *nobody;
const char *title = "Rocks", *no_title;
int score, prices[4] = {10, 20, 30, 40};
unsigned char level;
short depth;
unsigned coins;
uint64_t seed = 0xF000000000000001, ammo = 3;
float gravity = 2.5f;

static jmp_buf checkpoint;

void show(const char *text) { puts(text); }

/* Prints what it was given, and returns the hull that is left. */
int hit(Ship *ship, int amount) {
    printf("hit %d\n", amount);
    return ship->hull -= amount;
}

int twice(int n) { return 2 * n; }
uint64_t mix(uint64_t hash) { return hash; }
double half(double x) { return x / 2; }
_Bool is_even(int n) { return n % 2 == 0; }
int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
Ship *find(int index) { return index < 2 ? &fleet[index] : NULL; }
void greet(const char *name) { printf("hello %s\n", name); }
void refill(int *tank) { *tank += 50; }

void pickup_coin(int value) { score += value; }
void pickup_gem(int value, Kind finder) { score += value * (1 + (int)finder); }

void level_start(int number) { level = (unsigned char)number; }
_Bool level_play(int number) { return number < 3; }

/* panic leaves by the host's own kind of exception, and attempt catches it. */
void panic(void) { longjmp(checkpoint, 1); }
int risky(int n) {
    if (n < 0) panic();
    return n;
}
int descend(int levels, int n) {
    volatile char room[1000];
    room[0] = 0;
    return (levels ? descend(levels - 1, n) : risky(n)) + room[0];
}
/* Calls risky(n) from `levels` calls down. */
void attempt(int levels, int n) {
    if (setjmp(checkpoint))
        puts("caught");
    else
        printf("risky gave %d\n", descend(levels, n));
}

/* A case drives the game from advice on this. */
void run(void) {}

int main(void) {
    run();
    return 0;
}

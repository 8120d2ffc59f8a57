// The game of host.c, in C++: in a namespace, with a constant for a macro, and with exceptions.
#include <cstdio>
#include <stdint.h>

#define DRAG 0.25

namespace rocks {
const int MAX_HULL = 100;

enum Kind { SCOUT, FIGHTER, CARRIER };

struct Ship {
    int hull;
    double speed;
    bool alive;
    Kind kind;
    char name[8];
    int cargo[3];
    Ship *target;
};

Ship fleet[2] = {{MAX_HULL, 1.5, true, SCOUT, "Wren", {1, 2, 3}, &fleet[1]},
                 {40, 0.5, false, CARRIER, "Ark", {4, 5, 6}, NULL}};
Ship *player = &fleet[0], *nobody;
const char *title = "Rocks", *no_title;
int score, prices[4] = {10, 20, 30, 40};
unsigned char level;
short depth;
unsigned coins;
uint64_t seed = 0xF000000000000001, ammo = 3;
float gravity = 2.5f;

void show(const char *text);
int hit(Ship *ship, int amount);
int twice(int n);
uint64_t mix(uint64_t hash);
double half(double x);
bool is_even(int n);
int factorial(int n);
Ship *find(int index);
void greet(const char *name);
void refill(int *tank);
void pickup_coin(int value);
void pickup_gem(int value, Kind finder);
void level_start(int number);
bool level_play(int number);
void panic();
int risky(int n);
int descend(int levels, int n);
void attempt(int levels, int n);

void show(const char *text) { std::puts(text); }

int hit(Ship *ship, int amount) {
    std::printf("hit %d\n", amount);
    return ship->hull -= amount;
}

int twice(int n) { return 2 * n; }
uint64_t mix(uint64_t hash) { return hash; }
double half(double x) { return x / 2; }
bool is_even(int n) { return n % 2 == 0; }
int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
Ship *find(int index) { return index < 2 ? &fleet[index] : NULL; }
void greet(const char *name) { std::printf("hello %s\n", name); }
void refill(int *tank) { *tank += 50; }

void pickup_coin(int value) { score += value; }
void pickup_gem(int value, Kind finder) { score += value * (1 + finder); }

void level_start(int number) { level = static_cast<unsigned char>(number); }
bool level_play(int number) { return number < 3; }

struct Panic {};
void panic() { throw Panic(); }
int risky(int n) {
    if (n < 0) panic();
    return n;
}
int descend(int levels, int n) {
    volatile char room[1000];
    room[0] = 0;
    return (levels ? descend(levels - 1, n) : risky(n)) + room[0];
}
void attempt(int levels, int n) {
    try {
        std::printf("risky gave %d\n", descend(levels, n));
    } catch (const Panic &) {
        std::puts("caught");
    }
}

void run() {}
} // namespace rocks

int main() { rocks::run(); }

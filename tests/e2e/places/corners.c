/* Prints what no advice that only watches may alter. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SAME(a) a
#define SHOW(a) printf("%s = %d\n", #a, a)
#define HURT(unit) ((unit)->hp -= 1)

typedef struct {
    int x, y;
} Pair;

typedef struct Unit {
    int hp;
    unsigned bits : 3;
    unsigned char small;
    float speed;
    const char *name;
    struct Unit *next;
    __extension__ union { int inner; };
} Unit;

static Unit units[2], *current = units;
static struct {
    int hp;
    struct {
        short gold;
    } purse, chests[2];
} nameless;
static volatile int ticks;

static int say(int n) { return printf("%d ", n), n; }
static Unit *pick(int n) { return &units[say(n)]; }
static int swap(void) { return current = &units[current == units], current->hp += 100, 1; }
static Pair pair(int x, int y) {
    Pair made;
    made.x = x, made.y = y;
    return made;
}

static void writes(void) {
    int *address = &current->hp;
    pick(0)->hp = say(5);
    pick(1)->hp = say(6) + 1;
    pick(0)->hp += say(2);
    current->hp = swap();
    current->hp -= swap();
    say(pick(0)->hp++);
    say(--(pick(1)->hp));
    say(units[0].hp = units[1].hp = SAME(3));
    say((current->bits = 7) - 8 < 0);
    say(current->bits++), say(current->bits);
    say((units->small = 255, ++units->small));
    current->speed = 3, current->speed /= 2;
    current->name = "abc";
    say(*current->name++), say(*current->name);
    (current->next = units)->inner = 4;
    units[0] /* It goes on, and the next line keeps its number. */
        .hp *= 2;
    say(__LINE__);
    say(LARGER(current->hp--, 0));
    SHOW(current->hp += 1);
    HURT(current);
    nameless.hp = *address;
    say(nameless.purse.gold += 2), say(++nameless.chests[1].gold);
    ticks++;
    printf("%d %d %d %g %d\n", units[0].hp, units[1].hp, nameless.hp, current->speed, units->inner);
}

int main(void) {
    writes();
    assert(say(1));
    say(pair(say(1), say(2)).y + (int)sizeof say(3));
    say((int)strlen(__func__) + LARGER(say(4), 1));
    exit(0);
}

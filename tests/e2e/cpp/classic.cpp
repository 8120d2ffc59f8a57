#include <cstdio>

#include "fleet.h"

using namespace game;

static int wrecks;
int Ship::made = 0;
Ship::Ship(const std::string &called, int strength)
    : Body(), hull(strength), state(FLYING), name(called), cargo(2, 5) {
    made++;
}
Ship::~Ship() { made--; }
int Ship::push(int force) { return Body::push(force) + 1; }

namespace {
int speed = 3;
int weigh(const Body *body) { return body ? 10 : 0; }
int travel(int hours) { return hours * speed; }
void refuel(int &tank, const int litres) { tank += litres; }
int inspect(Ship &ship, Ship *other) { return ship.health() + (other ? 1 : 0) + weigh(other); }
int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
const char *whoami() { return __FUNCTION__; }
int guarded(int n) try {
    if (n < 0) throw n;
    return n;
} catch (int) {
    return -1;
}
int compare(const void *a, const void *b) { return a == b; }
int thrower(int n) { throw n; }
template <class Target> int attack(Target &target, int amount) { return target.hit(amount); }
} // namespace

extern "C" int plain(int n);
extern "C" int plain(int n) { return n; }

int main() {
    {
        Ship ship("Wren", 50);
        Body &body = ship;
        std::printf("constructor %d\n", ship.health());
        std::printf("overload %d", ship.hit(10));
        std::printf(" %d\n", ship.hit(0.5));
        std::printf("private %d static %d friend %d\n", ship.docked(), Ship::count(), peek(ship));
        std::printf("virtual %d\n", body.push(10));
        std::printf("string %s %d\n", ship.motto("!").c_str(),
                    static_cast<int>(ship.motto(std::string(300, '.')).size()));
        std::printf("objects %d", inspect(ship, 0));
        std::printf(" %d %s\n", ship.cargo[1], ship.title().c_str());
        std::printf("member of T %d\n", attack(ship, 1));
    }
    std::printf("destructor %d\n", wrecks);

    Vec v(1, 2);
    v[1] = 3;
    std::printf("operators %d %d %d %d", (v + v).x, (v * 2).y, v(1), static_cast<bool>(v));
    std::printf(" %d\n", v++.y);
    int tank = 1;
    refuel(tank, 10);
    std::printf("reference %d hidden %d\n", tank, travel(2));
    std::printf("templates %d %g %s", doubled(5), doubled(1.5), doubled(std::string("a")).c_str());
    Pool<short> pool;
    std::printf(" %d", pool.add(20000, 3));
    std::printf(" %d\n", pool.first());
    std::printf("recursion %d %s try %d C %d\n", fibonacci(4), whoami(), guarded(-5), plain(1));
    try {
        thrower(compare(&wrecks, 0));
    } catch (int n) {
        std::printf("thrown %d\n", n);
    }
}

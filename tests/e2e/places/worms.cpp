#include <cstdio>
#include <cstdlib>

static int score;

static int roll(int sides = 12) { return sides; }

static int set(int n) { return n; }

class Worm {
    int health;

  public:
    Worm() : health(100) {}
    void shoot() {
        health -= 10;
        score++;
    }
    static void poison_all(Worm *worms) { worms[0].health = worms[0].health - 5; }
    int age() { return health -= 1; }
};

static void spawn(int n) { std::printf("%d %d\n", roll(), std::abs(n)); }

int main() {
    Worm worm;
    for (int i = 0; i < 4; i++) worm.shoot();
    Worm::poison_all(&worm);
    int health = worm.age();
    spawn(-4);
    std::printf("%d %d %d %d\n", health, score, roll(12), set(1));
}

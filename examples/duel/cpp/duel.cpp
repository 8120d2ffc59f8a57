// A knight and an ogre trade blows, in three bouts.
#include <cstdio>

struct Ogre {
    static int healthFor(unsigned bout) { return 20 * static_cast<int>(bout); }
    int health;
};

struct Knight {
    void wound(const Ogre &, long damage) { health -= damage; }
    long health = 50;
};

class Arena {
  public:
    void open(unsigned bout) {
        knight = Knight();
        ogre.health = Ogre::healthFor(bout);
        std::printf("Bout %u: ", bout);
    }

    bool resolve() {
        while ((ogre.health -= 10) > 0 && knight.health > 0) knight.wound(ogre, 11);
        return knight.health > 0;
    }

    long health() const { return knight.health; }

  private:
    Knight knight;
    Ogre ogre{};
};

int main() {
    Arena arena;
    for (unsigned bout = 1; bout <= 3; bout++) {
        arena.open(bout);
        bool won = arena.resolve();
        std::printf("%s with %ld\n", won ? "won" : "lost", arena.health());
    }
}

// Prints what no advice that only watches may alter.
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace game {
int wave;
int say(int n) { return std::printf("%d ", n), n; }
constexpr int twice(int n) { return 2 * n; }
} // namespace game

struct Body {
    virtual ~Body() = default;
    virtual int weigh(int by, float scale = 1.5F) const { return static_cast<int>(float(by) * scale); }
    static int count;
    unsigned bits : 3;

  protected:
    int hp = 10;
};
int Body::count;

struct Ship : Body {
    int fuel = game::say(1);
    std::string name = "ship";
    explicit Ship(int n) : fuel(game::say(n)) { count++, bits = 7; }
    int weigh(int by, float scale) const override { return Body::weigh(by) + int(scale); }
    int &hurt(int n) { return this->Body::hp -= n; }
    int heal() {
        return [this] { return hp++; }();
    }
    const std::string &title() const { return name; }
};

template <typename T> struct Box {
    int uses = 0;
    T item{};
    void put(T next) { uses += 1, item = next, game::say(-uses), uses < next ? uses++ : 0; }
};

struct __attribute__((packed)) Packet {
    char kind;
    struct Part {
        int size;
    } part;
    int sum;
};

static std::string greet(std::string who, const std::string &how) { return how + who; }
static std::unique_ptr<Ship> launch(std::unique_ptr<Ship> ship) { return ship; }
static void refill(int &fuel) { fuel = 50; }

int main() {
    using namespace game;
    std::unique_ptr<Ship> ship = launch(std::unique_ptr<Ship>(new Ship(3)));
    std::vector<int> list;
    int sized[twice(1)] = {};
    ship->hurt(2) -= 1;
    say(ship->heal());
    say(ship->hurt(sized[0]));
    (ship->fuel = 4) += 2;
    (say(8), *ship).fuel -= say(9);
    say(ship->fuel--);
    say(ship->bits++), say(ship->bits);
    refill(ship->fuel);
    wave += ship->fuel;
    list.push_back(static_cast<Body &>(*ship).weigh(4));
    say(list.at(0) + Ship(5).weigh(2, 1) + wave + Body::count);
    Box<int>().put(3);
    Packet packet = {};
    packet.part.size = 6;
    say(packet.sum += packet.part.size);
    std::puts(greet(ship->title(), "a ").c_str());
    say(&ship->title() == &ship->name);
    say(__LINE__);
}

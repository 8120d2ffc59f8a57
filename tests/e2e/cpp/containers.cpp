// What a game keeps its things in: the standard containers, and an engine's own.
#include <bitset>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

struct Weapon {
    int damage;
    int boost(int by) { return damage += by; }
};

template <class T> class Ref {
    T *pointer;

  public:
    int damage = -1;
    explicit Ref(T *to = nullptr) : pointer(to) {}
    explicit operator bool() const { return pointer; }
    T *operator->() const { return pointer ? pointer : throw "null handle"; }
};

template <class T> struct Array {
    T items[2];
    int Num() const { return 2; }
    bool Contains(const T &) const { return false; }
    T operator[](int index) const { return items[index]; }
    T &operator[](int index) { return index < 2 ? items[index] : throw "past the end"; }
};

template <class Key, class T> struct Table {
    Key key;
    T value;
    int size() const { return 1; }
    bool has(const Key &wanted) const { return wanted == key; }
    T &operator[](const Key &wanted) { return has(wanted) ? value : throw "no such key"; }
};

enum class Slot { Hand, Back };

static Weapon sword{1}, axe{2}, bow{3};
static std::map<std::string, float> stats{{"speed", 1.0f}, {"jump", 1.0f}};
static const std::map<int, std::string> titles{{7, "seven"}};
static std::unordered_map<Slot, Weapon> worn{{Slot::Hand, {10}}};
static std::map<std::string, std::vector<int>> waves{{"cave", {1, 2}}};
static std::map<int, std::shared_ptr<Weapon>> owned{{1, std::make_shared<Weapon>(Weapon{5})}};
static std::vector<Weapon> rack{{1}, {2}}, sold;
static std::optional<Weapon> spare{Weapon{4}}, lost;
static Ref<Weapon> held(&sword), dropped;
static Array<int> ammo{{5, 6}};
static Array<Weapon> racked{{{7}, {8}}};
static Table<int, int> loot{40, 1};
static std::map<unsigned char, int> lanes{{0, 1}, {255, 2}};
static std::map<unsigned long, int> by_id{{0, 1}, {~0UL, 2}};
static unsigned long last_id = ~0UL;
static std::bitset<4> keys{1};
static std::unique_ptr<int[]> scores(new int[2]{3, 4}), unscored;
static std::string name = "Wren";

struct Hero {
    float own = 1;
    Array<int> bag{{1, 2}};
    float pace() const { return own; }
    float &pace() { return own; }
};
static Hero hero;
std::string &nick() { return name; }
Weapon &best() { return axe; }
Ref<Weapon> find(bool found) { return Ref<Weapon>(found ? &bow : nullptr); }
std::map<std::string, float> &stats_of() { return stats; }

void show(const char *text) { std::puts(text); }
void change() {}
void miss() {}
void look(const Hero &) {}

int main() {
    change();
    miss();
    look(hero);
    std::printf("%zu %zu %zu %g %d\n", stats.size(), worn.size(), waves.size(), double(stats["speed"]), sword.damage);
}

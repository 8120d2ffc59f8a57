// What C++98 has. Each line of the game's output names a feature, and classic.gs changes it.
#ifndef FLEET_H
#define FLEET_H
#include <string>
#include <vector>

#define ARMOUR 7

namespace game {
struct Vec {
    int x, y;
    Vec(int ax, int ay) : x(ax), y(ay) {}
    Vec operator+(const Vec &other) const { return Vec(x + other.x, y + other.y); }
    Vec operator*(int scale) const { return Vec(x * scale, y * scale); }
    int &operator[](int axis) { return axis ? y : x; }
    int operator()(int weight) const { return (x + y) * weight; }
    operator bool() const { return x || y; }
    Vec operator++(int) { return Vec(x++, y); }
};

class Body {
  public:
    Body() : mass(2) {}
    virtual ~Body() {}
    virtual int push(int force) { return force / mass; }

  protected:
    int mass;
};

class Ship : public Body {
    enum State { FLYING, DOCKED };
    int hull;
    State state;
    std::string name;
    static int made;
    void set(State next) { state = next; }

  public:
    std::vector<int> cargo;
    Ship(const std::string &called, int strength);
    ~Ship();
    int push(int force);
    int hit(int amount) { return hull -= amount; }
    int hit(double share) { return hull -= static_cast<int>(hull * share); }
    int health() const { return hull; }
    bool docked() const { return state == DOCKED; }
    Vec position() const { return Vec(hull, 1); }
    const std::string &title() const { return name; }
    std::string motto(std::string ending) const { return name + ending; }
    static int count() { return made; }
    friend int peek(const Ship &ship) { return ship.hull; }
};

template <class T> T doubled(T value) { return value + value; }

template <class T> class Pool {
    std::vector<T> items;
    int limit;

  public:
    Pool() : items(), limit(2) {}
    bool add(T item, int copies) {
        if (static_cast<int>(items.size()) + copies > limit) return false;
        items.insert(items.end(), static_cast<unsigned>(copies), item);
        return true;
    }
    T first() const { return items[0]; }
};
} // namespace game
#endif

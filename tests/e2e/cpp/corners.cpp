// Heads and bodies that are hard to wrap. It checks itself, and must do so with every function woven.
#include <cstdlib>
#include <cstring>

#define CHECK(test) ((test) ? (void)0 : std::exit(__LINE__))

// A partial specialization that returns itself.
template <class> struct Slot;
template <class R, class... A> struct Slot<R(A...)> {
    int uses = 0;
    template <class F> Slot &operator=(const F &) { return ++uses, *this; }
    Slot *self() { return this; }
    Slot copy() const;
    struct Part {
        Slot *owner;
        Slot &up() { return *owner; }
        Part &same() { return *this; }
    };
};
template <class R, class... A> Slot<R(A...)> Slot<R(A...)>::copy() const { return *this; }

// Names that hide the result's type.
struct node {
    node *link;
};
node *next(node *node) { return node->link; }
struct Kind {
    int n;
};
struct Ship {
    struct Kind {};
    ::Kind kind();
    const char *name() { return __builtin_FUNCTION(); }
    operator const char *() { return __builtin_FUNCTION(); }
};
Kind Ship::kind() { return {3}; }

// Results that are hard to spell.
int row[2] = {1, 2};
int (&whole_row())[2] { return row; }
int one() { return 1; }
int (*pick())() { return one; }
int (&pick_again())() { return one; }
int Kind::*field() { return &Kind::n; }
struct {
    int n;
} nameless;
decltype(nameless) &get_nameless() { return nameless; }
auto &deduced() { return nameless; }
decltype(auto) kept() { return (row[0]); }
auto maker(int n) {
    return [n] { return n; };
}
template <class T> auto twice(T n) -> decltype(n + n) { return n + n; }
template <class T> decltype(auto) first(T &all) { return all[0]; }
template <class... T> int count(T... all) { return sizeof...(all); }
template <class T> T last(T only) { return only; }
template <class T, class... U> auto last(T, U... rest) { return last(rest...); }
volatile int port;
volatile int &get_port() { return port; }
int &&moved(int &n) { return static_cast<int &&>(n); }

// Classes that keep their making to themselves.
class Secret {
    Secret() {}
    Secret(const Secret &) {}

  public:
    static Secret make() { return Secret(); }
};
struct Marked {
    Marked() {}
    explicit Marked(Marked &&) noexcept {}
};
Marked marked() { return Marked(); }

// A lambda inside the body has a `return` and a name of its own.
struct Hand {
    int cards = 5;
    Hand() {}
    Hand(const Hand &other) : cards(other.cards) {}
    Hand(Hand &&other) : cards(other.cards) { other.cards = 0; }
};
Hand peek(Hand hand) {
    auto look = [&] { return hand; };
    CHECK(look().cards == 5 && hand.cards == 5);
    return (hand);
}

// A parameter that is returned as another type is moved from.
struct Coin {
    operator Kind() & { return {1}; }
    operator Kind() && { return {2}; }
};
Kind spend(Coin coin) { return coin; }

int main() {
    Slot<int(int)> slot;
    (slot = 1) = 2.0;
    Slot<int(int)>::Part part{&slot};
    CHECK(slot.self()->copy().uses == 2 && &part.same().up() == &slot);

    node end{nullptr};
    Ship ship;
    CHECK(!next(&end) && ship.kind().n == 3 && !std::strcmp(ship.name(), "name"));
    CHECK(!std::strcmp(ship, "operator const char*") || !std::strcmp(ship, "operator const char *"));

    CHECK(whole_row()[1] == 2 && pick()() == 1 && pick_again()() == 1 && Kind{4}.*field() == 4);
    CHECK(&get_nameless() == &nameless && &deduced() == &nameless && &kept() == row);
    CHECK(maker(6)() == 6 && twice(2) == 4 && &first(row) == row && count(1, 2) == 2);
    CHECK(last(1, 'a', 2.5) == 2.5 && &get_port() == &port && moved(row[1]) == 2);

    Secret::make();
    marked();
    CHECK(peek(Hand()).cards == 5);
    CHECK(spend(Coin()).n == 2);
}

// Each line counts the copies and moves of one call, which advice that only reports must not change.
#include <cstdio>
#include <memory>
#include <vector>

static int copies, moves;

template <bool is_noexcept> struct Counted {
    int cards = 5;
    Counted() {}
    Counted(const Counted &) { copies++; }
    Counted(Counted &&) noexcept(is_noexcept) { moves++; }
    int count() const { return cards; }
};
using Hand = Counted<true>;
using Deck = Counted<false>;

struct Lock {
    Lock() {}
    Lock(Lock &&) = delete;
};

// It declares a copy that does not compile.
struct Pile {
    std::vector<std::unique_ptr<int>> cards;
    ~Pile() {}
};

Hand deal() { return Hand(); }
Deck shuffle(bool fails) { return fails ? throw 1 : Deck(); }
const Hand fixed() { return Hand(); }
Hand named() {
    Hand hand;
    return hand;
}
Deck seen() { return Deck(); }
Hand relay(Hand hand) { return hand; }
Deck inspect(Hand hand) { return hand.count() + hand.cards ? Deck() : Deck(); }
Lock lock() { return Lock(); }
Pile pile() { return Pile(); }
template <class T> T make() { return T(); }

#define COUNT(call)                                                                                \
    copies = moves = 0;                                                                            \
    call;                                                                                          \
    std::printf("%s: %d copies, %d moves\n", #call, copies, moves)

int main() {
    COUNT(deal());
    COUNT(shuffle(false));
    COUNT(try { shuffle(true); } catch (int){});
    COUNT(fixed());
    COUNT(named());
    COUNT(seen());
    COUNT(relay(Hand()));
    COUNT(inspect(Hand()));
    COUNT(lock());
    COUNT(pile());
    COUNT(make<Deck>());
    COUNT(make<Lock>());
    COUNT(make<void>());
    COUNT(make<int>());
}

// What came after C++98. Each line of the output names a feature, and modern.gs changes it.
#include <cstdarg>
#include <cstdio>
#include <memory>
#include <string>

namespace game {
inline namespace v2 {
enum class Kind : unsigned char { Scout, Carrier };

struct Counted {
    static int copies;
    int value = 1;
    Counted() = default;
    Counted(const Counted &other) : value(other.value) { copies++; }
    Counted(Counted &&other) noexcept : value(other.value) { other.value = 0; }
};
int Counted::copies;

struct Gun {
    int power = 4;
    int fire() const & noexcept { return power; }
    int fire() && noexcept { return -power; }
};

struct Spawner final {
    int rate;
    explicit Spawner(int every) : Spawner(every, 1) {}
    Spawner(int every, int scale) : rate(every * scale) {
        if (rate > 1000) return;
        rate++;
    }
};
} // namespace v2

static std::unique_ptr<Gun> make_gun() { return std::unique_ptr<Gun>(new Gun); }
static std::unique_ptr<Gun> upgrade(std::unique_ptr<Gun> gun, int by) {
    gun->power += by;
    return gun;
}
static Counted relay(Counted counted) { return counted; }
static int consume(std::string text) {
    const std::string taken = std::move(text);
    return static_cast<int>(taken.size());
}
static int take(std::string &&text) { return static_cast<int>(text.size()); }
static auto rank(Kind kind) noexcept -> int { return static_cast<int>(kind); }
template <class... Rest> static int count(int first, Rest &&...rest) {
    return first + static_cast<int>(sizeof...(rest));
}
template <class F> static auto call(F &&function) -> decltype(function()) { return function(); }
static int sum(int n, ...) {
    va_list list;
    va_start(list, n);
    int total = 0;
    while (n--) total += va_arg(list, int);
    va_end(list);
    return total;
}
static int tickets() {
    static int next;
    auto draw = [] { return ++next; };
    return draw();
}
} // namespace game

int main() {
    using namespace game;
    std::printf("move-only %d\n", upgrade(make_gun(), 1)->power);
    std::printf("copies %d", relay(Counted()).value);
    std::printf(" %d\n", Counted::copies);
    std::printf("as it came %d rvalue %d\n", consume("abc"), take("ab"));
    Gun gun;
    std::printf("qualified %d %d\n", gun.fire(), Gun().fire());
    static_assert(noexcept(rank(Kind::Scout)), "it stays noexcept");
    std::printf("enum %d constructors %d\n", rank(Kind::Scout), Spawner(5).rate);
    int seen = 0;
    call([&] { seen++; });
    call([&]() -> int & { return seen; })++;
    std::printf("pack %d callable %d variadic %d\n", count(1, 'a', 2.0), seen, sum(2, 3, 4));
    std::printf("static %d\n", tickets());
}

// Constant expressions and deduced results, from C++14. constant.gs changes each at run time.
#include <cstdio>

constexpr int square(int n) { return n * n; }
constexpr int cube(int n) { return n * square(n); }
template <int scale> constexpr int scaled(int n) { return n * scale; }
struct Point {
    int x;
    constexpr explicit Point(int at) : x(at) {}
    constexpr Point moved(int by) const { return Point(x + by); }
};
static_assert(cube(2) == 8 && scaled<3>(2) == 6 && Point(1).moved(2).x == 3, "no advice here");

static int cell;
static auto half(int n) { return n / 2.0; }
static decltype(auto) slot() { return (cell); }
static auto adder(int n) {
    return [n](int m) { return n + m; };
}
template <class T> static auto negated(T value) { return -value; }

#if __cplusplus > 201703L
#include <coroutine>
struct Task {
    struct promise_type {
        Task get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_value(int value) { cell = value; }
        void unhandled_exception() {}
    };
};
template <class T>
concept Small = sizeof(T) <= 4;
static Task later(int n) { co_return n; }
static int narrow(Small auto value, int n) requires(sizeof value > 1) { return value + n; }
#else
static void later(int n) { cell = n; }
static int narrow(int value, int n) { return value + n; }
#endif

int main(int one, char **) {
    std::printf("constexpr %d %d %d\n", cube(one + 1), scaled<3>(one), Point(one).moved(one).x);
    slot() = 5;
    std::printf("auto %g %d %d %d\n", half(3), cell, adder(1)(2), negated(4));
    later(1);
    std::printf("coroutine %d concept %d\n", cell, narrow(1, 2));
}

Aspect Classic {
    BEFORE Ship::Ship(string called, int strength) { strength = strength * 2; }
    AFTER Ship::Ship(*) { cargo[1] = hull + len(cargo); }
    AFTER ~Ship() { wrecks += 1 + made; }
    BEFORE game::Ship::hit(int amount) { amount -= ARMOUR; set(DOCKED); }
    AFTER Ship.hit(float share) { result = result + this.mass; }
    AFTER Ship::count() { result = made * 100; }
    AFTER peek(Ship ship) { result = -ship.hull; }
    DURING compare(*) { return proceed() + 4; }
    DURING Body::push(int force) { return proceed() + proceed(); }
    AFTER Ship::push(*) { result = result * 10; }
    DURING motto(string ending) {
        if (len(ending) > 100) return proceed();
        return title() + " " + proceed() + ending;
    }
    AFTER Ship::title() { report title = result; }
    DURING inspect(Ship ship, Ship *other) {
        return ship.position().x + ship.cargo[5] + other.position().y + weigh(&ship);
    }
    BEFORE attack(/? target, int amount) { amount = target.health() + ARMOUR + 2; }

    AFTER Vec::operator+(Vec other) { result.x = other.y; }
    BEFORE Vec::operator*(int scale) { scale += 1; }
    BEFORE operator[](int axis) { axis = 0; }
    AFTER operator[](*) { report old = result; }
    DURING Vec::operator()(int weight) { return x - y; }
    AFTER Vec::operator bool() { result = !result; }
    DURING Vec::operator++(int) {}

    BEFORE refuel(int tank, int litres) { tank *= 100; litres += 5; }
    BEFORE travel(int speed) { speed += ::speed; }
    BEFORE doubled(int value) { value += 1; }
    DURING doubled(float value) { return proceed() + 0.25; }
    BEFORE doubled(string value) { value = value + "b"; }
    DURING Pool::add(/? item, int copies) { limit = copies; item = item * 2; return proceed(); }
    AFTER fibonacci(int n) { if (n == 1) result = 10; }
    AFTER whoami() {}
    AFTER guarded(int n) { result *= 2; }
    AFTER plain(int n) { result += 1; }
    DURING thrower(int n) { n += 1; proceed(); }
    AFTER main() {}
}

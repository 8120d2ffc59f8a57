Aspect Modern {
    AFTER make_gun() { result.power = 10; }
    DURING upgrade(Gun gun, int by) { by = gun.power + make_gun().power; return proceed(); }
    AFTER relay(Counted counted) { result.value += 1; }
    AFTER consume(string text) { result += len(text) * 10; }
    DURING take(string text) { text = text + "cd"; return proceed(); }
    AFTER game::Gun::fire() { result *= 2; }
    DURING rank(Kind kind) { kind = Kind::Carrier; return proceed(); }
    BEFORE Spawner::Spawner(int every) { every += 1; }
    AFTER Spawner::Spawner(int every, int scale) { rate *= 10; }
    AFTER count(int first) { result += 100; }
    DURING call(*) { proceed(); proceed(); }
    DURING sum(int n) { return proceed() + proceed(); }
    DURING tickets() { proceed(); return proceed(); }
}

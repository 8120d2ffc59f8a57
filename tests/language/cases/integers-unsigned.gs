// The host's seed is 0xF000000000000001, and its ammo 3. Both are unsigned, with 64 bits.
Aspect Case {
    param int seven = 7;
    var int last;
    DURING run() {
        show("" + seed); // prints: 17293822569102704641
        show((seed > 1000) + " " + (seed < ammo) + " " + (ammo > -1)); // prints: true false true
        show((seed > 0xF000000000000000) + " " + (seed <= 0xE000000000000000)); // prints: true false
        show(div(seed, 10) + " " + seed % 10); // prints: 1729382256910270464 1
        show(div(seed, -seven) + " " + div(seven, seed)); // prints: -2470546081300386377 0
        show("" + seed / 2); // prints: 8.6469112845514e+18
        show((seed >> 60) + " " + ~seed); // prints: 15 1152921504606846974
        show((seed + 1) + " " + (seed - 1)); // prints: 17293822569102704642 17293822569102704640
        show("" + seed * 3); // prints: 14987979559889010691
        show(min(seed, seven) + " " + max(seed, -1)); // prints: 7 17293822569102704641
        show("" + abs(seed)); // prints: 17293822569102704641
        show((ammo - 5) + " " + -ammo + " " + (ammo - 5 < 0)); // prints: -2 -3 true
        show("" + seed % (seven - 7)); // fault: divide
        // prints: 0
        show("" + (ammo ? seed : -1)); // prints: 17293822569102704641

        int most = 0;
        for i in 1..2 {
            show("" + most);
            if (seed > most) most = seed;
        }
        // prints: 0
        // prints: 17293822569102704641
        most = -4;
        last = seed;
        show(most + " " + (last == seed)); // prints: -4 true

        score = seed; // fault: clamp
        ammo -= 5; // fault: clamp
        seed += 2;
        show(score + " " + ammo + " " + seed); // prints: 2147483647 0 17293822569102704643
        seed = 1e19;
        ammo = 1e20; // fault: clamp
        show(seed + " " + ammo); // prints: 10000000000000000000 18446744073709551615
        seed = 0x8000000000000000;
        show("" + mix(seed)); // prints: 9223372036854775808
    }
}

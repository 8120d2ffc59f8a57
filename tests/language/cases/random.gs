// env: GAMESPECT_SEED=1234567
// SplitMix64 from this seed starts 6457827717110365317, 3203168211198807973, 9817491932198370423.
Aspect Case {
    DURING run() {
        for i in 1..3 { show("" + floor(random() * 1000000)); }
    }
}
// prints: 350079
// prints: 173644
// prints: 532207

// env: GAMESPECT_SEED=0
// SplitMix64 from 0 starts e220a8397b1dcdaf, 6e789e6aa1b965f4, 06c45d188009454f. These are the top
// 53 bits of each.
Aspect Case {
    DURING run() {
        for i in 1..3 { show("" + floor(random() * 9007199254740992.0)); }
    }
}
// prints: 7956156453446585
// prints: 3886858653415212
// prints: 238094247788840

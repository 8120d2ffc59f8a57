Aspect First {
    AFTER hit(*) { show("after first"); }
    DURING hit(*) { show("enter first"); proceed(); show("leave first"); }
    BEFORE hit(*) { show("before first"); }
}
Aspect Second {
    BEFORE hit(*) { show("before second"); }
    DURING hit(*) { show("enter second"); proceed(); show("leave second"); }
    AFTER hit(*) { show("after second"); }
    DURING run() { show("left " + hit(player, 1)); }
}
// prints: before first
// prints: before second
// prints: enter first
// prints: enter second
// prints: hit 1
// prints: leave second
// prints: leave first
// prints: after second
// prints: after first
// prints: left 99

Aspect Case {
    AFTER twice(int n) { result = result + n; }
    AFTER is_even(int n) { result = !result; }
    AFTER find(int index) { if (!result) result = player; }
    DURING run() {
        show("" + twice(5)); // prints: 15
        if (is_even(3)) show("even"); // prints: even
        show(find(7).name); // prints: Wren
    }
}

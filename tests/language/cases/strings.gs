Aspect Case {
    param string greeting = "hi";
    var string last = "none";
    BEFORE greet(char *name) {
        if (name == "Ann") name = "Bea";
        last = name;
    }
    DURING run() {
        show(greeting + " " + 3 + " " + 0.5 + " " + title); // prints: hi 3 0.5 Rocks
        show(1 + 2 + "!" + 1 + 2); // prints: 3!12
        show(last); // prints: none
        greet("Ann"); // prints: hello Bea
        show(last + len(last)); // prints: Bea3
        string text = "a";
        text += text;
        text = "<" + text + ">";
        show(text); // prints: <aa>
        if (text != "<aa" && text == "<a" + "a>") show("equal"); // prints: equal
        player.name = "Kite";
        show(player.name); // prints: Kite
    }
}

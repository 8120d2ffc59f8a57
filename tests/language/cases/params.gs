// env: GAMESPECT_SET=speed=2.5,weather=Storm
Aspect Case {
    param bool shields = true live;
    param int lives = 3 range 1..9;
    param float speed = 1 range 0.25..4;
    param string motto = "onward";
    param enum(Calm, Storm) weather = Calm;
    DURING run() {
        if (shields) show(lives + " " + speed + " " + motto); // prints: 3 2.5 onward
        if (weather == Storm && weather != Calm) show("storm"); // prints: storm
    }
}

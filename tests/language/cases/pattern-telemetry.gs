Pattern Door {
    clock twice(int dt);
    ends level_start(*);
    state Shut { after 3 { goto Open; } }
    state Open { BEFORE is_even(int n); }
}
Aspect Case {
    quiet DURING run() {
        is_even(1);
        twice(2); // hit: report Door {"instance":1,"from":"","to":"Shut","seconds":0}
        is_even(2);
        twice(2); // hit: report Door {"instance":1,"from":"Shut","to":"Open","seconds":4}
        is_even(3); // hit: before is_even {"n":3,"state":"Open"}
        twice(1);
        level_start(1); // hit: report Door {"instance":1,"from":"Open","to":"","seconds":1}
        twice(1); // hit: report Door {"instance":2,"from":"","to":"Shut","seconds":0}
    }
}

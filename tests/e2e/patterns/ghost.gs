// Only tells ghost.c what happens.
Pattern Ghost {
    on message Alarm { ghosts_alarm(); }
}
Aspect Calls {
    quiet AFTER ghost_update(Actor *a, float dt) { ghost_think(a, dt); }
    quiet AFTER ghost_meets_hero(Actor *a) { ghost_meet(a); }
    quiet AFTER hero_eats_pill() { ghosts_frighten(); }
    quiet AFTER place_actors() { ghosts_forget(); }
}

// A pacing director: enemies grow faster until the player is under stress, stay so for a moment,
// and then ease off. A spec says where its names live, as examples/rocks/director.cspect does:
//
//     C void world_step(*)                      tick
//     C void level_start(*)                     level_started
//     C void ship_hit(Ship *, int amount)       hurt
//     C void rock_spawn(Rock *, float speed)    enemy_spawned
//     C BIND TICK = engine.dt
Pattern Director (Pacing) {
    /// The recent damage that counts as a peak.
    param float director_peak_stress = 40 range 1..1000;
    /// The share of stress that fades each second.
    param float director_calming = 0.1 range 0..1;
    /// Seconds from the usual speed to the fastest.
    param float director_build_seconds = 25 range 1..300;
    param float director_peak_seconds = 3 range 0..60;
    param float director_relax_seconds = 8 range 0..120;
    /// Enemies' speed at a peak, as a multiple of the usual.
    param float director_fastest = 1.5 range 1..4;
    /// Enemies' speed while the player rests.
    param float director_slowest = 0.6 range 0.1..1;
    var float stress;

    clock tick(*) by engine.dt;
    ends level_started(*);
    on hurt(float amount, *) { stress += amount; }
    update { stress -= stress * director_calming * engine.dt; }

    state BuildUp {
        quiet BEFORE enemy_spawned(float speed, *) {
            speed *= lerp(1, director_fastest, state.seconds / director_build_seconds);
        }
        when (stress >= director_peak_stress) or after director_build_seconds { goto Peak; }
    }
    state Peak {
        quiet BEFORE enemy_spawned(float speed, *) { speed *= director_fastest; }
        after director_peak_seconds { goto Relax; }
    }
    state Relax {
        quiet BEFORE enemy_spawned(float speed, *) { speed *= director_slowest; }
        after director_relax_seconds and when (stress < director_peak_stress / 2) { goto BuildUp; }
    }
}

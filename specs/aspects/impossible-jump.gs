// A design rule for levels that are built or generated a platform at a time: the player can reach
// each from the last. Set the first three parameters to the game's own, in its own units, and say
// in a spec which function places a platform:
//
//     C add_platform(Level *, float gap, float rise) place_platform
Aspect ImpossibleJump (Movement) {
    /// The upward speed at which a jump starts.
    param float jump_speed = 10 range 0.001..100000;
    /// The speed across while in the air.
    param float jump_run_speed = 8 range 0.001..100000;
    /// The downward acceleration.
    param float jump_gravity = 20 range 0.001..100000;
    /// A repaired jump takes this share of the best that the player can do.
    param float jump_comfort = 0.9 range 0.1..1;
    /// Move the platform, as well as raising the alert.
    param bool jump_repairs = true;

    BEFORE place_platform(float gap, float rise, *) {
        float highest = jump_speed * jump_speed / (2 * jump_gravity);
        if (rise > highest) {
            alert("impossible jump: a rise of " + rise + ", and the player reaches " + highest);
            if (!jump_repairs) return;
            rise = highest * jump_comfort;
        }

        // The player lands on the way down.
        float falling = sqrt(max(0, 2 * jump_gravity * (highest - rise)));
        float farthest = jump_run_speed * (jump_speed + falling) / jump_gravity;
        if (abs(gap) > farthest) {
            alert("impossible jump: a gap of " + abs(gap) + ", and the player reaches " + farthest);
            if (jump_repairs) gap = (gap < 0 ? -1 : 1) * farthest * jump_comfort;
        }
    }
}

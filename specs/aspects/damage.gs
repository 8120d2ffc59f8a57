// One slider for all damage. A spec says which functions deal it:
//
//     C ship_hit(Ship *, int amount) hurt
Aspect DamageMultiplier (Damage) {
    /// Multiplies all damage.
    param float damage_multiplier = 1 range 0..10;

    BEFORE hurt(float amount, *) {
        if (damage_multiplier != 1) amount *= damage_multiplier;
    }
}

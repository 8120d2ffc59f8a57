game "maze";

// A round is one attempt to eat every dot.
Pattern Rules (Rules) {
    param int first_lives = 3 range 1..9;
    /// Tiles a second.
    param float hero_speed = 4.6 range 2..10;
    var float played;

    clock maze_update(float dt);
    ends maze_start();

    action finish(bool won) {
        round.seconds = played;
        round.record("score", score);
        round.end(won);
        game_over(won);
        goto Over;
    }

    state Playing {
        enter { round.begin("Maze"); lives = first_lives; score = 0; }
        update { played += dt; hero.speed = hero_speed; }
        on hero_eats_dot() { score += 10; }
        on maze_cleared() { finish(true); }
        on hero_caught() {
            lives -= 1;
            if (lives == 0) finish(false);
            place_actors();
        }
    }
    state Over {}
}

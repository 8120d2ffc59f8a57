Aspect A {
    param float harm = 1 range 0.25..4;
    param float loose = 1;
    param bool fog = true;
    param int bats[cave 1..2] = 1 range 0..9;
    var int deaths;
    AFTER heal(*) { round.record("hull", 1); }

    goal win_rate = 0.6 per player, lowered by harm;
    goal win_rate = 0.5 per player; // error: the goal 'win_rate per player' is already declared at a.gs:9
    goal win_rate = 60; // error: a target for win_rate is from 0.02 to 0.98
    goal winrate = 0.5; // error: no advice records 'winrate'; did you mean 'win_rate'?
    goal hul = 3; // error: did you mean 'hull'?
    goal seconds = 0; // error: must be more than 0
    goal seconds = 9 per label, step 2; // error: a step is a share of each range
    goal hull = 3,
        lowered by harn, // error: unknown parameter 'harn'; did you mean 'harm'?
        loose, // error: it has no range
        fog, // error: it is not a number
        bats, // error: it is a table
        deaths, // error: 'deaths' is a var, and a goal moves only parameters
        harm raised by harm; // error: the goal names harm twice

    difficulty Easy {
        goal win_rate = 0.8 per player;
        goal win_rate = 0.9 per player; // error: Easy already has a target for 'win_rate per player'
        goal win_rate = 0.8 per label; // error: no goal outside a difficulty is for win_rate per label
    }
    difficulty Hard { goal win_rate = 1 per player; } // error: from 0.02 to 0.98
}

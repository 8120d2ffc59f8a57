Aspect A {
    goal win_rate = 60%; // error: write a share, as in 0.6 for 60%
    goal win_rate = high; // error: expected a target, found 'high'
    goal win_rate = 0.6 per level; // error: expected 'player', or 'label' for each level
    goal win_rate = 0.6, moved by harm; // error: expected 'per', 'lowered by', 'raised by', 'step' or ';'
    goal win_rate = 0.6, lowered harm; // error: expected 'by'
    goal = 0.6; // error: expected win_rate, seconds or a metric's name
    difficulty Easy { goal win_rate = 0.8, lowered by harm; } // error: a difficulty gives only a target
}

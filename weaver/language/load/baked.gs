// The agent's rules for rounds, the session and random(), for a game that has no agent.
//
// Baked advice reads the var, or runs the action, that has a service's name in services.def. Such an
// action takes the service's arguments, leaves its result in `answer`, and must not `return`. It
// runs under a lock, and `now` is the seconds since the game started.
Aspect Baked {
    var int row; // The difficulty's place among those that the game can reach. It must come first.
    var string difficulty;
    var string player = "player";
    // A choice waits in these while a round is active.
    var int next_row;
    var string next_difficulty;
    var string next_player = "player";

    var int round_number;
    var bool round_active;
    // A game that declares no rounds is one round, which starts with the program and is not active.
    var bool in_only_round;
    var float began;
    var float seconds;
    var bool seconds_are_set;

    condition is_open() = round_active || in_only_round;

    action count_seconds(float now) {
        if (is_open() && !seconds_are_set) seconds = now - began;
    }

    action end_round(float now) {
        count_seconds(now);
        round_active = false;
        in_only_round = false;
    }

    action round_begin() {
        row = next_row;
        difficulty = next_difficulty;
        player = next_player;
        began = now;
        seconds_are_set = false;
        round_number += 1;
        round_active = true;
    }

    action round_close() { end_round(now); }
    action round_cancel() { end_round(now); }

    action round_seconds() {
        count_seconds(now);
        answer = seconds;
    }

    action round_set_seconds(float given) {
        if (is_open() && abs(given) <= 1.7976931348623157e308) {
            seconds = max(0.0, given);
            seconds_are_set = true;
        }
    }

    action set_player(string name) {
        if (name != "") {
            next_player = name;
            if (!round_active) player = name;
        }
    }

    // `found` is the row of that name, or -1, and `declared` is how the aspects spell it.
    action set_difficulty(string name) {
        answer = found >= 0;
        if (answer) {
            next_row = found;
            next_difficulty = declared;
        }
        if (answer && !round_active) {
            row = found;
            difficulty = declared;
        }
    }

    // SplitMix64. This one takes no lock, and has the number of its `draw` in place of `now`.
    action random() {
        int bits = draw * 0x9e3779b97f4a7c15;
        bits = (bits ^ ((bits >> 30) & 0x3ffffffff)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ ((bits >> 27) & 0x1fffffffff)) * 0x94d049bb133111eb;
        bits = bits ^ ((bits >> 31) & 0x1ffffffff);
        answer = ((bits >> 11) & 0x1fffffffffffff) / 9007199254740992.0;
    }
}

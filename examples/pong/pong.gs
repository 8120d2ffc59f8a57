// All the rules of Pong. The host only draws, reads keys and reports collisions.
game "pong";

Aspect Court (Rules) {
    /// Pixels a second.
    param float paddle_speed = 420 range 100..1000;
    param int paddle_height = 96 range 30..240;

    action place(Thing *it, float x, float width, float height) {
        it.x = x;
        it.y = SCREEN_HEIGHT / 2;
        it.width = width;
        it.height = height;
        it.score = 0;
    }
    action slide(Thing *paddle, float by) {
        paddle.y = clamp(paddle.y + by, paddle.height / 2, SCREEN_HEIGHT - paddle.height / 2);
    }

    quiet BEFORE match_start() {
        round.begin("Match");
        place(&ball, SCREEN_WIDTH / 2, 14, 14);
        place(&left, 40, 16, paddle_height);
        place(&right, SCREEN_WIDTH - 40, 16, paddle_height);
    }
    quiet AFTER player_steers(Thing *paddle, int way, float dt) {
        slide(paddle, way * paddle_speed * dt);
    }
}

Pattern Ball (Rules) {
    /// Pixels a second, as it is served.
    param float serve_speed = 420 range 100..800;
    /// Each return multiplies the ball's speed by this.
    param float quickening = 1.06 range 1..1.3;
    var float across;
    var float down;

    clock frame(float dt);
    ends match_start();

    state Held {
        enter { ball.x = SCREEN_WIDTH / 2; ball.y = SCREEN_HEIGHT / 2; }
        on message Serve(int way) {
            across = way * serve_speed;
            down = (roll() - 0.5) * serve_speed;
            goto Flying;
        }
    }
    state Flying {
        update { ball.x += across * dt; ball.y += down * dt; }
        on ball_meets_wall(int way_back) { down = way_back * abs(down); }
        on ball_meets_paddle(Thing *paddle) when ((paddle == &left) == (across < 0)) {
            // Any faster, and it would pass through a paddle between two frames.
            across = clamp(-across * quickening, -1500, 1500);
            down = (ball.y - paddle.y) / paddle.height * 1.6 * abs(across);
            send Return(across) to Robot;
        }
        on ball_passes(Thing *paddle) { send Point(paddle == &right) to Referee; goto Held; }
    }
}

Pattern Referee (Rules) {
    param int points_to_win = 5 range 1..21;
    var float played;
    var int serve_way = 1;

    clock frame(float dt);
    ends match_start();
    update { played += dt; }

    state Serving {
        enter {
            banner = "Ready";
            wait 1;
            banner = "";
            send Serve(serve_way);
            goto Rally;
        }
    }
    state Rally {
        on message Point(bool ours) {
            if (ours) left.score += 1; else right.score += 1;
            serve_way = ours ? 1 : -1;
            if (max(left.score, right.score) < points_to_win) goto Serving;
            round.seconds = played;
            round.end(ours, (left.score - right.score) / points_to_win);
            game_over(ours);
        }
    }
}

// The opponent, and with --bot the player too.
Pattern Robot (AI) for (Thing *paddle) {
    /// Seconds before the opponent starts after a ball.
    param float reaction = 0.25 range 0..1;
    /// How far the opponent's aim strays, in paddle heights.
    param float wobble = 0.6 range 0..2;
    var float aim;

    clock robot_steers(paddle, float dt);
    ends match_start();

    condition facing(float way) = (way < 0) == (paddle == &left);
    action head_for(float y, float dt) {
        slide(paddle, clamp(y - paddle.y, -paddle_speed * dt, paddle_speed * dt));
    }

    on message Serve(int way) when (facing(way)) { goto Noticing; }
    on message Return(float way) { if (facing(way)) goto Noticing; else goto Resting; }

    state Resting {
        update { head_for(SCREEN_HEIGHT / 2, dt); }
    }
    state Noticing {
        after paddle == &left ? 0.5 * (1 - bot_skill) : reaction { goto Tracking; }
    }
    state Tracking {
        enter { aim = (2 * roll() - 1) * paddle.height * (paddle == &left ? 1.1 - bot_skill : wobble); }
        update { head_for(ball.y + aim, dt); }
    }

    goal win_rate = 0.5 per player, raised by wobble;
}

-- What the dashboard's views need in order to stay quick.

CREATE INDEX rounds_by_end ON rounds (game_id, (started + end_time - begin_time))
    WHERE end_time IS NOT NULL;
CREATE INDEX rounds_by_difficulty ON rounds (game_id, difficulty);

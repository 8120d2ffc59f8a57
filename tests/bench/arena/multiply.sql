-- Makes a store of the arena's sessions a hundred times as large, by copying each with its rounds
-- and hits. Every copy is an hour earlier than the last, and has players of its own.
PRAGMA synchronous = OFF;
BEGIN;

CREATE TEMP TABLE copies AS
SELECT value AS n, value * 3600000 AS earlier, value * (SELECT max(id) FROM sessions) AS session,
       value * (SELECT max(id) FROM rounds) AS round, value * (SELECT max(id) FROM blocks) AS block
FROM generate_series(1, 99);

INSERT INTO sessions (id, uid, game_id, build_id, player, difficulty, started, elapsed, status, hits,
                      size, audience)
SELECT id + c.session, lower(hex(randomblob(16))), game_id, build_id, 'bot-' || (n * 10 + id % 10),
       difficulty, started - earlier, elapsed, status, hits, size, audience
FROM copies c CROSS JOIN sessions;

INSERT INTO rounds (id, session_id, number, whole, game_id, build_id, player, label, difficulty,
                    revision, param_set_id, started, begin_time, end_time, status, won, seconds, metrics,
                    audience)
SELECT id + c.round, session_id + c.session, number, whole, game_id, build_id,
       'bot-' || (n * 10 + session_id % 10), label, difficulty, revision, param_set_id,
       started - earlier, begin_time, end_time, status, won, seconds, metrics, audience
FROM copies c CROSS JOIN rounds;

INSERT INTO round_metrics (round_id, name, game_id, value)
SELECT round_id + c.round, name, game_id, value FROM copies c CROSS JOIN round_metrics;

INSERT INTO blocks (id, session_id, thread, round, first, hits, start_time, end_time, received, size)
SELECT id + c.block, session_id + c.session, thread, b.round, first, hits, start_time, end_time,
       received, size
FROM copies c CROSS JOIN blocks b;

INSERT INTO block_data (session_id, block_id, received, data)
SELECT session_id + c.session, block_id + c.block, received, data FROM copies c CROSS JOIN block_data;

INSERT INTO block_sites (site_id, block_id, hits)
SELECT site_id, block_id + c.block, hits FROM copies c CROSS JOIN block_sites;

INSERT INTO counts (session_id, site_id, seen, dropped)
SELECT session_id + c.session, site_id, seen, dropped FROM copies c CROSS JOIN counts;

UPDATE blocks SET received = received - 3600000;
UPDATE block_data SET received = received - 3600000;
UPDATE build_sites SET seen = seen * 100, stored = stored * 100;
COMMIT;

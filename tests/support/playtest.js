// Seeded bots that report through a real server, for tests of what it concludes from their rounds.
import assert from "node:assert/strict";
import { Reporter, request } from "./reporter.js";

/** Gives numbers from 0 up to 1, the same ones for the same seed. */
export function chances(seed) {
  return () => {
    let mixed = (seed = (seed + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

export const normal = (random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

export const sigmoid = (logits) => 1 / (1 + Math.exp(-logits));

/** `count` rounds like `usual`, with `wins` of them won and spread evenly among the rest. */
export function record(count, wins, usual) {
  const winsBy = (round) => Math.round((round * wins) / count);
  return Array.from({ length: count }, (_, i) => ({ ...usual, won: winsBy(i + 1) > winsBy(i) }));
}

/** One game on a server. Each session that it plays begins after the one before. */
export class Playtest {
  static #games = 0;
  #started = 1700000000000;

  constructor(server, hello = {}) {
    this.server = server;
    this.hello = { game: `game-${++Playtest.#games}`, ...hello };
    this.name = this.hello.game;
  }

  /** Plays a session. A round has members of both `round_begin` and `round_end`. */
  async play(rounds, hello = {}) {
    const started = (this.#started += 1e6);
    const game = await Reporter.join(this.server, { ...this.hello, started, ...hello });
    for (const [i, round] of rounds.entries()) {
      const { won, seconds = 1, metrics = {}, status = "finished", ...begin } = round;
      game.begin(i + 1, { time: 10 * i, ...begin });
      game.end(i + 1, { time: 10 * i + 5, won, seconds, metrics, status });
    }
    await game.finish();
    return game;
  }

  async view(name, query = {}) {
    const search = new URLSearchParams({ game: this.name, ...query });
    const { status, json, text } = await request(this.server, `/api/views/${name}?${search}`);
    assert.equal(status, 200, text);
    return json;
  }
}

// A woven game that plays the rounds that it is given, against a real server.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before } from "node:test";
import { request } from "../../support/reporter.js";
import { root, Sandbox } from "../../support/sandbox.js";

export const [LOST, WON, PLAYED] = [0, 1, 2];

/** The lines that play `count` rounds with one result. */
export const rounds = (count, result, label = "one") =>
  Array.from({ length: count }, () => [`begin ${label}`, `end ${result}`]).flat();

export const aspect = path.join(root, "tests/e2e/tuner/tuned.gs");

export function weaveTuned(box, options) {
  return box.weave(aspect, [path.join(root, "tests/browser/duel/duel.c")], options);
}

export class Table {
  constructor(box, server, game) {
    Object.assign(this, { box, server, game });
  }

  /** Plays a session, and gives the values that each of its rounds ran with. */
  async play(lines, env = {}) {
    const earlier = (await this.rounds()).length;
    await this.box.run(this.game, [], { input: `${lines.join("\n")}\n`, env: this.env(env) });
    return (await this.rounds()).slice(earlier).map((round) => round.params);
  }

  env(more) {
    const usual = { GAMESPECT_MODE: "lockstep", GAMESPECT_PLAYER: "bot", GAMESPECT_SEED: "1" };
    return { ...this.server.env, ...usual, ...more };
  }

  async rounds() {
    const { status, text } = await request(this.server, "/api/export/rounds");
    return status === 200 ? text.split("\n").filter(Boolean).map(JSON.parse) : [];
  }

  /** What a session would start with. */
  async next(env) {
    return (await this.play(["begin one"], env))[0];
  }

  async api(route, body) {
    const { status, text, json } = await request(this.server, `/api/${route}`, { body });
    assert.equal(status, 200, text);
    return json;
  }

  async refusal(route, body) {
    const { status, text, json } = await request(this.server, `/api/${route}`, { body });
    assert.ok(status >= 400 && status < 500, text);
    return json.error;
  }
}

/** Weaves once for a file of tests. The function that it returns gives a test its own server. */
export function tables() {
  const workshop = new Sandbox();
  let game;
  before(async () => (game = await weaveTuned(workshop)));
  after(() => workshop.close());
  return async (context) => {
    const box = new Sandbox(context);
    return new Table(box, await box.serve(), game);
  };
}

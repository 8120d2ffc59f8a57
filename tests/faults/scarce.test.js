// Fails the agent's first call for memory or a write, then its second, and so on, in each thread.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { sandbox, spooled, StandIn } from "../e2e/agent/support.js";
import { build, long, root, Sandbox } from "../support/sandbox.js";

const workshop = new Sandbox(undefined, {
  "game.gs": `Aspect Game {
    param float damage = 1;
    param string motto = "onward" live;
    param int health[level 1..2] = 5;
    var string last;
    difficulty Easy { damage = 0.5; }
    BEFORE hurt(int amount) { report ratio = health[1] / amount; report said = motto; }
    BEFORE level(int number) { round.begin(number); alert("level " + number); last = motto; }
    AFTER level(*) { round.record("motto", last); round.end(true); session.difficulty = "Easy"; }
  }`,
  "game.c": `#include <gamespect.h>
    #include <signal.h>
    #include <stdio.h>
    #include <unistd.h>
    int hurt(int amount) { return amount; }
    int level(int number) { int sum = 0; for (int i = 0; i < 20; i++) sum += hurt(i); return sum; }
    int main(int count, char **words) {
        int sum = level(1);
        if (count > 1) raise(SIGKILL);
        sum += gs_param_int(gs_declare_int("bonus", 7, 0, 0, GS_LIVE, NULL));
        gs_report("by_hand", NULL, 0);
        gs_set_player("bot");
        printf("sum=%d\\n", sum + level(2));
    }`,
});
after(() => workshop.close());
const game = await workshop.weave("game.gs", ["game.c", `${root}tests/faults/scarce.c`], {
  flags: [`-I${build}/include`],
});
const HITS = { whole: 45, killed: 22 };
const LANES = 4;

async function finish(box, args, env) {
  const running = box.start(game, args, { env });
  const limit = setTimeout(() => running.child.kill("SIGKILL"), 60000);
  return running.done.finally(() => clearTimeout(limit));
}

/** Tries calls `step` apart until the thread makes no more, and gives the last that failed. */
async function failInTurn(box, env, first, step) {
  let last = 0;
  for (let at = first; at <= last + 2 * step; at += step) {
    // The link thread also recovers and delivers what a crash left.
    if (env.FAIL_IN === "gs link") await finish(box, ["die"], { GAMESPECT_PLAYER: "killed" });
    const { status, signal, stdout } = await finish(box, [], { ...env, FAIL_AT: at });
    assert.equal(signal ?? status, 0, `with call ${at} failing`);
    assert.match(stdout, /sum=387/, `with call ${at} failing`);
    if (fs.existsSync(box.path("failed"))) last = at;
    fs.rmSync(box.path("failed"), { recursive: true, force: true });
  }
  return last;
}

async function sweep(t, server, env, stride) {
  server.set(1, { damage: 2, motto: "again", "health[1]": 6 });
  const lanes = Array.from({ length: LANES }, async (_, lane) => {
    const box = sandbox(t);
    const last = await failInTurn(
      box,
      { ...server.env, ...env },
      1 + lane * stride,
      LANES * stride,
    );
    await box.run(game, [], { env: { ...server.lockstep, GAMESPECT_CA: env.GAMESPECT_CA } });
    // A folder that was half made is hidden, and is swept once it is a minute old.
    assert.deepEqual(
      spooled(box).filter((name) => !name.startsWith(".")),
      [],
    );
    return last;
  });
  const calls = Math.max(...(await Promise.all(lanes)));
  assert.ok(calls > 10, `the thread made only ${calls} calls`);
  t.diagnostic(`${calls} calls`);

  // The game's own thread may lose what it could not declare. The others must lose nothing.
  for (const session of server.sessions.values()) {
    assert.ok(session.hits <= HITS.whole);
    if (env.FAIL_IN === "game" || env.FAIL_ON) continue;
    const killed = session.all("hello")[0].player === "killed";
    const won = new Set(session.all("round_end").flatMap((end) => (end.won ? end.round : [])));
    assert.deepEqual(
      [session.hits, won.size, session.all("end")[0].status],
      killed ? [HITS.killed, 1, "crashed"] : [HITS.whole, 2, "ended"],
    );
  }
}

for (const FAIL_IN of ["game", "gs collector", "gs link"]) {
  test(`no one failure in the thread '${FAIL_IN}' harms the game`, async (t) => {
    await sweep(t, await StandIn.start(t), { FAIL_IN }, 1);
  });

  test(`nor does a lasting one that starts in '${FAIL_IN}'`, async (t) => {
    await sweep(t, await StandIn.start(t), { FAIL_IN, FAIL_ON: "1" }, long ? 1 : 7);
  });
}

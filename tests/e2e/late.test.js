// Messages that come out of their order: after a restore, or from an early copy of a spool.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, test } from "node:test";
import { Reporter } from "../support/reporter.js";
import { Sandbox } from "../support/sandbox.js";

const box = new Sandbox();
const server = await box.serve();
after(async () => {
  await server.stop();
  await box.close();
});

function newSession() {
  const session = randomBytes(16).toString("hex");
  const of = (what) => box.export(what, "--session", session);
  return {
    of,
    join: (hello) => Reporter.join(server, { session, ...hello }),
    status: async () => (await of("sessions"))[0].status,
    rounds: async () => (await of("rounds")).map((row) => [row.round, row.status, row.won]),
  };
}

test("a round with no beginning blocks nothing, and is whole once that arrives", async () => {
  const session = newSession();
  let game = await session.join();
  game.hits(10, 5, { round: 3 });
  game.send("round_change", { round: 3, number: 1, time: 5, revision: 0, params: { lives: 4 } });
  game.end(3, { won: false, metrics: { score: 7 } });
  game.begin(4);
  game.end(4);
  await game.finish();
  assert.deepEqual(await session.rounds(), [[4, "finished", true]]);
  assert.deepEqual(
    (await session.of("hits")).map((hit) => hit.round),
    [3, 3, 3, 3, 3],
  );
  assert.match(server.stderr, /round 3 of session \w+ has no beginning here/);

  game = await session.join({ replay: true });
  game.begin(3, { label: "caves" });
  await game.finish("crashed");
  const [{ label, won, metrics, changes }] = await session.of("rounds");
  assert.deepEqual([label, won, metrics, changes.length], ["caves", false, { score: 7 }, 1]);
  assert.equal(await session.status(), "ended");
  assert.equal(await box.sql("SELECT count(*) FROM orphans"), "0");
});

/** What `import` sends of a spool that was copied in round 1. */
async function importEarlyCopy(session, time = 100) {
  const game = await session.join({ replay: true });
  game.begin(1);
  game.send("end", { time, status: "crashed" });
  await game.stored();
  game.socket.close();
}

for (const [status, won, expected] of [
  ["finished", true, [[1, "finished", true]]],
  ["abandoned", null, [[1, "abandoned", null]]],
  ["cancelled", null, []],
])
  test(`a round that was ${status} replaces the crash that an early import made up`, async () => {
    const session = newSession();
    await importEarlyCopy(session);
    assert.deepEqual(await session.rounds(), [[1, "crashed", null]]);
    const game = await session.join({ replay: true });
    game.begin(1);
    game.end(1, { status, won });
    await game.finish();
    await importEarlyCopy(session);
    assert.deepEqual([await session.status(), await session.rounds()], ["ended", expected]);
  });

test("a later copy lengthens the round, and the game's own crash has the last word", async () => {
  const session = newSession();
  const seconds = async () => (await session.of("rounds"))[0].seconds;
  for (const time of [1000, 3000, 2000]) await importEarlyCopy(session, time);
  assert.equal(await seconds(), 3);

  const game = await session.join();
  await game.stored();
  assert.equal(await session.status(), "live");
  game.end(1, { status: "crashed", won: null, time: 3500, seconds: 3.5, metrics: { score: 2 } });
  await game.finish("crashed");
  await importEarlyCopy(session, 4000);
  assert.deepEqual([await seconds(), await session.status()], [3.5, "crashed"]);
});

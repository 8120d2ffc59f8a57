// A key's share of the disk.
import assert from "node:assert/strict";
import test from "node:test";
import { bulkyHits, sendUntilRefused, smallDisk } from "../support/disk.js";
import { Reporter, request } from "../support/reporter.js";
import { Sandbox, sqliteOnly, until } from "../support/sandbox.js";
import { grant, serveShared } from "../support/sharing.js";

test("one key cannot fill the disk for another", sqliteOnly, async (t) => {
  const box = new Sandbox(t);
  const disk = await smallDisk(t, box, "5m");
  if (!disk) return;
  const [noisy, calm] = [
    (await disk.gamespect("key", "add", "ships", "--name", "noisy")).trim(),
    (await disk.gamespect("key", "add", "ships", "--name", "calm")).trim(),
  ];
  const server = await box.serve({ args: ["--url", "https://tuning.test"], under: disk.inside });
  server.port = (await until(() => /Listening on [\d.]+:(\d+)/.exec(server.stderr)))[1];

  const runaway = await Reporter.join(server, { key: noisy });
  assert.ok((await sendUntilRefused(runaway)) > 80, "it gets at least a fifth of the disk");
  assert.match((await runaway.refusal()).message, /'noisy' has used its share/);
  assert.match(server.stderr, /'noisy' has used its share/);
  assert.equal((await request(server, "/healthz", { headers: {} })).status, 200);

  const other = await Reporter.join(server, { key: calm });
  for (let block = 0; block < 40; block++) {
    bulkyHits(other, 100 * block);
    await other.stored();
  }
  await server.stop();
});

test("a key past its share still reports rounds, and has room again after a prune", async (t) => {
  const box = new Sandbox(t);
  const key = await grant(box, "key", "ships");
  const serve = () => serveShared(box, undefined, "--max-key-size", "200KB");
  let server = await serve();
  await sendUntilRefused(await Reporter.join(server, { key }));
  const size = Number(await box.sql("SELECT sum(size) FROM sessions"));
  assert.ok(size > 50e3 && size <= 200e3, `${size} bytes`);

  await server.stop();
  server = await serve();
  let game = await Reporter.join(server, { key });
  game.begin(1);
  game.end(1);
  assert.equal((await game.sync()).type, "values");
  assert.ok((await sendUntilRefused(game)) <= 12, "a restart gives it no new share");

  await box.gamespect("prune", "--max-size", "1KB");
  game = await until(async () => {
    const game = await Reporter.join(server, { key });
    for (const first of [0, 100, 200]) bulkyHits(game, first);
    await until(() => game.latest("ack")?.count === game.sent || game.closed);
    return !game.closed && game;
  });

  const text = "x".repeat(700);
  for (let number = 1; number < 1000; number++) game.send("alert", { number, time: 1, text });
  assert.match((await game.refusal()).message, /has used its share/);
  assert.ok(Number(await box.sql("SELECT count(*) FROM alerts")) * 700 < 400e3);
  await server.stop();
});

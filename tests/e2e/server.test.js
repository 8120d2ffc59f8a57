// The server as a process and as a web site: starting, stopping, and who gets in.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import test from "node:test";
import WebSocket from "ws";
import { Reporter, request, tokenOf } from "../support/reporter.js";
import { gamespect, Sandbox, sqliteOnly, until } from "../support/sandbox.js";
import { shake } from "../support/sharing.js";

const bearer = (server) => ({ authorization: `Bearer ${tokenOf(server)}` });

test("the printed token is traded for a cookie, which outlives a restart", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  assert.match(server.address, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const token = tokenOf(server);

  const traded = await request(server, `/rounds?label=a%20b&token=${token}`, { headers: {} });
  assert.equal(traded.status, 303);
  assert.equal(traded.headers.location, "/rounds?label=a%20b");
  assert.match(traded.headers["set-cookie"][0], /; HttpOnly; SameSite=Strict$/);
  const headers = { cookie: `other=1; ${traded.headers["set-cookie"][0].split(";")[0]}; more=2` };

  const page = await request(server, "/rounds", { headers });
  assert.match(page.text, /<!doctype html>/i);
  assert.match(page.headers["content-security-policy"], /default-src 'none'; script-src 'self';/);
  const script = await request(server, "/app.js", { headers });
  assert.match(script.headers["content-type"], /^text\/javascript/);

  await server.stop();
  assert.ok(!(await box.dump()).includes(token));
  const again = await box.serve({ port: server.port });
  assert.notEqual(tokenOf(again), token);
  assert.deepEqual((await request(again, "/api/games", { headers })).json, { games: [] });
  await again.stop();
});

test("strangers, other sites and other host names are turned away", async (t) => {
  const server = await new Sandbox(t).serve();
  const own = bearer(server);
  const cases = [
    [{}, 401],
    [{ authorization: "Bearer 00000000000000000000000000000000" }, 401],
    [{ cookie: `gamespect_${server.port}=` }, 401],
    [{ ...own, origin: "http://example.test" }, 403],
    [{ ...own, origin: "null" }, 403],
    [{ ...own, origin: `http://127.0.0.1:${server.port + 1}` }, 403],
    [{ ...own, host: `example.test:${server.port}` }, 403],
    [{ ...own, host: `localhost.example.test:${server.port}` }, 403],
    [{ ...own, host: `127.0.0.1:${server.port + 1}` }, 403],
  ];
  for (const [headers, status] of cases) {
    const what = JSON.stringify(headers);
    for (const path of ["/", "/app.js", "/api/games", "/api/export/hits"])
      assert.equal((await request(server, path, { headers })).status, status, what);
    assert.equal((await request(server, "/api/revert", { headers, body: {} })).status, status);
    assert.equal(await shake(server, "/api/feed", headers), status, what);
  }
  const local = `localhost:${server.port}`;
  assert.equal(
    await shake(server, "/api/feed", { ...own, host: local, origin: `http://${local}` }),
    101,
  );
  assert.equal((await request(server, "/?token=wrong", { headers: {} })).status, 401);

  assert.equal(await shake(server, "/agent", {}, ["gamespect"]), 101);
  assert.equal(
    await shake(server, "/agent", { origin: "http://example.test" }, ["gamespect"]),
    403,
  );
  assert.equal(await shake(server, "/agent", { host: "example.test" }, ["gamespect"]), 403);
  assert.equal(await shake(server, "/agent", {}, ["http", "gamespect"]), 404);
  assert.equal(await shake(server, "/api/feed", {}, ["gamespect"]), 404);
  await server.stop();
});

test("a bad request gets its cause", async (t) => {
  const server = await new Sandbox(t).serve();
  await (await Reporter.join(server)).finish();
  const huge = { ...bearer(server), "content-length": 5 << 20 };
  const cases = [
    ["/api/nothing", {}, 404, /no route/],
    ["/api/revert", {}, 404, /takes POST/],
    ["/api/games", { method: "DELETE" }, 405, /takes GET/],
    ["/api/values?game=boats", {}, 404, /no game 'boats'; choose from ships/],
    ["/api/values?build=two", {}, 404, /no build 'two'/],
    ["/api/revisions?limit=0", {}, 400, /limit must be .* from 1 to 1000/],
    ["/api/export/hits?format=xml", {}, 400, /use jsonl, csv, /],
    ["/api/revisions", { body: "{" }, 400, /the body/],
    ["/api/revisions", { body: "" }, 400, /edits must be a list/],
    ["/api/revisions", { body: { edits: [{ key: "lives" }] } }, 400, /a value, text or unset/],
    ["/api/revisions", { body: { edits: [], note: "x".repeat(300000) } }, 413, /a note 4096/],
    ["/api/revisions", { body: "", headers: huge }, 413, /4 MiB/],
  ];
  for (const [path, options, status, message] of cases) {
    const answer = await request(server, path, options);
    assert.equal(answer.status, status, path);
    assert.match(answer.json.error, message);
  }
  await server.stop();
});

test("the feed tells of this server's changes and of other processes'", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  const feed = new WebSocket(`ws://127.0.0.1:${server.port}/api/feed`, { headers: bearer(server) });
  let changes = [];
  feed.on("message", (text) => changes.push(...(JSON.parse(text).changes ?? [])));
  assert.deepEqual(JSON.parse((await once(feed, "message"))[0]), { type: "reset" });
  const heard = (kind) => until(() => changes.find((change) => change.kind === kind));

  const game = await Reporter.join(server);
  game.hits(0, 1);
  assert.deepEqual(await heard("hits"), { kind: "hits", game: "ships", session: game.session });
  changes = [];
  await box.gamespect("set", "lives=5");
  assert.deepEqual(await heard("values"), { kind: "values", game: "ships", session: null });
  await server.stop();
});

test("a session is lost when its connection or its server dies, until it returns", async (t) => {
  const box = new Sandbox(t);
  const status = async () => (await box.export("sessions"))[0].status;
  let server = await box.serve();
  const first = await Reporter.join(server);
  const { session } = first;
  await first.stored();
  assert.equal(await status(), "live");

  const second = await Reporter.join(server, { session });
  await second.stored();
  first.socket.close();
  await until(() => first.closed);
  await second.sync();
  assert.equal(await status(), "live", "an older connection's end is not the session's");
  second.socket.terminate();
  await until(async () => (await status()) === "lost");

  await (await Reporter.join(server, { session })).stored();
  server.child.kill("SIGKILL");
  await server.done;
  assert.equal(await status(), "lost");

  server = await box.serve();
  await (await Reporter.join(server, { session })).stored();
  assert.equal(await status(), "live");
  await server.stop();
  assert.equal(await status(), "lost");
});

test("it says why it cannot listen", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  for (const [listen, message] of [
    ["tuning.test:0", /takes a number.* with --url/],
    ["127.0.0.1", /not HOST:PORT/],
    ["127.0.0.1:70000", /0 to 65535/],
    [`127.0.0.1:${server.port}`, /cannot listen on/],
  ]) {
    const result = await box.attempt(gamespect, ["serve", "--db", "other.db", "--listen", listen]);
    assert.equal(result.status, 1);
    assert.match(result.stderr, message);
  }
  assert.ok(!fs.existsSync(box.path("other.db")));
  await server.stop();

  const result = await box.attempt(gamespect, ["get", "--server", server.address]);
  assert.match(result.stderr, /cannot reach a server at 127\.0\.0\.1/);
  assert.ok(!result.stderr.includes(tokenOf(server)));
});

test(
  "a database that is missing, newer or foreign is refused and left alone",
  sqliteOnly,
  async (t) => {
    const box = new Sandbox(t, {
      "notes.db": "These are notes, and no database at all.\n".repeat(9),
    });
    for (const command of [
      ["get"],
      ["history"],
      ["export", "hits"],
      ["set", "a=1"],
      ["revert", 0],
    ]) {
      const result = await box.attempt(gamespect, command);
      assert.equal(result.status, 1);
      assert.match(result.stderr, /no database at gamespect\.db/);
    }
    assert.ok(!fs.existsSync(box.path("gamespect.db")));

    await (await box.serve()).stop();
    // SQLite's header holds the user's version at byte 60, and the application's id at byte 68.
    const patched = (offset) => {
      const bytes = box.read("gamespect.db", null);
      bytes.writeUInt32BE(999, offset);
      return bytes;
    };
    box.write({ "newer.db": patched(60), "foreign.db": patched(68) });
    for (const [file, message] of [
      ["newer.db", /newer gamespect.*version 999/],
      ["foreign.db", /not a gamespect database/],
      ["notes.db", /notes\.db: file is not a database/],
    ]) {
      const before = box.read(file, null);
      for (const command of [["get"], ["serve", "--listen", "127.0.0.1:0"]]) {
        const result = await box.attempt(gamespect, [...command, "--db", file]);
        assert.equal(result.status, 1);
        assert.match(result.stderr, message);
      }
      assert.deepEqual(box.read(file, null), before);
    }
  },
);

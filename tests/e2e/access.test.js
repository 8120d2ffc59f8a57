// Keys, tokens and roles.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import test from "node:test";
import WebSocket from "ws";
import { Reporter, request, site, siteKey } from "../support/reporter.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";
import { bearer, grant, serveShared, shake } from "../support/sharing.js";

const names = { view: "viewer", edit: "editor", admin: "keeper" };
const roles = Object.keys(names);

async function setUp(t, ...args) {
  const box = new Sandbox(t);
  const secrets = { key: await grant(box, "key", "ships") };
  for (const role of roles) secrets[role] = await grant(box, "token", names[role], "--role", role);
  return { box, secrets, server: await serveShared(box, undefined, ...args) };
}

async function watch(server, token) {
  const feed = new WebSocket(`ws://127.0.0.1:${server.port}/api/feed`, { headers: bearer(token) });
  await once(feed, "message");
  return feed;
}

test("every route refuses no token, a key, a weak role, another site and another name", async (t) => {
  const { box, server, secrets } = await setUp(t);
  await (await Reporter.join(server, { key: secrets.key })).finish();
  const admin = bearer(secrets.admin);
  const { routes } = (await request(server, "/api/routes", { headers: admin })).json;
  assert.ok(routes.length > 30);
  const strangers = [
    [{}, 401],
    [bearer("0".repeat(32)), 401],
    [bearer(secrets.key), 403],
    [{ ...admin, origin: "https://other.test" }, 403],
    [{ ...admin, host: "other.test" }, 403],
  ];
  const tables = ["revisions", "grants", "sampling", "rounds"];
  const dump = () => box.sql(tables.map((table) => `SELECT * FROM ${table}`).join(";"));
  const before = await dump();

  const pages = ["/", "/app.js"].map((path) => ({ method: "GET", path, role: "view" }));
  for (const { method, path, role } of [...routes, ...pages]) {
    assert.ok(roles.includes(role), path);
    const reads = method === "GET" || /\/(sql(\/notices)?|views\/download)$/.test(path);
    assert.ok(reads || role !== "view", `a viewer could change something by ${path}`);
    const body = method === "POST" ? {} : undefined;
    const status = async (headers) => (await request(server, path, { headers, body })).status;
    const weaker = roles.slice(0, roles.indexOf(role)).map((name) => [bearer(secrets[name]), 403]);
    const tries = [...strangers, ...weaker].map(async ([headers, expected]) =>
      assert.equal(await status(headers), expected, `${method} ${path} ${Object.keys(headers)}`),
    );
    await Promise.all(tries);
    if (!body) assert.ok([200, 400, 404].includes(await status(bearer(secrets[role]))), path);
  }
  for (const [headers, expected] of [...strangers, [bearer(secrets.view), 101]])
    assert.equal(await shake(server, "/api/feed", headers), expected);
  assert.equal(await dump(), before);

  const key = bearer(secrets.key);
  for (const [headers, expected] of [
    [{}, 401],
    [bearer("0".repeat(32)), 401],
    [{ cookie: `gamespect_${server.port}=${secrets.admin}` }, 401],
    [bearer(secrets.view), 403],
    [{ ...key, origin: "https://tuning.test" }, 403],
    [{ ...key, host: "other.test" }, 403],
    [{ ...key, host: "tuning.test" }, 101],
    [bearer(secrets.edit), 101],
  ])
    assert.equal(await shake(server, "/agent", headers, ["gamespect"]), expected);
  await server.stop();
});

test("a token signs its changes, and no secret is stored or printed", async (t) => {
  const { box, server, secrets } = await setUp(t);
  const secret = "5ec2e7".padEnd(32, "a");
  await (await Reporter.join(server, { key: secrets.key, secret })).finish();
  const as = (role, ...args) =>
    box.attempt(gamespect, [...args, "--server", `127.0.0.1:${server.port}`], {
      env: { GAMESPECT_TOKEN: secrets[role], USER: "someone else" },
    });
  assert.match((await as("view", "set", "lives=9")).stderr, /this token may only view/);
  assert.match((await as("edit", "token", "add", "friend")).stderr, /role admin/);
  assert.equal((await as("edit", "set", "lives=5")).status, 0);
  assert.equal(JSON.parse((await as("view", "history", "--json")).stdout)[0].author, "editor");
  const me = await request(server, "/api/me", { headers: bearer(secrets.view) });
  assert.deepEqual(me.json, { name: "viewer", role: "view" });
  assert.match((await as("admin", "key", "list")).stdout, /^ships +ships +\d{4}-\d\d-\d\d\n$/);

  for (const [args, message] of [
    [["token", "add", "viewer"], /a token named 'viewer' already/],
    [["token", "add", "x", "--role", "report"], /view, edit or admin/],
    [["token", "add", "serve"], /kept for/],
    [["key", "add", "two\nlines"], /one line/],
    [["key", "revoke", "viewer"], /no key has that name/],
    [["key", "add"], /say add and a game/],
  ])
    assert.match((await box.attempt(gamespect, args)).stderr, message);

  await server.stop();
  assert.equal(server.stdout, "https://tuning.test/\n");
  const files = fs.readdirSync(box.folder).filter((name) => name.startsWith("gamespect.db"));
  const kept = [
    server.stderr,
    await box.dump(),
    ...files.map((name) => box.read(name, "latin1")),
  ].join();
  for (const each of [secret, ...Object.values(secrets)]) assert.ok(!kept.includes(each));
});

test("a key reports for its own game, into its own sessions", async (t) => {
  const { box, server, secrets } = await setUp(t);
  const { key } = secrets;
  const secret = "1".repeat(32);
  const owner = await Reporter.join(server, { key, secret });
  owner.hits(0, 2);
  await owner.stored();
  const { session } = owner;
  for (const [hello, message] of [
    [{ game: "boats" }, /this key is for the game 'ships', not 'boats'/],
    [{ session }, /another secret/],
    [{ session, secret: undefined }, /secret must be 32/],
  ]) {
    const intruder = await Reporter.join(server, { key, ...hello });
    intruder.hits(2, 5);
    assert.match((await intruder.refusal()).message, message);
  }
  const back = await Reporter.join(server, { key, session, secret });
  back.hits(2, 1);
  await back.finish();
  assert.deepEqual(
    (await box.export("sessions")).map(({ game, hits }) => [game, hits]),
    [["ships", 3]],
  );
  await server.stop();
});

test("revoking closes open connections, and only those", async (t) => {
  const { box, server, secrets } = await setUp(t);
  const other = await grant(box, "key", "ships", "--name", "press");
  const [game, bystander] = await Promise.all(
    [secrets.key, other].map((key) => Reporter.join(server, { key })),
  );
  await game.stored();
  const [feed, kept] = await Promise.all([
    watch(server, secrets.view),
    watch(server, secrets.edit),
  ]);

  await box.gamespect("key", "revoke", "ships");
  await box.gamespect("token", "revoke", "viewer");
  await until(() => game.closed && feed.readyState === WebSocket.CLOSED, "both to be closed");
  assert.equal(await shake(server, "/agent", bearer(secrets.key), ["gamespect"]), 401);
  assert.equal((await request(server, "/api/me", { headers: bearer(secrets.view) })).status, 401);
  await bystander.finish();
  assert.equal(kept.readyState, WebSocket.OPEN);
  await server.stop();
});

test("an export that nobody reads ends with its token, and does not hold up a stop", async (t) => {
  const { box, server, secrets } = await setUp(t);
  const game = await Reporter.join(server, { key: secrets.key });
  const hit = { key: siteKey(site), time: 1, values: { cause: "\x01".repeat(255) } };
  for (let first = 0; first < 12000; first += 2000)
    game.hits(first, 0, { hits: Array(2000).fill(hit) });
  await game.finish();
  const begin = async (token) => {
    const url = `http://127.0.0.1:${server.port}/api/export/hits`;
    return (await once(http.get(url, { headers: bearer(token) }), "response"))[0];
  };
  const [revoked, stalled] = await Promise.all([secrets.view, secrets.edit].map(begin));
  const feed = await watch(server, secrets.view);
  await box.gamespect("token", "revoke", "viewer");
  await until(() => feed.readyState === WebSocket.CLOSED, "the feed to be closed");
  await assert.rejects(revoked.toArray(), /aborted/);
  await server.stop();
  await assert.rejects(stalled.toArray(), /aborted/);
});

test("a server on loopback wants a key from whatever a proxy forwards", async (t) => {
  const box = new Sandbox(t);
  const server = await box.serve();
  const key = bearer(await grant(box, "key", "ships"));
  const status = (headers) => shake(server, "/agent", headers, ["gamespect"]);
  assert.equal(await status(bearer("a key for another server")), 101);
  for (const name of ["x-forwarded-for", "x-real-ip", "forwarded"]) {
    assert.equal(await status({ [name]: "192.0.2.1" }), 401, name);
    assert.equal(await status({ [name]: "192.0.2.1", ...key }), 101, name);
  }
  await server.stop();
});

test("too many connections are refused, and others still get in", async (t) => {
  const { box, server, secrets } = await setUp(t, "--max-games", 2);
  const other = await grant(box, "key", "boats");
  const status = (key) => shake(server, "/agent", bearer(key), ["gamespect"]);
  const join = () => Reporter.join(server, { key: secrets.key });
  const games = [await join(), await join()];
  assert.equal(await status(secrets.key), 429);
  assert.equal(await status(other), 101);
  await games[0].finish();
  await until(async () => (await status(secrets.key)) === 101);
  await games[1].finish();

  await Promise.all(Array.from({ length: 64 }, () => watch(server, secrets.view)));
  const refused = await request(server, "/api/me", { headers: bearer(secrets.view) });
  assert.equal(refused.status, 429);
  assert.match(refused.json.error, /up to 64 connections/);
  assert.equal((await request(server, "/api/me", { headers: bearer(secrets.edit) })).status, 200);
  await server.stop();
});

test("too many requests are refused for a while, and others still get in", async (t) => {
  const { server, secrets } = await setUp(t, "--max-rate", 2);
  const ask = (role) => request(server, "/api/me", { headers: bearer(secrets[role]) });
  const answers = await Promise.all(Array.from({ length: 50 }, () => ask("view")));
  assert.ok(answers.filter(({ status }) => status === 200).length >= 8, "four seconds' worth");
  const refused = answers.find(({ status }) => status === 429);
  assert.match(refused.json.error, /up to 2 requests a second/);
  assert.equal(refused.headers["retry-after"], "1");
  assert.equal((await ask("edit")).status, 200);
  await until(async () => (await ask("view")).status === 200);
  await server.stop();
});

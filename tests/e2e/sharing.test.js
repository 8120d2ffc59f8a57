// A real game, far from its server: over TLS, through nginx, and by a spool that is carried over.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import https from "node:https";
import os from "node:os";
import { after, test } from "node:test";
import WebSocket from "ws";
import { gamespect, root, Sandbox, until } from "../support/sandbox.js";
import { servicePath } from "../support/services.js";
import { freePort, grant, serveShared } from "../support/sharing.js";
import { buildGame, sandbox, spooled } from "./agent/support.js";

const workshop = new Sandbox();
after(() => workshop.close());
const game = await buildGame(workshop);
const words = ["begin=A", "hit=3", "show", "end=1"];

async function certify(name) {
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name}
    -addext subjectAltName=DNS:${name} -keyout ${name}.key -out ${name}.pem`;
  await workshop.run("openssl", request.split(/\s+/));
  return [workshop.path(`${name}.pem`), workshop.path(`${name}.key`)];
}
const [certificate, privateKey] = await certify("localhost");
const [otherCertificate, otherKey] = await certify("other.test");
const ca = fs.readFileSync(certificate);

async function get(url, headers) {
  const [response] = await once(https.get(url, { ca, headers }), "response");
  await response.toArray();
  return response;
}

/** What a studio does with a shared server at `url`, from the outside. */
async function useFromAfar(box, url) {
  const token = await grant(box, "token", "ann", "--role", "edit");
  const env = {
    GAMESPECT_SERVER: url.replace("https", "wss"),
    GAMESPECT_CA: certificate,
    GAMESPECT_MODE: "lockstep",
    GAMESPECT_KEY: await grant(box, "key", "game"),
  };
  const remote = ["--server", `${url}/?token=${token}`];
  assert.equal((await box.run(game, words, { env })).stderr, "");
  await box.run(gamespect, ["set", "damage=4", ...remote], { env });
  const played = await box.run(gamespect, ["play", ...remote, "--", game, ...words], { env });
  assert.equal(played.stdout, "damage=4 shields=3\n");

  const keyless = { ...env, GAMESPECT_KEY: "", GAMESPECT_SPOOL: "refused" };
  assert.match((await box.run(game, words, { env: keyless })).stderr, /401; check GAMESPECT_KEY/);
  const hits = () => box.run(gamespect, ["export", "hits", ...remote], { env });
  assert.equal((await hits()).stdout.trim().split("\n").length, 6);
  const stranger = await box.attempt(gamespect, ["import", "refused", "--server", url], { env });
  assert.match(stranger.stderr, /401: this needs a token that may edit/);
  await box.run(gamespect, ["import", "refused", ...remote], { env });
  assert.equal((await hits()).stdout.trim().split("\n").length, 9);

  const traded = await get(`${url}/?token=${token}`);
  assert.match(traded.headers["set-cookie"][0], /; HttpOnly; SameSite=Strict; Secure$/);
  const cookie = traded.headers["set-cookie"][0].split(";")[0];
  assert.equal((await get(`${url}/app.js`, { cookie })).statusCode, 200);
  assert.equal((await get(`${url}/api/games`)).statusCode, 401);
  for (const origin of ["https://other.test", url.replace("https", "http")])
    assert.equal((await get(`${url}/api/games`, { cookie, origin })).statusCode, 403);
  const feed = new WebSocket(`${env.GAMESPECT_SERVER}/api/feed`, {
    ca,
    headers: { cookie, origin: url },
  });
  assert.equal(JSON.parse((await once(feed, "message"))[0]).type, "reset");
  feed.terminate();

  const distrustful = await box.attempt(gamespect, ["get", ...remote]);
  assert.match(distrustful.stderr, /certificate of localhost:\d+ is not trusted/);
  return token;
}

test("the server speaks TLS to games, commands and browsers", async (t) => {
  const box = sandbox(t);
  const port = await freePort();
  const url = `https://localhost:${port}`;
  const args = ["--url", url, "--tls-cert", certificate, "--tls-key", privateKey];
  const server = await box.serve({ port, args });
  const token = await useFromAfar(box, url);

  // More than fits in any buffer, both ways.
  const env = { GAMESPECT_CA: certificate };
  const remote = ["--server", `${url}/?token=${token}`];
  await box.run(game, ["hit=30000"], { env: { GAMESPECT_SPOOL: "many" } });
  await box.run(gamespect, ["import", "many", ...remote], { env });
  const { stdout } = await box.run(gamespect, ["export", "hits", ...remote], { env });
  assert.equal(stdout.trim().split("\n").length, 30009);

  fs.mkdirSync(box.path("trusted"));
  fs.copyFileSync(certificate, box.path("trusted/studio.pem"));
  await box.run("openssl", ["rehash", "trusted"]);
  for (const usual of [{ SSL_CERT_FILE: certificate }, { SSL_CERT_DIR: "trusted" }])
    await box.run(gamespect, ["history", ...remote], { env: usual });
  await server.stop();
});

test("a certificate that cannot be used, or is for another name, is explained", async (t) => {
  const box = sandbox(t);
  for (const [args, message] of [
    [["--tls-cert", certificate], /together/],
    [["--tls-cert", "none.pem", "--tls-key", privateKey], /none\.pem .*No such file/],
    [["--tls-cert", privateKey, "--tls-key", privateKey], /as a certificate in PEM form/],
    [["--tls-cert", certificate, "--tls-key", otherKey], /other\.test\.key .*mismatch/],
    [["--url", "https://tuning.test/gamespect"], /with no path/],
  ]) {
    const result = await box.attempt(gamespect, ["serve", "--listen", "127.0.0.1:0", ...args]);
    assert.match(result.stderr, message);
  }
  const server = await box.serve({ args: ["--tls-cert", otherCertificate, "--tls-key", otherKey] });
  for (const address of [server.address, server.address.replace("127.0.0.1", "localhost")]) {
    const env = { GAMESPECT_CA: otherCertificate };
    const result = await box.attempt(gamespect, ["get", "--server", address], { env });
    assert.match(result.stderr, /is not trusted: .*mismatch/);
  }
  await server.stop();
});

test("nginx, set up as the manual says, carries all of it and logs no token", async (t) => {
  const box = sandbox(t);
  const port = await freePort();
  const url = `https://localhost:${port}`;
  const server = await serveShared(box, url);
  const manual = fs.readFileSync(`${root}/docs/sharing.md`, "utf8");
  const site = /```nginx\n([^]*?)```/
    .exec(manual)[1]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("127.0.0.1:7341", `127.0.0.1:${server.port}`)
    .replace("/etc/ssl/tuning.pem", certificate)
    .replace("/etc/ssl/tuning.key", privateKey)
    .replaceAll("/var/log/nginx/", "");
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  box.write({
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; events {}
      http { access_log off; ${folders.join(" ")} ${site} }`,
  });
  const nginx = box.start(servicePath("/usr/sbin/nginx"), [
    "-p",
    box.folder,
    "-c",
    "nginx.conf",
    "-e",
    "stderr",
  ]);
  await until(() => fs.existsSync(box.path("nginx.pid")) || "status" in nginx);
  assert.equal(nginx.stderr, "");

  const token = await useFromAfar(box, url);
  assert.match(box.read("tuning.log"), /GET \/ 303/);
  assert.ok(!box.read("tuning.log").includes(token));
  await server.stop();
});

test("a server that listens beyond loopback wants a key, and prints no token", async (t) => {
  const box = sandbox(t);
  if ((await box.attempt("unshare", ["-rn", "true"])).status)
    return t.skip("this system lets no test have a network of its own");
  const env = { GAMESPECT_KEY: await grant(box, "key", "game"), GAMESPECT_MODE: "lockstep" };
  const token = await grant(box, "token", "ann");
  // This network holds nothing but the server.
  const under = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const server = await box.serve({ under, args: ["--listen", "0.0.0.0:0"] });
  assert.equal(server.stdout, `http://${os.hostname()}:${server.port}/\n`);
  const enter = ["-t", server.child.pid, "-U", "-n", "--preserve-credentials"];
  const inside = (command, more) => box.run("nsenter", [...enter, ...command], { env: more });

  env.GAMESPECT_SERVER = `ws://127.0.0.2:${server.port}`;
  assert.equal((await inside([game, "hit=2"], env)).stderr, "");
  assert.match((await inside([game, "hit=5"], { ...env, GAMESPECT_KEY: "" })).stderr, /401/);
  const address = `http://127.0.0.2:${server.port}/?token=${token}`;
  const { stdout } = await inside([gamespect, "export", "hits", "--server", address]);
  assert.equal(stdout.trim().split("\n").length, 2);
  await server.stop();
  assert.match(server.stderr, /without TLS/);
});

test("a game with another game's key is told so, and keeps its session", async (t) => {
  const box = sandbox(t);
  const server = await serveShared(box);
  const play = async (name) => {
    const key = await grant(box, "key", name);
    const env = { GAMESPECT_SERVER: `ws://127.0.0.1:${server.port}`, GAMESPECT_MODE: "lockstep" };
    return (await box.run(game, words, { env: { ...env, GAMESPECT_KEY: key } })).stderr;
  };
  assert.match(await play("boats"), /this key is for the game 'boats', not 'game'/);
  assert.equal(await play("game"), "");
  assert.equal((await box.export("hits")).length, 6);
  await server.stop();
});

test("an offline crash is in the spool once the game has started again", async (t) => {
  const box = sandbox(t);
  await box.attempt(game, ["begin=A", "hit=4", "end=1", "raise=9"]);
  const [crashed] = spooled(box);
  const rings = `/dev/shm/gamespect-${process.geteuid()}/${crashed}`;
  assert.ok(fs.existsSync(rings));
  const running = box.start(game, ["pause"]);
  await until(() => !fs.existsSync(rings), "the rings to be recovered", 15);
  running.child.stdin.end();
  await running.done;
  fs.cpSync(box.path(".home/state/gamespect/spool"), box.path("stick"), { recursive: true });
  await box.gamespect("import", "stick");
  const [session] = await box.export("sessions", "--session", crashed);
  assert.deepEqual([session.status, session.hits, session.rounds], ["crashed", 4, 1]);
});

test("a spool from an offline machine is imported any number of times", async (t) => {
  const box = sandbox(t);
  await box.run(game, words);
  await box.run(game, ["hit=2"]);
  const ids = spooled(box);
  fs.cpSync(box.path(".home/state/gamespect"), box.path("stick"), { recursive: true });
  const contents = () => fs.readdirSync(box.path("stick"), { recursive: true }).sort();
  const before = contents();

  assert.equal(await box.gamespect("import", `stick/spool/${ids[0]}/`), "imported 1 session\n");
  for (const path of ["stick/spool", "stick", ".home/state/gamespect/spool"])
    assert.equal(await box.gamespect("import", path), "imported 2 sessions\n");
  assert.deepEqual(contents(), before);
  const sessions = await box.export("sessions");
  assert.deepEqual(sessions.map(({ hits, rounds, status }) => [hits, rounds, status]).sort(), [
    [2, 1, "ended"],
    [3, 1, "ended"],
  ]);
  assert.equal((await box.export("hits")).length, 5);

  for (const name of fs.readdirSync(box.path("stick/spool", ids[0])))
    if (name.startsWith("head")) fs.rmSync(box.path("stick/spool", ids[0], name));
  const partly = await box.attempt(gamespect, ["import", "stick", "--db", "second.db"]);
  assert.deepEqual([partly.status, partly.stdout], [1, "imported 1 session\n"]);
  assert.match(partly.stderr, new RegExp(`${ids[0]} is damaged or missing`));
  for (const [path, message] of [
    ["nowhere", /there is no folder nowhere/],
    [".home", /holds no sessions/],
  ])
    assert.match((await box.attempt(gamespect, ["import", path, "--db", "no.db"])).stderr, message);
  assert.ok(!fs.existsSync(box.path("no.db")));
});

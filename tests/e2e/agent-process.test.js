// Games that do what dedicated servers do: close their descriptors, daemonise, and fork workers.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { after, test } from "node:test";
import { forks, Sandbox, sanitizers, until } from "../support/sandbox.js";
import { buildGame, sandbox, spooled, StandIn } from "./agent/support.js";

const workshop = new Sandbox();
after(() => workshop.close());
const game = await buildGame(workshop);

const plainOnly = { skip: Boolean(sanitizers) && "a sanitizer brings its own malloc and stderr" };

function assertSavesWhole(box) {
  const saves = fs.readdirSync(box.folder).filter((name) => name.startsWith("save-"));
  assert.deepEqual(
    saves.map((name) => box.read(name)),
    Array(12).fill("SAVEEND"),
  );
}

/** Each session as its status, its hits and its rounds' results, fewest hits first. */
async function stored(box) {
  const rounds = await box.export("rounds");
  const results = (id) =>
    rounds.filter(({ session }) => session === id).map((r) => `${r.label} ${r.won ?? r.status}`);
  return (await box.export("sessions"))
    .sort((a, b) => a.hits - b.hits)
    .map(({ session, status, hits }) => [status, hits, ...results(session)]);
}

test("a game that closes or covers every descriptor keeps its files, and reports on", async (t) => {
  const server = await StandIn.start(t);
  const round = ["begin", "open-saves=3", "hit=20000", "cover", "end=1"];
  const box = sandbox(t);
  const words = ["open-saves=3", ...Array(10).fill(round).flat(), "begin", "end-saves"];
  await box.run(game, words, { env: server.lockstep });
  assertSavesWhole(box);
  assert.equal(server.only.hits, 200000);
  assert.equal(server.requests.length, 1);
  assert.deepEqual(spooled(box), []);
});

test("or that does so while another of its threads makes its first hit", async (t) => {
  const server = await StandIn.start(t);
  const box = sandbox(t);
  await box.run(await buildGame(box, "game", "sly_close.c"), ["hit=9"], { env: server.lockstep });
  assert.deepEqual([box.read("save"), server.only.hits], ["SAVEEND", 9]);
});

test("its session stays its own while it runs", async (t) => {
  const box = sandbox(t);
  const running = box.start(game, ["open-saves=3", "hit=1", "say=ready", "pause"]);
  await until(() => running.stdout);
  const { stderr } = await box.attempt(box.program, ["import", ".home/state/gamespect"]);
  assert.match(stderr, /is in use/);
});

test("no message goes into a file that has taken standard error's number", async (t) => {
  const server = await StandIn.start(t);
  server.accept = (message, socket) => {
    if (message.type !== "round_end") return true;
    socket.send(JSON.stringify({ type: "error", message: "no", retry: false }));
    return false;
  };
  const box = sandbox(t);
  const env = { ...server.lockstep, GAMESPECT_SET: "unknown=1" };
  await box.run(game, ["open-saves=0", "begin", "end=1", "begin", "end-saves"], { env });
  assertSavesWhole(box);
});

test("a pipe that the game closes is closed", plainOnly, async (t) => {
  const { child } = sandbox(t).start(game, ["open-saves=1", "pause"]);
  await Promise.all([once(child.stdout, "end"), once(child.stderr, "end")]);
  assert.equal(child.exitCode, null);
});

test("a daemon reports, and takes values, and its parent has not crashed", forks, async (t) => {
  const box = sandbox(t);
  const server = await box.serve();
  const words = "hit=1 daemon open-saves=3 begin=A hit=5 end=1 say=ready until-shields=9 end-saves";
  const env = { ...server.env, GAMESPECT_MODE: "lockstep" };
  const running = box.start(game, words.split(" "), { env });
  await until(() => running.stdout);
  await box.gamespect("set", "shields=9");
  assert.equal((await running.done).stderr, "");
  assertSavesWhole(box);
  assert.deepEqual(await stored(box), [
    ["ended", 1],
    ["ended", 5, "A true"],
  ]);
  assert.deepEqual(spooled(box), []);
});

test(
  "play waits for a daemon, and keeps no session for a parent that did nothing",
  forks,
  async (t) => {
    const box = sandbox(t);
    const words = ["daemon", "begin=A", "sleep=300", "hit=5", "end=1"];
    await box.run(box.program, ["play", "--", game, ...words]);
    assert.deepEqual(await stored(box), [["ended", 5, "A true"]]);
  },
);

test("each worker has a session, with the parent's round only if it ends it", forks, async (t) => {
  const box = sandbox(t);
  const server = await box.serve();
  const words = `begin=P hit=1
    worker hit=2 join
    worker hit=3 quit join
    worker hit=4 end=0 join
    worker begin=W hit=5 worker hit=6 join end=1 join
    worker worker hit=7 join join
    end=1`;
  const env = { ...server.env, GAMESPECT_MODE: "lockstep" };
  const { stdout, stderr } = await box.run(game, words.split(/\s+/), { env });
  assert.equal(stdout + stderr, "");
  assert.deepEqual(await stored(box), [
    ["ended", 1, "P true"],
    ["ended", 2],
    ["crashed", 3],
    ["ended", 4, "P false"],
    ["ended", 5, "W true"],
    ["ended", 6],
    ["ended", 7],
  ]);
});

test("a child that reports nothing has no session and no thread", forks, async (t) => {
  const box = sandbox(t);
  const words = "begin hit=1 worker show show-player list=task join worker exec join".split(" ");
  const { stdout } = await box.run(game, words);
  assert.equal(stdout.match(/^task/gm).length, 1);
  assert.equal(spooled(box).length, 1);
});

test("a child's first hit may come with the game's own malloc locked", plainOnly, async (t) => {
  const box = sandbox(t, {
    "game.gs": "Aspect A { BEFORE carve(*); }",
    "game.c": `#include <pthread.h>
      #include <sys/wait.h>
      #include <unistd.h>
      void *__libc_malloc(size_t);
      static pthread_mutex_t heap = PTHREAD_MUTEX_INITIALIZER;
      static void lock(void) { pthread_mutex_lock(&heap); }
      static void unlock(void) { pthread_mutex_unlock(&heap); }
      void *carve(size_t size) { return __libc_malloc(size); }
      void *malloc(size_t size) { lock(); void *memory = carve(size); unlock(); return memory; }
      int main(void) {
        lock();
        pid_t child = fork();
        unlock();
        int status = 0;
        if (child) waitpid(child, &status, 0); else while (write(1, malloc(1), 0) < 0) continue;
        return status != 0;
      }`,
  });
  await box.run(await box.weave("game.gs", ["game.c"]));
  assert.equal(spooled(box).length, 2);
});

test("wss takes an IPv6 address that the certificate names, and no other", forks, async (t) => {
  const box = sandbox(t);
  for (const [address, complaint] of [
    ["::1", /^$/],
    ["::2", /certificate of \[::1\]:\d+ is not trusted: IP address mismatch/],
  ]) {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=six
      -addext subjectAltName=IP:${address} -keyout key.pem -out cert.pem`;
    await box.run("openssl", request.split(/\s+/));
    const args = ["--listen", "[::1]:0", "--tls-cert", "cert.pem", "--tls-key", "key.pem"];
    const server = await box.serve({ args });
    const env = { GAMESPECT_CA: "cert.pem", GAMESPECT_MODE: "lockstep" };
    env.GAMESPECT_SERVER = `wss://[::1]:${server.port}`;
    assert.match((await box.run(game, ["worker", "hit=2", "join"], { env })).stderr, complaint);
    const command = ["sql", "--server", server.address, "SELECT 1"];
    assert.match((await box.attempt(box.program, command, { env })).stderr, complaint);
    await server.stop();
  }
  assert.deepEqual(
    (await stored(box)).map(([, hits]) => hits),
    [0, 2],
  );
});

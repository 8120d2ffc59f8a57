// The dashboard in Chromium, on a large store beside a small one: how soon each view opens, a hit
// shows and a live value arrives, and whether a tab grows. MINUTES=60 watches the tab for an hour.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "../browser/support.js";
import { root, Sandbox, until } from "../support/sandbox.js";

const ARENA = path.join(root, "tests/bench/arena");
const MINUTES = Number(process.env.MINUTES ?? 10);
const OPENINGS = 5;
const TRIALS = 40;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const spread = (times) => `${median(times).toFixed(0)} (${Math.max(...times).toFixed(0)})`;
const now = () => performance.timeOrigin + performance.now();

function row(name, ...cells) {
  console.log(name.padEnd(32) + cells.map((cell) => String(cell).padStart(14)).join(""));
}

/** Plays 100 sessions over two revisions, and copies them a hundred times. */
async function fillStores(sandbox, game) {
  for (const damage of [1.1, 0.9]) {
    await sandbox.gamespect("play", "--db", "small.db", "-n", 50, "-j", 2, "--", game, "{run}");
    await sandbox.gamespect("set", "--db", "small.db", `damage=${damage}`);
  }
  await sandbox.run("sqlite3", ["small.db", "VACUUM INTO 'large.db'"]);
  const input = fs.readFileSync(path.join(ARENA, "multiply.sql"));
  await sandbox.run("sqlite3", ["-bail", "large.db"], { input });
}

async function openStore(sandbox, browser, db) {
  const ask = async (query) => (await sandbox.run("sqlite3", [db, query])).stdout.trim().split("|");
  const sizes = await ask(
    "SELECT count(*), (SELECT count(*) FROM rounds), sum(hits) FROM sessions",
  );
  const [session] = await ask("SELECT uid FROM sessions LIMIT 1");
  const server = await sandbox.serve({ args: ["--db", db] });
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  await page.goto(server.address);
  return { server, page, sizes, session, origin: new URL(server.address).origin };
}

/** The CPU time of all the server's threads, in milliseconds. */
function serverTime({ server }) {
  const tasks = `/proc/${server.child.pid}/task`;
  const ofTask = (task) => parseInt(fs.readFileSync(`${tasks}/${task}/schedstat`, "utf8")) / 1e6;
  return fs.readdirSync(tasks).reduce((sum, task) => sum + ofTask(task), 0);
}

/** Runs in the page. Gives the time from typing its address until nothing is left loading. */
async function whenDrawn() {
  const frame = () => new Promise(requestAnimationFrame);
  while (!document.querySelector("h1") || document.querySelector("[aria-busy=true]")) await frame();
  await frame();
  const refusal = document.querySelector("[role=alert]");
  if (refusal) throw new Error(refusal.textContent);
  const answers = performance
    .getEntriesByType("resource")
    .filter(({ name }) => /\/api\//.test(name));
  return [performance.now(), answers.reduce((sum, each) => sum + each.decodedBodySize, 0) / 1024];
}

async function openView(store, route) {
  const runs = [];
  for (let i = 0; i < OPENINGS; i++) {
    const before = serverTime(store);
    await store.page.goto(store.origin + route.replace("ID", store.session), {
      waitUntil: "commit",
    });
    runs.push([...(await store.page.evaluate(whenDrawn)), serverTime(store) - before]);
  }
  await store.page.goto("about:blank");
  return [0, 1, 2].map((column) => median(runs.map((run) => run[column])).toFixed(0));
}

async function timeViews(small, large) {
  console.log();
  row("Opening a view", "small, ms", "large, ms", "server CPU ms", "answers, KiB");
  for (const route of [
    ...[
      "/live",
      "/tune",
      "/tune/history",
      "/goals",
      "/rounds",
      "/rounds?by=player",
      "/rounds/compare",
    ],
    ...["/rounds/parameter", "/rounds/giving-up", "/sessions", "/sessions/ID", "/explore"],
    ...["/explore?x=amount", "/explore?label=3", "/explore?source=rounds", "/join-points"],
  ]) {
    const [few] = await openView(small, route);
    const [many, size, cpu] = await openView(large, route);
    row(route, few, many, cpu, size);
  }
}

/** From a line to the game, which is hit for it, to the frame in which its count goes up. */
async function timeHits({ page, origin }, game) {
  await page.goto(`${origin}/live?player=watcher&span=300`);
  await page.getByText("applied").waitFor();
  const count = page.getByRole("region", { name: "Hit rate" }).getByText(/^\d+ hits?$/);
  const times = [];
  for (let i = 0; i < TRIALS; i++) {
    await sleep(Math.random() * 100);
    const seen = await count.evaluateHandle((element) => ({
      at: new Promise((resolve) => {
        const before = element.textContent;
        const look = () =>
          element.textContent !== before ? resolve(Date.now()) : requestAnimationFrame(look);
        look();
      }),
    }));
    const sent = now();
    game.child.stdin.write("\n");
    times.push((await seen.evaluate(({ at }) => at)) - sent);
  }
  return spread(times);
}

/** From the click on Publish to the game's first use of the value, by the game's own clock. */
async function timeValues({ page, origin }, game) {
  await page.goto(`${origin}/tune`);
  const field = page.getByRole("textbox", { name: "pace, All difficulties", exact: true });
  const times = [];
  for (let pace = 1; pace <= TRIALS; pace++) {
    await field.fill(String(pace));
    await field.press("Enter");
    const clicked = await page.getByRole("button", { name: "Publish" }).evaluate((button) => {
      const at = Date.now();
      button.click();
      return at;
    });
    const line = new RegExp(`^${pace} ([\\d.]+)\n`, "m");
    times.push((await until(() => line.exec(game.stdout), "the value"))[1] - clicked);
    await page.getByText(/^Revision \d+ is in force/).waitFor();
    await sleep(150);
  }
  return spread(times);
}

async function timeDelivery(sandbox, program, store) {
  const game = sandbox.start(program, [], {
    env: { ...store.server.env, GAMESPECT_PLAYER: "watcher" },
  });
  const times = [await timeHits(store, game), await timeValues(store, game)];
  game.child.stdin.end();
  await Promise.all([game.done, store.page.goto("about:blank")]);
  return times;
}

/** Watches Live, which fills for five minutes, while a session of ten rounds is played each second. */
async function watchGrowth(sandbox, program, { page, origin, server }) {
  await page.goto(`${origin}/live`);
  const tools = await page.context().newCDPSession(page);
  console.log();
  row("A tab on Live, after minutes", "heap, KiB", "nodes", "listeners");
  for (let quarter = 1, seed = 0; quarter <= 4; quarter++) {
    for (const end = now() + MINUTES * 15_000; now() < end;)
      await Promise.all([sandbox.run(program, [++seed], { env: server.env }), sleep(1000)]);
    await tools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await tools.send("Runtime.getHeapUsage");
    const { nodes, jsEventListeners } = await tools.send("Memory.getDOMCounters");
    row(String((MINUTES * quarter) / 4), usedSize >> 10, nodes, jsEventListeners);
  }
}

const sandbox = new Sandbox();
const browser = await launch();
try {
  const program = await sandbox.weave(path.join(ARENA, "arena.gs"), [path.join(ARENA, "arena.c")]);
  await fillStores(sandbox, program);
  const small = await openStore(sandbox, browser, "small.db");
  const large = await openStore(sandbox, browser, "large.db");
  row("Store", "sessions", "rounds", "hits");
  row("small", ...small.sizes);
  row("large", ...large.sizes);
  await timeViews(small, large);

  const [few, many] = [
    await timeDelivery(sandbox, program, small),
    await timeDelivery(sandbox, program, large),
  ];
  console.log();
  row("Median (worst) ms", "small", "large", "target");
  row("A hit, to the screen", few[0], many[0], 250);
  row("A live value, to the game", few[1], many[1], 50);
  await watchGrowth(sandbox, program, large);
} finally {
  await browser.close();
  await sandbox.close();
}

// What every end-to-end test stands on: the build under test, and a temporary folder in which to
// run it, cut off from the user's settings, state folder and default server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = path.resolve(process.env.GAMESPECT_TEST_BUILD ?? path.join(root, "build"));
export const gamespect = path.join(build, "bin/gamespect");
export const long = process.env.GAMESPECT_TEST_LONG === "1";

// With GAMESPECT_TEST_STORE=postgresql, each sandbox's default store is a database of its own.
export const onPostgres = process.env.GAMESPECT_TEST_STORE === "postgresql";
const postgres = onPostgres && (await import("./postgres.js"));
const cluster = onPostgres && (await postgres.Cluster.create());
/** The options of a test that is about SQLite's file. */
export const sqliteOnly = { skip: onPostgres && "it is about SQLite's file" };

const cache = fs.readFileSync(path.join(build, "CMakeCache.txt"), "utf8");
export const sanitizers = /^GAMESPECT_SANITIZE:\w+=(.*)$/m.exec(cache)[1];

/** The options of a test whose game forks. gcc 12's sanitizer may leave a child's malloc locked. */
export const forks = { skip: Boolean(sanitizers) && "a sanitizer is not safe across a fork" };

// A game needs these flags, and gcc, to run with a sanitized agent.
export const gameFlags = sanitizers
  ? [`-fsanitize=${sanitizers}`, "-fno-sanitize-recover=all"]
  : [];

/** Polls until `condition` gives something true, and returns that. */
export async function until(condition, what = String(condition), seconds = 60) {
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 10; ; pause = Math.min(1.3 * pause, 200)) {
    const result = await condition();
    if (result) return result;
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
    await sleep(pause);
  }
}

export function jsonLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

// Programs run in groups of their own, so they would outlive tests that end abruptly.
const open = new Set();
process.on("exit", () => open.forEach((box) => box.killAll()));

export class Sandbox {
  #children = new Set();
  program = gamespect;

  /** With a test's context it closes itself. Without one, call close(). */
  constructor(context, files = {}) {
    this.folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "gamespect-test-")));
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(GAMESPECT_|NODE_TEST|MAKEFLAGS$|https?_proxy$)/i.test(name),
    );
    this.env = {
      ...Object.fromEntries(inherited),
      PATH: `${path.dirname(gamespect)}:${process.env.PATH}`,
      HOME: this.path(".home"),
      XDG_STATE_HOME: this.path(".home/state"),
      // Nothing can listen on port 0, so a game that is given no server reaches none.
      GAMESPECT_SERVER: "ws://127.0.0.1:0",
      // gcc 12's LeakSanitizer misreads the thread-local storage of a library that is loaded late.
      ASAN_OPTIONS: "intercept_tls_get_addr=0",
    };
    this.db = onPostgres ? (this.env.GAMESPECT_DB = cluster.database()) : this.path("gamespect.db");
    fs.mkdirSync(this.env.HOME);
    this.write(files);
    open.add(this);
    context?.after(() => this.close());
  }

  path(...parts) {
    return path.resolve(this.folder, ...parts);
  }

  /** Takes an object of paths and contents. */
  write(files) {
    for (const [name, contents] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), contents);
    }
  }

  read(name, encoding = "utf8") {
    return fs.readFileSync(this.path(name), encoding);
  }

  /** Starts a program. `stdout` and `stderr` grow as it runs, and `done` resolves when it ends. */
  start(program, args = [], { env, cwd = ".", input } = {}) {
    const options = { cwd: this.path(cwd), env: { ...this.env, ...env }, detached: true };
    const child = spawn(program, args.map(String), options);
    const running = { child, stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (running.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (running.stderr += text));
    child.stdin.on("error", () => {});
    if (input !== undefined) child.stdin.end(input);
    running.done = new Promise((resolve, reject) => {
      child.on("error", reject);
      child.on("close", (status, signal) => resolve(Object.assign(running, { status, signal })));
    }).finally(() => this.#children.delete(running));
    this.#children.add(running);
    return running;
  }

  /** Runs a program to its end, whatever its status, but fails on a sanitizer's report. */
  async attempt(program, args, options) {
    const result = await this.start(program, args, { input: "", ...options }).done;
    assert.doesNotMatch(result.stderr, /Sanitizer:|: runtime error: /);
    return result;
  }

  /** Runs a program that must succeed. */
  async run(program, args = [], options = {}) {
    const result = await this.attempt(program, args, options);
    const said = `${result.stdout.slice(-3000)}${result.stderr.slice(-6000)}`;
    assert.equal(result.signal ?? result.status, 0, `${program} ${args.join(" ")}\n${said}`);
    return result;
  }

  /** Runs a gamespect command that must succeed, and returns its standard output. */
  async gamespect(...args) {
    return (await this.run(this.program, args)).stdout;
  }

  /** Weaves, compiles and links a game in one call, and returns its path. */
  async weave(aspects, sources, { output = "game", flags = [], hot = false } = {}) {
    await this.gamespect(
      "cc",
      "-a",
      aspects,
      ...(hot ? ["--hot"] : []),
      "gcc",
      ...gameFlags,
      ...sources,
      ...flags,
      "-o",
      output,
    );
    return this.path(output);
  }

  /** Asks the default store directly. Gives a line for each row, with | between its columns. */
  async sql(query) {
    if (onPostgres) return postgres.ask(this.db, query);
    return (await this.run("sqlite3", ["-cmd", ".timeout 30000", this.db, query])).stdout.trim();
  }

  /** All that the default store holds, as text. */
  async dump() {
    if (!onPostgres) return this.sql(".dump");
    const { stdout } = await this.run(postgres.postgresProgram("pg_dump"), ["-a", this.db]);
    return stdout.replace(/^\\(un)?restrict .*$/gm, "");
  }

  async export(what, ...args) {
    return jsonLines(await this.gamespect("export", what, ...args));
  }

  /** Starts a server. `address` is what it printed, and `env` points a game at it.
   * `under` is a command that runs it. */
  async serve({ port = 0, args = [], under = [] } = {}) {
    const words = [...under, this.program, "serve", "--listen", `127.0.0.1:${port}`, ...args];
    const server = this.start(words[0], words.slice(1));
    await until(() => server.stdout.includes("\n") || "status" in server, "the server's address");
    assert.ok(!("status" in server), server.stderr);
    server.address = server.stdout.split("\n")[0];
    server.port = Number(new URL(server.address).port);
    server.env = { GAMESPECT_SERVER: `ws://127.0.0.1:${server.port}` };
    server.stop = async () => {
      server.child.kill("SIGTERM");
      assert.equal((await server.done).status, 0, server.stderr);
    };
    return server;
  }

  killAll() {
    for (const { child } of this.#children) {
      try {
        process.kill(-child.pid, "SIGKILL");
      } catch {
        // It had just ended.
      }
    }
  }

  async close() {
    open.delete(this);
    this.killAll();
    await Promise.allSettled([...this.#children].map((running) => running.done));
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}

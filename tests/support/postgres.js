// A PostgreSQL cluster of the tests' own: in a temporary folder, on a loopback port, with a password.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { servicePath } from "./services.js";

const environment = { PATH: process.env.PATH, LC_ALL: "C" };

const programs = execFileSync("pg_config", ["--bindir"], { encoding: "utf8" }).trim();
export const postgresProgram = (name) => servicePath(path.join(programs, name));
const psql = postgresProgram("psql");

/** Gives a line for each row, with | between its columns. */
export function ask(address, query) {
  const args = ["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", query, address];
  return execFileSync(psql, args, { encoding: "utf8", env: environment, stdio: "pipe" }).trim();
}

// PostgreSQL refuses to run as root. It also must not outlive a test that is killed.
const asRoot = process.getuid() === 0;
const unprivileged = (program, ...args) => [
  ...(asRoot ? ["--reuid=nobody", "--regid=nogroup", "--clear-groups"] : []),
  ...["--pdeathsig=QUIT", postgresProgram(program), ...args],
];

export class Cluster {
  password = `secret${randomBytes(8).toString("hex")}`;
  #databases = 0;

  /** It is removed when the process ends. `settings` are PostgreSQL's own. */
  static async create(settings = { fsync: "off" }) {
    const cluster = new Cluster(settings);
    // Below the ports that the kernel hands out, so that none takes it during a restart.
    for (let tries = 1; ; tries++) {
      cluster.port = randomInt(20000, 32000);
      if (await cluster.start({ mayFail: tries < 5 })) return cluster;
    }
  }

  constructor(settings) {
    this.settings = settings;
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "gamespect-postgres-"));
    process.on("exit", () => this.#remove());
    fs.writeFileSync(path.join(this.folder, "password"), this.password);
    if (asRoot) execFileSync("chown", ["-R", "nobody:", this.folder]);
    const options = "-D data -U studio --pwfile password -A scram-sha-256 -E UTF8 --no-sync";
    execFileSync("setpriv", unprivileged("initdb", ...options.split(" ")), this.#options);
  }

  get #options() {
    return { cwd: this.folder, env: environment };
  }

  get #lock() {
    return path.join(this.folder, "data/postmaster.pid");
  }

  get log() {
    return fs.readFileSync(path.join(this.folder, "log"), "utf8");
  }

  async start({ mayFail = false } = {}) {
    const place = { listen_addresses: "127.0.0.1", port: this.port, unix_socket_directories: "" };
    const args = Object.entries({ ...place, ...this.settings }).map(([k, v]) => `--${k}=${v}`);
    const log = fs.openSync(path.join(this.folder, "log"), "a");
    const options = { ...this.#options, stdio: ["ignore", log, log] };
    this.child = spawn("setpriv", unprivileged("postgres", "-D", "data", ...args), options);
    fs.closeSync(log);
    while (this.child.exitCode === null && !this.#isReady()) await sleep(20);
    this.child.unref();
    assert.ok(mayFail || this.child.exitCode === null, this.log);
    return this.child.exitCode === null;
  }

  #isReady() {
    return /^ready/m.test(spawnSync("cat", [this.#lock]).stdout);
  }

  /** Stops it as a crash would. What was committed is recovered at the next start. */
  async crash() {
    this.child.ref();
    assert.ok(this.child.kill("SIGQUIT"), `it had stopped already:\n${this.log}`);
    await once(this.child, "exit");
  }

  #remove() {
    const stop = unprivileged("pg_ctl", "stop", "-D", "data", "-m", "immediate");
    spawnSync("setpriv", stop, this.#options);
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  address(database = "postgres") {
    return `postgresql://studio:${this.password}@127.0.0.1:${this.port}/${database}`;
  }

  /** Makes an empty database, and gives its address. It does not sort text by its bytes. */
  database(options = "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'") {
    const name = `store${++this.#databases}`;
    ask(this.address(), `CREATE DATABASE ${name} ${options}`);
    return this.address(name);
  }
}

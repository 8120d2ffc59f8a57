// Chromium, a real server and woven games, for one test each.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { root, Sandbox, until } from "../support/sandbox.js";

// The browser talks to the server under test, and to nothing else.
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--disable-gpu", // Emulating one costs more than drawing without.
];

export function launch() {
  const executablePath = process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find((file) => fs.existsSync(file));
  assert.ok(executablePath, "chromium is not on the PATH");
  return chromium.launch({ executablePath, args: QUIET });
}

export function weaveDuel(sandbox) {
  const folder = path.join(root, "tests/browser/duel");
  return sandbox.weave(path.join(folder, "duel.gs"), [path.join(folder, "duel.c")]);
}

/** The game in duel/, which does what it is told. */
class Duel {
  #asked = 0;

  constructor(running) {
    this.running = running;
  }

  /** Gives each line to the game, and returns its answer to the last. */
  async do(...lines) {
    this.running.child.stdin.write(lines.map((line) => `${line}\n`).join(""));
    const count = (this.#asked += lines.length);
    const answers = () => this.running.stdout.split("\n");
    await until(() => answers().length > count, `the game to answer ${lines.at(-1)}`);
    return answers()[count - 1];
  }

  /** Plays a round for each result. */
  rounds(label, ...results) {
    return this.do(...results.flatMap((won) => [`begin ${label}`, `end ${Number(won)}`]));
  }

  async quit() {
    this.running.child.stdin.end();
    assert.equal((await this.running.done).status, 0, this.running.stderr);
  }
}

class Playtest {
  #people = [];
  #troubles = [];

  constructor(browser, program) {
    Object.assign(this, { browser, program, sandbox: new Sandbox() });
  }

  get origin() {
    return new URL(this.server.address).origin;
  }

  async serve() {
    this.server = await this.sandbox.serve({ port: this.server?.port });
  }

  start(args, env) {
    return this.sandbox.start(this.program, args, { env: { ...this.server.env, ...env } });
  }

  duel(player = "bot-1", env = {}) {
    return new Duel(this.start([], { GAMESPECT_PLAYER: player, ...env }));
  }

  /** A new person opens the printed address, and goes on to `route`; or brings a token. */
  async open(route = "/", { token, ...options } = {}) {
    const person = await this.browser.newContext({
      viewport: { width: 1400, height: 900 },
      ...options,
    });
    this.#people.push(person);
    person.setDefaultTimeout(60_000);
    const page = await person.newPage();
    const watchOrigin = (sent) => {
      if (new URL(sent.url()).host !== new URL(this.origin).host) this.#troubles.push(sent.url());
    };
    page.on("request", watchOrigin).on("websocket", watchOrigin);
    page.on("pageerror", (error) => this.#troubles.push(error.stack));
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) this.#troubles.push(message.text());
    });
    const address = new URL(route, this.origin);
    address.searchParams.set(
      "token",
      token ?? new URL(this.server.address).searchParams.get("token"),
    );
    await page.goto(address.href);
    return page;
  }

  async values() {
    return JSON.parse(await this.sandbox.gamespect("get", "--json"));
  }

  /** No test may have thrown in a page, broken its policy, or reached for another origin. */
  async close() {
    await Promise.all(this.#people.map((person) => person.close()));
    await this.sandbox.close();
    assert.doesNotMatch(this.server.stderr, /Sanitizer:|: runtime error: /);
    assert.deepEqual(this.#troubles, []);
  }
}

/**
 * Starts one browser and weaves one game for a whole file of tests. The function that it returns
 * gives a test a server and a database of its own.
 */
export function playtests(weave) {
  const workshop = new Sandbox();
  let browser, program;
  before(async () => {
    browser = await launch();
    program = await weave(workshop);
  });
  after(() => Promise.all([browser?.close(), workshop.close()]));
  return async (context) => {
    const playtest = new Playtest(browser, program);
    context.after(() => playtest.close());
    await playtest.serve();
    return playtest;
  };
}

export const card = (page, name) => page.getByRole("region", { name, exact: true });
export const box = (page, name) => page.getByRole("textbox", { name, exact: true });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** Waits until what `read` gives is `expected`, and fails with the difference if it never is. */
export async function becomes(read, expected) {
  const matches = expected instanceof RegExp ? assert.match : assert.deepEqual;
  let failure;
  const attempt = async () => {
    try {
      return (matches(await read(), expected), true);
    } catch (error) {
      failure = error;
      return false;
    }
  };
  await until(attempt).catch(() => assert.fail(failure));
}

export const shows = (locator, pattern) => becomes(() => locator.innerText(), pattern);

/** The text of a table's body, cell by cell. */
export function cells(locator) {
  return locator
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.innerText.replace(/\s+/g, " ").trim())),
    );
}

export async function enter(page, name, text) {
  await box(page, name).fill(text);
  await box(page, name).press("Enter");
}

export async function publish(page, revision, note = "") {
  await box(page, "Note").fill(note);
  await press(page, "Publish");
  await page.getByText(`Published revision ${revision}.`).waitFor();
}

export const grid = (page) =>
  page.locator(".grid input").evaluateAll((inputs) => inputs.map((input) => Number(input.value)));

export async function paste(page, cell, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await box(page, cell).press("Control+v");
}

export function importFile(page, text, encoding) {
  const file = { name: "boss.csv", mimeType: "text/csv", buffer: Buffer.from(text, encoding) };
  return page.locator("input[type=file]").setInputFiles(file);
}

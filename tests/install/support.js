// An installation outside the checkout, and a new CMake game to weave with it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "../browser/support.js";
import { build, jsonLines, Sandbox } from "../support/sandbox.js";

/** A machine on which the build under test is not on the PATH. */
export class Machine extends Sandbox {
  constructor(context, files) {
    super(context, files);
    this.env.PATH = process.env.PATH;
  }

  use(prefix) {
    this.prefix = this.path(prefix);
    this.env.PATH = `${this.prefix}/bin:${process.env.PATH}`;
    this.program = path.join(this.prefix, "bin/gamespect");
  }

  /** Installs in one place and moves to another, since it must not depend on either. */
  async install(prefix = "opt") {
    await this.run("cmake", ["--install", build, "--prefix", this.path("first")]);
    fs.renameSync(this.path("first"), this.path(prefix));
    this.use(prefix);
  }

  /** Copies tests/install/ladder, with these lines in place of its marker. */
  ladder(...lines) {
    fs.cpSync(fileURLToPath(new URL("ladder", import.meta.url)), this.path("ladder"), {
      recursive: true,
    });
    const project = this.read("ladder/CMakeLists.txt").replace("# gamespect", lines.join("\n"));
    this.write({ "ladder/CMakeLists.txt": project });
  }

  async make(...flags) {
    await this.run("cmake", ["-S", "ladder", "-B", "out", ...flags]);
    return this.run("cmake", ["--build", "out", "-j", "2"]);
  }
}

export const finding = (options = "") => [
  "find_package(gamespect 0.1 REQUIRED)",
  `gamespect_weave(ladder ASPECTS balance.gs ${options})`,
];

// The climber has 100 health, and falls 30, then 60. The aspect doubles that, until it is retuned.
export const plain = "rung 1: 70\nrung 2: 10\n";
export const woven = "rung 1: 40\nrung 2: -80\n";
export const retuned = "rung 1: 85\nrung 2: 55\n";

/** Plays the ladder, retunes it, plays again, and looks at all that in the dashboard. */
export async function assertWholeLoop(machine) {
  const server = await machine.serve();
  const env = { ...server.env, GAMESPECT_MODE: "lockstep" };
  const play = async () => (await machine.run("out/ladder", [], { env })).stdout;
  assert.equal(await play(), woven);
  await machine.gamespect("set", "harm=0.5", "-m", "Softer ground");
  assert.equal(await play(), retuned);
  assert.deepEqual(
    jsonLines(await machine.gamespect("export", "rounds")).map(({ won }) => won),
    [true, false, true, true],
  );

  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.goto(server.address);
    await page.getByRole("link", { name: "Tune", exact: true }).click();
    await page.getByText("How much a fall hurts.").waitFor();
    await page.getByRole("link", { name: "History", exact: true }).click();
    await page.getByText("Softer ground").waitFor();
    await page.getByRole("link", { name: "Rounds", exact: true }).click();
    await page.getByRole("table").getByText("Rung 2").waitFor();
  } finally {
    await browser.close();
  }
}

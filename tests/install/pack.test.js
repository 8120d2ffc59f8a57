// Packed games, played after the installation and the build that they came from are gone.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { mcsFlags } from "../support/mono.js";
import { gamespect, root } from "../support/sandbox.js";
import { grant, serveShared } from "../support/sharing.js";
import { finding, Machine, woven } from "./support.js";

const duel = `${root}examples/duel`;
const inputs = ["-a", `${duel}/duel.gs`, "-s", `${duel}/duel.cspect`];

async function installed(context) {
  const machine = new Machine(context);
  await machine.install();
  return machine;
}

/** Packs for a shared server, and leaves only the pack, moved, and a tester who sets nothing. */
async function handOut(machine, game, ...paths) {
  const key = await grant(machine, "key", game);
  const { program } = machine;
  machine.program = gamespect;
  const server = await serveShared(machine);
  const settings = ["--server", `http://127.0.0.1:${server.port}/?token=private`, "--key", key];
  await machine.run(program, ["pack", "-o", "pack", ...settings, "--build", "It's #1", ...paths]);
  assert.doesNotMatch(machine.read("pack/gamespect.conf"), /private/);
  for (const folder of ["opt", "out"]) fs.rmSync(machine.path(folder), { recursive: true });
  fs.renameSync(machine.path("pack"), machine.path("a tester's"));
  return async (...words) => {
    const env = { GAMESPECT_SERVER: "", GAMESPECT_MODE: "lockstep", LD_DEBUG: "files" };
    const { stdout, stderr } = await machine.run(words[0], words.slice(1), { env });
    const loaded = [...stderr.matchAll(/calling init: (.*)/g)].map((match) => match[1]);
    return { stdout, loaded };
  };
}

function assertPacked(loaded, ...names) {
  for (const name of names)
    assert.match(loaded.find((path) => path.includes(name)) ?? name, /tester's.*gamespect-libs/);
}

test("a game with a woven library of its own, assets, and pushed advice", async (context) => {
  const machine = await installed(context);
  machine.ladder(...finding("HOT"));
  await machine.make("-DBUILD_SHARED_LIBS=ON");
  machine.write({ "assets/real": "rungs" });
  fs.symlinkSync(machine.path("assets/real"), machine.path("assets/link"));
  const play = await handOut(machine, "ladder", "out/ladder", "assets/");
  assert.ok(fs.lstatSync(machine.path("a tester's/assets/link")).isFile());

  const { stdout, loaded } = await play("a tester's/ladder");
  assert.equal(stdout, woven);
  const libraries = ["libgamespect", "libbase", "libwebsockets", "libssl", "libcjson", "liblua5.4"];
  assertPacked(loaded, ...libraries);
  assert.equal(await machine.sql("SELECT name FROM builds"), "It's #1");

  machine.write({ "balance.gs": machine.read("ladder/balance.gs").replace("*= harm", "= 1") });
  await machine.gamespect("push", "balance.gs");
  assert.equal((await play("a tester's/ladder")).stdout, "rung 1: 99\nrung 2: 98\n");
});

for (const [runtime, folder, start] of [
  ["lua5.4", "lua", "duel.lua"],
  ["luajit", "lua", "duel.lua"],
  ["mono", "csharp", "Duel.exe"],
]) {
  test(`a game for ${runtime}`, async (context) => {
    const machine = await installed(context);
    await machine.gamespect("weave", ...inputs, "-o", "out", `${duel}/${folder}`);
    if (runtime === "mono") await machine.run("mcs", [...mcsFlags, "out/Duel.cs"]);
    const play = await handOut(machine, "duel", "out");
    assertPacked(
      (await play(runtime, `a tester's/${start}`)).loaded,
      "libgamespect.so",
      "libcjson",
    );
    assert.equal((await machine.export("rounds")).length, 3);
  });
}

test("what cannot be packed is refused, and leaves nothing", async (context) => {
  const machine = await installed(context);
  machine.write({ "taken/save": "mine", "other/game": "" });
  await machine.run("gcc", [`${duel}/c/duel.c`, "-o", "plain"]);
  await machine.gamespect("cc", ...inputs, "gcc", `${duel}/c/duel.c`, "-o", "game");
  for (const [words, message] of [
    [["-o", "taken", "game"], /taken exists/],
    [["-o", "pack", "plain"], /plain would report nothing/],
    [["-o", "pack", "game", "absent"], /cannot read absent/],
    [["-o", "pack", "game", "other/game"], /two things in the pack would be named game/],
    [["-o", "pack", "."], /the pack cannot be inside/],
    [["-o", "pack", "--server", "ftp://x", "game"], /--server: the address must start with ws/],
    [["-o", "pack", "--build", "a\nmode = off", "game"], /--build cannot hold a line end/],
  ]) {
    const { status, stderr } = await machine.attempt("gamespect", ["pack", ...words]);
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.ok(!fs.existsSync(machine.path("pack")));
  }
  assert.equal(machine.read("taken/save"), "mine");
});

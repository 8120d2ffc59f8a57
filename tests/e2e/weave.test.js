import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Workshop, aspect, game, triple, woven } from "../support/building.js";
import { gameFlags, gamespect } from "../support/sandbox.js";

const weave = (box, folder, ...paths) =>
  box.attempt(gamespect, [
    "weave",
    "-a",
    "game.gs",
    "-o",
    folder,
    ...paths,
    "--",
    "-Iinclude",
    ...gameFlags,
  ]);

/** Runs the command that weave printed, and then the game. */
async function buildAsTold(box, { status, stdout, stderr }) {
  assert.deepEqual([status, stderr], [0, ""]);
  await box.run("sh", ["-c", `${stdout.trim().split("\n").at(-1)} -Wall -Wextra -Werror -o game`]);
  return box.play();
}

test("writes a copy that builds by the printed command, without the originals", async (t) => {
  const box = new Workshop(t);
  const result = await weave(box, "woven copy", "src");
  for (const name of ["src/main.c", "src/score.c", "include/ship.h"])
    assert.equal(box.read(`woven copy/${name}`), game[name]);
  assert.match(box.read("woven copy/src/ship.c"), /Tuning.*game\.gs:2/);
  assert.ok(!box.read("woven copy/include/rules.h").includes(box.folder));
  for (const folder of ["src", "include"]) fs.rmSync(box.path(folder), { recursive: true });
  assert.equal(await buildAsTold(box, result), woven);
});

test("writes over an earlier copy, which it does not take for a source", async (t) => {
  const box = new Workshop(t);
  await weave(box, "out", ".");
  box.write({ "game.gs": aspect(triple) });
  assert.equal(await buildAsTold(box, await weave(box, "out", ".")), "30 3\n");
  assert.ok(!box.exists("out/out"));
});

test("a source that has gone leaves the copy, and what others put there stays", async (t) => {
  const box = new Workshop(t, {
    "lua/main.lua": "function hurt(a) end function bonus(a) return a end",
  });
  await weave(box, "out", "src");
  await box.gamespect("weave", "-a", "game.gs", "-o", "out", "lua");
  box.write({ "out/src/notes.c": "" });
  fs.renameSync(box.path("src/ship.c"), box.path("src/boat.c"));
  await weave(box, "out", "src");
  const names = ["src/ship.c", "src/boat.c", "src/notes.c", "main.lua"];
  assert.deepEqual(
    names.map((name) => box.exists(`out/${name}`)),
    [false, true, true, true],
  );
});

test("one copy of a header serves units that see different parts of it", async (t) => {
  const box = new Workshop(t, {
    "include/rules.h": `${game["include/rules.h"]}#ifdef RULES_BODY\nint hurt(int amount) { return amount; }\n#endif\n`,
    "src/ship.c": '#define RULES_BODY\n#include "ship.h"\n',
  });
  assert.equal(await buildAsTold(box, await weave(box, "out", "src")), woven);

  box.write({
    "include/rules.h": box
      .read("include/rules.h")
      .replace("static", "#ifndef RULES_BODY\nstatic")
      .replace("#ifdef RULES_BODY", "#else"),
  });
  const { status, stderr } = await weave(box, "other", "src");
  assert.equal(status, 1);
  assert.match(stderr, /include\/rules\.h .* src\/score\.c .* src\/ship\.c/);
});

test("refuses to overwrite sources or other files", async (t) => {
  const box = new Workshop(t, { "other/src/ship.c": "precious" });
  fs.symlinkSync(".", box.path("alias"));
  for (const folder of [".", "alias", "src/..", "other"]) {
    const { status, stderr } = await weave(box, folder, "src");
    assert.equal(status, 1);
    assert.match(stderr, /would overwrite/);
  }
  for (const [name, text] of Object.entries(game)) assert.equal(box.read(name), text);
  assert.equal(box.read("other/src/ship.c"), "precious");
  assert.ok(!box.exists("other/include"));
});

test("writes nothing when a pointcut matches nothing", async (t) => {
  const box = new Workshop(t, { "game.gs": aspect(triple, "BEFORE scor(*);") });
  const { status, stderr } = await weave(box, "out", "src");
  assert.equal(status, 1);
  assert.match(stderr, /game\.gs:3:8: error: [^]*score/);
  assert.ok(!box.exists("out"));
});

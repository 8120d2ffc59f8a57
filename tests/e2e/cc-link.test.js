import assert from "node:assert/strict";
import { test } from "node:test";
import { Workshop, aspect, boost, compilers, sources, triple, woven } from "../support/building.js";
import { sanitizers } from "../support/sandbox.js";

const objects = ["main.o", "ship.o", "score.o"];
const withStray = { "game.gs": aspect(triple, boost, "BEFORE heal(*) score hurt;") };
const unmatched = ({ stderr }) =>
  [...stderr.matchAll(/warning: pointcut '(\w+)' matches nothing/g)].map((m) => m[1]);

for (const compiler of compilers) {
  test(`${compiler}: warns of just the unmatched pointcut, through -flto and stripping`, async (t) => {
    const box = new Workshop(t, withStray);
    const flags = ["-O2", "-flto", "-ffunction-sections", "-fdata-sections"];
    await box.cc(compiler, [...flags, "-c", ...sources]);
    const linker = compiler === "clang" ? ["-fuse-ld=lld"] : [];
    const link = await box.cc(compiler, [
      ...flags,
      ...linker,
      ...objects,
      "-Wl,--gc-sections",
      "-s",
      "-o",
      "game",
    ]);
    assert.deepEqual(unmatched(link), ["heal"]);
    assert.match(link.stderr, /game\.gs:4:8: warning/);
    assert.equal(await box.play(), woven);
    assert.match((await box.run("readelf", ["-n", "game"])).stdout, /Build ID/);
  });
}

test("finds woven code in archives, partial links and libraries that libraries need", async (t) => {
  const box = new Workshop(t, withStray);
  await box.cc("gcc", ["-fPIC", "-c", ...sources]);
  await box.run("ar", ["rcs", "libboth.a", "ship.o", "score.o"]);
  await box.run("ar", ["rcsT", "libthin.a", "ship.o", "score.o"]);
  const shared = ["-shared", "-L.", "-Wl,-rpath,$ORIGIN"];
  for (const args of [
    ["-r", "ship.o", "score.o", "-o", "part.o"],
    [...shared, "ship.o", "-o", "libship.so"],
    [...shared, "score.o", "-Wl,--no-as-needed", "-lship", "-o", "libscore.so"],
  ])
    assert.equal((await box.cc("gcc", args)).stderr, "");
  await box.tryPlain("gcc", [...shared, "ship.o", "score.o", "-o", "libbare.so"]);

  for (const inputs of [
    ["-L.", "-lboth"],
    ["-L.", "-lthin"],
    ["-Wl,--whole-archive,libboth.a,--no-whole-archive"],
    ["part.o", "-fuse-ld=gold"],
    ["-L.", "-Wl,--copy-dt-needed-entries", "-lscore"],
    ["./libbare.so"],
  ]) {
    const link = await box.cc("gcc", ["main.o", ...inputs, "-Wl,-rpath,$ORIGIN", "-o", "game"]);
    assert.deepEqual(unmatched(link), ["heal"], inputs.join(" "));
    assert.equal(await box.play(), woven);
  }
});

test("a program with no woven code is the plain one, byte for byte", async (t) => {
  const box = new Workshop(t, { "tool.c": "int main(void) { return 0; }\n" });
  await box.cc("gcc", ["-c", "tool.c", "src/ship.c"]);
  await box.run("ar", ["rcs", "libship.a", "ship.o"]);
  for (const flags of [[], ["libship.a"], ...(sanitizers ? [] : [["-static", "libship.a"]])]) {
    await box.tryPlain("gcc", ["tool.o", ...flags, "-o", "plain"]);
    assert.equal((await box.cc("gcc", ["tool.o", ...flags, "-o", "tool"])).stderr, "");
    assert.ok(box.read("tool", "latin1") === box.read("plain", "latin1"));
  }
});

test("reports units woven from different aspect sets", async (t) => {
  const box = new Workshop(t);
  await box.cc("gcc", ["-c", "src/main.c", "src/score.c"]);
  box.write({ "game.gs": aspect(triple) });
  const { stderr } = await box.cc("gcc", ["main.o", "score.o", "src/ship.c", "-o", "game"]);
  assert.match(
    stderr,
    /warning: game holds code woven from a different aspect set: include\/rules\.h\n/,
  );
});

test("explains why woven code cannot be linked with -static", { skip: !!sanitizers }, async (t) => {
  const box = new Workshop(t);
  const { status, stderr } = await box.tryCc("gcc", ["-static", ...sources]);
  assert.equal(status, 1);
  assert.match(stderr, /cannot be linked with -static/);
});

// gamespect_weave, in a project that finds an installation.
import assert from "node:assert/strict";
import { test } from "node:test";
import { finding, Machine, plain, retuned, woven } from "./support.js";

async function project(context, ...lines) {
  const machine = new Machine(context);
  await machine.install("with space");
  machine.ladder(...lines);
  machine.env.GAMESPECT_MODE = "off";
  machine.play = async (game = "ladder") => (await machine.run(`out/${game}`)).stdout;
  machine.edit = (file, from, to) =>
    machine.write({ [`ladder/${file}`]: machine.read(`ladder/${file}`).replace(from, to) });
  return machine;
}

for (const generator of ["Ninja", "Unix Makefiles"]) {
  test(`${generator}: a change of aspects or options rebuilds, and nothing else does`, async (context) => {
    const machine = await project(context, "# gamespect");
    await machine.make("-G", generator);
    assert.equal(await machine.play(), plain);

    machine.edit("CMakeLists.txt", "# gamespect", finding().join("\n"));
    assert.doesNotMatch((await machine.make()).stderr, /warning/);
    assert.equal(await machine.play(), woven);
    assert.equal(await machine.play("rules_test"), woven);
    assert.doesNotMatch((await machine.make()).stdout, /Building|Linking/);

    machine.edit("balance.gs", "harm = 2", "harm = 0.5");
    await machine.make();
    assert.equal(await machine.play(), retuned);

    machine.edit("CMakeLists.txt", "balance.gs ", "balance.gs BAKE");
    await machine.make();
    assert.equal(await machine.play(), retuned);
    assert.doesNotMatch((await machine.run("ldd", ["out/ladder"])).stdout, /gamespect/);
  });
}

test("the static agent, a shipped aspect, and a launcher of the project's own", async (context) => {
  const machine = await project(
    context,
    ...finding("${GAMESPECT_SPECS}/aspects/damage.gs SPECS own.cspect"),
    "target_link_libraries(ladder PRIVATE gamespect::static)",
  );
  machine.write({
    "ladder/own.cspect": "C fall(int health, int amount) hurt\n",
    "launcher.sh": `echo "$@" >>"${machine.path("launched")}"; exec "$@"`,
  });
  await machine.make(`-DCMAKE_C_COMPILER_LAUNCHER=sh;${machine.path("launcher.sh")}`);
  assert.match(machine.read("launched"), /fall\.c/);
  assert.doesNotMatch((await machine.run("ldd", ["out/ladder"])).stdout, /libgamespect/);
  machine.env.GAMESPECT_SET = "damage_multiplier=0.25";
  assert.equal(await machine.play(), retuned);
});

test("an installed game finds the agent, and does not search the working folder", async (context) => {
  const machine = await project(context, ...finding(), "install(TARGETS ladder)");
  await machine.make();
  await machine.run("cmake", ["--install", "out", "--prefix", machine.path("out/installed")]);
  assert.equal(await machine.play("installed/bin/ladder"), woven);
  const { stdout } = await machine.run("patchelf", ["--print-rpath", "out/installed/bin/ladder"]);
  assert.deepEqual(new Set(stdout.trim().split(":")), new Set([`${machine.prefix}/lib`]));
});

test("mistakes are named when CMake runs", async (context) => {
  const machine = await project(context);
  for (const [call, message] of [
    ["gamespect_weave(ladder balance.gs)", /Usage: gamespect_weave/],
    ["gamespect_weave(ladder ASPECTS balance.gs HOT BAKE)", /Usage: gamespect_weave/],
    ["gamespect_weave(lader ASPECTS balance.gs)", /no target 'lader'/],
    ["gamespect_weave(ladder ASPECTS balanse.gs)", /balanse\.gs, which does not exist/],
    [
      `${finding()[1]}\ngamespect_weave(ladder ASPECTS balance.gs HOT)`,
      /cannot be woven in two ways/,
    ],
  ]) {
    machine.ladder(finding()[0], call);
    const { status, stderr } = await machine.attempt("cmake", ["-S", "ladder", "-B", "out"]);
    assert.equal(status, 1);
    assert.match(stderr.replace(/\s+/g, " "), message);
  }
});

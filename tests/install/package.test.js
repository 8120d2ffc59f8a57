// The Debian package, unpacked outside the checkout.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { build, root } from "../support/sandbox.js";
import { assertWholeLoop, finding, Machine } from "./support.js";

const machine = new Machine();
const output = async (...words) => (await machine.run(words[0], words.slice(1))).stdout;
let deb, commands;

before(async () => {
  await machine.run("cpack", ["--config", `${build}/CPackConfig.cmake`]);
  deb = fs.readdirSync(machine.folder).find((name) => name.endsWith(".deb"));
  await machine.run("dpkg-deb", ["--extract", deb, "root"]);
  machine.use("root/usr");
  commands = [...(await machine.gamespect("--help")).matchAll(/^ {2}(\w+)/gm)].map((m) => m[1]);
});
after(() => machine.close());

test("a new CMake game is woven, played, retuned and seen in the dashboard", async () => {
  machine.ladder(...finding());
  await machine.make();
  assert.match(await output("ldd", "out/ladder"), /root\/usr\/lib\/libgamespect\.so/);
  await assertWholeLoop(machine);
});

test("nothing refers back to the checkout", async () => {
  const found = await machine.attempt("grep", [
    "-rlF",
    "-e",
    root.slice(0, -1),
    "-e",
    build,
    "root",
  ]);
  assert.deepEqual([found.status, found.stdout], [1, ""]);
  assert.equal(await output("find", "root", "-type", "l"), "");
});

test("it depends on what it loads, and on no compiler or Node", async () => {
  const depends = await output("dpkg-deb", "--field", deb, "Depends");
  for (const name of ["libclang1-", "libwebsockets", "libsqlite3", "libpq5", "liblua5.4-0"])
    assert.ok(depends.includes(name), name);
  assert.doesNotMatch(depends, /node|npm|gcc-\d/);
});

test("the agents export only gs_ names", async () => {
  for (const [flag, name] of [
    ["-D", "libgamespect.so"],
    ["-g", "libgamespect.a"],
  ]) {
    const listing = await output("nm", flag, "--defined-only", "-j", `root/usr/lib/${name}`);
    const symbols = listing.split("\n").filter((line) => line && !line.endsWith(":"));
    assert.ok(symbols.includes("gs_round_begin"), name);
    assert.deepEqual(
      symbols.filter((symbol) => !symbol.startsWith("gs_")),
      [],
    );
  }
});

test("pkg-config links either agent, beside a game's names that the agent also has", async () => {
  machine.write({
    "own.c": `#include <gamespect.h>
      int agent, text_add, error_set;
      int main(void) { gs_round_begin("Own"); gs_round_end(1); }`,
  });
  machine.env.PKG_CONFIG_PATH = machine.path("root/usr/lib/pkgconfig");
  await machine.run("sh", [
    "-ec",
    `gcc own.c $(pkg-config --cflags --libs gamespect) -o shared
     gcc own.c $(pkg-config --cflags --libs --static gamespect |
                 sed s/-lgamespect/-l:libgamespect.a/) -o static`,
  ]);
  assert.doesNotMatch(await output("ldd", "static"), /libgamespect/);
  for (const game of ["shared", "static"]) {
    await machine.gamespect("play", "--db", "own.db", "--", `./${game}`);
    const rounds = await machine.export("rounds", "--db", "own.db", "--game", game);
    assert.deepEqual(
      rounds.map(({ label, won }) => [label, won]),
      [["Own", true]],
    );
  }
});

test("the man page has every command and option", async () => {
  const page = await machine.run("man", ["--warnings", "-M", "root/usr/share/man", "gamespect"], {
    env: { MANWIDTH: "200", LC_ALL: "C" },
  });
  assert.equal(page.stderr, "");
  for (const command of commands) {
    const section = page.stdout.split(new RegExp(`^ {3}${command}$`, "m"))[1].split(/^ {3}\w/m)[0];
    for (const [option] of (await machine.gamespect(command, "--help")).matchAll(/--[\w-]+/g))
      assert.ok(section.includes(option), `${command} ${option}`);
  }
});

test("bash completes commands, options and subjects", async () => {
  const complete = (line) =>
    output(
      "bash",
      "-c",
      `source root/usr/share/bash-completion/completions/gamespect
       COMP_WORDS=(gamespect ${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
       _gamespect; echo -n "\${COMPREPLY[*]}"`,
    );
  assert.equal(await complete("pu"), "push pull");
  assert.equal(await complete("cc --b"), "--bake");
  assert.equal(await complete("cc --a"), "--aspects");
  assert.equal(await complete("export r"), "rounds");
  assert.equal(await complete("play -- ./game --"), "");
});

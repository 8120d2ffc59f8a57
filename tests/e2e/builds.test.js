// A build is its code: what tells two builds apart, and which of them is the newest.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { interpreter } from "../support/lua.js";
import { mcsFlags, mono } from "../support/mono.js";
import { gamespect, Sandbox } from "../support/sandbox.js";

const aspect = `game "g";
Aspect A {
    param float harm = 1 range 0.125..8;
    BEFORE begin() { round.begin("L"); }
    BEFORE blow(int amount) { if (amount > 1) alert("too hard"); }
    AFTER finish(*) { round.end(result != 0); }
}`;

// The host plays a round, and then one with each plugin that its arguments name.
const files = {
  "a.gs": aspect,
  "rules.c": `int blow(int amount) { return amount; }
    int turn(void) { return blow(ROCK); }`,
  "linked.c": "int turn(void); int main(void) { return !turn(); }",
  "host.c": `#include <dlfcn.h>
    void begin(void) {}
    int finish(int won) { return won; }
    int main(int count, char **words) {
        begin(), finish(1);
        for (int i = 1; i < count; i++) {
            void *plugin = dlopen(words[i], RTLD_NOW);
            if (!plugin) continue;
            begin(), ((int (*)(void))dlsym(plugin, "turn"))(), finish(i % 2);
            dlclose(plugin);
        }
        return 0;
    }`,
};

function setUp(t, more) {
  const box = new Sandbox(t, { ...files, ...more });
  const library = (output, rock, ...flags) =>
    box.weave("a.gs", ["rules.c"], {
      output,
      flags: [`-DROCK=${rock}`, "-shared", "-fPIC", ...flags],
    });
  /** Gives the build that the run was filed under. */
  const play = async (words, env) => {
    await box.run(gamespect, ["play", "-q", "--", ...words], { env });
    return (await box.export("sessions")).at(-1).build;
  };
  const check = async () => {
    const { status, stdout } = await box.attempt(gamespect, ["report", "--check", "--json"]);
    return [JSON.parse(stdout).build, status];
  };
  return { box, library, play, check };
}

test("a woven library is part of the build, and only building makes a build the newest", async (t) => {
  const { box, library, play, check } = setUp(t);
  await library("librules.so", 1);
  fs.copyFileSync(box.path("librules.so"), box.path("last-week.so"));
  await box.weave("a.gs", ["linked.c"], { flags: ["-L.", "-lrules", "-Wl,-rpath,$ORIGIN"] });
  await library("librules.so", 2);
  fs.utimesSync(box.path("librules.so"), 1, 1);
  const harsh = await play(["./game"]);

  fs.copyFileSync(box.path("last-week.so"), box.path("librules.so"));
  const gentle = await play(["./game"]);
  assert.notEqual(gentle, harsh);
  assert.deepEqual(await check(), [harsh, 1], "a copy of an old build is not new, even at first");

  await library("librules.so", 1);
  assert.equal(await play(["./game"]), gentle);
  assert.deepEqual(await check(), [gentle, 0], "an edit that was undone");
});

test("a build with no build id or stamp goes by its bytes, and by when it was first played", async (t) => {
  const { box, library, play, check } = setUp(t);
  box.env.SOURCE_DATE_EPOCH = "1";
  await box.weave("a.gs", ["host.c"], { flags: ["-Wl,--build-id=none"] });
  await library("again.so", 1, "-Wl,--build-id=none");
  fs.renameSync(box.path("again.so"), box.path("one.so"));
  await library("again.so", 1, "-Wl,--build-id=none");
  assert.ok(box.read("one.so", null).equals(box.read("again.so", null)));
  await library("two.so", 2, "-Wl,--build-id=none");

  const first = await play(["./game", "./one.so"]);
  const second = await play(["./game", "./two.so"]);
  fs.copyFileSync(box.path("game"), box.path("copy"));
  assert.equal(await play(["./copy", "./again.so"]), first);
  assert.deepEqual(await check(), [second, 1]);
});

test("a plugin that is loaded late moves its session to the build that has it", async (t) => {
  const { box, library, play, check } = setUp(t);
  await box.weave("a.gs", ["host.c"]);
  await library("rules-1.so", 1);
  await library("rules-2.so", 2);
  assert.equal(await play(["./game", "./rules-1.so"], { GAMESPECT_BUILD: "one" }), "one");
  assert.equal(await play(["./game", "./rules-2.so"], { GAMESPECT_BUILD: "two" }), "two");
  assert.equal(await play(["./game", "./rules-1.so"]), "one");
  assert.deepEqual(await check(), ["two", 1]);
  assert.equal(await box.gamespect("get", "harm"), "harm = 1\n");

  const both = await play(["./game", "./rules-1.so", "./rules-2.so"]);
  const builds = (await box.export("rounds")).map(({ build }) => build);
  assert.deepEqual(builds, ["one", "one", "two", "two", "one", "one", both, both, both]);
  assert.equal(new Set(builds).size, 3, "a session that ran both versions is neither");
  assert.equal(
    await box.sql("SELECT sum(stored), sum(seen) FROM build_sites GROUP BY build_id ORDER BY 1"),
    "5|5\n8|8\n10|10",
  );
});

test("tune recalls no run of a plugin that has changed, though its first run loads none", async (t) => {
  const script = '#!/bin/sh\n[ "$1" = 1 ] && exec ./game\nexec ./game ./rules.so';
  const { box, library } = setUp(t, { "bot.sh": script });
  await box.weave("a.gs", ["host.c"]);
  const recalled = async () => {
    const words = ["tune", "--json", "--budget", 10, "-g", "win_rate=0.9", "--", "sh", "bot.sh"];
    const { stdout } = await box.attempt(gamespect, [...words, "{run}"]);
    return JSON.parse(stdout).recalled_runs;
  };
  await library("rules.so", 1);
  assert.equal(await recalled(), 0);
  assert.ok((await recalled()) > 1);
  await library("rules.so", 2);
  assert.equal(await recalled(), 1, "only the run that loaded no plugin");
});

test("a build that starts offline has its own values, whatever another was last sent", async (t) => {
  const { box } = setUp(t);
  const server = await box.serve();
  const env = { ...server.env, GAMESPECT_MODE: "lockstep" };
  const build = async (output, harm) => {
    box.write({ "a.gs": aspect.replace("harm = 1", `harm = ${harm}`) });
    await box.run(await box.weave("a.gs", ["host.c"], { output }), [], { env });
  };
  await build("old", 1);
  await box.gamespect("set", "harm=2");
  await box.run("./old", [], { env });
  await build("pulled", 2);
  await build("edited", 7);
  await server.stop();

  await box.run("./old", [], { env: { ...server.env, GAMESPECT_PLAYER: "offline" } });
  await box.gamespect("import", ".home/state/gamespect");
  const [{ revision, params }] = await box.export("rounds", "--player", "offline");
  assert.deepEqual([revision, params.harm], [1, 2]);
});

test("a build that starts offline has its pushed advice, though another ran since", async (t) => {
  const { box } = setUp(t, { "b.gs": aspect.replace('"L"', '"other"') });
  const server = await box.serve();
  const env = { ...server.env, GAMESPECT_MODE: "lockstep" };
  await box.run(await box.weave("a.gs", ["host.c"], { output: "hot", hot: true }), [], { env });
  box.write({ "a.gs": aspect.replace('"L"', '"pushed"') });
  await box.gamespect("push", "a.gs");
  await box.run("./hot", [], { env });
  await box.run(await box.weave("b.gs", ["host.c"], { output: "other" }), [], { env });
  await server.stop();

  await box.run("./hot", [], { env: { ...server.env, GAMESPECT_PLAYER: "offline" } });
  await box.gamespect("import", ".home/state/gamespect");
  assert.equal((await box.export("rounds", "--player", "offline"))[0].label, "pushed");
});

const scripts = {
  Lua: {
    sources: (rock) => ({
      "src/rock.lua": `return ${rock}`,
      "src/main.lua": `local function begin() end
        local function blow(amount) end
        local function finish(won) return won end
        begin() blow(dofile("out/rock.lua")) finish(1)`,
    }),
    words: interpreter("lua5.4", "out/main.lua"),
  },
  "C#": {
    sources: (rock) => ({
      "src/Rock.cs": `class Rock { public const int Size = ${rock}; }`,
      "src/Game.cs": `class Game {
        static void begin() { } static void blow(int amount) { }
        static int finish(int won) { return won; }
        static void Main() { begin(); blow(Rock.Size); finish(1); } }`,
    }),
    compile: [...mcsFlags, "-out:game.exe", "out/Game.cs", "out/Rock.cs"],
    words: mono("game.exe"),
  },
};

for (const [language, { sources, compile, words }] of Object.entries(scripts)) {
  test(`${language}: a script with no advice in it is part of the build`, async (t) => {
    const { box, play, check } = setUp(t);
    const rebuild = async (rock) => {
      box.write(sources(rock));
      await box.gamespect("weave", "-a", "a.gs", "-o", "out", "src");
      if (compile) await box.run("mcs", compile);
      return play(words);
    };
    const [gentle, harsh] = [await rebuild(1), await rebuild(2)];
    assert.notEqual(gentle, harsh);
    assert.deepEqual(await check(), [harsh, 1]);
    assert.equal(await rebuild(1), gentle);
    assert.deepEqual(await check(), [gentle, 0]);
  });
}

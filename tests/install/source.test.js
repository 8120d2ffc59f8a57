// Building from source: fetched by a game's project, and one part at a time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { long, root } from "../support/sandbox.js";
import { assertWholeLoop, Machine } from "./support.js";

/** A repository of the checkout's files as they are now, with no packages or build in it. */
async function repository(machine) {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of execFileSync("git", listing, { cwd: root, encoding: "utf8" }).split("\0"))
    if (file && fs.existsSync(root + file)) fs.cpSync(root + file, machine.path("source", file));
  const git = (...words) =>
    machine.run("git", ["-c", "user.name=test", "-c", "user.email=test@invalid", ...words], {
      cwd: "source",
    });
  await git("init", "--initial-branch=main");
  await git("add", ".");
  await git("commit", "--message=All");
  // npm takes the packages from the cache that `./run test` filled.
  const cache = execFileSync("npm", ["config", "get", "cache"], { encoding: "utf8" }).trim();
  Object.assign(machine.env, { npm_config_cache: cache, npm_config_offline: "true" });
  return `file://${machine.path("source")}`;
}

test("a game that fetches gamespect from git is woven, played, retuned and seen", async (context) => {
  const machine = new Machine(context);
  machine.ladder(
    "include(FetchContent)",
    `FetchContent_Declare(gamespect GIT_REPOSITORY ${await repository(machine)} GIT_TAG main)`,
    "FetchContent_MakeAvailable(gamespect)",
    "gamespect_weave(ladder ASPECTS balance.gs)",
  );
  // gamespect would not compile with the game's flags. Unoptimised, it takes half as long.
  const flags = ["-G", "Ninja", "-DCMAKE_C_FLAGS=-std=c99 -pedantic -Werror=redundant-decls"];
  await machine.make(...flags, `-DGAMESPECT_BUILD_TYPE=${long ? "Release" : "None"}`);
  assert.doesNotMatch((await machine.make()).stdout, /Building|Linking/);
  machine.use("out/_deps/gamespect-build/build");
  await assertWholeLoop(machine);
});

/** Configures with some libraries hidden from pkg-config, and gives all that the build would run. */
async function configureWithout(machine, hidden, ...options) {
  const folders = execFileSync("pkg-config", ["--variable=pc_path", "pkg-config"]).toString();
  for (const folder of folders.trim().split(":").filter(fs.existsSync))
    for (const file of fs.readdirSync(folder).filter((name) => name.endsWith(".pc")))
      if (!hidden.test(file))
        machine.write({ [`pc/${file}`]: fs.readFileSync(`${folder}/${file}`) });
  machine.env.PKG_CONFIG_LIBDIR = machine.path("pc");
  const flags = ["-G", "Ninja", "-DCMAKE_BUILD_TYPE=None", ...options];
  await machine.run("cmake", ["-S", root, "-B", "out", ...flags]);
  const { stdout } = await machine.run("ninja", ["-C", "out", "-t", "commands"]);
  return stdout + machine.read("out/CMakeCache.txt").replace(/^(\/\/|#|CPACK).*/gm, "");
}

test("the agent builds without libclang, SQLite or Node", async (context) => {
  const machine = new Machine(context);
  const options = ["-DGAMESPECT_WEAVER=OFF", "-DGAMESPECT_SERVER=OFF"];
  const all = await configureWithout(machine, /sqlite|libpq|tree-sitter|sdl/, ...options);
  assert.doesNotMatch(all, /clang|sqlite|node(?!lete)|npm/i);
  await machine.run("cmake", ["--build", "out"]);
  await machine.run("cmake", ["--install", "out", "--prefix", "opt"]);
  assert.ok(fs.existsSync(machine.path("opt/lib/libgamespect.a")));
  assert.ok(!fs.existsSync(machine.path("opt/bin")));
});

test("the server builds without libclang", async (context) => {
  const machine = new Machine(context, {
    "a.gs": "Aspect A { BEFORE f(); }",
    "a.c": "void f() {}",
  });
  const all = await configureWithout(machine, /tree-sitter|sdl/, "-DGAMESPECT_WEAVER=OFF");
  assert.doesNotMatch(all, /clang/i);
  assert.match(all, /server\.so/);
  if (!long) return;
  await machine.run("cmake", ["--build", "out"]);
  machine.use("out");
  await (await machine.serve()).stop();
  const { stderr } = await machine.attempt("gamespect", ["check", "-a", "a.gs", "a.c"]);
  assert.match(stderr, /built without its clang part/);
});

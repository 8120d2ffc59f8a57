// The agent in a game's process: what it must leave as it was.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { forks, build, Sandbox } from "../support/sandbox.js";
import { agentFlags, buildGame, sandbox, StandIn } from "./agent/support.js";

const workshop = new Sandbox();
after(() => workshop.close());
const game = await buildGame(workshop);

test("the library exports only gs_ names, and is never unloaded", async () => {
  const library = `${build}/lib/libgamespect.so`;
  const { stdout } = await workshop.run("nm", ["-D", "--defined-only", "-j", library]);
  const names = stdout.trim().split("\n");
  assert.ok(names.includes("gs_register"));
  assert.deepEqual(
    names.filter((name) => !name.startsWith("gs_")),
    [],
  );
  assert.match((await workshop.run("readelf", ["-d", library])).stdout, /NODELETE/);
});

test("both headers are clean from C89 to C++20", async (t) => {
  const box = sandbox(t, {
    "both.c": `#include <gamespect_abi.h>
#include <gamespect.h>
void use(gs_unit *unit, const gs_value *values) { gs_hit(gs_bind(unit), 0, 0, values, 2); }
`,
  });
  const strict = "-O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-align -Werror -c";
  for (const compiler of [
    "gcc -std=c89",
    "gcc -std=c2x -masm=intel",
    "clang -std=c89 -masm=intel",
    "g++ -xc++ -std=c++98 -Wold-style-cast",
    "clang++ -xc++ -std=c++20 -Wold-style-cast",
  ]) {
    const [program, ...flags] = `${compiler} ${strict}`.split(" ");
    const usable = flags.filter((flag) => process.arch === "x64" || !flag.startsWith("-masm"));
    await box.run(program, [...usable, `-I${build}/include`, "both.c"]);
  }
});

test("off makes no thread, file or socket", async (t) => {
  const box = sandbox(t);
  const env = { GAMESPECT_MODE: "off", GAMESPECT_SET: "damage=2.5" };
  const words = ["begin=1", "hit=10", "end=1", "show", "list=task", "list=fd"];
  const { stdout, stderr } = await box.run(game, words, { env });
  assert.match(stdout, /damage=2.5 shields=3/);
  assert.equal(stdout.match(/^task/gm).length, 1);
  const plain = await box.run("ls", ["/proc/self/fd"]);
  assert.deepEqual(stdout.match(/(?<=^fd )\d+/gm).sort(), plain.stdout.match(/\d+/g).sort());
  assert.deepEqual(fs.readdirSync(box.path(".home")), []);
  assert.equal(stderr, "");
});

test("errno, signals and standard error stay as they were", async (t) => {
  const server = await StandIn.start(t);
  for (const env of [server.lockstep, {}]) {
    const { stdout, stderr } = await sandbox(t).run(game, ["show-process", "keep-signal"], { env });
    assert.equal(stdout, "errno=1 sigpipe=1 blocked=0\nsignal=15\n");
    assert.equal(stderr, "");
  }
});

test("numbers survive a locale with a decimal comma", async (t) => {
  const box = sandbox(t, {
    comma: 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3;3\nEND LC_NUMERIC\n',
  });
  await box.attempt("localedef", ["-c", "-i", "./comma", box.path("xx_XX")]);
  const server = await StandIn.start(t);
  server.accept = (message) => {
    if (message.type === "round_end") server.set(1, { damage: 0.1 + 0.2 });
    return true;
  };
  const words = ["locale=xx_XX", "begin", "end=1", "begin", "record", "show"];
  const env = { ...server.lockstep, LOCPATH: box.folder, LSAN_OPTIONS: "detect_leaks=0" };
  assert.equal((await box.run(game, words, { env })).stdout, "damage=0,3 shields=3\n");
  assert.deepEqual(server.only.all("round_end")[1].metrics, { damage: 0.1 + 0.2 });
});

test("a game without standard streams gets none of the agent's", async (t) => {
  const server = await StandIn.start(t);
  const script = `exec ${game} hit=5 begin end=1 sleep=200 exit-with-streams <&- >&- 2>&-`;
  await sandbox(t).run("sh", ["-c", script], { env: server.lockstep });
  assert.equal(server.only.hits, 5);
});

test("a forked child plays on by itself, and exec inherits nothing", forks, async (t) => {
  const server = await StandIn.start(t);
  const words = ["begin=parent", "hit=10", "fork=1000", "hit=10", "end=1", "hit-at-exit=3"];
  const env = server.lockstep;
  assert.equal((await sandbox(t).run(game, words, { env })).stdout, "child round=2\n");
  const [parent, child] = [...server.sessions.values()].sort((a, b) => a.hits - b.hits);
  assert.deepEqual([server.sessions.size, parent.hits, child.hits], [2, 23, 1000]);
  assert.deepEqual(
    parent.all("round_end").map(({ round, won }) => [round, won]),
    [[1, true]],
  );

  const { stdout } = await sandbox(t).run(game, ["hit=1", "sleep=100", "exec"], { env });
  const plain = await workshop.run("ls", ["/proc/self/fd"]);
  assert.deepEqual(stdout.match(/\d+(?= -> )/g), plain.stdout.match(/\d+/g));
});

test("a plugin can bring the agent in, and come and go", async (t) => {
  const box = sandbox(t, {
    "plugin.c": `#include <gamespect_abi.h>
static gs_unit unit = {GS_ABI, "{\\"kind\\":\\"aspects\\",\\"hash\\":\\"1\\",\\"game\\":\\"host\\"}",
    "{\\"kind\\":\\"fragment\\",\\"sites\\":[{\\"aspect\\":\\"A\\",\\"pointcut\\":\\"p\\","
    "\\"phase\\":\\"before\\",\\"function\\":\\"p\\",\\"values\\":[]}]}", 0};
__attribute__((constructor, destructor)) static void edge(void) { gs_hit(gs_bind(&unit), 0, 0, 0, 0); }
`,
    "host.c": `#include <dlfcn.h>
int main(void) { for (int i = 0; i < 50; i++) dlclose(dlopen("./plugin.so", RTLD_NOW)); }
`,
  });
  await box.run("gcc", ["-shared", "-fPIC", "plugin.c", ...agentFlags, "-o", "plugin.so"]);
  await box.run("gcc", ["host.c", ...agentFlags.filter((flag) => flag.startsWith("-f"))]);
  const server = await StandIn.start(t);
  await box.run("./a.out", [], { env: server.lockstep });
  assert.equal(server.only.hits, 100);
  assert.equal(server.only.all("manifest").length, 2);
  assert.equal(server.only.all("end")[0].status, "ended");
});

test("gamespect.conf is found beside the game, and the player is kept", async (t) => {
  const server = await StandIn.start(t);
  const box = sandbox(t, {
    "bin/gamespect.conf": `server = ${server.env.GAMESPECT_SERVER}\nmode = lockstep\nbuild = beta`,
  });
  fs.copyFileSync(game, box.path("bin/rocks"));
  const play = () => box.run("bin/rocks", ["show-player"], { env: { GAMESPECT_SERVER: "" } });
  const { stdout } = await play();
  const [hello] = server.only.all("hello");
  assert.deepEqual([hello.game, hello.build_name, hello.player], ["rocks", "beta", stdout.trim()]);
  assert.equal((await play()).stdout, stdout);
  assert.notEqual((await sandbox(t).run(game, ["show-player"])).stdout, stdout);
});

test("a spool that cannot be written gives one message, and the game still reports", async (t) => {
  const server = await StandIn.start(t);
  const box = sandbox(t, { taken: "" });
  // A name of its own keeps it from delivering what other games left on tmpfs.
  const name = box.path(box.folder.split("/").pop());
  fs.copyFileSync(game, name);
  const env = { ...server.lockstep, GAMESPECT_SPOOL: "taken/spool" };
  const { stderr } = await box.run(name, ["hit=7"], { env });
  assert.match(stderr, /^gamespect: .*taken\/spool: Not a directory; .* kept in memory\n$/);
  assert.equal(server.only.hits, 7);
});

test("a limit on file size does not kill the game", async (t) => {
  const script = `ulimit -f 0; exec ${game} begin hit=1000 end=1 show`;
  const { stdout, stderr } = await sandbox(t).run("sh", ["-c", script]);
  assert.equal(stdout, "damage=1 shields=3\n");
  assert.match(stderr, /^gamespect: cannot write in .*File too large.*\n$/);
});

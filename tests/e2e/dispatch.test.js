// Advice on script functions, through a C dispatcher: real Lua, and an engine made for the test.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { Sandbox, gameFlags, gamespect, root } from "../support/sandbox.js";

const luaApi = path.join(root, "specs/lua-api.cspect");
const strict = ["-Wall", "-Wextra", "-Werror", "-O1"];

/** @param {string} name */
function luaFlags(name) {
  return execFileSync("pkg-config", ["--cflags", "--libs", name], { encoding: "utf8" })
    .trim()
    .split(" ");
}

// Lua's `call(name, ...)` goes through the host's dispatcher, as the engine's own calls would.
const host = `#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

static double call_script(lua_State *L, const char *name, int argc) {
    lua_getglobal(L, "scripts");
    lua_getfield(L, -1, name ? name : "idle");
    lua_remove(L, -2);
    lua_insert(L, -argc - 1);
    lua_call(L, argc, 1);
    double result = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return result;
}

static int call(lua_State *L) {
    double result = call_script(L, lua_tostring(L, 1), lua_gettop(L) - 1);
    if (lua_gettop(L) != 1) puts("the stack is out of balance");
    lua_pushnumber(L, result);
    return 1;
}

int main(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    lua_register(L, "call", call);
    int failed = luaL_dofile(L, "game.lua");
    if (failed) puts(lua_tostring(L, -1));
    lua_close(L);
    return failed;
}
`;

const scripts = `
scripts = setmetatable({ fail = error }, { __index = function(_, name)
  return function(...)
    local words = { name }
    for i = 1, select("#", ...) do words[i + 1] = tostring((select(i, ...))) end
    print(table.concat(words, " "))
    return 7
  end
end })
function show(number) print(("= %g"):format(number)) end
`;

/** Builds the host, plays \`play\`, and returns what it printed. */
async function playLua(t, { advice, play, spec = "", limit = "", lua = "lua5.4", options = [] }) {
  const box = new Sandbox(t, {
    "host.c": host,
    "game.lua": scripts + play,
    "game.gs": `Aspect Scripts {\n${advice}\n}`,
    "game.cspect": `LUA call_script(lua_State *L, const char *name, int argc) 2 ${limit}\n${spec}`,
  });
  const weaving = ["-a", "game.gs", "-s", "game.cspect", "-s", luaApi, ...options];
  const compile = ["gcc", ...strict, ...gameFlags, "host.c", ...luaFlags(lua), "-o", "game"];
  assert.equal((await box.run(gamespect, ["cc", ...weaving, ...compile])).stderr, "");
  const lines = async () => (await box.gamespect("play", "--", "./game")).trim().split("\n");
  return { box, lines, weaving };
}

const hurt = `param float harm = 2.5;
  BEFORE hurt(string who, float amount, int kind, bool fatal) {
      amount *= harm;
      if (who == "boss") { who = "big " + who; kind += 1; fatal = !fatal; }
  }`;
const hurting = `call("hurt", "imp", 3, 1, false) call("hurt", "boss", 1, 1, false)
  call("hurts", "imp", 3) call("Player:hurt", "me", 5, 0, true)`;
const hurtLines = [
  "hurt imp 7.5 1 false",
  "hurt big boss 2.5 2 true",
  "hurts imp 3",
  "Player:hurt me 12.5 0 true",
];

test("advice reads and writes a real Lua function's arguments, and `set` retunes it", async (t) => {
  const { box, lines, weaving } = await playLua(t, { advice: hurt, play: hurting });
  assert.deepEqual(await lines(), hurtLines);
  const hits = await box.export("hits");
  assert.deepEqual(
    hits.map((hit) => [hit.function, hit.phase, hit.values.amount, hit.values.amount_out]),
    [3, 1, 5].map((amount) => ["hurt", "before", amount, amount * 2.5]),
  );

  // An argument that keeps its value is not written, so Lua's integer stays one.
  await box.gamespect("set", "harm=1");
  assert.equal((await lines())[0], "hurt imp 3 1 false");
  const matches = await box.gamespect("check", ...weaving, "host.c", "--", ...luaFlags("lua5.4"));
  assert.match(matches, /hurt matches 1 function\n +host.c:5 +hurt +through call_script\n/);
});

test("the same works with LuaJIT, and baked", async (t) => {
  const baked = { advice: hurt, play: hurting, lua: "luajit", options: ["--bake"] };
  const { box } = await playLua(t, baked);
  assert.equal((await box.run("./game")).stdout, `${hurtLines.join("\n")}\n`);
});

test("the phases keep their order, and a script runs once or not at all", async (t) => {
  const { box, lines } = await playLua(t, {
    advice: `
      AFTER hit(int n) { result = result * 10 + n; }
      AFTER hit(*) { result += 1; }
      DURING hit(int n) { n += 100; proceed(); return proceed() + 1; }
      BEFORE hit(int n) { n *= 2; }
      BEFORE hit(int n) { n += 1; }
      DURING block(int n, *) { if (n > 0) return -n; return proceed(); }
      AFTER fail(*);`,
    play: `show(call("hit", 1)) show(call("block", 4, "x", "y")) show(call("block", 0))
           print(pcall(call, "fail", "oops", 0)) show(call("hit", 2))`,
  });
  // 1 becomes 3, and 103 for the script. Its 7 becomes 8, 9, and 9 * 10 + 3.
  const expected = ["hit 103", "= 93", "= -4", "block 0", "= 7", "false\toops", "hit 105", "= 95"];
  assert.deepEqual(await lines(), expected);
  assert.ok((await box.export("hits")).every((hit) => hit.function !== "fail"));
});

test("names match as pointcuts do, and a spec renames a script and its arguments", async (t) => {
  const many = Array.from({ length: 40 }, (_, i) => `f${i}`);
  const { box, lines } = await playLua(t, {
    advice: `
      BEFORE on_*(*) *_died;
      BEFORE Door.open(*);
      BEFORE ::tick(*);
      BEFORE heal(float amount) { amount += 0.5; }
      BEFORE f0(*) ${many.slice(1).join(" ")};`,
    spec: "LUA Medic:mend(target, amount) heal",
    play: `for _, name in ipairs { "on_start", "on_died", "Boss.on_hit", "upon_a", "Door:open",
             "Map.Door::open", "Chest.open", "open", "tick", "Clock.tick", "heal" } do call(name) end
           call("Medic.mend", "you", 2)
           for i = 0, 49 do call("f" .. i) end`,
  });
  assert.ok((await lines()).includes("Medic.mend you 2.5"));
  assert.deepEqual(
    (await box.export("hits")).map((hit) => hit.values.script ?? hit.function),
    [
      "on_start",
      "on_died",
      "Boss.on_hit",
      "Door::open",
      "Door::open",
      "::tick",
      "Medic::mend",
    ].concat(many),
  );
});

test("a wrong argument or a null name counts a fault, and the script runs as it was", async (t) => {
  const { box, lines } = await playLua(t, {
    advice: "BEFORE hurt(float amount) { amount *= 2.5; }",
    play: `call("hurt", "3") call("hurt") call(nil) call(("x"):rep(300) .. ".", 1) call("hurt", 1)`,
  });
  assert.deepEqual(await lines(), ["hurt 3", "hurt", "idle", `${"x".repeat(300)}. 1`, "hurt 2.5"]);
  const [session] = await box.export("sessions");
  assert.deepEqual([session.hits, session.faults], [1, 3]);
});

test("names after the number limit a dispatcher to them", async (t) => {
  const { box, lines } = await playLua(t, {
    advice: `BEFORE h*(*); BEFORE main(*);`,
    limit: "hurt heal",
    play: `call("hide") call("heal") call("main") call("hurt")`,
  });
  await lines();
  const hits = await box.export("hits");
  assert.deepEqual(
    hits.map((hit) => hit.function),
    ["main", "heal", "hurt"],
  );
});

const engine = {
  "vm.c": `#include <stdio.h>
struct function { const char *name; };
struct frame { int slots[2]; };
void run(const struct function *function, struct frame *frame) {
    printf("%s %d %d\\n", function->name, frame->slots[0], frame->slots[1]);
}
int main(void) {
    struct function burn = {"burn"}, rest = {"rest"};
    struct frame frame = {{1, 5}};
    run(&rest, &frame);
    run(&burn, &frame);
    return 0;
}
`,
  "game.gs": `Aspect A { param float value = 1.5; BEFORE hurt(float amount) { amount *= value; } }`,
};
const dispatcher = "SKOOKUM run(function *callee, frame *frame) 1\n";
const naming = "SKOOKUM NAME { value = callee.name; }\nSKOOKUM burn(/?, int amount) hurt\n";
const reading = "SKOOKUM READ int { value = frame.slots[position - 1]; }\n";
const writing = "SKOOKUM WRITE int { frame.slots[position - 1] = value; }\n";

test("hooks find a name behind an object, in strict C89 too", async (t) => {
  const box = new Sandbox(t, { ...engine, "vm.cspect": dispatcher + naming + reading + writing });
  const compile = ["gcc", "-std=c89", "-pedantic", ...strict, ...gameFlags, "vm.c", "-o", "game"];
  await box.gamespect("cc", "-a", "game.gs", "-s", "vm.cspect", ...compile);
  assert.equal(await box.gamespect("play", "--", "./game"), "rest 1 5\nburn 1 8\n");
});

test("a spec that cannot serve the advice says what it lacks", async (t) => {
  const box = new Sandbox(t, engine);
  const mapping = "SKOOKUM burn(/?, int amount) hurt\n";
  for (const [spec, message] of [
    [dispatcher + naming, /'amount' needs a spec with 'READ int' for the dispatcher 'run'/],
    [dispatcher + naming + reading, /needs a spec with 'WRITE int'/],
    [dispatcher + mapping + reading + writing, /expected a string[^]*how to get the script's name/],
    [
      `${dispatcher}${naming}${writing}SKOOKUM READ int { value = frame.slot; }`,
      /vm.cspect:5:.*no field 'slot'/,
    ],
    ["SKOOKUM run(int, frame *frame) 1", /matches no function[^]*parameter 1 is .*, not 'int'/],
    ["SKOOKUM READ double { }", /1:14: error: expected bool, int, float or string/],
    ["SKOOKUM SKIP { report x = 1; }", /a hook has no hit/],
    ["run(*) hurt heal", /warning: 'run' stands for 2 pointcuts/],
  ]) {
    box.write({ "vm.cspect": spec });
    const result = await box.attempt(gamespect, [
      "check",
      "-a",
      "game.gs",
      "-s",
      "vm.cspect",
      "vm.c",
    ]);
    assert.match(result.stderr, message);
    assert.equal(result.status, 1);
  }
});

test("a C++ method dispatches, with a name from a call and private arguments", async (t) => {
  const box = new Sandbox(t, {
    "vm.cpp": `#include <cstdio>
#include <string>
#include <vector>
struct Function { std::string GetName() const { return name; } const char *name; };
class Vm {
    std::vector<double> stack;
  public:
    Vm() : stack(2, 3) {}
    std::string run(const Function &function) { return function.GetName() + " " + std::to_string(stack[1]); }
    int count(std::string name) { return int(name.size()); }
};
int main() {
    Vm vm;
    for (const char *name : {"rest", "hurt", "hush"}) printf("%s\\n", vm.run({name}).c_str());
    printf("%d %d\\n", vm.count("tally"), vm.count("other"));
}
`,
    "game.gs": `Aspect A {
      BEFORE hurt(/?, float amount) { amount *= 2; }
      DURING hush(*) { }
      AFTER tally(*) { result += len(stack); }
    }`,
    "vm.cspect": `BLUEPRINT Vm::run(Function callee) 1 hurt hush
      BLUEPRINT NAME { value = callee.GetName(); }
      BLUEPRINT READ float { value = stack[position - 1]; }
      BLUEPRINT WRITE float { stack[position - 1] = value; }
      SKOOKUM Vm::count(string name) 1 tally`,
  });
  const compile = ["g++", ...strict, ...gameFlags, "vm.cpp", "-o", "game"];
  await box.gamespect("cc", "-a", "game.gs", "-s", "vm.cspect", ...compile);
  assert.equal(
    await box.gamespect("play", "--", "./game"),
    "rest 3.000000\nhurt 6.000000\n\n7 5\n",
  );
});

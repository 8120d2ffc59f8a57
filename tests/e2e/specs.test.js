// What ships in specs/: the ready-made aspects, and the engines' specs, on stand-ins but for LÖVE.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { interpreter } from "../support/lua.js";
import { mcsFlags, mono } from "../support/mono.js";
import { Sandbox, gameFlags, root } from "../support/sandbox.js";

const shipped = (name) => path.join(root, "specs", name);

const game = `#include <stdio.h>
int hardness(void) { return 2; }
struct { int health; } hero = {40};
void strike(const char *who, int harm) { printf("%s %d\\n", who, harm); }
void add_ledge(double up, double across) { printf("%.2f %.2f\\n", across, up); }
int main(void) {
    strike("imp", 5);
    add_ledge(0, 8);
    add_ledge(0, -9);
    add_ledge(3, 1);
    add_ledge(-7.5, 11);
    add_ledge(1.875, 7);
    return 0;
}
`;
const plain = "imp 5\n8.00 0.00\n-9.00 0.00\n1.00 3.00\n11.00 -7.50\n7.00 1.88\n";

async function weave(t, aspect, files = {}) {
  const box = new Sandbox(t, {
    "game.c": game,
    "game.cspect": `strike(/?, int amount) hurt
      add_ledge(double rise, double gap) place_platform
      BIND hardness() * 10 = session.difficulty
      BIND hero.health = health
      LUA BIND nothing.here = health`,
    ...files,
  });
  const compile = ["gcc", ...gameFlags, "game.c", "-o", "game"];
  await box.gamespect("cc", "-a", aspect, "-s", "game.cspect", ...compile);
  return Object.assign(box, { play: () => box.gamespect("play", "--", "./game") });
}

test("BIND names an expression of the game's, in its own language only", async (t) => {
  const box = await weave(t, "game.gs", {
    "game.gs": "Aspect A { BEFORE hurt(int amount) { amount = session.difficulty + health; } }",
  });
  assert.match(await box.play(), /^imp 60\n/);
});

test("log-calls.gs reports every call", async (t) => {
  const box = await weave(t, shipped("aspects/log-calls.gs"));
  assert.equal(await box.play(), plain);
  const hits = await box.export("hits");
  assert.deepEqual(
    hits.map((hit) => hit.function),
    ["main", "strike", ...Array(5).fill("add_ledge")],
  );
  assert.deepEqual(hits[1].values, { amount: 5 });
});

test("damage.gs scales damage", async (t) => {
  const box = await weave(t, shipped("aspects/damage.gs"));
  assert.equal(await box.play(), plain);
  await box.gamespect("set", "damage_multiplier=1.5");
  assert.match(await box.play(), /^imp 8\n/);
});

// At 10 up, 8 across and a gravity of 20, a jump peaks at 2.5. It comes down to 1.875 after 0.75
// seconds, to 0 after 1, and to -7.5 after 1.5.
test("impossible-jump.gs alerts on what is out of reach, and repairs it", async (t) => {
  const box = await weave(t, shipped("aspects/impossible-jump.gs"));
  assert.equal(
    await box.play(),
    "imp 5\n8.00 0.00\n-7.20 0.00\n1.00 2.25\n11.00 -7.50\n5.40 1.88\n",
  );
  await box.gamespect("set", "jump_repairs=false");
  assert.equal(await box.play(), plain);
  assert.deepEqual(
    (await box.export("sessions")).map((session) => session.alerts),
    [3, 3],
  );
});

/** An aspect that reports each of `names`, and the clock with each tick. */
const watching = (names, more = "") => `Aspect Watch {
  BEFORE tick(*) { report step = engine.dt; report now = engine.seconds; }
  ${names.map((name) => `BEFORE ${name}(*);`).join(" ")} ${more}
}`;

/** Plays, and checks that the pointcuts ran in this order. */
async function playWatched(box, command, order) {
  const printed = await box.gamespect("play", "--", ...command);
  const hits = await box.export("hits");
  assert.deepEqual(
    hits.map((hit) => hit.pointcut),
    order,
  );
  return { printed, tick: hits.find((hit) => hit.pointcut === "tick").values };
}

test("love.cspect names the callbacks of LÖVE itself", async (t) => {
  const names = ["game_started", "key_pressed", "key_released", "focus_changed", "game_ended"];
  const box = new Sandbox(t, {
    "game.gs": watching(names, 'quiet BEFORE key_pressed(string key) { key += "!"; }'),
    "game/conf.lua": `function love.conf(t)
      for name in pairs(t.modules) do t.modules[name] = name == "event" or name == "timer" end
    end`,
    "game/main.lua": `function love.load(arguments)
        love.event.push("keypressed", "a", "a", false)
        love.event.push("keyreleased", "a", "a")
        love.event.push("focus", true)
      end
      function love.update(seconds) love.event.quit() end
      function love.keypressed(k, scancode) print(k) end
      love.keyreleased = function(k) end
      function love.focus(f) end
      function love.quit() end`,
  });
  Object.assign(box.env, { SDL_VIDEODRIVER: "dummy", XDG_DATA_HOME: box.path(".home/data") });
  await box.gamespect(
    "weave",
    "-a",
    "game.gs",
    "-s",
    shipped("love.cspect"),
    "-o",
    "woven",
    "game",
  );
  const { printed, tick } = await playWatched(
    box,
    interpreter("love", "woven"),
    names.toSpliced(-1, 0, "tick"),
  );
  assert.equal(printed, "a!\n");
  assert.ok(tick.step === tick.dt && tick.step > 0 && tick.now >= tick.step, JSON.stringify(tick));
});

test("unity.cspect names a MonoBehaviour's messages", async (t) => {
  const names = [
    "spawned",
    "physics_tick",
    "collided",
    "overlapped",
    "focus_changed",
    "game_ended",
  ];
  const box = new Sandbox(t, {
    "game.gs": watching([...names, "removed"]),
    "Assets/Hero.cs": `using UnityEngine;
      public class Hero : MonoBehaviour {
        void Start() {} void Update() {} void FixedUpdate() {}
        void OnCollisionEnter(Collision c) {} void OnCollisionEnter2D(Collision2D c) {}
        void OnTriggerEnter(Collider c) {} void OnTriggerEnter2D(Collider2D c) {}
        void OnApplicationFocus(bool hasFocus) {} void OnApplicationQuit() {} void OnDestroy() {}
      }`,
    "Engine.cs": `using System; using System.Linq; using System.Reflection;
      namespace UnityEngine {
        public class MonoBehaviour {}
        public class Collision {} public class Collision2D {}
        public class Collider {} public class Collider2D {}
        public class Time { public static float deltaTime => 0.25f; public static float time => 12; }
        class Player {
          static void Main(string[] messages) {
            foreach (var message in messages) {
              var method = typeof(Hero).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic);
              method.Invoke(new Hero(), method.GetParameters().Select(p => Activator.CreateInstance(p.ParameterType)).ToArray());
            }
          }
        }
      }`,
  });
  await box.gamespect(
    "weave",
    "-a",
    "game.gs",
    "-s",
    shipped("unity.cspect"),
    "-o",
    "woven",
    "Assets",
  );
  await box.run("mcs", [...mcsFlags, "-out:game.exe", "Engine.cs", "-recurse:woven/*.cs"]);
  const messages = box.read("Assets/Hero.cs").match(/(?<=void )\w+/g);
  const { tick } = await playWatched(box, mono("game.exe", ...messages), [
    ...["spawned", "tick", "physics_tick", "collided", "collided", "overlapped", "overlapped"],
    ...["focus_changed", "game_ended", "removed"],
  ]);
  assert.deepEqual(tick, { step: 0.25, now: 12 });
});

test("unreal.cspect names an actor's functions, and blueprints.cspect reaches scripts", async (t) => {
  const box = new Sandbox(t, {
    "game.gs": watching(
      ["spawned", "overlapped", "removed"],
      `BEFORE hurt(float amount) { amount *= 2; }
       BEFORE DropLoot(float weight, int coins, bool rare) { weight /= 2; coins *= 1e10; rare = !rare; }`,
    ).replace("Aspect Watch", 'Aspect Watch in "unreal.cpp"'),
  });
  const standIn = path.join(root, "tests/e2e/engines");
  const compile = ["g++", "-std=c++17", ...gameFlags, `-I${standIn}`, `-I${shipped("")}`];
  await box.run("g++", [...compile.slice(1), "-c", path.join(standIn, "engine.cpp")]);
  await box.gamespect(
    ...["cc", "-a", "game.gs", "-s", shipped("unreal.cspect"), "-s", shipped("blueprints.cspect")],
    ...[...compile, path.join(standIn, "unreal.cpp"), "engine.o", "-o", "game"],
  );
  const order = ["spawned", "tick", "overlapped", "hurt", "DropLoot", "removed"];
  const { printed, tick } = await playWatched(box, ["./game"], order);
  assert.equal(printed, "hurt 8\nloot 0.75 2147483647 1\n");
  assert.deepEqual(tick, { dt: 0.5, step: 0.25, now: 12 });
});

// Pushed advice does with pointers what built advice does, and can reach no further.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gameFlags, gamespect, Sandbox } from "../support/sandbox.js";

const depot = fileURLToPath(new URL("push/depot.c", import.meta.url));
const built = `Aspect Depot {
    param int lucky = 0 range 0..1;
    BEFORE reward(int n) {
        if (n < 4 && units[0].hp > 50) bonus[n] += 5;
        if (n >= 4) return;
        bonus[3] += tolls[lucky];
    }
    BEFORE drill(Unit *leader) {
        for i in 0..count - 1 {
            if (units[i].hp > 15) units[i].hp += 1;
            units[i].gear[units[i].slot] += 2;
            if (picked[i] != null) picked[i].hp += 100;
        }
        leader.cheer(3);
        printf("%d %s %.1f\\n", leader.hp, "hp", 0.5);
    }
}
`;
const asBuilt = "cheer 3\n10 hp 0.5\n-1 0 0 0 7 -1 | 10 121 -1 | 0 2 2 0\n";

for (const compiler of ["gcc", "g++"])
  test(`${compiler}: edits to what indexes pointers and calls through them`, async (t) => {
    const box = new Sandbox(t, { "depot.gs": built, "tolls.c": "int tolls[] = {7, 8, 9};\n" });
    const flags = [...gameFlags, "-Wall", "-Wextra", "-Werror", depot, "tolls.c", "-o", "game"];
    await box.gamespect("cc", "-a", "depot.gs", "--hot", compiler, ...flags);
    const play = async () => (await box.run(gamespect, ["play", "-q", "--", "./game"])).stdout;
    const push = (...edits) => {
      const text = edits.reduce((all, [old, now]) => all.replace(old, now), built);
      box.write({ "depot.gs": text });
      return box.attempt(gamespect, ["push", "depot.gs"]);
    };
    const playWith = async (...edits) => {
      const { status, stderr } = await push(...edits);
      assert.equal(status, 0, stderr);
      return play();
    };
    assert.equal(await play(), asBuilt);
    assert.equal(
      await playWith(
        ["hp > 50", "hp > 5"],
        ["+= 5", "+= 6"],
        ["lucky = 0", "lucky = 1"],
        ["hp > 15) units[i].hp += 1", "hp > 5) units[i].hp *= 3"],
        ["+= 2", "-= i + 1"],
        ["+= 100", "+= 200"],
        ["cheer(3)", "cheer(count)"],
        ['"hp", 0.5', '"HP", 1.5'],
      ),
      "cheer 2\n30 HP 1.5\n-1 0 0 6 8 -1 | 30 660 -1 | 0 -1 -2 0\n",
    );
    if (compiler !== "gcc") return;

    for (const [edit, why] of [
      [["leader.cheer(3)", "count = 3"], /no way to set 'count', which decides where/],
      [["if (n >= 4) return", "n = 9"], /no way to set 'n'/],
      [["if (n >= 4) return", "bonus = &cells[5]"], /needs a rebuild/],
      [["%d %s", "%s %s"], /needs a rebuild: a variadic function takes only/],
    ])
      assert.match((await push(edit)).stderr, why);

    // Each of these comes to a canary, and is switched off there. Compiled advice then runs.
    for (const edits of [
      [["n < 4 && units[0].hp > 50", "n > 2"]],
      [["if (n < 4", "if (n == 2) bonus[-1] = 0; if (n < 4"]],
      [["0..count - 1", "count..count"]],
      [
        ["lucky = 0 range 0..1", "lucky = 0 range 0..9"],
        ["if (n < 4", "bonus[lucky + 4] = 0; if (n < 4"],
      ],
    ])
      assert.equal(await playWith(...edits), asBuilt);
    const { stdout } = await box.run("sqlite3", ["gamespect.db", "SELECT text FROM alerts"]);
    assert.equal(stdout.match(/switched off: it went outside/g).length, 4);
  });

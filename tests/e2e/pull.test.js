// gamespect pull: the values change, and no other byte does.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { request } from "../support/reporter.js";
import { gamespect, Sandbox } from "../support/sandbox.js";

// It loses the rounds that its argument asks for.
const source = `
int level(void) { return 0; }
int main(int argc, char **argv) {
    for (int left = argc > 1 ? argv[1][0] - '0' : 0; left--;) level();
    return 0;
}`;
const rounds = `Aspect Rounds {
    BEFORE level() { round.begin("one"); }
    AFTER level() { round.end(result != 0); }
}`;

async function setUp(t, files) {
  const box = new Sandbox(t, { "game.c": source, "a/rounds.gs": rounds, ...files });
  const build = async (...args) =>
    box.gamespect("play", ...args, "--", await box.weave("a", ["game.c"]));
  await build();
  const pull = (...args) => box.attempt(gamespect, ["pull", ...args, "a"]);
  return { box, build, pull };
}

/** In these texts, «old→new» is a place that a pull must change. */
const before = (text) => text.replace(/«([^→]*)→[^»]*»/g, "$1");
const after = (text) => text.replace(/«[^→]*→([^»]*)»/g, "$1");
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

const aspect = `\ufeff// damage = 1.0 is what the designer chose.
game "pulled";
Aspect Combat {
\tparam float damage   =  «1.0→2.0»  range 0.25..4; // 1.0 is fair
\tparam float same = 1.50e0;
\tparam float vast = «0→1e+17»;
\tparam int lives = «+3→-9223372036854775808»;
\tparam int mask = «0x0f→0xff»;
\tparam bool shields = «true→false» live;«→
\tdifficulty Normal { shields = true; }»
\tparam string motto = «"é"→"a \\"b\\" \\\\ // c"»;
\tparam enum(Calm, Storm) weather = «Calm→Storm»;
\tparam int flat[level 1..3] = «5→{5, 6, 5}»;
\tparam int even[level 1..3] = «5→7»;
\tparam int grid[stage 1..2][level 1..3] = [
\t\t[1, «2→20», 3],  // first
\t\t«4→[4, 4, 60]»,
\t];
\tdifficulty Easy { damage = «0.50→0.30000000000000004»; grid[1] = «9→{8, 9, 9}»; grid[1][2] = «1→2»;«→ lives = 9;» }
\tdifficulty Hard {
\t  lives = 1; // few«→
\t  flat = 2;
\t  grid[1][3] = 0;
\t  grid[2] = {1, 2, 3};»
\t  // the end
\t}
}`;

for (const [name, end] of Object.entries({ LF: "\n", CRLF: "\r\n" })) {
  test(`values go into an aspect file with ${name} line ends, and nothing else moves`, async (t) => {
    const text = aspect.replaceAll("\n", end);
    const { box, build, pull } = await setUp(t, { "a/game.gs": before(text) });
    const set = (edits) => box.gamespect("set", ...edits.split(" | "));
    await set(
      `damage=2 | same=1.5 | vast=1e17 | lives=-9223372036854775808 | mask=255 | shields=0`,
    );
    await set(`motto=a "b" \\ // c | weather=storm | flat[2]=6 | even=7`);
    await set("grid[1][2]=20 | grid[2][3]=60");
    await set("-d | easy | damage=0.30000000000000004 | grid[1][1]=8 | grid[1][2]=2 | lives=9");
    await set("-d | Hard | flat=2 | grid[1][3]=0 | grid[2]=[1,2,3]");
    await set("-d | Normal | shields=true");

    const rehearsal = await pull("--dry-run");
    assert.match(rehearsal.stdout, /^a\/game.gs:4: damage: 1.0 -> 2.0\n[^]*Would change 1 file/);
    assert.equal(box.read("a/game.gs"), before(text));
    assert.equal((await pull()).stderr, "");
    assert.equal(box.read("a/game.gs"), after(text));
    assert.equal((await pull()).stdout, "Nothing to write.\n");

    await build("--db", "new.db");
    for (const difficulty of ["Easy", "Normal", "Hard"]) {
      const get = (...args) => box.gamespect("get", "--json", "-d", difficulty, ...args);
      assert.equal(await get("--db", "new.db"), await get());
    }
  });
}

test("a table keeps the manner in which it was saved", async (t) => {
  const tables = {
    plain: "stage,1,2\n1,«1→1.234»,2\n2,3,«4→0.5»",
    german: "\ufeffBoss;;\r\n;;\r\nStage;1;2\r\n1;«1,5→1,234»;2\r\n2;3; «4→0,5» \r\n\r\nby Zoë\r\n",
    pointed: "stage;1;2\n1;«1.5→1.2340»;2\n2;3;«4.00→0.50»\n",
    quoted: '"stage","1","2"\r"1",«"1,5"→"1,2340"»,"2"\r2,3,«4→"0,5"»\r',
    shuffled: "\tLevel 2\tLevel 1\nStage 2\t«4→0.5»\t3\nStage 1\t2\t«1→1.2340»\n",
    shares: "level \\ stage,1,2,notes\n1,«5%→123.4%»,7%,low\n2,8%,«12.5%→50.0%»\n",
  };
  const others = {
    flags: "level,on\n1,«TRUE→FALSE»\n2,«No→Yes»\n3,«1→0»\n",
    names: 'level,name\n1,«Imp→"Imp, ""big"""»\n2,«"Cat"→"Dog"»\n3,Rat\n',
    easy: "level,name\n1,A\n2,B\n3,«C→D»\n",
  };
  const all = Object.entries({ ...tables, ...others });
  const files = Object.fromEntries(all.map(([name, text]) => [`a/${name}.csv`, text]));
  const declare = (name) => `param float ${name}[stage 1..2][level 1..2] = "${name}.csv";`;
  files["a/game.gs"] = `Aspect Tables { ${Object.keys(tables).map(declare).join("\n")}
    param bool flags[level 1..3] = "flags.csv";
    param string names[level 1..3] = "names.csv";
    difficulty Easy { names = "easy.csv"; }
  }`;
  const { box, pull } = await setUp(t, mapValues(files, before));
  const edits = Object.keys(tables).flatMap((name) => [`${name}[1][1]=1.234`, `${name}[2][2]=0.5`]);
  await box.gamespect("set", ...edits, "flags=[false,true,false]", 'names[1]=Imp, "big"');
  await box.gamespect("set", "names[2]=Dog");
  await box.gamespect("set", "-d", "Easy", "names[3]=D");

  fs.renameSync(box.path("a/plain.csv"), box.path("elsewhere.csv"));
  fs.symlinkSync("../elsewhere.csv", box.path("a/plain.csv"));
  fs.chmodSync(box.path("elsewhere.csv"), 0o640);
  assert.equal((await pull()).stderr, "");
  for (const [name, text] of Object.entries(files)) assert.equal(box.read(name), after(text));
  assert.equal(box.read("elsewhere.csv"), after(tables.plain));
  assert.equal(fs.statSync(box.path("elsewhere.csv")).mode & 0o777, 0o640);
});

test("a goal for everyone is written, and no player's, level's or cohort's own", async (t) => {
  const text = `Aspect Goals {
    param float shared = «1.0→SHARED» range 0.25..4;
    param float own = 1.0 range 0.25..4;
    param float by_level = 1.0 range 0.25..4;
    param int lives = 3;
    goal win_rate = 0.6, lowered by shared;
    goal win_rate = 0.6 per player, lowered by own;
    goal win_rate = 0.6 per label, lowered by by_level;
    difficulty Easy { lives = 5;«→ shared = 1.0;» }
    difficulty Hard { shared = «2.0→HARD»; }
  }`;
  const { box, pull } = await setUp(t, { "a/game.gs": before(text) });
  const server = await box.serve();
  const cohorts = [4, 6].map((lives) => ({ name: `c${lives}`, share: 0.5, values: { lives } }));
  const split = await request(server, "/api/cohorts", { body: { name: "lives", cohorts } });
  assert.equal(split.status, 200, split.text);

  const play = async (GAMESPECT_DIFFICULTY) => {
    const env = { ...server.env, GAMESPECT_MODE: "lockstep", GAMESPECT_DIFFICULTY };
    await box.run("./game", [3], { env });
    const query = `goal=win_rate&difficulty=${GAMESPECT_DIFFICULTY}`;
    return (await request(server, `/api/goals/decisions?${query}`)).json.decisions[0].chosen.shared;
  };
  const [normal, hard] = [await play("Normal"), await play("Hard")];
  const { params } = (await box.export("rounds")).at(-1);
  assert.ok(normal < 1 && hard < 2 && params.own < 1 && params.by_level < 1 && params.lives !== 3);

  const { stderr } = await pull("--server", server.address);
  assert.equal(box.read("a/game.gs"), after(text).replace("SHARED", normal).replace("HARD", hard));
  assert.match(stderr, /the goal 'win_rate' is not on target on Hard/);
  await server.stop();
});

test("edits since the build are kept, and what no longer fits is named", async (t) => {
  const { box, pull } = await setUp(t, {
    "a/game.gs": `Aspect A { param int a = 1; param int b = 1; param int c = 1; param int d = 1; }`,
  });
  await box.gamespect("set", "a=2", "c=9", "d=4");
  const edited = `Aspect A {\n  param int c = 1 range 1..5; param int b = 7; param int a = «1→2»; }`;
  box.write({ "a/game.gs": before(edited) });
  const { status, stderr } = await pull();
  assert.deepEqual([status, box.read("a/game.gs")], [0, after(edited)]);
  assert.match(stderr, /c does not fit these files, and is left out: .* 9 is out of range/);
  assert.match(stderr, /d does not fit .* no parameter 'd'/);
  assert.match(stderr, /b differs from the latest build's, and keeps the files' value/);
});

test("when one value cannot be written, none is", async (t) => {
  const files = {
    "a/game.gs": `game "one"; Aspect A {
      param int lives = 3;
      param int x[level 1..2] = "both.csv";
      param int y[level 1..2] = "both.csv";
      param string names[level 1..2] = "names.csv";
    }`,
    "a/both.csv": "1,10\n2,20\n",
    "a/names.csv": "1,Imp\n2,\n",
  };
  const { box, pull } = await setUp(t, files);
  const refused = async (edit, message, ...args) => {
    await box.gamespect("revert", 0);
    await box.gamespect("set", "lives=4", edit);
    const { status, stdout, stderr } = await pull(...args);
    assert.match(stderr, message);
    assert.deepEqual([status, stdout], [1, ""]);
    for (const [name, text] of Object.entries(files)) assert.equal(box.read(name), text);
  };
  await refused("x[1]=11", /y\[1\] would have the wrong value .* a copy of its own/);
  await refused("names[1]==A1", /names.csv:1: names\[1\]: a spreadsheet would run/);
  await refused("names[2]=Cat", /the cell for names\[2\] is empty/);
  await refused("names[1]=Cat", /no database at other.db/, "--db", "other.db");
  await refused("names[1]=Cat", /missing.gs/, "missing.gs");
  fs.chmodSync(box.path("a/names.csv"), 0o444);
  await refused("names[1]=Cat", /nothing was written: a\/names.csv is read-only/);
  box.write({ "a/game.gs": (files["a/game.gs"] = files["a/game.gs"].replace("one", "two")) });
  await refused("lives=5", /no game 'two'/);
  box.write({ "a/game.gs": (files["a/game.gs"] += "}") });
  await refused("lives=5", /a\/game.gs:6:6: error/);
});

test("a value that was edited by hand stays, and one that pull wrote does not", async (t) => {
  const text = (damage, lives, easy) => `Aspect A {
    param int damage = ${damage};
    param int lives[level 1..2] = {3, ${lives}};
    difficulty Easy { damage = ${easy}; }
}`;
  const { box, build, pull } = await setUp(t, { "a/a.gs": text(1, 3, 1) });
  const pulls = async (wanted, ...args) => {
    const { stderr, status } = await pull(...args);
    assert.deepEqual([status, box.read("a/a.gs")], [0, wanted], stderr);
    return stderr;
  };
  await box.gamespect("set", "damage=2", "lives[2]=4");
  await box.gamespect("set", "-d", "Easy", "damage=5");
  box.write({ "a/a.gs": text(1, 8, 1) });
  assert.match(await pulls(text(2, 8, 5)), /^gamespect: warning: lives has been edited[^\n]*\n$/);
  await box.gamespect("set", "damage=3");
  await pulls(text(3, 8, 5));

  // Going back to the old value is an edit too, and building does not make it any less of one.
  box.write({ "a/a.gs": text(1, 8, 6) });
  assert.match(await pulls(text(1, 8, 6)), /damage has been[^]*damage for Easy has been/);
  await build();
  await pulls(text(1, 8, 6));
  await box.gamespect("set", "lives[2]=9");
  await pulls(text(1, 9, 6));
  assert.doesNotMatch(await pulls(text(3, 9, 5), "--overwrite"), /warning/);
});

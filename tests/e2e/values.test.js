// get, set, history and revert, and what reaches a connected game.
import assert from "node:assert/strict";
import test from "node:test";
import { key, params, Reporter, request } from "../support/reporter.js";
import { gamespect, Sandbox, until } from "../support/sandbox.js";

const defaults = {
  damage: 1,
  lives: 3,
  shields: true,
  weather: "Calm",
  health: params.health.default,
};

async function setUp(t) {
  const box = new Sandbox(t);
  const server = await box.serve();
  const game = await Reporter.join(server);
  await game.sync();
  const json = async (...args) => JSON.parse(await box.gamespect(...args, "--json"));
  const refused = async (...args) => {
    const result = await box.attempt(gamespect, args);
    assert.notEqual(result.status, 0, args.join(" "));
    return result.stderr;
  };
  return { box, server, game, json, refused };
}

for (const route of ["--db", "--server"]) {
  test(`values are set, listed and reverted through ${route}`, async (t) => {
    const { box, server, game, json, refused } = await setUp(t);
    const at = [route, route === "--db" ? box.db : server.address];
    assert.deepEqual(await json("get", ...at), defaults);

    await box.gamespect("set", ...at, "damage=2", "weather=storm", "health[2][3]=7", "-m", "a & b");
    await box.gamespect("set", ...at, "--difficulty", "easy", "health[1]=[1,2,3]");
    const { layers } = await until(() => game.received.find(({ revision }) => revision === 2));
    assert.deepEqual(layers, [
      { source: "base", values: { damage: 2, weather: "Storm", "health[2][3]": 7 } },
      {
        source: "difficulty",
        difficulty: "Easy",
        values: { "health[1][1]": 1, "health[1][2]": 2, "health[1][3]": 3 },
      },
    ]);
    const easy = await json("get", ...at, "--difficulty", "Easy");
    assert.deepEqual([easy.damage, easy.health.flat()], [0.5, [1, 2, 3, 40, 50, 7]]);
    assert.equal(await box.gamespect("get", ...at, "damage"), "damage = 2  (Easy: 0.5)\n");

    assert.match(await refused("set", ...at, "--based-on", 1, "lives=9"), /the latest is 2/);
    assert.match(await refused("revert", ...at, 9), /no revision 9/);
    await box.gamespect("revert", ...at, 0);
    assert.deepEqual(await json("get", ...at), defaults);
    await box.gamespect("revert", ...at, 1);
    assert.equal((await json("get", ...at, "-d", "Easy")).health[0][0], 10);
    assert.equal((await json("get", ...at)).damage, 2);

    const history = await json("history", ...at);
    assert.deepEqual(
      history.map(({ revision, note }) => `${revision} ${note}`),
      ["4 Revert to revision 1", "3 Revert to revision 0", "2 ", "1 a & b"],
    );
    assert.deepEqual(history[3].changes[0], { difficulty: null, key: "damage", from: 1, to: 2 });
    assert.match(await box.gamespect("history", ...at), /health\[1\]\[2\] \(Easy\): 20 -> 2\n/);
    await server.stop();
  });
}

test("one wrong part is named, and nothing changes", async (t) => {
  const { json, refused } = await setUp(t);
  for (const [args, message] of [
    [["damgae=2"], /no parameter 'damgae'; did you mean 'damage'\?/],
    [["damage=9"], /from 0\.25 to 4; 9 is out of range/],
    [["damage=NaN"], /out of range/],
    [["lives=1.5"], /lives takes a whole number/],
    [["lives=9223372036854775808"], /lives takes a whole number/],
    [["weather=Fog"], /one of Calm, Storm/],
    [["health[3][1]=1"], /stage/],
    [["health[1]=[1,2]"], /health/],
    [["health=[1,"], /a list such as/],
    [["damage"], /not NAME=VALUE/],
    [["--unset", "speed"], /no parameter 'speed'/],
    [["-d", "Eazy"], /no difficulty 'Eazy'; did you mean 'Easy'\?/],
  ])
    assert.match(await refused("set", "shields=false", ...args), message);
  assert.deepEqual(await json("get"), defaults);
  assert.deepEqual(await json("history"), []);
});

test("a revision holds overrides only, exactly, and says when one is hidden", async (t) => {
  const { box, game } = await setUp(t);
  const set = (...args) => box.run(gamespect, ["set", ...args]);
  assert.match((await set("damage=0.30000000000000004")).stderr, /Easy sets its own damage/);
  assert.equal((await set("lives=-9223372036854775807", "health=10")).stderr, "");
  assert.equal(
    await box.gamespect("get", "--json", "damage", "lives"),
    '{"damage":0.30000000000000004,"lives":-9223372036854775807}\n',
  );
  assert.match((await set("health=10")).stdout, /nothing changed/);
  await set("damage=1", "--unset", "lives", "--unset", "health[2]");
  await set("-d", "Easy", "lives=3", "damage=0.5");
  assert.deepEqual(
    (await game.sync()).layers.map(({ values }) => values),
    [{ "health[1][2]": 10, "health[1][3]": 10 }, { lives: 3 }],
  );
});

test("an override lapses when a new build takes it as its default", async (t) => {
  const { box, server, game, json } = await setUp(t);
  const rebuild = async (woven, lives) => {
    const declared = { ...params, lives: { type: "int", default: lives } };
    return (await Reporter.join(server, { build: `b${woven}`, woven, declared })).sync();
  };
  await box.gamespect("set", "lives=5");
  assert.deepEqual((await rebuild(2000, 5)).layers, []);
  assert.deepEqual((await rebuild(3000, 7)).layers, []);
  assert.deepEqual((await game.sync()).layers[0].values, { lives: 5 }, "the old build keeps it");
  await rebuild(500, 1);
  assert.equal((await json("get")).lives, 7, "the build that was built last is the current one");
  await box.gamespect("revert", 1);
  assert.equal((await json("get")).lives, 5);
});

test("an override that does not fit a new build is set aside with a notice", async (t) => {
  const { box, server, game } = await setUp(t);
  await box.gamespect("set", "damage=3", "lives=5", "shields=no", "weather=Storm");
  const declared = {
    damage: { ...params.damage, max: 2 },
    lives: { type: "bool", default: true },
    weather: params.weather,
  };
  const newer = await Reporter.join(server, { build: "two", woven: 2000, declared });
  assert.deepEqual((await newer.sync()).layers[0].values, { weather: "Storm" });

  const got = await box.run(gamespect, ["get", "--json"]);
  assert.deepEqual(JSON.parse(got.stdout), { damage: 1, lives: true, weather: "Storm" });
  for (const override of ["damage = 3", "lives = 5", "shields = false"]) {
    assert.ok(got.stderr.includes(`${override} is set aside`), got.stderr);
    await until(() => server.stderr.includes(`${override} is set aside`));
  }
  const { stderr } = await box.run(gamespect, ["set", "damage=2", "--unset", "shields"]);
  assert.match(stderr, /^gamespect: notice: the override lives = 5 is set aside/);
  assert.doesNotMatch(stderr, /shields|damage = 3/);
  assert.deepEqual((await game.sync()).layers[0].values, { damage: 2, lives: 5, weather: "Storm" });
});

test("games are kept apart, and editors cannot overwrite each other", async (t) => {
  const { box, server, game, json, refused } = await setUp(t);
  await (await Reporter.join(server, { game: "two words&more" })).finish();
  assert.match(await refused("get"), /several games; choose one with --game: ships, two words/);
  await box.gamespect("set", "--server", server.address, "--game", "two words&more", "lives=1");
  assert.equal((await json("get", "--game", "ships")).lives, 3);
  assert.equal((await game.sync()).revision, 0);

  const publish = (value) =>
    request(server, "/api/revisions?game=ships", {
      body: { based_on: 0, edits: [{ key: "lives", value }] },
    });
  const answers = await Promise.all([4, 5, 6, 7].map(publish));
  assert.deepEqual(answers.map(({ status }) => status).sort(), [200, 409, 409, 409]);
});

test("sampling reaches the game", async (t) => {
  const { server, game } = await setUp(t);
  await request(server, "/api/sampling", { body: { key, every: 100 } });
  await until(() => game.latest("values").sampling[key] === 100);
  await request(server, "/api/sampling", { body: { key, every: 1 } });
  assert.deepEqual((await game.sync()).sampling, {});
});

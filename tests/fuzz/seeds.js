// The fuzzers' first inputs: the project's own aspects and specs, and a real game's traffic.
import fs from "node:fs";
import path from "node:path";
import { request, siteKey } from "../support/reporter.js";
import { build, root, until } from "../support/sandbox.js";
import { recordTraffic } from "../support/traffic.js";

const pieceBreak = Buffer.from("\n--8<--\n");
const join = (pieces) =>
  Buffer.concat(pieces.flatMap((piece) => [pieceBreak, Buffer.from(piece)]).slice(1));

function texts(ending, ...folders) {
  return folders.flatMap((folder) =>
    fs
      .readdirSync(path.join(root, folder), { recursive: true })
      .filter((name) => name.endsWith(ending))
      .sort()
      .map((name) => fs.readFileSync(path.join(root, folder, name), "utf8")),
  );
}

function languageSeeds() {
  const aspects = texts(".gs", "tests/language", "tests/fuzz", "examples", "specs");
  const [table] = texts("tables.csv", "tests/language");
  const dispatcher = "LUA int hit(Ship *L, int argc) hurt\nLUA call(Ship *L, const char *name) 2\n";
  const advice = "Aspect A { BEFORE hurt(*) tick { report seconds = engine.dt; } }";
  return {
    aspect: aspects.map((text) => join(text.includes("tables.csv") ? [text, "", table] : [text])),
    spec: [dispatcher, ...texts(".cspect", "specs", "examples")].map((text) =>
      join([text, advice]),
    ),
  };
}

/** Mapped files are mostly zeros, so each becomes its runs of other bytes, and its last byte. */
function filePieces(folder, name) {
  const bytes = fs.readFileSync(path.join(folder, name));
  const piece = (at, text) => Buffer.from(`${name} ${at}\n${text}`, "latin1");
  const text = bytes.toString("latin1");
  if (!/^(board|sites|ring|log)/.test(name)) return [piece(0, text)];
  const runs = [...text.matchAll(/[^\0]+(\0{1,64}[^\0]+)*/g)];
  return [...runs.map((run) => piece(run.index, run[0])), piece(text.length - 1, text.at(-1))];
}

async function spoolSeed(box, game, letters, spool) {
  const running = box.start(game, [], { env: { GAMESPECT_SPOOL: spool } });
  running.child.stdin.write(letters[0]);
  const segments = () => fs.readdirSync(box.path(spool), { recursive: true });
  await until(() => fs.existsSync(box.path(spool)) && segments().some((name) => /hits/.test(name)));
  running.child.stdin.end(letters.slice(1));
  await running.done;
  const [id] = fs.readdirSync(box.path(spool));
  const memory = `/dev/shm/gamespect-${process.geteuid()}/${id}`;
  const pieces = [box.path(spool, id), memory].filter(fs.existsSync).flatMap((folder) =>
    fs
      .readdirSync(folder)
      .filter((name) => name.includes("-"))
      .flatMap((name) => filePieces(folder, name)),
  );
  fs.rmSync(memory, { recursive: true, force: true });
  return join(pieces);
}

async function wireSeeds(context, box, game) {
  const server = await box.serve();
  const play = async (input) => {
    const { up, down, address } = await recordTraffic(context, server);
    await box.run(game, [], {
      env: { GAMESPECT_SERVER: address, GAMESPECT_MODE: "lockstep" },
      input,
    });
    return { up, down };
  };
  const first = await play("a");
  const messages = first.up.filter((bytes) => bytes.includes('"fragment"'));
  const sites = messages.flatMap((bytes) => JSON.parse(bytes).part.sites ?? []);
  const [hurt, tick] = ["hurt", "tick"].map((name) =>
    siteKey(sites.find(({ pointcut }) => pointcut === name)),
  );
  await box.gamespect("set", "shields=false", "weather=Storm", "motto=on", "health[2][1]=7");
  await box.gamespect("set", "--difficulty", "Easy", "damage=0.75", "health[1]=9");
  await request(server, "/api/sampling", { body: { key: tick, every: 2 } });
  const second = await play("abc");
  await server.stop();

  // What this agent did not send: hits as JSON, and a change during a round.
  const hits = [{ key: hurt, time: 5, values: { amount: 1, speed: 0.5, said: "x" } }];
  const others = [
    { type: "hits", thread: 1, round: 1, first: 2, hits: [...hits, ...hits, ...hits, ...hits] },
    { type: "round_change", round: 1, number: 1, time: 1, revision: 0, params: { damage: 2 } },
  ].map((message) => JSON.stringify(message));
  const refusal = JSON.stringify({ type: "error", message: "no", retry: false });
  return {
    server: [first.up, second.up, first.up.toSpliced(-1, 0, ...others)].map(join),
    agent: [first.down, second.down, [refusal]].map(join),
    block: [...first.up, ...second.up].filter((bytes) => bytes.indexOf("GSB") === 0),
  };
}

/** Writes each fuzzer's seeds into the folder `corpus`/NAME. */
export async function writeSeeds(context, box, corpus) {
  const source = (name) => path.join(root, "tests/fuzz/game", name);
  const flags = [`-I${build}/include`];
  const game = await box.weave(source("game.gs"), [source("game.c")], { flags });
  const seeds = {
    ...languageSeeds(),
    ...(await wireSeeds(context, box, game)),
    spool: [await spoolSeed(box, game, "ak", "crashed"), await spoolSeed(box, game, "a", "ended")],
  };
  for (const [name, inputs] of Object.entries(seeds))
    box.write(Object.fromEntries(inputs.map((bytes, i) => [`${corpus}/${name}/seed-${i}`, bytes])));
}

// Has a release store a little of everything, and say what it stored, for released.test.js.
// Run it once for each format version, on a build of that version's commit:
//   GAMESPECT_TEST_BUILD=BUILD node tests/released/make.js VERSION
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { Cluster, postgresProgram } from "../support/postgres.js";
import { request } from "../support/reporter.js";
import { Sandbox } from "../support/sandbox.js";
import { archiveOf, sources, weaveKeep } from "./support.js";

const box = new Sandbox(undefined, sources);
box.env.USER = "designer";
const game = await weaveKeep(box);
const server = await box.serve();
const api = async (route, body) => {
  const { status, text, json } = await request(server, `/api/${route}`, { body });
  if (status !== 200) throw new Error(text);
  return json;
};
const online = { ...server.env, GAMESPECT_MODE: "lockstep", XDG_STATE_HOME: box.path("online") };
const play = (player, args, env) =>
  box.attempt(game, args, { env: { ...env, GAMESPECT_PLAYER: player } });

for (let bot = 1; bot <= 6; bot++) await play(`bot-${bot}`, [bot + 3], online);
await box.gamespect("set", "-m", "Thicker plates", "armour=1", "bonus[2]=5");
await box.gamespect("set", "--difficulty", "Easy", "armour=3");
await play("bot-1", [4], { ...online, GAMESPECT_DIFFICULTY: "Easy" });
await api("goals", { subject: "win_rate", per: "player", step: 0.2 });
box.write({ "edited/game.gs": sources["game.gs"].replace("- armour;", "- armour + 100;") });
await box.run(box.program, ["push", "--db", box.db, "game.gs"], { cwd: "edited" });
const cohorts = [{ name: "usual" }, { name: "tough", values: { armour: 9 } }];
await api("cohorts", { name: "plates", cohorts });
for (let bot = 1; bot <= 6; bot++) await play(`bot-${bot}`, [3], online);
await play("leaver", [2], online);
await box.gamespect("forget", "leaver");
const token = (await box.gamespect("token", "add", "viewer")).trim();
await box.attempt(box.program, ["tune", "--budget", 12, "--", game, 3]);

const said = { token, history: JSON.parse(await box.gamespect("history", "--json")) };
for (const what of ["sessions", "rounds", "hits"]) said[what] = await box.export(what);
for (const route of ["goals", "cohorts"]) said[route] = await api(route);
const goal = "goal=win_rate+per+player&difficulty=Normal";
said.members = await api(`goals/members?${goal}`);
said.decisions = await api(`goals/decisions?${goal}&limit=1000`);
await server.stop();
fs.mkdirSync(box.path("out"));
fs.copyFileSync(box.db, box.path("out/gamespect.db"));

const address = (await Cluster.create()).database();
await box.gamespect("copy", "out/gamespect.db", address);
const { stdout } = await box.run(postgresProgram("pg_dump"), ["--no-owner", address]);
box.write({ "out/postgresql.sql": stdout.replace(/^\\(un)?restrict .*$/gm, "") });

// How the tuner goes on from there shows that what it had learned is kept.
for (const player of ["bot-2", "newcomer"])
  await box.run(box.program, ["play", "-q", "--", game, 6], {
    env: { GAMESPECT_PLAYER: player, XDG_STATE_HOME: box.path("online") },
  });
said.later = (await box.export("rounds")).slice(-12);

// With no server. The last start moves the crash's last moments into the spool.
const offline = { GAMESPECT_SPOOL: box.path("out/spool") };
await play("offline", [4], offline);
await play("crasher", [2, "crash"], offline);
await play("offline", [0], offline);

box.write({ "out/said.json": JSON.stringify(said) });
const archive = archiveOf(process.argv[2]);
const anonymous = ["--owner=0", "--group=0", "--numeric-owner"];
execFileSync("tar", ["-czf", archive, ...anonymous, "-C", box.path("out"), "."]);
await box.close();

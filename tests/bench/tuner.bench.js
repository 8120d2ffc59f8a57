// How close the tuner keeps players to a goal, through the real agent and server, beside a fixed
// difficulty and the best weighted staircase on the same players. docs/tuning.md has the method.
import path from "node:path";
import { build, gamespect, root, Sandbox } from "../support/sandbox.js";

const PLAYERS = 2000;
const STEPS = Array.from({ length: 20 }, (_, i) => (i + 1) / 10);
// The error that each kind must stay within. All must beat the staircase.
const KINDS = {
  steady: 0.105,
  margin: 0.09,
  improving: 0.14,
  plateauing: 0.14,
  lopsided: 1,
  lucky: 1,
  ramp: 1,
};

const box = new Sandbox();
const row = (name, ...cells) =>
  console.log(name.padEnd(12) + cells.map((cell) => String(cell).padStart(11)).join(""));

function verdict(met) {
  if (!met) process.exitCode = 1;
  return met ? "met" : "MISSED";
}

async function simulatedPlayers() {
  const source = path.join(root, "tests/bench/players/players");
  await box.weave(`${source}.gs`, [`${source}.c`], { output: "tuned", flags: ["-O2", "-lm"] });
  await box.run("gcc", ["-O2", `${source}.c`, "-lm", "-o", "plain"]);
  const plain = async (kind, step) => (await box.run("./plain", [kind, PLAYERS, step])).stdout;

  console.log(`Mean distance from a 60% chance of a win, rounds 11 to 30, ${PLAYERS} players`);
  row("players", "fixed", "staircase", "tuner", "");
  for (const [kind, limit] of Object.entries(KINDS)) {
    let staircase = 1;
    for (const step of STEPS) staircase = Math.min(staircase, await plain(kind, step));
    const game = ["./tuned", kind, PLAYERS, 0];
    const tuned = Number(await box.gamespect("play", "--db", `${kind}.db`, "--", ...game));
    const errors = [Number(await plain(kind, 0)), staircase, tuned];
    row(
      kind,
      ...errors.map((error) => error.toFixed(3)),
      verdict(tuned < Math.min(limit, staircase)),
    );
  }
}

async function rocksBots() {
  const [SETTLING, ROUNDS] = [60, 600];
  const rocks = path.join(build, "examples/rocks-woven");
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  console.log(`\nWin rates in Rocks with a goal of 60%, over ${ROUNDS} rounds after ${SETTLING}`);
  row("bot's skill", "fixed", "tuner", "");
  for (const skill of ["0.2", "0.5", "0.8"]) {
    const play = async (command, rounds, seed, env) => {
      const args = [...command, "--bot", skill, "--rounds", rounds, "--seed", seed];
      const { stdout } = await box.run(args[0], args.slice(1), { env });
      return /won=(\d+)/.exec(stdout)[1] / rounds;
    };
    const tuning = [gamespect, "play", "--db", "rocks.db", "--", rocks];
    const player = { GAMESPECT_PLAYER: `bot-${skill}` };
    const fixed = await play([rocks], ROUNDS, 2, { GAMESPECT_MODE: "off" });
    await play(tuning, SETTLING, 1, player);
    const tuned = await play(tuning, ROUNDS, 2, player);
    row(skill, percent(fixed), percent(tuned), verdict(Math.abs(tuned - 0.6) <= 0.07));
  }
}

try {
  await simulatedPlayers();
  await rocksBots();
} finally {
  await box.close();
}

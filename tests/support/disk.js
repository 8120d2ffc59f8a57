// A small disk of a test's own: a tmpfs that only the programs run `inside` can see.
import { randomBytes } from "node:crypto";
import { key } from "./reporter.js";
import { gamespect, until } from "./sandbox.js";

/** Mounts it at disk/, and puts the default store there. Skips the test where that is not allowed. */
export async function smallDisk(t, box, size) {
  if ((await box.attempt("unshare", ["-rm", "true"])).status)
    return t.skip("this system lets no test mount a disk of its own");
  box.write({ "disk/.keep": "" });
  const script = `mount -t tmpfs -o size=${size} none disk && echo && read -r _`;
  const holder = box.start("unshare", ["-rm", "sh", "-c", script]);
  await until(() => holder.stdout);
  box.env.GAMESPECT_DB = "disk/small.db";
  const inside = ["nsenter", "-t", holder.child.pid, "-U", "-m", "-w", "--preserve-credentials"];
  const run = async (...words) => (await box.run(inside[0], [...inside.slice(1), ...words])).stdout;
  return {
    inside,
    run,
    gamespect: (...args) => run(gamespect, ...args),
    /** Takes every free byte, as another program might. */
    fill: () => run("sh", "-c", "cat /dev/zero >>disk/ballast; true"),
  };
}

/** Sends 100 hits that do not compress, about 12 KB in all. */
export function bulkyHits(game, first, members) {
  const hit = (_, i) => ({
    key,
    time: 1,
    values: { amount: first + i, cause: randomBytes(120).toString("hex") },
  });
  game.hits(first, 0, { hits: Array.from({ length: 100 }, hit), ...members });
}

/** Sends bulky hits until the server refuses. Gives how many hundreds it sent. */
export async function sendUntilRefused(game, most = 2000) {
  let blocks = 0;
  while (!game.latest("error")) {
    if (blocks >= most) throw new Error("the server never refused");
    for (let i = 0; i < 4; i++) bulkyHits(game, 100 * blocks++);
    await until(() => game.latest("ack")?.count === game.sent || game.latest("error"));
  }
  return blocks;
}

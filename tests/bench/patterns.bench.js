// 10,000 instances of a pattern, with its transitions muted, beside the same machine as a C switch.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

import { request } from "../support/reporter.js";
import { Sandbox } from "../support/sandbox.js";
import { row, target } from "./measure.js";

const crowd = fileURLToPath(new URL("crowd/crowd", import.meta.url));
const box = new Sandbox();

try {
  const game = await box.weave(`${crowd}.gs`, [`${crowd}.c`], { flags: ["-O2", "-lm"] });
  const server = await box.serve();
  const env = { ...server.env, GAMESPECT_MODE: "lockstep" };
  const measure = async () => (await box.run(game, [], { env })).stdout.split(" ").map(Number);
  const [stored] = await measure();
  for (const { key } of (await request(server, "/api/views/sites")).json.rows)
    await request(server, "/api/sampling", { body: { key, every: 0 } });
  const [muted, byHand, alike] = await measure();
  assert.equal(alike, 10000);

  row("One update, in ns");
  row("A switch in C", byHand);
  row("The pattern, muted", muted);
  row("The pattern, with every transition stored", stored);
  target("Muted, over the switch", muted / byHand, { most: 2 });
} finally {
  await box.close();
}

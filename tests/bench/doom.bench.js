// How much disk a real game's hits take: Chocolate Doom with every function woven, playing a demo.
import assert from "node:assert/strict";
import fs from "node:fs";
import { Doom, UNCHANGED } from "../games/support/doom.js";
import { gamespect } from "../support/sandbox.js";
import { row, target, timed } from "./measure.js";

const doom = new Doom(null, { "all.gs": "Aspect Everything { BEFORE *(*); }" });

try {
  await doom.build("all.gs");
  assert.equal(await doom.playDemo(), UNCHANGED);
  const [{ hits, dropped, seconds }] = await doom.export("sessions");
  assert.equal(dropped, 0);
  const files = fs.readdirSync(doom.path()).filter((name) => name.startsWith("gamespect.db"));
  const bytes = files.reduce((sum, name) => sum + fs.statSync(doom.path(name)).size, 0);
  const busiest = "SELECT function, count(*) AS n FROM hits GROUP BY function ORDER BY n DESC";
  row("Hits", hits);
  row("Seconds of play", seconds);
  row("The whole database, MB", bytes / 1e6);
  row(
    "Seconds to count the hits of each function",
    (await timed(doom, gamespect, ["sql", busiest])).wall,
  );
  console.log();
  target("Bytes a hit", bytes / hits, { most: 3 });
} finally {
  await doom.close();
}

// The game that `gamespect tune` is tested and measured on.
import { fileURLToPath } from "node:url";

const source = fileURLToPath(new URL("siege", import.meta.url));
export const aspectFile = `${source}.gs`;

export const weaveSiege = (box, aspects = aspectFile, output = "siege") =>
  box.weave(aspects, [`${source}.c`], { output, flags: ["-O2", "-lm"] });

export const settings = (values) =>
  Object.entries(values)
    .map((pair) => pair.join("="))
    .join();

/** What some values really give, by the game's own count of many rounds that no search has seen. */
export async function truth(box, game, values) {
  const env = { GAMESPECT_MODE: "off", GAMESPECT_SET: settings(values) };
  const seen = JSON.parse((await box.run(game, [-1, 20000], { env })).stdout);
  return { win_rate: seen.win_rate[0], seconds: seen.seconds[0] };
}

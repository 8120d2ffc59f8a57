// Reads the language cases. A case is an aspect whose comments say what it must do to any host:
//
//   // prints: TEXT                        the next line of output
//   // fault: KIND [COUNT]                 counted on this line; no other fault may be
//   // alert: TEXT                         raised on this line
//   // hit: PHASE FUNCTION JSON [in ROUND] the next hit, when a case lists its hits
//   // round: JSON                         members of the next round, when a case lists its rounds
//   // error: TEXT                         weaving fails on this line, with this in the message
//   // env: NAME=VALUE                     a setting for the game
import fs from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const folder = new URL("cases/", import.meta.url);

function readHit(text) {
  const [, phase, name, values, round] = /^(\w+) (\w+) (\{.*\})(?: in (\w+))?$/.exec(text);
  return {
    phase,
    function: name,
    values: JSON.parse(values),
    ...(round && { round: JSON.parse(round) }),
  };
}

const readers = {
  prints: (text) => text,
  fault: (text, line) => ({ line, kind: text.split(" ")[0], count: +(text.split(" ")[1] ?? 1) }),
  alert: (text, line) => ({ line, text }),
  hit: readHit,
  round: (text) => JSON.parse(text),
  error: (text, line) => ({ line, text }),
  env: (text) => text.split(/=(.*)/, 2),
};

/** Takes a name in the folder of cases, or any whole path. */
export function readCase(name) {
  const path = resolve(fileURLToPath(folder), name);
  const expected = Object.fromEntries(Object.keys(readers).map((word) => [word, []]));
  for (const [index, line] of fs.readFileSync(path, "utf8").split("\n").entries()) {
    const [, word, text] = /\/\/ ([a-z]+): (.*)$/.exec(line) ?? [];
    if (word) expected[word].push(readers[word](text, index + 1));
  }
  return { name, path, expected };
}

export const cases = fs
  .readdirSync(folder)
  .filter((name) => name.endsWith(".gs"))
  .map(readCase);

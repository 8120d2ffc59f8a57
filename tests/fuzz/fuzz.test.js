// Runs each fuzzer from its seeds: briefly, or for ten minutes under --long.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import { test } from "node:test";
import { long, root, Sandbox } from "../support/sandbox.js";
import { writeSeeds } from "./seeds.js";

const fuzzers = `${root}build-fuzz/tests/fuzz`;
const names = fs.readdirSync(`${root}tests/fuzz`).flatMap((name) => /.*(?=\.c$)/.exec(name) ?? []);

test("fuzzers", { concurrency: os.availableParallelism() }, async (t) => {
  const box = new Sandbox(t);
  // What a long run learns is kept for the next.
  const corpus = long ? `${fuzzers}/corpus` : box.path("corpus");
  await writeSeeds(t, box, corpus);
  const fuzz = (name) =>
    t.test(name, async (one) => {
      const { status, stderr } = await box.start(`${fuzzers}/fuzz_${name}`, [
        ...(long ? ["-max_total_time=600"] : ["-max_total_time=2", "-seed=1"]),
        ...["-max_len=32768", "-timeout=60", "-verbosity=0", "-print_final_stats=1"],
        `-artifact_prefix=${fuzzers}/${name}-`,
        `${corpus}/${name}`,
      ]).done;
      assert.equal(status, 0, stderr.slice(-8000));
      one.diagnostic(`${/executed_units: (\d+)/.exec(stderr)[1]} inputs`);
    });
  await Promise.all(names.map(fuzz));
});

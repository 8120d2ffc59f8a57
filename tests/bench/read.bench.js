// What reading a `from` parameter costs in C, beside the constant that it stands for.
import assert from "node:assert/strict";
import fs from "node:fs";
import { Sandbox } from "../support/sandbox.js";
import { row, target } from "./measure.js";

const box = new Sandbox(null, {
  Makefile: "",
  "read.c": fs.readFileSync(new URL("read/read.c", import.meta.url)),
  "read.gs": "Aspect Read { param armour from ARMOUR live; }",
});

async function measure(program, expected) {
  const { stdout } = await box.run(box.path(program), [], { env: { GAMESPECT_SET: "armour=9" } });
  const [nanoseconds, result] = stdout.split(" ").map(Number);
  assert.equal(result, expected);
  return nanoseconds;
}

try {
  await box.run("gcc", ["-O2", "read.c", "-o", "plain"]);
  await box.weave("read.gs", ["read.c"], { output: "woven", flags: ["-O2"] });
  const [plain, woven] = [await measure("plain", 93), await measure("woven", 91)];
  row("A call that uses the constant, ns", plain);
  row("One that reads the parameter", woven);
  console.log();
  target("What a read adds, ns", woven - plain, { most: 1 });
} finally {
  await box.close();
}

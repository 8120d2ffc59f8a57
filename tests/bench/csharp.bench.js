// Advice in C# that scales an argument and reports the hit, under Mono. The peer is an empty call
// into C with the same arguments, which any native agent must pay. `play` drops no hit.
import { fileURLToPath } from "node:url";

import { mono } from "../support/mono.js";
import { gamespect, Sandbox } from "../support/sandbox.js";

const game = fileURLToPath(new URL("csharp", import.meta.url));
const box = new Sandbox(undefined, {
  "empty.c": "int empty(int amount, float angle) { return amount; }",
  "a.gs": `Aspect Bench {
    param float harm = 1.5;
    BEFORE Advised(int amount, float angle) { amount *= harm; }
  }`,
});

async function measure(...flags) {
  await box.gamespect("weave", "-a", "a.gs", ...flags, "-o", "out", game);
  await box.run("mcs", ["-optimize", "-out:game.exe", "out/Game.cs"]);
  const { stdout } = await box.run(gamespect, ["play", "--", ...mono("game.exe")]);
  return stdout.split(" ").map(Number);
}

const print = (label, ns) => console.log(`${label.padEnd(24)}${ns.toFixed(1).padStart(6)} ns`);

try {
  await box.run("gcc", ["-O2", "-shared", "-fPIC", "empty.c", "-o", "libempty.so"]);
  const [plain, native, advised] = await measure();
  print("No advice", plain);
  print("An empty call into C", native);
  print("Advice and its hit", advised);
  print("Baked advice", (await measure("--bake"))[2]);
  const [{ hits, dropped }] = await box.export("sessions");
  console.log(`${hits} hits stored, ${dropped} dropped`);
  console.log(
    `Advice costs ${((advised - plain) / (native - plain)).toFixed(2)} times the empty call`,
  );
} finally {
  await box.close();
}

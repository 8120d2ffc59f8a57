// GCC's own runnable tests, with advice on every function. They use corners of C and C++ that no
// game of ours does. Each checks itself, so one that passes plain must pass woven.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, describe, test } from "node:test";

import { gamespect, long, root, Sandbox } from "../support/sandbox.js";

const PACKAGE = "/usr/src/gcc-12";

// The manual lists the tests that cannot pass, by their paths.
const manual = ["c", "cpp"].map((name) =>
  fs.readFileSync(`${root}/docs/weaving-${name}.md`, "utf8"),
);
const isListed = (name) => manual.some((page) => page.includes(`\`${name}\``));

function unpack(box) {
  const tarball = fs.readdirSync(PACKAGE).find((name) => /^gcc-.*\.tar\./.test(name));
  const wanted = ["gcc.c-torture/execute/*", "g++.dg/cpp*"].map((part) => `*/testsuite/${part}`);
  const options = ["-C", box.folder, "--strip-components=3", "--wildcards"];
  execFileSync("tar", ["-xf", path.join(PACKAGE, tarball), ...options, ...wanted]);
}

/** The words of each directive of one kind that holds for every target. */
function directives(text, kind) {
  const pattern = new RegExp(`\\{\\s*dg-${kind}\\s+(?:\\{\\s*)?"([^"]*)"\\s*\\}`, "g");
  return [...text.matchAll(pattern)].flatMap(([, words]) => words.split(/\s+/).filter(Boolean));
}

/** A test's command line, in the oldest standard that it is for; or nothing if it does not run. */
function commandFor(box, name) {
  const text = box.read(name, "latin1");
  const others = directives(text, "additional-sources");
  const rest = [
    ...directives(text, "(?:additional-)?options"),
    "-w",
    path.basename(name),
    ...others,
  ];
  if (name.endsWith(".c")) return ["gcc", "-std=gnu17", ...rest, "-lm"];
  const run = /dg-do\s+run(.*)/.exec(text);
  const year = run && (/c\+\+(\d\w)/.exec(run[1])?.[1] ?? "17");
  return run && ["g++", `-std=gnu++${year}`, ...rest];
}

/** What went wrong in building or running a test, or nothing. */
async function failureOf(box, name, [program, ...words]) {
  const game = box.path(`${name}.game`);
  const options = { cwd: path.dirname(name), input: "" };
  const built = await box.start(program, [...words, "-o", game], options).done;
  if (built.status !== 0) return `does not build:\n${built.stderr.slice(0, 2000)}`;
  const ran = await box.start("timeout", ["120", game], options).done;
  fs.rmSync(game);
  return ran.status !== 0 && `ends with ${ran.signal ?? ran.status}`;
}

describe(
  "GCC's tests",
  { skip: !long && "it is long", concurrency: os.availableParallelism() },
  () => {
    const box = new Sandbox(null, { "all.gs": "Aspect All { BEFORE *(*); AFTER *(*); }" });
    after(() => box.close());
    box.env.GAMESPECT_MODE = "off";
    unpack(box);

    const names = fs.readdirSync(box.folder, { recursive: true }).sort();
    for (const name of names.filter((one) => /(execute|ieee)\/[^/]*\.c$|^g\+\+.*\.C$/.test(one))) {
      const command = commandFor(box, name);
      if (!command) continue;
      test(name, async (t) => {
        const weave = [gamespect, "cc", "-a", box.path("all.gs")];
        const failure = await failureOf(box, name, [...weave, ...command]);
        if (!failure) return;
        if (await failureOf(box, name, command)) return t.skip("it fails plain");
        if (isListed(name.split("/").slice(-2).join("/"))) return t.skip("the manual lists it");
        assert.fail(`${command.join(" ")} ${failure}`);
      });
    }
  },
);

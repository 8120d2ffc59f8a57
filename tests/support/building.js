// A tiny game for the tests of cc, check and weave. Plain, it prints "10 3". Its advice triples the
// first number in a source, and adds 100 to the second in a header.
import fs from "node:fs";
import { Sandbox, gameFlags, gamespect, sanitizers } from "./sandbox.js";

export const plain = "10 3\n";
export const woven = "30 103\n";

// A sanitized agent brings gcc's runtime, which a game from clang cannot share.
export const compilers = sanitizers ? ["gcc"] : ["gcc", "clang"];

export const aspect = (...lines) => `Aspect Tuning (Damage) {\n${lines.join("\n")}\n}\n`;
export const triple = "BEFORE hurt(int amount) { amount = amount * 3; }";
export const boost = "AFTER bonus(int level) { result = result + 100; }";

export const game = {
  "game.gs": aspect(triple, boost),
  "include/rules.h": `#pragma once
static inline int bonus(int level) { return level + 1; }
`,
  "include/ship.h": `#include "rules.h"
int hurt(int amount);
int score(void);
`,
  "src/ship.c": `#include "ship.h"
int hurt(int amount) { return amount; }
`,
  "src/score.c": `#include "../include/ship.h"
#include <rules.h>
int score(void) { return bonus(2); }
`,
  "src/main.c": `#include <stdio.h>
int hurt(int amount);
int score(void);
int main(void) { printf("%d %d\\n", hurt(10), score()); return 0; }
`,
};
export const sources = ["src/main.c", "src/ship.c", "src/score.c"];

export class Workshop extends Sandbox {
  constructor(context, files = {}) {
    super(context, { ...game, ...files });
    fs.mkdirSync(this.path(".tmp dir"));
    Object.assign(this.env, { TMPDIR: this.path(".tmp dir"), GAMESPECT_MODE: "off", LC_ALL: "C" });
  }

  /** Runs a compiler through the launcher. It must succeed. */
  cc(compiler, args, options) {
    return this.run(gamespect, this.ccWords(compiler, args), options);
  }

  tryCc(compiler, args, options) {
    return this.attempt(gamespect, this.ccWords(compiler, args), options);
  }

  ccWords(compiler, args) {
    const flags = [`-I${this.path("include")}`, ...gameFlags];
    return ["cc", "-a", this.path("game.gs"), ...compiler.split(" "), ...flags, ...args];
  }

  /** The same command without the launcher. */
  tryPlain(compiler, args, options) {
    const [program, ...words] = this.ccWords(compiler, args).slice(3);
    return this.attempt(program, words, options);
  }

  async play(program = "game") {
    return (await this.run(this.path(program))).stdout;
  }

  exists(name) {
    return fs.existsSync(this.path(name));
  }

  leftovers() {
    return fs.readdirSync(this.env.TMPDIR);
  }

  /** The project's files that a program's manifest names. */
  wovenFiles(program) {
    const fragments = this.read(program, "latin1").match(/\{"kind":"fragment"[^\0]*/g) ?? [];
    const files = fragments.flatMap((text) => JSON.parse(text).sites.map((site) => site.file));
    return [...new Set(files)].sort();
  }
}

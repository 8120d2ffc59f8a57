// Two games for the terminal, built by their own build files and played by terminal/typist.c.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gamespect, root, Sandbox } from "../../support/sandbox.js";
import { unpackSource } from "./debian.js";

class TerminalGame extends Sandbox {
  /** Plays in `cwd`, and returns a hash of all that the game drew. */
  async type(cwd, command, opening, keys) {
    const typist = path.join(root, "tests/games/terminal/typist.c");
    await this.run("gcc", ["-shared", "-fPIC", typist, "-o", "typist.so"]);
    const settings = [
      ...["TERM=vt100", "LINES=24", "COLUMNS=80", `HOME=${fs.mkdtempSync(this.path("player-"))}`],
      ...[
        `TYPIST_OPENING=${opening}`,
        `TYPIST_KEYS=${keys}`,
        `LD_PRELOAD=${this.path("typist.so")}`,
      ],
    ];
    const words = ["play", "--db", this.path("gamespect.db"), "--", "env", ...settings, ...command];
    const { stdout } = await this.run(gamespect, words, { cwd });
    return createHash("sha256").update(stdout).digest("hex").slice(0, 16);
  }
}

export class Umoria extends TerminalGame {
  /** The hash of its play with no weaver. */
  static UNCHANGED = "044ab98a815e6568";

  constructor(context) {
    super(context);
    const sha256 = "2e3ac82142e9b31a5b328503015952abb00fa41dbee1f620e3b32716d911fe5f";
    unpackSource("moria", sha256, this.path("source"));
  }

  async build(aspects) {
    const launcher = aspects ? [gamespect, "cc", "-a", this.path(aspects)].join(";") : "";
    await this.run("cmake", [
      ...["-S", "source", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug"],
      `-DCMAKE_CXX_COMPILER_LAUNCHER=${launcher}`,
      `-DCMAKE_CXX_LINKER_LAUNCHER=${launcher}`,
    ]);
    await this.run("ninja", ["-C", "build", "-j2"]);
  }

  /** Rolls a human warrior, who wanders the town. */
  play() {
    return this.type("build/umoria", ["./umoria", "-n", "-s", "7"], " am\x1baBot\r ", "hjklyubn ");
  }
}

export class MoonBuggy extends TerminalGame {
  /** The hash of its play with no weaver. */
  static UNCHANGED = "ed8ddd4d46a3f40f";

  constructor(context) {
    super(context);
    const sha256 = "352dc16ccae4c66f1e87ab071e6a4ebeb94ff4e4f744ce1b12a769d02fe5d23f";
    unpackSource("moon-buggy", sha256, this.path("source"));
  }

  async configure() {
    const options = ["CFLAGS=-fcommon", `--sharedstatedir=${this.path("nowhere")}`];
    await this.run("./configure", options, { cwd: "source" });
  }

  async build(aspects) {
    const launcher = aspects ? `${gamespect} cc -a ${this.path(aspects)} ` : "";
    await this.run("make", ["-C", "source", "-j2", `CC=${launcher}gcc`, "moon-buggy"]);
  }

  /** Jumps and fires at random, and starts again after each game. */
  play() {
    return this.type("source", ["./moon-buggy", "--no-title"], "", "   ay\r");
  }
}

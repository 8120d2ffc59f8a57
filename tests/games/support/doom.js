// Builds Chocolate Doom through `gamespect cc`, and plays it with no window.
import path from "node:path";
import { gamespect, root, Sandbox } from "../../support/sandbox.js";
import { unpackSource } from "./debian.js";

const SHA256 = "dcc267e6321c6a61e8619df7a99a039f41db36bf700957bb33cb28721adf2f7f";

// How Freedoom's fourth demo goes with no weaver: as Doom is, and with P_DamageMobj edited to halve
// the damage to a player, rounding up.
export const UNCHANGED = "kills=105 health=0 hash=22485386c803be30";
export const HALF_DAMAGE = "kills=7 health=48 hash=f024e217d14d8347";
// And with BASETHRESHOLD at 20, the 5 in P_GunShot at 7, and MT_TROOP's spawnhealth at 90.
export const THREE_NUMBERS = "kills=5 health=0 hash=49cbf88c9c764b99";

export class Doom extends Sandbox {
  constructor(context, files) {
    super(context, { "quick.cfg": "startup_delay 0\nshow_endoom 0\n", ...files });
    this.env.SDL_VIDEODRIVER = "dummy";
    this.env.XDG_DATA_HOME = this.path(".home/data");
    unpackSource("chocolate-doom", SHA256, this.path("source"));
  }

  /** Builds a target, with no weaver if `aspects` is null, and returns what the build printed. */
  async build(aspects, target = "chocolate-doom", ...options) {
    const launcher = aspects
      ? [gamespect, "cc", "-a", this.path(aspects), ...options].join(";")
      : "";
    await this.run("cmake", [
      ...["-S", "source", "-B", "build", "-G", "Ninja"],
      `-DCMAKE_C_COMPILER_LAUNCHER=${launcher}`,
      `-DCMAKE_C_LINKER_LAUNCHER=${launcher}`,
      `-DCMAKE_PROJECT_INCLUDE=${path.join(root, "tests/games/doom/probe.cmake")}`,
      // Doom uses none of this header, and reading it would take most of the build's time.
      "-DCMAKE_C_FLAGS=-DSDL_DISABLE_IMMINTRIN_H",
    ]);
    return (await this.run("ninja", ["-C", "build", target])).stdout;
  }

  #play(db, wad, args, env) {
    const game = [this.path("build/src/chocolate-doom"), "-extraconfig", "quick.cfg"];
    const quiet = ["-iwad", `/usr/share/games/doom/${wad}.wad`, "-nosound", "-nogui"];
    return [gamespect, ["play", "--db", db, "--", ...game, ...quiet, ...args], { env }];
  }

  /** Plays the fourth demo, and returns how it went. Doom ends a timed demo as it does an error. */
  async playDemo(db = "gamespect.db") {
    const args = ["-timedemo", "demo4", "-nodraw"];
    const { stdout, stderr } = await this.attempt(...this.#play(db, "freedoom1", args));
    return /^COURSE (.*)$/m.exec(stdout)?.[1] ?? stderr;
  }

  /** Plays by the steps of doom/script.c, and returns what each `look` saw. */
  async playScript(db, wad, steps, args = []) {
    const env = { DOOM_SCRIPT: steps.flat(Infinity).join(" ") };
    const { stdout } = await this.run(...this.#play(db, wad, args, env));
    return [...stdout.matchAll(/^LOOK (.*)$/gm)].map(([, seen]) => JSON.parse(seen));
  }
}

// Builds Kobo Deluxe by its own makefiles, and plays it with no window.
import fs from "node:fs";
import path from "node:path";
import { gamespect, root, Sandbox } from "../../support/sandbox.js";
import { unpackSource } from "./debian.js";

const SHA256 = "2d5a4c3cd573e39640d4fdf81517eff7cb13fd6d433fc053563e79bb18b8071a";

// The screens of 30,000 ticks with no weaver: as Kobo is, and with _enemy::hit edited to triple dmg.
export const UNCHANGED = "7c74d4f2c26cae2b";
export const TRIPLE_DAMAGE = "ca590e1b020405dd";

export class Kobo extends Sandbox {
  constructor(context, files) {
    super(context, files);
    Object.assign(this.env, { SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" });
    unpackSource("kobodeluxe", SHA256, this.path("source"));
  }

  /** Makes the two edits of examples/kobo/README.md, and builds the bot. */
  async configure(optimisation) {
    const cwd = "source";
    await this.run("sed", ["-i", "s/\\bpipe2\\b/pipe2_/g", "enemies.h", "enemy.cpp"], { cwd });
    await this.run("sed", ["-i", "401s/char \\*/const char */", "graphics/window.cpp"], { cwd });
    const flags = [`CFLAGS=${optimisation} -fcommon`, `CXXFLAGS=${optimisation}`];
    await this.run("./configure", ["--disable-opengl", ...flags], { cwd });
    const bot = path.join(root, "tests/games/kobo/bot.c");
    await this.run("gcc", ["-O2", "-shared", "-fPIC", bot, "-o", "bot.so"]);
  }

  /** The command that builds it, with these aspects or with none. */
  make(aspects) {
    const launcher = aspects ? `${gamespect} cc -a ${this.path(aspects)} ` : "";
    return ["make", ["-C", "source", "-j2", `CXX=${launcher}g++`]];
  }

  /** Plays as a new player, and returns the hash of the screens. */
  async play(db, { ticks = 30000, env = {} } = {}) {
    const home = fs.mkdtempSync(this.path("player-"));
    const settings = [`HOME=${home}`, `KOBO_TICKS=${ticks}`, `LD_PRELOAD=${this.path("bot.so")}`];
    const screen = ["-maxfps", "0", "-width", "320", "-height", "240", "-depth", "32"];
    fs.mkdirSync(path.join(home, "scores"));
    const game = ["./kobodl", "-nosound", ...screen, "-always_fire", "-scores", `${home}/scores`];
    const words = ["play", "--db", this.path(db), "--", "env", ...settings, ...game];
    const { stdout } = await this.run(gamespect, words, { cwd: "source", env });
    return /^SCREENS (\w+)$/m.exec(stdout)?.[1] ?? stdout;
  }
}

// A game that is built with ThreadSanitizer, and the agent that is not, as a studio has them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { gamespect, Sandbox, sanitizers, until } from "../support/sandbox.js";

// Each wave's threads end unjoined, so the next take over their rings with nothing to order them.
const source = `
  #include <pthread.h>
  #include <stdio.h>
  #include <stdlib.h>
  int unguarded;
  static int working;
  long armour = 0;
  struct { short reach; } blade = {2 * 3};
  int hit(int n) { return n; }
  int heal(int n) { return n; }
  void level(int number) {}
  static void *work(void *races) {
    if (races) unguarded++;
    for (int i = 0; i < 3000; i++) {
      if (i % 1000 == 0) level(i);
      hit(heal(i) + armour + blade.reach);
    }
    __atomic_fetch_sub(&working, 1, __ATOMIC_RELAXED);
    return NULL;
  }
  int main(void) {
    do {
      __atomic_store_n(&working, 3, __ATOMIC_RELAXED);
      for (int i = 0; i < 3; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, work, getenv("RACES"));
        pthread_detach(thread);
      }
      while (__atomic_load_n(&working, __ATOMIC_RELAXED)) sched_yield();
      printf("%ld %d %d %d\\n", armour, blade.reach, hit(1), heal(1));
      fflush(stdout);
    } while (getchar() != EOF);
  }`;

const aspect = (bonus) => `game "g";
  Aspect A {
    param int scale = 1 live;
    param string motto = "dig" live;
    param armour from armour live;
    param reach from blade.reach "$ * 3" live;
    var int count;
    var string last;
    BEFORE level(int number) { round.begin(motto + number); last = motto; alert(last); }
    BEFORE hit(int n) { count += 1; n *= scale; report motto = motto; }
    AFTER heal(int n) { result += ${bonus} * len(motto) + div(0, n); }
  }`;

const skip = sanitizers !== "" && "a program takes one sanitizer, and this agent has another";

for (const compiler of ["gcc", "clang"]) {
  test(`with ${compiler}, it reports the game's races and no others`, { skip }, async (t) => {
    const box = new Sandbox(t, { "game.c": source, "game.gs": aspect(0) });
    const compile = [compiler, "-g", "-fsanitize=thread", "game.c", "-o", "game"];
    await box.gamespect("cc", "-a", "game.gs", "--hot", ...compile);
    // ThreadSanitizer cannot cope with the wide address randomisation of recent kernels.
    const unrandomised = ["-R", "./game"];

    const { env } = await box.serve();
    const game = box.start("setarch", unrandomised, { env });
    const playsUntil = (line) =>
      until(() => {
        if (game.stdout.endsWith(`${line}\n`) || "status" in game) return true;
        if (game.stdout.split("\n").length > waves) game.child.stdin.write(waves++ && "\n");
      });
    let waves = 1;
    await playsUntil("0 6 1 1");
    await until(async () => (await box.sql("SELECT count(*) FROM rounds")) !== "0");
    await box.gamespect("set", "scale=2", "motto=delve", "armour=7", "reach=3");
    await playsUntil("7 9 2 1");
    box.write({ "game.gs": aspect(1) });
    await box.gamespect("push", "game.gs");
    await playsUntil("2 6");
    game.child.stdin.end();
    await game.done;
    assert.doesNotMatch(game.stderr, /ThreadSanitizer/);
    assert.equal(game.status, 0);

    const words = ["play", "--db", "races.db", "--", "setarch", ...unrandomised];
    const racing = await box.start(gamespect, words, { env: { RACES: "1" }, input: "" }).done;
    assert.match(racing.stderr, /Location is global 'unguarded'/);
  });
}

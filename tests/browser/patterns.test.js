// The Patterns view, over a game whose every tick the test gives.
import { test } from "node:test";
import { becomes, card, cells, follow, playtests, press } from "./support.js";

const playtest = playtests((sandbox) => {
  sandbox.write({
    "doors.gs": `Pattern Door for (int id) {
      param float open_seconds = 2 range 1..9;
      clock tick(id, float dt);
      state Shut { on knock(id) { goto Open; } }
      state Open { after open_seconds { goto Shut; } }
    }
    Aspect Rounds { BEFORE level() { round.begin(1); } }`,
    "doors.c": `#include <stdio.h>
      void tick(int id, float dt) {}
      void knock(int id) {}
      void level(void) {}
      int main(void) {
          char verb[8];
          for (int id; scanf("%7s %d", verb, &id) == 2; puts("done"), fflush(stdout))
              *verb == 't' ? tick(id, 1) : *verb == 'k' ? knock(id) : level();
      }`,
  });
  return sandbox.weave("doors.gs", ["doors.c"]);
});

test("see where instances are, and compare their stays across revisions", async (context) => {
  const run = await playtest(context);
  const game = run.duel("bot-1", { GAMESPECT_MODE: "lockstep" });
  const ticks = (id, count) => Array(count).fill(`tick ${id}`);
  await game.do("level 0", ...ticks(1, 6), "knock 1", ...ticks(1, 2), "tick 2", "knock 3");
  const page = await run.open("/patterns");
  const rows = (title) => () => cells(card(page, title));
  await becomes(rows("States"), [
    ["Shut", "2", "2", "3 s", "75%"],
    ["Open", "1", "1", "2 s", "25%"],
  ]);
  await becomes(rows("Transitions"), [
    ["Shut", "Open", "on knock(id)", "2", "20"],
    ["Open", "Shut", "after open_seconds", "1", "30"],
  ]);
  await page.getByRole("img", { name: "The states of Door" }).getByText("2 now · 75%").waitFor();

  await run.sandbox.gamespect("set", "open_seconds=5");
  await game.do("level 0", ...ticks(3, 5));
  await page.getByRole("combobox", { name: "Revision" }).selectOption({ label: "Revision 1" });
  await page.getByRole("combobox", { name: "Compare with" }).selectOption({ label: "Defaults" });
  await becomes(
    async () => (await rows("States")())[1],
    ["Open", "0", "1", "1", "5 s", "2 s", "100%", "25%"],
  );

  await game.quit();
  await becomes(async () => (await rows("States")())[0].slice(0, 2), ["Shut", "0"]);

  await press(card(page, "Transitions"), "Sort by From");
  await becomes(async () => (await rows("Transitions")()).map(([from]) => from), ["Open", "Shut"]);
  await follow(page, "Explore");
  await becomes(
    () => page.getByRole("combobox", { name: "Across" }).locator("option").allTextContents(),
    ["seconds"],
  );
  await follow(page, "Join points");
  const pointcuts = page.getByRole("navigation", { name: "Pointcuts" });
  await pointcuts.getByText("Transitions").click();
  await becomes(async () => (await rows("Patterns")())[0][0], "Door");
  await becomes(() => pointcuts.getByText("Reports by hand").count(), 0);
});

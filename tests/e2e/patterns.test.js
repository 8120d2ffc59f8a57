import assert from "node:assert/strict";
import { test } from "node:test";

import { gamespect, Sandbox } from "../support/sandbox.js";

test("check names what can never run, and passes", async (t) => {
  const text = `Pattern Guard for (Actor *a) {
    clock tick(a, float dt);
    on hurt(a) { send Alarm; }
    on message Alarm { send Flair; }              // nobody handles the message 'Flair'; did you mean 'Flare'?
    state Base { after 1 { goto Chase; } }
    state Chase extends Base {
        on hurt(a) { goto Base; }                 // never fire: the one on line 3 always wins
        on message Flare { }                      // never fire: nothing sends 'Flare'
        when (false) { }                          // never fire: its condition is false
    }
    state Sleep { on tick(a, *) { goto Dream; } } // the state 'Sleep' is unreachable
    state Dream { }                               // the state 'Dream' is unreachable
}
Pattern Bell {
    after 2 { }                                   // never fire: the pattern has no clock
    update { }                                    // this never runs: the pattern has no clock
    on message Ring { wait 1; }                   // this wait never ends
    on pull() { send Ring after 1; }              // this delay never ends for 'Bell'
    on push() { send Ring to Guard; }             // 'Guard' does not handle the message 'Ring'
}`;
  const box = new Sandbox(t);
  box.write({ "game.gs": text });
  const { status, stderr } = await box.attempt(gamespect, ["check", "-a", "game.gs"]);
  assert.equal(status, 0, stderr);
  const warnings = new Map(
    [...stderr.matchAll(/^game\.gs:(\d+):\d+: warning: (.*)/gm)].map(([, at, said]) => [+at, said]),
  );
  text.split("\n").forEach((line, i) => {
    const expected = line.split("// ")[1];
    const said = warnings.get(i + 1);
    assert.ok(expected ? said?.includes(expected) : !said, `line ${i + 1}: ${said}`);
  });
});

// What weaving adds to a build: Kobo Deluxe at -O2, plain and with five pointcuts, in CPU time.
import { Kobo } from "../games/support/kobo.js";

const TURNS = 3;

const kobo = new Kobo(null, {
  "five.gs": `
    Aspect Five {
        param float scale = 1;
        BEFORE _enemy::hit(int dmg) { dmg = dmg * scale; }
        BEFORE _myship::hit(int dmg) { dmg = dmg * scale; }
        BEFORE _manage::add_score(int points);
        AFTER _manage::lost_myship() { report x = myship.get_x(); }
        AFTER _enemies::make(*);
    }`,
});

async function buildSeconds(aspects) {
  await kobo.run("make", ["-C", "source", "clean"]);
  const [make, words] = kobo.make(aspects);
  const timed = ["-c", 'TIMEFORMAT="%U %S"; time "$@" >/dev/null 2>&1', "bash", make, ...words];
  const { stderr } = await kobo.run("bash", timed, { env: { LC_ALL: "C" } });
  return stderr.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

try {
  await kobo.configure("-O2");
  const plain = [];
  const woven = [];
  for (let turn = 0; turn < TURNS; turn++) {
    plain.push(await buildSeconds());
    woven.push(await buildSeconds("five.gs"));
  }
  const [without, withAdvice] = [plain, woven].map((times) => Math.min(...times));
  console.log(`Building Kobo Deluxe, the least CPU time of ${TURNS} turns:`);
  console.log(`  plain           ${without.toFixed(1)} s`);
  console.log(
    `  five pointcuts  ${withAdvice.toFixed(1)} s, ${(withAdvice / without).toFixed(2)} times`,
  );
} finally {
  await kobo.close();
}

// A seeded playtest with awkward names and values, which a test also holds as plain objects.
import { Reporter, site, siteKey } from "../../support/reporter.js";

export const HOUR = 3600e3;
export const STARTED = Date.UTC(2024, 0, 10);

const values = (types) => Object.entries(types).map(([name, type]) => ({ name, type }));
const SITES = [
  site,
  { ...site, function: "rock_hurt", values: values({ speed: "float", amount: "int" }) },
  { ...site, pointcut: "Ship::fire", values: values({ time: "int", 'a"b': "int", group: "bool" }) },
  { ...site, pointcut: "Rounds", phase: "after", values: values({ x: "int", X: "string" }) },
  { ...site, pointcut: "never", values: values({ amount: "int" }) },
];

export function seeded(seed) {
  return (count) => (seed = (seed * 48271) % 2147483647) % count;
}

function roll(random, type) {
  if (type === "string") return ["rock", "é\n", "=1", ""][random(4)];
  // Quarters add up exactly, in any order.
  return { int: random(200) - 50, float: random(400) / 4, uint: random(9), bool: !random(3) }[type];
}

function sendHits(game, random, played, where) {
  const sent = Array.from({ length: 20 + random(40) }, (_, i) => {
    const from = SITES[random(4)];
    const present = from.values.filter(() => random(6));
    const values = Object.fromEntries(present.map(({ name, type }) => [name, roll(random, type)]));
    return { from, key: siteKey(from), time: where.time + (i >> 1), values };
  });
  const { session, thread, round } = { ...where, session: game.session };
  const first = played.hits.filter(
    (hit) => hit.session === session && hit.thread === thread,
  ).length;
  game.hits(first, 0, { thread, round, hits: sent.map((hit) => ({ ...hit, from: undefined })) });
  for (const [i, { from, time, values }] of sent.entries())
    played.hits.push({
      ...from,
      ...where,
      session,
      round: round || null,
      time,
      seq: first + i,
      values,
    });
}

/** Four sessions, an hour apart, of two builds. In each, the last round is Cy's. */
export async function playSeeded(server) {
  const random = seeded(7);
  const played = { sessions: [], rounds: [], hits: [] };
  for (const [i, first] of ["ann", "bob", "ann", "bob"].entries()) {
    const about = { build: i < 2 ? "one" : "two", started: STARTED + i * HOUR };
    const game = await Reporter.join(server, { ...about, player: first, sites: SITES });
    played.sessions.push({ session: game.session, ...about });
    sendHits(game, random, played, { ...about, player: first, thread: 1, round: 0, time: 0 });
    for (let round = 1; round <= 3; round++) {
      const [time, player, won] = [round * 1000, round === 3 ? "cy" : first, !random(2)];
      game.begin(round, { time, player, label: `E${round}`, params: { damage: round / 2 } });
      for (const [thread, after] of [
        [1, 0],
        [2, 0],
        [1, 100],
      ])
        sendHits(game, random, played, { ...about, player, thread, round, time: time + after });
      game.end(round, { time: time + 500, won, metrics: { hull: 10 * round } });
      played.rounds.push({ session: game.session, round, player, won });
    }
    game.send("alert", {
      number: 1,
      time: 2050,
      round: 2,
      key: siteKey(site),
      line: 4,
      text: "<low>",
      count: 2,
    });
    await game.finish();
  }
  return played;
}

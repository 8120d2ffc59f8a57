/** Joins what a pattern declares with what its instances did. */
import type { Pattern } from "../../api/core";
import type { PatternCensus } from "../../api/types";

export interface StateRow {
  name: string;
  /** Null when it cannot be told. */
  now: number | null;
  stays: number;
  /** Of all the time that instances spent, and of one stay. Null with no clock, or no stay. */
  share: number | null;
  meanSeconds: number | null;
}

export interface MoveRow {
  from: string;
  to: string;
  causes: string[];
  count: number;
  /** For each minute spent in `from`. */
  rate: number | null;
}

export const moveKey = ({ from, to }: { from: string; to: string }): string => `${from} ${to}`;

const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

export function stateRows(pattern: Pattern, census: PatternCensus): StateRow[] {
  const total = census.states.reduce((sum, state) => sum + state.seconds, 0);
  const known = census.states.every((state) => state.now !== null);
  const names = new Set([...pattern.states, ...census.states].map(({ name }) => name));
  return [...names].map((name) => {
    const { now = 0, stays = 0, seconds = 0 } = census.states.find((s) => s.name === name) ?? {};
    return {
      name,
      now: known ? now : null,
      stays,
      share: ratio(seconds, total),
      meanSeconds: total > 0 ? ratio(seconds, stays) : null,
    };
  });
}

/** `goto previous` has no one target, so it explains whichever moves nothing else does. */
export function moveRows(pattern: Pattern, census: PatternCensus): MoveRow[] {
  const declared = pattern.transitions.flatMap(({ from, to, cause }) =>
    from.map((state) => ({ from: state, to, cause })),
  );
  const counts = new Map(census.transitions.map((move) => [moveKey(move), move.count]));
  const moves = [
    ...declared.flatMap(({ from, to }) => (to ? { from, to } : [])),
    ...census.transitions,
  ];
  return [...new Map(moves.map((move) => [moveKey(move), move])).values()].map(({ from, to }) => {
    const leading = (target?: string): string[] =>
      declared.filter((one) => one.from === from && one.to === target).map(({ cause }) => cause);
    const count = counts.get(moveKey({ from, to })) ?? 0;
    const seconds = census.states.find(({ name }) => name === from)?.seconds ?? 0;
    const causes = [...new Set(leading(to).length ? leading(to) : leading())];
    return { from, to, causes, count, rate: ratio(count * 60, seconds) };
  });
}

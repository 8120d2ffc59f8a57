/** An estimate is never shown without how sure it is. */
import type { VNode } from "preact";
import type { Estimate } from "../api/types";
import { NOTHING, plural, type Measure } from "./format";

/** Below this many rounds, a figure is greyed: it is little more than an anecdote. */
export const FEW_ROUNDS = 10;

export function intervalText(estimate: Estimate, { show }: Pick<Measure, "show">): string {
  return estimate.low === null ? "" : `${show(estimate.low)} to ${show(estimate.high)}`;
}

/** "55% (48% to 61%), 240 rounds". */
export function estimateText(estimate: Estimate, measure: Pick<Measure, "show">): string {
  const interval = intervalText(estimate, measure);
  const size = plural(estimate.n, "round");
  return `${measure.show(estimate.mean)}${interval && ` (${interval})`}, ${size}`;
}

/** The figure and its interval; for a measure with a scale, also drawn as a dot on a band. */
export function Interval(props: {
  estimate: Estimate | undefined;
  measure: Pick<Measure, "show" | "range">;
}): VNode {
  const { estimate, measure } = props;
  if (!estimate || estimate.mean === null) return <span class="quiet">{NOTHING}</span>;
  const { mean, low, high } = estimate;
  const [from, to] = measure.range ?? [0, 1];
  const at = (value: number): number => ((value - from) / (to - from)) * 100;
  return (
    <span
      class={estimate.n < FEW_ROUNDS ? "interval few" : "interval"}
      title={`From a sample of ${estimate.n}`}
    >
      <b>{measure.show(mean)}</b>
      {measure.range && (
        <span class="track" aria-hidden="true">
          <i style={{ left: `${at(low ?? mean)}%`, right: `${100 - at(high ?? mean)}%` }} />
          <u style={{ left: `${at(mean)}%` }} />
        </span>
      )}
      <small>{intervalText(estimate, measure)}</small>
    </span>
  );
}

/** A value that seems to do nothing is baffling, so it says when a goal or a cohort lies over it. */
import type { VNode } from "preact";
import { useRoute } from "../api/views";
import { link } from "../browser/address";
import { sentence } from "./format";

/** One thing that overrides the designer's value of a parameter. See docs/tuning.md. */
export type Stronger = { param: string; key: string; active: boolean; text: string } & (
  | { source: "tuner"; goal: string; per: keyof typeof SCOPES; chosen: string }
  | { source: "cohort"; cohort: string }
);

export const SCOPES = { player: " for each player", label: " on each level", everyone: "" };

export function useStronger(): Stronger[] {
  const news = ["goals", "decision", "values", "manifest"];
  return useRoute<{ stronger: Stronger[] }>("values/stronger", {}, news).data?.stronger ?? [];
}

function words(entry: Stronger, named: boolean): VNode {
  if (entry.source === "cohort") {
    return (
      <>
        {sentence(`${entry.text}, over your value`)} <a href={link("/cohorts")}>See Cohorts</a>.
      </>
    );
  }
  return (
    <>
      The tuner sets {named ? entry.param : "this"}
      {SCOPES[entry.per]}, over your values{entry.chosen && `: ${entry.chosen}`}.{" "}
      <a href={link("/goals", { goal: entry.goal })}>Pin it in Goals</a> to take over.
    </>
  );
}

/** `named` is for a place that is not about one parameter. */
export function Overrides(props: { entries: Stronger[]; named?: boolean }): VNode {
  return (
    <>
      {props.entries.map((entry) => (
        <p key={entry.param + entry.text} class="tuned">
          {words(entry, props.named ?? false)}
        </p>
      ))}
    </>
  );
}

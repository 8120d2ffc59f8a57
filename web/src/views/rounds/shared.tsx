/** What several tabs of the Rounds view use. */
import type { VNode } from "preact";
import type { Facets, Outcome, RoundFilter } from "../../api/types";
import { link, setQuery } from "../../browser/address";
import { Select } from "../../parts/controls";
import { outcomeChoices } from "../../parts/filters";
import { count } from "../../parts/format";
import { Empty } from "../../parts/layout";

/** What each part of the Rounds view is given. */
export interface PartProps {
  facets: Facets;
  filter: RoundFilter;
  outcome: Outcome;
}

export function OutcomePicker({ facets, outcome }: PartProps): VNode {
  return (
    <Select
      label="Outcome"
      value={outcome}
      choices={outcomeChoices(facets)}
      onChange={(choice) => setQuery({ outcome: choice })}
    />
  );
}

/** Says so when a table is cut short. */
export function FirstOf(props: { shown: number; total: number; nouns: string }): VNode | null {
  return props.total <= props.shown ? null : (
    <p class="quiet padded">
      These are the first {count(props.shown)} of {count(props.total)} {props.nouns}.
    </p>
  );
}

export function SplitLink({ children }: { children: string }): VNode {
  return <a href={link("/cohorts")}>{children}</a>;
}

export function NoRounds({ outcome }: { outcome?: Outcome }): VNode {
  if (outcome === "win_rate") {
    return (
      <Empty
        title="None of these rounds was won or lost"
        command="AFTER level_play(*) { round.end(result); }"
      >
        Choose another outcome, or widen the filters. Advice like this says who won.
      </Empty>
    );
  }
  return (
    <Empty title="No rounds to show">
      No round that passes these filters has this outcome yet.
    </Empty>
  );
}

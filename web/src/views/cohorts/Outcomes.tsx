/** How each cohort of a split has fared, against the first. */
import type { VNode } from "preact";
import type { Audience, Difference, Estimate } from "../../api/types";
import { useAudience, useRoute } from "../../api/views";
import { AudiencePicker } from "../../parts/filters";
import { amount, count, measure, plural, type Measure } from "../../parts/format";
import { Interval } from "../../parts/Interval";
import { Badge, Card, Empty, Loaded, playCommand, Warnings } from "../../parts/layout";
import { Name, Table } from "../../parts/Table";
import type { Split } from "./api";

/** Each estimate's sample is of players, not rounds. */
interface Compared {
  outcome: string;
  cohorts: { estimate: Estimate; difference: Difference | null }[];
}

interface Comparison {
  outcomes: Compared[];
  notices: string[];
  audience: Audience;
  /** Those that have played in the split. */
  audiences: Audience[];
}

function measureOf(outcome: string): Measure {
  if (outcome !== "rounds") return measure(outcome);
  return { name: "Rounds played", axis: "Rounds", show: amount, showChange: amount };
}

function Verdict(props: { difference: Difference; measure: Measure }): VNode {
  const { verdict, low, high, needed } = props.difference;
  if (verdict === "too_few" || low === null || high === null)
    return <Badge tone="warn">Too few players</Badge>;
  if (verdict === "unclear") {
    const hope = needed && needed < 100_000 ? `: needs ${count(needed)} players each` : "";
    return <Badge>Cannot tell{hope}</Badge>;
  }
  const sizes = [Math.abs(low), Math.abs(high)].sort((a, b) => a - b);
  return (
    <Badge tone="accent">
      {verdict === "higher" ? "Higher" : "Lower"} by{" "}
      {sizes.map((size) => props.measure.showChange(size)).join(" to ")}
    </Badge>
  );
}

function OutcomeTable({ split, outcomes }: { split: Split; outcomes: Compared[] }): VNode {
  if (outcomes.length === 0) {
    return (
      <Empty title="No one has finished a round in this split" command={playCommand()}>
        Each player joins a cohort at their next round, and stays in it.
      </Empty>
    );
  }
  const players = outcomes.find(({ outcome }) => outcome === "rounds")?.cohorts;
  const cell = (row: Compared, index: number): VNode => {
    const { estimate, difference } = row.cohorts[index]!;
    const scale = measureOf(row.outcome);
    return (
      <span class="row">
        <Interval estimate={estimate} measure={scale} />
        {difference && <Verdict difference={difference} measure={scale} />}
      </span>
    );
  };
  return (
    <Table
      rows={outcomes}
      columns={[
        { title: "Outcome", cell: (row) => <Name text={measureOf(row.outcome).name} /> },
        ...split.cohorts.map(({ name }, index) => ({
          title: `${name}, ${plural(players?.[index]?.estimate.n ?? 0, "player")}`,
          cell: (row: Compared) => cell(row, index),
        })),
      ]}
    />
  );
}

export function Outcomes({ split }: { split: Split }): VNode {
  const query = { split: split.split, audience: useAudience() };
  const answer = useRoute<Comparison>("cohorts/comparison", query, ["round"]);
  return (
    <Card
      title="Outcomes"
      about="Means with their 95% intervals. Each player counts once, however much they play. Verdicts are against the first cohort, and hold however often you look."
      actions={answer.data && <AudiencePicker facets={answer.data} />}
    >
      <Loaded answer={answer}>
        {({ outcomes, notices }) => (
          <>
            <Warnings clauses={notices} />
            <OutcomeTable split={split} outcomes={outcomes} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

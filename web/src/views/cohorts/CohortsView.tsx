import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Difference, Estimate, ParamValue, Time } from "../../api/types";
import { useRoute } from "../../api/views";
import { setQuery, useAddress, wholeNumber } from "../../app/address";
import { Select } from "../../parts/controls";
import { amount, count, dateTime, exact, listed, measure, percent } from "../../parts/format";
import { plural, type Measure } from "../../parts/format";
import { Interval } from "../../parts/Interval";
import { Badge, Card, Empty, Loaded, Notice, playCommand, Screen } from "../../parts/layout";
import { Name, Table } from "../../parts/Table";
import { useSender } from "../goals/api";
import { SplitForm } from "./SplitForm";

interface Split {
  split: number;
  name: string;
  cohorts: { name: string; share: number; advice?: number; values: Record<string, ParamValue> }[];
  created: Time;
  stopped: Time | null;
}

/** Each estimate's sample is of players, not rounds. */
interface Compared {
  outcome: string;
  cohorts: { estimate: Estimate; difference: Difference | null }[];
}

function measureOf(outcome: string): Measure {
  if (outcome !== "rounds") return measure(outcome);
  return { name: "Rounds played", axis: "Rounds", show: amount, showChange: amount };
}

/** The interval of a mean of few players' rates can reach past what a rate can be. */
function within(estimate: Estimate, { range }: Measure): Estimate {
  if (!range || estimate.low === null || estimate.high === null) return estimate;
  const [low, high] = [Math.max(estimate.low, range[0]), Math.min(estimate.high, range[1])];
  return { ...estimate, low, high };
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

function Outcomes({ split, outcomes }: { split: Split; outcomes: Compared[] }): VNode {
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
        <Interval estimate={within(estimate, scale)} measure={scale} />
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

function Results({ split }: { split: Split }): VNode {
  const { send, problem } = useSender();
  const answer = useRoute<{ outcomes: Compared[] }>("cohorts/comparison", { split: split.split }, [
    "round",
  ]);
  const shares = split.cohorts.reduce((sum, { share }) => sum + share, 0);
  const values = ({ values, advice }: Split["cohorts"][number]): string =>
    listed([
      ...(advice === undefined ? [] : [`the advice of revision ${advice}`]),
      ...Object.entries(values).map(([key, value]) => `${key} = ${exact(value)}`),
    ]);
  const stop = (): void => {
    if (confirm("Stop this split? Its results are kept.")) void send("cohorts/stop", {});
  };
  return (
    <>
      <Card
        title={split.name}
        about={
          split.stopped
            ? `Ran from ${dateTime(split.created)} to ${dateTime(split.stopped)}.`
            : `Running since ${dateTime(split.created)}.`
        }
        actions={!split.stopped && <button onClick={stop}>Stop</button>}
      >
        {problem && <Notice tone="bad">{problem}</Notice>}
        <Table
          rows={split.cohorts}
          columns={[
            { title: "Cohort", cell: (row) => <Name text={row.name} /> },
            { title: "Share of players", cell: (row) => percent(row.share / shares) },
            {
              title: "Values",
              cell: (row) => <span class="prose">{values(row) || "The game’s own"}</span>,
            },
          ]}
        />
      </Card>
      <Card
        title="Outcomes"
        about="Means with their 95% intervals, against the first cohort. Each player counts once, however much they play."
      >
        <Loaded answer={answer}>
          {({ outcomes }) => <Outcomes split={split} outcomes={outcomes} />}
        </Loaded>
      </Card>
    </>
  );
}

export function CohortsView(): VNode {
  const answer = useRoute<{ splits: Split[] }>("cohorts", {}, ["goals"], 250);
  const [adding, setAdding] = useState(false);
  const [warnings, setWarnings] = useState<string[]>([]);
  const asked = wholeNumber(useAddress().query.split);
  const splits = answer.data?.splits ?? [];
  const shown = splits.find(({ split }) => split === asked) ?? splits[0];

  function done(raised: string[] = []): void {
    setAdding(false);
    setWarnings(raised);
    setQuery({ split: null });
  }

  const actions = (
    <>
      {splits.length > 1 && (
        <Select
          label="Split"
          value={String(shown!.split)}
          choices={splits.map(({ split, name }) => [String(split), `${split}. ${name}`])}
          onChange={(split) => setQuery({ split })}
        />
      )}
      <button onClick={() => setAdding(true)}>Split the players</button>
    </>
  );
  return (
    <Screen
      title="Cohorts"
      about="Give groups of players different values, and see which play better."
      actions={actions}
    >
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          Started, but {warning}.
        </Notice>
      ))}
      {adding && <SplitForm running={splits.find(({ stopped }) => !stopped)?.name} done={done} />}
      <Loaded answer={answer}>
        {() =>
          shown ? (
            <Results key={shown.split} split={shown} />
          ) : (
            !adding && (
              <section class="card">
                <Empty title="The players have not been split">
                  Split them to try two or more sets of values at once.
                </Empty>
              </section>
            )
          )
        }
      </Loaded>
    </Screen>
  );
}

/** The Cohorts view: splits the players between sets of values, and compares them. */
import type { VNode } from "preact";
import { useRoute } from "../../api/views";
import { setQuery, useAddress, wholeNumber } from "../../browser/address";
import { Editing, useMayEdit, ViewOnly } from "../../parts/access";
import { Select } from "../../parts/controls";
import { dateTime, exact, listed, percent, sentence } from "../../parts/format";
import { useKept } from "../../parts/kept";
import { Badge, Card, EmptyCard, Loaded, Notice, Screen, Warnings } from "../../parts/layout";
import { useStronger } from "../../parts/Stronger";
import { Name, Table } from "../../parts/Table";
import { useSender } from "../goals/api";
import type { Cohort, Split, Splits } from "./api";
import { Outcomes } from "./Outcomes";
import { newPlan, SplitForm, type Plan } from "./SplitForm";

function Cohorts({ all, split }: { all: Splits; split: Split }): VNode {
  const { send, problem } = useSender();
  const running = !split.stopped;
  const tuned = useStronger().flatMap(({ source, param }) => (source === "tuner" ? param : []));
  const shares = split.cohorts.reduce((sum, { share }) => sum + share, 0);
  const mark = (key: string): string =>
    running && !all.disabled && tuned.includes(key) ? " (the tuner overrides this)" : "";
  const values = ({ values, advice }: Cohort): string =>
    listed([
      ...(advice === undefined ? [] : [`the advice of revision ${advice}`]),
      ...Object.entries(values).map(([key, value]) => `${key} = ${exact(value)}${mark(key)}`),
    ]);
  const stop = (): void => {
    if (confirm(`Stop “${split.name}”? Its results are kept.`))
      void send("cohorts/stop", { was: split.split });
  };
  const actions = (
    <Editing>
      {all.disabled && <Badge tone="bad">Disabled</Badge>}
      <button onClick={stop}>Stop</button>
    </Editing>
  );
  const began = dateTime(split.created);
  return (
    <Card
      title={split.name}
      about={
        split.stopped
          ? `Ran from ${began} to ${dateTime(split.stopped)}.`
          : `${all.disabled ? "Started" : "Running since"} ${began}.`
      }
      actions={running && actions}
    >
      {problem && <Notice tone="bad">{sentence(problem)}</Notice>}
      {running && all.disabled && <Notice tone="bad">{sentence(all.disabled)}</Notice>}
      {running && <Warnings clauses={all.warnings} />}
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
  );
}

export function CohortsView(): VNode {
  const answer = useRoute<Splits>("cohorts", {}, ["goals", "values", "manifest"], 250);
  const [plan, setPlan] = useKept<Plan>("new split");
  const adding = useMayEdit() && plan;
  const asked = wholeNumber(useAddress().query.split);
  const splits = answer.data?.splits ?? [];
  const shown = splits.find(({ split }) => split === asked) ?? splits[0];
  const running = splits.find(({ stopped }) => !stopped);

  function done(): void {
    setPlan(undefined);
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
      <Editing>
        <button disabled={!answer.data} onClick={() => setPlan(plan ?? newPlan(running))}>
          Split the players
        </button>
      </Editing>
    </>
  );
  const body = (all: Splits): VNode => (
    <>
      {adding && <SplitForm running={running} plan={plan} onChange={setPlan} done={done} />}
      {shown && <Cohorts key={shown.split} all={all} split={shown} />}
      {shown && <Outcomes key={`outcomes ${shown.split}`} split={shown} />}
      {!shown && !adding && (
        <EmptyCard title="The players have not been split">
          Split them to try two or more sets of values at once.
        </EmptyCard>
      )}
    </>
  );
  return (
    <Screen
      title="Cohorts"
      about="Give groups of players different values, and see which play better."
      actions={actions}
    >
      <ViewOnly />
      <div class="tuning">
        <Loaded answer={answer}>{body}</Loaded>
      </div>
    </Screen>
  );
}

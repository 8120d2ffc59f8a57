/** The Rounds view's first tab: an outcome over time, and by group. */
import type { VNode } from "preact";
import type { Grouping, Groups, Summary, Timeline } from "../../api/types";
import { useView } from "../../api/views";
import { linkHere, setQuery, useAddress } from "../../browser/address";
import { EstimatePlot } from "../../charts/EstimatePlot";
import { Pager, Segments, usePaging } from "../../parts/controls";
import { outcomeChoices } from "../../parts/filters";
import {
  count,
  dateTime,
  levelName,
  measure,
  percent,
  plural,
  revisionName,
} from "../../parts/format";
import { FEW_ROUNDS, Interval, intervalText } from "../../parts/Interval";
import { Card, Loaded, Stat, Stats } from "../../parts/layout";
import { countColumn, Name, Table, type Column } from "../../parts/Table";
import { Attention } from "./Attention";
import { NoRounds, OutcomePicker, type PartProps } from "./shared";

const GROUPINGS: Record<Grouping, { title: string; name(key: string): string }> = {
  label: { title: "Level", name: levelName },
  difficulty: { title: "Difficulty", name: String },
  player: { title: "Player", name: String },
  revision: { title: "Revision", name: (key) => revisionName(Number(key)) },
};

function Totals({ all }: { all: Summary }): VNode {
  const stat = (outcome: string): VNode => {
    const estimate = all.outcomes[outcome];
    const shown = measure(outcome);
    const interval = estimate && intervalText(estimate, shown);
    return (
      <Stat
        name={shown.name}
        value={shown.show(estimate?.mean ?? null)}
        note={interval && `likely ${interval}`}
      />
    );
  };
  return (
    <Stats>
      <Stat
        name="Rounds"
        value={count(all.rounds)}
        note={`by ${plural(all.players, "player")}${all.tuned ? `, ${count(all.tuned)} moved by the tuner` : ""}`}
      />
      {stat("win_rate")}
      {stat("seconds")}
      <Stat
        name="Unfinished"
        value={percent(all.rounds ? all.unfinished / all.rounds : null)}
        note={`${count(all.unfinished)} left or crashed`}
      />
    </Stats>
  );
}

function Trend({ timeline, outcome }: { timeline: Timeline; outcome: string }): VNode {
  if (timeline.slices.every(({ estimate }) => estimate.n === 0))
    return <NoRounds outcome={timeline.slices.length > 0 ? outcome : undefined} />;
  return (
    <EstimatePlot
      kind="band"
      wholeX
      xAxis="Rounds, in the order that they were played"
      measure={measure(outcome)}
      points={timeline.slices.map(({ first, last, from, estimate }) => ({
        x: (first + last) / 2,
        title: `Rounds ${count(first)} to ${count(last)}, from ${dateTime(from)}`,
        estimate,
      }))}
      marks={timeline.marks.map(({ revision, round }) => ({
        x: round - 0.5,
        text: revisionName(revision),
      }))}
    />
  );
}

function Breakdown({
  groups,
  by,
  outcomes,
}: {
  groups: Groups;
  by: Grouping;
  outcomes: string[];
}): VNode {
  type Row = Groups["rows"][number];
  if (groups.total === 0) return <NoRounds />;
  const columns: Column<Row>[] = [
    {
      title: GROUPINGS[by].title,
      sort: "key",
      cell: ({ key }) => (
        <a
          href={linkHere({ [by]: key, by: by === "revision" ? "label" : "revision", offset: null })}
        >
          <Name text={GROUPINGS[by].name(key)} />
        </a>
      ),
    },
    countColumn("Rounds", (row) => row.rounds, "rounds"),
    countColumn("Players", (row) => row.players, "players"),
    ...outcomes.map((outcome) => ({
      title: measure(outcome).name,
      sort: outcome,
      cell: (row: Row) => <Interval estimate={row.outcomes[outcome]} measure={measure(outcome)} />,
    })),
  ];
  return (
    <div class="breakdown">
      <Table rows={groups.rows} columns={columns} rowKey={(row) => row.key} />
      <Pager total={groups.total} />
    </div>
  );
}

export function Overview(props: PartProps): VNode {
  const { facets, filter, outcome } = props;
  const asked = useAddress().query.by;
  const by = (Object.keys(GROUPINGS) as Grouping[]).find((each) => each === asked) ?? "label";
  const groups = useView("groups", { ...filter, ...usePaging(), by }, ["round"]);
  const timeline = useView("timeline", { ...filter, outcome }, ["round"]);
  const outcomes = outcomeChoices(facets).map(([each]) => each);
  const picker = (
    <Segments
      label="Group by"
      value={by}
      choices={Object.entries(GROUPINGS).map(([each, { title }]) => [each, title])}
      onChange={(choice) => setQuery({ by: choice, offset: null })}
    />
  );
  return (
    <>
      <Attention {...props} />
      <Loaded answer={groups}>{({ all }) => <Totals all={all} />}</Loaded>
      <Card
        title="Over time"
        about={`Dashed lines mark where ${timeline.data?.unmarked ? `each of the newest ${timeline.data.marks.length} revisions` : "each revision"} was first played. The band is the 95% interval.`}
        actions={<OutcomePicker {...props} />}
      >
        <Loaded answer={timeline}>{(data) => <Trend timeline={data} outcome={outcome} />}</Loaded>
      </Card>
      <Card
        title="Breakdown"
        about={`Means with their 95% intervals, which are wide while few have played. Those from under ${FEW_ROUNDS} rounds are grey.`}
        actions={picker}
      >
        <Loaded answer={groups}>
          {(data) => <Breakdown groups={data} by={by} outcomes={outcomes} />}
        </Loaded>
      </Card>
    </>
  );
}
